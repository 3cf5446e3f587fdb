//! The socket to GDB, buffered. gdbstub writes a byte at a time, and an ELF file has millions.

use std::io::{self, BufWriter, Write};
use std::net::TcpStream;

use gdbstub::conn::{Connection, ConnectionExt};

pub struct Link(BufWriter<TcpStream>);

impl Link {
    pub fn new(socket: TcpStream) -> Self {
        Self(BufWriter::new(socket))
    }

    /// The socket, for listening. gdbstub does not flush an acknowledgement that has no reply.
    fn after_flush(&mut self) -> io::Result<&mut TcpStream> {
        self.0.flush()?;
        Ok(self.0.get_mut())
    }
}

impl Connection for Link {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.0.write_all(&[byte])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    fn on_session_start(&mut self) -> io::Result<()> {
        self.0.get_mut().on_session_start()
    }
}

impl ConnectionExt for Link {
    fn read(&mut self) -> io::Result<u8> {
        ConnectionExt::read(self.after_flush()?)
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        ConnectionExt::peek(self.after_flush()?)
    }
}
