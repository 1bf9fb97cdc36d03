//! A skirmish's map, objective and optional rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{DragValue, Label, Ui, vec2};
use lucide_icons::Icon;

use super::{list_height, modal};
use crate::battle::{Objective, OptionalRules, Side};
use crate::board::{Board, BoardError, MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::megamek;
use crate::report::{Named, aim_of};
use crate::scenario::Library;
use crate::ui::shared::optional_rules::optional_rules_ui;
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{
    self, capitalised, choice, dialog_buttons, icon_button, matches, muted, primary, sentence, text_field, warning,
};
use crate::ui::{map, seed};

/// A seed that is drawn is short enough to note down.
const DRAWN_SEEDS: usize = 9_999;
const OPTIONS_HEIGHT: f32 = 58.0;
const OBJECTIVES: [Objective; 7] = [
    Objective::LastStanding,
    Objective::Probe,
    Objective::Hold(Side::Blue),
    Objective::Breakthrough(Side::Blue),
    Objective::Chase(Side::Blue),
    Objective::Recon(Side::Blue),
    Objective::BaseAttack(Side::Blue),
];

pub struct Ground {
    pub objective: Objective,
    pub rules: OptionalRules,
    recipe: Recipe,
    generated: Result<Arc<Board>, BoardError>,
    /// It takes the place of the generated one.
    file: Option<Sheet>,
    chooser: Option<Chooser>,
}

#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    kind: MapKind,
    size: [i64; 2],
    seed: u32,
}

#[derive(Clone)]
struct Sheet {
    path: PathBuf,
    board: Arc<Board>,
}

impl Recipe {
    fn generate(self) -> Result<Arc<Board>, BoardError> {
        Ok(Arc::new(self.kind.generate(
            Size::new(self.size[0], self.size[1])?,
            Seed(self.seed.into()),
        )))
    }
}

fn drawn_seed() -> u32 {
    1 + Dice::new(seed::fresh()).below(DRAWN_SEEDS) as u32
}

impl Default for Ground {
    fn default() -> Self {
        let recipe = Recipe {
            kind: MapKind::Hills,
            size: [26, 20],
            seed: drawn_seed(),
        };
        let (objective, rules) = (Objective::LastStanding, OptionalRules::default());
        Self {
            objective,
            rules,
            recipe,
            generated: recipe.generate(),
            file: None,
            chooser: None,
        }
    }
}

impl Ground {
    pub fn board(&self) -> Result<Arc<Board>, &BoardError> {
        self.file
            .as_ref()
            .map_or(self.generated.as_ref(), |sheet| Ok(&sheet.board))
            .cloned()
    }

    pub fn seed(&self) -> Seed {
        Seed(self.recipe.seed.into())
    }

    /// "Hills, 24 × 20 hexes, seed 7".
    pub fn name(&self) -> String {
        let Recipe {
            kind,
            size: [width, height],
            seed,
        } = self.recipe;
        match &self.file {
            Some(sheet) => format!("The board “{}”", stem(&sheet.path)),
            None => format!("{}, {width} × {height} hexes, seed {seed}", capitalised(kind.name())),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, library: &Library) {
        let before = self.recipe;
        ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = ui.available_width() - 98.0;
            let shown = self
                .file
                .as_ref()
                .map_or_else(|| capitalised(before.kind.name()), |sheet| stem(&sheet.path));
            let kinds = MapKind::ALL.map(|kind| (kind, capitalised(kind.name())));
            let room = vec2(ui.spacing().combo_width, ui.spacing().interact_size.y);
            if let Some(kind) = ui
                .allocate_ui(room, |ui| choice(ui, "Kind of map", &shown, kinds))
                .inner
            {
                (self.recipe.kind, self.file) = (kind, None);
            }
            if ui
                .button("A board…")
                .on_hover_text("From your MegaMek folder, or any .board file.")
                .clicked()
            {
                self.chooser = Some(Chooser::default());
            }
        });
        ui.horizontal(|ui| self.recipe_ui(ui));
        if self.recipe != before {
            self.generated = self.recipe.generate();
        }
        let [mut map, mut options] = widgets::stack(ui, OPTIONS_HEIGHT);
        self.options_ui(&mut options);
        match self.board() {
            Ok(board) => map::ui(&mut map, &board, Some(self.objective)),
            Err(error) => warning(&mut map, &sentence(error)),
        }
        let file = &mut self.file;
        self.chooser
            .take_if(|chooser| modal(ui, 820.0, |ui| *file = chooser.ui(ui, library).or(file.take())));
    }

    fn recipe_ui(&mut self, ui: &mut Ui) {
        let Recipe { size, seed, .. } = &mut self.recipe;
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (5.0, 7.0);
        if let Some(Sheet { board, .. }) = &self.file {
            ui.label(muted(format!("{} × {} hexes", board.size().width, board.size().height)));
        } else {
            for ((label, name), side) in [("Hexes", "Map width"), ("×", "Map height")].into_iter().zip(size) {
                ui.label(muted(label));
                ui.add(DragValue::new(side).speed(0.1).update_while_editing(false))
                    .accessible_name(name);
            }
        }
        ui.add_space(4.0);
        ui.label(muted("Seed"))
            .on_hover_text("It decides a generated map, the random forces and the dice.");
        ui.add(DragValue::new(seed).speed(0.1).update_while_editing(false))
            .accessible_name("Seed");
        if icon_button(ui, Icon::Dices, "Another seed", true).clicked() {
            *seed = std::iter::repeat_with(drawn_seed)
                .find(|drawn| drawn != seed)
                .unwrap_or_default();
        }
    }

    fn options_ui(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let aims = Side::BOTH.map(|side| format!("{}: {}", side.words(), aim_of(self.objective, side)));
            let (shown, all) = (
                capitalised(self.objective.words()),
                OBJECTIVES.map(|it| (it, capitalised(it.words()))),
            );
            ui.spacing_mut().combo_width = 140.0;
            let room = vec2(140.0, ui.spacing().interact_size.y);
            self.objective = ui
                .allocate_ui(room, |ui| choice(ui, "Objective", &shown, all))
                .inner
                .unwrap_or(self.objective);
            let aim = Label::new(muted(&aims[0]).small())
                .truncate()
                .show_tooltip_when_elided(false);
            ui.add(aim).on_hover_text(aims.join("\n"));
        });
        ui.horizontal(|ui| optional_rules_ui(ui, &mut self.rules));
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The dialog in which a board is picked.
struct Chooser {
    search: String,
    picker: FilePicker,
    /// The one on show, or why it could not be read.
    shown: Option<Result<Sheet, String>>,
}

impl Default for Chooser {
    fn default() -> Self {
        Self {
            search: String::new(),
            picker: FilePicker::to_open(FileKind {
                name: "MegaMek board",
                extensions: &["board"],
            }),
            shown: None,
        }
    }
}

impl Chooser {
    /// Returns the board in the frame in which it is settled on.
    fn ui(&mut self, ui: &mut Ui, library: &Library) -> Option<Sheet> {
        ui.heading("Choose a board");
        let typed = self.picker.path();
        if let Some(path) = self.picker.ui(ui).then(|| self.picker.path()).flatten() {
            self.read(path);
        } else if typed != self.picker.path() {
            self.shown = None;
        }
        let height = if library.boards().is_empty() && self.shown.is_none() {
            40.0
        } else {
            list_height(ui)
        };
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            let [mut list, mut preview] = widgets::split(ui, ui.available_width() * 0.55);
            self.list_ui(&mut list, library);
            match &self.shown {
                Some(Ok(sheet)) => map::ui(&mut preview, &sheet.board, None),
                Some(Err(problem)) => warning(&mut preview, problem),
                None => drop(preview.label(muted("The board that you choose is shown here."))),
            }
        });
        let mut is_settled = false;
        dialog_buttons(ui, |ui| {
            let has_one = matches!(self.shown, Some(Ok(_))) || self.picker.path().is_some();
            let settle = ui.add_enabled(has_one, primary(ui, "Use this board"));
            is_settled = settle
                .on_disabled_hover_text("Pick a board, or type its path.")
                .clicked();
        });
        if let Some(path) = self
            .picker
            .path()
            .filter(|_| is_settled && !matches!(self.shown, Some(Ok(_))))
        {
            self.read(path);
        }
        self.shown
            .as_ref()?
            .as_ref()
            .ok()
            .filter(|_| is_settled)
            .cloned()
            .inspect(|_| ui.close())
    }

    fn list_ui(&mut self, ui: &mut Ui, library: &Library) {
        if library.boards().is_empty() {
            ui.label(muted(
                "The boards of a MegaMek folder are listed here, once one that has any is chosen on the start screen.",
            ));
            return;
        }
        text_field(ui, &mut self.search, "Search boards", f32::INFINITY);
        let found: Vec<_> = library
            .boards()
            .iter()
            .filter(|file| matches(&file.name(), &self.search))
            .collect();
        if found.is_empty() {
            ui.label(muted("No board has that in its name."));
        }
        Table::body(ui, "boards", found.len(), |ui, index| {
            let (name, path) = (found[index].name(), &found[index].path);
            let is_shown = matches!(&self.shown, Some(Ok(sheet)) if sheet.path == *path);
            if Table(&[Column::wide("")])
                .selectable_row(ui, &name, is_shown, |cells| cells.text(&name))
                .clicked()
            {
                self.read(path.clone());
            }
        });
    }

    fn read(&mut self, path: PathBuf) {
        let board = megamek::read_board(&path).map_err(|error| error.to_string());
        self.shown = Some(board.map(|board| Sheet {
            path,
            board: Arc::new(board),
        }));
    }
}
