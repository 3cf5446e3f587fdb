//! A strip chart of both angles and the shaking, a column for each frame.

use core::ops::Range;

use heapless::HistoryBuf;

use super::palette::{AXIS, PANEL, TRACE_SHAKE, TRACE_X, TRACE_Y};
use crate::scenes::dla::steering::Pose;

/// The column and row of text just above the chart.
pub const LEGEND: (usize, usize) = (1, 22);
const LEFT: usize = 8 * LEGEND.0;
const TOP: usize = 16 * (LEGEND.1 + 1);
const WIDTH: usize = 8 * 28;
/// Odd, so that there is a middle row. Each row is 2.25°.
const HEIGHT: usize = 81;
/// The variance that fills the chart, in g²: that of a sine wave of 2 g.
const FULL_VARIANCE: f32 = 2.0;

/// The chart's rows for one frame.
#[derive(Clone, Copy)]
struct Column {
    angles: [u8; 2],
    shake: u8,
}

#[derive(Default)]
pub struct Graph(HistoryBuf<Column, WIDTH>);

impl Graph {
    /// The rows of the screen that it covers.
    pub const ROWS: Range<usize> = TOP..TOP + HEIGHT;

    pub fn record(&mut self, pose: Pose) {
        let middle = (HEIGHT / 2) as f32;
        let shake = (pose.variance / FULL_VARIANCE).min(1.0);
        self.0.write(Column {
            angles: pose
                .degrees
                .map(|angle| (middle * (1.0 - angle / 90.0) + 0.5) as u8),
            shake: (HEIGHT as f32 * (1.0 - shake) + 0.5) as u8,
        });
    }

    /// Gives `put` each column and palette index of its part of row `y`, one of
    /// [`ROWS`](Self::ROWS). The newest is on the right.
    pub fn paint(&self, y: usize, mut put: impl FnMut(usize, u8)) {
        let row = (y - TOP) as u8;
        let is_axis = usize::from(row) % (HEIGHT / 2) == 0;
        let ground = if is_axis { AXIS } else { PANEL };
        let oldest = LEFT + WIDTH - self.0.len();
        (LEFT..oldest).for_each(|x| put(x, ground));
        let mut last = None;
        for (x, &column) in (oldest..).zip(self.0.oldest_ordered()) {
            let before: Column = last.replace(column).unwrap_or(column);
            let crosses = |axis: usize| {
                let (from, to) = (before.angles[axis], column.angles[axis]);
                (from.min(to)..=from.max(to)).contains(&row)
            };
            let index = if crosses(0) {
                TRACE_X
            } else if crosses(1) {
                TRACE_Y
            } else if row >= column.shake {
                TRACE_SHAKE
            } else {
                ground
            };
            put(x, index);
        }
    }
}
