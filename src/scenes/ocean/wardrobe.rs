//! Dresses the ocean in the card's assets, and in the built-in ones where the card has none.

use bytemuck::Zeroable;
use frazil_models::ocean::art::{Art, Look};
use frazil_models::ocean::assets::file::{self, Asset, MAX_BYTES};

use super::parameters::Sky;
use crate::card::{self, CardError, DiskError};
use crate::scenes::Context;
use crate::{Result, failure};

#[derive(Zeroable)]
pub struct Wardrobe {
    look: Look,
    file: [u8; MAX_BYTES],
    /// The card has been read since the scene was entered.
    is_chosen: bool,
    /// Which of the fish, the sky and the water came from it.
    from_card: [bool; 3],
    /// The index of the weather that the sky and the water are painted in.
    sky: usize,
    /// How many strips of each art are painted.
    painted: [usize; Art::ALL.len()],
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
        let replaced: [&[Art]; 3] = [
            &[Art::Fish, Art::SmallSkins],
            &[Art::Sky, Art::Window],
            &[Art::Water],
        ];
        for ((from_card, outcome), arts) in self.from_card.iter_mut().zip(outcomes).zip(replaced) {
            if *from_card || outcome != Ok(false) {
                arts.iter().for_each(|&art| self.painted[art as usize] = 0);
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

    /// The assets for `sky`, if they are ready. If not, it paints a strip of the built-in ones,
    /// which take some frames in all.
    pub fn look(&mut self, sky: Sky) -> Option<&Look> {
        if core::mem::replace(&mut self.sky, sky as usize) != sky as usize {
            for art in [Art::Sky, Art::Window, Art::Water] {
                self.painted[art as usize] = 0;
            }
        }
        let [card_fish, card_sky, card_water] = self.from_card;
        for (art, strip) in Art::ALL.into_iter().zip(&mut self.painted) {
            let is_from_card = match art {
                Art::Fish => card_fish,
                Art::Sky => card_sky,
                Art::Water => card_water,
                Art::Noise | Art::SmallSkins | Art::Window => false,
            };
            if !is_from_card && *strip < art.strips() {
                self.look.paint(art, *strip, sky.weather());
                *strip += 1;
                return None;
            }
        }
        Some(&self.look)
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
