//! Time, sleep and timeouts, from the MPCore's global timer (Arm DDI 0407, chapter 4).

use core::ops::{Add, Sub};
use core::time::Duration;

use embedded_hal::delay::DelayNs;
use frazil_boot::{cpu, platform};
use tock_registers::interfaces::{Readable, Writeable};
use tock_registers::registers::ReadWrite;
use tock_registers::{register_bitfields, register_structs};

use crate::interrupt::{self, Source};
use crate::registers::registers_at;

const GLOBAL_TIMER_OFFSET: usize = 0x200;
const INTERRUPT: u8 = 27;
/// PERIPHCLK is a quarter of the 800 MHz processor clock. The 64-bit count lasts 2,900 years.
const NANOSECONDS_PER_TICK: u32 = 5;
pub(crate) const TICKS_PER_SECOND: u64 = 1_000_000_000 / NANOSECONDS_PER_TICK as u64;

register_structs! {
    Registers {
        (0x00 => count_low: ReadWrite<u32>),
        (0x04 => count_high: ReadWrite<u32>),
        (0x08 => control: ReadWrite<u32, Control::Register>),
        (0x0C => flag: ReadWrite<u32>),
        (0x10 => compare_low: ReadWrite<u32>),
        (0x14 => compare_high: ReadWrite<u32>),
        (0x18 => @END),
    }
}

register_bitfields![u32, Control [COUNT 0, COMPARE 1, INTERRUPT 2]];

fn registers() -> &'static Registers {
    // SAFETY: the MPCore has the timer at this offset. Each core has its own comparator.
    unsafe { registers_at(platform().private_peripherals + GLOBAL_TIMER_OFFSET) }
}

/// A moment, counted from the start of the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(u64);

impl Instant {
    /// The present.
    pub fn now() -> Self {
        let timer = registers();
        let high = timer.count_high.get();
        let low = timer.count_low.get();
        let high_afterwards = timer.count_high.get();
        // If the low word wrapped between the reads, that moment is as good as any.
        let low = if high == high_afterwards { low } else { 0 };
        Self(u64::from(high_afterwards) << 32 | u64::from(low))
    }

    /// How long ago this was.
    pub fn elapsed(self) -> Duration {
        Self::now() - self
    }

    /// How long after the start of the program this is.
    pub fn since_start(self) -> Duration {
        Duration::from_nanos(self.0 * u64::from(NANOSECONDS_PER_TICK))
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        let fraction = duration.subsec_nanos().div_ceil(NANOSECONDS_PER_TICK);
        let whole = duration.as_secs().saturating_mul(TICKS_PER_SECOND);
        Self((self.0 + u64::from(fraction)).saturating_add(whole))
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Self(self.0.saturating_sub(earlier.0)).since_start()
    }
}

/// What was waited for did not happen in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("timed out")]
pub struct TimedOut;

/// Starts the count, from core 0.
pub(crate) fn start() {
    interrupt::set_handler(INTERRUPT, disarm);
    start_this_core();
}

/// Lets the calling core sleep on it.
pub(crate) fn start_this_core() {
    disarm();
    interrupt::enable(INTERRUPT);
}

/// The calling core's comparator has no job but to end a sleep.
fn disarm() {
    registers().control.write(Control::COUNT::SET);
    registers().flag.set(1);
}

/// Sleeps until an interrupt or `deadline`, unless `is_ready` says that there is no need.
///
/// Interrupts are masked from the question to the sleep, so none can slip in between: a pending one
/// still ends WFI, and its handler runs before this returns.
pub fn sleep_unless(deadline: Instant, is_ready: impl FnOnce() -> bool) -> bool {
    cpu::without_interrupts(|| {
        if is_ready() {
            return true;
        }
        let timer = registers();
        // Core 1 runs no handler that would have done this.
        disarm();
        timer.compare_low.set(deadline.0 as u32);
        timer.compare_high.set((deadline.0 >> 32) as u32);
        // From r2p0 on the comparator also fires for a deadline that has passed.
        timer
            .control
            .write(Control::COUNT::SET + Control::COMPARE::SET + Control::INTERRUPT::SET);
        cpu::wait_for_interrupt();
        false
    })
}

/// Sleeps until `is_ready`, asking again after every interrupt. It runs with interrupts masked.
pub fn wait_until(timeout: Duration, is_ready: impl FnMut() -> bool) -> Result<(), TimedOut> {
    poll_until(timeout, timeout, is_ready)
}

/// Like [`wait_until`], for a `source` that raises its interrupt when it may be ready.
///
/// The interrupt needs no handler: it is masked when it fires, and unmasked for the next sleep.
/// `is_ready` should clear its cause.
pub fn wait_for<S: Source>(
    _source: &mut S,
    timeout: Duration,
    mut is_ready: impl FnMut() -> bool,
) -> Result<(), TimedOut> {
    wait_until(timeout, || {
        let ready = is_ready();
        if !ready {
            interrupt::enable(S::ID);
        }
        ready
    })
}

/// Like [`wait_until`], for a device with no interrupt: also asks every `interval`.
pub fn poll_until(
    timeout: Duration,
    interval: Duration,
    mut is_ready: impl FnMut() -> bool,
) -> Result<(), TimedOut> {
    let mut now = Instant::now();
    let deadline = now + timeout;
    while now < deadline {
        if sleep_unless(deadline.min(now + interval), &mut is_ready) {
            return Ok(());
        }
        now = Instant::now();
    }
    if is_ready() { Ok(()) } else { Err(TimedOut) }
}

/// Sleeps for `duration`, while interrupts are served.
pub fn sleep(duration: Duration) {
    let deadline = Instant::now() + duration;
    while Instant::now() < deadline {
        sleep_unless(deadline, || false);
    }
}

/// [`sleep`], for drivers that take an `embedded-hal` delay.
#[derive(Clone, Copy, Debug, Default)]
pub struct Delay;

impl DelayNs for Delay {
    fn delay_ns(&mut self, nanoseconds: u32) {
        sleep(Duration::from_nanos(nanoseconds.into()));
    }
}

/// Spins until `is_ready`, for use where interrupts cannot be relied on.
pub fn spin_until(timeout: Duration, mut is_ready: impl FnMut() -> bool) -> Result<(), TimedOut> {
    let deadline = Instant::now() + timeout;
    while !is_ready() {
        if Instant::now() >= deadline {
            return Err(TimedOut);
        }
    }
    Ok(())
}
