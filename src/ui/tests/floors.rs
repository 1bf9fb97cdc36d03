//! Holds the window's source to its floors, which `docs/development/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The modules of `ui` on each floor, from the lowest floor up.
const FLOORS: [&[&str]; 7] = [
    &["background", "memo", "seed", "theme"],
    &["widgets"],
    &["map", "pictures"],
    &["shared"],
    &["screens"],
    &["shell"],
    &["headless"],
];

/// A module directly below one of those, such as `screens::toe`, with all its own parts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct UiRoom {
    module: String,
    /// It is `None` for what the module's own file defines or passes on.
    name: Option<String>,
}

/// The rooms that each room uses.
type RoomUses = BTreeMap<UiRoom, BTreeSet<UiRoom>>;

impl UiRoom {
    /// `path` leads from `ui` to a module or an item.
    fn of(path: &[String], source: &ModuleTexts) -> Self {
        let is_in_a_room = path.len() > 1 && source.contains_key(&path[..2]);
        Self {
            module: path[0].clone(),
            name: is_in_a_room.then(|| path[1].clone()),
        }
    }

    fn floor(&self) -> Option<usize> {
        FLOORS.iter().position(|floor| floor.contains(&self.module.as_str()))
    }
}

impl std::fmt::Display for UiRoom {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{}::{name}", self.module),
            None => write!(f, "{}", self.module),
        }
    }
}

/// The text of each module, by its path from `ui`.
type ModuleTexts = BTreeMap<Vec<String>, String>;

fn segments(path: &str) -> Vec<String> {
    path.split("::").map(|segment| segment.trim().to_owned()).collect()
}

/// Leaves out the tests, which may use anything.
fn read_source() -> ModuleTexts {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui");
    let mut source = ModuleTexts::new();
    for entry in walkdir::WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        let module = file.strip_prefix(&root).unwrap().with_extension("");
        let path: Vec<_> = module.iter().map(|part| part.to_string_lossy().into_owned()).collect();
        if file.extension().is_some_and(|extension| extension == "rs") && !path.contains(&"tests".into()) {
            source.insert(path, std::fs::read_to_string(&file).unwrap());
        }
    }
    source
}

/// Spells out the path at the start of `text`, which is several if it has braces.
fn paths_at(text: &str) -> Vec<String> {
    let is_in_a_path = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == ':';
    let end = text.find(|letter| !is_in_a_path(letter)).unwrap_or(text.len());
    let (stem, rest) = text.split_at(end);
    if !rest.starts_with('{') {
        return vec![stem.to_owned()];
    }
    let mut paths = Vec::new();
    let mut depth = 0;
    for (index, letter) in rest.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 1 => break,
            '}' => depth -= 1,
            _ => {}
        }
        if depth == 1 && matches!(letter, '{' | ',') {
            let endings = paths_at(rest[index + 1..].trim_start());
            paths.extend(endings.iter().map(|ending| format!("{stem}{ending}")));
        }
    }
    paths
}

/// Returns the paths from `ui` that a module's code names by way of `crate` or `super`.
fn paths_used(module: &[String], text: &str) -> Vec<Vec<String>> {
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    let code = lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect::<Vec<_>>()
        .join("\n");
    let mut used = Vec::new();
    for (start, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if code[..start].ends_with("::") {
            continue;
        }
        for path in paths_at(&code[start..]) {
            let mut full = [&["ui".to_owned()], module].concat();
            for segment in segments(&path) {
                match segment.as_str() {
                    "crate" => full.clear(),
                    "super" => full.truncate(full.len() - 1),
                    "self" | "" => {}
                    _ => full.push(segment),
                }
            }
            if full.len() > 1 && full[0] == "ui" {
                used.push(full[1..].to_vec());
            }
        }
    }
    used
}

fn uses_of(source: &ModuleTexts) -> RoomUses {
    let mut uses = RoomUses::new();
    for (module, text) in source {
        let room = UiRoom::of(module, source);
        let others = paths_used(module, text)
            .into_iter()
            .map(|path| UiRoom::of(&path, source));
        let others: Vec<_> = others.filter(|other| *other != room).collect();
        uses.entry(room).or_default().extend(others);
    }
    uses
}

fn leads_back_to_itself(room: &UiRoom, uses: &RoomUses) -> bool {
    let mut reached = BTreeSet::new();
    let mut to_visit = vec![room];
    while let Some(next) = to_visit.pop() {
        for other in uses.get(next).into_iter().flatten() {
            if reached.insert(other) {
                to_visit.push(other);
            }
        }
    }
    reached.contains(room)
}

fn faults_of(source: &ModuleTexts) -> Vec<String> {
    let uses = uses_of(source);
    let mut faults = Vec::new();
    for (room, others) in &uses {
        if room.floor().is_none() {
            faults.push(format!("{room} is on no floor"));
            continue;
        }
        for other in others {
            if other.floor() > room.floor() {
                faults.push(format!("{room} uses {other}, which is above it"));
            } else if room.module == "screens" && other.module == "screens" {
                faults.push(format!("{room} uses {other}, which is another screen"));
            }
        }
        if leads_back_to_itself(room, &uses) {
            faults.push(format!("{room} is in a circle"));
        }
    }
    faults
}

#[test]
fn the_source_keeps_to_its_floors() {
    let source = read_source();
    for module in FLOORS.concat() {
        assert!(source.contains_key(&segments(module)), "{module} was not read");
    }
    assert_eq!(faults_of(&source), [""; 0]);
}

#[test]
fn each_way_of_breaking_the_floors_is_found() {
    let modules = [
        ("attic", ""),
        ("screens::desk", "use crate::ui::{shell::app::App, theme};"),
        ("screens::market", "use crate::ui::widgets::{self, card};"),
        ("screens::toe", "// See crate::ui::shell."),
        (
            "screens::toe::tree",
            "fn ui() { super::super::market::ui(super::Item::Any) }",
        ),
        ("shared::action", "use super::page::Page;"),
        ("shared::page", "use crate::ui::shared::action::Action;"),
        ("shell::app", "use crate::ui::screens::toe;"),
    ];
    let source = modules.map(|(path, text)| (segments(path), text.to_owned())).into();
    let expected = [
        "attic is on no floor",
        "screens::desk uses shell::app, which is above it",
        "screens::toe uses screens::market, which is another screen",
        "shared::action is in a circle",
        "shared::page is in a circle",
    ];
    assert_eq!(faults_of(&source), expected);
}
