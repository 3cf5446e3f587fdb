//! Chooses the program, the card and the FPGA's contents.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Context;
use frazil_board::{Card, Config, Fpga, Program};
use frazil_card::Image;

use super::{Arguments, OtherDesign};
use crate::{Error, FIRMWARE, Options, files, kept};

/// With MSEL4 set, the FPGA loads the factory's design from its serial flash.
const FROM_FLASH: u8 = 0b10000;

/// A file for the card: its name there, and its bytes.
pub type CardFile = (&'static str, Vec<u8>);

/// Puts `files` on the card, in place of those with the same names.
pub fn install(files: &[CardFile], image: &mut Image) -> anyhow::Result<()> {
    (files.iter()).try_for_each(|(name, contents)| image.add_file(name, contents))
}

pub fn msel(text: &str) -> Result<u8, &'static str> {
    let is_five_digits = text.len() == 5 && !text.starts_with('+');
    let bits = u8::from_str_radix(text, 2).ok().filter(|_| is_five_digits);
    bits.ok_or("it takes five binary digits, such as 01010 or the factory's 10010")
}

pub fn options(arguments: &Arguments, assets: &[CardFile]) -> Result<Options, Error> {
    let program = match (&arguments.elf, &arguments.image) {
        (Some(path), _) => Program::Elf(files::read_elf(path)?),
        // Our symbols would give wrong names to the places in any other program.
        (None, Some(path)) => Program::Image {
            symbols: frazil_card::boots(path, FIRMWARE).then(|| FIRMWARE.to_vec()),
        },
        (None, None) => Program::Elf(FIRMWARE.to_vec()),
    };
    let usual = Config::new(program);
    let board = Config {
        card: Some(card(arguments, assets)?),
        fpga: match (arguments.fpga, arguments.msel) {
            (None, None) => Fpga::Ours,
            (Some(OtherDesign::Foreign), _) | (None, Some(FROM_FLASH..)) => Fpga::Foreign,
            (Some(OtherDesign::Blank), _) | (None, Some(_)) => Fpga::Blank,
        },
        msel: arguments.msel.unwrap_or(usual.msel),
        exact: arguments.exact,
        semihosting: arguments.semihosting,
        ..usual
    };
    let timeout = arguments.timeout;
    Ok(Options { board, timeout })
}

fn card(arguments: &Arguments, assets: &[CardFile]) -> Result<Card, Error> {
    let refusal = |cause: anyhow::Error| Error::usage(format_args!("{cause:#}"));
    if let Some(path) = &arguments.image {
        return open_with(path, assets).map_err(|cause| unusable(path, cause));
    }
    if arguments.is_interactive() {
        match kept_card(assets) {
            Ok(card) => return Ok(card),
            Err(cause) => eprintln!("note: this run has a fresh SD card: {cause:#}"),
        }
    }
    let mut image = Image::with_examples();
    install(assets, &mut image).map_err(refusal)?;
    Ok(Card::from_image(image))
}

fn open_with(path: &Path, assets: &[CardFile]) -> anyhow::Result<Card> {
    if !assets.is_empty() {
        let mut image = Image::open(path)?;
        install(assets, &mut image)?;
        image.save(path)?;
    }
    Ok(Card::open(path)?)
}

/// The card in the user's data folder, made on first use.
fn kept_card(assets: &[CardFile]) -> anyhow::Result<Card> {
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
