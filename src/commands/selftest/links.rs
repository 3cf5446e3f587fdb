//! Checks of what joins the processor to the FPGA.

use frazil_bsp::fabric::{Fabric, VideoRam};
use frazil_registers::BLOCKS;
use frazil_registers::video::{RAM_BYTES, WIDTH};

use crate::commands::{Progress, System};
use crate::{Result, refuse};

/// Odd, so that no two addresses get the same word, and dense, so that every bit varies.
pub const SCRAMBLER: u32 = 0x9E37_79B9;

/// A word with each bit alone set, and with each alone clear.
fn walking_bits() -> impl Iterator<Item = u32> {
    (0..u32::BITS).flat_map(|bit| [1 << bit, !(1 << bit)])
}

/// Every data line of both bridges.
pub fn bridges(system: &mut System) -> Result<Progress> {
    let fabric = system.devices.fpga.require()?;
    try_data_lines("lightweight", |word| fabric.system.echo(word))?;

    let ram = &mut fabric.ram;
    let kept = read_word(ram, 0);
    let outcome = try_data_lines("main", |word| {
        ram.write(0, &[word]);
        read_word(ram, 0)
    });
    ram.write(0, &[kept]);
    outcome.map(|()| Progress::Done)
}

fn try_data_lines(bridge: &str, mut echo: impl FnMut(u32) -> u32) -> Result {
    walking_bits().try_for_each(|sent| match echo(sent) {
        found if found == sent => Ok(()),
        found => refuse!("the {bridge} bridge returns {found:#010x} for {sent:#010x}"),
    })
}

/// Every line as far as the interrupt controller, and one all the way to its handler.
pub fn interrupts(system: &mut System) -> Result<Progress> {
    let fabric = system.devices.fpga.require()?;
    for block in BLOCKS {
        if let Some(line) = block.irq.filter(|&line| !fabric.system.is_connected(line)) {
            let name = block.name;
            refuse!("line {line} ({name}) does not reach the interrupt controller");
        }
    }
    fabric.video.wait_for_blanking()?;
    Ok(Progress::Done)
}

/// Every bit of every word both ways, then every byte lane.
pub fn video_ram(system: &mut System) -> Result<Progress> {
    borrow_screen(system, |fabric, _| {
        let ram = &mut fabric.ram;
        for inversion in [0, u32::MAX] {
            let pattern = |index: usize| (index as u32).wrapping_mul(SCRAMBLER) ^ inversion;
            // All are written before any is read, which shows words that share a cell.
            (0..VideoRam::WORDS).for_each(|index| ram.write(index, &[pattern(index)]));
            (0..VideoRam::WORDS).try_for_each(|index| expect_word(ram, index, pattern(index)))?;
        }
        (0..WIDTH).try_for_each(|x| {
            ram.write(x / 4, &[0]);
            ram.set_pixel(x, 0, u8::MAX);
            expect_word(ram, x / 4, u32::from(u8::MAX) << (8 * (x % 4)))
        })
    })
}

/// Runs a check that draws, and puts video RAM back as it was. The check gets spare RAM too.
pub fn borrow_screen(
    system: &mut System,
    check: impl FnOnce(&mut Fabric, &mut [u8]) -> Result,
) -> Result<Progress> {
    let fabric = system.devices.fpga.require()?;
    let (kept, spare) = system.staging.bytes().split_at_mut(RAM_BYTES);
    let (kept, _) = kept.as_chunks_mut();
    // A GPU that does not finish is reported by its own check.
    let _ = fabric.finish();
    for (index, word) in kept.iter_mut().enumerate() {
        *word = read_word(&fabric.ram, index).to_le_bytes();
    }
    let outcome = check(fabric, spare);
    for (index, word) in kept.iter().enumerate() {
        fabric.ram.write(index, &[u32::from_le_bytes(*word)]);
    }
    fabric.ram.settle();
    outcome.map(|()| Progress::Done)
}

fn read_word(ram: &VideoRam, index: usize) -> u32 {
    let mut word = [0];
    ram.read(index, &mut word);
    word[0]
}

pub fn expect_word(ram: &VideoRam, index: usize, expected: u32) -> Result {
    match read_word(ram, index) {
        found if found == expected => Ok(()),
        found => refuse!("word {index} of video RAM holds {found:#010x}, not {expected:#010x}"),
    }
}
