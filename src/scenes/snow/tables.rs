//! What `dump` prints.

use core::fmt::{self, Display};

use frazil_models::snow::gravner::UNIT;
use frazil_models::snow::picture::Area;
use frazil_models::snow::{Cell, Lattice, ONE, Tag};

use super::Snow;
use super::growth::Sample;
use crate::console::Output;
use crate::scenes::{Context, Table};
use crate::{Result, refuse};

const ICE: Table<Snow> = Table::new("ice", "col,row", |snow, index, context, out| {
    ice_row(snow, index, "", context, out)
});
/// A third column marks the square lattice, so that nobody draws its cells as hexagons.
const SQUARE_ICE: Table<Snow> =
    Table::new("ice", "col,row,neighbours", |snow, index, context, out| {
        ice_row(snow, index, ",8", context, out)
    });
const RELIEF: Table<Snow> = Table::new("relief", "col,row,height,color", relief_row);
const FIELD: Table<Snow> = Table::new("field", "col,row,s", field_row);
const MASS: Table<Snow> = Table::new("mass", "col,row,attached,boundary,crystal,vapour", mass_row);
const GROWTH: Table<Snow> = Table::new("growth", "step,radius,ice,mass", growth_row);

pub fn on(lattice: Lattice) -> &'static [Table<Snow>] {
    match lattice {
        Lattice::Hex => &[ICE, FIELD, MASS, RELIEF, GROWTH],
        Lattice::Square => &[SQUARE_ICE, FIELD, MASS, GROWTH],
    }
}

fn ice_row(
    snow: &Snow,
    index: usize,
    mark: &str,
    context: &mut Context,
    out: &mut dyn Output,
) -> Result<bool> {
    visit_ice(snow, index, context, |Cell { col, row }, _| {
        writeln!(out, "{col},{row}{mark}");
    })
}

fn relief_row(
    snow: &mut Snow,
    index: usize,
    context: &mut Context,
    out: &mut dyn Output,
) -> Result<bool> {
    visit_ice(snow, index, context, |Cell { col, row }, tag| {
        let color = snow.palette.color_of(tag.ink()).unwrap_or_default();
        writeln!(out, "{col},{row},{},#{color:06x}", tag.height());
    })
}

fn field_row(
    snow: &mut Snow,
    index: usize,
    context: &mut Context,
    out: &mut dyn Output,
) -> Result<bool> {
    let grid = &snow.grid;
    visit(snow, grid.area(), index, |cell @ Cell { col, row }| {
        let state = grid.get(cell, context.fpga)?;
        if !state.is_ice() {
            let water = match grid.config().is_gravner() {
                true => decimal(grid.masses(cell).stores().map(u64::from).iter().sum(), UNIT),
                false => decimal(state.s().into(), ONE),
            };
            writeln!(out, "{col},{row},{water}");
        }
        Ok(())
    })
}

fn mass_row(snow: &mut Snow, index: usize, _: &mut Context, out: &mut dyn Output) -> Result<bool> {
    if !snow.grid.config().is_gravner() {
        refuse!("only model gravner has masses; try dump ice or dump field");
    }
    visit(snow, snow.grid.area(), index, |cell @ Cell { col, row }| {
        let masses = snow.grid.masses(cell);
        let [b, c, d] = masses.stores().map(|mass| decimal(mass.into(), UNIT));
        writeln!(
            out,
            "{col},{row},{},{b},{c},{d}",
            u8::from(masses.is_attached)
        );
        Ok(())
    })
}

fn growth_row(
    snow: &mut Snow,
    index: usize,
    context: &mut Context,
    out: &mut dyn Output,
) -> Result<bool> {
    let mut samples = snow
        .growth
        .samples(&snow.grid, context.step(), context.fpga);
    let Some(Sample {
        step,
        radius,
        ice,
        mass,
    }) = samples.nth(index)
    else {
        return Ok(false);
    };
    writeln!(out, "{step},{radius},{ice},{}", decimal(mass, UNIT));
    Ok(true)
}

/// Has `write` write the cell at `index` of an area, if the grid has it, and tells whether there
/// may be more.
fn visit(
    snow: &Snow,
    area: Area,
    index: usize,
    write: impl FnOnce(Cell) -> Result,
) -> Result<bool> {
    let cell = area.cell(index);
    cell.filter(|&cell| snow.grid.domain().contains(cell))
        .map(write)
        .transpose()?;
    Ok(cell.is_some())
}

/// The same for the box around the ice, of which only ice is written.
fn visit_ice(
    snow: &Snow,
    index: usize,
    context: &mut Context,
    write: impl FnOnce(Cell, Tag),
) -> Result<bool> {
    visit(snow, snow.grid.icy_area(), index, |cell| {
        if let Some(tag) = snow.grid.tag(cell, context.fpga)? {
            write(cell, tag);
        }
        Ok(())
    })
}

/// `value` / `one` to four decimals, without the cost of formatting a float.
pub fn decimal(value: u64, one: u32) -> impl Display {
    const SCALE: u64 = 10_000;
    let (bits, half) = (one.ilog2(), u64::from(one / 2));
    let fraction = ((value & u64::from(one - 1)) * SCALE + half) >> bits;
    let (whole, fraction) = (
        (value >> bits) + u64::from(fraction == SCALE),
        fraction as u32 % SCALE as u32,
    );
    fmt::from_fn(move |f| write!(f, "{whole}.{fraction:04}"))
}
