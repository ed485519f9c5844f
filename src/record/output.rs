//! A program's output, which may be hundreds of megabytes: its two ends stay in memory, and the whole goes to disk.

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::sync::Arc;

use tempfile::NamedTempFile;

/// Output up to this size stays in memory whole.
const SMALL: usize = 512 * 1024;
/// How much of each end is searched for boards and prompts.
const END: usize = 24 * 1024;

#[derive(Clone, Debug, Default)]
pub struct Output {
    head: Vec<u8>,
    tail: Vec<u8>,
    length: u64,
    file: Option<Arc<NamedTempFile>>,
}

impl Output {
    pub fn len(&self) -> u64 {
        self.length
    }

    /// The whole text where it is short; else its two ends, with a line between them that says so.
    pub fn ends(&self) -> String {
        let tail = if self.file.is_some() { &self.tail } else { &self.head };
        if self.length <= 2 * END as u64 {
            return String::from_utf8_lossy(&self.head).into_owned();
        }
        let (head, tail) = (&self.head[..END], &tail[tail.len() - END..]);
        let head = &head[..memchr::memrchr(b'\n', head).unwrap_or(END)];
        let tail = &tail[memchr::memchr(b'\n', &tail[..END / 2]).map_or(0, |end| end + 1)..];
        format!("{}\n[output left out]\n{}", String::from_utf8_lossy(head), String::from_utf8_lossy(tail))
    }

    /// Every byte, from the start.
    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(match &self.file {
            Some(file) => Box::new(BufReader::with_capacity(256 * 1024, file.reopen()?)),
            None => Box::new(&self.head[..]),
        })
    }
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self { length: text.len() as u64, head: text.into_bytes(), ..Self::default() }
    }
}

/// Collects an [`Output`] in flat memory.
#[derive(Default)]
pub struct Spool {
    output: Output,
    file: Option<BufWriter<NamedTempFile>>,
}

impl Spool {
    pub fn finish(self) -> io::Result<Output> {
        let file = self.file.map(|file| file.into_inner().map_err(io::IntoInnerError::into_error)).transpose()?;
        Ok(Output { file: file.map(Arc::new), ..self.output })
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let output = &mut self.output;
        output.length += bytes.len() as u64;
        if let Some(file) = &mut self.file {
            file.write_all(bytes)?;
            output.tail.extend_from_slice(&bytes[bytes.len().saturating_sub(END)..]);
            if output.tail.len() > 4 * END {
                output.tail.drain(..output.tail.len() - END);
            }
        } else {
            output.head.extend_from_slice(bytes);
            if output.head.len() > SMALL {
                let mut file = BufWriter::with_capacity(256 * 1024, NamedTempFile::with_prefix("tictac-output-")?);
                file.write_all(&output.head)?;
                output.tail = output.head[output.head.len() - END..].to_vec();
                output.head = output.head[..END].to_vec();
                self.file = Some(file);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_output_is_kept_whole_with_only_its_ends_in_memory() {
        let mut spool = Spool::default();
        (0..200_000).for_each(|line| writeln!(spool, "line {line}").unwrap());
        let output = spool.finish().unwrap();
        assert!(output.head.len() + output.tail.len() <= 5 * END);
        assert!(output.ends().starts_with("line 0\n") && output.ends().ends_with("line 199999\n"));
        assert_eq!(output.reader().unwrap().lines().count(), 200_000);
    }
}
