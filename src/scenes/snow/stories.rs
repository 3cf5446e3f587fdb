//! Weather that changes as the flake falls through the cloud.

use super::parameters::Story;

impl Story {
    /// The steps at which the weather changes, each with its new β and γ.
    #[rustfmt::skip]
    pub fn chapters(self) -> &'static [(u32, f64, f64)] {
        match self {
            Self::Off => &[],
            Self::Fall => &[(0, 0.95, 0.0), (22, 0.35, 0.0003), (1122, 0.75, 0.01), (1167, 0.42, 0.001)],
            Self::Squalls => &[
                (0, 0.45, 0.0003), (500, 0.9, 0.001), (518, 0.45, 0.0003), (918, 0.9, 0.001),
                (932, 0.45, 0.0003),
            ],
            Self::Layers => &[
                (0, 0.9, 0.05), (24, 0.5, 0.0005), (324, 0.65, 0.02), (369, 0.5, 0.0005),
                (629, 0.65, 0.02), (664, 0.45, 0.001),
            ],
            Self::Fog => &[(0, 0.35, 0.0), (2200, 0.5, 0.05)],
        }
    }
}
