//! The storage logic on a card in memory, which another FAT implementation makes and checks.

use frazil_bsp::card::with_volume;
use frazil_card::Image;
use frazil_formats::partitions::NoFat;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::sealed::{self, SLICE_BYTES, Writer};
use super::*;

const PATH: &str = "A long name.sav";

/// A card that loses power once it has written so many halves of blocks.
struct MemoryDisk {
    image: Image,
    writes_left: usize,
}

impl MemoryDisk {
    fn new(image: &Image) -> Self {
        Self {
            image: image.clone(),
            writes_left: usize::MAX,
        }
    }

    fn holding(contents: &[u8]) -> Self {
        let mut disk = Self::new(&Image::formatted());
        disk.store(contents).unwrap();
        disk
    }

    fn store(&mut self, contents: &[u8]) -> Result<(), Error> {
        with_volume(self, |volume| sealed::write(volume, PATH, contents))
    }

    fn fetch(&mut self) -> Result<Vec<u8>, Error> {
        let mut buffer = vec![0; 3 * SLICE_BYTES];
        let length = with_volume(self, |volume| sealed::read(volume, PATH, &mut buffer))?;
        buffer.truncate(length);
        Ok(buffer)
    }

    fn list(&mut self) -> Result<Vec<String>, Error> {
        let mut lines = Vec::new();
        let mut cursor = Some(Cursor::START);
        while let Some(from) = cursor {
            cursor = with_volume(self, |volume| {
                volume.next_entry("", from, |entry| lines.push(entry.to_string()))
            })?;
        }
        Ok(lines)
    }
}

fn offset(block: u32) -> u64 {
    u64::from(block) * BLOCK_BYTES as u64
}

impl Disk for MemoryDisk {
    fn connect(&mut self) -> Result<(), DiskError> {
        Ok(())
    }

    fn read(&mut self, first: u32, blocks: &mut [Block]) -> Result<(), DiskError> {
        let bytes = blocks.as_flattened_mut();
        let found = self.image.read_at(offset(first), bytes.len());
        bytes.copy_from_slice(&found.map_err(|_| DiskError::Damaged(first))?);
        Ok(())
    }

    fn write(&mut self, first: u32, blocks: &[Block]) -> Result<(), DiskError> {
        const HALF: usize = BLOCK_BYTES / 2;
        let places = (offset(first)..).step_by(HALF);
        for (place, half) in places.zip(blocks.as_flattened().chunks(HALF)) {
            self.writes_left = self.writes_left.checked_sub(1).ok_or(DiskError::Absent)?;
            let written = self.image.write_at(place, half);
            written.map_err(|_| DiskError::Damaged(first))?;
        }
        Ok(())
    }
}

fn pattern(seed: usize, length: usize) -> Vec<u8> {
    (0..length)
        .map(|index| (index % 251 + seed) as u8)
        .collect()
}

/// The card as it is after a power cut before and within each block write of storing `contents`.
fn after_every_cut(image: &Image, contents: &[u8]) -> Vec<Image> {
    let cut_after = |writes_left| {
        let image = image.clone();
        let mut disk = MemoryDisk { image, writes_left };
        disk.store(contents).is_err().then_some(disk.image)
    };
    (0..).map_while(cut_after).collect()
}

#[test]
fn a_power_cut_at_any_write_leaves_the_old_contents_or_the_new() {
    for (old_length, new_length) in [(3000, 3000), (700, 5000), (5000, 700), (8, 8)] {
        let (old, new, later) = (
            pattern(1, old_length),
            pattern(2, new_length),
            pattern(3, 2000),
        );
        let mut start = MemoryDisk::holding(&old).image;
        start.add_file("bystander.txt", b"untouched").unwrap();

        let mut found = Vec::new();
        for image in after_every_cut(&start, &new) {
            let mut disk = MemoryDisk::new(&image);
            found.push(disk.fetch().unwrap());
            disk.store(&later).unwrap();
            assert_eq!(disk.fetch().unwrap(), later);
            assert_eq!(disk.image.read_file("bystander.txt").unwrap(), b"untouched");
        }
        found.dedup();
        assert_eq!(found, [old, new]);
    }
}

#[test]
fn a_second_power_cut_loses_nothing_either() {
    let (second, third) = (pattern(2, 1500), pattern(3, 2500));
    for once in after_every_cut(&MemoryDisk::holding(&pattern(1, 600)).image, &second) {
        let survivor = MemoryDisk::new(&once).fetch().unwrap();
        for twice in after_every_cut(&once, &third) {
            let found = MemoryDisk::new(&twice).fetch().unwrap();
            assert!(found == survivor || found == third);
        }
    }
}

#[test]
fn a_power_cut_while_a_folder_grows_spares_the_files_in_it() {
    let contents = pattern(1, 1500);
    // One cluster of the top folder holds 32 entries; each of these names takes two.
    for files in 14..=16 {
        let mut start = Image::formatted();
        for number in 0..files {
            start.add_file(&format!("file {number}"), b"kept").unwrap();
        }
        for image in after_every_cut(&start, &contents) {
            let mut disk = MemoryDisk::new(&image);
            match disk.fetch() {
                Ok(found) => assert_eq!(found, contents),
                Err(error) => assert!(matches!(
                    error,
                    Error::Card(CardError::NotFound) | Error::Unfinished
                )),
            }
            disk.store(&contents).unwrap();
            assert_eq!(disk.list().unwrap().len(), files + 1);
            assert_eq!(disk.image.read_file("file 13").unwrap(), b"kept");
        }
    }
}

#[test]
fn a_file_at_rest_does_not_depend_on_what_it_held_before() {
    let contents = pattern(1, 2 * SLICE_BYTES + 1);
    let mut rewritten = MemoryDisk::holding(&pattern(2, 100));
    rewritten.store(&contents).unwrap();
    let fresh = MemoryDisk::holding(&contents).image;
    assert_eq!(
        rewritten.image.read_file(PATH).unwrap(),
        fresh.read_file(PATH).unwrap()
    );
    assert_eq!(
        rewritten.image.free_bytes().unwrap(),
        fresh.free_bytes().unwrap()
    );
    assert_eq!(rewritten.fetch().unwrap(), contents);
}

#[test]
fn an_abandoned_write_leaves_no_trace() {
    let contents = pattern(2, 2 * SLICE_BYTES);
    for start in [Image::formatted(), MemoryDisk::holding(b"old").image] {
        let mut disk = MemoryDisk::new(&start);
        with_volume(&mut disk, |volume| {
            let mut writer = Writer::begin(volume, PATH, contents.len())?;
            assert!(writer.advance(volume, PATH, &contents)?.is_pending());
            writer.abandon(volume, PATH);
            Ok::<_, Error>(())
        })
        .unwrap();
        assert_same_files(&disk.image, &start);
    }
}

#[test]
fn a_full_card_refuses_and_keeps_what_it_had() {
    let mut start = MemoryDisk::holding(b"old").image;
    let filler = start.free_bytes().unwrap() as usize - SLICE_BYTES * 3 / 2;
    start.add_file("filler", &vec![0; filler]).unwrap();
    let too_much = pattern(2, 2 * SLICE_BYTES);

    let mut disk = MemoryDisk::new(&start);
    for path in [PATH, "new"] {
        let saved = with_volume(&mut disk, |volume| sealed::write(volume, path, &too_much));
        let replaced = with_volume(&mut disk, |volume| volume.replace(path, &too_much));
        assert_eq!(saved, Err(CardError::Full.into()));
        assert_eq!(replaced, Err(CardError::Full));
    }
    assert_same_files(&disk.image, &start);
}

fn assert_same_files(found: &Image, expected: &Image) {
    assert_eq!(found.files().unwrap(), expected.files().unwrap());
    assert_eq!(found.read_file(PATH).ok(), expected.read_file(PATH).ok());
    assert_eq!(found.free_bytes().unwrap(), expected.free_bytes().unwrap());
}

#[test]
fn every_changed_byte_and_every_truncation_is_noticed() {
    let mut image = MemoryDisk::holding(&pattern(1, 40)).image;
    let intact = image.read_file(PATH).unwrap();
    for index in 0..intact.len() {
        let mut changed = intact.clone();
        changed[index] ^= 0x10;
        for damaged in [&changed, &intact[..index]] {
            image.add_file(PATH, damaged).unwrap();
            assert!(MemoryDisk::new(&image).fetch().is_err(), "byte {index}");
        }
    }
}

#[test]
fn names_from_a_pc_are_listed_as_written_and_found_in_any_case() {
    let mut image = Image::formatted();
    image.add_file("Gr\u{fc}ne Flocke.txt", b"12345").unwrap();
    let mut disk = MemoryDisk::new(&image);
    assert_eq!(disk.list().unwrap(), ["        5  Gr\u{fc}ne Flocke.txt"]);
    let size = with_volume(&mut disk, |volume| volume.size("/gr\u{fc}NE flocke.TXT"));
    assert_eq!(size, Ok(Some(5)));
}

#[test]
fn a_card_without_a_file_system_says_so() {
    let blank = MemoryDisk::new(&Image::blank(1 << 20)).list();
    assert_eq!(blank, Err(CardError::NoFileSystem(NoFat::Unknown).into()));
}

/// The start of the boot sector, of the free-space record, of the FAT and of the top folder.
fn metadata_offsets(image: &Image) -> [u64; 4] {
    let start = image.file_partition().unwrap().start;
    let boot = image.read_at(start, BLOCK_BYTES).unwrap();
    let reserved = u32::from(u16::from_le_bytes([boot[14], boot[15]]));
    let fat_blocks = u32::from_le_bytes(*boot[36..].first_chunk().unwrap());
    let info = offset(2) - 64;
    [0, info, offset(reserved), offset(reserved + 2 * fat_blocks)].map(|place| start + place)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(400) })]

    #[test]
    fn a_damaged_file_system_gives_errors_and_never_wrong_contents(
        damage in prop::collection::vec((0..4_usize, 0..64_u64, prop_oneof![0..8_u8, any::<u8>()]), 1..4)
    ) {
        let contents = pattern(1, 4000);
        let mut disk = MemoryDisk::holding(&contents);
        let places = metadata_offsets(&disk.image);
        for (place, within, byte) in damage {
            disk.image.write_at(places[place] + within, &[byte]).unwrap();
        }
        let _ = disk.list();
        if let Ok(found) = disk.fetch() {
            prop_assert_eq!(found, contents);
        }
        let later = pattern(2, 3000);
        if disk.store(&later).is_ok() && let Ok(found) = disk.fetch() {
            prop_assert_eq!(found, later);
        }
    }
}
