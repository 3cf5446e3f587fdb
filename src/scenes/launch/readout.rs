//! The sandbox's figures, on the screen and in `status`.

use core::fmt::{self, Display};

use frazil_models::launch::{Figures, Flight, Pair, WIDTH};

use super::arcs::Arcs;
use super::parameters::{BOUNCE, DRAG, GRAVITY, WIND};
use super::{DESCRIPTION, Launch};
use crate::console::Output;
use crate::scenes::parameter::SPEED;
use crate::scenes::{Context, Hud, Ink};

/// The block of text, in characters, with the last flight's rows.
const SIZE: Pair<usize> = Pair::new(34, 7);
/// Where it is while no arc is: clear of the scale, and of the row that tells heights.
pub const HOME: Pair<usize> = Pair::new(5, 1);
/// The menu's button and the state of play have the rows above this, at the right.
const FIRST_FREE_ROW: usize = 3;
const LAST_ROW: usize = 20;

/// The highest place, and then the leftmost, of those that the fewest arcs cross.
pub fn place_among(arcs: &Arcs) -> Pair<usize> {
    let columns = (HOME.x..=Hud::COLUMNS - SIZE.x).step_by(4);
    let rows = FIRST_FREE_ROW..=LAST_ROW;
    let others = rows.flat_map(|row| columns.clone().map(move |column| Pair::new(column, row)));
    let places = [HOME].into_iter().chain(others);
    places
        .min_by_key(|&place| arcs.crossings(place, SIZE))
        .unwrap_or(HOME)
}

pub fn hud(scene: &Launch, context: &Context, hud: &mut Hud) {
    let Pair { x: left, y: top } = scene.text_place;
    let (settings, right) = (context.settings(), left + SIZE.x);
    hud.at(left, top)
        .title(DESCRIPTION.name)
        .field("alive", format_args!("{:4}", scene.alive))
        .field("speed", settings.show(SPEED))
        .pad_to(right);
    let mut row = top + 1;
    for forces in [
        [("gravity", GRAVITY), ("drag", DRAG)],
        [("wind", WIND), ("bounce", BOUNCE)],
    ] {
        if row == top + 1 || forces.iter().any(|&(_, it)| settings.get(it) != 0.0) {
            let mut pen = hud.at(left, row);
            for (label, setting) in forces {
                pen.field(label, settings.show(setting));
            }
            pen.pad_to(right);
            row += 1;
        }
    }
    if scene.launched == 0 {
        return scene.switches.legend(context, hud);
    }

    if let Some(flight) = scene.last_flight {
        hud.at(left, row)
            .text(Ink::Grey, "           range    apex    time  ");
        for (ink, label, figures) in [
            (Ink::Yellow, " flight ", flight.measured()),
            (Ink::White, " vacuum ", flight.in_vacuum()),
        ] {
            row += 1;
            let mut pen = hud.at(left, row);
            pen.text(Ink::Grey, label);
            for (_, figure) in named(figures) {
                pen.text(ink, tenths(figure));
            }
            pen.pad_to(right);
        }
        row += 1;
    }
    hud.at(left, row)
        .text(Ink::Grey, " click or KEY1 launches ")
        .pad_to(right);
    scene
        .switches
        .list(context, hud, Pair::new(left, row + 1), right);
    if let Some((_, flight)) = &scene.flight {
        point_above(flight, hud);
    }
}

/// Tells where a particle is that has flown out of the top of the screen.
fn point_above(flight: &Flight, hud: &mut Hud) {
    /// The menu's button starts after the longest of these.
    const LAST_COLUMN: usize = 54;
    if !flight.latest().is_on_screen() {
        let Pair { x, y } = flight.latest().pixel();
        let column = x as usize * Hud::COLUMNS / WIDTH as usize;
        hud.at(column.saturating_sub(1).min(LAST_COLUMN), 0)
            .text(Ink::Yellow, format_args!(" ↑ {y} "));
    }
}

pub fn status(scene: &Launch, out: &mut dyn Output) {
    writeln!(out, "alive={}", scene.alive);
    writeln!(out, "launched={}", scene.launched);
    let last = scene.last_flight.as_ref();
    for (prefix, figures) in [
        ("", last.map(Flight::measured)),
        ("vacuum_", last.map(Flight::in_vacuum)),
    ] {
        for (name, figure) in named(figures.unwrap_or_default()) {
            match figure {
                Some(figure) => writeln!(out, "{prefix}{name}={figure:.4}"),
                None => writeln!(out, "{prefix}{name}=none"),
            }
        }
    }
}

fn named(Figures { range, apex, time }: Figures) -> [(&'static str, Option<f64>); 3] {
    [("range", range), ("apex", apex), ("time", time)]
}

/// Eight characters. Whole numbers take a tenth of the time to write that `{:8.1}` does.
fn tenths(figure: Option<f64>) -> impl Display {
    const TOO_WIDE: f64 = 99_999.0;
    fmt::from_fn(move |f| match figure {
        None => f.write_str("       -"),
        Some(figure) if figure.abs() >= TOO_WIDE => f.write_str("     far"),
        Some(figure) => {
            let tenths = (figure.abs() * 10.0 + 0.5) as i32;
            match (figure < 0.0, tenths / 10) {
                (true, 0) if tenths > 0 => f.write_str("    -0"),
                (true, whole) => write!(f, "{:6}", -whole),
                (false, whole) => write!(f, "{whole:6}"),
            }?;
            write!(f, ".{}", tenths % 10)
        }
    })
}
