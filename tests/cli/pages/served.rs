//! A running `tictac serve`, and plain requests to it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};

use ureq::http::Request;

use crate::common;

pub struct Served {
    child: Child,
    /// The first address that it printed.
    pub first: String,
    pub origin: String,
}

pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: String,
}

impl Served {
    pub fn start(folder: &Path, args: &[&str]) -> Self {
        let any_port: &[&str] = if args.contains(&"--port") { &[] } else { &["--port", "0"] };
        let mut command = common::command(folder, [&["serve"], any_port, args].concat());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("an address").unwrap();
        let first = line.split_once(": ").unwrap().1.to_owned();
        Self { child, origin: first.split('/').take(3).collect::<Vec<_>>().join("/"), first }
    }

    pub fn post(&self, page: &str, form: &str) -> Reply {
        request("POST", &self.private(page), &[], form).unwrap()
    }

    /// Opens a part at the desk, and saves these fields for it.
    #[track_caller]
    pub fn save(&self, id: &str, part: &str, form: &str) {
        let page = format!("desk?submission={id}&part={part}");
        let shown = get(&self.private(&page)).is(200, "name=\"seen\"").body;
        let seen = shown.split("name=\"seen\" value=\"").nth(1).unwrap().split('"').next().unwrap();
        let seen = seen.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">");
        let reply = self.post(&page, &format!("{}&{form}", serde_urlencoded::to_string([("seen", seen)]).unwrap()));
        assert_eq!(reply.status, 303, "{}", reply.body.split("role=\"alert\"").last().unwrap());
    }

    /// A page beside the desk.
    pub fn private(&self, page: &str) -> String {
        format!("{}{page}", self.first.strip_suffix("desk").unwrap())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn request(method: &str, address: &str, headers: &[(&str, &str)], body: &str) -> Result<Reply, ureq::Error> {
    let settings = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_redirects(0);
    let start = Request::builder().method(method).uri(address);
    let request = headers.iter().fold(start, |request, &(name, value)| request.header(name, value));
    let agent = settings.build().new_agent();
    let mut reply = if method == "POST" { agent.run(request.body(body)?)? } else { agent.run(request.body(())?)? };
    let body = reply.body_mut().read_to_string()?;
    Ok(Reply { status: reply.status().as_u16(), headers: reply.headers().clone(), body })
}

pub fn get(address: &str) -> Reply {
    request("GET", address, &[], "").unwrap()
}

impl Reply {
    #[track_caller]
    pub fn is(self, status: u16, words: &str) -> Self {
        let main = self.body.split("<main>").last().unwrap();
        assert!(self.status == status && main.contains(words), "{} with no {words:?}: {main}", self.status);
        self
    }
}
