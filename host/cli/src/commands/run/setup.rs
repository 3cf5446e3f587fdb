//! Chooses the program, the card and the FPGA's contents.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Context;
use frazil_assets::Converted;
use frazil_board::{Card, Config, Fpga, Program};
use frazil_card::Image;

use super::{Arguments, OtherDesign};
use crate::commands::assets;
use crate::{Error, FIRMWARE, Options, files, kept};

pub fn options(arguments: &Arguments) -> Result<Options, Error> {
    let program = match (&arguments.elf, &arguments.image) {
        (Some(path), _) => Program::Elf(files::read_elf(path)?),
        (None, Some(_)) => Program::Image {
            symbols: Some(FIRMWARE.to_vec()),
        },
        (None, None) => Program::Elf(FIRMWARE.to_vec()),
    };
    let board = Config {
        card: Some(card(arguments)?),
        fpga: match arguments.fpga {
            None => Fpga::Ours,
            Some(OtherDesign::Blank) => Fpga::Blank,
            Some(OtherDesign::Foreign) => Fpga::Foreign,
        },
        exact: arguments.exact,
        ..Config::new(program)
    };
    let timeout = arguments.timeout;
    Ok(Options { board, timeout })
}

fn card(arguments: &Arguments) -> Result<Card, Error> {
    let refusal = |cause: anyhow::Error| Error::usage(format_args!("{cause:#}"));
    let assets = arguments.assets.convert().map_err(refusal)?;
    if let Some(path) = &arguments.image {
        return open_with(path, &assets).map_err(|cause| unusable(path, cause));
    }
    if arguments.is_interactive() {
        match kept_card(&assets) {
            Ok(card) => return Ok(card),
            Err(cause) => eprintln!("note: this run has a fresh SD card: {cause:#}"),
        }
    }
    let mut image = Image::with_examples();
    assets::install(&assets, &mut image).map_err(refusal)?;
    Ok(Card::from_image(image))
}

fn open_with(path: &Path, assets: &[Converted]) -> anyhow::Result<Card> {
    if !assets.is_empty() {
        let mut image = Image::open(path)?;
        assets::install(assets, &mut image)?;
        image.save(path)?;
    }
    Ok(Card::open(path)?)
}

/// The card in the user's data folder, made on first use.
fn kept_card(assets: &[Converted]) -> anyhow::Result<Card> {
    let folder = kept::data_folder().context("HOME is not set")?;
    let path = folder.join("card.img");
    let open = || {
        fs::create_dir_all(&folder)?;
        // Of two runs that start together, the second must not replace the first one's new card.
        let turn = File::open(&folder)?;
        turn.lock()?;
        if !path.try_exists()? {
            Image::with_examples().save(&path)?;
        }
        open_with(&path, assets)
    };
    let card = open().with_context(|| format!("cannot use {}", path.display()))?;
    eprintln!("SD card: {}", path.display());
    Ok(card)
}

fn unusable(path: &Path, cause: anyhow::Error) -> Error {
    Error::usage(format_args!("cannot use {}: {cause:#}", path.display()))
}
