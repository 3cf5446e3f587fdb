//! The crash record and the log, in uncached RAM that start-up leaves alone.
//!
//! SDRAM may or may not keep its contents through a reset, and a reset may strike in mid-write, so
//! every record carries its own checksum and any bit pattern is safe to read.

use core::sync::atomic::{AtomicBool, Ordering};

use crc::{CRC_32_ISO_HDLC, Crc};

/// The longest crash report.
pub const CRASH_BYTES: usize = 244;
/// The longest log entry.
pub const ENTRY_BYTES: usize = 52;
/// How many entries the log keeps.
pub const ENTRIES: usize = 128;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Up to `N` bytes, numbered and checksummed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Record<const N: usize> {
    checksum: u32,
    number: u32,
    length: u32,
    bytes: [u8; N],
}

impl<const N: usize> Record<N> {
    pub(crate) const EMPTY: Self = Self {
        checksum: 0,
        number: 0,
        length: u32::MAX,
        bytes: [0; N],
    };

    /// Replaces the record with the first `N` of `bytes`.
    pub fn store(&mut self, number: u32, bytes: &[u8]) {
        let bytes = &bytes[..bytes.len().min(N)];
        self.bytes[..bytes.len()].copy_from_slice(bytes);
        self.length = bytes.len() as u32;
        self.number = number;
        self.checksum = checksum(number, bytes);
    }

    /// The number and the bytes, if they are intact.
    pub fn load(&self) -> Option<(u32, &[u8])> {
        let bytes = self.bytes.get(..self.length as usize)?;
        (checksum(self.number, bytes) == self.checksum).then_some((self.number, bytes))
    }

    /// Empties the record.
    pub fn erase(&mut self) {
        *self = Self::EMPTY;
    }
}

fn checksum(number: u32, bytes: &[u8]) -> u32 {
    let mut digest = CRC.digest();
    digest.update(&number.to_le_bytes());
    digest.update(bytes);
    digest.finalize()
}

/// A ring of numbered entries.
#[repr(C)]
pub struct Log([Record<ENTRY_BYTES>; ENTRIES]);

impl Log {
    /// Drops every entry.
    pub fn erase(&mut self) {
        self.0.iter_mut().for_each(Record::erase);
    }

    /// The number that follows the newest intact entry.
    pub fn next_number(&self) -> u32 {
        let numbers = self.0.iter().filter_map(|record| Some(record.load()?.0));
        numbers.max().map_or(0, |newest| newest.wrapping_add(1))
    }

    /// Stores an entry in place of the one [`ENTRIES`] before it.
    pub fn store(&mut self, number: u32, entry: &[u8]) {
        self.0[number as usize % ENTRIES].store(number, entry);
    }

    /// The entry with this number, if it is still there and intact.
    pub fn entry(&self, number: u32) -> Option<&[u8]> {
        let (stored, bytes) = self.0[number as usize % ENTRIES].load()?;
        (stored == number).then_some(bytes)
    }
}

/// The layout of the section that survives a warm reset.
#[repr(C)]
pub struct BlackBox {
    crash: Record<CRASH_BYTES>,
    log: Log,
}

impl BlackBox {
    /// Gives the log, the first time only, with the crash record that the last run left.
    pub fn take() -> Option<(Record<CRASH_BYTES>, &'static mut Log)> {
        static TAKEN: AtomicBool = AtomicBool::new(false);
        if TAKEN.swap(true, Ordering::AcqRel) {
            return None;
        }
        let black_box = Self::address();
        // SAFETY: link.ld reserves the section, and every bit pattern is valid in it. The log is
        // lent once. The record is never lent, and a copy that a crash tears fails its checksum.
        unsafe {
            let crash = (&raw const (*black_box).crash).read_volatile();
            Self::leave_crash(Record::EMPTY);
            Some((crash, &mut (*black_box).log))
        }
    }

    /// Replaces the crash record.
    pub(crate) fn leave_crash(record: Record<CRASH_BYTES>) {
        // SAFETY: link.ld reserves the section, and nothing holds a reference to the record.
        unsafe { (&raw mut (*Self::address()).crash).write_volatile(record) }
    }

    fn address() -> *mut Self {
        #[cfg(target_os = "none")]
        return core::ptr::with_exposed_provenance_mut(crate::layout::black_box());
        #[cfg(not(target_os = "none"))]
        panic!("the black box is on the board only")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zeroed_or_damaged_memory_holds_no_record() {
        let mut record = Record {
            checksum: 0,
            number: 0,
            length: 0,
            bytes: [0; 8],
        };
        assert_eq!(record.load(), None);
        record.store(7, b"abc");
        assert_eq!(record.load(), Some((7, &b"abc"[..])));
        record.bytes[1] ^= 1;
        assert_eq!(record.load(), None);
    }

    #[test]
    fn the_log_keeps_the_newest_entries_and_carries_on_after_them() {
        let mut log = Log([Record::EMPTY; ENTRIES]);
        assert_eq!(log.next_number(), 0);
        for number in 0..200 {
            log.store(number, &[number as u8]);
        }
        assert_eq!(log.next_number(), 200);
        assert_eq!(log.entry(71), None);
        assert_eq!(log.entry(72), Some(&[72][..]));
    }
}
