//! Serves the page's files, and keeps other sites away from the board.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tungstenite::handshake::derive_accept_key;

use super::access::{self, Key};
use super::hub::Hub;
use super::socket;

const MAX_HEAD_BYTES: u64 = 64 * 1024;
const MAX_HEADERS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(10);

const SOCKET_PATH: &str = "/socket";
const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

const KEY_ADVICE: &str = "403 Forbidden: this panel is for the user who started it.\n\
    Open the whole address that `frazil run` printed, with its key.\n";

const HTML: &str = "text/html";
const CSS: &str = "text/css";
const SCRIPT: &str = "text/javascript";
const SVG: &str = "image/svg+xml";
const TEXT: &str = "text/plain";

/// Each file's path, media type and text.
const FILES: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("../../web/index.html")),
    ("/icon.svg", SVG, include_str!("../../web/icon.svg")),
    ("/panel.css", CSS, include_str!("../../web/panel.css")),
    ("/board.css", CSS, include_str!("../../web/board.css")),
    ("/plot.css", CSS, include_str!("../../web/plot.css")),
    ("/main.js", SCRIPT, include_str!("../../web/main.js")),
    ("/board.js", SCRIPT, include_str!("../../web/board.js")),
    (
        "/complete.js",
        SCRIPT,
        include_str!("../../web/complete.js"),
    ),
    ("/console.js", SCRIPT, include_str!("../../web/console.js")),
    ("/dom.js", SCRIPT, include_str!("../../web/dom.js")),
    ("/follow.js", SCRIPT, include_str!("../../web/follow.js")),
    ("/growth.js", SCRIPT, include_str!("../../web/growth.js")),
    ("/link.js", SCRIPT, include_str!("../../web/link.js")),
    ("/monitor.js", SCRIPT, include_str!("../../web/monitor.js")),
    ("/mouse.js", SCRIPT, include_str!("../../web/mouse.js")),
    (
        "/parameters.js",
        SCRIPT,
        include_str!("../../web/parameters.js"),
    ),
    ("/plot.js", SCRIPT, include_str!("../../web/plot.js")),
    ("/scene.js", SCRIPT, include_str!("../../web/scene.js")),
    ("/tilt.js", SCRIPT, include_str!("../../web/tilt.js")),
];

pub fn serve(listener: &TcpListener, hub: &Arc<Hub>, key: Key) {
    let key = Arc::new(key);
    for stream in listener.incoming().flatten() {
        let (hub, key) = (Arc::clone(hub), Arc::clone(&key));
        // A connection that breaks concerns nobody else.
        thread::spawn(move || answer(&stream, &hub, &key).ok());
    }
}

fn answer(mut stream: &TcpStream, hub: &Arc<Hub>, key: &Key) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let head = read_head(stream)?;
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    if !request
        .parse(&head)
        .is_ok_and(|parsed| parsed.is_complete())
    {
        return refuse(stream, "400 Bad Request");
    }

    let header = |name: &str| {
        let mut headers = request.headers.iter();
        let found = headers.find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(str::from_utf8(found.value).unwrap_or_default())
    };
    if !is_own(header("Host"), header("Origin")) {
        return refuse(stream, "403 Forbidden");
    }
    if request.method != Some("GET") {
        return refuse(stream, "405 Method Not Allowed");
    }

    let target = request.path.unwrap_or_default();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    // The other files are the same in every copy of the program.
    if matches!(path, "/" | SOCKET_PATH)
        && (!key.is_in(query)
            || access::is_another_user_s(stream.peer_addr()?, stream.local_addr()?))
    {
        return respond(stream, "403 Forbidden", TEXT, KEY_ADVICE);
    }
    if let (SOCKET_PATH, Some(nonce)) = (path, header("Sec-WebSocket-Key")) {
        let response = format!(
            "HTTP/1.1 101 Switching Protocols\r\n\
             Upgrade: websocket\r\n\
             Connection: Upgrade\r\n\
             Sec-WebSocket-Accept: {}\r\n\r\n",
            derive_accept_key(nonce.as_bytes())
        );
        stream.write_all(response.as_bytes())?;
        stream.set_read_timeout(None)?;
        return socket::converse(stream, hub);
    }
    match FILES.iter().find(|(known, ..)| *known == path) {
        Some((_, media_type, text)) => respond(stream, "200 OK", media_type, text),
        None => refuse(stream, "404 Not Found"),
    }
}

/// Reads up to the blank line. A WebSocket client sends no more until it is answered.
fn read_head(stream: &TcpStream) -> io::Result<Vec<u8>> {
    let mut reader = BufReader::new(stream.take(MAX_HEAD_BYTES));
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
    Ok(head)
}

/// The host's name defeats DNS rebinding, and the origin defeats other pages in the same browser.
/// The port is free, since an SSH tunnel may change it.
fn is_own(host: Option<&str>, origin: Option<&str>) -> bool {
    let Some(host) = host else { return false };
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let is_loopback = |known: &&str| known.eq_ignore_ascii_case(name);
    LOOPBACK_NAMES.iter().any(is_loopback)
        && origin.is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

fn refuse(stream: &TcpStream, status: &str) -> io::Result<()> {
    respond(stream, status, TEXT, &format!("{status}\n"))
}

fn respond(mut stream: &TcpStream, status: &str, media_type: &str, body: &str) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 {status}\r\n\
         Content-Type: {media_type}; charset=utf-8\r\n\
         Content-Length: {}\r\n\
         Content-Security-Policy: default-src 'self'; frame-ancestors 'none'\r\n\
         X-Content-Type-Options: nosniff\r\n\
         Cache-Control: no-store\r\n\
         Connection: close\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(response.as_bytes())
}
