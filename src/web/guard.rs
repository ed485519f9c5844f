//! Keeps other sites, and other users of this machine, from the grades.

use axum::http::{HeaderMap, StatusCode, header};
use sha2::{Digest, Sha256};

use super::exchange::Refusal;

/// Sent with every answer. The token is in the address, so no referrer may leave the server.
pub const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

pub fn new_token() -> std::io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(format!("no random numbers: {error}")))?;
    Ok(crate::text::hex(&bytes))
}

/// Digests are compared, so the time taken tells nothing of the token.
pub fn check_token(given: &str, token: &str) -> Result<(), Refusal> {
    let cause = "This page needs the token in the address that `tictac serve` printed. Each start makes a new one.";
    (Sha256::digest(given) == Sha256::digest(token)).then_some(()).ok_or_else(|| forbidden(cause))
}

/// Another site's name may be pointed at loopback, and its pages may send forms here. Any port passes, for tunnels.
pub fn check_source(headers: &HeaderMap) -> Result<(), Refusal> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if name != "127.0.0.1" && !name.eq_ignore_ascii_case("localhost") {
        return Err(forbidden("This server answers only to the names 127.0.0.1 and localhost."));
    }
    match headers.get(header::ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => Err(forbidden("This request came from another site.")),
        _ => Ok(()),
    }
}

fn forbidden(cause: &str) -> Refusal {
    Refusal(StatusCode::FORBIDDEN, cause.to_owned())
}
