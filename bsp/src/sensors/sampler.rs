//! Reads a part at a steady rate, whatever the main loop is doing.
//!
//! Each tick collects the transaction that the last one began, and begins the next. The controller
//! works in between, so the handler never waits.

use core::task::Poll;
use core::time::Duration;

use embedded_hal::i2c::Operation;
use frazil_hal::i2c::{Error, I2c};
use frazil_hal::interrupt::Handler;
use frazil_hal::peripherals::PrivateTimer;
use frazil_hal::sync::Shared;
use frazil_hal::ticker::Ticker;
use frazil_hal::timer::Instant;
use heapless::Deque;

use super::part::{Acceleration, Block, Chip, Part};

/// A quarter of a second at the highest rate. Beyond that the oldest give way.
const BACKLOG: usize = 256;
/// A transaction takes 0.3 ms.
const TIMEOUT: Duration = Duration::from_millis(10);

static SAMPLER: Shared<Option<Sampler>> = Shared::new(None);

struct Sampler {
    bus: I2c,
    part: Part,
    block: Block,
    /// When the transaction under way began, or why there is none.
    began: Result<Instant, Error>,
    samples: Deque<(Instant, Acceleration), BACKLOG>,
}

impl Sampler {
    /// Runs `work` on the bus and the transaction that reads a block.
    fn reading<T>(&mut self, work: impl FnOnce(&mut I2c, &mut [Operation]) -> T) -> T {
        let register = [self.part.block];
        let mut operations = [
            Operation::Write(&register),
            Operation::Read(&mut self.block),
        ];
        work(&mut self.bus, &mut operations)
    }

    fn begin(&mut self) -> Result<Instant, Error> {
        let address = self.part.address;
        self.reading(|bus, operations| bus.begin(address, operations))?;
        Ok(Instant::now())
    }

    fn tick(&mut self, began: Instant) -> Result<Instant, Error> {
        match self.reading(I2c::poll)? {
            Poll::Ready(()) => {}
            // A tick that was served late leaves the next one little time.
            Poll::Pending if began.elapsed() < TIMEOUT => return Ok(began),
            Poll::Pending => return Err(Error::Stuck),
        }
        if let Some(acceleration) = (self.part.decode)(self.block) {
            if self.samples.is_full() {
                self.samples.pop_front();
            }
            let _ = self.samples.push_back((began, acceleration));
        }
        self.begin()
    }
}

impl Handler<PrivateTimer> for Sampler {
    fn on_interrupt() {
        SAMPLER.with(|slot| {
            if let Some(sampler) = slot {
                sampler.began = sampler.began.and_then(|began| sampler.tick(began));
            }
        });
    }
}

/// Starts reading `part`. [`stop`] any other first.
pub fn start(ticker: &mut Ticker, bus: I2c, part: Part, hertz: u32) {
    let mut sampler = Sampler {
        bus,
        part,
        block: Block::default(),
        began: Err(Error::Stuck),
        samples: Deque::new(),
    };
    sampler.began = sampler.begin();
    SAMPLER.with(|slot| *slot = Some(sampler));
    ticker.start::<Sampler>(hertz);
}

/// Stops, and gives back the bus, idle, with the part that was on it.
pub fn stop(ticker: &mut Ticker) -> Option<(I2c, Chip)> {
    let mut sampler = SAMPLER.with(Option::take)?;
    ticker.stop();
    if sampler.began.is_ok() {
        // The bus's next user finds any fault again.
        let _ = sampler.reading(I2c::finish);
    }
    Some((sampler.bus, sampler.part.chip))
}

/// Takes the oldest sample. After the last comes the error that ended them, if one did.
pub fn next() -> Result<Option<(Instant, Acceleration, Chip)>, Error> {
    SAMPLER.with(|slot| {
        let Some(sampler) = slot else { return Ok(None) };
        match sampler.samples.pop_front() {
            Some((time, acceleration)) => Ok(Some((time, acceleration, sampler.part.chip))),
            None => sampler.began.map(|_| None),
        }
    })
}
