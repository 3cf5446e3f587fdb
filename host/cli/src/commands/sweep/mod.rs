//! `frazil sweep`: one script over a grid of values, each point on a virtual board of its own.

mod across;
mod earlier;
mod grid;
mod means;
mod plot;
mod reference;
mod sheet;
mod store;
mod summary;
mod table;
mod trial;
mod undone;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use grid::{Axis, Point};
use sheet::Sheet;
use store::Store;
use summary::Summary;
use trial::{Condition, Outcome, Trial};

use crate::script::Script;
use crate::signals::{self, Interruption};
use crate::{Error, ErrorKind, files};

const MAX_FILE_BYTES: usize = 1 << 20;
const PROGRESS_TEMPLATE: &str = "{wide_bar} {pos}/{len} points, {elapsed}, about {eta} left";

/// What `frazil sweep` takes.
#[derive(clap::Args)]
pub struct Arguments {
    /// The script, in which {NAME} stands for each varied value
    script: PathBuf,
    /// NAME=A,B,C or NAME=FROM:TO:COUNT[:log]. The first runs across the sheet, the others down
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    vary: Vec<Axis>,
    /// After the script, let the scene play until `status` has this line, such as paused=true
    #[arg(long, value_name = "NAME=VALUE")]
    until: Option<Condition>,
    #[command(flatten)]
    summary: summary::Arguments,
    /// The folder for the results. Points that it holds are not run again; an earlier table is kept
    #[arg(short, long, value_name = "FOLDER", default_value = "sweep")]
    output: PathBuf,
    /// How many boards run at once [default: one a core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Fail a point after so much emulated time
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = super::seconds, allow_negative_numbers = true)]
    timeout: Duration,
}

/// Runs the points that are still missing, then writes the contact sheet, tables and plots.
pub fn execute(arguments: &Arguments) -> Result<(), Error> {
    let script = read_text(&arguments.script)?;
    let points = grid::points(&arguments.vary, &script)?;
    let trials = points.into_iter().map(|point| Trial {
        name: arguments.script.to_string_lossy().into_owned(),
        script: point.fill(&script),
        point,
        until: arguments.until.clone(),
        timeout: arguments.timeout,
    });
    let trials: Vec<Trial> = trials.collect();
    trials.iter().try_for_each(Trial::check)?;
    undone::check(&script, &trials)?;
    let summary = Summary::plan(&arguments.summary, &arguments.vary)?;

    let store = Store::open(&arguments.output)?;
    let mut outcomes = recall(&trials, &store)?;
    let interruption = Interruption::default();
    signals::quit_on_signals(&interruption.0)?;
    let cores = || thread::available_parallelism().ok();
    let jobs = arguments.jobs.or_else(cores).map_or(1, NonZero::get);
    run_missing(&trials, &mut outcomes, &store, jobs, &interruption);

    let points = trials.iter().map(|trial| &trial.point);
    let results = Vec::from_iter(points.zip(outcomes.iter().map(Option::as_ref)));
    let ended = (results.iter()).filter_map(|&(point, outcome)| Some((point, outcome?)));
    let ended = Vec::from_iter(ended);
    let (table_path, sheet_path) = (store.table_path(), store.sheet_path());
    files::write(&table_path, &table::to_csv(&ended)?)?;
    store::write_png(
        &sheet_path,
        &draw_sheet(&arguments.vary, &results, &store)?.image,
    )?;
    let mut written = vec![sheet_path, table_path];
    let summed_up = summary.write(&ended, &store, &mut written);
    announce(&written);

    let (done, all) = (ended.len(), trials.len());
    match ended.iter().filter(|(_, outcome)| outcome.is_err()).count() {
        _ if done < all => Err(Error::new(
            ErrorKind::Interrupted,
            format_args!("interrupted after {done} of {all} points; the same command resumes"),
        )),
        0 => summed_up,
        failed => Err(Error::line(format_args!("{failed} of {all} points failed"))),
    }
}

fn read_text(path: &Path) -> Result<String, Error> {
    let mut text = String::new();
    for line in Script::open(path, &Interruption::default())? {
        text.extend([&line?.text, "\n"]);
        if text.len() > MAX_FILE_BYTES {
            let limit = format!("a sweep reads at most {MAX_FILE_BYTES} bytes of a file");
            return Err(Error::usage(limit).at(path.display()));
        }
    }
    Ok(text)
}

fn announce(written: &[PathBuf]) {
    let names = Vec::from_iter(written.iter().map(|path| path.to_string_lossy()));
    if let Some((last, others)) = names.split_last() {
        eprintln!("wrote {} and {last}", others.join(", "));
    }
}

/// The outcomes that the folder holds already. What this sweep would not carry on is set aside.
fn recall(trials: &[Trial], store: &Store) -> Result<Vec<Option<Outcome>>, Error> {
    let outcomes = Vec::from_iter(trials.iter().map(|trial| store.recall(trial).map(Ok)));
    let done = trials
        .iter()
        .zip(&outcomes)
        .filter(|(_, old)| old.is_some());
    let done = Vec::from_iter(done.map(|(trial, _)| &trial.point));
    if let Some(folder) = earlier::set_aside(store, &done)? {
        eprintln!("the earlier results are kept in {}", folder.display());
    }
    if !done.is_empty() {
        eprintln!(
            "resuming: {} of {} points are done",
            done.len(),
            trials.len()
        );
    }
    Ok(outcomes)
}

/// Fills in the outcomes that are missing, but for those that an interruption cuts short.
fn run_missing(
    trials: &[Trial],
    outcomes: &mut [Option<Outcome>],
    store: &Store,
    jobs: usize,
    interruption: &Interruption,
) {
    let mut missing: Vec<_> = trials.iter().zip(outcomes).collect();
    missing.retain(|(_, outcome)| outcome.is_none());
    let count = missing.len();

    let style = ProgressStyle::with_template(PROGRESS_TEMPLATE).expect("the template is valid");
    let progress = ProgressBar::new(count as u64).with_style(style);
    progress.enable_steady_tick(Duration::from_secs(1));
    let queue = Mutex::new(missing.into_iter());
    let next = || queue.lock().ok()?.next();
    let run = |trial: &Trial| {
        let card_folder = store.make_way(&trial.point)?;
        store.keep(trial, trial.run(card_folder, interruption.clone())?)
    };
    thread::scope(|scope| {
        for _ in 0..jobs.min(count) {
            scope.spawn(|| {
                while let Some((trial, outcome)) = next() {
                    let result = interruption.check().and_then(|()| run(trial));
                    match &result {
                        Err(error) if error.kind() == ErrorKind::Interrupted => break,
                        Err(error) => {
                            progress.suspend(|| eprintln!("error: {}: {error}", trial.point));
                        }
                        Ok(_) => {}
                    }
                    *outcome = Some(result);
                    progress.inc(1);
                }
            });
        }
    });
    progress.finish_and_clear();
}

fn draw_sheet(
    axes: &[Axis],
    results: &[(&Point, Option<&Outcome>)],
    store: &Store,
) -> Result<Sheet, Error> {
    let mut sheet = Sheet::new(axes, results.len());
    for (index, (point, outcome)) in results.iter().enumerate() {
        let picture = match outcome {
            Some(Ok(_)) => Ok(store.picture(point)?),
            Some(Err(_)) => Err("failed"),
            None => Err("not run"),
        };
        sheet.place(index, point, picture);
    }
    Ok(sheet)
}
