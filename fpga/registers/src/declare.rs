//! The macro that turns one declaration into typed registers and their description.

/// Declares a block: `OFFSET`, `IRQ`, `Registers`, a module for each layout, the constants, and
/// `BLOCK`, which describes them all.
///
/// A register is `OFFSET => name: Access`, then `<Layout>` if it has fields and `[WORDS]` if it is
/// an array. `OFFSET => (_name)` starts a gap. A wrong offset or size does not compile.
macro_rules! block {
    (
        $(#[doc = $doc:literal])+
        $block:ident { index: $index:literal $(, irq: $irq:literal)? }

        registers {
            $(
                $(#[doc = $register_doc:literal])*
                $offset:literal =>
                    $($register:ident: $access:ident $(<$format:ident>)? $([$words:expr])?)?
                    $(($gap:ident))?,
            )+
            @end $size:literal
        }

        layouts {
            $(
                $(#[doc = $layout_doc:literal])+
                $layout:ident [
                    $(
                        $(#[doc = $field_doc:literal])+
                        $field:ident OFFSET($low:literal) NUMBITS($bits:literal) [
                            $($(#[doc = $choice_doc:literal])+ $choice:ident = $code:literal,)*
                        ],
                    )+
                ],
            )*
        }

        constants {
            $($(#[doc = $constant_doc:literal])+ $constant:ident: $type:ty = $value:expr;)*
        }
    ) => {
        /// Bytes from the start of the lightweight bridge's window to [`Registers`].
        pub const OFFSET: usize = $index * $crate::BLOCK_BYTES;
        $(
            /// The FPGA-to-HPS interrupt line that the block drives.
            pub const IRQ: u32 = $irq;
        )?
        pub(crate) const LINES: u32 = <[u32]>::len(&[$($irq)?]) as u32;
        $($(#[doc = $constant_doc])+ pub const $constant: $type = $value;)*

        tock_registers::register_structs! {
            $(#[doc = $doc])+
            pub Registers {
                $(
                    $(#[doc = $register_doc])*
                    ($offset =>
                        $(pub $register: register_type!($access $(<$format>)? $([$words])?))?
                        $($gap)?
                    ),
                )+
                ($size => @END),
            }
        }
        const _: () = assert!(size_of::<Registers>() <= $crate::BLOCK_BYTES);

        impl $crate::sealed::Declared for Registers {}
        impl $crate::Window for Registers {
            const OFFSET: usize = OFFSET;
        }

        $(
            tock_registers::register_bitfields![u32,
                $(#[doc = $layout_doc])+
                #[allow(missing_docs, reason = "tock-registers adds undocumented items")]
                pub $layout [
                    $(
                        $(#[doc = $field_doc])+
                        $field OFFSET($low) NUMBITS($bits) [
                            $($(#[doc = $choice_doc])+ $choice = $code),*
                        ]
                    ),+
                ]
            ];
        )*

        /// The block as plain data.
        pub const BLOCK: $crate::map::Block = $crate::map::Block {
            name: stringify!($block),
            doc: &[$($doc),+],
            index: $index,
            irq: optional!($($irq)?),
            registers: describe_registers!($(
                $offset [$($register_doc),*] $({
                    name: stringify!($register),
                    access: $crate::map::Access::$access,
                    layout: optional!($(stringify!($format))?),
                    words: optional!($($words)?),
                })?
            )+),
            layouts: &[$($crate::map::Layout {
                name: stringify!($layout),
                doc: &[$($layout_doc),+],
                fields: &[$($crate::map::Field {
                    name: stringify!($field),
                    doc: &[$($field_doc),+],
                    offset: $low,
                    bits: $bits,
                    values: &[$($crate::map::Constant {
                        name: stringify!($choice),
                        doc: &[$($choice_doc),+],
                        value: $code,
                    }),*],
                }),+],
            }),*],
            constants: &[$($crate::map::Constant {
                name: stringify!($constant),
                doc: &[$($constant_doc),+],
                value: $constant as i64,
            }),*],
        };
    };
}

/// Lists the registers of a block, leaving out its gaps.
macro_rules! describe_registers {
    ($($offset:literal $doc:tt $({ $($rest:tt)+ })?)+) => {
        &[$($($crate::map::Register { doc: &$doc, offset: $offset, $($rest)+ },)?)+]
    };
}

macro_rules! register_type {
    ($access:ident $(<$layout:ident>)?) => {
        tock_registers::registers::$access<u32 $(, $layout::Register)?>
    };
    ($access:ident $(<$layout:ident>)? [$words:expr]) => {
        [register_type!($access $(<$layout>)?); $words]
    };
}

macro_rules! optional {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}
