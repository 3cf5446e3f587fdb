//! The macro with which a scene declares its parameters.

/// Declares each parameter as a typed [`Setting`](super::Setting), and lists them all in
/// `PARAMETERS` for the console. The doc comment is the parameter's help.
///
/// ```text
/// parameters! {
///     /// how far a walker steps
///     STRIDE: f32 = number("stride", 1.0..=16.0, 2.0) in "pixels";
///     /// how many there are
///     WALKERS: u16 = integer("walkers", 1..=5000, 100);
///     /// draw their paths
///     TRACE: bool = switch("trace", false);
///     /// of the paths
///     COLOR: u32 = color("color", 0xFF_D700);
///     /// what a wall does
///     WALL: Wall { Reflect = "reflect", Absorb = "absorb" } = choice("wall");
///     /// six neighbours, or eight
///     LATTICE: Lattice as { Hex = "hex", Square = "square" } = choice("lattice");
/// }
/// ```
///
/// `Wall { .. }` defines that enum, and `Lattice as { .. }` gives words to one that exists. The
/// first word is the default.
macro_rules! parameters {
    (@choice $type:ident $($variant:ident = $word:literal),+) => {
        impl $crate::scenes::parameter::Choice for $type {
            const WORDS: &[&str] = &[$($word),+];
            const ALL: &[Self] = &[$(Self::$variant),+];
        }
    };
    (@from $first:expr; $(
        #[doc = $help:literal]
        $name:ident: $type:ident
        $({ $($(#[$meta:meta])* $variant:ident = $word:literal),+ $(,)? })?
        $(as { $($known:ident = $known_word:literal),+ $(,)? })?
        = $kind:ident($($argument:expr),+) $(in $unit:literal)?;
    )+) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Slot { $($name),+ }

        $(
            #[doc = $help]
            pub const $name: $crate::scenes::Setting<$type> =
                $crate::scenes::Setting::in_slot($first + Slot::$name as usize);
            $(
                #[doc = $help]
                #[derive(Clone, Copy, PartialEq, Eq)]
                pub enum $type { $($(#[$meta])* $variant),+ }
                parameters!(@choice $type $($variant = $word),+);
            )?
            $(parameters!(@choice $type $($known = $known_word),+);)?
        )+

        /// These parameters, as the console lists them.
        pub const PARAMETERS: &[$crate::scenes::Parameter] =
            &[$($name.$kind($($argument),+).described($help, concat!($($unit)?))),+];
    };
    (#$($declarations:tt)+) => {
        parameters!(@from $crate::scenes::parameter::PARAMETERS.len(); #$($declarations)+);
    };
}

pub(crate) use parameters;
