//! Lays Java classes out to be run, with `JOptionPane`'s dialogs turned into console input and output.

use std::path::PathBuf;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;

use super::bench::Bench;
use super::javac::{Compiled, Compiler};
use super::stand_ins::OPTION_PANE;
use crate::process::ProcessError;
use crate::submission::SourceFile;

/// The two are of one length, so one replaces the other in a class file with nothing else to mend.
const SWING: &[u8; 23] = b"javax/swing/JOptionPane";
const STAND_IN: &[u8; 23] = b"tictac/swing/OptionPane";

/// The stand-in has the static methods alone.
static AS_A_WIDGET: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(new|extends)\s+(javax\.swing\.)?JOptionPane\b").expect("a valid pattern"));

/// Writes the classes that came of these sources into a folder of the bench's.
pub fn write_classes(
    bench: &Bench,
    javac: &Compiler,
    sources: &[&SourceFile],
    compiled: &Compiled,
    folder: &str,
) -> Result<PathBuf, ProcessError> {
    let has_dialogs = compiled.classes.values().any(|bytes| memmem::find(bytes, SWING).is_some());
    if !has_dialogs || sources.iter().any(|source| AS_A_WIDGET.is_match(&source.code)) {
        return compiled.write(bench.folder, folder);
    }
    let mut answered = javac.compile(bench.confines, bench.tool, &[("OptionPane.java", OPTION_PANE)])?;
    if answered.classes.is_empty() {
        return Err(ProcessError::Machine(format!("the stand-in for dialogs does not compile: {:?}", answered.errors)));
    }
    answered.classes.extend(compiled.classes.iter().map(|(name, bytes)| (name.clone(), redirected(bytes))));
    answered.write(bench.folder, folder)
}

fn redirected(class: &[u8]) -> Vec<u8> {
    let mut patched = class.to_vec();
    for start in memmem::find_iter(class, SWING) {
        patched[start..start + SWING.len()].copy_from_slice(STAND_IN);
    }
    patched
}
