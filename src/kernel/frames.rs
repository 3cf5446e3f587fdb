//! The beat of the main loop: vertical blanking, or a timer at the same rate when there is no video.

use core::time::Duration;

use frazil_bsp::fabric::Video;
use frazil_hal::timer::Instant;

/// 800 by 525 pixels at 25 MHz.
const FRAME: Duration = Duration::from_micros(16_800);
/// Well within the watchdog's period.
const LONGEST_SLEEP: Duration = Duration::from_millis(250);

pub struct FrameClock {
    has_video: bool,
    seen: u32,
}

impl FrameClock {
    pub fn new(has_video: bool) -> Self {
        Self { has_video, seen: 0 }
    }

    pub fn has_new(&self) -> bool {
        self.count() != self.seen
    }

    /// How many frames have started since the last call.
    pub fn take_new(&mut self) -> u32 {
        let count = self.count();
        count.wrapping_sub(core::mem::replace(&mut self.seen, count))
    }

    /// When to wake if no interrupt comes first.
    pub fn deadline(&self) -> Instant {
        let now = Instant::now();
        if self.has_video {
            return now + LONGEST_SLEEP;
        }
        let into_frame = now.since_start().as_micros() % FRAME.as_micros();
        now + (FRAME - Duration::from_micros(into_frame as u64))
    }

    fn count(&self) -> u32 {
        if self.has_video {
            Video::frames()
        } else {
            (Instant::now().since_start().as_micros() / FRAME.as_micros()) as u32
        }
    }
}
