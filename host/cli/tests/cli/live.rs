//! The interactive board: its terminal, its saved sessions and its server's guards.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use anyhow::Result;
use frazil_testkit::LiveBoard;
use tempfile::TempDir;

use crate::{FRAZIL, frazil};

#[test]
fn a_saved_session_replays_to_the_same_hash() -> Result<()> {
    let folder = TempDir::new()?;
    let saved = folder.path().join("session.txt");
    let saved = saved.to_str().unwrap();
    let mut board = LiveBoard::start(FRAZIL, 0, &["--save-script", saved])?;
    board.type_keys("seed 100 100\rnonsense\rstep 1000000\r")?;
    board.wait_for("step 1000000\r\n")?;
    board.type_keys("\x03")?;
    board.wait_for("error: interrupted")?;
    board.type_keys("play\rget alpha\r")?;
    board.wait_for("alpha=1\r\nok\r\nfrazil> ")?;
    assert!(board.quit()?.success());
    assert!(board.home().join("frazil/card.img").exists());

    let script = fs::read_to_string(saved)?;
    assert!(
        script.lines().last().unwrap().starts_with("@expect "),
        "{script}"
    );
    let replay = frazil(&["run", "--headless"], &script);
    assert_eq!(replay.status, 0, "{replay:?}");
    let altered = frazil(&["run", "--headless"], script.replace("100 100", "100 200"));
    assert!(altered.stderr.contains("expected `"), "{altered:?}");
    Ok(())
}

#[test]
fn other_hosts_origins_and_keys_are_forbidden() -> Result<()> {
    let board = LiveBoard::start(FRAZIL, 0, &[])?;
    let port = board.port()?;
    let key = fs::read_to_string(board.home().join("frazil/panel.key"))?;
    assert_eq!(
        board.address(),
        format!("http://127.0.0.1:{port}/?key={key}")
    );
    let wrong_key = format!("/socket?key={}", "0".repeat(key.len()));

    let own = format!("Host: 127.0.0.1:{port}\r\n");
    let socket = format!("{own}Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n");
    for (path, headers, status) in [
        ("/", own.clone(), "200"),
        ("/?", own.clone(), "403"),
        ("/socket?", socket.clone(), "403"),
        (&wrong_key, socket.clone(), "403"),
        ("/", "Host: localhost:9000\r\n".into(), "200"),
        ("/", format!("Host: board.example:{port}\r\n"), "403"),
        ("/", format!("Host: localhost.example:{port}\r\n"), "403"),
        ("/", String::new(), "403"),
        ("/", format!("{own}Origin: null\r\n"), "403"),
        ("/../Cargo.toml", own.clone(), "404"),
        (
            "/socket",
            format!("{socket}Origin: http://127.0.0.1:{port}\r\n"),
            "101",
        ),
        (
            "/socket",
            format!("{socket}Origin: http://127.0.0.1:1\r\n"),
            "403",
        ),
        (
            "/socket",
            format!("{socket}Origin: http://site.example\r\n"),
            "403",
        ),
    ] {
        let path = match path.contains('?') {
            true => path.to_owned(),
            false => format!("{path}?key={key}"),
        };
        let mut stream = TcpStream::connect(("127.0.0.1", port))?;
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\n")?;
        let mut start = [0; "HTTP/1.1 200".len()];
        stream.read_exact(&mut start)?;
        assert_eq!(
            str::from_utf8(&start)?,
            format!("HTTP/1.1 {status}"),
            "{path} {headers}"
        );
    }
    Ok(())
}
