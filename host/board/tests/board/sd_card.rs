//! The SD/MMC controller and the card behind it.

use frazil_board::{Card, Stop};
use frazil_card::Image;

use crate::program::{MILLISECOND, Probe, assert_says};

const CONTROL: u32 = 0xFF70_4000;
const POWER: u32 = CONTROL + 0x04;
const DIVIDER: u32 = CONTROL + 0x08;
const CLOCK_ENABLE: u32 = CONTROL + 0x10;
const BUS_WIDTH: u32 = CONTROL + 0x18;
const BYTE_COUNT: u32 = CONTROL + 0x20;
const ARGUMENT: u32 = CONTROL + 0x28;
const COMMAND: u32 = CONTROL + 0x2C;
const RESPONSE: u32 = CONTROL + 0x30;
const EVENTS: u32 = CONTROL + 0x44;
const STATUS: u32 = CONTROL + 0x48;
const DMA_MODE: u32 = CONTROL + 0x80;
const DESCRIPTORS: u32 = CONTROL + 0x88;
const READ_THRESHOLD: u32 = CONTROL + 0x100;
const FIFO: u32 = CONTROL + 0x200;

const HOLD: u32 = 1 << 29;
const START: u32 = 1 << 31 | HOLD;
const UPDATE_CLOCK: u32 = 1 << 21;
const SHORT: u32 = 1 << 6;
const LONG: u32 = 3 << 6;
const READ: u32 = SHORT | 1 << 9;
const WRITE: u32 = SHORT | 3 << 9;
const AUTO_STOP: u32 = 1 << 12;

const DATA_DONE: u32 = 1 << 3;
const DATA_CRC_ERROR: u32 = 1 << 7;
const RESPONSE_TIMEOUT: u32 = 1 << 8;
const CARD_ERROR: u32 = 1 << 19;
const WORDS_PER_BLOCK: usize = 128;

/// Each block is filled with its number.
fn numbered_bytes() -> Vec<u8> {
    (0..=u8::MAX).flat_map(|block| [block; 512]).collect()
}

fn numbered_card() -> Card {
    Card::from_image(Image::from_bytes(&numbered_bytes()))
}

struct Host {
    probe: Probe,
    address: u32,
}

impl Host {
    fn new(card: Option<Card>) -> Self {
        let probe = Probe::with(|config| config.card = card);
        let mut host = Self { probe, address: 0 };
        host.probe.write(CONTROL, 0);
        host.probe.write(BUS_WIDTH, 0);
        host.probe.write(POWER, 1);
        host.set_divider(63);
        host
    }

    fn with_selected(card: Card) -> Self {
        let mut host = Self::new(Some(card));
        host.command(0, 0);
        assert_eq!(host.command(8 | SHORT, 0x1AA), 0x1AA);
        let ready = (0..5).any(|_| {
            host.command(55 | SHORT, 0);
            host.command(41 | SHORT, 0x40FF_8000) >> 31 == 1
        });
        assert!(ready);
        host.command(2 | LONG, 0);
        host.address = host.command(3 | SHORT, 0) & 0xFFFF_0000;
        host.command(7 | SHORT, host.address);
        host.set_divider(1);
        host
    }

    fn set_divider(&mut self, divider: u32) {
        self.probe.write(DIVIDER, divider);
        self.probe.write(CLOCK_ENABLE, 1);
        self.probe.write(COMMAND, START | UPDATE_CLOCK);
    }

    fn command(&mut self, bits: u32, argument: u32) -> u32 {
        self.probe.write(EVENTS, u32::MAX);
        self.probe.write(ARGUMENT, argument);
        self.probe.write(COMMAND, START | bits);
        self.probe.wait(2 * MILLISECOND);
        self.probe.read(RESPONSE)
    }

    fn reports(&mut self, event: u32) -> bool {
        self.probe.read(EVENTS) & event != 0
    }

    /// Empties one block from the FIFO, and gives its first byte.
    fn take_block(&mut self) -> u8 {
        [FIFO; WORDS_PER_BLOCK].map(|fifo| self.probe.read(fifo))[0] as u8
    }

    fn write_block(&mut self, block: u32) -> Stop {
        self.command(24 | WRITE, block);
        for _ in 0..WORDS_PER_BLOCK {
            self.probe.write(FIFO, 0xEEEE_EEEE);
        }
        self.probe.board.run_for(MILLISECOND).unwrap()
    }

    fn stored(&mut self, block: u64) -> Vec<u8> {
        let image = self.probe.board.card_mut().unwrap().image().unwrap();
        image.read_at(512 * block, 512).unwrap()
    }
}

#[test]
fn new_cards_count_blocks_and_old_ones_bytes() {
    for (card, address) in [
        (numbered_card(), 7),
        (numbered_card().with_standard_capacity(), 7 * 512),
    ] {
        let mut host = Host::with_selected(card);
        host.command(17 | READ, address);
        assert!(host.reports(DATA_DONE) && !host.reports(DATA_CRC_ERROR));
        assert_eq!(host.take_block(), 7);
    }
}

#[test]
fn a_long_read_waits_for_room_in_the_fifo() {
    let mut host = Host::with_selected(numbered_card());
    host.probe.write(READ_THRESHOLD, 512 << 16 | 1);
    host.probe.write(BYTE_COUNT, 9 * 512);
    host.command(18 | READ | AUTO_STOP, 20);
    assert_eq!(host.probe.read(STATUS) >> 17, 1024);
    assert!(!host.reports(DATA_DONE));
    assert_eq!(host.take_block(), 20);
    host.probe.wait(MILLISECOND);
    assert!(host.reports(DATA_DONE));
    assert_eq!(host.take_block(), 21);
    assert!(!host.reports(DATA_CRC_ERROR));
}

#[test]
fn without_the_read_threshold_a_full_fifo_garbles_a_block() {
    let mut host = Host::with_selected(numbered_card());
    host.probe.write(BYTE_COUNT, 9 * 512);
    host.command(18 | READ | AUTO_STOP, 20);
    host.take_block();
    host.probe.wait(MILLISECOND);
    assert!(host.reports(DATA_CRC_ERROR));
}

#[test]
fn restarting_a_card_that_is_still_programming_stops_the_board() {
    let mut card = numbered_card();
    card.stall_next_write(2000 * MILLISECOND);
    let mut host = Host::with_selected(card);
    host.write_block(3);
    host.set_divider(63);
    host.probe.wait(1900 * MILLISECOND);
    assert_says(
        &host.probe.refused_write(COMMAND, START),
        "still programming",
    );
}

#[test]
fn writes_go_to_the_cards_file_which_no_other_board_can_use() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, numbered_bytes()).unwrap();
    let mut host = Host::with_selected(Card::open(file.path()).unwrap());
    host.write_block(3);
    let mut expected = numbered_bytes();
    expected[3 * 512..4 * 512].fill(0xEE);
    assert!(std::fs::read(&file).unwrap() == expected);
    let refusal = Card::open(file.path()).unwrap_err();
    assert_says(&refusal.to_string(), "another board is using the card");
}

#[test]
fn an_empty_slot_times_out() {
    let mut host = Host::new(None);
    host.command(8 | SHORT, 0x1AA);
    assert!(host.reports(RESPONSE_TIMEOUT));
}

#[test]
fn a_damaged_block_or_a_wrong_bus_width_gives_a_crc_error() {
    let mut card = numbered_card();
    card.damage_block(5);
    let mut host = Host::with_selected(card);
    host.command(17 | READ, 5);
    assert!(host.reports(DATA_CRC_ERROR));
    host.probe.write(BUS_WIDTH, 1);
    host.command(17 | READ, 6);
    assert!(host.reports(DATA_CRC_ERROR));
}

#[test]
fn a_refused_write_shows_only_in_the_cards_status() {
    let mut card = numbered_card();
    card.refuse_writes(true);
    let mut host = Host::with_selected(card);
    host.write_block(3);
    assert!(host.reports(DATA_DONE));
    assert_ne!(host.command(13 | SHORT, host.address) & CARD_ERROR, 0);
    assert_eq!(host.stored(3), [3; 512]);
}

#[test]
fn a_power_cut_tears_its_block_and_leaves_the_board_off() {
    let mut card = numbered_card();
    card.cut_power_after(1);
    let mut host = Host::with_selected(card);
    assert_eq!(
        [3, 4].map(|block| host.write_block(block)),
        [Stop::Elapsed, Stop::PowerCut]
    );
    assert_eq!(host.stored(4), [[0xEE; 256], [4; 256]].concat());
    assert_eq!(host.probe.board.run_for(MILLISECOND), Ok(Stop::PowerCut));
    host.probe.board.power_cycle();
    assert_eq!(host.probe.board.run_for(MILLISECOND), Ok(Stop::Elapsed));
}

#[test]
fn identifying_a_card_too_fast_stops_the_board() {
    let mut host = Host::new(Some(numbered_card()));
    host.set_divider(1);
    assert_says(
        &host.probe.refused_write(COMMAND, START),
        "takes 400000 at most",
    );
}

#[test]
fn forgetting_that_the_preloader_left_dma_selected_stops_the_board() {
    let mut host = Host::new(Some(numbered_card()));
    let as_left = Probe::new().read(CONTROL);
    host.probe.write(CONTROL, as_left);
    host.probe.write(DMA_MODE, 0);
    let message = host.probe.refused_write(COMMAND, START | 17 | READ);
    assert_says(&message, "selects the internal DMA");
}

#[test]
fn a_command_that_the_controller_cannot_send_stops_the_board() {
    let stop_clock = [(CLOCK_ENABLE, 0), (COMMAND, START | UPDATE_CLOCK)];
    let status = START | 13 | SHORT;
    for (set_up, command, rule) in [
        (&stop_clock[..], status, "the card's clock is stopped"),
        (&[], status & !HOLD, "need use_hold_reg"),
        (&[(COMMAND, status)], status, "the last command is not done"),
        (&[(BYTE_COUNT, 100)], START | 17 | READ, "whole blocks"),
    ] {
        let mut host = Host::with_selected(numbered_card());
        for &(register, value) in set_up {
            host.probe.write(register, value);
        }
        assert_says(&host.probe.refused_write(COMMAND, command), rule);
    }

    let mut host = Host::with_selected(numbered_card());
    host.command(24 | WRITE, 3);
    let message = host.probe.refused_write(COMMAND, START | 17 | READ);
    assert_says(&message, "the last data transfer is not over");
}

#[test]
fn reading_an_empty_fifo_or_writing_a_full_one_stops_the_board() {
    let message = Host::new(None).probe.refused_read(FIFO);
    assert_says(&message, "the FIFO is empty");
    let mut probe = Host::new(None).probe;
    (0..1024).for_each(|word| probe.write(FIFO, word));
    assert_says(&probe.refused_write(FIFO, 0), "the FIFO is full");
}

#[test]
fn dma_fills_its_buffer_and_a_broken_descriptor_stops_the_board() {
    const DESCRIPTOR: u32 = 0x30_0000;
    const BUFFER: u32 = 0x30_1000;
    const CHAINED: u32 = 1 << 4;
    const OWNED: u32 = 1 << 31;
    let reading_block_7 = |flags, buffer| {
        let mut probe = Host::with_selected(numbered_card()).probe;
        for (address, value) in [
            (DESCRIPTOR, flags),
            (DESCRIPTOR + 4, 512),
            (DESCRIPTOR + 8, buffer),
            (CONTROL, 1 << 25),
            (DMA_MODE, 1 << 7),
            (DESCRIPTORS, DESCRIPTOR),
            (ARGUMENT, 7),
            (COMMAND, START | 17 | READ),
        ] {
            probe.write(address, value);
        }
        probe
    };
    let mut probe = reading_block_7(CHAINED | OWNED, BUFFER);
    probe.wait(MILLISECOND);
    assert_eq!(probe.read(BUFFER + 508), 0x0707_0707);

    let message = reading_block_7(CHAINED, BUFFER).fault_within(MILLISECOND);
    assert_says(&message, "owned by the DMA");
    let message = reading_block_7(CHAINED | OWNED, 0x4000_0000).fault_within(MILLISECOND);
    assert_says(&message, "0x40000000 is not in RAM");
}
