//! What can go wrong behind the bridges.

/// Why a block did not do its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The block of this name did not finish in time.
    #[error("the {0} does not answer")]
    Silent(&'static str),
    /// Vertical blanking was not heard of in time.
    #[error("the video interrupt does not arrive")]
    NoBlanking,
    /// The snow engine was asked for another lattice.
    #[error("the FPGA's engine has only the hex lattice")]
    Lattice,
}

pub(super) type Result<T = ()> = core::result::Result<T, Error>;
