//! What has been typed ahead, and whether Ctrl-C is among it.

pub use frazil_hal::uart::Received;
use heapless::Deque;

/// The UART has no flow control, so a whole paste must fit: 5.7 s at line rate.
const CAPACITY: usize = 64 * 1024;
/// Kept free for a mark of loss and for Ctrl-C.
const SPARE: usize = 16;

/// Ctrl-C.
pub const INTERRUPT: u8 = 0x03;

/// Received bytes in order, with a mark wherever some are missing.
#[derive(Default)]
pub struct Inbox {
    queue: Deque<Received, { CAPACITY + SPARE }>,
    interrupts: usize,
}

impl Inbox {
    /// An empty queue.
    pub const fn new() -> Self {
        Self {
            queue: Deque::new(),
            interrupts: 0,
        }
    }

    /// Adds to the end, or marks the loss if the queue is full.
    pub fn push(&mut self, received: Received) {
        let is_interrupt = received == Received::Byte(INTERRUPT);
        let limit = if is_interrupt {
            CAPACITY + SPARE - 1
        } else {
            CAPACITY
        };
        let received = if self.queue.len() < limit {
            received
        } else {
            Received::Lost
        };
        if received == Received::Lost && self.queue.back() == Some(&Received::Lost) {
            return;
        }
        if self.queue.push_back(received).is_ok() && received == Received::Byte(INTERRUPT) {
            self.interrupts += 1;
        }
    }

    /// Takes the oldest.
    pub fn pop(&mut self) -> Option<Received> {
        let received = self.queue.pop_front()?;
        if received == Received::Byte(INTERRUPT) {
            self.interrupts -= 1;
        }
        Some(received)
    }

    /// Whether nothing is waiting.
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether Ctrl-C was typed after the command that is running.
    ///
    /// If lines were typed ahead of it, it stays in the queue and stops their long commands too.
    pub fn take_interrupt(&mut self) -> bool {
        let interrupted = self.interrupts > 0;
        if self.queue.front() == Some(&Received::Byte(INTERRUPT)) {
            self.pop();
        }
        interrupted
    }

    /// Drops the LF that follows a CR which has already ended a line.
    pub fn skip_line_feed(&mut self) -> bool {
        let found = self.queue.front() == Some(&Received::Byte(b'\n'));
        if found {
            self.pop();
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_queue_marks_its_loss_once_and_still_hears_ctrl_c() {
        let mut inbox = Inbox::new();
        for _ in 0..CAPACITY + 1000 {
            inbox.push(Received::Byte(b'x'));
        }
        inbox.push(Received::Byte(INTERRUPT));
        assert!(inbox.take_interrupt());

        let tail: Vec<_> = core::iter::from_fn(|| inbox.pop()).skip(CAPACITY).collect();
        assert_eq!(tail, [Received::Lost, Received::Byte(INTERRUPT)]);
        assert!(!inbox.take_interrupt());
    }

    #[test]
    fn ctrl_c_next_in_line_stops_one_command_only() {
        let mut inbox = Inbox::new();
        inbox.push(Received::Byte(INTERRUPT));
        assert!(inbox.take_interrupt());
        assert!(!inbox.take_interrupt());
    }
}
