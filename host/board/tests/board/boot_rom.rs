//! The boot ROM's rules, on cards laid out by hand.

use crc::{CRC_32_BZIP2, Crc};
use frazil_board::{Board, Card, Config, Program};
use frazil_card::Image;

use crate::program::{MILLISECOND, assert_says};

const PARTITION_ENTRY: usize = 446 + 16;
const PARTITION: usize = 2 * 512;
const SLOT: usize = 0x1_0000;

/// A preloader that leaves its copy's number in r0, and sleeps.
fn preloader(copy: u32) -> Vec<u8> {
    const MOVE_TO_R0: u32 = 0xE3A0_0000;
    const WFI: u32 = 0xE320_F003;
    const LENGTH_IN_WORDS: u8 = 22;
    let mut bytes = vec![0; 0x40];
    bytes.extend([b'A', b'S', b'0', b'1', 0, 0, LENGTH_IN_WORDS, 0, 0, 0]);
    let sum: u16 = bytes.iter().copied().map(u16::from).sum();
    bytes.extend(sum.to_le_bytes());
    bytes.extend([MOVE_TO_R0 | copy, WFI].map(u32::to_le_bytes).concat());
    bytes.extend(
        Crc::<u32>::new(&CRC_32_BZIP2)
            .checksum(&bytes)
            .to_le_bytes(),
    );
    bytes
}

fn card() -> Vec<u8> {
    let mut bytes = vec![0; PARTITION + 4 * SLOT];
    bytes[PARTITION_ENTRY + 4] = 0xA2;
    bytes[PARTITION_ENTRY + 8] = 2;
    bytes[510..512].copy_from_slice(&[0x55, 0xAA]);
    for (copy, slot) in (0..).zip(bytes[PARTITION..].chunks_mut(SLOT)) {
        let code = preloader(copy);
        slot[..code.len()].copy_from_slice(&code);
    }
    bytes
}

/// A board whose card has the bytes at `damage` inverted.
fn board(damage: &[usize]) -> Board {
    let mut bytes = card();
    for &offset in damage {
        bytes[offset] ^= 0xFF;
    }
    board_with(&bytes)
}

fn board_with(bytes: &[u8]) -> Board {
    Board::new(Config {
        card: Some(Card::from_image(Image::from_bytes(bytes))),
        ..Config::new(Program::Image { symbols: None })
    })
    .unwrap()
}

fn running_copy(board: &mut Board) -> u32 {
    board.run_for(MILLISECOND).unwrap();
    board.registers(0).r[0]
}

fn refusal(mut board: Board) -> String {
    board.run_for(MILLISECOND).unwrap_err().to_string()
}

#[test]
fn the_first_valid_copy_is_started() {
    assert_eq!(running_copy(&mut board(&[])), 0);
    assert_eq!(
        running_copy(&mut board(&[PARTITION, PARTITION + SLOT + 0x40])),
        2
    );
}

#[test]
fn a_card_with_no_partition_table_holds_its_copies_from_block_0() {
    assert_eq!(
        running_copy(&mut board_with(&card()[PARTITION + SLOT..])),
        1
    );
}

#[test]
fn a_preloader_above_60_kib_is_refused() {
    let mut bytes = card();
    for slot in bytes[PARTITION..].chunks_mut(SLOT) {
        // The length's high byte, and the header's checksum with it.
        slot[0x47] += 0x3C;
        let sum = u16::from_le_bytes([slot[0x4A], slot[0x4B]]) + 0x3C;
        slot[0x4A..0x4C].copy_from_slice(&sum.to_le_bytes());
    }
    assert_says(&refusal(board_with(&bytes)), "has an impossible length");
}

#[test]
fn each_watchdog_reset_moves_on_to_the_next_copy() {
    let mut board = board(&[]);
    for copy in 1..4 {
        board.run_for(1343 * MILLISECOND).unwrap();
        assert_eq!(running_copy(&mut board), copy);
    }
    let fault = board.run_for(1343 * MILLISECOND).unwrap_err();
    assert_says(&fault.to_string(), "used up all four copies");
}

#[test]
fn a_card_that_cannot_boot_is_explained() {
    let damage = [0x40, SLOT + 0x4A, 2 * SLOT + 0x4C, 3 * SLOT].map(|offset| PARTITION + offset);
    assert_says(
        &refusal(board(&damage)),
        "copy 0 has no header, copy 1 has a wrong header checksum, copy 2 has a wrong CRC",
    );
    assert_says(
        &refusal(board(&[PARTITION_ENTRY + 4])),
        "no partition of type 0xA2",
    );
    assert_says(
        &refusal(board(&[PARTITION_ENTRY + 10])),
        "copy 3 cannot be read",
    );
    let no_card = Board::new(Config::new(Program::Image { symbols: None })).unwrap();
    assert_says(&refusal(no_card), "there is no card");
}
