//! U-Boot, whose drivers have run on silicon, as the judge of the virtual board.

use std::time::Duration;

use frazil::{FIRMWARE, Session};
use frazil_board::{Board, Config, Fpga, Program, Stop};
use frazil_card::Preloader;
use frazil_card::bitstream::Header;

use super::assert_mentions;
use super::boot::{bootable, from_card};

/// Types a line, and returns all that follows up to the next prompt.
fn ask(board: &mut Board, line: &str) -> String {
    board.uart_send(line.as_bytes());
    let (start, mut text) = (board.now(), String::new());
    while !text.ends_with("=> ") {
        assert!(board.now() - start < Duration::from_secs(5), "{text}");
        let outcome = board.run_for(Duration::from_millis(2));
        text += &String::from_utf8_lossy(&board.uart_take());
        outcome.unwrap_or_else(|fault| panic!("{fault}\n{text}"));
    }
    text
}

#[test]
fn u_boot_proper_drives_the_card_the_fpga_i2c_gpio_and_the_reset() {
    let mut image = bootable();
    let bitstream = Header::OURS.stand_in();
    image.add_bitstream(&bitstream).unwrap();
    image
        .install_uimage(&Preloader::u_boot_proper().unwrap())
        .unwrap();
    let mut config = from_card(image).board;
    config.fpga = Fpga::Blank;
    let board = &mut Board::new(config).unwrap();
    assert_mentions(&ask(board, ""), &["SE/A5", "DRAM:  1 GiB"]);
    assert_mentions(
        &ask(board, "clocks\r"),
        &["MPU           800000 kHz", "UART          100000 kHz"],
    );

    let read = format!("{} bytes read", bitstream.len());
    assert_mentions(
        &ask(board, "fatload mmc 0:1 2000000 frazil.rbf\r"),
        &[&read],
    );
    ask(board, "fpga load 0 2000000 $filesize\r");
    assert_eq!(board.fpga(), Fpga::Ours);
    let identity = format!("{:08x}", frazil_registers::system::IDENTITY_WORD);
    assert_mentions(&ask(board, "bridge enable; md ff200000 1\r"), &[&identity]);

    assert_mentions(
        &ask(board, "i2c dev 0; i2c probe\r"),
        &["Valid chip addresses: 53\r"],
    );
    assert_mentions(&ask(board, "i2c md 53 0 1\r"), &["0000: e5"]);

    assert!(!board.hps_led());
    ask(board, "gpio set portb24\r");
    assert!(board.hps_led());
    assert_mentions(&ask(board, "gpio input portb25\r"), &["value is 1"]);
    board.press_hps_key(true);
    assert_mentions(&ask(board, "gpio input portb25\r"), &["value is 0"]);

    assert_mentions(&ask(board, "reset\r"), &["U-Boot SPL", "DRAM:"]);
    assert_eq!(board.stats().resets, 1);
}

/// Where the preloader leaves something, and the registers there whose reading changes nothing.
const BLOCKS: [(u32, u32); 14] = [
    (0xFF70_4000, 0x200),
    (0xFF70_6000, 0x20),
    (0xFF70_9000, 0x80),
    (0xFFC0_2004, 0x2C),
    (0xFFC0_4000, 0x10),
    (0xFFC2_5000, 0x200),
    (0xFFD0_0000, 0x0C),
    (0xFFD0_2000, 0x08),
    (0xFFD0_4000, 0x100),
    (0xFFD0_5000, 0x100),
    (0xFFD0_8000, 0x800),
    (0xFFF0_2000, 0x08),
    (0xFFFE_C000, 0x200),
    (0xFFFE_F000, 0x1000),
];

/// These tell of the last transfer, of the time, or of the bytes on the wire.
fn is_fleeting(address: u32) -> bool {
    let sdmmc =
        matches!(address.wrapping_sub(0xFF70_4000), 0x20 | 0x28..=0x48 | 0x5C | 0x60 | 0x88..=0x98);
    sdmmc || matches!(address, 0xFFD0_0004 | 0xFFC0_2014)
}

fn registers(board: &mut Board) -> Vec<(u32, Option<u32>)> {
    let addresses = BLOCKS
        .into_iter()
        .flat_map(|(base, bytes)| (base..base + bytes).step_by(4));
    let lasting = addresses.filter(|&address| !is_fleeting(address));
    Vec::from_iter(lasting.map(|address| (address, board.read_register(address).ok())))
}

#[test]
fn an_elf_file_finds_the_registers_as_the_real_preloader_leaves_them() {
    let mut direct = Board::new(Config::new(Program::Elf(FIRMWARE.to_vec()))).unwrap();
    let mut session = Session::power_on(from_card(bootable())).unwrap();
    let real = session.board();
    real.add_breakpoint(direct.registers(0).r[15]);
    assert_eq!(
        real.run_for(Duration::from_secs(2)),
        Ok(Stop::Breakpoint { core: 0 })
    );

    let pairs = registers(real).into_iter().zip(registers(&mut direct));
    let wrong = pairs.filter(|(real, direct)| real != direct);
    let lines =
        String::from_iter(wrong.map(|((address, value), _)| format!("{address:08X} {value:X?}\n")));
    assert!(lines.is_empty(), "preloader_state.txt should give\n{lines}");
    let main_pll = direct.read_register(0xFFD0_4040).unwrap();
    assert_eq!(25 * ((main_pll >> 3 & 0x1FFF) + 1), 1600);
}
