//! The terminal on the UART.

use embedded_io::Write;
use frazil_hal::uart::Uart;
use static_cell::ConstStaticCell;

use super::inbox::Inbox;
use super::output::Output;

/// Its lines end with CRLF.
pub struct Terminal {
    uart: Uart,
    inbox: &'static mut Inbox,
}

impl Terminal {
    /// Takes the UART.
    pub fn new(uart: Uart) -> Self {
        static INBOX: ConstStaticCell<Inbox> = ConstStaticCell::new(Inbox::new());
        frazil_boot::cpu::before_exclusive_access();
        let inbox = INBOX.take();
        Self { uart, inbox }
    }

    /// What has been typed and not yet read.
    pub fn inbox(&mut self) -> &mut Inbox {
        while let Some(received) = self.uart.receive() {
            self.inbox.push(received);
        }
        self.inbox
    }

    /// Whether [`inbox`](Self::inbox) has anything.
    pub fn has_input(&self) -> bool {
        !self.inbox.is_empty() || self.uart.has_received()
    }

    /// How many bytes it takes without waiting.
    pub fn room(&self) -> usize {
        self.uart.room()
    }

    /// Waits until all has been sent, or plainly never will be.
    pub fn flush(&mut self) {
        let _ = self.uart.flush();
    }
}

impl Output for Terminal {
    /// If the UART has stalled, there is nobody to tell.
    fn put(&mut self, text: &str) {
        for (index, part) in text.split('\n').enumerate() {
            if index > 0 {
                let _ = self.uart.write_all(b"\r\n");
            }
            let _ = self.uart.write_all(part.as_bytes());
        }
    }
}
