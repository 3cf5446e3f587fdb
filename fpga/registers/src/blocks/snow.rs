//! The snow engine.

block! {
    /// Steps Reiter's automaton on the hexagonal grid, in place in video RAM, whose words are those
    /// of cells mode. While it is busy it ignores new settings, and video RAM is its own.
    snow { index: 4, irq: 3 }

    registers {
        /// Starts a pass over all cells, unless one is running.
        0x00 => command: WriteOnly<Command>,
        /// How the pass is going.
        0x04 => status: ReadOnly<Status>,
        /// 1 lets `irq_pending` raise the interrupt.
        0x08 => irq_enable: ReadWrite,
        /// Becomes 1 when a pass ends. Write 1, or start another pass, to clear it.
        0x0c => irq_pending: ReadWrite,
        /// α/12 with 20 fraction bits, below 1/4.
        0x10 => k: WriteOnly,
        /// β with 24 fraction bits, below 1.
        0x14 => beta: WriteOnly,
        /// γ with 24 fraction bits, up to 1.
        0x18 => gamma: WriteOnly,
        /// The square of the radius from which cells are held at β, below 2¹⁸. 0 holds none.
        0x1c => radius_squared: WriteOnly,
        /// What `Shift` adds: signed, with 24 fraction bits, between −1 and 1.
        0x20 => difference: WriteOnly,
        /// How many clocks the last pass took.
        0x24 => clocks: ReadOnly,
        @end 0x28
    }

    layouts {
        /// A pass over all cells.
        Command [
            /// The palette index that cells which freeze are given.
            INK OFFSET(0) NUMBITS(8) [],
            /// What to do.
            PASS OFFSET(8) NUMBITS(2) [
                /// One step of the automaton.
                Step = 0,
                /// Add `difference` to every cell that is not ice, keeping it within [0, 1).
                Shift = 1,
                /// Set every cell to β.
                Fill = 2,
            ],
            /// What cells which freeze keep above their palette index.
            HEIGHT OFFSET(10) NUMBITS(16) [],
        ],
        /// The pass that is running, or the last one.
        Status [
            /// How many cells it has frozen.
            FROZEN OFFSET(0) NUMBITS(17) [],
            /// One of them is in an outermost row or column.
            BORDER OFFSET(17) NUMBITS(1) [],
            /// It is still running.
            BUSY OFFSET(18) NUMBITS(1) [],
        ],
    }

    constants {
        /// Cells in a row of the grid.
        COLUMNS: usize = 320;
        /// Rows in the grid.
        ROWS: usize = 240;
    }
}
