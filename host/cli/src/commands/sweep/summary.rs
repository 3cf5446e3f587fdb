//! What a sweep makes of its points together: means and plots.

use std::fs;
use std::path::PathBuf;

use super::across::Across;
use super::grid::{self, Axis, Point};
use super::means::{self, Group};
use super::plot::Plot;
use super::reference::{self, Reference};
use super::store::{MEANS, PLOTS_FOLDER, Store};
use super::table;
use super::trial::Outcome;
use crate::{Error, files};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Average over this varied name, and write the means with their standard errors
    #[arg(long, value_name = "NAME", value_parser = grid::name)]
    mean_over: Option<String>,
    /// Draw this column against the first varied name that is not averaged over
    #[arg(long, value_name = "COLUMN", value_parser = grid::name)]
    plot: Vec<String>,
    /// A CSV file of values to draw beside the sweep's own, such as published ones
    #[arg(long, value_name = "FILE", requires = "plot")]
    beside: Option<PathBuf>,
}

pub struct Summary<'a> {
    arguments: &'a Arguments,
    across: Option<Across>,
    references: Vec<Reference>,
}

impl<'a> Summary<'a> {
    /// Finds what is wrong before any point has run.
    pub fn plan(arguments: &'a Arguments, axes: &[Axis]) -> Result<Self, Error> {
        let Arguments {
            mean_over,
            plot,
            beside,
        } = arguments;
        let is_averaged = |axis: &&Axis| Some(&axis.name) == mean_over.as_ref();
        if let Some(name) = mean_over
            && axes
                .iter()
                .find(is_averaged)
                .is_none_or(|axis| axis.values.len() < 2)
        {
            return Err(Error::usage(format_args!(
                "--mean-over {name} needs several values of it, as from --vary {name}=1:8:8"
            )));
        }
        let across = axes.iter().find(|axis| !is_averaged(axis)).map(Across::of);
        if across.is_none() && !plot.is_empty() {
            return Err(Error::usage(
                "--plot needs a --vary that is not averaged over",
            ));
        }
        let references = match (beside, &across) {
            (Some(path), Some(across)) => reference::read(&super::read_text(path)?, across, plot)
                .map_err(|error| error.at(path.display()))?,
            _ => Vec::new(),
        };
        Ok(Self {
            arguments,
            across,
            references,
        })
    }

    /// Writes all that it can, and adds each file's path to `written`.
    pub fn write(
        &self,
        results: &[(&Point, &Outcome)],
        store: &Store,
        written: &mut Vec<PathBuf>,
    ) -> Result<(), Error> {
        let over = self.arguments.mean_over.as_deref();
        let groups = means::group(results, over);
        if over.is_some() {
            let rows = Vec::from_iter(groups.iter().map(Group::row));
            let path = store.folder().join(MEANS);
            files::write(&path, &table::write(&rows, &[])?)?;
            written.push(path);
        }
        let mut outcome = Ok(());
        for column in &self.arguments.plot {
            let path = self.plot(column, &groups, store);
            let path = path.map_err(|error| error.at(format_args!("--plot {column}")));
            outcome = outcome.and(path.map(|path| written.push(path)));
        }
        outcome
    }

    fn plot(&self, column: &str, groups: &[Group], store: &Store) -> Result<PathBuf, Error> {
        let across = self.across.as_ref().expect("`plan` has found one");
        let plot = Plot::new(column, across, groups, &self.references);
        let plot = plot.ok_or_else(|| no_such_column(groups))?;
        for group in groups.iter().filter(|group| group.mean(column).is_none()) {
            eprintln!(
                "note: the plot leaves out {}, where a run has no number for {column}",
                group.point
            );
        }
        let mut caption = format!("{column} against {}", across.name);
        if let Some(name) = &self.arguments.mean_over {
            caption += &format!(": mean over {name}, ± one standard error");
        }
        let svg = plot.to_svg(&caption).map_err(Error::line)?;
        let folder = store.folder().join(PLOTS_FOLDER);
        fs::create_dir_all(&folder).map_err(|cause| Error::line(cause).at(folder.display()))?;
        let path = folder.join(format!("{column}.svg"));
        files::write(&path, svg.as_bytes()).map(|()| path)
    }
}

fn no_such_column(groups: &[Group]) -> Error {
    let means = groups.iter().flat_map(Group::means);
    let mut names = Vec::from_iter(means.map(|(name, _)| name));
    names.sort_unstable();
    names.dedup();
    Error::usage(format_args!(
        "the columns of numbers are {}; the points are kept, so another --plot takes no time",
        names.join(", ")
    ))
}
