//! The commands that drive the scene.

use frazil_bsp::input::Pixel;
use frazil_registers::video::{HEIGHT, WIDTH};

use super::{Job, Outcome, System};
use crate::console::{Arguments, OneOf, Output};
use crate::refuse;

const MAX_STEPS: i64 = 1_000_000_000;

pub fn scene(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    system.stage.enter(&mut system.devices, arguments.word()?)?;
    Ok(None)
}

pub fn set(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    system.stage.set(
        &mut system.devices,
        &[(arguments.word()?, arguments.word()?)],
    )?;
    Ok(None)
}

pub fn get(system: &mut System, mut arguments: Arguments, out: &mut dyn Output) -> Outcome {
    let settings = system.stage.run.settings();
    let only = arguments
        .optional()
        .map(|name| settings.find(name))
        .transpose()?;
    for parameter in settings.parameters() {
        if only.is_none_or(|only| only.name == parameter.name) {
            writeln!(out, "{}={}", parameter.name, settings.word(parameter));
        }
    }
    Ok(None)
}

pub fn preset(system: &mut System, mut arguments: Arguments, out: &mut dyn Output) -> Outcome {
    let presets = system.stage.description().presets;
    let Some(name) = arguments.optional() else {
        presets
            .iter()
            .for_each(|preset| writeln!(out, "{}: {}", preset.name, preset.help));
        return Ok(None);
    };
    match presets.iter().find(|preset| preset.name == name) {
        Some(preset) => system.stage.set(&mut system.devices, preset.settings)?,
        None if presets.is_empty() => refuse!("this scene has no presets"),
        None => {
            let names = OneOf(presets.iter().map(|preset| preset.name));
            refuse!("no preset '{name:.40}' in this scene; try {names}");
        }
    }
    Ok(None)
}

pub fn seed(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    let x = arguments.integer("X", 0..=WIDTH as i64 - 1);
    let y = arguments.integer("Y", 0..=HEIGHT as i64 - 1);
    match (x, y) {
        (Ok(x), Ok(y)) => system.stage.seed(
            &mut system.devices,
            Pixel {
                x: x as u16,
                y: y as u16,
            },
        )?,
        (Err(x), Err(y)) => refuse!("{x}; {y}"),
        (Err(error), _) | (_, Err(error)) => return Err(error),
    }
    Ok(None)
}

pub fn pause(system: &mut System, _: Arguments, _: &mut dyn Output) -> Outcome {
    system.stage.set_paused(true);
    Ok(None)
}

pub fn play(system: &mut System, _: Arguments, _: &mut dyn Output) -> Outcome {
    system.stage.set_paused(false);
    Ok(None)
}

pub fn step(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    let steps = if arguments.is_empty() {
        1
    } else {
        arguments.integer("N", 0..=MAX_STEPS)?
    };
    system.stage.set_paused(true);
    Ok(Some(Job::Step {
        remaining: steps as u32,
    }))
}

pub fn clear(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    match arguments.optional() {
        None => system.stage.clear(&mut system.devices)?,
        Some("all") => system.stage.clear_all(&mut system.devices)?,
        Some(word) => refuse!("clear takes all or nothing, not '{word:.40}'"),
    }
    Ok(None)
}

pub fn restart(system: &mut System, _: Arguments, _: &mut dyn Output) -> Outcome {
    system.stage.restart(&mut system.devices)?;
    Ok(None)
}

pub fn reset(system: &mut System, _: Arguments, _: &mut dyn Output) -> Outcome {
    system.stage.reset(&mut system.devices)?;
    Ok(None)
}

pub fn time(system: &mut System, _: Arguments, out: &mut dyn Output) -> Outcome {
    // Within a paste, the last step may not have been drawn yet.
    system.stage.present(&mut system.devices)?;
    let timing = system.stage.timing();
    writeln!(out, "compute_us={}", timing.compute.as_micros());
    writeln!(out, "draw_us={}", timing.draw.as_micros());
    Ok(None)
}

pub fn dump(system: &mut System, mut arguments: Arguments, out: &mut dyn Output) -> Outcome {
    let tables = system.stage.tables();
    let name = arguments.optional();
    let is_meant = |(_, (table, _)): &(usize, (&str, &str))| name.is_none_or(|name| name == *table);
    let Some((table, (_, columns))) = tables.clone().enumerate().find(is_meant) else {
        if tables.count() == 0 {
            refuse!("this scene has no tables");
        }
        let names = OneOf(
            system
                .stage
                .tables()
                .map(|(name, _)| name)
                .chain(["nothing"]),
        );
        refuse!(
            "dump takes {names} in this scene, not '{:.40}'",
            name.unwrap_or_default()
        );
    };
    writeln!(out, "{columns}");
    Ok(Some(Job::Dump { table, index: 0 }))
}

pub fn hash(system: &mut System, _: Arguments, out: &mut dyn Output) -> Outcome {
    let hash = system.stage.hash(&mut system.devices)?;
    writeln!(out, "{hash:08x}");
    Ok(None)
}
