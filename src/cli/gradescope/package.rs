//! What goes into an autograder zip.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::assignment::Exam;
use crate::cli::exit::Failure;
use crate::report;

/// The suite is written out even when it is built in, so that a binary of another version grades by the same one.
pub fn zip(
    Exam { suite, assignment }: &Exam,
    binary: Vec<u8>,
    seed: u32,
    visibility: &str,
    minutes: u32,
) -> Result<Vec<u8>, Failure> {
    let languages = if assignment.needs_only_java() { "java" } else { "all" };
    let name = shlex::try_quote(&suite.name).unwrap_or_default();
    // Stopping a little early leaves time to say so.
    let seconds = minutes * 60 - 20;
    let settings =
        format!("suite={name}\nlanguages={languages}\nseed={seed}\nvisibility={visibility}\nseconds={seconds}\n");
    let script = |text: &str| text.replace("\r\n", "\n").into_bytes();
    let runner = include_str!("run_autograder").replace("@FAILURE@", &report::gradescope::failure().to_string());
    let mut files = vec![
        ("setup.sh".to_owned(), 0o755, script(include_str!("setup.sh"))),
        ("run_autograder".to_owned(), 0o755, script(&runner)),
        ("tictac".to_owned(), 0o755, binary),
        ("settings".to_owned(), 0o644, settings.into_bytes()),
    ];
    for file in suite.source.case_files()? {
        files.push((format!("cases/{}/{file}", suite.name), 0o644, suite.source.read_case_file(&file)?));
    }
    for case in suite.source.snapshot_names()? {
        let extension =
            suite.source.snapshot_path(&case).extension().unwrap_or_default().to_string_lossy().into_owned();
        files.push((
            format!("snapshots/{}/{case}.{extension}", suite.name),
            0o644,
            suite.source.snapshot_text(&case)?.into_bytes(),
        ));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, mode, content) in files {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode)).map_err(std::io::Error::other)?;
        zip.write_all(&content)?;
    }
    Ok(zip.finish().map_err(std::io::Error::other)?.into_inner())
}

/// Whether a program for x86-64 Linux needs no loader. None for any other file.
pub fn is_static(binary: &[u8]) -> Option<bool> {
    const X86_64: usize = 62;
    const LOADER: usize = 3;
    let field = |at: usize, bytes: usize| {
        Some(binary.get(at..at.checked_add(bytes)?)?.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte)))
    };
    (binary.starts_with(b"\x7fELF\x02\x01") && field(18, 2)? == X86_64).then_some(())?;
    let (table, size, count) = (field(32, 4)?, field(54, 2)?, field(56, 2)?);
    let kinds: Option<Vec<usize>> = (0..count).map(|index| field(table + index * size, 4)).collect();
    Some(!kinds?.contains(&LOADER))
}
