//! The board's switches, keys, LEDs and HEX displays.

block! {
    /// The switches and keys, debounced, and the LEDs and HEX displays. Every change of a control
    /// joins a queue, and the interrupt is raised while that queue is not empty. After a reset, the
    /// controls that are on are reported as changes.
    panel { index: 6, irq: 5 }

    registers {
        /// The controls as they are now.
        0x00 => controls: ReadOnly<Controls>,
        /// Reading takes the oldest change out of the queue. Changes that find the queue full are
        /// merged, so the last one read is always the true state.
        0x04 => change: ReadOnly<Change>,
        /// 1 lets a waiting change raise the interrupt.
        0x08 => irq_enable: ReadWrite,
        /// Bit n lights LEDRn.
        0x0c => leds: ReadWrite,
        0x10 => (_before_hex),
        /// HEX0, the rightmost, to HEX5. Bits 0 to 6 light segments a to g.
        0x20 => hex: WriteOnly[DIGITS],
        @end 0x38
    }

    layouts {
        /// The state of every control.
        Controls [
            /// Bit n is 1 while SWn is on.
            SWITCHES OFFSET(0) NUMBITS(10) [],
            /// Bit n is 1 while KEYn is pressed.
            KEYS OFFSET(10) NUMBITS(4) [],
        ],
        /// A control that changed.
        Change [
            /// Its bit in `controls`.
            CONTROL OFFSET(0) NUMBITS(4) [],
            /// It went on, or was pressed.
            ON OFFSET(4) NUMBITS(1) [],
            /// 0 if the queue was empty.
            VALID OFFSET(5) NUMBITS(1) [],
        ],
    }

    constants {
        /// Slide switches, and LEDs.
        SWITCH_COUNT: usize = 10;
        /// Push buttons.
        KEY_COUNT: usize = 4;
        /// Seven-segment displays.
        DIGITS: usize = 6;
        /// Changes that the queue holds.
        QUEUE_DEPTH: usize = 32;
        /// Microseconds for which a control must hold a new position before it counts.
        DEBOUNCE_US: u32 = 5000;
    }
}
