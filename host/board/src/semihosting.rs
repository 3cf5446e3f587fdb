//! What a debug probe does for a program that asks through a supervisor call (Arm's "Semihosting
//! for AArch32 and AArch64", version 2). It gives a console and a clock, and none of the PC's files.

use crate::ram::word_at;
use crate::time::SECOND;
use crate::{Board, NotMemory, Violation};

const OPEN: u32 = 0x01;
const CLOSE: u32 = 0x02;
const WRITE_CHARACTER: u32 = 0x03;
const WRITE_STRING: u32 = 0x04;
const WRITE: u32 = 0x05;
const READ: u32 = 0x06;
const IS_TERMINAL: u32 = 0x09;
const SEEK: u32 = 0x0A;
const LENGTH: u32 = 0x0C;
const CLOCK: u32 = 0x10;
const TIME: u32 = 0x11;
const LAST_ERROR: u32 = 0x13;
const COMMAND_LINE: u32 = 0x15;
const HEAP_INFO: u32 = 0x16;
const EXIT: u32 = 0x18;
const EXIT_WITH_STATUS: u32 = 0x20;

const FAILED: u32 = u32::MAX;
const APPLICATION_EXIT: u32 = 0x2_0026;
const PERMISSION_DENIED: u32 = 13;
const CONSOLE: u32 = 1;
const FEATURES: u32 = 2;
/// The signature, and the bits for `EXIT_WITH_STATUS` and for a standard error of its own.
const FEATURES_FILE: &[u8] = b"SHFB\x03";
/// No one call reads more of the program's memory.
const MOST_BYTES: u32 = 1 << 20;

impl Board {
    /// Answers the call that `core` has just made.
    pub(crate) fn serve_semihosting(&mut self, core: usize) -> Result<(), Violation> {
        let mut registers = self.registers(core);
        let [operation, argument, ..] = registers.r;
        registers.r[0] = self.answer(core, operation, argument).map_err(|error| {
            Violation::Core(format!("semihosting call {operation:#x} was given {error}"))
        })?;
        self.set_registers(core, &registers);
        Ok(())
    }

    fn answer(&mut self, core: usize, operation: u32, block: u32) -> Result<u32, NotMemory> {
        let word = |board: &mut Self, index: u32| {
            let bytes = board.fetch(core, block.wrapping_add(4 * index), 4)?;
            Ok(word_at(&bytes, 0))
        };
        Ok(match operation {
            OPEN => {
                let (name, length) = (word(self, 0)?, word(self, 2)?);
                self.probe.position = 0;
                match self.fetch(core, name, length)?.as_slice() {
                    b":tt" => CONSOLE,
                    b":semihosting-features" => FEATURES,
                    _ => FAILED,
                }
            }
            WRITE_CHARACTER => self.print(core, block, 1)?,
            WRITE_STRING => {
                let mut length = 0;
                while self.fetch(core, block.wrapping_add(length), 1)? != [0] {
                    length += 1;
                }
                self.print(core, block, length)?
            }
            WRITE => {
                let (address, length) = (word(self, 1)?, word(self, 2)?);
                self.print(core, address, length)?
            }
            READ => {
                let (handle, address, length) = (word(self, 0)?, word(self, 1)?, word(self, 2)?);
                // The console is at its end from the start.
                let file = if handle == FEATURES {
                    FEATURES_FILE
                } else {
                    &[]
                };
                let rest = file.get(self.probe.position..).unwrap_or_default();
                let taken = &rest[..rest.len().min(length as usize)];
                self.write_memory(core, address, taken)?;
                self.probe.position += taken.len();
                length - taken.len() as u32
            }
            SEEK => {
                self.probe.position = word(self, 1)? as usize;
                0
            }
            LENGTH if word(self, 0)? == FEATURES => FEATURES_FILE.len() as u32,
            IS_TERMINAL => (word(self, 0)? == CONSOLE).into(),
            CLOCK => (self.now / (SECOND / 100)) as u32,
            TIME => (self.now / SECOND) as u32,
            LAST_ERROR => PERMISSION_DENIED,
            COMMAND_LINE => {
                let address = word(self, 0)?;
                self.write_memory(core, address, &[0])?;
                self.write_memory(core, block.wrapping_add(4), &[0; 4])?;
                0
            }
            // Zeros leave the heap and the stack where the program's linker put them.
            HEAP_INFO => {
                let address = word(self, 0)?;
                self.write_memory(core, address, &[0; 16])?;
                0
            }
            EXIT => self.exit(block, 0),
            EXIT_WITH_STATUS => {
                let (reason, status) = (word(self, 0)?, word(self, 1)?);
                self.exit(reason, status as u8)
            }
            CLOSE | LENGTH => 0,
            _ => FAILED,
        })
    }

    fn fetch(&mut self, core: usize, address: u32, length: u32) -> Result<Vec<u8>, NotMemory> {
        let mut bytes = vec![0; length.min(MOST_BYTES) as usize];
        self.read_memory(core, address, &mut bytes)?;
        Ok(bytes)
    }

    /// Shows the bytes on the UART's terminal, and tells how many were left over.
    fn print(&mut self, core: usize, address: u32, length: u32) -> Result<u32, NotMemory> {
        let bytes = self.fetch(core, address, length)?;
        let shown = &mut self.bus.hps.uart.terminal.shown;
        for &byte in &bytes {
            shown.extend((byte == b'\n').then_some(b'\r'));
            shown.push(byte);
        }
        Ok(length - bytes.len() as u32)
    }

    fn exit(&mut self, reason: u32, status: u8) -> u32 {
        self.probe.exit_status = Some(if reason == APPLICATION_EXIT {
            status
        } else {
            1
        });
        self.bus.hps.uart.finish_transmitting();
        0
    }
}
