//! A program's output, which may be hundreds of megabytes: its two ends stay in memory, and the whole goes to disk,
//! compressed as it comes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::sync::Arc;

use tempfile::{NamedTempFile, TempPath};

/// Output up to this size stays in memory whole.
const SMALL: usize = 128 * 1024;
/// How much of each end is searched for boards and prompts.
const END: usize = 24 * 1024;
const BUFFER: usize = 256 * 1024;
/// A tree repeats whole subtrees far apart, which only a long window finds.
const WINDOW_LOG: u32 = 23;
const LEVEL: i32 = 1;
/// Of one reply on disk. The full 3x3 tree takes at most 14 MB in any layout that we know, so more than this is a flood.
const MOST_PACKED: u64 = 128 << 20;
/// The file is measured once in this many bytes of output.
const MEASURED_EVERY: u64 = 4 << 20;

#[derive(Clone, Debug, Default)]
pub struct Output {
    /// The whole of short output; the two ends of long output.
    kept: Arc<[u8]>,
    length: u64,
    /// The whole of long output, compressed.
    packed: Option<Arc<TempPath>>,
}

impl Output {
    pub fn len(&self) -> u64 {
        self.length
    }

    /// The whole text where it is short; else its two ends, with a line between them that says so.
    pub fn ends(&self) -> String {
        if self.length <= 2 * END as u64 {
            return String::from_utf8_lossy(&self.kept).into_owned();
        }
        let (head, tail) = (&self.kept[..END], &self.kept[self.kept.len() - END..]);
        let head = &head[..memchr::memrchr(b'\n', head).unwrap_or(END)];
        let tail = &tail[memchr::memchr(b'\n', &tail[..END / 2]).map_or(0, |end| end + 1)..];
        format!("{}\n[output left out]\n{}", String::from_utf8_lossy(head), String::from_utf8_lossy(tail))
    }

    /// Every byte, from the start.
    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(match self.packed()? {
            Some(file) => Box::new(BufReader::with_capacity(BUFFER, zstd::Decoder::new(file)?.take(self.length))),
            None => Box::new(&self.kept[..]),
        })
    }

    /// What a tape stores of it: these bytes, its length, and for long output the file of [`Self::packed`].
    pub fn kept(&self) -> &[u8] {
        &self.kept
    }

    pub fn packed(&self) -> io::Result<Option<File>> {
        self.packed.as_ref().map(|path| File::open(&**path)).transpose()
    }

    /// Puts together what a tape stored.
    pub fn restore(kept: &[u8], length: u64, packed: Option<&mut dyn Read>) -> io::Result<Self> {
        let expected = if packed.is_some() { 2 * END as u64 } else { length };
        if kept.len() as u64 != expected || length < expected {
            return Err(io::Error::other("an output is not as long as it should be"));
        }
        let copy = |packed: &mut dyn Read| {
            let mut file = scratch_file()?;
            io::copy(packed, &mut file).map(|_| Arc::new(file.into_temp_path()))
        };
        Ok(Self { kept: kept.into(), length, packed: packed.map(copy).transpose()? })
    }
}

/// Long output is compared by its length and its ends.
impl PartialEq for Output {
    fn eq(&self, other: &Self) -> bool {
        self.length == other.length && self.kept == other.kept
    }
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self { length: text.len() as u64, kept: text.into_bytes().into(), packed: None }
    }
}

fn scratch_file() -> io::Result<NamedTempFile> {
    NamedTempFile::with_prefix("tictac-output-")
}

/// Collects an [`Output`] in flat memory.
#[derive(Default)]
pub struct Spool {
    head: Vec<u8>,
    tail: Vec<u8>,
    length: u64,
    packer: Option<BufWriter<zstd::Encoder<'static, NamedTempFile>>>,
}

impl Spool {
    pub fn finish(mut self) -> io::Result<Output> {
        let finish = |packer: BufWriter<zstd::Encoder<NamedTempFile>>| {
            packer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()
        };
        let packed = self.packer.map(finish).transpose()?.map(|file| Arc::new(file.into_temp_path()));
        self.head.extend_from_slice(&self.tail[self.tail.len().saturating_sub(END)..]);
        Ok(Output { kept: self.head.into(), length: self.length, packed })
    }

    fn start_packing(&mut self) -> io::Result<()> {
        let mut encoder = zstd::Encoder::new(scratch_file()?, LEVEL)?;
        encoder.window_log(WINDOW_LOG)?;
        self.packer.insert(BufWriter::with_capacity(BUFFER, encoder)).write_all(&self.head)?;
        self.tail = self.head[self.head.len() - END..].to_vec();
        self.head.truncate(END);
        Ok(())
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_due = self.length % MEASURED_EVERY + bytes.len() as u64 >= MEASURED_EVERY;
        if let Some(packer) = self.packer.as_ref().filter(|_| is_due)
            && packer.get_ref().get_ref().as_file().metadata()?.len() > MOST_PACKED
        {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.length += bytes.len() as u64;
        if let Some(packer) = &mut self.packer {
            packer.write_all(bytes)?;
            self.tail.extend_from_slice(&bytes[bytes.len().saturating_sub(END)..]);
            if self.tail.len() > 4 * END {
                self.tail.drain(..self.tail.len() - END);
            }
        } else {
            self.head.extend_from_slice(bytes);
            if self.head.len() > SMALL {
                self.start_packing()?;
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
    fn noise_is_refused_long_before_it_fills_a_disk() {
        let (mut spool, mut rng, mut noise) = (Spool::default(), fastrand::Rng::with_seed(1), vec![0; 1 << 20]);
        let refusal = (0..200).find_map(|_| {
            rng.fill(&mut noise);
            spool.write_all(&noise).err()
        });
        assert_eq!(refusal.unwrap().kind(), io::ErrorKind::FileTooLarge);
        assert!(spool.finish().unwrap().len() < 140 << 20);
    }

    #[test]
    fn long_output_is_kept_whole_with_only_its_ends_in_memory() {
        let mut spool = Spool::default();
        (0..200_000).for_each(|line| writeln!(spool, "line {line}").unwrap());
        let output = spool.finish().unwrap();
        assert_eq!(output.kept.len(), 2 * END);
        assert!(output.ends().starts_with("line 0\n") && output.ends().ends_with("line 199999\n"));
        assert_eq!(output.reader().unwrap().lines().count(), 200_000);
    }
}
