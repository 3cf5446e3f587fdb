//! Builds and runs the test programs.

use std::sync::LazyLock;
use std::time::Duration;

use frazil_board::{Board, Config, Fault, Program, Stop};
use xshell::{Shell, cmd};

pub const MICROSECOND: Duration = Duration::from_micros(1);
pub const MILLISECOND: Duration = Duration::from_millis(1);

pub const LR: usize = 14;
pub const PC: usize = 15;

const PERMODRST: u32 = 0xFFD0_5014;

/// An ELF file that runs `source` after prelude.s, and then sleeps.
pub fn assemble(source: &str) -> Vec<u8> {
    let shell = Shell::new().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let elf = folder.path().join("test.elf");
    cmd!(
        shell,
        "arm-none-eabi-gcc -mcpu=cortex-a9 -mfpu=neon -mfloat-abi=hard -nostdlib
         -Ttext=0x100000 -x assembler - -o {elf}"
    )
    .stdin(format!("{}{source}\n b halt\n", include_str!("prelude.s")))
    .quiet()
    .run()
    .expect("arm-none-eabi-gcc assembles the program");
    shell.read_binary_file(elf).unwrap()
}

pub fn config(source: &str) -> Config {
    Config::new(Program::Elf(assemble(source)))
}

pub fn board(source: &str) -> Board {
    Board::new(config(source)).unwrap()
}

/// A board that has run `source` to its end.
pub fn run(source: &str) -> Board {
    let mut board = board(source);
    assert_eq!(board.run_for(MILLISECOND), Ok(Stop::Elapsed));
    assert!(board.cores_asleep());
    board
}

pub fn symbol(board: &Board, name: &str) -> u32 {
    board
        .symbol_address(name)
        .expect("the program has this label")
}

/// Makes loads and stores on core 0 for a test, which can so be written as a driver.
pub struct Probe {
    pub board: Board,
}

impl Probe {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(configure: impl FnOnce(&mut Config)) -> Self {
        static ELF: LazyLock<Vec<u8>> = LazyLock::new(|| {
            assemble("b halt; load: ldr r0, [r1]; store: str r0, [r1]; subs r2, #1; bne store")
        });
        let mut config = Config::new(Program::Elf(ELF.clone()));
        configure(&mut config);
        let board = Board::new(config).unwrap();
        Self { board }
    }

    fn execute(&mut self, label: &str, address: u32, value: u32) -> Result<u32, Fault> {
        let mut registers = self.board.registers(0);
        registers.r[..2].copy_from_slice(&[value, address]);
        registers.r[PC] = symbol(&self.board, label);
        self.board.set_registers(0, &registers);
        self.board.step(0)?;
        let result = self.board.registers(0).r[0];
        registers.r[PC] = symbol(&self.board, "halt");
        self.board.set_registers(0, &registers);
        Ok(result)
    }

    pub fn read(&mut self, address: u32) -> u32 {
        self.execute("load", address, 0).unwrap()
    }

    pub fn write(&mut self, address: u32, value: u32) {
        self.execute("store", address, value).unwrap();
    }

    /// Makes the same store many times, at the core's own speed.
    pub fn write_repeatedly(&mut self, address: u32, value: u32, times: u32) {
        let mut registers = self.board.registers(0);
        registers.r[..3].copy_from_slice(&[value, address, times]);
        registers.r[PC] = symbol(&self.board, "store");
        self.board.set_registers(0, &registers);
        self.board.step(0).unwrap();
        while !self.board.cores_asleep() {
            self.wait(MILLISECOND);
        }
    }

    /// The message with which the board refuses a write.
    pub fn refused_write(&mut self, address: u32, value: u32) -> String {
        let result = self.execute("store", address, value);
        result.expect_err("the write is refused").to_string()
    }

    /// The message with which the board refuses a read.
    pub fn refused_read(&mut self, address: u32) -> String {
        let result = self.execute("load", address, 0);
        result.expect_err("the read is refused").to_string()
    }

    /// The message with which the board stops within `duration`.
    pub fn fault_within(&mut self, duration: Duration) -> String {
        let result = self.board.run_for(duration);
        result.expect_err("the board stops").to_string()
    }

    pub fn wait(&mut self, duration: Duration) {
        self.board.run_for(duration).unwrap();
    }

    /// Takes a peripheral out of reset.
    pub fn release(&mut self, reset_bit: u32) {
        let held = self.read(PERMODRST);
        self.write(PERMODRST, held & !(1 << reset_bit));
    }
}

#[track_caller]
pub fn assert_says(message: &str, expected: &str) {
    assert!(message.contains(expected), "{message:?} lacks {expected:?}");
}
