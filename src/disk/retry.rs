//! Second tries. On Windows a virus scanner or a sync client may hold a file for a moment, and nothing else can then
//! open, rename or replace it.

use std::io::{self, ErrorKind};
use std::time::Duration;

pub const TRIES: usize = 20;
const PAUSE: Duration = Duration::from_millis(50);

/// Repeats `attempt` until it succeeds, or fails in a way that waiting cannot mend, or has had all its tries.
pub fn with_retries<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 1..TRIES {
        match attempt() {
            Err(error) if !is_lasting(&error) => std::thread::sleep(PAUSE),
            result => return result,
        }
    }
    attempt()
}

/// The lasting errors are the ones listed, because Windows' sharing violation has no `ErrorKind` of its own.
fn is_lasting(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotFound
            | ErrorKind::AlreadyExists
            | ErrorKind::IsADirectory
            | ErrorKind::InvalidFilename
            | ErrorKind::ReadOnlyFilesystem
            | ErrorKind::StorageFull
    )
}
