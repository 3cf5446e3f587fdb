//! The board's acceleration, at a steady rate: from an MPU6050 on the LTC header while there is one,
//! and otherwise from the board's own ADXL345.

#![forbid(unsafe_code)]

mod adxl345;
mod mpu6050;
mod part;
mod sampler;

use core::time::Duration;

use frazil_hal::i2c::{Error, I2c};
use frazil_hal::ticker::Ticker;
use frazil_hal::timer::Instant;

use part::Part;
pub use part::{Acceleration, Chip};

/// How often to look for a part on the header, and to try again after a fault.
const SEARCH_INTERVAL: Duration = Duration::from_millis(500);
/// A part that has had no new sample for so long is stuck.
const SILENCE: Duration = Duration::from_millis(200);

/// Why there are no samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// No part answers.
    #[error("the accelerometer does not answer")]
    Missing,
    /// One answers, but takes no new samples.
    #[error("the accelerometer is stuck: it takes no new samples")]
    Stuck,
    /// Something holds a wire of the bus low.
    #[error("the accelerometer's I2C bus is stuck")]
    BusStuck,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::NoAcknowledge(_) => Self::Missing,
            _ => Self::BusStuck,
        }
    }
}

/// The part that gives the samples.
pub type Source = Result<Chip, Fault>;

/// Both buses, and whichever part on them is best.
pub struct Accelerometers {
    /// Each is here unless the sampler has it.
    on_board: Option<I2c>,
    header: Option<I2c>,
    ticker: Ticker,
    /// The sampling rate, while it runs.
    hertz: Option<u32>,
    source: Source,
    last_heard: Instant,
    next_search: Instant,
}

impl Accelerometers {
    /// Takes the buses and the ticker, and leaves them at rest.
    pub fn new(accelerometer_bus: I2c, header_bus: I2c, ticker: Ticker) -> Self {
        Self {
            on_board: Some(accelerometer_bus),
            header: Some(header_bus),
            ticker,
            hertz: None,
            source: Err(Fault::Missing),
            last_heard: Instant::default(),
            next_search: Instant::default(),
        }
    }

    /// Samples so many times a second, up to 1,000, from now on.
    pub fn run(&mut self, hertz: u32) {
        if self.hertz != Some(hertz) {
            self.stop();
            self.hertz = Some(hertz);
            self.search(hertz);
        }
    }

    /// Stops sampling, and leaves both buses idle.
    pub fn stop(&mut self) {
        self.release();
        self.hertz = None;
    }

    /// Hands over the samples since the last call, and follows parts as they come and go.
    pub fn update(&mut self, take: impl FnMut(Instant, Acceleration)) {
        let Some(hertz) = self.hertz else { return };
        if self.take_samples(take).is_err() {
            self.release();
            self.search(hertz);
        } else if self.is_sampling() && self.last_heard.elapsed() > SILENCE {
            // Setting it up again revives a part that has lost its power for a moment.
            self.source = Err(Fault::Stuck);
            self.release();
        } else if Instant::now() >= self.next_search {
            self.search(hertz);
        }
    }

    /// Where the samples come from, or why there are none.
    pub fn source(&self) -> Source {
        self.source
    }

    fn is_sampling(&self) -> bool {
        self.on_board.is_none() || self.header.is_none()
    }

    fn take_samples(&mut self, mut take: impl FnMut(Instant, Acceleration)) -> Result<(), Error> {
        while let Some((time, acceleration, chip)) = sampler::next()? {
            take(time, acceleration);
            self.last_heard = time;
            self.source = Ok(chip);
        }
        Ok(())
    }

    /// Moves on to a better part, if there is one. This sleeps for 0.1 ms if there is not.
    fn search(&mut self, hertz: u32) {
        self.next_search = Instant::now() + SEARCH_INTERVAL;
        let Some(header) = &mut self.header else {
            return;
        };
        // Whatever is wrong on the header, the board's own part may still work.
        if let Ok(Some(part)) = mpu6050::start(header) {
            self.release();
            self.adopt(part, hertz);
        } else if let Some(on_board) = &mut self.on_board {
            match adxl345::start(on_board, hertz) {
                Ok(Some(part)) => self.adopt(part, hertz),
                Ok(None) => self.source = Err(Fault::Missing),
                Err(error) => self.source = Err(error.into()),
            }
        }
    }

    fn bus_of(&mut self, chip: Chip) -> &mut Option<I2c> {
        match chip {
            Chip::Adxl345 => &mut self.on_board,
            Chip::Mpu6050 => &mut self.header,
        }
    }

    fn adopt(&mut self, part: Part, hertz: u32) {
        // A stuck part answers too, so only a sample clears that fault.
        if self.source != Err(Fault::Stuck) {
            self.source = Ok(part.chip);
        }
        self.last_heard = Instant::now();
        if let Some(bus) = self.bus_of(part.chip).take() {
            sampler::start(&mut self.ticker, bus, part, hertz);
        }
    }

    fn release(&mut self) {
        if let Some((bus, chip)) = sampler::stop(&mut self.ticker) {
            *self.bus_of(chip) = Some(bus);
        }
    }
}
