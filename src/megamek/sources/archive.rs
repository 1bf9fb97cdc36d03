//! A zip that many threads can read at once.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

/// Its clones share one table of contents, and each opens the file for itself when it first reads.
pub type Archive = zip::ZipArchive<LazyFile>;

pub fn open(path: &Path) -> io::Result<Archive> {
    Ok(Archive::new(LazyFile {
        path: path.into(),
        open: None,
    })?)
}

pub struct LazyFile {
    path: Arc<Path>,
    open: Option<BufReader<File>>,
}

impl LazyFile {
    fn file(&mut self) -> io::Result<&mut BufReader<File>> {
        let file = match self.open.take() {
            Some(file) => file,
            None => BufReader::new(File::open(&self.path)?),
        };
        Ok(self.open.insert(file))
    }
}

/// The position is not kept, since a zip seeks to each entry.
impl Clone for LazyFile {
    fn clone(&self) -> Self {
        Self {
            path: self.path.clone(),
            open: None,
        }
    }
}

impl Read for LazyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Seek for LazyFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file()?.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file()?.stream_position()
    }
}
