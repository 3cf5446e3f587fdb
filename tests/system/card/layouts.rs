//! Cards as PCs and cameras format them.

use frazil_board::Card;
use frazil_card::Image;

use super::{assert_mentions, image_in, paused_with};
use crate::helpers::Console;

const BLOCK: u64 = 512;
const VOLUME_BLOCKS: u32 = 2048;
const EFI_GUID: &[u8] = b"\x28\x73\x2A\xC1\x1F\xF8\xD2\x11\xBA\x4B\x00\xA0\xC9\x3E\xC9\x3B";

/// A card that is put together block by block.
struct Layout(Image);

impl Layout {
    fn new() -> Self {
        Self(Image::blank(8 << 20))
    }

    fn put(mut self, block: u32, offset: u64, bytes: &[u8]) -> Self {
        let place = u64::from(block) * BLOCK + offset;
        self.0.write_at(place, bytes).unwrap();
        self
    }

    /// An empty FAT12 file system of 1 MiB, whose top folder holds 16 entries.
    fn fat(self, block: u32) -> Self {
        let geometry = [0, 2, 1, 1, 0, 1, 16, 0, 0, 8, 0xF8, 6, 0];
        self.put(block, 0, b"\xEB\x3C\x90mkfs.fat")
            .put(block, 11, &geometry)
            .put(block, 510, b"\x55\xAA")
            .put(block + 1, 0, b"\xF8\xFF\xFF")
    }

    /// An MBR, from each partition's type and start.
    fn table(self, block: u32, partitions: &[(u32, u32)]) -> Self {
        let words = (partitions.iter()).flat_map(|&(kind, start)| [0, kind, start, VOLUME_BLOCKS]);
        let bytes = Vec::from_iter(words.flat_map(u32::to_le_bytes));
        self.put(block, 446, &bytes).put(block, 510, b"\x55\xAA")
    }

    /// A GPT as macOS writes it: a FAT partition for EFI, then the user's at block 8192.
    fn gpt(self) -> Self {
        let blocks =
            |first: u64| [first, first + u64::from(VOLUME_BLOCKS) - 1].map(u64::to_le_bytes);
        self.table(0, &[(0xEE, 1)])
            .put(1, 0, b"EFI PART")
            .put(1, 72, [2, 0, 128, 128].map(u32::to_le_bytes).as_flattened())
            .put(2, 0, EFI_GUID)
            .put(2, 32, blocks(40).as_flattened())
            .put(2, 128, b"any other kind")
            .put(2, 160, blocks(8192).as_flattened())
            .fat(40)
    }
}

#[test]
fn fat_is_mounted_wherever_it_lies_and_the_host_finds_the_same_one() {
    let new = Layout::new;
    let logical = new()
        .table(0, &[(0x83, 64), (0x0F, 3000)])
        .table(3000, &[(0x83, 8), (0x05, 5000)])
        .table(8000, &[(0x0C, 192)]);
    let mut session = paused_with(Image::formatted());
    for (layout, start) in [
        (new(), 0),
        (new().put(0, 446, b"Remove disks or other media."), 0),
        (new().table(0, &[(0x07, 8192)]), 8192),
        (new().fat(0).table(0, &[(0x0C, 8192)]), 8192),
        (new().fat(64).table(0, &[(0x1C, 64), (0x0C, 8192)]), 8192),
        (new().gpt(), 8192),
        (logical, 8192),
    ] {
        let card = Card::from_image(layout.fat(start).0);
        session.board().insert_card(card);
        session.ok("save kept\nload kept");
        let image = image_in(&mut session);
        assert_eq!(
            image.file_partition().unwrap().start,
            u64::from(start) * BLOCK
        );
        assert!(image.has_file("kept.sav").unwrap());
    }
}

#[test]
fn another_file_system_is_named_and_left_alone() {
    let new = Layout::new;
    let (exfat, ntfs) = (b"EXFAT   ", b"NTFS    ");
    let endless = new().table(0, &[(0x05, 64)]).table(64, &[(0x05, 0)]);
    let mut session = paused_with(Image::formatted());
    for (Layout(image), name) in [
        (new().table(0, &[(0x07, 64)]).put(64, 3, exfat), "exFAT"),
        (new().table(0, &[(0x0C, 64)]).put(64, 3, ntfs), "NTFS"),
        (new().put(0, 3, exfat), "exFAT"),
        (new().gpt().put(8192, 3, exfat), "exFAT"),
        (endless, "no FAT partition"),
        (new(), "no FAT partition"),
    ] {
        session.board().insert_card(Card::from_image(image.clone()));
        assert_mentions(&session.refused("save a"), &[name, "copy any files off"]);
        assert!(image_in(&mut session) == image);
    }
}

#[test]
fn a_full_folder_is_told_from_a_full_card() {
    let mut session = paused_with(Layout::new().fat(0).0);
    for number in 0..8 {
        session.ok(&format!("save flake {number}"));
    }
    assert_mentions(&session.refused("save one more"), &["the folder is full"]);
    session.ok("save flake 0\nrm flake 1.sav\nsave one more");
}
