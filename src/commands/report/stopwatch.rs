//! Times a piece of work in two ways, since the cycle counter stops while the core sleeps.

use core::fmt;
use core::time::Duration;

use frazil_hal::cycles::CycleCounter;
use frazil_hal::timer::Instant;

use crate::Result;

pub struct Cost {
    cycles: u32,
    time: Duration,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cycles={} us={}", self.cycles, self.time.as_micros())
    }
}

pub fn measure(counter: &CycleCounter, work: impl FnOnce() -> Result) -> Result<Cost> {
    let (start, first_cycle) = (Instant::now(), counter.now());
    work()?;
    Ok(Cost {
        cycles: counter.now().wrapping_sub(first_cycle),
        time: start.elapsed(),
    })
}
