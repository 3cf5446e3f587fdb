//! The menu's text: its button, the exhibit's words, and the open panel.

use core::fmt::{self, Write};

use super::ladder::Ladder;
use super::layout::{
    self, BUTTON, BUTTON_KEYS, BUTTON_LEFT, COLUMNS, GAUGE, HELP_ROWS, LABEL, TEXT, TOP, VALUE,
};
use super::page::{Item, Page};
use super::panel::{Message, Panel};
use crate::commands::System;
use crate::scenes::{Hud, Ink, Parameter, Pen, Settings};

const WELCOME: &str = " For more, click Menu, or press KEY3 and KEY0 together ";
const WELCOME_ROW: usize = 2;
/// The exhibit has this row and the next, just above the scene's last.
const EXHIBIT_ROW: usize = Hud::LAST_ROW - 2;

/// All that shows while the menu is closed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signs {
    pub is_pointed_at: bool,
    pub has_welcome: bool,
    /// The scene that the exhibit is showing, and what of it.
    pub caption: Option<(&'static str, &'static str)>,
    /// Seconds until it resumes, once they are few.
    pub countdown: Option<u64>,
}

pub fn signs(signs: Signs, hud: &mut Hud) {
    let ink = if signs.is_pointed_at {
        Ink::Yellow
    } else {
        Ink::Ice
    };
    hud.at(BUTTON_LEFT, 0)
        .text(ink, BUTTON)
        .text(Ink::Grey, BUTTON_KEYS);
    if let Some((scene, caption)) = signs.caption {
        centred(
            hud,
            EXHIBIT_ROW,
            Ink::White,
            format_args!("{scene} · {caption}"),
        );
        let invitation = format_args!("Move the mouse or press a key to take over");
        centred(hud, EXHIBIT_ROW + 1, Ink::Yellow, invitation);
    } else if let Some(seconds) = signs.countdown {
        let warning = format_args!("The exhibit resumes in {seconds} s; touch anything to stay");
        centred(hud, EXHIBIT_ROW + 1, Ink::Yellow, warning);
    } else if signs.has_welcome {
        hud.at(Hud::COLUMNS - WELCOME.len(), WELCOME_ROW)
            .text(Ink::Yellow, WELCOME);
    }
}

fn centred(hud: &mut Hud, row: usize, ink: Ink, text: fmt::Arguments) {
    let mut line = heapless::String::<{ Hud::COLUMNS }>::new();
    // What does not fit is left off.
    let _ = write!(line, " {text} ");
    hud.at((Hud::COLUMNS - line.chars().count()) / 2, row)
        .text(ink, line);
}

pub fn panel(panel: &Panel, system: &System, hud: &mut Hud) {
    let (scene, settings) = (system.stage.description(), system.stage.run.settings());
    let items = panel.items(system);
    let shown = panel.shown(&items);
    hud.frame(
        COLUMNS.start,
        TOP,
        COLUMNS.len(),
        layout::height(shown.len()),
    );
    let mut title = hud.at(TEXT.start, TOP);
    title.title(scene.name);
    if panel.page != Page::Main {
        title.text(Ink::Grey, format_args!("· {} ", panel.page.title()));
    }

    for (row, index) in (TOP + 1..).zip(shown.clone()) {
        let (item, is_chosen) = (items[index], index == panel.chosen);
        let ink = match item {
            _ if is_chosen => Ink::Yellow,
            Item::Scene(other) if other.name == scene.name => Ink::Green,
            Item::Parameter(_) | Item::Open(Page::Main) => Ink::Grey,
            _ => Ink::White,
        };
        let (label, _) = item.words(&panel.shelf);
        let room = TEXT.end - LABEL;
        let pen = &mut hud.at(TEXT.start, row);
        pen.text(ink, if is_chosen { "█ " } else { "  " });
        match item {
            Item::Open(Page::Main) => pen.text(ink, format_args!("← {label}")),
            Item::Open(_) => pen.text(ink, label).pad_to(TEXT.end - 1).text(ink, '→'),
            Item::Parameter(parameter) => {
                value(pen.text(ink, label), parameter, settings, is_chosen)
            }
            _ => pen.text(ink, format_args!("{label:.room$}")),
        };
    }

    let rule = TOP + 1 + shown.len();
    hud.at(TEXT.start, rule).fill_to(TEXT.end, Ink::Blue, '─');
    for (has_more, row, text) in [
        (shown.start > 0, TOP, " ↑ more "),
        (shown.end < items.len(), rule, " ↓ more "),
    ] {
        if has_more {
            hud.at(GAUGE.start, row).text(Ink::Ice, text);
        }
    }
    foot(panel, items.get(panel.chosen).copied(), rule + 1, hud);
}

/// A parameter's value between its arrows, and for a number a gauge.
fn value<'a, 'b>(
    pen: &'a mut Pen<'b>,
    parameter: &'static Parameter,
    settings: &Settings,
    is_chosen: bool,
) -> &'a mut Pen<'b> {
    let (ink, trim) = if is_chosen {
        (Ink::Yellow, Ink::Yellow)
    } else {
        (Ink::White, Ink::Blue)
    };
    let mut word = heapless::String::<40>::new();
    let _ = write!(word, "{}", settings.word(parameter));
    let room = VALUE.len();
    pen.pad_to(VALUE.start - 1)
        .text(trim, '←')
        .text(ink, format_args!("{word:^room$.room$}"))
        .text(trim, '→')
        .pad_to(GAUGE.start);
    let ladder = Ladder::of(parameter);
    if !ladder.is_ring() {
        let full = ladder.height(settings.value(parameter), GAUGE.len());
        pen.fill_to(GAUGE.start + full, trim, '█')
            .fill_to(GAUGE.end, Ink::Grey, '░');
    }
    pen
}

/// What came of the last choice, or else what the chosen item does; and the keys.
fn foot(panel: &Panel, chosen: Option<Item>, top: usize, hud: &mut Hud) {
    let help = match chosen {
        Some(Item::Parameter(Parameter { help, unit, .. })) if !unit.is_empty() => {
            Message::new(format_args!("{help} ({unit})"))
        }
        _ => Message::new(format_args!(
            "{}",
            chosen.map_or("", |item| item.words(&panel.shelf).1)
        )),
    };
    let (ink, text) = panel.message.clone().unwrap_or((Ink::Ice, help));
    let mut rest = text.as_str();
    for row in top..top + HELP_ROWS {
        let line = first_line(rest, TEXT.len());
        hud.at(TEXT.start, row).text(ink, line);
        rest = rest[line.len()..].trim_ascii_start();
    }

    let is_parameter = matches!(chosen, Some(Item::Parameter(_)));
    let [left, right] = if is_parameter {
        ["less", "more"]
    } else {
        ["back", "go"]
    };
    let mut pen = hud.at(TEXT.start, top + HELP_ROWS);
    for (key, does) in [
        ("KEY3", left),
        (" KEY2", "↓"),
        (" KEY1", "↑"),
        (" KEY0", right),
    ] {
        pen.text(Ink::Blue, key)
            .text(Ink::Grey, format_args!(" {does}"));
    }
}

/// At most so many bytes of `text`.
fn cut(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// As many whole words as fit in `columns`, or as much of one as does.
fn first_line(text: &str, columns: usize) -> &str {
    match cut(text, columns + 1).rfind(' ') {
        Some(space) if text.len() > columns => &text[..space],
        _ => cut(text, columns),
    }
}
