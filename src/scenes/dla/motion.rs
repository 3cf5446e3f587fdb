//! How the board is tilted and shaken, from the accelerometers' samples.

use frazil_bsp::sensors::{self, Accelerometers, Fault, Source};
use frazil_models::dla::motion::{Acceleration, Shake, Tilt};

const _: () = assert!(Acceleration::G == sensors::Acceleration::G);

pub struct Motion {
    source: Source,
    samples: u64,
    tilt: Tilt,
    shake: Shake,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            source: Err(Fault::Missing),
            samples: 0,
            tilt: Tilt::new(),
            shake: Shake::new(),
        }
    }
}

impl Motion {
    /// Takes in the samples since the last call.
    pub fn update(&mut self, accelerometers: &mut Accelerometers) {
        accelerometers.update(|time, sensors::Acceleration { x, y, z }| {
            let milliseconds = time.since_start().as_millis() as u32;
            self.tilt.add(Acceleration { x, y, z }, milliseconds);
            self.shake.add(Acceleration { x, y, z }, milliseconds);
            self.samples += 1;
        });
        self.source = accelerometers.source();
    }

    /// Where the samples come from, or why there are none.
    pub fn source(&self) -> Source {
        self.source
    }

    /// How many samples have been taken in since power-up.
    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// How far the right and the bottom edge are lowered. Without samples, the board is level.
    pub fn degrees(&self) -> [f32; 2] {
        self.source.map_or([0.0; 2], |_| self.tilt.degrees())
    }

    /// The variance of the recent acceleration along z, in g².
    pub fn variance(&self) -> f32 {
        self.source.map_or(0.0, |_| self.shake.variance())
    }
}
