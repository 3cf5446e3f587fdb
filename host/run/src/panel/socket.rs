//! One page's WebSocket.

use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::hub::{Hub, Outgoing};
use super::page::Page;
use crate::session::{Compression, MONITOR_SIZE, encode_png};

const MAX_MESSAGE_BYTES: usize = 64 * 1024;

/// Pictures that may be on their way at once. A slow page skips pictures and never falls behind.
const PICTURES_IN_FLIGHT: u32 = 2;

pub fn converse(stream: &TcpStream, hub: &Arc<Hub>) -> io::Result<()> {
    let config = WebSocketConfig::default()
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let open = || WebSocket::from_raw_socket(stream, Role::Server, Some(config));
    let (jobs, queued) = mpsc::channel();
    let mut page = Page::join(hub, jobs);

    thread::scope(|scope| {
        let writer = scope.spawn(move || {
            let _ = write(open(), &queued, hub);
            stream.shutdown(Shutdown::Both)
        });
        let mut reader = open();
        while let Ok(message) = reader.read() {
            if let Message::Text(text) = message {
                page.obey(&serde_json::from_str(&text).unwrap_or_default());
            }
        }
        // This drops the writer's queue, which ends it.
        page.leave();
        writer.join().unwrap_or(Ok(()))
    })
}

fn write(
    mut socket: WebSocket<&TcpStream>,
    jobs: &Receiver<Outgoing>,
    hub: &Hub,
) -> tungstenite::Result<()> {
    let mut in_flight: u32 = 0;
    let mut picture_is_due = false;
    for job in jobs {
        match job {
            Outgoing::Message(message) => socket.send(Message::text(message.to_string()))?,
            Outgoing::Download(file) => socket.send(Message::binary(file.to_vec()))?,
            Outgoing::PictureChanged => picture_is_due = true,
            Outgoing::PictureDrawn => in_flight = in_flight.saturating_sub(1),
        }
        if picture_is_due && in_flight < PICTURES_IN_FLIGHT {
            let picture = encode_png(hub.picture().rgb(), MONITOR_SIZE, Compression::Fast);
            socket.send(Message::binary(picture))?;
            picture_is_due = false;
            in_flight += 1;
        }
    }
    Ok(())
}
