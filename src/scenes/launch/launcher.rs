//! The gun that the packets leave: a barrel on a turret, and a mast if that is off the ground.

use frazil_models::launch::fixed::POSITION_BITS;
use frazil_models::launch::{HEIGHT, Pair, WIDTH};

use super::parameters::{ORIGIN_X, ORIGIN_Y, SCENERY, WANDER, WIDTH as LINE, pair};
use super::scenery::Paint;
use crate::scenes::Settings;

/// In pixels.
const BARREL: f32 = 38.0;
const BORE: f32 = 3.5;
const MUZZLE: f32 = 4.0;
const TURRET: i32 = 14;
const MAST: i32 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Launcher {
    /// From the bottom left.
    pivot: Pair,
    /// Any vector along the barrel.
    aim: Pair,
}

impl Launcher {
    /// There is none for packets that start all over the place, as rain and fireworks do.
    pub fn of(settings: &Settings, aim: Pair) -> Option<Self> {
        let is_one_place = settings.get(LINE) == 0.0 && settings.get(WANDER) == 0.0;
        let origin = pair(settings, ORIGIN_X, ORIGIN_Y).to_fixed(POSITION_BITS);
        let pivot = origin.map(|axis| axis >> POSITION_BITS);
        (is_one_place && settings.get(SCENERY)).then_some(Self { pivot, aim })
    }

    /// Calls `plot` with the column, the row and the paint of each of its pixels on the screen.
    pub fn draw(self, mut plot: impl FnMut(usize, usize, Paint)) {
        let mut plot = |offset: Pair, paint| {
            let Pair { x, y } = self.pivot.zip(offset, |pivot, offset| pivot + offset);
            if (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) {
                plot(x as usize, (HEIGHT - 1 - y) as usize, paint);
            }
        };
        for y in -self.pivot.y..0 {
            let brace = (y.rem_euclid(4 * MAST) - 2 * MAST).abs() - MAST;
            for x in [-MAST, brace, MAST] {
                plot(Pair::new(x, y), Paint::Mast);
            }
        }

        let direction = self.direction();
        let span = direction.map(|axis| {
            let tip = (axis * BARREL) as i32;
            (tip - MAST).min(-TURRET)..=(tip + MAST).max(TURRET)
        });
        for y in span.y {
            for x in span.x.clone() {
                let offset = Pair::new(x, y);
                if let Some(paint) = turret(offset).or_else(|| barrel(offset, direction)) {
                    plot(offset, paint);
                }
            }
        }
    }

    /// With no speed at all, it points up.
    fn direction(self) -> Pair<f32> {
        let aim = self.aim.map(f64::from);
        match aim.length() {
            0.0 => Pair::new(0.0, 1.0),
            length => aim.map(|axis| (axis / length) as f32),
        }
    }
}

fn turret(Pair { x, y }: Pair) -> Option<Paint> {
    const HUB: i32 = 4;
    match x * x + y * y {
        square if square > TURRET * TURRET + TURRET => None,
        square if square > (TURRET - 2).pow(2) || square <= HUB * HUB => Some(Paint::Brass),
        _ => Some(Paint::Rust),
    }
}

fn barrel(offset: Pair, direction: Pair<f32>) -> Option<Paint> {
    let Pair { x, y } = offset.map(|axis| axis as f32);
    let along = x * direction.x + y * direction.y;
    // Towards the sky, where the light comes from.
    let across = (y * direction.x - x * direction.y) * 1_f32.copysign(direction.x);
    let is_muzzle = along > BARREL - MUZZLE;
    let width = if is_muzzle { BORE + 1.0 } else { BORE };
    ((0.0..=BARREL).contains(&along) && across.abs() <= width).then_some(match across {
        _ if is_muzzle => Paint::Brass,
        1.2.. => Paint::Gleam,
        -1.5.. => Paint::Steel,
        _ => Paint::Shadow,
    })
}
