//! A walker on its way in.

use super::circle::Circle;
use super::dice::Dice;
use super::heading::{Compass, DIAMETER, Length};
use crate::dla::Point;

pub(super) struct Walker<'a> {
    pub at: Point,
    pub dice: Dice,
    pub compass: &'a Compass,
    pub circle: Circle,
}

impl Walker<'_> {
    /// Goes as far as it safely can, given that no particle's centre is within `gap`.
    #[inline(always)]
    pub fn jump(&mut self, gap: Length) {
        let heading = self.compass.spin(&mut self.dice);
        self.at = heading.advance(self.at, gap - DIAMETER);
    }

    #[inline(always)]
    pub fn return_if_lost(&mut self) {
        if self.circle.has_lost(self.at) {
            let mut dice = self.dice;
            self.at = self.circle.bring_back(self.at, &mut dice);
            self.dice = dice;
        }
    }
}
