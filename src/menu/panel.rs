//! The open menu: which page and item are chosen, and how the mouse and the keys move among them.

use core::ops::Range;
use core::time::Duration;

use frazil_bsp::input::{Button, Input, Pixel};
use frazil_hal::timer::Instant;

use super::ladder::Ladder;
use super::layout::{self, GAUGE_SPAN, MOST_ROWS, Part, Spot};
use super::page::{Item, Items, Page};
use super::shelf::Shelf;
use crate::commands::System;
use crate::scenes::{Ink, Parameter};

/// A control that is held acts again after this long, and from then on this often.
const FIRST_REPEAT: Duration = Duration::from_millis(450);
const NEXT_REPEAT: Duration = Duration::from_millis(100);

/// A line for the foot of the menu.
pub type Message = crate::Error;

/// What the four keys do. KEY0 is at the right of the board.
const KEYS: [Way; 4] = [Way::Right, Way::Up, Way::Down, Way::Left];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Left,
    Down,
    Up,
    Right,
}

/// A control that goes on acting until it is let go.
#[derive(Clone, Copy)]
enum Hold {
    Repeating(Way, Instant),
    Sliding,
}

/// What the user asks for, beyond moving about.
#[derive(Clone, Copy)]
pub enum Wish {
    Do(Item),
    Set(&'static Parameter, f64),
}

pub struct Panel {
    pub page: Page,
    /// Indices of the page's items.
    pub chosen: usize,
    first_shown: usize,
    /// Where the main page was left.
    chosen_in_main: usize,
    hold: Option<Hold>,
    pub shelf: Shelf,
    /// What came of the last wish.
    pub message: Option<(Ink, Message)>,
}

impl Default for Panel {
    fn default() -> Self {
        Self {
            page: Page::Main,
            chosen: 0,
            first_shown: 0,
            chosen_in_main: 0,
            hold: None,
            shelf: Shelf::default(),
            message: None,
        }
    }
}

impl Panel {
    pub fn items(&self, system: &System) -> Items {
        self.page.items(system, &self.shelf)
    }

    /// The indices of the items that show.
    pub fn shown(&self, items: &Items) -> Range<usize> {
        let first = self.first_shown.min(items.len().saturating_sub(MOST_ROWS));
        first..items.len().min(first + MOST_ROWS)
    }

    /// Goes to a page, with its first entry chosen; or back to where the main page was left.
    pub fn turn_to(&mut self, page: Page, system: &System) {
        if self.page == Page::Main {
            self.chosen_in_main = self.chosen;
        }
        if page != Page::Saves {
            self.shelf = Shelf::default();
        }
        (self.page, self.first_shown, self.hold) = (page, 0, None);
        let index = if page == Page::Main {
            self.chosen_in_main
        } else {
            1
        };
        self.choose(index, &self.items(system));
    }

    pub fn input(&mut self, input: Input, system: &System) -> Option<Wish> {
        let items = self.items(system);
        // The console may have changed the scene, and with it the page.
        self.chosen = self.chosen.min(items.len() - 1);
        match input {
            Input::Key { pressed: false, .. } | Input::Button { pressed: false, .. } => {
                self.hold = None;
                None
            }
            Input::Key { index, .. } => self.press(*KEYS.get(usize::from(index))?, &items, system),
            Input::Button {
                button: Button::Right,
                ..
            } => Some(self.back()),
            Input::Button { .. } => self.click(input.click()?, &items, system),
            Input::Moved { x, y, .. } => self.point(Pixel { x, y }, &items, system),
            Input::Wheel(notches) => {
                self.scroll(notches.into(), &items);
                None
            }
            Input::Switch { .. } => None,
        }
    }

    /// Whether a held control is about to act again.
    pub fn is_repeat_due(&self) -> bool {
        matches!(self.hold, Some(Hold::Repeating(_, due)) if Instant::now() >= due)
    }

    pub fn repeat(&mut self, system: &System) -> Option<Wish> {
        let Some(Hold::Repeating(way, _)) = self.hold.take() else {
            return None;
        };
        let items = self.items(system);
        let can_repeat = self.can_repeat(way, &items);
        self.hold = can_repeat.then(|| Hold::Repeating(way, Instant::now() + NEXT_REPEAT));
        can_repeat.then(|| self.go(way, &items, system))?
    }

    fn press(&mut self, way: Way, items: &Items, system: &System) -> Option<Wish> {
        let due = Instant::now() + FIRST_REPEAT;
        self.hold = self
            .can_repeat(way, items)
            .then_some(Hold::Repeating(way, due));
        self.go(way, items, system)
    }

    /// Moving does, and changing a number. Nothing else should be done twice by a slow finger.
    fn can_repeat(&self, way: Way, items: &Items) -> bool {
        matches!(way, Way::Up | Way::Down)
            || self
                .parameter(items)
                .is_some_and(|parameter| !Ladder::of(parameter).is_ring())
    }

    fn go(&mut self, way: Way, items: &Items, system: &System) -> Option<Wish> {
        match (way, self.parameter(items)) {
            (Way::Up | Way::Down, _) => {
                let stride = if way == Way::Down { 1 } else { items.len() - 1 };
                let onward =
                    (1..=items.len()).map(|steps| (self.chosen + steps * stride) % items.len());
                let next = onward
                    .into_iter()
                    .find(|&index| !matches!(items[index], Item::Gap))?;
                self.choose(next, items);
                None
            }
            (_, Some(parameter)) => {
                let value = system.stage.run.settings().value(parameter);
                let next = Ladder::of(parameter).next(value, way == Way::Right)?;
                Some(Wish::Set(parameter, next))
            }
            (Way::Left, None) => Some(self.back()),
            (Way::Right, None) => items.get(self.chosen).copied().map(Wish::Do),
        }
    }

    fn click(&mut self, at: Pixel, items: &Items, system: &System) -> Option<Wish> {
        const PAGE: isize = MOST_ROWS as isize - 2;
        let shown = self.shown(items);
        match layout::spot(at, shown.len()) {
            Spot::Outside => return Some(Wish::Do(Item::Close)),
            Spot::Above => self.scroll(-PAGE, items),
            Spot::Below => self.scroll(PAGE, items),
            Spot::Foot => {}
            Spot::Row(row, _) if matches!(items[shown.start + row], Item::Gap) => {}
            Spot::Row(row, part) => {
                self.choose(shown.start + row, items);
                let is_number = self.parameter(items).map(|it| !Ladder::of(it).is_ring());
                return match (is_number, part) {
                    (Some(true), Part::Label) => None,
                    (Some(true), Part::Gauge) => {
                        self.hold = Some(Hold::Sliding);
                        self.point(at, items, system)
                    }
                    (Some(_), Part::Less) => self.press(Way::Left, items, system),
                    _ => self.press(Way::Right, items, system),
                };
            }
        }
        None
    }

    fn point(&mut self, at: Pixel, items: &Items, system: &System) -> Option<Wish> {
        let shown = self.shown(items);
        match (self.hold, layout::spot(at, shown.len())) {
            (Some(Hold::Sliding), _) => {
                let parameter = self.parameter(items)?;
                let value = Ladder::of(parameter).at(layout::along_gauge(at), GAUGE_SPAN);
                let is_new = value != system.stage.run.settings().value(parameter);
                return is_new.then_some(Wish::Set(parameter, value));
            }
            (None, Spot::Row(row, _)) if !matches!(items[shown.start + row], Item::Gap) => {
                self.choose(shown.start + row, items);
            }
            _ => {}
        }
        None
    }

    /// Moves a long page under the cursor, and the choice with it.
    fn scroll(&mut self, rows: isize, items: &Items) {
        let before = self.shown(items).start;
        self.first_shown = before.saturating_add_signed(rows);
        self.first_shown = self.shown(items).start;
        self.choose(
            (self.chosen + self.first_shown).saturating_sub(before),
            items,
        );
    }

    fn choose(&mut self, index: usize, items: &Items) {
        let index = index.min(items.len() - 1);
        if core::mem::replace(&mut self.chosen, index) != index {
            self.message = None;
        }
        self.first_shown = self
            .first_shown
            .clamp((index + 1).saturating_sub(MOST_ROWS), index);
    }

    fn back(&self) -> Wish {
        Wish::Do(match self.page {
            Page::Main => Item::Close,
            _ => Item::Open(Page::Main),
        })
    }

    fn parameter(&self, items: &Items) -> Option<&'static Parameter> {
        match items.get(self.chosen)? {
            Item::Parameter(parameter) => Some(parameter),
            _ => None,
        }
    }
}
