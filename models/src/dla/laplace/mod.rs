//! Dielectric breakdown (Niemeyer, Pietronero and Wiesmann, Physical Review Letters 52, 1984).
//!
//! Each bond from the cluster to an empty pixel breaks with a probability proportional to φ^η at
//! that pixel. The field is relaxed around each new site at once, and everywhere as soon as the
//! new sites have drawn a noticeable share of the flux.

mod field;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};

use super::list::List;
use super::storage::{Sink, Source, read, read_all};
use super::{Bounds, Cluster, FRESH, HEIGHT, Halt, Lean, Line, Particle, Pixel, WIDTH};
use crate::random::Random;
use field::Field;

/// The greatest exponent.
pub const MAX_ETA: f32 = 8.0;

const COLUMNS: usize = WIDTH as usize;
const ROWS: usize = HEIGHT as usize;

/// How far around a new site the field is relaxed, and with how many sweeps.
const LOCAL_RADIUS: i32 = 6;
const LOCAL_SWEEPS: usize = 6;
const _: () = assert!(LOCAL_RADIUS < field::MARGIN);
/// The whole field is solved again once new sites have taken this part of the flux. A staler field
/// grows a denser cluster.
const FLUX_DIVISOR: i64 = 16;
/// Cycles that bring a field near its solution from any start.
const SETTLING_CYCLES: u32 = 12;
/// A step cycles over about this many pixels at most, and leaves further cycles to the next steps.
const PIXELS_PER_STEP: i32 = 200_000;
/// The weight of a bond at the highest potential. Any may rise a hundredfold without overflow.
const PEAK_WEIGHT: f32 = (1 << 22) as f32;
/// At 90°, a bond that points uphill is favoured by this much, and one downhill held back.
const LEAN_STRENGTH: f32 = 0.5;

/// In place of a count of bonds, marks a pixel that has broken down.
const GROWN: u8 = 0x80;
/// In place of a count of bonds, marks a seed.
const SEED: u8 = 0x81;

/// What draws the discharge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(u8)]
pub enum Electrode {
    /// A conductor far away on every side.
    Around = 0,
    /// A uniform field down the screen, whose top edge is at the cluster's potential, as under a
    /// thundercloud.
    Below = 1,
}

/// What the next step depends on, beside the sites and the field.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Progress {
    random: Random,
    /// The flux that new sites may still draw before the next cycle.
    flux_left: i64,
    /// The highest potential next to the cluster after the last cycle.
    peak: i32,
    /// The exponent that the weights were made with.
    eta: f32,
    /// Cycles that the field needs before it can be trusted.
    cycles_due: u32,
    seeds: u32,
}

/// A discharge pattern on the screen's pixels.
#[derive(Zeroable)]
pub struct Laplace {
    progress: Progress,
    electrode: Electrode,
    /// In order of growth.
    sites: List<Pixel, { COLUMNS * ROWS }>,
    bounds: Bounds,
    field: Field,
    /// For each pixel, its number of bonds to the cluster, or [`GROWN`], or [`SEED`].
    bonds: [[u8; COLUMNS]; ROWS],
    weights: [[u32; COLUMNS]; ROWS],
    row_weights: [u64; ROWS],
}

impl Laplace {
    /// The smallest rectangle around the sites, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        (!self.sites.is_empty()).then_some(self.bounds)
    }

    /// The potential at a pixel next to the cluster, in arbitrary units.
    pub fn potential(&self, pixel: Pixel) -> f64 {
        self.field.potential(pixel).into()
    }

    /// Grows towards `electrode` from now on. It is not saved: aim a discharge before it is loaded.
    pub fn aim(&mut self, electrode: Electrode) {
        if core::mem::replace(&mut self.electrode, electrode) != electrode && !self.sites.is_empty()
        {
            self.field.reset(self.bounds, electrode);
            self.sites.iter().for_each(|&site| self.field.ground(site));
            self.progress.cycles_due = SETTLING_CYCLES;
        }
    }

    /// Adds one site, with the exponent `eta`.
    pub fn step(&mut self, eta: f32, lean: Lean) -> Result<(), Halt> {
        if self.sites.is_empty() {
            return Err(Halt::NoSeed);
        }
        if eta != self.progress.eta {
            self.progress.eta = eta;
            self.solve();
        }
        // At η = 0 the field has no say, so it waits until it has.
        let is_stale = self.progress.cycles_due > 0 || self.progress.flux_left < 0;
        if eta > 0.0 && (is_stale || self.total_weight() == 0) {
            self.solve();
        }
        let site = self.choose(lean).ok_or(Halt::OutOfRoom)?;
        self.progress.flux_left -= i64::from(self.field.potential(site));
        self.add(site, GROWN);
        let around = Bounds::of(site).grown(LOCAL_RADIUS);
        if eta > 0.0 {
            self.field.relax(around, LOCAL_SWEEPS);
        } else {
            self.progress.cycles_due = SETTLING_CYCLES;
        }
        self.weigh(around);
        Ok(())
    }

    fn solve(&mut self) {
        let area = self.bounds.grown(field::MARGIN);
        let affordable = (PIXELS_PER_STEP / (area.width() * area.height())) as u32;
        let cycles = self.progress.cycles_due.min(affordable).max(1);
        for _ in 0..cycles {
            self.field.cycle();
        }
        let (mut flux, mut peak) = (0, 1);
        let Bounds { min, max } = self.frontier();
        for y in min.y..max.y + 1 {
            let row = &self.bonds[y as usize][min.x as usize..=max.x as usize];
            for (x, &bonds) in (min.x..).zip(row) {
                if (1..GROWN).contains(&bonds) {
                    let potential = self.field.potential(Pixel::new(x, y)).max(0);
                    flux += i64::from(bonds) * i64::from(potential);
                    peak = peak.max(potential);
                }
            }
        }
        self.progress.cycles_due = self.progress.cycles_due.saturating_sub(cycles);
        self.progress.flux_left = flux / FLUX_DIVISOR;
        self.progress.peak = peak;
        self.weigh(self.frontier());
    }

    /// A rectangle around every pixel that could grow next.
    fn frontier(&self) -> Bounds {
        self.bounds.grown(1).within(Bounds::SCREEN)
    }

    /// Brings the weights in `area` up to date with the field.
    fn weigh(&mut self, area: Bounds) {
        let Bounds { min, max } = area.within(Bounds::SCREEN);
        let (scale, eta) = (1.0 / self.progress.peak.max(1) as f32, self.progress.eta);
        for y in min.y..max.y + 1 {
            let columns = min.x as usize..=max.x as usize;
            let bonds = &self.bonds[y as usize][columns.clone()];
            let weights = &mut self.weights[y as usize][columns];
            for (x, (&bonds, weight)) in (min.x..).zip(bonds.iter().zip(weights)) {
                if (1..GROWN).contains(&bonds) {
                    let strength = self.field.potential(Pixel::new(x, y)).max(0) as f32 * scale;
                    let new = (libm::powf(strength, eta) * PEAK_WEIGHT * f32::from(bonds)) as u32;
                    self.row_weights[y as usize] += u64::from(new);
                    self.row_weights[y as usize] -= u64::from(core::mem::replace(weight, new));
                }
            }
        }
    }

    fn total_weight(&self) -> u64 {
        let Bounds { min, max } = self.frontier();
        self.row_weights[min.y as usize..=max.y as usize]
            .iter()
            .sum()
    }

    /// Draws the next site by weight, and draws again if the lean turns it down.
    fn choose(&mut self, lean: Lean) -> Option<Pixel> {
        let total = self.total_weight();
        let corner = self.frontier().min;
        loop {
            let mut rest = self.progress.random.below(total);
            let y = pick(self.row_weights.iter().copied(), corner.y, &mut rest)?;
            let x = pick(
                self.weights[y as usize].iter().map(|&w| w.into()),
                corner.x,
                &mut rest,
            )?;
            let site = Pixel::new(x, y);
            if lean == Lean::LEVEL
                || self.progress.random.signed_unit().abs() < self.favour(site, lean)
            {
                return Some(site);
            }
        }
    }

    /// From 0 to 1, by how much the bonds to `site` point uphill.
    fn favour(&self, site: Pixel, lean: Lean) -> f32 {
        let downhill = Pixel::SIDES
            .iter()
            .filter(|&&side| self.mark(site.moved(side)) >= GROWN);
        let slope: f32 = downhill
            .map(|&(dx, dy)| dx as f32 * lean.x + dy as f32 * lean.y)
            .sum();
        (1.0 + LEAN_STRENGTH * slope / f32::from(self.mark(site))) / (1.0 + LEAN_STRENGTH)
    }

    fn mark(&self, pixel: Pixel) -> u8 {
        let row = self.bonds.get(pixel.y as usize);
        row.and_then(|row| row.get(pixel.x as usize))
            .copied()
            .unwrap_or(0)
    }

    fn add(&mut self, site: Pixel, mark: u8) {
        if self.sites.is_empty() {
            self.start_at(site);
        }
        self.sites.push(site);
        self.enter(site, mark);
    }

    /// Empties the maps and the field, for a cluster whose first site will be `site`.
    fn start_at(&mut self, site: Pixel) {
        self.bonds.as_flattened_mut().fill(0);
        self.weights.as_flattened_mut().fill(0);
        self.row_weights.fill(0);
        self.bounds = Bounds::of(site);
        self.field.reset(self.bounds, self.electrode);
    }

    /// Enters one of the sites in the maps and the field.
    fn enter(&mut self, site: Pixel, mark: u8) {
        if !self.bounds.contains(site) {
            self.bounds = self.bounds.including(site);
            self.field.cover(self.bounds);
        }
        self.field.ground(site);
        let (x, y) = (site.x as usize, site.y as usize);
        self.bonds[y][x] = mark;
        self.row_weights[y] -= u64::from(core::mem::take(&mut self.weights[y][x]));
        for next in Pixel::SIDES.map(|side| site.moved(side)) {
            if Bounds::SCREEN.contains(next) && self.mark(next) < GROWN {
                self.bonds[next.y as usize][next.x as usize] += 1;
            }
        }
    }
}

/// The index, from `first` on, of the weight in which `rest` runs out. Leaves what is left of it.
fn pick(weights: impl Iterator<Item = u64>, first: i32, rest: &mut u64) -> Option<i32> {
    let offset = weights.skip(first as usize).position(|weight| {
        let runs_out = *rest < weight;
        if !runs_out {
            *rest -= weight;
        }
        runs_out
    })?;
    Some(first + offset as i32)
}

impl Cluster for Laplace {
    fn clear(&mut self, stream: u32) {
        self.progress = Progress::zeroed();
        self.restart_stream(stream);
        self.sites.clear();
        self.bonds.as_flattened_mut().fill(0);
    }

    fn restart_stream(&mut self, stream: u32) {
        self.progress.random = Random::new(stream);
    }

    /// A seed on a grown site makes that site a seed.
    fn plant(&mut self, line: Line) -> Result<(), Halt> {
        if !line.is_within(Bounds::SCREEN) {
            return Err(Halt::OutOfRoom);
        }
        for pixel in line.pixels() {
            match self.mark(pixel) {
                SEED => continue,
                GROWN => self.bonds[pixel.y as usize][pixel.x as usize] = SEED,
                bonds => {
                    // A seed next to the cluster changes the field no more than growth does.
                    let cycles = if bonds > 0 { 1 } else { SETTLING_CYCLES };
                    self.progress.cycles_due = self.progress.cycles_due.max(cycles);
                    self.add(pixel, SEED);
                    self.weigh(Bounds::of(pixel).grown(1));
                }
            }
            self.progress.seeds += 1;
        }
        Ok(())
    }

    fn respawn(&mut self) {
        self.sites
            .retain(|site| self.bonds[site.y as usize][site.x as usize] == SEED);
        if let Some(&first) = self.sites.first() {
            self.start_at(first);
        }
        for index in 0..self.sites.len() {
            self.enter(self.sites[index], SEED);
            self.weigh(Bounds::of(self.sites[index]).grown(1));
        }
        self.progress.cycles_due = SETTLING_CYCLES;
    }

    fn seeds(&self) -> usize {
        self.progress.seeds as usize
    }

    fn size(&self) -> usize {
        self.sites.len()
    }

    fn particle(&self, index: usize) -> Particle {
        let site = self.sites[index];
        Particle {
            at: site.into(),
            shade: FRESH,
            is_seed: self.mark(site) == SEED,
        }
    }

    fn save(&self, sink: &mut Sink) {
        sink(bytes_of(&self.progress));
        sink(cast_slice(&self.sites));
        for sites in self.sites.chunks(COLUMNS) {
            let marks: heapless::Vec<u8, COLUMNS> = sites.iter().map(|&at| self.mark(at)).collect();
            sink(&marks);
        }
        if !self.sites.is_empty() {
            self.field.save(sink);
        }
    }

    fn load(&mut self, source: &mut Source) -> Option<()> {
        let progress: Progress = read(source)?;
        let (mut sites, mut seeds) = (read_all::<Pixel>(source)?, 0);
        while sites.len() > 0 {
            for &mark in source()? {
                let site = sites.next().filter(|&site| Bounds::SCREEN.contains(site))?;
                (matches!(mark, GROWN | SEED) && self.mark(site) < GROWN).then_some(())?;
                self.add(site, mark);
                seeds += u32::from(mark == SEED);
            }
        }
        let is_sound = progress.seeds == seeds
            && (0.0..=MAX_ETA).contains(&progress.eta)
            && progress.cycles_due <= SETTLING_CYCLES;
        self.progress = is_sound.then_some(progress)?;
        if !self.sites.is_empty() {
            self.field.load(source)?;
            self.weigh(self.frontier());
        }
        Some(())
    }
}
