//! The virtual board, tested with tiny programs in assembly.

mod boot_rom;
mod bridges;
mod cores;
mod debugging;
mod fpga_manager;
mod interrupts;
mod profile;
mod program;
mod registers;
mod resets;
mod sd_card;
mod sensors;
mod strictness;
mod translator;
mod uart;
