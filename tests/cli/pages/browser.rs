//! As much of WebDriver as these tests need.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::served::request;

pub const ENTER: char = '\u{E007}';
pub const RIGHT_ARROW: char = '\u{E014}';
const CONTROL: char = '\u{E009}';
const PATIENCE: Duration = Duration::from_secs(60);
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1280,900";
/// These draw the browser's own bars, or get a process ready that no page here needs.
const NEEDLESS: &str = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,\
                        SpareRendererForSitePerProcess";

pub struct Browser {
    driver: Child,
    session: String,
}

/// Browsers that no test has at the moment. They are closed once no test has any.
type Idle = Mutex<Vec<Browser>>;

/// A browser for the length of one test. Starting one costs more than most tests do, so it then passes to another.
pub struct Borrowed {
    browser: Option<Browser>,
    idle: Arc<Idle>,
}

impl std::ops::Deref for Borrowed {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        self.browser.as_ref().unwrap()
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.open("about:blank");
            self.take_log();
            self.idle.lock().unwrap().extend(self.browser.take());
        }
    }
}

impl Browser {
    pub fn start() -> Borrowed {
        static IDLE: Mutex<Weak<Idle>> = Mutex::new(Weak::new());
        let idle = {
            let mut shared = IDLE.lock().unwrap();
            let idle = shared.upgrade().unwrap_or_default();
            *shared = Arc::downgrade(&idle);
            idle
        };
        let used = idle.lock().unwrap().pop();
        Borrowed { browser: Some(used.unwrap_or_else(Self::start_chromium)), idle }
    }

    fn start_chromium() -> Self {
        let names = ["chromium", "chromium-browser", "google-chrome"];
        let chromium = names.into_iter().find_map(|name| which::which(name).ok()).expect("chromium is on PATH");
        // The driver takes a free port for IPv6, and exits if the same one is in use for IPv4.
        let mut browser = (0..5)
            .find_map(|_| Self::start_driver("chromedriver", "successfully on port "))
            .expect("chromedriver finds a port");

        // Chromium's own sandbox refuses to start as root.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let flags: Vec<&str> = FLAGS.split(' ').chain([NEEDLESS]).chain(is_root.then_some("--no-sandbox")).collect();
        let wanted =
            json!({"goog:chromeOptions": {"binary": chromium, "args": flags}, "goog:loggingPrefs": {"browser": "ALL"}});
        browser.begin_session(wanted);
        browser
    }

    pub fn start_firefox() -> Self {
        let mut browser =
            Self::start_driver("geckodriver", "Listening on 127.0.0.1:").expect("geckodriver finds a port");
        browser.begin_session(json!({"moz:firefoxOptions": {"args": ["-headless", "--width=1280", "--height=900"]}}));
        browser
    }

    fn begin_session(&mut self, wanted: Value) {
        let started = self.send("", json!({"capabilities": {"alwaysMatch": wanted}}));
        self.session += &format!("/{}", started["sessionId"].as_str().unwrap());
    }

    fn start_driver(name: &str, before_port: &str) -> Option<Self> {
        let started = Command::new(name).arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut driver = started.unwrap_or_else(|error| panic!("{name} must be on PATH: {error}"));
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let Some(port) = lines.find_map(|line| Some(line.split_once(before_port)?.1.replace('.', ""))) else {
            driver.wait().ok();
            return None;
        };
        std::thread::spawn(move || lines.count());
        Some(Self { driver, session: format!("http://127.0.0.1:{port}/session") })
    }

    fn try_send(&self, path: &str, body: Value) -> Result<Value, String> {
        let reply = request("POST", &format!("{}{path}", self.session), &[], &body.to_string()).unwrap();
        let value = serde_json::from_str::<Value>(&reply.body).unwrap()["value"].take();
        if reply.status == 200 { Ok(value) } else { Err(format!("{body}: {}", value["message"])) }
    }

    #[track_caller]
    fn send(&self, path: &str, body: Value) -> Value {
        self.try_send(path, body).unwrap()
    }

    pub fn open(&self, address: &str) {
        self.send("/url", json!({"url": address}));
    }

    pub fn open_file(&self, path: &Path) {
        self.open(&format!("file://{}", path.display()));
    }

    pub fn back(&self) {
        self.send("/back", json!({}));
    }

    pub fn value(&self, expression: &str) -> Value {
        self.send("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    /// The text of each match, but for hidden ones.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        self.try_texts(selector).unwrap()
    }

    fn try_texts(&self, selector: &str) -> Result<Vec<String>, String> {
        let script = "return [...document.querySelectorAll(arguments[0])]
            .filter(found => !found.closest('[hidden]')).map(found => found.textContent.trim())";
        let texts = self.try_send("/execute/sync", json!({"script": script, "args": [selector]}))?;
        // Firefox answers null while a page is being replaced.
        serde_json::from_value(texts).map_err(|error| error.to_string())
    }

    /// Waits until a match holds the text.
    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) {
        let start = Instant::now();
        loop {
            let found = self.try_texts(selector);
            if found.iter().flatten().any(|found| found.contains(text))
                && self.value("document.readyState") == "complete"
            {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "no {text:?} in {selector}: {found:?}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    fn act(&self, selector: &str, action: &str, body: Value) {
        let found = self.send("/element", json!({"using": "css selector", "value": selector}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.send(&format!("/element/{id}/{action}"), body);
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    #[track_caller]
    pub fn fill(&self, selector: &str, text: &str) {
        self.act(selector, "clear", json!({}));
        self.act(selector, "value", json!({"text": text}));
    }

    /// Types at whatever has the focus.
    pub fn press(&self, keys: &str) {
        self.strokes(keys.chars().flat_map(|key| [("keyDown", key), ("keyUp", key)]));
    }

    pub fn press_with_control(&self, key: char) {
        self.strokes([("keyDown", CONTROL), ("keyDown", key), ("keyUp", key), ("keyUp", CONTROL)]);
    }

    fn strokes(&self, strokes: impl IntoIterator<Item = (&'static str, char)>) {
        let actions: Vec<_> = strokes.into_iter().map(|(kind, key)| json!({"type": kind, "value": key})).collect();
        self.send("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}));
    }

    fn emulate(&self, command: &str, settings: Value) {
        self.send("/goog/cdp/execute", json!({"cmd": format!("Emulation.{command}"), "params": settings}));
    }

    /// What every page owes: text stays text, nothing comes from elsewhere, no script fails, it follows the dark
    /// setting, and it fits a phone.
    #[track_caller]
    pub fn page_is_sound(&self) {
        assert_eq!(self.texts("u"), [""; 0]);
        let fetched =
            "performance.getEntriesByType('resource').filter(one => new URL(one.name).origin !== location.origin)";
        assert_eq!(self.value(fetched), json!([]));
        let log = self.take_log();
        let is_fault =
            |entry: &&Value| entry["level"] == "SEVERE" && !entry["message"].to_string().contains("status of 4");
        assert_eq!(log.as_array().unwrap().iter().find(is_fault), None);
        let [dark, light] = ["dark", "light"].map(|scheme| {
            self.emulate("setEmulatedMedia", json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}));
            self.value("getComputedStyle(document.body).backgroundColor")
        });
        assert_ne!(dark, light);
        let overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth";
        self.at_phone_size(|| assert_eq!(self.value(overflow), 0));
    }

    fn take_log(&self) -> Value {
        self.send("/se/log", json!({"type": "browser"}))
    }

    pub fn at_phone_size(&self, look: impl FnOnce()) {
        self.emulate(
            "setDeviceMetricsOverride",
            json!({"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": false}),
        );
        look();
        self.emulate("clearDeviceMetricsOverride", json!({}));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        request("DELETE", &self.session, &[], "").ok();
        self.driver.kill().ok();
        self.driver.wait().ok();
    }
}
