//! Starts an ELF file as if the preloader had loaded it.

use crate::Violation;
use crate::access::Access;
use crate::bus::Bus;
use crate::cpu::Core;
use crate::elf::Executable;

/// A test holds this to what the real preloader does.
const WRITES: &str = include_str!("preloader_state.txt");
/// Where the preloader has the ROM go after a warm reset, to mend the clocks and reset again.
pub(super) const DETOUR: u32 = 0xF000;
/// The hand-off word to which it adds the ROM's copy of the reset manager's status.
const CAUSES: u32 = 0xFFD0_8098;
/// The top of the stack that it leaves in SDRAM.
const STACK: u32 = 0x0080_0000;
const STACK_POINTER: usize = 13;
const PROGRAM_COUNTER: usize = 15;

pub(super) fn start(
    core: &mut Core,
    bus: &mut Bus,
    executable: &Executable,
    causes: u32,
) -> Result<(), Violation> {
    let now = core.time();
    let earlier = bus.hps.read(&Access::word(CAUSES, now))?;
    for (address, value) in writes().chain([(CAUSES, earlier | causes)]) {
        bus.hps.write(&Access::word(address, now), value)?;
    }
    core.set_up_as_preloader();
    executable.load(&mut bus.ram);
    // The preloader passes no arguments, so a program must not find zeros either.
    let mut registers = core.registers();
    let mut garbage = fastrand::Rng::with_seed(executable.entry.into());
    registers.r[..PROGRAM_COUNTER].fill_with(|| garbage.u32(..));
    registers.r[STACK_POINTER] = STACK;
    core.set_registers(&registers);
    core.jump(executable.entry);
    Ok(())
}

/// Each line of [`WRITES`] is an address, and then the values of the registers from there on.
fn writes() -> impl Iterator<Item = (u32, u32)> {
    let lines = WRITES.lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(|line| {
        let mut words = (line.split_whitespace())
            .map(|word| u32::from_str_radix(word, 16).expect("the table is hexadecimal"));
        let first = words.next().unwrap_or_default();
        (first..).step_by(4).zip(words)
    })
}
