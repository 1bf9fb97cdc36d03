//! The pictures that have been read from the folder. One is read when it is first wanted, on another thread, and is
//! dropped again when the room is needed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::{Context, Id, Rect, TextureFilter, TextureHandle, TextureId, TextureOptions, Vec2};

use super::decoding::{DecodedPicture, PictureKey};
use crate::megamek::PictureFolder;
use crate::ui::background::BackgroundJob;

/// This counts those that turned out to be missing too.
pub(super) const MOST_PICTURES: usize = 1_500;
const MOST_BYTES: usize = 64 << 20;
/// A job reads no more than this many, so that the first of a long list soon show.
const BATCH: usize = 24;

pub enum Lookup {
    Ready(Picture),
    Coming,
    Missing,
}

#[derive(Clone, Copy)]
pub struct Picture {
    pub texture: TextureId,
    /// This is in pixels.
    pub size: Vec2,
    /// This is the part that is not transparent, from 0 to 1 each way.
    pub drawn_part: Rect,
}

#[derive(Default)]
pub struct Gallery {
    path: Option<PathBuf>,
    folder: FolderState,
    kept: BTreeMap<PictureKey, KeptPicture>,
    bytes: usize,
    /// These have been looked for in this frame, and are not kept.
    wanted: BTreeSet<PictureKey>,
    reading: Option<PictureReading>,
    frame: u64,
}

#[derive(Default)]
enum FolderState {
    #[default]
    None,
    Opening(BackgroundJob<(), Option<PictureFolder>>),
    Open(Arc<PictureFolder>),
}

/// The keys are kept beside the job, so that a job that fails is not started again.
struct PictureReading {
    keys: Vec<PictureKey>,
    job: BackgroundJob<(), Vec<Option<DecodedPicture>>>,
}

struct KeptPicture {
    /// It is `None` if the folder has no such picture.
    texture: Option<TextureHandle>,
    drawn_part: Rect,
    last_frame: u64,
}

/// The window has one gallery, which its context keeps.
pub fn with<R>(context: &Context, work: impl FnOnce(&mut Gallery) -> R) -> R {
    let gallery = context.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Gallery>>>(Id::NULL).clone());
    let mut gallery = gallery.lock().unwrap_or_else(PoisonError::into_inner);
    work(&mut gallery)
}

impl Gallery {
    pub fn folder(&self) -> Option<Arc<PictureFolder>> {
        match &self.folder {
            FolderState::Open(folder) => Some(folder.clone()),
            FolderState::None | FolderState::Opening(_) => None,
        }
    }

    pub fn look_up(&mut self, key: impl FnOnce() -> PictureKey) -> Lookup {
        let key = match self.folder {
            FolderState::None => return Lookup::Missing,
            FolderState::Opening(_) => return Lookup::Coming,
            FolderState::Open(_) => key(),
        };
        let Some(kept) = self.kept.get_mut(&key) else {
            // What is in view fills the gallery, so Muster's own drawing must do for the rest.
            if self.is_full() {
                return Lookup::Missing;
            }
            self.wanted.insert(key);
            return Lookup::Coming;
        };
        kept.last_frame = self.frame;
        match &kept.texture {
            Some(texture) => Lookup::Ready(Picture {
                texture: texture.id(),
                size: texture.resolution_vec2(),
                drawn_part: kept.drawn_part,
            }),
            None => Lookup::Missing,
        }
    }

    /// Begins a frame. It turns to the folder at `path`, and takes in whatever has been read.
    pub fn take_in(&mut self, context: &Context, path: Option<&Path>) {
        if self.path.as_deref() != path {
            *self = Self::default();
            if let Some(path) = path.map(Path::to_owned) {
                self.path = Some(path.clone());
                let job = BackgroundJob::start_quietly(context, move || PictureFolder::open(&path));
                self.folder = FolderState::Opening(job);
            }
        }
        if let FolderState::Opening(job) = &mut self.folder
            && let Some(end) = job.poll_quietly()
        {
            self.folder = match end {
                Ok(Some(folder)) => FolderState::Open(Arc::new(folder)),
                _ => FolderState::None,
            };
        }
        if let Some(end) = self.reading.as_mut().and_then(|reading| reading.job.poll_quietly())
            && let Some(PictureReading { keys, .. }) = self.reading.take()
        {
            let mut pictures = end.unwrap_or_default().into_iter();
            for key in keys {
                self.keep(context, key, pictures.next().flatten());
            }
        }
        self.make_room();
        self.frame += 1;
    }

    /// Ends a frame.
    pub fn read_wanted(&mut self, context: &Context) {
        let wanted = std::mem::take(&mut self.wanted);
        if let Some(folder) = self.folder()
            && self.reading.is_none()
            && !wanted.is_empty()
        {
            let room = MOST_PICTURES.saturating_sub(self.kept.len());
            let keys: Vec<_> = wanted.into_iter().take(BATCH.min(room)).collect();
            let to_read = keys.clone();
            let read = move || to_read.iter().map(|key| key.read(&folder)).collect();
            let job = BackgroundJob::start_quietly(context, read);
            self.reading = Some(PictureReading { keys, job });
        }
    }

    fn keep(&mut self, context: &Context, key: PictureKey, picture: Option<DecodedPicture>) {
        // Most are shown far smaller than they are.
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        let kept = KeptPicture {
            drawn_part: picture.as_ref().map_or(Rect::ZERO, |picture| picture.drawn_part),
            texture: picture.map(|picture| context.load_texture(picture.path, picture.image, options)),
            last_frame: self.frame,
        };
        self.bytes += kept.bytes();
        self.kept.insert(key, kept);
    }

    fn is_full(&self) -> bool {
        self.kept.len() >= MOST_PICTURES || self.bytes >= MOST_BYTES
    }

    /// Drops those that have gone longest unseen. One that was in the last frame stays, or it would be read for ever.
    fn make_room(&mut self) {
        while self.is_full() {
            let unseen = self.kept.iter().filter(|(_, kept)| kept.last_frame < self.frame);
            let Some((oldest, kept)) = unseen.min_by_key(|(_, kept)| kept.last_frame) else {
                return;
            };
            self.bytes -= kept.bytes();
            self.kept.remove(&oldest.clone());
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.kept.len()
    }
}

impl KeptPicture {
    fn bytes(&self) -> usize {
        self.texture.as_ref().map_or(0, TextureHandle::byte_size)
    }
}
