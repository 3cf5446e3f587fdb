//! What `report` times. Each leaves video RAM and the card as it found them.

use super::stopwatch::measure;
use crate::Result;
use crate::commands::System;
use crate::commands::selftest::SCRATCH_FILE;
use crate::console::Output;

const WORDS: usize = 1024;
const FILE_BYTES: usize = 256 << 10;
/// Steps before the one that is timed, which warm the caches.
const WARM_UP_STEPS: u32 = 9;

pub fn bridges(system: &mut System, out: &mut dyn Output) -> Result {
    let (fabric, counter) = (system.devices.fpga.require()?, &system.cycles);
    fabric.finish()?;
    let echoes = measure(counter, || {
        (0..WORDS as u32).for_each(|word| _ = fabric.system.echo(word));
        Ok(())
    })?;
    writeln!(
        out,
        "lightweight bridge, {WORDS} writes and reads: {echoes}"
    );

    let mut words = [0; WORDS];
    let reads = measure(counter, || {
        fabric.ram.read(0, &mut words);
        Ok(())
    })?;
    writeln!(out, "main bridge, {WORDS} reads: {reads}");
    let writes = measure(counter, || {
        fabric.ram.write(0, &words);
        Ok(fabric.finish()?)
    })?;
    writeln!(out, "main bridge, {WORDS} writes: {writes}");
    Ok(())
}

pub fn card(system: &mut System, out: &mut dyn Output) -> Result {
    let (card, counter) = (&mut system.devices.card, &system.cycles);
    let bytes = &mut system.staging.bytes()[..FILE_BYTES];
    let written = measure(counter, || {
        card.with_file(SCRATCH_FILE, |volume| volume.replace(SCRATCH_FILE, bytes))
    })?;
    writeln!(out, "card, {} KiB written: {written}", FILE_BYTES >> 10);
    let read = measure(counter, || {
        card.with_file(SCRATCH_FILE, |volume| volume.read(SCRATCH_FILE, 0, bytes))
    });
    card.with_file(SCRATCH_FILE, |volume| volume.remove(SCRATCH_FILE))?;
    writeln!(out, "card, {} KiB read: {}", FILE_BYTES >> 10, read?);
    Ok(())
}

/// Enters the scene, and times its tenth step and that step's picture.
pub fn scene(system: &mut System, name: &str, out: &mut dyn Output) -> Result {
    let (stage, devices, counter) = (&mut system.stage, &mut system.devices, &system.cycles);
    stage.enter(devices, name)?;
    let mut remaining = WARM_UP_STEPS;
    while remaining > 0 {
        stage.step_slice(devices, &mut remaining)?;
    }
    stage.present(devices)?;
    let step = measure(counter, || stage.step_slice(devices, &mut 1))?;
    writeln!(out, "{name}, a step: {step}");
    let picture = measure(counter, || stage.present(devices))?;
    writeln!(out, "{name}, its picture: {picture}");
    Ok(())
}
