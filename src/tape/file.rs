//! A tape as a file: a zip of its version, its takes as JSON, their short output, and each long output. All but the
//! version are compressed by zstd.

use std::io::{self, Cursor, Read, Write};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::deck::MOST_BYTES;
use super::take::Take;
use crate::record::Output;
use crate::text::Problem;

const VERSION: &str = "1";
const VERSION_ENTRY: &str = "version";
const TAKES_ENTRY: &str = "takes.json.zst";
const TEXT_ENTRY: &str = "text.zst";
const LEVEL: i32 = 3;
/// JSON may take six bytes for one.
const MOST_UNPACKED: u64 = 6 * MOST_BYTES;

/// What the programs were run under. A tape says nothing of other files, settings or limits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    /// Digests of the submission, of a TA's settings for it, and of the suite's limits and provided classes.
    pub files: String,
    pub settings: String,
    pub suite: String,
    /// Why some of the submission could not be read.
    pub unreadable: Option<String>,
    /// Whether every 3x3 game was walked.
    pub proves: bool,
}

#[derive(Serialize, Deserialize)]
struct Index {
    conditions: Conditions,
    takes: Vec<Take<Lengths>>,
}

/// How many bytes of the short text are this output's, then how long it is. If those differ, it has the next entry too.
#[derive(Serialize, Deserialize)]
struct Lengths(usize, u64);

fn long_entry(number: usize) -> String {
    format!("long/{number}.zst")
}

pub fn write(conditions: Conditions, takes: Vec<Take>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, content: &mut dyn Read| {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        io::copy(content, &mut zip).and_then(|_| zip.flush())
    };
    add(VERSION_ENTRY, &mut VERSION.as_bytes())?;
    let (mut text, mut long) = (Vec::new(), 0);
    let mut store = |output: Output| {
        text.extend_from_slice(output.kept());
        if let Some(mut packed) = output.packed()? {
            long += 1;
            add(&long_entry(long), &mut packed)?;
        }
        Ok::<_, io::Error>(Lengths(output.kept().len(), output.len()))
    };
    let takes = takes.into_iter().map(|take| take.convert(&mut store)).collect::<Result<_, _>>()?;
    for (name, content) in [(TAKES_ENTRY, serde_json::to_vec(&Index { conditions, takes })?), (TEXT_ENTRY, text)] {
        add(name, &mut &zstd::bulk::compress(&content, LEVEL)?[..])?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn read(bytes: &[u8]) -> Result<(Conditions, Vec<Take>), Problem> {
    let damaged = |error: io::Error| Problem::new(format!("the tape is damaged ({error})"));
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(error.into()))?;
    let version =
        zip.by_name(VERSION_ENTRY).map_err(io::Error::from).and_then(|entry| io::read_to_string(entry.take(20)));
    match version.map_err(damaged)?.as_str() {
        VERSION => read_takes(&mut zip).map_err(damaged),
        other => Err(Problem::other_version(other, VERSION)),
    }
}

fn read_takes(zip: &mut ZipArchive<Cursor<&[u8]>>) -> io::Result<(Conditions, Vec<Take>)> {
    let mut unpack = |name: &str| {
        let mut content = Vec::new();
        zstd::Decoder::new(zip.by_name(name)?)?.take(MOST_UNPACKED).read_to_end(&mut content).map(|_| content)
    };
    let (index, text): (Index, _) = (serde_json::from_slice(&unpack(TAKES_ENTRY)?)?, unpack(TEXT_ENTRY)?);
    let (mut rest, mut long) = (&text[..], 0);
    let mut restore = |Lengths(kept, length)| {
        let own = rest.split_off(..kept).ok_or(io::ErrorKind::UnexpectedEof)?;
        if kept as u64 == length {
            return Output::restore(own, length, None);
        }
        long += 1;
        Output::restore(own, length, Some(&mut zip.by_name(&long_entry(long))?.take(MOST_BYTES)))
    };
    let takes = index.takes.into_iter().map(|take| take.convert(&mut restore)).collect::<Result<_, _>>()?;
    Ok((index.conditions, takes))
}
