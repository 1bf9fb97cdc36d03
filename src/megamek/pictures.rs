//! Finds the pictures in the player's folder: units' sprites, camouflage, portraits and factions' emblems.
//!
//! Their paths come from files that anyone may have written, so each is checked to lead to a file inside the folder.

mod mekset;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::{MEGABYTE, has_extension};
use mekset::SpriteIndex;
pub use mekset::SpriteQuery;

const LARGEST_PICTURE_FILE: u64 = 4 * MEGABYTE;
/// A list of camouflage or of emblems looks at no more files than this.
const MOST_LISTED: usize = 10_000;
const DEEPEST_LISTED: usize = 6;
const EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "gif"];

/// A folder under `images` that holds one kind of picture.
#[derive(Clone, Copy)]
pub enum PictureShelf {
    Units,
    Camouflage,
    Portraits,
    Emblems,
}

pub struct PictureFolder {
    bounds: FolderBounds,
    sprites: SpriteIndex,
    /// These are the paths on their shelves, in order.
    camouflage: Vec<String>,
    emblems: Vec<String>,
}

/// The only way to a file.
struct FolderBounds {
    /// It has no link in it, and nothing outside it is read.
    root: PathBuf,
    images: PathBuf,
}

impl PictureShelf {
    fn path(self) -> &'static str {
        match self {
            Self::Units => "units",
            Self::Camouflage => "camo",
            Self::Portraits => "portraits",
            Self::Emblems => "universe/factions",
        }
    }
}

impl PictureFolder {
    /// Takes an installation or its `data` folder. Returns `None` if that has no pictures.
    pub fn open(path: &Path) -> Option<Self> {
        let root = path.canonicalize().ok()?;
        let mut places = ["data/images", "images"].into_iter().map(|images| root.join(images));
        let images = places.find(|images| images.is_dir())?;
        let bounds = FolderBounds { root, images };
        Some(Self {
            sprites: SpriteIndex::read(&|name| bounds.read(PictureShelf::Units, name)),
            camouflage: bounds.list(PictureShelf::Camouflage),
            emblems: bounds.list(PictureShelf::Emblems),
            bounds,
        })
    }

    /// Returns `None` if the file is missing, too large or outside the folder.
    pub fn read(&self, shelf: PictureShelf, path: &str) -> Option<Vec<u8>> {
        self.bounds.read(shelf, path)
    }

    /// Lists the sprites that may stand for a design, with the best first.
    pub fn sprites_for(&self, query: &SpriteQuery) -> Vec<&str> {
        self.sprites.look_up(query)
    }

    pub fn camouflage(&self) -> &[String] {
        &self.camouflage
    }

    /// Lists the emblems that may be a faction's: the one that its file names, and then any that is named after it.
    /// Older folders have only the latter, as `logo_federated_suns.png`.
    pub fn emblems_for<'a>(&'a self, logo: Option<&'a str>, name: &str) -> Vec<&'a str> {
        let mut found = Vec::from_iter(logo);
        for wanted in logo.map(picture_title).into_iter().chain([name]).map(letters_of) {
            let paths = self.emblems.iter().map(String::as_str);
            found.extend(paths.filter(|path| letters_of(picture_title(path).trim_start_matches("logo_")) == wanted));
        }
        found
    }
}

/// Returns a picture's name, without its folders or its extension.
pub fn picture_title(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim()
}

/// File names differ from factions' names in their case, their punctuation and their plurals.
fn letters_of(name: &str) -> String {
    let name = name.to_lowercase().replace("ies", "y");
    name.replace(|letter: char| !letter.is_alphanumeric() || letter == 's', "")
}

impl FolderBounds {
    fn read(&self, shelf: PictureShelf, path: &str) -> Option<Vec<u8>> {
        // Asking first keeps a pipe or a device from being opened.
        let file = self.find(shelf, path).filter(|file| file.is_file())?;
        let mut bytes = Vec::new();
        let mut file = File::open(file).ok()?.take(LARGEST_PICTURE_FILE + 1);
        file.read_to_end(&mut bytes).ok()?;
        (bytes.len() as u64 <= LARGEST_PICTURE_FILE).then_some(bytes)
    }

    fn find(&self, shelf: PictureShelf, path: &str) -> Option<PathBuf> {
        let mut found = self.images.join(shelf.path());
        for part in Path::new(&path.replace('\\', "/")).components() {
            match part {
                Component::Normal(name) if found.join(name).exists() => found.push(name),
                // Some of MegaMek's own paths differ in case from their files.
                Component::Normal(name) => {
                    let mut entries = self.inside(&found)?.read_dir().ok()?.flatten();
                    found = entries
                        .find(|entry| entry.file_name().eq_ignore_ascii_case(name))?
                        .path();
                }
                Component::CurDir => {}
                Component::ParentDir | Component::RootDir | Component::Prefix(_) => return None,
            }
        }
        self.inside(&found)
    }

    /// Follows any links, and returns `None` if they lead out of the folder.
    fn inside(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok().filter(|real| real.starts_with(&self.root))
    }

    fn list(&self, shelf: PictureShelf) -> Vec<String> {
        let Some(folder) = self.find(shelf, "") else {
            return Vec::new();
        };
        let mut paths = Vec::new();
        let entries = WalkDir::new(&folder).max_depth(DEEPEST_LISTED).into_iter();
        for entry in entries.take(MOST_LISTED).flatten() {
            let is_picture = EXTENSIONS.iter().any(|known| has_extension(entry.path(), known));
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            if entry.file_type().is_file()
                && is_picture
                && !is_hidden
                && let Some(path) = entry.path().strip_prefix(&folder).ok().and_then(Path::to_str)
            {
                paths.push(path.replace('\\', "/"));
            }
        }
        paths.sort();
        paths
    }
}
