//! One reading against an axis, as SVG: a curve for each combination of the other axes.

use std::ops::Range;

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use super::across::{Across, Scale};
use super::grid::{Point, rounded};
use super::means::{Group, Mean};
use super::reference::Reference;

const SIZE: (u32, u32) = (720, 480);
const FONT: &str = "sans-serif";
/// Okabe and Ito's, which colour-blind readers can tell apart, without the yellow.
const COLORS: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x00, 0x00, 0x00),
];
const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);

pub struct Plot<'a> {
    column: &'a str,
    across: &'a Across,
    curves: Vec<Series>,
    references: Vec<Series>,
}

struct Series {
    label: String,
    /// From left to right.
    points: Vec<(f64, Mean)>,
}

impl<'a> Plot<'a> {
    /// `None` if no group has a mean in `column`. Each group's first value is that of `across`.
    pub fn new(
        column: &'a str,
        across: &'a Across,
        groups: &[Group],
        references: &[Reference],
    ) -> Option<Self> {
        let curves = gather(groups.iter().filter_map(|group| {
            let ((_, value), others) = group.point.0.split_first()?;
            let label = match others {
                [] => "this sweep".into(),
                _ => Point(others.to_vec()).to_string(),
            };
            Some((label, across.place(value)?, group.mean(column)?))
        }));
        let references = references.iter().filter(|known| known.column == column);
        let references = gather(references.map(|known| {
            let (value, error) = (known.y, None);
            (known.source.clone(), known.x, Mean { value, error })
        }));
        (!curves.is_empty()).then_some(Self {
            column,
            across,
            curves,
            references,
        })
    }

    pub fn to_svg(&self, caption: &str) -> anyhow::Result<String> {
        let places = self.points().map(|(x, _)| x);
        match &self.across.scale {
            Scale::Linear => self.draw(caption, around(places), 10),
            Scale::Logarithmic => {
                let Range { start, end } = around(places.map(f64::ln));
                self.draw(caption, (start.exp()..end.exp()).log_scale(), 10)
            }
            Scale::Words(words) => {
                self.draw(caption, -0.5..words.len() as f64 - 0.5, words.len() + 1)
            }
        }
    }

    fn draw<X>(&self, caption: &str, x_range: X, x_labels: usize) -> anyhow::Result<String>
    where
        X: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let mut svg = String::new();
        let paper = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        paper.fill(&WHITE)?;
        let y_range = around(self.points().flat_map(|(_, mean)| bar(mean)));
        let y_scale = y_range.start.abs().max(y_range.end.abs());
        let mut chart = ChartBuilder::on(&paper)
            .caption(caption, (FONT, 20))
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(72)
            .build_cartesian_2d(x_range, y_range)?;
        chart
            .configure_mesh()
            .x_desc(&self.across.name)
            .y_desc(self.column)
            .x_labels(x_labels)
            .x_label_formatter(&|&x| self.x_label(x))
            .y_label_formatter(&|&y| rounded(y, y_scale))
            .label_style((FONT, 16))
            .axis_desc_style((FONT, 18))
            .max_light_lines(0)
            .bold_line_style(GRID)
            .draw()?;

        let mut colors = COLORS.into_iter().cycle();
        for (curve, color) in self.curves.iter().zip(&mut colors) {
            if !matches!(self.across.scale, Scale::Words(_)) {
                chart.draw_series(LineSeries::new(curve.places(), color))?;
            }
            let uncertain = curve.points.iter().filter(|(_, mean)| mean.error.is_some());
            chart.draw_series(uncertain.map(|&(x, mean)| {
                let [low, high] = bar(mean);
                ErrorBar::new_vertical(x, low, mean.value, high, color.filled(), 7)
            }))?;
            let dot = move |at| Circle::new(at, 3, color.filled());
            chart
                .draw_series(curve.places().map(|at| Circle::new(at, 3, color.filled())))?
                .label(&curve.label)
                .legend(move |(x, y)| dot((x + 10, y)));
        }
        for (known, color) in self.references.iter().zip(colors) {
            let style = color.stroke_width(2);
            chart
                .draw_series(known.places().map(|at| Cross::new(at, 4, style)))?
                .label(&known.label)
                .legend(move |(x, y)| Cross::new((x + 10, y), 4, style));
        }
        if self.curves.len() + self.references.len() > 1 {
            chart
                .configure_series_labels()
                .position(self.free_corner())
                .label_font((FONT, 16))
                .background_style(WHITE.mix(0.85))
                .border_style(GRID)
                .draw()?;
        }
        paper.present()?;
        drop((chart, paper));
        Ok(svg)
    }

    fn points(&self) -> impl Iterator<Item = (f64, Mean)> {
        let all = self.curves.iter().chain(&self.references);
        all.flat_map(|series| series.points.iter().copied())
    }

    fn x_label(&self, x: f64) -> String {
        let places = self.points().map(|(x, _)| x.abs());
        match &self.across.scale {
            Scale::Linear => rounded(x, places.fold(x.abs(), f64::max)),
            Scale::Logarithmic => rounded(x, x),
            Scale::Words(words) => {
                let word = words.get(x.round() as usize);
                let word = word.filter(|_| (x - x.round()).abs() < 1e-6);
                word.cloned().unwrap_or_default()
            }
        }
    }

    /// The upper corner that the curves stay further from.
    fn free_corner(&self) -> SeriesLabelPosition {
        let rise = |curve: &Series| {
            let (first, last) = (curve.places().next()?, curve.places().last()?);
            Some(last.1 - first.1)
        };
        match self.curves.iter().filter_map(rise).sum::<f64>() > 0.0 {
            true => SeriesLabelPosition::UpperLeft,
            false => SeriesLabelPosition::UpperRight,
        }
    }
}

impl Series {
    fn places(&self) -> impl Iterator<Item = (f64, f64)> {
        self.points.iter().map(|&(x, mean)| (x, mean.value))
    }
}

/// Makes a series of the points that share a label.
fn gather(points: impl Iterator<Item = (String, f64, Mean)>) -> Vec<Series> {
    let mut all: Vec<Series> = Vec::new();
    for (label, x, mean) in points {
        match all.iter_mut().find(|series| series.label == label) {
            Some(series) => series.points.push((x, mean)),
            None => all.push(Series {
                label,
                points: vec![(x, mean)],
            }),
        }
    }
    for series in &mut all {
        series
            .points
            .sort_by(|one, other| one.0.total_cmp(&other.0));
    }
    all
}

fn bar(Mean { value, error }: Mean) -> [f64; 2] {
    [-1.0, 1.0].map(|side| value + side * error.unwrap_or_default())
}

/// A range with a margin around `values`, even if they are all the same.
fn around(values: impl Iterator<Item = f64>) -> Range<f64> {
    let widen = |(least, most): (f64, f64), value| (least.min(value), most.max(value));
    let (least, most) = values.fold((f64::MAX, f64::MIN), widen);
    let margin = match most - least {
        span if span > 1e-9 * most.abs() => 0.06 * span,
        _ => 0.1 * most.abs().max(1e-3),
    };
    least - margin..most + margin
}
