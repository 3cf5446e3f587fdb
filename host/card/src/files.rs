//! The FAT partition.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read, Seek, Write};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use fatfs::{Date, DateTime, FatType, FormatVolumeOptions, FsOptions, Time, TimeProvider};
use fscommon::StreamSlice;

use crate::partitions::CARD_BYTES;
use crate::{BITSTREAM_NAME, Image, top_folder};

/// FAT32 needs 65,525 clusters or more, and this is the largest size that leaves so many.
const CLUSTER_BYTES: u32 = 1024;
const VOLUME_LABEL: [u8; 11] = *b"FRAZIL     ";

type FileSystem<'a> = fatfs::FileSystem<StreamSlice<&'a mut Image>>;
type Folder<'a, 'b> = fatfs::Dir<'a, StreamSlice<&'b mut Image>>;
type FolderEntry<'a, 'b> = fatfs::DirEntry<'a, StreamSlice<&'b mut Image>>;

/// A file on the card.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Its path from the top of the card, with `/` between folders.
    pub name: String,
    /// Its length in bytes.
    pub size: u64,
}

impl Image {
    /// A partitioned and formatted card with no files and nothing to boot.
    pub fn formatted() -> Self {
        static FORMATTED: LazyLock<Image> =
            LazyLock::new(|| Image::format().expect("the layout is fixed and valid"));
        FORMATTED.clone()
    }

    /// Every file on the card, sorted by name.
    pub fn files(&self) -> Result<Vec<Entry>> {
        let mut copy = self.clone();
        let mut entries = Vec::new();
        walk(&copy.mount()?.root_dir(), "", &mut |name, entry| {
            let size = entry.len();
            entries.push(Entry { name, size });
            Ok(())
        })?;
        entries.sort();
        Ok(entries)
    }

    /// The name and contents of every file, read in one pass.
    pub fn contents(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut copy = self.clone();
        let mut files = BTreeMap::<_, Vec<u8>>::new();
        walk(&copy.mount()?.root_dir(), "", &mut |name, entry| {
            let mut file = entry.to_file().take(self.size());
            file.read_to_end(files.entry(name).or_default()).map(drop)
        })?;
        Ok(files)
    }

    /// Whether the card has this file, in any letter case.
    pub fn has_file(&self, name: &str) -> Result<bool> {
        let mut copy = self.clone();
        Ok(copy.mount()?.root_dir().open_file(name).is_ok())
    }

    /// The contents of a file.
    pub fn read_file(&self, name: &str) -> Result<Vec<u8>> {
        let mut copy = self.clone();
        let file_system = copy.mount()?;
        let mut contents = Vec::new();
        file_system
            .root_dir()
            .open_file(name)
            .map_err(|_| anyhow!("the card has no file {name}"))?
            .take(self.size())
            .read_to_end(&mut contents)
            .with_context(|| format!("{name} is damaged"))?;
        Ok(contents)
    }

    /// Adds a file, or replaces the one of that name. On an error the image is unchanged.
    pub fn add_file(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        self.edit(|file_system| {
            let created = file_system.root_dir().create_file(name);
            let mut file = created.map_err(|error| match error.kind() {
                // Only the top folder of FAT12 and FAT16 has an end to run into.
                io::ErrorKind::WriteZero | io::ErrorKind::UnexpectedEof => {
                    anyhow!("the card's top folder is full")
                }
                _ => error.into(),
            })?;
            file.truncate()?;
            let free = free_bytes(file_system)?;
            let size = contents.len() as u64;
            ensure!(
                size <= free,
                "it has {size} bytes, and the card has room for {free}"
            );
            file.write_all(contents)?;
            Ok(file.flush()?)
        })
        .with_context(|| format!("cannot add {name}"))
    }

    /// Does the same for files of the top folder whose names differ, however many they are.
    pub fn add_files(&mut self, files: &[(&str, Vec<u8>)]) -> Result<()> {
        let names = HashSet::<_>::from_iter(files.iter().map(|(name, _)| name.to_uppercase()));
        // Checks that the folder ends.
        self.files()?;
        let mut draft = self.clone();
        let file_system = draft.mount()?;
        let is_replaced = |entry: io::Result<fatfs::DirEntry<_>>| {
            entry.map(|entry| names.contains(&entry.file_name().to_uppercase()))
        };
        let replaced: io::Result<Vec<_>> = file_system.root_dir().iter().map(is_replaced).collect();
        let is_fat32 = file_system.fat_type() == FatType::Fat32;
        drop(file_system);
        if is_fat32 {
            top_folder::add(&mut draft, files, &replaced?)?;
        } else {
            // Their top folder holds a few hundred files at most.
            (files.iter()).try_for_each(|(name, contents)| draft.add_file(name, contents))?;
        }
        draft.rewind()?;
        *self = draft;
        Ok(())
    }

    /// Deletes a file. On an error the image is unchanged.
    pub fn remove_file(&mut self, name: &str) -> Result<()> {
        ensure!(self.has_file(name)?, "the card has no file {name}");
        self.edit(|file_system| Ok(file_system.root_dir().remove(name)?))
    }

    /// Adds `contents` as the bitstream, unless it is plainly not one.
    pub fn add_bitstream(&mut self, contents: &[u8]) -> Result<()> {
        crate::bitstream::check(contents)?;
        self.add_file(BITSTREAM_NAME, contents)
    }

    /// The room left for files, in bytes.
    pub fn free_bytes(&self) -> Result<u64> {
        Ok(free_bytes(&self.clone().mount()?)?)
    }

    fn format() -> Result<Self> {
        let mut image = Self::blank(CARD_BYTES);
        image.write_partition_table()?;
        let options = FormatVolumeOptions::new()
            .fat_type(FatType::Fat32)
            .bytes_per_cluster(CLUSTER_BYTES)
            .volume_label(VOLUME_LABEL);
        fatfs::format_volume(image.file_area()?, options)?;
        // Counting the free space records it on the card, which spares every later reader.
        image.edit(|file_system| Ok(free_bytes(file_system).map(drop)?))?;
        Ok(image)
    }

    fn edit(&mut self, change: impl FnOnce(&FileSystem) -> Result<()>) -> Result<()> {
        let mut draft = self.clone();
        let file_system = draft.mount()?;
        change(&file_system)?;
        file_system.unmount()?;
        draft.rewind()?;
        *self = draft;
        Ok(())
    }

    fn mount(&mut self) -> Result<FileSystem<'_>> {
        let options = FsOptions::new().time_provider(&FatEpoch);
        FileSystem::new(self.file_area()?, options).context("the FAT partition is damaged")
    }

    fn file_area(&mut self) -> Result<StreamSlice<&mut Self>> {
        let area = self.file_partition()?;
        Ok(StreamSlice::new(self, area.start, area.end)?)
    }
}

fn free_bytes(file_system: &FileSystem) -> io::Result<u64> {
    let stats = file_system.stats()?;
    Ok(u64::from(stats.free_clusters()) * u64::from(stats.cluster_size()))
}

fn walk(
    folder: &Folder,
    prefix: &str,
    visit: &mut impl FnMut(String, &FolderEntry) -> io::Result<()>,
) -> Result<()> {
    // Both are FAT's own limits, so only a folder that loops back on itself passes them.
    const MAX_PATH_BYTES: usize = 4 * 260;
    const MAX_ENTRIES: usize = 65_536;

    for (index, entry) in folder.iter().enumerate() {
        ensure!(
            index < MAX_ENTRIES && prefix.len() < MAX_PATH_BYTES,
            "the FAT partition is damaged: a folder never ends"
        );
        let entry = entry.context("the FAT partition is damaged")?;
        let name = format!("{prefix}{}", entry.file_name());
        if entry.is_file() {
            visit(name, &entry).context("the FAT partition is damaged")?;
        } else if !matches!(entry.file_name().as_str(), "." | "..") {
            walk(&entry.to_dir(), &format!("{name}/"), visit)?;
        }
    }
    Ok(())
}

/// Stamps every file with the first day that FAT can hold, to keep images reproducible.
#[derive(Debug)]
struct FatEpoch;

impl TimeProvider for FatEpoch {
    fn get_current_date(&self) -> Date {
        Date {
            year: 1980,
            month: 1,
            day: 1,
        }
    }

    fn get_current_date_time(&self) -> DateTime {
        DateTime {
            date: self.get_current_date(),
            time: Time {
                hour: 0,
                min: 0,
                sec: 0,
                millis: 0,
            },
        }
    }
}
