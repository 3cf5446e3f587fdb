//! The SD/MMC controller's registers and their bits.

use crate::hps::storage::Layout;

pub const CONTROL: u32 = 0x00;
pub const POWER: u32 = 0x04;
pub const CLOCK_DIVIDER: u32 = 0x08;
pub const CLOCK_ENABLE: u32 = 0x10;
pub const TIMEOUT: u32 = 0x14;
pub const BUS_WIDTH: u32 = 0x18;
pub const BLOCK_SIZE: u32 = 0x1C;
pub const BYTE_COUNT: u32 = 0x20;
pub const INTERRUPT_MASK: u32 = 0x24;
pub const ARGUMENT: u32 = 0x28;
pub const COMMAND: u32 = 0x2C;
pub const RESPONSE_0: u32 = 0x30;
pub const RESPONSE_1: u32 = 0x34;
pub const RESPONSE_3: u32 = 0x3C;
pub const MASKED_STATUS: u32 = 0x40;
pub const RAW_STATUS: u32 = 0x44;
pub const STATUS: u32 = 0x48;
pub const FIFO_THRESHOLDS: u32 = 0x4C;
pub const CARD_DETECT: u32 = 0x50;
pub const BYTES_ON_WIRES: u32 = 0x5C;
pub const BYTES_THROUGH_FIFO: u32 = 0x60;
pub const DEBOUNCE: u32 = 0x64;
pub const USER_ID: u32 = 0x68;
pub const VOLTAGE: u32 = 0x74;
pub const CARD_RESET: u32 = 0x78;
pub const BUS_MODE: u32 = 0x80;
pub const POLL_DEMAND: u32 = 0x84;
pub const DESCRIPTOR_LIST: u32 = 0x88;
pub const DMA_STATUS: u32 = 0x8C;
pub const DMA_DESCRIPTOR: u32 = 0x94;
pub const DMA_BUFFER: u32 = 0x98;
pub const READ_THRESHOLD: u32 = 0x100;
pub const BACK_END_POWER: u32 = 0x104;
pub const FIFO: u32 = 0x200;

pub static LAYOUT: Layout = Layout {
    offsets: &[
        CONTROL..=RESPONSE_3,
        FIFO_THRESHOLDS..=FIFO_THRESHOLDS,
        BYTES_ON_WIRES..=USER_ID,
        VOLTAGE..=CARD_RESET,
        BUS_MODE..=BUS_MODE,
        DESCRIPTOR_LIST..=DMA_BUFFER,
        READ_THRESHOLD..=BACK_END_POWER,
    ],
    initial: &[
        (TIMEOUT, 0xFFFF_FF40),
        (BLOCK_SIZE, 0x200),
        (BYTE_COUNT, 0x200),
        (COMMAND, 1 << USE_HOLD_REGISTER),
        (FIFO_THRESHOLDS, 0x03FF_0000),
        (DEBOUNCE, 0x00FF_FFFF),
        (USER_ID, 0x0796_7797),
        (CARD_RESET, 1),
    ],
    // The slot has no switches for a card or its lock. Then come its version and build options.
    constants: &[
        (CARD_DETECT, 0),
        (0x54, 0),
        (0x6C, 0x5342_240A),
        (0x70, 0x00C4_3081),
    ],
};

// Bit numbers in CONTROL.
pub const RESET_CONTROLLER: u32 = 0;
pub const RESET_FIFO: u32 = 1;
pub const RESET_DMA: u32 = 2;
pub const INTERRUPTS_ENABLED: u32 = 4;
pub const USE_INTERNAL_DMA: u32 = 25;

// Bit numbers in BUS_MODE.
pub const DMA_SOFTWARE_RESET: u32 = 0;
pub const DMA_ENABLED: u32 = 7;

// Bit numbers in COMMAND.
pub const EXPECT_RESPONSE: u32 = 6;
pub const LONG_RESPONSE: u32 = 7;
pub const CHECK_CRC: u32 = 8;
pub const EXPECT_DATA: u32 = 9;
pub const WRITE: u32 = 10;
pub const AUTO_STOP: u32 = 12;
pub const STOP_TRANSFER: u32 = 14;
pub const UPDATE_CLOCK: u32 = 21;
pub const USE_HOLD_REGISTER: u32 = 29;
pub const START: u32 = 31;

// Masks in RAW_STATUS.
pub const RESPONSE_ERROR: u32 = 1 << 1;
pub const COMMAND_DONE: u32 = 1 << 2;
pub const DATA_DONE: u32 = 1 << 3;
pub const TRANSMIT_READY: u32 = 1 << 4;
pub const RECEIVE_READY: u32 = 1 << 5;
pub const RESPONSE_CRC_ERROR: u32 = 1 << 6;
pub const DATA_CRC_ERROR: u32 = 1 << 7;
pub const RESPONSE_TIMEOUT: u32 = 1 << 8;
pub const DATA_TIMEOUT: u32 = 1 << 9;
pub const AUTO_STOP_DONE: u32 = 1 << 14;
pub const WRITE_NOT_ACKNOWLEDGED: u32 = 1 << 15;

// Masks in STATUS.
pub const FIFO_ABOVE_RECEIVE_MARK: u32 = 1 << 0;
pub const FIFO_AT_TRANSMIT_MARK: u32 = 1 << 1;
pub const FIFO_EMPTY: u32 = 1 << 2;
pub const FIFO_FULL: u32 = 1 << 3;
pub const CARD_BUSY: u32 = 1 << 9;
pub const TRANSFER_BUSY: u32 = 1 << 10;
pub const FIFO_COUNT_SHIFT: u32 = 17;

// Masks in DMA_STATUS.
pub const DMA_SENT: u32 = 1 << 0 | 1 << 8;
pub const DMA_RECEIVED: u32 = 1 << 1 | 1 << 8;
