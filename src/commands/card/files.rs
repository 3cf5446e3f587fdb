//! `ls`, `rm` and `shot`.

use frazil_bsp::fabric::Mode;
use frazil_registers::video::{PAGE_BYTES, RAM_BYTES};

use crate::card::bitmap::{self, Screen};
use crate::card::{CardError, Cursor, Path};
use crate::commands::{Job, Outcome, Progress, System};
use crate::console::{Arguments, Output};
use crate::{Result, refuse};

/// Their lines fit the room that the main loop keeps for output, however long the names.
const ENTRIES_IN_SLICE: usize = 8;
const BITMAP_EXTENSION: &str = ".bmp";
const OTHER_PICTURE_EXTENSIONS: [&str; 4] = [".gif", ".jpeg", ".jpg", ".png"];

/// `ls`, under way.
pub struct Listing {
    folder: Path,
    cursor: Cursor,
}

pub fn ls(_: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    let folder = if arguments.is_empty() {
        "/"
    } else {
        arguments.rest()
    };
    Ok(Some(Job::List(Listing {
        folder: Path::new(folder)?,
        cursor: Cursor::START,
    })))
}

impl Listing {
    pub(in crate::commands) fn advance(
        &mut self,
        system: &mut System,
        out: &mut dyn Output,
    ) -> Result<Progress> {
        let Self { folder, cursor } = self;
        system.devices.card.with_file(&folder, |volume| {
            for _ in 0..ENTRIES_IN_SLICE {
                match volume.next_entry(folder, *cursor, |entry| writeln!(out, "{entry}"))? {
                    Some(next) => *cursor = next,
                    None => return Ok::<_, CardError>(Progress::Done),
                }
            }
            Ok(Progress::Running)
        })
    }
}

pub fn rm(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    let path = Path::new(arguments.rest())?;
    let card = &mut system.devices.card;
    card.with_file(&path, |volume| volume.remove(&path))?;
    Ok(None)
}

pub fn shot(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    let name = Path::new(arguments.rest())?;
    if OTHER_PICTURE_EXTENSIONS
        .iter()
        .any(|other| name.ends_with(other))
    {
        refuse!("shot writes a Windows bitmap; end the name in {BITMAP_EXTENSION}");
    }
    let path = name.ending_in(BITMAP_EXTENSION)?;

    system.stage.present(&mut system.devices)?;
    let fabric = system.devices.fpga.require()?;
    let (ram, rest) = system.staging.bytes().split_at_mut(RAM_BYTES);
    for (index, bytes) in ram.as_chunks_mut().0.iter_mut().enumerate() {
        let mut word = [0];
        fabric.ram.read(index, &mut word);
        *bytes = word[0].to_le_bytes();
    }
    let video = &fabric.video;
    let screen = match video.mode() {
        Mode::Indexed => Screen::Indexed(ram, video.palette()),
        Mode::Cells => Screen::Cells(ram, video.palette()),
        Mode::Direct => {
            // The page just drawn is shown only from the next blanking on.
            video.wait_for_blanking()?;
            Screen::Direct(&ram[video.shown_page() * PAGE_BYTES..])
        }
    };
    let file = &mut rest[..bitmap::FILE_BYTES];
    screen.encode(file);
    let card = &mut system.devices.card;
    card.with_file(&path, |volume| volume.replace(&path, file))?;
    Ok(None)
}
