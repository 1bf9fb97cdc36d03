//! A skirmish's map, objective, conditions and optional rules.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{DragValue, Label, Ui, vec2};
use lucide_icons::Icon;

use super::board_dialog::{BoardDialog, LoadedBoard};
use super::{conditions, modal};
use crate::battle::{Environment, Objective, OptionalRules, Side};
use crate::board::{Board, BoardError, MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::report::{Named, describe_objective};
use crate::scenario::Library;
use crate::ui::shared::optional_rules::optional_rules_ui;
use crate::ui::widgets::{self, capitalised, choice, drop_down, icon_button, muted, sentence, warning};
use crate::ui::{map, seed};

/// A seed that is drawn is short enough to note down.
const LARGEST_RANDOM_SEED: usize = 9_999;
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

pub struct Battlefield {
    pub objective: Objective,
    pub rules: OptionalRules,
    pub environment: Environment,
    /// The conditions that are being chosen, while their dialog is open.
    draft_environment: Option<Environment>,
    settings: MapSettings,
    generated: Result<Arc<Board>, BoardError>,
    /// It takes the place of the generated one.
    file: Option<LoadedBoard>,
    board_dialog: Option<BoardDialog>,
}

#[derive(Clone, Copy, PartialEq)]
struct MapSettings {
    kind: MapKind,
    size: [i64; 2],
    seed: u32,
}

impl MapSettings {
    fn generate(self) -> Result<Arc<Board>, BoardError> {
        Ok(Arc::new(self.kind.generate(
            Size::new(self.size[0], self.size[1])?,
            Seed(self.seed.into()),
        )))
    }
}

fn random_seed() -> u32 {
    1 + Dice::new(seed::fresh()).below(LARGEST_RANDOM_SEED) as u32
}

impl Default for Battlefield {
    fn default() -> Self {
        let settings = MapSettings {
            kind: MapKind::Hills,
            size: [26, 20],
            seed: random_seed(),
        };
        let objective = Objective::LastStanding;
        let rules = OptionalRules::default();
        Self {
            objective,
            rules,
            environment: Environment::default(),
            draft_environment: None,
            settings,
            generated: settings.generate(),
            file: None,
            board_dialog: None,
        }
    }
}

impl Battlefield {
    pub fn board(&self) -> Result<Arc<Board>, &BoardError> {
        match &self.file {
            Some(loaded) => Ok(loaded.board.clone()),
            None => self.generated.as_ref().cloned(),
        }
    }

    pub fn seed(&self) -> Seed {
        Seed(self.settings.seed.into())
    }

    /// Describes the map, as in "Hills, 24 × 20 hexes, seed 7".
    pub fn name(&self) -> String {
        let MapSettings {
            kind,
            size: [width, height],
            seed,
        } = self.settings;
        match &self.file {
            Some(loaded) => format!("The board “{}”", stem(&loaded.path)),
            None => format!("{}, {width} × {height} hexes, seed {seed}", capitalised(kind.name())),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, library: &Library) {
        let before = self.settings;
        ui.horizontal(|ui| {
            ui.spacing_mut().combo_width = ui.available_width() - 206.0;
            let shown = self
                .file
                .as_ref()
                .map_or_else(|| capitalised(before.kind.name()), |loaded| stem(&loaded.path));
            let kinds = MapKind::ALL.map(|kind| (kind, capitalised(kind.name())));
            let room = vec2(ui.spacing().combo_width, ui.spacing().interact_size.y);
            if let Some(kind) = ui
                .allocate_ui(room, |ui| choice(ui, "Kind of map", &shown, kinds))
                .inner
            {
                self.settings.kind = kind;
                self.file = None;
            }
            if ui
                .button("A board…")
                .on_hover_text("From your MegaMek folder, or any .board file.")
                .clicked()
            {
                self.board_dialog = Some(BoardDialog::default());
            }
            let hint = "Light, weather, wind, air, temperature and gravity.";
            if ui.button("Conditions…").on_hover_text(hint).clicked() {
                self.draft_environment = Some(self.environment);
            }
        });
        ui.horizontal(|ui| self.map_settings_ui(ui));
        if self.settings != before {
            self.generated = self.settings.generate();
        }
        let [mut map, mut options] = widgets::stack(ui, OPTIONS_HEIGHT);
        self.options_ui(&mut options);
        match self.board() {
            Ok(board) => map::ui(&mut map, &board, Some(self.objective), self.environment),
            Err(error) => warning(&mut map, &sentence(error)),
        }
        if let Some(draft) = &mut self.draft_environment {
            let closes = modal(ui, 560.0, |ui| {
                if conditions::ui(ui, draft) {
                    self.environment = *draft;
                }
            });
            if closes {
                self.draft_environment = None;
            }
        }
        if let Some(dialog) = &mut self.board_dialog {
            let closes = modal(ui, 820.0, |ui| {
                if let Some(loaded) = dialog.ui(ui, library) {
                    self.file = Some(loaded);
                }
            });
            if closes {
                self.board_dialog = None;
            }
        }
    }

    fn map_settings_ui(&mut self, ui: &mut Ui) {
        let MapSettings { size, seed, .. } = &mut self.settings;
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.spacing_mut().button_padding.x = 7.0;
        if let Some(LoadedBoard { board, .. }) = &self.file {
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
            let before = *seed;
            while *seed == before {
                *seed = random_seed();
            }
        }
    }

    fn options_ui(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let aims = Side::BOTH.map(|side| format!("{}: {}", side.words(), describe_objective(self.objective, side)));
            ui.spacing_mut().combo_width = 140.0;
            let room = vec2(140.0, ui.spacing().interact_size.y);
            ui.allocate_ui(room, |ui| {
                drop_down(ui, "Objective", &mut self.objective, OBJECTIVES, |objective| {
                    capitalised(objective.words())
                });
            });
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
