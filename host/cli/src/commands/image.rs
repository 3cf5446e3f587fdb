//! `frazil image`: makes, changes or reads an SD card image.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use frazil_card::{BITSTREAM_NAME, Image, Preloader};
use frazil_run::command::{CardFile, install};

use super::assets::Assets;
use crate::files::Draft;
use crate::{Error, FIRMWARE, files, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The image file
    #[arg(default_value = "frazil.img")]
    image: PathBuf,
    /// Put this bitstream on the card, as frazil.rbf
    #[arg(long, value_name = "FILE")]
    rbf: Option<PathBuf>,
    /// Boot this bare-metal program in place of the firmware
    #[arg(long, value_name = "FILE")]
    elf: Option<PathBuf>,
    /// Put this file on the card, in place of one with the same name (repeatable)
    #[arg(long, value_name = "FILE")]
    add: Vec<PathBuf>,
    /// Delete this file from the card (repeatable)
    #[arg(long, value_name = "NAME")]
    remove: Vec<String>,
    /// Copy this file off the card (repeatable)
    #[arg(long, value_name = "NAME")]
    extract: Vec<String>,
    /// Where extracted files go
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    to: PathBuf,
    /// Let an extracted file replace a different one of the same name
    #[arg(long)]
    force: bool,
    /// Print the size and name of every file on the card
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    assets: Assets,
}

/// Whatever fails here is an argument or a file that cannot be used.
pub fn execute(arguments: &Arguments) -> Result<(), Error> {
    apply(arguments).map_err(|error| Error::usage(format_args!("{error:#}")))
}

fn apply(arguments: &Arguments) -> Result<()> {
    let path = &arguments.image;
    let assets = arguments.assets.convert()?;
    let reads = arguments.list || !arguments.extract.is_empty();
    let edits = arguments.rbf.is_some()
        || !assets.is_empty()
        || !arguments.add.is_empty()
        || !arguments.remove.is_empty();
    let program = arguments.elf.as_deref().map(files::read_elf).transpose()?;
    let updates = edits || !reads || program.is_some();
    let is_new = updates && arguments.remove.is_empty() && !path.exists();
    let mut image = if is_new {
        Image::with_examples()
    } else {
        open(path)?
    };

    let before = image.clone();
    if updates {
        change_files(&mut image, arguments, &assets)?;
        // The virtual board's own card boots nothing, and a file for it should not need U-Boot.
        if is_new || !edits || program.is_some() || image.has_preloader()? {
            make_bootable(&mut image, program.as_deref(), edits)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    // Every check comes before the first write, and a file leaves the card before it is removed.
    let removed = HashSet::<_>::from_iter(arguments.remove.iter().map(|name| name.to_uppercase()));
    let source = |name: &str| {
        if removed.contains(&name.to_uppercase()) {
            &before
        } else {
            &image
        }
    };
    let extracted: Vec<_> = (arguments.extract.iter())
        .map(|name| prepare_extraction(source(name), name, arguments))
        .collect::<Result<_>>()?;
    for draft in extracted {
        draft.commit()?;
    }
    if updates {
        image.save(&files::follow_links(path)?)?;
        eprintln!("Wrote {}.", path.display());
        if image.has_preloader()?
            && let Some(warning) = image.bitstream_warning()?
        {
            eprintln!("\n{warning}");
        }
    }
    if arguments.list {
        for file in image.files()? {
            let line = format!("{:>9}  {}\n", file.size, file.name.escape_debug());
            output::show(line.as_bytes()).map_err(output::failed)?;
        }
    }
    Ok(())
}

fn open(path: &Path) -> Result<Image> {
    let image = Image::open(path)?;
    image
        .files()
        .with_context(|| format!("cannot use {}", path.display()))?;
    Ok(image)
}

fn change_files(image: &mut Image, arguments: &Arguments, assets: &[CardFile]) -> Result<()> {
    for name in &arguments.remove {
        image.remove_file(name)?;
    }
    install(assets, image)?;
    let mut names = HashSet::<_>::from_iter(assets.iter().map(|(name, _)| name.to_uppercase()));
    if let Some(path) = &arguments.rbf {
        add_bitstream(image, path)?;
        names.insert(BITSTREAM_NAME.to_uppercase());
    }
    let (mut added, mut total) = (Vec::new(), 0);
    for path in &arguments.add {
        let name = file_name(path)?;
        ensure!(
            names.insert(name.to_uppercase()),
            "two of the files would both be {name} on the card"
        );
        if name.eq_ignore_ascii_case(BITSTREAM_NAME) {
            add_bitstream(image, path)?;
            continue;
        }
        let contents = read(path, image.size())?;
        total += contents.len() as u64;
        ensure!(
            total <= image.size(),
            "the files are together larger than the whole card, which has {} bytes",
            image.size()
        );
        added.push((name, contents));
    }
    if !added.is_empty() {
        image.add_files(&added)?;
    }
    Ok(())
}

/// Someone who only `edits` the files has not asked to lose a program of their own.
fn make_bootable(image: &mut Image, program: Option<&[u8]>, edits: bool) -> Result<()> {
    ensure!(
        !image.has_foreign_preloader()?,
        "it boots another system, which Frazil's kernel would overwrite; name a new file"
    );
    if !image.has_current_preloader()? {
        image.install_preloader(&Preloader::obtain()?)?;
    }
    match program {
        Some(elf) => image.install_program(elf),
        None if edits && image.has_own_program()? => Ok(()),
        None => image.install_kernel(FIRMWARE),
    }
}

fn add_bitstream(image: &mut Image, path: &Path) -> Result<()> {
    image
        .add_bitstream(&read(path, image.size())?)
        .with_context(|| format!("cannot use {}", path.display()))
}

fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut contents))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        contents.len() as u64 <= limit,
        "{} is larger than the whole card, which has {limit} bytes",
        path.display()
    );
    Ok(contents)
}

fn prepare_extraction(image: &Image, name: &str, arguments: &Arguments) -> Result<Draft> {
    let contents = image.read_file(name)?;
    let destination = arguments.to.join(file_name(Path::new(name))?);
    let is_same = || fs::read(&destination).is_ok_and(|present| present == contents);
    if destination.is_file() && !arguments.force && !is_same() {
        bail!(
            "{} exists already; choose a folder with --to, or pass --force",
            destination.display()
        );
    }
    let mut draft = Draft::create(&destination)?;
    draft.write_all(&contents)?;
    Ok(draft)
}

fn file_name(path: &Path) -> Result<&str> {
    path.file_name()
        .and_then(|name| name.to_str())
        .with_context(|| format!("{} does not end in a file name", path.display()))
}
