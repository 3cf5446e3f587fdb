//! The front panel: a page in the browser, served on loopback.
//!
//! The page sends script lines over a WebSocket. It receives PNG pictures, and JSON objects whose
//! `topic` says what they are; `web/link.js` lists them.

mod access;
mod camera;
mod catalog;
mod growth;
mod http;
mod hub;
mod mirror;
mod page;
mod socket;

use std::cell::RefCell;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::{env, thread};

use serde_json::json;

use crate::kept::{self, Folder};
use crate::live::{Audience, Request};
use crate::runner::Target;
use crate::script::Action;
use crate::{Error, Session};

use access::Key;
use camera::Camera;
use catalog::Catalog;
use growth::Growth;
use hub::Hub;
use mirror::Mirror;

/// A steady port lets an open page find the board again after a restart.
const USUAL_PORT: u16 = 7640;

/// The board's side of the panel.
pub struct Panel {
    hub: Arc<Hub>,
    mirror: Rc<RefCell<Mirror>>,
    address: String,
}

impl Panel {
    /// Starts the server, which passes what people do to `requests`.
    pub fn serve(
        port: Option<u16>,
        requests: Sender<Request>,
        firmware_is_built_in: bool,
    ) -> Result<Self, Error> {
        let ports = port.map_or(vec![USUAL_PORT, 0], |port| vec![port]);
        let choices = Vec::from_iter(ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()));
        let open = || {
            let listener = TcpListener::bind::<&[SocketAddr]>(&choices)?;
            let key = Key::obtain(kept::data_folder().as_deref())?;
            let address = format!("http://{}/?{}", listener.local_addr()?, key.query());
            std::io::Result::Ok((listener, key, address))
        };
        let (listener, key, address) = open().map_err(|cause| {
            Error::usage(format_args!(
                "cannot serve the panel on port {}: {cause}",
                ports[0]
            ))
        })?;
        let hub = Arc::new(Hub::new(requests));
        let served = Arc::clone(&hub);
        thread::spawn(move || http::serve(&listener, &served, key));
        let mirror = Mirror::new(Arc::clone(&hub), firmware_is_built_in);
        Ok(Self {
            hub,
            mirror: Rc::new(mirror.into()),
            address,
        })
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    /// Opens the page with `$BROWSER`, or on a desktop with its own choice. The address has been
    /// printed, so a failure needs no report.
    pub fn open_in_browser(&self) {
        let has_desktop = ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| env::var_os(name).is_some());
        let browsers = match env::var("BROWSER") {
            Ok(browsers) => browsers,
            Err(_) if has_desktop => "xdg-open".into(),
            Err(_) => return,
        };
        let address = self.address.clone();
        thread::spawn(move || browsers.split(':').any(|browser| launch(browser, &address)));
    }

    /// Has the session feed the pages. A GIF that none of them has taken at its end goes to `kept`.
    pub fn attach(&self, session: &mut Session, kept: Folder) {
        session.observe(Camera::new(Arc::clone(&self.hub), kept));
        session.observe(Rc::clone(&self.mirror));
        session.observe(Growth::new(Arc::clone(&self.hub)));
    }
}

impl Audience for Panel {
    fn is_present(&self) -> bool {
        self.hub.is_watched()
    }

    fn long_command(&self) -> Option<String> {
        self.mirror.borrow().long_command()
    }

    fn may_look_around(&self) -> bool {
        self.mirror.borrow().may_look_around()
    }

    fn study(&self, board: &mut dyn Target) -> Result<(), Error> {
        if self.mirror.borrow().lacks_catalog() {
            let (scene, catalog) = Catalog::ask(board)?;
            self.mirror.borrow_mut().learn(scene, catalog);
        }
        Ok(())
    }

    fn expect_change(&self) {
        self.hub.expect_change();
    }

    fn show_action(&self, action: &Action) {
        self.hub.expect_change();
        match *action {
            Action::Switch(index, on) => {
                let message = json!({"topic": "switch", "index": index, "on": on});
                self.hub.publish(&format!("switch {index}"), message);
            }
            Action::Tilt(x, y) | Action::Swing(x, y) => {
                let message = json!({"topic": "tilt", "x": x, "y": y});
                self.hub.publish("tilt", message);
            }
            _ => {}
        }
    }

    fn show_reading(&self, reading: &str) {
        for line in reading.lines() {
            self.hub.log("body", line);
        }
    }

    fn show_error(&self, error: &Error) {
        self.hub.log("error", &format!("error: {error}"));
    }
}

/// Runs one entry of `$BROWSER`, in which `%s` stands for the address, and says whether it worked.
fn launch(browser: &str, address: &str) -> bool {
    let mut words = browser.split_whitespace();
    let Some(program) = words.next() else {
        return false;
    };
    Command::new(program)
        .args(words.map(|word| word.replace("%s", address)))
        .args((!browser.contains("%s")).then_some(address))
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
}
