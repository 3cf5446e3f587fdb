//! The PS/2 port.

block! {
    /// The host's end of the PS/2 port. What happens on the wires joins one queue, in order, and
    /// the interrupt is raised while that queue is not empty.
    ps2 { index: 5, irq: 4 }

    registers {
        /// Reading takes the oldest report out of the queue.
        0x00 => report: ReadOnly<Report>,
        /// The low byte is sent at the next pause, and replaces one that still waits for it.
        0x04 => send: WriteOnly,
        /// 1 lets a waiting report raise the interrupt.
        0x08 => irq_enable: ReadWrite,
        @end 0x0c
    }

    layouts {
        /// Something that happened on the wires.
        Report [
            /// The byte received, if `KIND` says so.
            DATA OFFSET(0) NUMBITS(8) [],
            /// What happened.
            KIND OFFSET(8) NUMBITS(3) [
                /// Nothing: the queue is empty.
                Empty = 0,
                /// A byte arrived intact.
                Byte = 1,
                /// A byte had a wrong start, parity or stop bit, its clock stalled, or the queue
                /// was full.
                Damaged = 2,
                /// The device has sent something, and then nothing for `PAUSE_US`.
                Pause = 3,
                /// The device took the byte in `send`.
                Sent = 4,
                /// No device took that byte within 20 ms.
                Unanswered = 5,
            ],
        ],
    }

    constants {
        /// Reports that the queue holds.
        QUEUE_DEPTH: usize = 32;
        /// Microseconds of silence that make a pause: longer than the gaps within a mouse's packet,
        /// and shorter than those between packets.
        PAUSE_US: u32 = 4000;
    }
}
