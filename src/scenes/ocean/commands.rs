//! `wave`, `probe` and `camera`.

use core::ops::RangeInclusive;

use frazil_models::ocean::waves::MAX_WAVES;
use frazil_models::ocean::{Camera, Sea, Vec3, Wave};

use super::Ocean;
use super::parameters::{SEA, TOUR, Waves};
use super::pilot::Pilot;
use crate::console::{Arguments, Output};
use crate::scenes::{Command, Context};
use crate::{Result, refuse};

pub const ALL: &[Command<Ocean>] = &[
    Command::new(
        "wave",
        "clear|add [LENGTH AMPLITUDE DEGREES]",
        "flatten the sea, or add a wave; 0 degrees travels along +x, and 90 along +z",
        wave,
    ),
    Command::new(
        "probe",
        "X Z",
        "print where the surface point that rests at (X, Z) is now",
        |ocean, arguments, context, out| probe(&ocean.sea, context.step(), arguments, out),
    ),
    Command::new(
        "camera",
        "X Y Z YAW PITCH",
        "put the camera there, in metres and degrees; yaw 0 looks along +x",
        |ocean, arguments, context, _| {
            (ocean.camera, ocean.pilot) = (camera(arguments)?, Pilot::default());
            context.set(TOUR, false);
            Ok(())
        },
    ),
];

fn wave(
    ocean: &mut Ocean,
    arguments: Arguments,
    context: &mut Context,
    out: &mut dyn Output,
) -> Result {
    ocean.set_sea(changed_sea(&ocean.sea, arguments)?, context);
    context.set(SEA, Waves::Custom);
    let steepness = ocean.sea.steepness();
    if steepness >= 1.0 {
        writeln!(
            out,
            "note: the waves' steepness (the sum of 2 pi AMPLITUDE / LENGTH) is {steepness:.2}; from 1 on, crests fold over"
        );
    }
    Ok(())
}

/// The sea that `wave` makes of this one.
fn changed_sea(sea: &Sea, mut arguments: Arguments) -> Result<Sea> {
    match arguments.word()? {
        "clear" if arguments.is_empty() => Ok(Sea::default()),
        "add" => {
            let wave = Wave::new(
                arguments.number("LENGTH", Wave::LENGTHS)?,
                arguments.number("AMPLITUDE", Wave::AMPLITUDES)?,
                arguments.number("DEGREES", Wave::DIRECTIONS)?,
            );
            let mut waves = sea.waves();
            if waves.push(wave).is_err() {
                refuse!("the sea holds at most {MAX_WAVES} waves; try wave clear");
            }
            Ok(Sea::new(&waves))
        }
        _ => refuse!("usage: wave clear, or wave add LENGTH AMPLITUDE DEGREES"),
    }
}

fn probe(sea: &Sea, step: u64, mut arguments: Arguments, out: &mut dyn Output) -> Result {
    let x = arguments.number("X", widened(Camera::ACROSS))?;
    let z = arguments.number("Z", widened(Camera::ACROSS))?;
    let [x, y, z] = sea.probe(step, x, z);
    writeln!(out, "x,y,z");
    writeln!(out, "{x:.4},{y:.4},{z:.4}");
    Ok(())
}

fn camera(mut arguments: Arguments) -> Result<Camera> {
    let mut number = |name, range| {
        arguments
            .number(name, widened(range))
            .map(|number| number as f32)
    };
    Ok(Camera {
        position: Vec3::new(
            number("X", Camera::ACROSS)?,
            number("Y", Camera::HEIGHTS)?,
            number("Z", Camera::ACROSS)?,
        ),
        yaw: number("YAW", Camera::YAWS)?,
        pitch: number("PITCH", Camera::PITCHES)?,
    })
}

fn widened(range: RangeInclusive<f32>) -> RangeInclusive<f64> {
    f64::from(*range.start())..=f64::from(*range.end())
}
