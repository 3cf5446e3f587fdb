//! The game's text: gauges, hints and verdicts.

use core::fmt::{self, Display};

use frazil_models::fire::{Game, LEVELS, Loss, SECOND, State};

use crate::scenes::{Hud, Ink, Pen};

const WATER_SEGMENTS: usize = 16;
/// Metres a second for each arrow, and the most arrows.
const WIND_PER_ARROW: f64 = 3.0;
const WIND_ARROWS: usize = 5;
const HINT_STEPS: u32 = 5 * SECOND as u32;
const BANNER_ROW: usize = 5;
const BANNER_COLUMNS: usize = 44;

/// The game's score can beat the `best` so far only if it `counts`.
pub fn write(game: &Game, best: u32, counts: bool, hud: &mut Hud) {
    let claim = if counts { game.score } else { 0 };
    let level = game.level();
    hud.at(0, 0)
        .title("fire")
        .field(
            "level",
            format_args!("{}/{} {}", game.level_index + 1, LEVELS.len(), level.name),
        )
        .field("score", game.score)
        .field("best", best.max(claim));

    let mut pen = hud.at(0, 1);
    write_water(game, &mut pen);
    write_wind(game.wind(), &mut pen);
    let at_stake = usize::from(level.rooms_at_stake);
    pen.text(Ink::Grey, " rooms lost ");
    gauge(
        &mut pen,
        Ink::Red,
        game.blaze.gutted().min(at_stake),
        at_stake,
    );
    pen.field(" fires", game.blaze.burning().count());
    if game.outbreaks_left > 0 {
        pen.text(Ink::Orange, format_args!("+{} ", game.outbreaks_left));
    }

    const RESTART: &str = " KEY0: new game ";
    hud.at(Hud::COLUMNS - RESTART.len(), Hud::LAST_ROW)
        .text(Ink::Grey, RESTART);
    write_banner(game, claim > 0 && claim >= best, hud);
}

/// How many of `segments` the water left fills.
pub fn water_segments(game: &Game, segments: usize) -> usize {
    (usize::from(game.hose.water) * segments).div_ceil(game.level().water.into())
}

fn write_water(game: &Game, pen: &mut Pen) {
    let full = water_segments(game, WATER_SEGMENTS);
    let ink = if full > WATER_SEGMENTS / 4 {
        Ink::Blue
    } else {
        Ink::Orange
    };
    pen.text(Ink::Grey, " water ");
    gauge(pen, ink, full, WATER_SEGMENTS);
}

/// Arrows that point downwind from a dot.
fn write_wind(wind: f64, pen: &mut Pen) {
    let arrows = WIND_ARROWS.min((wind.abs() / WIND_PER_ARROW + 0.5) as usize);
    let (left, right) = if wind < 0.0 { (arrows, 0) } else { (0, arrows) };
    pen.text(Ink::Grey, "  wind ")
        .text(Ink::Grey, repeat("·", WIND_ARROWS - left))
        .text(Ink::Yellow, repeat("←", left))
        .text(Ink::Grey, "|")
        .text(Ink::Yellow, repeat("→", right))
        .text(Ink::Grey, repeat("·", WIND_ARROWS - right))
        .text(Ink::Grey, " ");
}

fn gauge(pen: &mut Pen, ink: Ink, full: usize, segments: usize) {
    pen.text(ink, repeat("█", full))
        .text(Ink::Grey, repeat("░", segments - full));
}

fn repeat(text: &str, count: usize) -> impl Display {
    fmt::from_fn(move |f| (0..count).try_for_each(|_| f.write_str(text)))
}

fn write_banner(game: &Game, is_record: bool, hud: &mut Hud) {
    let (ink, verdict, next) = match game.state {
        State::Playing => return write_hint(game, hud),
        State::Won if game.is_last_level() => (Ink::Green, "THE CITY IS SAVED!", "play again"),
        State::Won => (Ink::Green, "ALL FIRES OUT!", "next level"),
        State::Lost(Loss::OutOfWater) => (Ink::Red, "OUT OF WATER", "try again"),
        State::Lost(Loss::BurntDown) => (Ink::Red, "THE BLOCK HAS BURNT DOWN", "try again"),
    };
    let record = if is_record { ", the best yet" } else { "" };
    let left = (Hud::COLUMNS - BANNER_COLUMNS) / 2;
    for row in BANNER_ROW..BANNER_ROW + 7 {
        hud.at(left, row).text(ink, repeat(" ", BANNER_COLUMNS));
    }
    centred(hud, BANNER_ROW + 1, ink, format_args!("{verdict}"));
    centred(
        hud,
        BANNER_ROW + 3,
        Ink::White,
        format_args!("Score {}{record}", game.score),
    );
    if matches!(game.state, State::Lost(_)) && game.banked > 0 {
        let kept = format_args!("You keep the {} won before this level", game.banked);
        centred(hud, BANNER_ROW + 4, Ink::Grey, kept);
    }
    centred(
        hud,
        BANNER_ROW + 5,
        Ink::Ice,
        format_args!("Right button or KEY1: {next}"),
    );
}

fn write_hint(game: &Game, hud: &mut Hud) {
    let hint = match game.level_index {
        0 if game.hose.water == game.level().water => "Point at a fire and hold the left button",
        _ if game.steps >= HINT_STEPS => return,
        0 => "Let go between fires: water is short",
        1 => "The wind bends the jet, so aim into it",
        2 => "Fierce fires spread: catch them small",
        3 => "Gusts turn the jet: watch the windsock",
        _ => "In a gale, embers leap past the next room",
    };
    centred(hud, 3, Ink::Yellow, format_args!(" {hint} "));
}

fn centred(hud: &mut Hud, row: usize, ink: Ink, text: fmt::Arguments) {
    let line: heapless::String<{ Hud::COLUMNS }> = heapless::format!("{text}").unwrap_or_default();
    hud.at((Hud::COLUMNS - line.len()) / 2, row).text(ink, line);
}
