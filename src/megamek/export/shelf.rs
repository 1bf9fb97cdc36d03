//! The designs of an export: what each is called in the list, and which of them MegaMek needs a file for.

use std::path::Path;
use std::sync::Arc;

use super::Bundle;
use super::unit_file::{self, Title};
use crate::unit::{Catalogue, Design};

pub(super) struct Shelf<'a>(Vec<Item<'a>>);

struct Item<'a> {
    design: &'a Design,
    title: Title,
    needs_file: bool,
}

impl<'a> Shelf<'a> {
    pub fn new(catalogue: &Catalogue, designs: impl Iterator<Item = &'a Arc<Design>>) -> Self {
        let mut shelf = Self(Vec::new());
        for design in designs {
            if shelf.0.iter().all(|item| *item.design != **design) {
                shelf.0.push(shelf.item(catalogue, design));
            }
        }
        shelf
    }

    /// MegaMek knows a design by its name alone, so one whose name is another's is given a number.
    fn item(&self, catalogue: &Catalogue, design: &'a Design) -> Item<'a> {
        let is_built_in = |known: &Arc<Design>| Catalogue::built_in().designs().iter().any(|it| Arc::ptr_eq(it, known));
        let in_megamek = |name: &str| {
            catalogue
                .named(name)
                .filter(|known| !is_built_in(known) && known.name().eq_ignore_ascii_case(name))
        };
        // The files of one design differ in small ways from one version of MegaMek to the next.
        let is_alike = |known: &Arc<Design>| {
            (known.kind(), known.tons(), known.value()) == (design.kind(), design.tons(), design.value())
        };
        let blueprint = design.blueprint();
        if design.is_placeholder() || in_megamek(&design.name()).is_some_and(is_alike) {
            let title = Title {
                chassis: blueprint.chassis.clone(),
                model: blueprint.model.clone(),
            };
            return Item {
                design,
                title,
                needs_file: false,
            };
        }
        let is_taken = |name: &str| {
            in_megamek(name).is_some() || self.0.iter().any(|it| it.title.name().eq_ignore_ascii_case(name))
        };
        let own = Title::of(blueprint);
        let (mut title, mut number) = (own.clone(), 1);
        while is_taken(&title.name()) {
            number += 1;
            title.model = format!("{} ({number})", own.model).trim_start().into();
        }
        Item {
            design,
            title,
            needs_file: true,
        }
    }

    pub fn title(&self, design: &Design) -> Title {
        let item = self.0.iter().find(|item| item.design == design);
        item.map_or_else(|| Title::of(design.blueprint()), |item| item.title.clone())
    }

    /// Returns what the player must do with them, if there are any.
    pub fn add_files(&self, bundle: &mut Bundle, list: &Path) -> Vec<String> {
        let needed = || self.0.iter().filter(|item| item.needs_file);
        for Item { design, title, .. } in needed() {
            let (extension, text) = unit_file::write(design.blueprint(), title);
            bundle.add_beside(list, &title.name(), extension, text);
        }
        let advice = "Copy the .mtf and .blk files into MegaMek's data/mekfiles (in older versions, data/mechfiles) \
                      before you start it. Should it turn a design down, allow invalid designs in the game options.";
        needed().take(1).map(|_| advice.into()).collect()
    }
}
