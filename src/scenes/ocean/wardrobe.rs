//! Dresses the ocean in the card's assets, and in the built-in ones where the card has none.

use bytemuck::Zeroable;
use frazil_models::ocean::art::Look;
use frazil_models::ocean::assets::file::{self, Asset, MAX_BYTES};

use super::parameters::Sky;
use crate::card::{self, CardError, DiskError};
use crate::scenes::Context;
use crate::{Result, failure};

#[derive(Zeroable)]
pub struct Wardrobe {
    look: Look,
    file: [u8; MAX_BYTES],
    has_noise: bool,
    /// The card has been read since the scene was entered.
    is_chosen: bool,
    /// Which of the fish, the sky and the water came from it.
    from_card: [bool; 3],
    /// One more than the index of the weather in which the built-in assets are painted, or 0.
    painted: usize,
}

impl Wardrobe {
    /// Has the next [`choose`](Self::choose) read the card again.
    pub fn forget_card(&mut self) {
        self.is_chosen = false;
    }

    /// Reads the card's assets. One that cannot be used is reported, and stays built in.
    pub fn choose(&mut self, context: &mut Context) {
        if core::mem::replace(&mut self.is_chosen, true) {
            return;
        }
        let (look, file) = (&mut self.look, &mut self.file);
        let outcomes = [
            read(&mut look.fish, file, context),
            read(&mut look.sky, file, context),
            read(&mut look.water, file, context),
        ];
        for (from_card, outcome) in self.from_card.iter_mut().zip(outcomes) {
            if *from_card || outcome != Ok(false) {
                self.painted = 0;
            }
            *from_card = outcome.unwrap_or_else(|error| {
                context.note(format_args!("{error}; using the built-in one"));
                false
            });
        }
    }

    /// Where the fish, the sky and the water come from.
    pub fn sources(&self) -> [&'static str; 3] {
        self.from_card
            .map(|from_card| if from_card { "card" } else { "built-in" })
    }

    /// The assets for `sky`. Painting the built-in ones takes some frames, so it is put off
    /// until here, and done only when they change.
    pub fn look(&mut self, sky: Sky) -> &Look {
        let [card_fish, card_sky, card_water] = self.from_card;
        if !core::mem::replace(&mut self.has_noise, true) {
            self.look.paint_noise();
        }
        match (self.painted, card_fish) {
            (0, true) => self.look.reduce_skin(),
            (0, false) => self.look.paint_fish(),
            _ => {}
        }
        if core::mem::replace(&mut self.painted, sky as usize + 1) != sky as usize + 1 {
            if !card_sky {
                self.look.paint_sky(sky.weather());
            }
            if !card_water {
                self.look.paint_water(sky.weather());
            }
        }
        &self.look
    }
}

/// Reads `asset` from its file, and tells whether there is one.
fn read<A: Asset>(asset: &mut A, buffer: &mut [u8], context: &mut Context) -> Result<bool> {
    let refused = |error: &dyn core::fmt::Display| failure!("{}: {error}", A::FILE_NAME);
    match context
        .card
        .mounted(|volume| volume.read_whole(A::FILE_NAME, buffer))
    {
        Ok(bytes) => file::decode(bytes, asset)
            .map(|()| true)
            .map_err(|error| refused(&error)),
        Err(card::Error::Card(CardError::NotFound | CardError::Disk(DiskError::Absent))) => {
            Ok(false)
        }
        Err(error) => Err(refused(&error)),
    }
}
