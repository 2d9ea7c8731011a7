//! Drives headless Chromium through its DevTools protocol, over a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

const TIMEOUT: Duration = Duration::from_secs(180);

/// Chromium speaks the protocol on descriptors 3 and 4.
const LAUNCH: &str = r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;

const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

pub struct Browser {
    process: Child,
    requests: ChildStdin,
    messages: Receiver<Value>,
    /// This identifies the only tab.
    session: Option<Value>,
    last_id: u64,
    events: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh"]).args(FLAGS);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium's own sandbox does not start for root.
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (requests, replies) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut texts = BufReader::new(replies).split(0).map_while(Result::ok);
            texts.try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap()))
        });
        let (session, last_id, events) = Default::default();
        let mut browser =
            Self { process, requests, messages, session, last_id, events, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", tab)["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    /// Returns once the page has loaded.
    pub fn open(&mut self, page: &Path) {
        self.events.clear();
        self.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        let is_loaded = "location.protocol == 'file:' && document.readyState == 'complete'";
        while self.evaluate(is_loaded) != true {
            let event = self.next_message();
            self.events.push(event);
        }
    }

    /// Returns the value of a JavaScript expression, or of the promise that it gives.
    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let call = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", call);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// Returns the text of each element that `selector` matches and that the reader can see.
    #[track_caller]
    pub fn visible(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        let texts = format!("{all}.filter(it => it.checkVisibility()).map(it => it.textContent)");
        serde_json::from_value(self.evaluate(&texts)).unwrap()
    }

    /// Clicks on the first element that `selector` matches, with the mouse.
    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        let area = self.evaluate(&format!(
            "{{ const it = document.querySelector({}); it.scrollIntoView({{block: 'center'}});
                const {{x, y, width, height}} = it.getBoundingClientRect();
                [x + width / 2, y + height / 2] }}",
            json!(selector)
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let (x, y) = (&area[0], &area[1]);
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Types `text`, in which `\t` is Tab, `\r` is Enter, and an arrow is that key.
    pub fn press(&mut self, text: &str) {
        for typed in text.chars() {
            let (key, code) = match typed {
                '\t' => ("Tab".into(), 9),
                '\r' => ("Enter".into(), 13),
                '←' => ("ArrowLeft".into(), 37),
                '↑' => ("ArrowUp".into(), 38),
                '→' => ("ArrowRight".into(), 39),
                '↓' => ("ArrowDown".into(), 40),
                _ => (typed.to_string(), 0),
            };
            let text = if key.starts_with("Arrow") { String::new() } else { typed.to_string() };
            for kind in ["keyDown", "keyUp"] {
                let event =
                    json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code});
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    /// Returns the clipboard's text, as a field gets it when the reader pastes.
    pub fn paste(&mut self) -> String {
        self.evaluate("document.body.appendChild(document.createElement('textarea')).focus()");
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "commands": ["paste"]}));
        let take = "{ const field = document.activeElement; field.remove(); field.value }";
        self.evaluate(take).as_str().unwrap().to_owned()
    }

    /// Returns the page's console messages, its errors, and its requests for anything but itself.
    pub fn errors_and_requests(&mut self) -> Vec<&Value> {
        self.evaluate("new Promise(requestAnimationFrame)");
        let is_error_or_request =
            |event: &&Value| match event["method"].as_str().unwrap_or_default() {
                "Runtime.consoleAPICalled" | "Runtime.exceptionThrown" | "Log.entryAdded" => true,
                "Network.requestWillBeSent" => {
                    let url = event["params"]["request"]["url"].as_str().unwrap();
                    let is_the_page =
                        event["params"]["type"] == "Document" && url.starts_with("file:");
                    !is_the_page && !url.starts_with("data:")
                }
                _ => false,
            };
        self.events.iter().filter(is_error_or_request).collect()
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.requests.write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.next_message();
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{request}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    fn next_message(&self) -> Value {
        self.messages.recv_timeout(TIMEOUT).expect("Chromium should answer")
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // If Chromium were only killed, it would leave processes that still write in its profile.
        _ = self.requests.write_all(b"{\"id\": 0, \"method\": \"Browser.close\"}\0");
        while self.messages.recv_timeout(TIMEOUT).is_ok() {}
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
