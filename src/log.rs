//! defmt logging into the black box, and what the last run left there.

use core::ops::Range;

use frazil_boot::black_box::{BlackBox, CRASH_BYTES, ENTRIES, ENTRY_BYTES, Log};
use frazil_hal::sync::Shared;

/// The stamp of the build that logged it, and then one encoded defmt frame.
pub type Entry = heapless::Vec<u8, ENTRY_BYTES>;

struct Journal {
    log: &'static mut Log,
    next_number: u32,
}

static JOURNAL: Shared<Option<Journal>> = Shared::new(None);

/// What survived from before the reset.
#[derive(Default)]
pub struct Remains {
    /// The report of the crash that ended the last run.
    pub crash: Option<heapless::String<CRASH_BYTES>>,
    /// How many log entries are intact.
    pub entries: usize,
}

/// Starts logging, after the entries of the last run if `keep` is set.
pub fn start(keep: bool) -> Remains {
    let Some((mut record, log)) = BlackBox::take() else {
        return Remains::default();
    };
    if !keep {
        record.erase();
        log.erase();
    }
    let crash = record
        .load()
        .and_then(|(_, text)| str::from_utf8(text).ok()?.parse().ok());

    let next_number = log.next_number();
    JOURNAL.with(|journal| *journal = Some(Journal { log, next_number }));
    Remains {
        crash,
        entries: numbers().filter_map(entry).count(),
    }
}

/// The numbers of the entries that may still be in the log, oldest first.
pub fn numbers() -> Range<u32> {
    let next = JOURNAL.with(|journal| journal.as_ref().map_or(0, |journal| journal.next_number));
    next.saturating_sub(ENTRIES as u32)..next
}

/// The entry with this number, if it is intact.
pub fn entry(number: u32) -> Option<Entry> {
    JOURNAL.with(|journal| Entry::from_slice(journal.as_ref()?.log.entry(number)?).ok())
}

#[cfg(target_os = "none")]
mod logger {
    use critical_section::RestoreState;
    use frazil_boot::Stamp;
    use frazil_hal::sync::Shared;
    use frazil_hal::timer::Instant;

    use super::{Entry, JOURNAL};

    defmt::timestamp!("{=u64:us}", Instant::now().since_start().as_micros() as u64);

    struct Frame {
        encoder: defmt::Encoder,
        /// `None` once the frame has outgrown an entry: half a frame cannot be decoded.
        bytes: Option<Entry>,
        section: RestoreState,
    }

    static FRAME: Shared<Frame> = Shared::new(Frame {
        encoder: defmt::Encoder::new(),
        bytes: None,
        section: RestoreState::invalid(),
    });

    fn append(entry: &mut Option<Entry>, bytes: &[u8]) {
        entry.take_if(|entry| entry.extend_from_slice(bytes).is_err());
    }

    #[defmt::global_logger]
    struct Logger;

    // SAFETY: a critical section lasts from `acquire` to `release`, so frames never interleave.
    unsafe impl defmt::Logger for Logger {
        fn acquire() {
            // SAFETY: defmt calls `release` once for each `acquire`.
            let section = unsafe { critical_section::acquire() };
            FRAME.with(|frame| {
                *frame = Frame {
                    encoder: defmt::Encoder::new(),
                    bytes: Entry::from_slice(&Stamp::ours().unwrap_or_default().0).ok(),
                    section,
                };
                frame
                    .encoder
                    .start_frame(|bytes| append(&mut frame.bytes, bytes));
            });
        }

        unsafe fn write(bytes: &[u8]) {
            FRAME.with(|frame| {
                frame
                    .encoder
                    .write(bytes, |bytes| append(&mut frame.bytes, bytes))
            });
        }

        unsafe fn flush() {}

        unsafe fn release() {
            let (entry, section) = FRAME.with(|frame| {
                frame
                    .encoder
                    .end_frame(|bytes| append(&mut frame.bytes, bytes));
                (frame.bytes.take(), frame.section)
            });
            JOURNAL.with(|journal| {
                if let (Some(journal), Some(entry)) = (journal, entry) {
                    journal.log.store(journal.next_number, &entry);
                    journal.next_number = journal.next_number.wrapping_add(1);
                }
            });
            // SAFETY: this is what `acquire` was given.
            unsafe { critical_section::release(section) };
        }
    }
}
