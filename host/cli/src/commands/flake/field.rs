//! A value for each cell of a box on the hexagonal grid.

use std::ops::Range;

/// A column and a row.
pub type Spot = (i32, i32);

/// Outside its box, every cell has the default value.
#[derive(Clone, Debug, PartialEq)]
pub struct Field<T> {
    pub cols: Range<i32>,
    pub rows: Range<i32>,
    values: Vec<T>,
}

/// Which cells are ice.
pub type Ice = Field<bool>;

impl<T: Copy + Default> Field<T> {
    /// The smallest box with a `margin` around those cells.
    pub fn around(spots: impl Iterator<Item = Spot> + Clone, margin: i32) -> Self {
        let [cols, rows] = [|spot: Spot| spot.0, |spot: Spot| spot.1].map(|axis| {
            let all = spots.clone().map(axis);
            all.clone().min().unwrap_or(0) - margin..all.max().unwrap_or(0) + 1 + margin
        });
        let values = vec![T::default(); cols.len() * rows.len()];
        Self { cols, rows, values }
    }

    pub fn get(&self, spot: Spot) -> T {
        self.index(spot)
            .map_or_else(T::default, |index| self.values[index])
    }

    /// Sets a cell of the box.
    pub fn set(&mut self, spot: Spot, value: T) {
        let index = self.index(spot).expect("the box has room");
        self.values[index] = value;
    }

    /// The cells of the box, column by column.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + use<T> {
        let rows = self.rows.clone();
        (self.cols.clone()).flat_map(move |col| rows.clone().map(move |row| (col, row)))
    }

    /// The same box, with what `value` gives for each cell.
    pub fn map<U>(&self, value: impl FnMut(Spot) -> U) -> Field<U> {
        Field {
            cols: self.cols.clone(),
            rows: self.rows.clone(),
            values: self.spots().map(value).collect(),
        }
    }

    fn index(&self, (col, row): Spot) -> Option<usize> {
        let index = || {
            (col - self.cols.start) as usize * self.rows.len() + (row - self.rows.start) as usize
        };
        (self.cols.contains(&col) && self.rows.contains(&row)).then(index)
    }
}

impl Ice {
    /// Those cells, in a box with a `margin` around them.
    pub fn of(spots: impl Iterator<Item = Spot> + Clone, margin: i32) -> Self {
        let mut ice = Self::around(spots.clone(), margin);
        spots.for_each(|spot| ice.set(spot, true));
        ice
    }

    /// The cells that are ice.
    pub fn cells(&self) -> impl Iterator<Item = Spot> + Clone {
        self.spots().filter(|&spot| self.get(spot))
    }
}
