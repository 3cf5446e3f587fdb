//! Where on the card the file system lies.

use frazil_formats::partitions::find_fat;
use frazil_hal::sdmmc::{BLOCK_BYTES, Disk, DiskError};
use hadris_io::{Error as DeviceError, ErrorType};
use hadris_storage::sync::BlockDevice;
use hadris_storage::{BlockIndex, BlockSize};

use super::error::Error;

/// The blocks of a card that its FAT file system may use.
pub(super) struct Partition<'a> {
    disk: &'a mut dyn Disk,
    start: u32,
    length: u32,
}

impl<'a> Partition<'a> {
    pub fn find(disk: &'a mut dyn Disk) -> Result<Self, Error> {
        let read = |number| {
            let mut block = [[0; BLOCK_BYTES]];
            disk.read(number, &mut block).map(|()| block[0])
        };
        let blocks = find_fat(read)?.map_err(Error::NoFileSystem)?;
        Ok(Self {
            disk,
            start: blocks.start,
            length: blocks.end - blocks.start,
        })
    }

    /// The card's number for the block `first`. Keeps a damaged file system in its partition,
    /// away from the preloader and the kernel.
    fn locate(&self, first: BlockIndex, count: usize) -> Result<u32, DeviceError<DiskError>> {
        if first.get().saturating_add(count as u64) > self.length.into() {
            return Err(hadris_io::ErrorKind::Corrupt.into());
        }
        Ok(self.start + first.get() as u32)
    }
}

impl ErrorType for Partition<'_> {
    type Error = DiskError;
}

impl BlockDevice for Partition<'_> {
    fn block_size(&self) -> BlockSize {
        const { BlockSize::new(BLOCK_BYTES as u32).unwrap() }
    }

    fn block_count(&self) -> u64 {
        self.length.into()
    }

    fn writable(&self) -> bool {
        true
    }

    fn read_blocks(
        &mut self,
        first: BlockIndex,
        bytes: &mut [u8],
    ) -> Result<(), DeviceError<DiskError>> {
        let (blocks, _) = bytes.as_chunks_mut();
        let first = self.locate(first, blocks.len())?;
        let read = self.disk.read(first, blocks);
        read.map_err(|error| DeviceError::device(error, "read"))
    }

    fn write_blocks(
        &mut self,
        first: BlockIndex,
        bytes: &[u8],
    ) -> Result<(), DeviceError<DiskError>> {
        let (blocks, _) = bytes.as_chunks();
        let first = self.locate(first, blocks.len())?;
        let written = self.disk.write(first, blocks);
        written.map_err(|error| DeviceError::device(error, "write"))
    }
}
