//! A submission's files. A name in a request is looked up among them, and never becomes a path.

use std::path::{Path, PathBuf};

use axum::response::IntoResponse;
use walkdir::WalkDir;

use super::veil::Veil;
use crate::report::html::desk::{Content, File};
use crate::text;
use crate::web::exchange::{Fields, Refusal, WebAnswer};

const MOST_SHOWN_OF_ONE: u64 = 256 * 1024;
const MOST_SHOWN_IN_ALL: usize = 1024 * 1024;
const MOST_SENT: u64 = 256 * 1024 * 1024;

/// Names and paths, the shallowest first. Links are not followed.
fn listed(top: &Path) -> Vec<(String, PathBuf)> {
    let entries =
        WalkDir::new(top).follow_root_links(false).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(top).unwrap_or(path).to_string_lossy().replace('\\', "/");
    let mut files: Vec<_> = entries.map(|entry| (name(entry.path()), entry.into_path())).collect();
    files.sort_by_cached_key(|(name, _)| (name.matches('/').count(), name.clone()));
    files
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// Only kinds that cannot hold a script.
fn image_type(name: &str) -> Option<&'static str> {
    match extension(name).as_str() {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "gif" => Some("image/gif"),
        _ => None,
    }
}

pub fn shown(top: &Path) -> Vec<File> {
    let mut room = MOST_SHOWN_IN_ALL;
    let mut text_of = |name: &str, path: &Path| {
        let text = text::read_text(path, MOST_SHOWN_OF_ONE.min(room as u64)).ok()?;
        // An RTF document passes for text, and is no use as that.
        let text = Some(text).filter(|text| !text.contains('\0') && extension(name) != "rtf")?;
        room = room.checked_sub(text.len())?;
        Some(text)
    };
    let file = |(name, path): (String, PathBuf)| match image_type(&name) {
        Some(_) => File { name, content: Content::Image },
        None if extension(&name) == "pdf" => File { name, content: Content::Pdf },
        None => File { content: text_of(&name, &path).map_or(Content::Other, Content::Text), name },
    };
    listed(top).into_iter().map(file).collect()
}

/// Always as a download, so that a student's page or drawing never runs with the desk's rights.
pub fn send(top: &Path, query: &Fields, veil: &Veil) -> WebAnswer {
    let mut all = listed(top).into_iter();
    let found = match query.read("number", "a number", |number| number.parse().ok())? {
        Some(number) => all.nth(number),
        None => query.required("name").map(|name| all.find(|(own, _)| own == name))?,
    };
    let (mut name, path) = found.ok_or_else(|| Refusal::missing("This submission has no such file."))?;
    veil.cover(&mut name);
    let name = name.as_str();
    let saved_as =
        name.rsplit('/').next().unwrap_or(name).replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "_");
    let headers = [
        ("content-type", image_type(name).unwrap_or("application/octet-stream").to_owned()),
        ("content-disposition", format!("attachment; filename=\"{saved_as}\"")),
        ("content-security-policy", "sandbox; default-src 'none'".to_owned()),
    ];
    Ok((headers, text::read_bytes(&path, MOST_SENT)?).into_response())
}
