//! Card images, as the boot ROM, the preloader and a PC read them.

use std::fs;

use crc::{CRC_32_BZIP2, CRC_32_ISO_HDLC, Crc};
use frazil_card::bitstream::Header;
use frazil_card::{BITSTREAM_NAME, Image, Preloader, calibration_address};

const SLOT_BYTES: usize = 0x1_0000;

/// The smallest ARM ELF file that loads `program` at `address` and starts there.
fn elf(address: u32, program: &[u8]) -> Vec<u8> {
    let (header_bytes, segment_bytes) = (52, 32);
    let size = program.len() as u32;
    let pair = |low: u32, high: u32| low | high << 16;
    let (executable, arm, version, load) = (2, 40, 1, 1);
    let header = [
        pair(executable, arm),
        version,
        address,
        header_bytes,
        0,
        0,
        pair(header_bytes, segment_bytes),
        pair(1, 0),
        0,
    ];
    let offset = header_bytes + segment_bytes;
    let segment = [load, offset, address, address, size, size, 0, 0];

    let mut file = b"\x7fELF\x01\x01\x01\0\0\0\0\0\0\0\0\0".to_vec();
    file.extend(header.iter().chain(&segment).flat_map(|w| w.to_le_bytes()));
    file.extend(program);
    file
}

fn bootable() -> Image {
    Image::bootable(&Preloader::obtain().unwrap(), &elf(0x10_0000, b"kernel")).unwrap()
}

#[test]
fn all_four_preloader_copies_pass_the_boot_roms_checks() {
    let image = bootable();
    let start = image.boot_partition().unwrap().start;
    let slots = image.read_at(start, 4 * SLOT_BYTES).unwrap();
    for slot in slots.chunks(SLOT_BYTES) {
        assert_eq!(&slot[0x40..0x44], b"AS01");
        let length = 4 * usize::from(u16::from_le_bytes([slot[0x46], slot[0x47]]));
        let (code, crc) = slot[..length].split_last_chunk().unwrap();
        let expected = Crc::<u32>::new(&CRC_32_BZIP2).checksum(code);
        assert_eq!(u32::from_le_bytes(*crc), expected);
        let routine = calibration_address(slot).unwrap() as usize;
        assert!((0xFFFF_0000..0xFFFF_0000 + length).contains(&routine));
    }
}

#[test]
fn the_kernel_follows_as_a_checksummed_uimage() {
    let image = bootable();
    let start = image.boot_partition().unwrap().start + 4 * SLOT_BYTES as u64;
    let bytes = image.read_at(start, 70).unwrap();
    let (header, program) = bytes.split_at(64);
    let word = |index: usize| u32::from_be_bytes(header.as_chunks().0[index]);
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC);

    assert_eq!(program, b"kernel");
    assert_eq!(word(0), 0x2705_1956);
    assert_eq!([word(3), word(4), word(5)], [6, 0x10_0000, 0x10_0000]);
    assert_eq!(word(6), crc.checksum(program));
    let without_crc = [&header[..4], &[0; 4], &header[8..]].concat();
    assert_eq!(word(1), crc.checksum(&without_crc));
}

#[test]
fn a_kernel_that_would_overwrite_the_preloaders_heap_is_refused() {
    let mut image = Image::formatted();
    let error = image.install_kernel(&elf(0x6F_FFFC, &[0; 8])).unwrap_err();
    assert!(error.to_string().contains("can only load"), "{error}");
    assert!(image.install_kernel(b"not an ELF file").is_err());
    assert!(image == Image::formatted());
}

#[test]
fn an_image_has_no_bitstream_until_given_one() {
    let mut image = bootable();
    let whole = Header::OURS.stand_in();
    let longer = [&whole[..1000], &whole[Header::BYTES..]].concat();
    for (file, cause) in [
        (&b""[..], "is empty"),
        (b"SOF\0\0\0\0\0", ".sof file"),
        (b"hello", "no Cyclone V bitstream"),
        (&vec![0xFF; whole.len()], "no Cyclone V bitstream"),
        (&whole[..100_000], "has 100000 bytes"),
        (&longer[..whole.len()], "does not end"),
    ] {
        let error = image.add_bitstream(file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(!image.has_file(BITSTREAM_NAME).unwrap());
}

#[test]
fn only_a_bitstream_of_this_design_is_taken_without_a_warning() {
    let mut image = Image::formatted();
    let other = Header {
        user_code: Header::OURS.user_code ^ 1,
        ..Header::OURS
    };
    image.add_bitstream(&other.stand_in()).unwrap();
    assert!(
        image
            .bitstream_warning()
            .unwrap()
            .unwrap()
            .contains("NOT THE DESIGN")
    );
    image.add_bitstream(&Header::OURS.stand_in()).unwrap();
    assert_eq!(image.bitstream_warning().unwrap(), None);
}

#[test]
fn files_survive_the_trip_through_an_image_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("card.img");
    let mut image = Image::formatted();
    image.add_file("A long name.txt", &[7; 5000]).unwrap();
    image.add_file("a LONG name.txt", b"replaced").unwrap();
    image.save(&path).unwrap();

    let reread = Image::open(&path).unwrap();
    assert!(reread == image);
    assert_eq!(reread.files().unwrap().len(), 1);
    assert_eq!(reread.read_file("a long name.txt").unwrap(), b"replaced");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_that_does_not_fit_leaves_the_one_it_would_replace() {
    let mut image = Image::formatted();
    image.add_file("mine.txt", b"precious").unwrap();
    let before = image.clone();
    let too_big = vec![0; image.size() as usize];
    let error = image.add_file("mine.txt", &too_big).unwrap_err();
    assert!(format!("{error:#}").contains("has room for"), "{error:#}");
    assert!(image == before);
}

#[test]
fn what_is_not_a_whole_card_image_is_named_as_such() {
    let message = |image: Image| image.files().unwrap_err().to_string();
    assert!(message(Image::blank(0)).contains("not a card image"));
    assert!(message(Image::blank(1 << 20)).contains("no FAT partition"));

    let mut truncated = Image::blank(1 << 20);
    let table = Image::formatted().read_at(0, 512).unwrap();
    truncated.write_at(0, &table).unwrap();
    assert!(message(truncated).contains("cut short"));
}

#[test]
fn many_files_go_on_together_as_they_would_one_by_one() {
    let names =
        Vec::from_iter((0..200).map(|index| format!("Gr\u{fc}n {}.txt", "n".repeat(index))));
    let files = |step: usize, byte| {
        let sized = names.iter().enumerate().step_by(step);
        Vec::from_iter(sized.map(|(index, name)| (name.as_str(), vec![byte; 16 * index * step])))
    };
    let (mut together, mut singly) = (Image::with_examples(), Image::with_examples());
    for batch in [files(3, 1), files(2, 2)] {
        together.add_files(&batch).unwrap();
        for (name, contents) in &batch {
            singly.add_file(name, contents).unwrap();
        }
    }
    assert_eq!(together.files().unwrap(), singly.files().unwrap());
    for name in names.iter().filter(|name| singly.has_file(name).unwrap()) {
        assert_eq!(
            together.read_file(name).unwrap(),
            singly.read_file(name).unwrap()
        );
    }
    assert_eq!(together.free_bytes().unwrap(), singly.free_bytes().unwrap());

    let before = together.clone();
    let crowd = Vec::from_iter((0..4000).map(|index| format!("{index:0250}")));
    for (files, cause) in [
        (
            vec![("fits", vec![1]), ("what?", vec![])],
            "cannot add what?",
        ),
        (vec![("huge", vec![0; 121 << 20])], "the card has room for"),
        (
            Vec::from_iter(crowd.iter().map(|name| (name.as_str(), vec![]))),
            "top folder",
        ),
    ] {
        let error = together.add_files(&files).unwrap_err();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
    assert!(together == before);
}

#[test]
fn an_image_file_tells_whether_it_boots_a_program() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("card.img");
    let boots = |program| frazil_card::boots(&path, &elf(0x10_0000, program));
    assert!(!boots(b"kernel"));
    bootable().save(&path).unwrap();
    assert!(boots(b"kernel") && !boots(b"kernal"));
}
