//! A scene's state as bytes, in postcard's wire format, and its checksum.

use crc::{CRC_32_ISO_HDLC, Crc, Digest, Table};
use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, failure};

static CRC: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);

/// The CRC-32 that `hash` prints.
pub struct Checksum(Digest<'static, u32, Table<16>>);

impl Default for Checksum {
    fn default() -> Self {
        Self(CRC.digest())
    }
}

impl Checksum {
    /// Takes in bytes.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// Takes in a word, low byte first.
    pub fn word(&mut self, word: u32) {
        self.bytes(&word.to_le_bytes());
    }

    /// Takes in a value as [`StateWriter`] would write it.
    pub fn value(&mut self, value: &impl Serialize) -> Result {
        postcard::serialize_with_flavor(value, self)
            .map_err(|_| failure!("the scene's state has no checksum"))
    }

    /// The checksum of all that was taken in.
    pub fn finish(self) -> u32 {
        self.0.finalize()
    }
}

impl Flavor for &mut Checksum {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.bytes(&[byte]);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Fills a buffer with values.
pub struct StateWriter<'a> {
    buffer: &'a mut [u8],
    length: usize,
}

impl<'a> StateWriter<'a> {
    /// Starts at the beginning of `buffer`.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    /// Appends a value: a number, a string, a tuple, a slice or anything else that serde knows.
    pub fn put(&mut self, value: &(impl Serialize + ?Sized)) -> Result {
        let capacity = self.buffer.len();
        let written = postcard::to_slice(value, &mut self.buffer[self.length..])
            .map_err(|_| failure!("the scene's state is larger than {capacity} bytes"))?;
        self.length += written.len();
        Ok(())
    }

    /// Appends bytes as [`put`](Self::put) does, but in one copy.
    pub fn put_bytes(&mut self, bytes: &[u8]) -> Result {
        self.put(serde_bytes::Bytes::new(bytes))
    }

    /// How many bytes have been written.
    pub fn length(&self) -> usize {
        self.length
    }
}

/// Reads back what a [`StateWriter`] wrote.
pub struct StateReader<'a>(&'a [u8]);

impl<'a> StateReader<'a> {
    /// Starts at the beginning of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Takes the next value.
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.0).map_err(|_| Self::damaged())?;
        self.0 = rest;
        Ok(value)
    }

    /// Takes the next value, which must pass `is_valid`.
    pub fn take_if<T: Deserialize<'a>>(&mut self, is_valid: impl FnOnce(&T) -> bool) -> Result<T> {
        Some(self.take()?)
            .filter(is_valid)
            .ok_or_else(Self::damaged)
    }

    /// Whether every value has been taken.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Checks that nothing is left over.
    pub fn finish(self) -> Result {
        if self.is_empty() {
            Ok(())
        } else {
            Err(Self::damaged())
        }
    }

    /// The error for a state that `save` cannot have written.
    pub fn damaged() -> Error {
        failure!("the saved state is damaged")
    }
}
