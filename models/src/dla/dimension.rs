//! Two estimators of fractal dimension.

use heapless::Vec;

use super::{Bounds, HEIGHT, Pixel, Point, WIDTH};

/// Estimates D in N ∝ Rg^D from the way that one cluster's radius of gyration has grown.
///
/// The fit covers the last two decades of N.
#[derive(Clone, Debug, Default)]
pub struct Gyration {
    count: usize,
    sum: [i64; 2],
    sum_of_squares: i64,
    next_sample: usize,
    /// (ln N, ln Rg), with N growing by an eighth each time.
    samples: Vec<(f64, f64), { Self::SAMPLES }>,
}

impl Gyration {
    /// Enough for four million particles.
    const SAMPLES: usize = 104;
    /// Smaller clusters show the size of a particle more than the shape of the whole.
    const SMALLEST: usize = 20;
    const FEWEST_SAMPLES: usize = 8;
    /// Fraction bits kept of a coordinate, so that a million squares fit their sum.
    const BITS: u32 = 6;

    /// Adds the next particle to stick.
    pub fn add(&mut self, at: Point) {
        let [x, y] = [at.x, at.y].map(|raw| i64::from(raw >> (Point::BITS - Self::BITS)));
        self.count += 1;
        self.sum = [self.sum[0] + x, self.sum[1] + y];
        self.sum_of_squares += x * x + y * y;
        if self.count >= self.next_sample.max(Self::SMALLEST) {
            let sample = (libm::log(self.count as f64), libm::log(self.radius()));
            // Past the last sample the estimate stands still.
            let _ = self.samples.push(sample);
            self.next_sample = self.count + self.count / 8;
        }
    }

    /// The radius of gyration, in pixels, which is 0 for no particles.
    pub fn radius(&self) -> f64 {
        let mean = |sum: i64| sum as f64 / self.count.max(1) as f64;
        let [x, y] = self.sum.map(mean);
        let variance = mean(self.sum_of_squares) - x * x - y * y;
        libm::sqrt(variance.max(0.0)) / f64::from(1 << Self::BITS)
    }

    /// The estimate, once there are about fifty particles.
    pub fn dimension(&self) -> Option<f64> {
        let first = self.samples.last()?.0 - libm::log(100.0);
        let recent = &self.samples[self.samples.partition_point(|sample| sample.0 < first)..];
        (recent.len() >= Self::FEWEST_SAMPLES).then(|| 1.0 / slope(recent))
    }
}

impl FromIterator<Point> for Gyration {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut gyration = Self::default();
        points.into_iter().for_each(|at| gyration.add(at));
        gyration
    }
}

/// Estimates D from the number of boxes, 4 to 32 pixels wide, that the pixels on the screen touch.
///
/// It needs no history and no single centre, but reads low on a small cluster.
#[derive(Clone, Debug)]
pub struct Boxes {
    /// For each size, a bit for each box that is touched.
    touched: [[[u32; Self::WORDS]; Self::ROWS]; Self::SIZES],
    counts: [u32; Self::SIZES],
}

impl Boxes {
    const SIZES: usize = 4;
    /// The smallest box is 2^`SMALLEST_BITS` pixels wide.
    const SMALLEST_BITS: usize = 2;
    const WORDS: usize = WIDTH as usize / (32 << Self::SMALLEST_BITS);
    const ROWS: usize = HEIGHT as usize >> Self::SMALLEST_BITS;
    const FEWEST: u32 = 16;

    /// Adds a pixel, unless it is off the screen.
    #[inline]
    pub fn add(&mut self, pixel: Pixel) {
        if !Bounds::SCREEN.contains(pixel) {
            return;
        }
        for (size, (rows, count)) in self.touched.iter_mut().zip(&mut self.counts).enumerate() {
            let [x, y] =
                [pixel.x, pixel.y].map(|axis| axis as usize >> (Self::SMALLEST_BITS + size));
            let (word, bit) = (&mut rows[y][x / 32], 1 << (x % 32));
            // A box that was touched already lies in boxes that were.
            if *word & bit != 0 {
                return;
            }
            *word |= bit;
            *count += 1;
        }
    }

    /// The estimate, once the pixels are spread widely enough.
    pub fn dimension(&self) -> Option<f64> {
        let sample = |size: usize| (-(size as f64), libm::log2(self.counts[size].into()));
        let samples: [_; Self::SIZES] = core::array::from_fn(sample);
        (self.counts[0] >= Self::FEWEST).then(|| slope(&samples))
    }
}

impl Default for Boxes {
    fn default() -> Self {
        Self {
            touched: [[[0; _]; _]; _],
            counts: [0; _],
        }
    }
}

/// The slope of the least-squares line through `samples`.
fn slope(samples: &[(f64, f64)]) -> f64 {
    let mean_x = samples.iter().map(|(x, _)| x).sum::<f64>() / samples.len() as f64;
    let covariance: f64 = samples.iter().map(|(x, y)| (x - mean_x) * y).sum();
    let variance: f64 = samples
        .iter()
        .map(|(x, _)| (x - mean_x) * (x - mean_x))
        .sum();
    covariance / variance
}
