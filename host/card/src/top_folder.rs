//! Adds many files to FAT32's top folder in one pass.
//!
//! fatfs reads the whole folder for each file that it makes, so its time grows with the square of
//! their number. The layouts are those of Microsoft's FAT specification.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use crate::Image;

const ENTRY_BYTES: usize = 32;
type Entry = [u8; ENTRY_BYTES];
const MAX_ENTRIES: usize = 65_536;

const ATTRIBUTES: usize = 11;
const VOLUME_LABEL: u8 = 0x08;
const FOLDER: u8 = 0x10;
const LONG_NAME: u8 = 0x0F;
const DELETED: u8 = 0xE5;

const CLUSTER_MASK: u32 = 0x0FFF_FFFF;
const FIRST_CLUSTER: usize = 2;
const DAMAGED: &str = "the FAT partition is damaged";

/// Adds `files`, whose names differ. `replaced` tells, for each file and folder that is there, in
/// order, whether one of them takes its place.
pub fn add(image: &mut Image, files: &[(&str, Vec<u8>)], replaced: &[bool]) -> Result<()> {
    let mut volume = Volume::open(image)?;
    let mut chain = volume.chain(volume.top)?;
    let mut listing = Vec::new();
    for &cluster in &chain {
        listing.extend(image.read_at(volume.place(cluster), volume.cluster_bytes)?);
    }

    let (listing, _) = listing.as_chunks::<ENTRY_BYTES>();
    let live = (listing.iter().copied())
        .take_while(|entry| entry[0] != 0)
        .filter(|entry| entry[0] != DELETED);
    let (mut entries, mut replaced) = (Vec::new(), replaced.iter());
    for group in Vec::from_iter(live).split_inclusive(|entry| entry[ATTRIBUTES] != LONG_NAME) {
        let short = group[group.len() - 1];
        if short[ATTRIBUTES] & VOLUME_LABEL != 0 || replaced.next() != Some(&true) {
            entries.extend(group);
            continue;
        }
        ensure!(
            short[ATTRIBUTES] & FOLDER == 0,
            "a folder on the card has the name of one of the files"
        );
        for cluster in volume.chain(number(&short, 20, 2) << 16 | number(&short, 26, 2))? {
            volume.table[cluster] = 0;
        }
    }

    let taken = HashSet::<_>::from_iter(
        entries
            .iter()
            .map(|entry: &Entry| entry[..ATTRIBUTES].to_vec()),
    );
    let aliases = (1..).map(|count| format!("{count:06X}~1   ").into_bytes());
    for ((name, contents), alias) in files
        .iter()
        .zip(aliases.filter(|alias| !taken.contains(alias)))
    {
        let mut clusters = Vec::new();
        (volume.write(image, &mut clusters, contents))
            .and_then(|()| long_entries(name, &alias))
            .map(|long| entries.extend(long))
            .with_context(|| format!("cannot add {name}"))?;
        entries.push(short_entry(
            &alias,
            clusters.first().map_or(0, |&first| first),
            contents.len(),
        ));
    }
    ensure!(
        entries.len() <= MAX_ENTRIES,
        "the card's top folder would be too full: it holds {MAX_ENTRIES} entries, and a file takes one, and one for every 13 letters of its name"
    );
    entries.resize(entries.len().max(listing.len()), [0; ENTRY_BYTES]);
    volume.write(image, &mut chain, entries.as_flattened())?;
    volume.close(image)
}

/// A FAT32 file system's geometry, and its table of clusters.
struct Volume {
    /// Places on the card, in bytes.
    tables: Vec<u64>,
    free_count: Option<u64>,
    data: u64,
    cluster_bytes: usize,
    top: usize,
    table: Vec<u32>,
    /// Where the search for a free cluster goes on.
    next_free: usize,
}

impl Volume {
    fn open(image: &Image) -> Result<Self> {
        let start = image.file_partition()?.start;
        let boot = image.read_at(start, 512)?;
        let field = |offset, length| number(&boot, offset, length) as u64;
        let place = |sector: u64| start + sector * field(11, 2);
        let table_sector = |index| field(14, 2) + index * field(36, 4);
        let data_sector = table_sector(field(16, 1));
        let clusters = field(32, 4).saturating_sub(data_sector) / field(13, 1);
        let length = (4 * (clusters + FIRST_CLUSTER as u64)).min(field(36, 4) * field(11, 2));
        ensure!(place(field(32, 4)) <= image.file_partition()?.end, DAMAGED);
        let table = image.read_at(place(table_sector(0)), length as usize)?;
        Ok(Self {
            tables: (0..field(16, 1))
                .map(|index| place(table_sector(index)))
                .collect(),
            free_count: (1..field(14, 2))
                .contains(&field(48, 2))
                .then(|| place(field(48, 2)) + 488),
            data: place(data_sector),
            cluster_bytes: (field(11, 2) * field(13, 1)) as usize,
            top: number(&boot, 44, 4),
            table: table
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u32::from_le_bytes)
                .collect(),
            next_free: FIRST_CLUSTER,
        })
    }

    fn place(&self, cluster: usize) -> u64 {
        self.data + ((cluster - FIRST_CLUSTER) * self.cluster_bytes) as u64
    }

    fn chain(&self, mut cluster: usize) -> Result<Vec<usize>> {
        let mut chain = Vec::new();
        while (FIRST_CLUSTER..self.table.len()).contains(&cluster) {
            ensure!(chain.len() < self.table.len(), DAMAGED);
            chain.push(cluster);
            cluster = (self.table[cluster] & CLUSTER_MASK) as usize;
        }
        Ok(chain)
    }

    /// Writes `bytes` along `chain`, which grows as far as they need.
    fn write(&mut self, image: &mut Image, chain: &mut Vec<usize>, bytes: &[u8]) -> Result<()> {
        for (index, part) in bytes.chunks(self.cluster_bytes).enumerate() {
            if index == chain.len() {
                let free = (self.next_free..self.table.len())
                    .find(|&cluster| self.table[cluster] & CLUSTER_MASK == 0);
                self.next_free = free.with_context(|| {
                    let room = index * self.cluster_bytes;
                    format!(
                        "it has {} bytes, and the card has room for {room}",
                        bytes.len()
                    )
                })?;
                self.table[self.next_free] = CLUSTER_MASK;
                if let Some(&last) = chain.last() {
                    self.table[last] = self.next_free as u32;
                }
                chain.push(self.next_free);
            }
            let mut cluster = part.to_vec();
            cluster.resize(self.cluster_bytes, 0);
            image.write_at(self.place(chain[index]), &cluster)?;
        }
        Ok(())
    }

    fn close(self, image: &mut Image) -> Result<()> {
        let table = Vec::from_iter(self.table.iter().flat_map(|word| word.to_le_bytes()));
        for place in self.tables {
            image.write_at(place, &table)?;
        }
        let free = self
            .table
            .iter()
            .filter(|&word| word & CLUSTER_MASK == 0)
            .count();
        if let Some(place) = self.free_count {
            let record = [free, self.next_free].map(|count| (count as u32).to_le_bytes());
            image.write_at(place, record.as_flattened())?;
        }
        Ok(())
    }
}

/// The entries that hold `name`, in the order in which they come before that of its `alias`.
fn long_entries(name: &str, alias: &[u8]) -> Result<Vec<Entry>> {
    const PLACES: [usize; 13] = [1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30];
    const LAST_PART: u8 = 0x40;
    let units = Vec::from_iter(name.encode_utf16());
    ensure!(
        (1..=255).contains(&units.len())
            && !name
                .contains(|letter: char| letter.is_control() || r#""*/:<>?\|"#.contains(letter)),
        r#"a name on FAT has up to 255 characters, and none of " * / : < > ? \ |"#
    );
    let checksum = (alias.iter()).fold(0, |sum: u8, &byte| sum.rotate_right(1).wrapping_add(byte));
    let mut entries = Vec::new();
    for (order, part) in (1..).zip(units.chunks(PLACES.len())) {
        let mut entry = [0; ENTRY_BYTES];
        (entry[0], entry[ATTRIBUTES], entry[13]) = (order, LONG_NAME, checksum);
        let padded = part
            .iter()
            .copied()
            .chain([0])
            .chain(std::iter::repeat(u16::MAX));
        for (place, unit) in PLACES.into_iter().zip(padded) {
            entry[place..][..2].copy_from_slice(&unit.to_le_bytes());
        }
        entries.insert(0, entry);
    }
    entries[0][0] |= LAST_PART;
    Ok(entries)
}

fn short_entry(alias: &[u8], cluster: usize, size: usize) -> Entry {
    const FIRST_OF_JANUARY_1980: usize = 0x21;
    let mut entry = [0; ENTRY_BYTES];
    entry[..ATTRIBUTES].copy_from_slice(alias);
    let dates = [16, 18, 24].map(|place| (place, FIRST_OF_JANUARY_1980));
    for (place, half) in [
        (20, cluster >> 16),
        (26, cluster),
        (28, size),
        (30, size >> 16),
    ]
    .into_iter()
    .chain(dates)
    {
        entry[place..][..2].copy_from_slice(&(half as u16).to_le_bytes());
    }
    entry
}

/// The little-endian number of `length` bytes at `offset`.
fn number(bytes: &[u8], offset: usize, length: usize) -> usize {
    (bytes[offset..][..length].iter().rev())
        .fold(0, |number, &byte| number << 8 | usize::from(byte))
}
