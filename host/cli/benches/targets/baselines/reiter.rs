//! Runs `reiter.c` on the virtual board.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use frazil_board::{Board, Config, Program, Stop};
use frazil_models::snow::{COLUMNS, ROWS};

const SOURCE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/benches/targets/baselines/reiter.c"
);
const ELF: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/reiter.elf");
const FLAGS: &str = "-O3 -Wall -Wextra -Werror -mcpu=cortex-a9 -marm -mfpu=neon -mfloat-abi=hard \
    -nostdlib -Ttext=0x100000";
const CELL_BYTES: usize = 16;

/// The instructions for a cell and step, in steps 100 to 200, and the cells of ice after them.
pub fn run() -> Result<(f64, usize)> {
    let mut compiler = Command::new("arm-none-eabi-gcc");
    compiler
        .args(FLAGS.split_whitespace())
        .args([SOURCE, "-o", ELF]);
    ensure!(compiler.status()?.success(), "reiter.c does not compile");
    let board = &mut Board::new(Config::new(Program::Elf(fs::read(ELF)?)))?;
    let [step, grid] = ["step", "grid"].map(|name| board.symbol_address(name).context(name));
    board.add_breakpoint(step?);
    let mut after = |steps: usize| {
        for _ in 0..steps {
            let stop = board.run_for(Duration::from_secs(1))?;
            ensure!(stop == Stop::Breakpoint { core: 0 }, "a step never ended");
        }
        Ok(board.stats().instructions[0])
    };
    let (first, last) = (after(101)?, after(100)?);

    let mut cells = vec![0; COLUMNS * ROWS * CELL_BYTES];
    board.read_memory(0, grid?, &mut cells)?;
    let water = cells.as_chunks().0.iter().step_by(CELL_BYTES / 4);
    let ice = water.filter(|&&bytes| f32::from_le_bytes(bytes) >= 1.0);
    Ok((
        (last - first) as f64 / (100 * COLUMNS * ROWS) as f64,
        ice.count(),
    ))
}
