//! The particle solver block.

block! {
    /// Launches, moves and draws 4,096 particles, one a clock, in indexed mode. Positions are
    /// pixels from the bottom left with 11 fraction bits; velocities are signed 8.14. A pair of
    /// words is x, then y. While the solver is busy it ignores all writes but to `irq_enable`.
    /// A particle above the screen flies on, unseen and out of the targets' reach.
    solver { index: 3, irq: 2 }

    registers {
        /// Starts work.
        0x0000 => command: WriteOnly<Command>,
        /// Progress, and the count of the last pass.
        0x0004 => status: ReadOnly<Status>,
        /// 1 raises the interrupt whenever the solver is not busy.
        0x0008 => irq_enable: ReadWrite,
        /// How particles are drawn.
        0x000c => style: WriteOnly<Style>,
        /// The slot that the next particle launched takes.
        0x0010 => head: ReadWrite,
        /// The state of the xorshift generator, low word first.
        0x0014 => generator: ReadWrite[2],
        /// The share of its velocity that a particle loses in a step, unsigned 1.20.
        0x001c => drag: WriteOnly,
        /// Wind and gravity, in the format of a velocity.
        0x0020 => acceleration: WriteOnly[2],
        /// Where a packet starts: 27 bits, unsigned.
        0x0028 => origin: WriteOnly[2],
        /// Each particle starts a random share of this further on: 22 bits, signed.
        0x0030 => line: WriteOnly[2],
        /// The velocity of a packet's first particle.
        0x0038 => velocity: WriteOnly[2],
        /// What each particle adds to the velocity of the one before, signed 6.26.
        0x0040 => fan: WriteOnly[2],
        /// The largest random velocity added, either way.
        0x0048 => random: WriteOnly[2],
        /// The slot that the `slot_` registers show, and that `Store` fills.
        0x0050 => slot: WriteOnly,
        /// Its particle's position, while the solver is not busy. An x of 640 or more means none.
        0x0054 => slot_position: ReadOnly[2],
        /// Its particle's velocity, sign-extended.
        0x005c => slot_velocity: ReadOnly[2],
        /// How many clocks the last pass took.
        0x0064 => clocks: ReadOnly,
        /// The tint of the chosen slot's particle.
        0x0068 => slot_tint: ReadOnly,
        /// The share of its speed that a particle keeps at the floor, unsigned 1.16. With 0 it ends there.
        0x006c => bounce: WriteOnly,
        0x0070 => (_before_targets),
        /// Tiles that swallow the particles that end a pass in them.
        0x0100 => targets: WriteOnly<Target>[TARGET_COUNT],
        /// How many particles each target swallowed in the last pass.
        0x0180 => hits: ReadOnly[TARGET_COUNT],
        0x0200 => (_before_backdrop),
        /// For each row of the screen, from the top, the palette index below 32 that the backdrop
        /// brush erases to. A reset leaves it as it is.
        0x0800 => backdrop: WriteOnly[crate::video::HEIGHT],
        @end 0x0f80
    }

    layouts {
        /// A piece of work.
        Command [
            /// How many particles a pass launches; more than 4,096 counts as 4,096.
            COUNT OFFSET(0) NUMBITS(13) [],
            /// A pass steps the particles that were in flight.
            STEP OFFSET(13) NUMBITS(1) [],
            /// Random velocities fill an ellipse, not a box.
            ROUND OFFSET(14) NUMBITS(1) [],
            /// What to do. The other code does nothing.
            ACTION OFFSET(15) NUMBITS(2) [
                /// Erase all particles; then step or launch, test for hits, and draw.
                Pass = 1,
                /// Free every slot, leaving the picture alone. A reset does not.
                Clear = 2,
                /// Put `origin` and `velocity` in the chosen slot, at once and without drawing.
                Store = 3,
            ],
            /// What the particles launched or stored carry with them, to colour their trails.
            TINT OFFSET(17) NUMBITS(3) [],
        ],
        /// The solver's state.
        Status [
            /// Particles in flight after the last pass or clear.
            ALIVE OFFSET(0) NUMBITS(13) [],
            /// A command is under way.
            BUSY OFFSET(13) NUMBITS(1) [],
        ],
        /// How particles are drawn.
        Style [
            /// A particle's hue is its slot, shifted right by this, modulo `HUES`.
            HUE_SHIFT OFFSET(0) NUMBITS(3) [],
            /// What drawing and erasing do to a pixel.
            BRUSH OFFSET(3) NUMBITS(2) [
                /// Draw `HEAD_COLORS` plus the hue; erase to 0.
                Plain = 0,
                /// Draw the same; erase to the trail's colour. On `FOREGROUND_COLORS`, as `Overlay`.
                Trace = 1,
                /// Set bit 7 of the pixel; erase by clearing it.
                Overlay = 2,
                /// As `Overlay` on the 32 indices from `SCENERY_COLORS` on. Elsewhere draw as `Plain`
                /// does, and erase to the row's `backdrop`.
                Backdrop = 3,
            ],
            /// With 0, a trail is `TRAIL_COLORS` plus the hue. Otherwise it is `TINT_COLORS`, plus
            /// `TINTS` times this, plus the tint.
            TINT_BANK OFFSET(5) NUMBITS(2) [],
        ],
        /// A tile of 32x32 pixels, counted from the bottom left.
        Target [
            /// Its column.
            COLUMN OFFSET(0) NUMBITS(5) [],
            /// Its row.
            ROW OFFSET(5) NUMBITS(4) [],
            /// The target is in use.
            ARMED OFFSET(9) NUMBITS(1) [],
        ],
    }

    constants {
        /// How many particles can be in flight.
        SLOT_COUNT: usize = 4096;
        /// How many targets there are.
        TARGET_COUNT: usize = 32;
        /// The height, in pixels, at which a particle leaves the world.
        CEILING: usize = 65536;
        /// How many tints particles have.
        TINTS: u8 = 8;
        /// How many hues particles have.
        HUES: u8 = 64;
        /// The first palette index that the backdrop brush leaves undamaged.
        SCENERY_COLORS: u8 = 0x20;
        /// The first of the 16 among them that the trace brush leaves undamaged too.
        FOREGROUND_COLORS: u8 = 0x30;
        /// The palette index of a trail of hue 0.
        TRAIL_COLORS: u8 = 0x40;
        /// Where the banks of tinted trails count from.
        TINT_COLORS: u8 = 0x80;
        /// The palette index of a particle of hue 0.
        HEAD_COLORS: u8 = 0xc0;
        /// What the overlay brush adds to a palette index.
        OVERLAY_BIT: u8 = 0x80;
    }
}
