//! Where on the screen the packets fly, so that the text can keep out of their way.

use frazil_models::launch::{Forces, Generator, HEIGHT, Packet, Pair, WIDTH};
use frazil_registers::video::{TEXT_COLUMNS, TEXT_ROWS};
use serde::{Deserialize, Serialize};

/// The particles of a packet that stand for it, and how far each is followed.
const SAMPLES: u16 = 7;
const MOST_STEPS: usize = 400;
/// The size of a character, in pixels.
const CELL: Pair = Pair::new(WIDTH / TEXT_COLUMNS as i32, HEIGHT / TEXT_ROWS as i32);

/// A bit for each character that a flight passes behind, row by row.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Arcs([u128; TEXT_ROWS]);

impl Arcs {
    /// Adds the flights of a packet, as the model foretells them.
    pub fn add(&mut self, packet: &Packet, forces: Forces) {
        let mut generator = Generator::new(0);
        for sample in 0..SAMPLES {
            let index = (packet.count - 1) * sample / (SAMPLES - 1);
            let start = packet.emit(index, &mut generator);
            let flight = core::iter::successors(start, |particle| particle.step(forces));
            for particle in flight.take(MOST_STEPS).filter(|it| it.is_on_screen()) {
                let Pair { x, y } = particle.pixel();
                self.0[((HEIGHT - 1 - y) / CELL.y) as usize] |= 1 << (x / CELL.x);
            }
        }
    }

    /// How many of the characters in a block, or next to it, are crossed.
    pub fn crossings(&self, corner: Pair<usize>, size: Pair<usize>) -> u32 {
        let columns = ((1 << (size.x + 2)) - 1) << corner.x >> 1;
        let rows = self.0.iter().take(corner.y + size.y + 1);
        rows.skip(corner.y.saturating_sub(1))
            .map(|row| (row & columns).count_ones())
            .sum()
    }
}
