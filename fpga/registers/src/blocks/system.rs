//! The system block.

block! {
    /// Names the design, and lets software test the bridge and the interrupt lines.
    system { index: 0 }

    registers {
        /// Says that this is a design of Frazil's, whose bridges answer. The FPGA manager's GPI
        /// register shows the same word, and can be read before any bridge is open.
        0x00 => identity: ReadOnly<Identity>,
        /// Holds what was written last.
        0x04 => scratch: ReadWrite,
        /// The interrupt lines, one bit each.
        0x08 => irq_lines: ReadOnly,
        /// Each bit set here holds its interrupt line high.
        0x0c => irq_force: ReadWrite,
        /// A checksum of the RTL and the register map that the bitstream was built from. The
        /// firmware drives no design but the one that it was built with.
        0x10 => digest: ReadOnly,
        @end 0x14
    }

    layouts {
        /// What is in the FPGA.
        Identity [
            /// `VERSION`.
            VERSION OFFSET(0) NUMBITS(8) [],
            /// `SIGNATURE`.
            SIGNATURE OFFSET(8) NUMBITS(24) [],
        ],
    }

    constants {
        /// "FRZ" in ASCII.
        SIGNATURE: u32 = 0x46_52_5a;
        /// Of this block alone. `digest` tells one design from another.
        VERSION: u32 = 1;
        /// The whole identity word.
        IDENTITY_WORD: u32 = SIGNATURE << 8 | VERSION;
        /// The design's only clock.
        CLOCK_HZ: u32 = 50_000_000;
        /// Clocks between the ticks that slow logic counts: 10 µs.
        TICK_CLOCKS: u32 = 500;
        /// Interrupt lines in use.
        IRQ_COUNT: u32 = crate::LINES_IN_USE;
    }
}
