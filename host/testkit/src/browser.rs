//! Headless Chromium, driven through the Chrome DevTools Protocol.

use std::fs;
use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use crate::{PATIENCE, eventually};

const FLAGS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    "--remote-debugging-port=0",
];

const LOG: &str = "stderr.txt";

/// A browser with one page. `$CHROMIUM` names the program, if `chromium` is not it.
pub struct Browser {
    socket: WebSocket<TcpStream>,
    page: Option<Value>,
    calls: u64,
    errors: Vec<String>,
    process: Process,
}

/// Chromium and its helpers, in a process group of their own.
struct Process {
    child: Child,
    profile: TempDir,
}

impl Process {
    fn start() -> Result<Self> {
        let profile = TempDir::new()?;
        let child = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS)
            // Chromium refuses to start its sandbox as root.
            .args(geteuid().is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg("about:blank")
            .env("TMPDIR", profile.path())
            .stdout(Stdio::null())
            .stderr(fs::File::create(profile.path().join(LOG))?)
            .process_group(0)
            .spawn()
            .context("cannot start Chromium; `cargo xtask test` installs it")?;
        Ok(Self { child, profile })
    }

    fn connect(&mut self) -> Result<WebSocket<TcpStream>> {
        let (port, path) = eventually("Chromium to start", || {
            if self.child.try_wait()?.is_some() {
                let log = fs::read_to_string(self.profile.path().join(LOG))?;
                anyhow::bail!("Chromium did not start:\n{log}");
            }
            let text = fs::read_to_string(self.profile.path().join("DevToolsActivePort"));
            let text = text.unwrap_or_default();
            let lines = text.split_once('\n');
            Ok(lines.map(|(port, path)| (port.to_owned(), path.to_owned())))
        })?;
        let stream = TcpStream::connect(format!("127.0.0.1:{port}"))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        Ok(tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream)?.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.wait();
    }
}

impl Browser {
    /// Opens `address` in a window whose page has this size.
    pub fn open(address: &str, width: u32, height: u32) -> Result<Self> {
        let mut process = Process::start()?;
        let mut browser = Self {
            socket: process.connect()?,
            page: None,
            calls: 0,
            errors: Vec::new(),
            process,
        };
        let downloads = json!({"behavior": "allow", "downloadPath": browser.downloads()});
        browser.call("Browser.setDownloadBehavior", downloads)?;
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))?;
        let target = json!({"targetId": target["targetId"], "flatten": true});
        browser.page = Some(browser.call("Target.attachToTarget", target)?["sessionId"].take());
        browser.call("Runtime.enable", json!({}))?;
        browser.resize(width, height)?;
        browser.call("Page.navigate", json!({"url": address}))?;
        Ok(browser)
    }

    /// Changes the page's size.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size)
            .map(drop)
    }

    /// Loads the page afresh.
    pub fn reload(&mut self) -> Result<()> {
        let address = self.evaluate("window.isOld = true; location.href")?;
        self.call("Page.navigate", json!({"url": address}))?;
        self.wait_for("!window.isOld")
    }

    /// The value of a JavaScript expression, or of the promise that it gives.
    pub fn evaluate(&mut self, expression: &str) -> Result<Value> {
        let request =
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut outcome = self.call("Runtime.evaluate", request)?;
        if let Some(exception) = outcome.get("exceptionDetails") {
            bail!("`{expression}` threw {exception}");
        }
        Ok(outcome["result"]["value"].take())
    }

    /// Waits until the expression is true.
    pub fn wait_for(&mut self, expression: &str) -> Result<()> {
        eventually(expression, || {
            Ok((self.evaluate(expression)? == true).then_some(()))
        })
    }

    /// Waits until an element matches the selector.
    pub fn wait_for_element(&mut self, selector: &str) -> Result<()> {
        self.wait_for(&format!("{} !== null", element(selector)))
    }

    /// Waits until the text of the element that matches the selector contains `text`.
    pub fn wait_for_text(&mut self, selector: &str, text: &str) -> Result<()> {
        let (element, text) = (element(selector), json!(text));
        self.wait_for(&format!("{element}?.textContent.includes({text})"))
    }

    /// Clicks the middle of an element.
    pub fn click(&mut self, selector: &str) -> Result<()> {
        self.click_at(selector, 0.5, 0.5)
    }

    /// Clicks so far across and down an element, each from 0 to 1.
    pub fn click_at(&mut self, selector: &str, across: f64, down: f64) -> Result<()> {
        let point = self.point_in(selector, across, down)?;
        self.mouse("mousePressed", &point)?;
        self.mouse("mouseReleased", &point)
    }

    /// Presses the left button on an element, and keeps it down.
    pub fn hold(&mut self, selector: &str) -> Result<()> {
        let point = self.point_in(selector, 0.5, 0.5)?;
        self.mouse("mousePressed", &point)
    }

    /// Lets the left button go over an element.
    pub fn release(&mut self, selector: &str) -> Result<()> {
        let point = self.point_in(selector, 0.5, 0.5)?;
        self.mouse("mouseReleased", &point)
    }

    /// Brings the pointer to a place, as [`Browser::click_at`] names it.
    pub fn hover(&mut self, selector: &str, across: f64, down: f64) -> Result<()> {
        let point = self.point_in(selector, across, down)?;
        let event = json!({"type": "mouseMoved", "x": point[0], "y": point[1]});
        self.call("Input.dispatchMouseEvent", event).map(drop)
    }

    fn mouse(&mut self, kind: &str, point: &Value) -> Result<()> {
        let event = json!({
            "type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1,
        });
        self.call("Input.dispatchMouseEvent", event).map(drop)
    }

    fn point_in(&mut self, selector: &str, across: f64, down: f64) -> Result<Value> {
        self.wait_for_element(selector)?;
        self.evaluate(&format!(
            "{{ const element = {};
                element.scrollIntoView({{block: 'nearest'}});
                const box = element.getBoundingClientRect();
                [box.x + box.width * {across}, box.y + box.height * {down}] }}",
            element(selector)
        ))
    }

    /// Gives an element the keyboard.
    pub fn focus(&mut self, selector: &str) -> Result<()> {
        self.wait_for_element(selector)?;
        self.evaluate(&format!("{}.focus()", element(selector)))
            .map(drop)
    }

    /// Presses and releases Enter, Tab, Backspace, End or an arrow key.
    pub fn press(&mut self, key: &str) -> Result<()> {
        let (code, text) = match key {
            "Backspace" => (8, ""),
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "End" => (35, ""),
            "ArrowLeft" => (37, ""),
            "ArrowUp" => (38, ""),
            "ArrowRight" => (39, ""),
            "ArrowDown" => (40, ""),
            _ => bail!("no key code for {key}"),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text});
            self.call("Input.dispatchKeyEvent", event)?;
        }
        Ok(())
    }

    /// Types into a field.
    pub fn type_into(&mut self, selector: &str, text: &str) -> Result<()> {
        self.focus(selector)?;
        self.call("Input.insertText", json!({"text": text}))
            .map(drop)
    }

    /// Types a line into a field, and presses Enter.
    pub fn enter(&mut self, selector: &str, line: &str) -> Result<()> {
        self.type_into(selector, line)?;
        self.press("Enter")
    }

    /// The page as a PNG file.
    pub fn screenshot(&mut self) -> Result<Vec<u8>> {
        let shot = self.call("Page.captureScreenshot", json!({}))?;
        let encoded = shot["data"].as_str().context("no picture")?;
        Ok(data_encoding::BASE64.decode(encoded.as_bytes())?)
    }

    /// Waits for a download with this extension, and returns where it is.
    pub fn download(&self, extension: &str) -> Result<PathBuf> {
        eventually(&format!("a .{extension} download"), || {
            let files = fs::read_dir(self.downloads())
                .into_iter()
                .flatten()
                .flatten();
            let mut paths = files.map(|file| file.path());
            Ok(paths.find(|path| path.extension().is_some_and(|found| found == extension)))
        })
    }

    /// The exceptions that the page's scripts have not caught.
    pub fn errors(&self) -> &[String] {
        &self.errors
    }

    fn downloads(&self) -> PathBuf {
        self.process.profile.path().join("downloads")
    }

    fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": parameters});
        if let Some(page) = &self.page {
            request["sessionId"] = page.clone();
        }
        self.socket.send(Message::text(request.to_string()))?;
        loop {
            let mut message: Value = serde_json::from_str(self.socket.read()?.to_text()?)?;
            if message["method"] == "Runtime.exceptionThrown" {
                self.errors.push(message["params"].to_string());
            } else if message["id"] == self.calls {
                return match message.get("error") {
                    Some(error) => bail!("{method}: {error}"),
                    None => Ok(message["result"].take()),
                };
            }
        }
    }
}

fn element(selector: &str) -> String {
    format!("document.querySelector({})", json!(selector))
}
