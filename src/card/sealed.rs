//! Sealed files: versioned, checksummed, and replaced so that no power cut loses them.
//!
//! A sealed file is one header block, which says where in the file the contents lie, and then the
//! contents. New contents are first appended, and a single write of the header switches to them.
//! They are then copied to the front, the header switches again, and the tail is cut off. So at
//! every moment the header names a complete copy. Only its first 28 bytes ever change, so even a
//! block that is written in part holds the old header or the new.

use core::task::Poll;

use crc::{CRC_32_ISO_HDLC, Crc};

use super::{BLOCK_BYTES, Block, CardError, Error, Volume};

/// As much as is read or written between two turns of the main loop.
pub const SLICE_BYTES: usize = 128 << 10;

const MAGIC: [u8; 8] = *b"FRAZIL\r\n";
/// Version 2 added the state of play to a save's contents.
const VERSION: u32 = 2;
static CRC32: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Where the contents lie in a file at rest.
const FRONT: usize = BLOCK_BYTES;

struct Header {
    offset: u32,
    length: u32,
    checksum: u32,
}

impl Header {
    /// The magic is followed by the header's checksum, which covers the rest of the block.
    const CHECKED_FROM: usize = MAGIC.len() + size_of::<u32>();

    fn encode(&self) -> Block {
        let mut block = [0; BLOCK_BYTES];
        let (start, checked) = block.split_at_mut(Self::CHECKED_FROM);
        let fields = [VERSION, self.offset, self.length, self.checksum].map(u32::to_le_bytes);
        checked.as_chunks_mut().0[..fields.len()].copy_from_slice(&fields);
        let (magic, checksum) = start.split_at_mut(MAGIC.len());
        magic.copy_from_slice(&MAGIC);
        checksum.copy_from_slice(&CRC32.checksum(checked).to_le_bytes());
        block
    }

    fn decode(block: &Block) -> Result<Self, Error> {
        if block.iter().all(|&byte| byte == 0) {
            return Err(Error::Unfinished);
        }
        let (words, _) = block
            .strip_prefix(&MAGIC)
            .ok_or(Error::NotSealed)?
            .as_chunks();
        let [header_checksum, version, offset, length, checksum] =
            core::array::from_fn(|index| u32::from_le_bytes(words[index]));
        if header_checksum != CRC32.checksum(&block[Self::CHECKED_FROM..]) {
            return Err(Error::DamagedFile);
        }
        if !(1..=VERSION).contains(&version) {
            return Err(Error::NewerFormat(version));
        }
        Ok(Self {
            offset,
            length,
            checksum,
        })
    }
}

/// Writes a sealed file in slices. Every call must name the same path and contents.
pub struct Writer {
    earlier_size: Option<usize>,
    /// Where the new contents go first: clear of the old ones, and of their own final place.
    offset: usize,
    written: usize,
}

impl Writer {
    /// Plans a write of `length` bytes, and changes nothing yet.
    pub fn begin(volume: &mut Volume, path: &str, length: usize) -> Result<Self, Error> {
        let earlier_size = volume.size(path)?;
        let offset = match earlier_size {
            None | Some(0) => FRONT,
            Some(size) => size
                .max(FRONT + length)
                .checked_next_multiple_of(BLOCK_BYTES)
                .filter(|offset| offset.checked_add(length).is_some())
                .ok_or(CardError::Full)?,
        };
        Ok(Self {
            earlier_size,
            offset,
            written: 0,
        })
    }

    /// Writes the next slice, or switches the file to its new contents once all are written.
    pub fn advance(
        &mut self,
        volume: &mut Volume,
        path: &str,
        contents: &[u8],
    ) -> Result<Poll<()>, Error> {
        let Some(slice) = contents[self.written..].chunks(SLICE_BYTES).next() else {
            return self.commit(volume, path, contents).map(Poll::Ready);
        };
        volume
            .write(path, self.offset + self.written, slice)
            .inspect_err(|_| self.abandon(volume, path))?;
        self.written += slice.len();
        Ok(Poll::Pending)
    }

    /// Leaves the file as it was before an unfinished write.
    pub fn abandon(&self, volume: &mut Volume, path: &str) {
        volume.roll_back(path, self.earlier_size);
    }

    fn commit(&self, volume: &mut Volume, path: &str, contents: &[u8]) -> Result<(), Error> {
        let checksum = CRC32.checksum(contents);
        let switch_to = |volume: &mut Volume, offset: usize| {
            let header = Header {
                offset: offset as u32,
                length: contents.len() as u32,
                checksum,
            };
            volume.write(path, 0, &header.encode())
        };
        switch_to(volume, self.offset)?;
        if self.offset != FRONT {
            volume.write(path, FRONT, contents)?;
            switch_to(volume, FRONT)?;
            volume.truncate(path, FRONT + contents.len())?;
        }
        Ok(())
    }
}

/// Reads a sealed file in slices. Every call must name the same path and buffer.
pub struct Reader {
    header: Header,
    read: usize,
}

impl Reader {
    /// Reads and checks the header.
    pub fn begin(volume: &mut Volume, path: &str) -> Result<Self, Error> {
        match volume.size(path)? {
            Some(0) => return Err(Error::Unfinished),
            Some(1..BLOCK_BYTES) => return Err(Error::NotSealed),
            _ => {}
        }
        let mut block = [0; BLOCK_BYTES];
        volume.read(path, 0, &mut block)?;
        Ok(Self {
            header: Header::decode(&block)?,
            read: 0,
        })
    }

    /// Reads the next slice into `buffer`, and gives the contents once they are whole and checked.
    pub fn advance<'b>(
        &mut self,
        volume: &mut Volume,
        path: &str,
        buffer: &'b mut [u8],
    ) -> Result<Poll<&'b [u8]>, Error> {
        let limit = buffer.len();
        let contents = buffer
            .get_mut(..self.header.length as usize)
            .ok_or(CardError::TooLarge { limit })?;
        if let Some(slice) = contents[self.read..].chunks_mut(SLICE_BYTES).next() {
            let offset = (self.header.offset as usize).saturating_add(self.read);
            volume.read(path, offset, slice)?;
            self.read += slice.len();
            Ok(Poll::Pending)
        } else if CRC32.checksum(contents) == self.header.checksum {
            Ok(Poll::Ready(contents))
        } else {
            Err(Error::DamagedFile)
        }
    }
}

/// Writes a sealed file in one go.
pub fn write(volume: &mut Volume, path: &str, contents: &[u8]) -> Result<(), Error> {
    let mut writer = Writer::begin(volume, path, contents.len())?;
    while writer.advance(volume, path, contents)?.is_pending() {}
    Ok(())
}

/// Reads a sealed file into `buffer` in one go, and returns the length of its contents.
pub fn read(volume: &mut Volume, path: &str, buffer: &mut [u8]) -> Result<usize, Error> {
    let mut reader = Reader::begin(volume, path)?;
    loop {
        if let Poll::Ready(contents) = reader.advance(volume, path, buffer)? {
            return Ok(contents.len());
        }
    }
}
