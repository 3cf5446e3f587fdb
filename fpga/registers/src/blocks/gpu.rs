//! The GPU block, and the encoding of its commands.

block! {
    /// Draws clipped shapes into video RAM in indexed mode, in the order they were queued. Software
    /// writes command number n to words 2n and 2n + 1 of `queue`, modulo its length, and then sets
    /// `submitted` to n + 1 or more.
    gpu { index: 2, irq: 1 }

    registers {
        /// The doorbell: how many commands have been queued since reset, modulo 2³². It must never
        /// be more than `QUEUE_COMMANDS` ahead of `completed`.
        0x0000 => submitted: ReadWrite,
        /// How many commands have been drawn since reset, modulo 2³².
        0x0004 => completed: ReadOnly,
        /// When to interrupt.
        0x0008 => wake: ReadWrite<Wake>,
        0x000c => (_before_queue),
        /// A ring of commands, each a `First` word and a `Second` word.
        0x0800 => queue: WriteOnly[2 * QUEUE_COMMANDS],
        @end 0x1000
    }

    layouts {
        /// The interrupt is high while it is enabled and few enough commands are left.
        Wake [
            /// The most commands that may be left: 0 waits until all are drawn, more waits for room.
            BACKLOG OFFSET(0) NUMBITS(8) [],
            /// Enables the interrupt.
            ENABLE OFFSET(8) NUMBITS(1) [],
        ],
        /// The first word of a command.
        First [
            /// The column of the first point, signed.
            X OFFSET(0) NUMBITS(12) [],
            /// The row of the first point, signed.
            Y OFFSET(12) NUMBITS(12) [],
            /// The palette index to draw with.
            COLOR OFFSET(24) NUMBITS(8) [],
        ],
        /// The second word of a command.
        Second [
            /// The column of the second point, or a disc's radius, signed.
            X OFFSET(0) NUMBITS(12) [],
            /// The row of the second point, signed.
            Y OFFSET(12) NUMBITS(12) [],
            /// What to draw. Other codes draw nothing.
            SHAPE OFFSET(24) NUMBITS(3) [
                /// The first point.
                Point = 1,
                /// From the first point, top left, to the second, bottom right, both included.
                Rectangle = 2,
                /// Bresenham's line from the first point to the second, both included.
                Line = 3,
                /// Every pixel less than the radius and a half from the first point.
                Disc = 4,
                /// The whole screen.
                Clear = 5,
            ],
        ],
    }

    constants {
        /// How many commands the queue holds.
        QUEUE_COMMANDS: usize = 256;
        /// The lowest coordinate of a command.
        COORDINATE_MIN: i32 = -2048;
        /// The highest coordinate of a command.
        COORDINATE_MAX: i32 = 2047;
    }
}

/// A column and a row, from the top left of the screen. It may lie off the screen.
pub type Point = (i32, i32);

/// What the GPU can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One pixel.
    Point(Point),
    /// A filled rectangle, from its top left pixel to its bottom right one.
    Rectangle(Point, Point),
    /// A line, with both its ends.
    Line(Point, Point),
    /// A filled circle, by centre and radius. Radius 0 is one pixel.
    Disc(Point, i32),
    /// The whole screen.
    Clear,
}

impl Shape {
    /// The two queue words that draw this shape in palette index `color`. Coordinates are clamped
    /// to [`COORDINATE_MIN`] and [`COORDINATE_MAX`].
    #[inline]
    pub fn encode(self, color: u8) -> [u32; 2] {
        const UNUSED: Point = (0, 0);
        let (shape, first, second) = match self {
            Self::Point(at) => (Second::SHAPE::Point, at, UNUSED),
            Self::Rectangle(from, to) => (Second::SHAPE::Rectangle, from, to),
            Self::Line(from, to) => (Second::SHAPE::Line, from, to),
            Self::Disc(centre, radius) => (Second::SHAPE::Disc, centre, (radius, 0)),
            Self::Clear => (Second::SHAPE::Clear, UNUSED, UNUSED),
        };
        let bits = |coordinate: i32| coordinate.clamp(COORDINATE_MIN, COORDINATE_MAX) as u32;
        let color = First::COLOR.val(color.into());
        [
            (First::X.val(bits(first.0)) + First::Y.val(bits(first.1)) + color).value,
            (Second::X.val(bits(second.0)) + Second::Y.val(bits(second.1)) + shape).value,
        ]
    }
}
