//! The video block, and the layout of video RAM.

block! {
    /// Scans video RAM out as 640x480 VGA, with text and a cursor on top. Video RAM itself is at
    /// the start of the main bridge's window, and takes accesses of any width.
    video { index: 1, irq: 0 }

    registers {
        /// How video RAM is shown.
        0x0000 => display: ReadWrite<Display>,
        /// Which overlays are shown.
        0x0004 => overlays: ReadWrite<Overlays>,
        /// The pixel that the cursor points at.
        0x0008 => cursor: ReadWrite<Position>,
        /// The page, 0 or 1, that direct mode shows from the next start of blanking on.
        0x000c => page: ReadWrite,
        /// Where the beam is.
        0x0010 => status: ReadOnly<Status>,
        /// How often vertical blanking has started since reset.
        0x0014 => frames: ReadOnly,
        /// 1 lets `irq_pending` raise the interrupt.
        0x0018 => irq_enable: ReadWrite,
        /// Becomes 1 when vertical blanking starts. Write 1 to clear it.
        0x001c => irq_pending: ReadWrite,
        0x0020 => (_before_palette),
        /// The colour of each index. A reset leaves it as it is.
        0x0400 => palette: WriteOnly<Color>[PALETTE_COLORS],
        0x0800 => (_before_text),
        /// The text overlay, row by row. A reset leaves it as it is.
        0x4000 => text: WriteOnly<Character>[TEXT_COLUMNS * TEXT_ROWS],
        @end 0x6580
    }

    layouts {
        /// How video RAM is shown.
        Display [
            /// What a word of video RAM holds.
            MODE OFFSET(0) NUMBITS(2) [
                /// 640x480 palette indices, a byte each, row by row.
                Indexed = 0,
                /// 320x240 snow cells, a `Cell` word each. A cell is 2 pixels high and √3 wide, and
                /// odd columns sit one pixel lower. Beside the grid is palette index 0.
                Cells = 1,
                /// Two pages of 320x240 RGB565 pixels, each shown as 2x2.
                Direct = 2,
            ],
        ],
        /// What is drawn over the picture, without touching video RAM.
        Overlays [
            /// The text.
            TEXT OFFSET(0) NUMBITS(1) [],
            /// The cursor, an arrow.
            CURSOR OFFSET(1) NUMBITS(1) [],
        ],
        /// A pixel, from the top left.
        Position [
            /// Its column.
            X OFFSET(0) NUMBITS(10) [],
            /// Its row.
            Y OFFSET(10) NUMBITS(9) [],
        ],
        /// The state of the scan.
        Status [
            /// The line being scanned, 0 to 524.
            LINE OFFSET(0) NUMBITS(10) [],
            /// The line is not a visible one.
            BLANKING OFFSET(10) NUMBITS(1) [],
            /// The page being shown.
            PAGE OFFSET(11) NUMBITS(1) [],
        ],
        /// A colour, as 0xRRGGBB.
        Color [
            /// Blue.
            BLUE OFFSET(0) NUMBITS(8) [],
            /// Green.
            GREEN OFFSET(8) NUMBITS(8) [],
            /// Red.
            RED OFFSET(16) NUMBITS(8) [],
        ],
        /// 8x16 pixels of the text overlay.
        Character [
            /// Printable ASCII or one of the `GLYPH_` constants. 0 is transparent; behind any
            /// other code, the space too, the picture is dimmed to a quarter.
            CODE OFFSET(0) NUMBITS(7) [],
            /// The colour of the glyph.
            INK OFFSET(7) NUMBITS(3) [
                /// Near white.
                White = 0,
                /// Light blue-grey, for labels.
                Grey = 1,
                /// Pale cyan.
                Ice = 2,
                /// Sky blue.
                Blue = 3,
                /// Spring green.
                Green = 4,
                /// Warm yellow.
                Yellow = 5,
                /// Orange.
                Orange = 6,
                /// Coral red.
                Red = 7,
            ],
        ],
        /// A word of video RAM in cells mode.
        Cell [
            /// Without `ICE`, the cell's water, with 24 fraction bits; it shows as palette index 0.
            /// With `ICE`, a tag, whose low byte is the palette index shown.
            VALUE OFFSET(0) NUMBITS(24) [],
            /// The cell is frozen.
            ICE OFFSET(24) NUMBITS(1) [],
        ],
    }

    constants {
        /// Visible pixels in a line.
        WIDTH: usize = 640;
        /// Visible lines.
        HEIGHT: usize = 480;
        /// Clocks in a line: 800 pixels at 25 MHz.
        LINE_CLOCKS: u32 = 1600;
        /// Lines in a frame, blanking included.
        FRAME_LINES: u32 = 525;
        /// The size of video RAM.
        RAM_BYTES: usize = WIDTH * HEIGHT;
        /// The size of a page in direct mode.
        PAGE_BYTES: usize = RAM_BYTES / 2;
        /// In cells mode, pixel x shows column (x · `CELL_PITCH` − `CELL_ORIGIN`) / 4096.
        CELL_PITCH: usize = 2365;
        /// See `CELL_PITCH`.
        CELL_ORIGIN: usize = 100_575;
        /// Entries in the palette.
        PALETTE_COLORS: usize = 256;
        /// Characters in a row of text.
        TEXT_COLUMNS: usize = 80;
        /// Rows of text.
        TEXT_ROWS: usize = 30;
        /// The code of `α`.
        GLYPH_ALPHA: u8 = 1;
        /// The code of `β`.
        GLYPH_BETA: u8 = 2;
        /// The code of `γ`.
        GLYPH_GAMMA: u8 = 3;
        /// The code of `°`.
        GLYPH_DEGREE: u8 = 4;
        /// The code of `·`.
        GLYPH_DOT: u8 = 5;
        /// The code of `←`.
        GLYPH_LEFT: u8 = 6;
        /// The code of `→`.
        GLYPH_RIGHT: u8 = 7;
        /// The code of `█`, a full segment of a gauge.
        GLYPH_FULL: u8 = 8;
        /// The code of `░`, an empty segment of a gauge.
        GLYPH_EMPTY: u8 = 9;
        /// The code of `µ`.
        GLYPH_MICRO: u8 = 10;
        /// The code of `↑`.
        GLYPH_UP: u8 = 11;
        /// The code of `↓`.
        GLYPH_DOWN: u8 = 12;
        /// The code of `─`.
        GLYPH_ACROSS: u8 = 13;
        /// The code of `│`.
        GLYPH_UPRIGHT: u8 = 14;
        /// The code of `╭`.
        GLYPH_TOP_LEFT: u8 = 15;
        /// The code of `╮`.
        GLYPH_TOP_RIGHT: u8 = 16;
        /// The code of `╰`.
        GLYPH_BOTTOM_LEFT: u8 = 17;
        /// The code of `╯`.
        GLYPH_BOTTOM_RIGHT: u8 = 18;
    }
}

/// The word of video RAM that a pixel shows in cells mode, if any.
pub fn cell_shown_at(x: usize, y: usize) -> Option<usize> {
    const COLUMNS: usize = WIDTH / 2;
    let col = (x * CELL_PITCH).checked_sub(CELL_ORIGIN)? / 4096;
    let row = y.checked_sub(col % 2)? / 2;
    (col < COLUMNS).then_some(row * COLUMNS + col)
}

/// The font's code for a character, if it has a glyph for it.
pub const fn glyph(character: char) -> Option<u8> {
    Some(match character {
        ' '..='~' => character as u8,
        'α' => GLYPH_ALPHA,
        'β' => GLYPH_BETA,
        'γ' => GLYPH_GAMMA,
        '°' => GLYPH_DEGREE,
        '·' => GLYPH_DOT,
        '←' => GLYPH_LEFT,
        '→' => GLYPH_RIGHT,
        '█' => GLYPH_FULL,
        '░' => GLYPH_EMPTY,
        'µ' => GLYPH_MICRO,
        '↑' => GLYPH_UP,
        '↓' => GLYPH_DOWN,
        '─' => GLYPH_ACROSS,
        '│' => GLYPH_UPRIGHT,
        '╭' => GLYPH_TOP_LEFT,
        '╮' => GLYPH_TOP_RIGHT,
        '╰' => GLYPH_BOTTOM_LEFT,
        '╯' => GLYPH_BOTTOM_RIGHT,
        _ => return None,
    })
}
