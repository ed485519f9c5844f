//! The local pages' server, and the only async code. It reads requests and files; `report::html` draws every page.

mod desk;
mod exchange;
mod guard;
mod simulator;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};

pub use desk::Desk;

use crate::report::html::simulator::Tab;
use crate::suite::Variant;
use exchange::{Fields, Refusal, WebAnswer};

const MOST_FORM_BYTES: usize = 512 * 1024;

pub struct Server {
    listener: TcpListener,
    site: Site,
}

/// What the pages are made from.
struct Site {
    desk: Option<Desk>,
    /// The rules that the simulator goes by.
    variant: Variant,
}

impl Server {
    /// Listens on loopback. Port 0 takes any free port.
    pub fn bind(port: u16, desk: Option<Desk>, variant: Variant) -> io::Result<Self> {
        Ok(Self { listener: TcpListener::bind((Ipv4Addr::LOCALHOST, port))?, site: Site { desk, variant } })
    }

    /// Each page's name and whole address.
    pub fn addresses(&self) -> io::Result<Vec<(&'static str, String)>> {
        let origin = format!("http://{}", self.listener.local_addr()?);
        let private = self.site.desk.iter().flat_map(|desk| {
            [("Marking desk", "desk"), ("Class report", "index.html")]
                .into_iter()
                .take(1 + usize::from(desk.has_report()))
                .map(|(name, page)| (name, format!("{origin}{}{}/{page}", desk::PREFIX, desk.token())))
        });
        Ok(private.chain([("Simulator", format!("{origin}/"))]).collect())
    }

    /// Serves until the process is ended.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let router = Router::new().fallback(receive).with_state(Arc::new(self.site));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await })
    }
}

async fn receive(State(site): State<Arc<Site>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let answer = async {
        guard::check_source(&head.headers)?;
        let too_large = format!("A form may hold at most {} KB.", MOST_FORM_BYTES / 1024);
        let form = axum::body::to_bytes(body, MOST_FORM_BYTES).await;
        let form = form.map_err(|_| Refusal(StatusCode::PAYLOAD_TOO_LARGE, too_large))?;
        // Searching and reading files block.
        let answered = tokio::task::spawn_blocking(move || route(&site, &head, &form)).await;
        answered.map_err(|error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
    };
    (guard::HEADERS, answer.await).into_response()
}

fn route(Site { desk, variant }: &Site, head: &Parts, form: &[u8]) -> WebAnswer {
    let (path, query) = (head.uri.path(), Fields::parse(head.uri.query().unwrap_or_default().as_bytes())?);
    let reads = [Method::GET, Method::HEAD].contains(&head.method);
    let read_only = || Refusal(StatusCode::METHOD_NOT_ALLOWED, "This page can only be read.".to_owned());
    if let Some(tab) = Tab::ALL.into_iter().find(|tab| tab.path() == path) {
        return if reads { simulator::answer(tab, &query, None, variant) } else { Err(read_only()) };
    }
    if path == "/compare" {
        return simulator::answer(Tab::Arrays, &query, Fields::parse(form)?.get("arrays"), variant);
    }
    let (Some(desk), Some(rest)) = (desk, path.strip_prefix(desk::PREFIX)) else {
        return Err(Refusal::missing("There is no such page. `tictac serve` printed the addresses when it started."));
    };
    let (token, page) = rest.split_once('/').unwrap_or((rest, ""));
    let form = Fields::parse(form)?;
    guard::check_token(token, desk.token()).map_err(|refusal| refusal.keeping(&form))?;
    match page {
        _ if reads => desk.answer(page, &query),
        _ if head.method == Method::POST && desk::POSTS.contains(&page) => desk.post(page, &query, &form),
        _ => Err(read_only()),
    }
}
