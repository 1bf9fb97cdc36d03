//! One design that is being changed: the old version, the draft with its name, and the undo history.

use std::sync::Arc;

use super::appraisal::Appraisal;
use super::compartment::{Cell, Compartment, Spot};
use super::edit::Edit;
use crate::scenario::Library;
use crate::ui::shared::undo::UndoButtons;
use crate::ui::widgets::sentence;
use crate::unit::{Blueprint, Design, Draft, EditRefusal, ItemId};

const MOST_UNDO_STEPS: usize = 200;

/// Stands for one state of a bench, as the key of what is kept between frames.
#[derive(Clone, Default)]
pub struct Revision(Arc<()>);

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

pub struct Bench {
    origin: Draft,
    pub old: Appraisal,
    draft: Draft,
    /// Whether the draft differs from the design that it was started from.
    pub is_changed: bool,
    pub new: Appraisal,
    pub compartments: Vec<Compartment>,
    /// The model's name for the draft, once it differs from the design that it was started from.
    model: String,
    /// The draft under that name, with any faults that it has.
    pub named: Result<Arc<Design>, EditRefusal>,
    /// What was last saved in the campaign or, with no campaign, exported. If the player deletes that, it stays gone.
    pub kept: Option<Arc<Design>>,
    pub revision: Revision,
    undo: Vec<Draft>,
    redo: Vec<Draft>,
    last_edit: Option<Edit>,
}

/// Begins a draft. That of an omni keeps to its pods until the player says otherwise.
pub fn draft_of(design: &Arc<Design>, year: u16) -> Result<Draft, EditRefusal> {
    let draft = Draft::of(design, year)?;
    if design.is_omni() { draft.pods_only() } else { Ok(draft) }
}

/// Suggests a model's name for a change to `base`. It is one of the player's `saved` designs only if `base` is that one.
pub fn suggested_model(base: &Design, saved: &[Arc<Design>]) -> String {
    let blueprint = base.blueprint();
    if saved.iter().any(|design| **design == *base) {
        return blueprint.model.clone();
    }
    let stem = blueprint.model.split("Custom").next().unwrap_or_default();
    let stem = if base.is_omni() { "" } else { stem };
    let wanted = format!("{} Custom", stem.trim());
    free_model(&blueprint.chassis, wanted.trim(), saved)
}

/// Puts a number after `wanted` if a design of this chassis has that name already.
pub fn free_model(chassis: &str, wanted: &str, taken: &[Arc<Design>]) -> String {
    let is_taken = |model: &str| {
        let mut blueprints = taken.iter().map(|design| design.blueprint());
        blueprints.any(|blueprint| blueprint.chassis == chassis && blueprint.model == model)
    };
    let mut model = wanted.to_owned();
    let mut number = 1;
    while is_taken(&model) {
        number += 1;
        model = format!("{wanted} {number}");
    }
    model
}

impl Bench {
    pub fn new(design: &Arc<Design>, year: u16, saved: &[Arc<Design>]) -> Result<Self, EditRefusal> {
        let draft = draft_of(design, year)?;
        Ok(Self {
            old: Appraisal::of(&draft),
            is_changed: false,
            new: Appraisal::of(&draft),
            compartments: Compartment::all(&draft, &draft),
            model: suggested_model(design, saved),
            named: Ok(design.clone()),
            kept: None,
            revision: Revision::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            last_edit: None,
            origin: draft.clone(),
            draft,
        })
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The draft as it was before any change.
    pub fn origin(&self) -> &Draft {
        &self.origin
    }

    /// Whether the draft is anything but the old version.
    pub fn differs(&self) -> bool {
        self.is_changed || !Arc::ptr_eq(self.draft.base(), self.origin.base())
    }

    pub fn model(&self) -> &str {
        if self.is_changed {
            &self.model
        } else {
            &self.draft.base().blueprint().model
        }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.old.design.blueprint().chassis, self.model())
    }

    pub fn rename(&mut self, model: String) {
        self.model = model;
        self.work_out();
    }

    pub fn set_year(&mut self, year: u16) {
        if year != self.draft.year() {
            self.origin.set_year(year);
            self.old = Appraisal::of(&self.origin);
            self.draft.set_year(year);
            self.work_out();
        }
    }

    /// Compares the draft with another old version from now on, since the machine has become that.
    pub fn compare_with(&mut self, design: &Arc<Design>) -> Result<(), EditRefusal> {
        self.origin = draft_of(design, self.draft.year())?;
        self.old = Appraisal::of(&self.origin);
        self.work_out();
        Ok(())
    }

    /// Returns the item that was added or moved.
    pub fn apply(&mut self, edit: Edit) -> Result<Option<ItemId>, EditRefusal> {
        let edited = edit.applied_to(&self.draft)?;
        if edited.draft == self.draft {
            return Ok(edited.item);
        }
        let before = std::mem::replace(&mut self.draft, edited.draft);
        if !self.last_edit.as_ref().is_some_and(|last| edit.continues(last)) {
            self.undo.push(before);
        }
        if self.undo.len() > MOST_UNDO_STEPS {
            self.undo.remove(0);
        }
        self.redo.clear();
        self.last_edit = Some(edit);
        self.work_out();
        Ok(edited.item)
    }

    pub fn undo_buttons(&self) -> UndoButtons {
        UndoButtons {
            can_undo: !self.undo.is_empty(),
            can_redo: !self.redo.is_empty(),
        }
    }

    pub fn undo(&mut self) {
        if let Some(draft) = self.undo.pop() {
            let undone = self.restore(draft);
            self.redo.push(undone);
        }
    }

    pub fn redo(&mut self) {
        if let Some(draft) = self.redo.pop() {
            let before = self.restore(draft);
            self.undo.push(before);
        }
    }

    /// Returns the draft that it takes the place of.
    fn restore(&mut self, mut draft: Draft) -> Draft {
        draft.set_year(self.draft.year());
        let replaced = std::mem::replace(&mut self.draft, draft);
        self.last_edit = None;
        self.work_out();
        replaced
    }

    fn work_out(&mut self) {
        self.is_changed = self.draft.is_changed();
        self.new = Appraisal::of(&self.draft);
        self.compartments = Compartment::all(&self.draft, &self.origin);
        self.named = self.named_as(&self.model);
        self.revision = Revision::default();
    }

    /// A draft that is not changed is the design that it was started from, and keeps that name.
    pub fn named_as(&self, model: &str) -> Result<Arc<Design>, EditRefusal> {
        if !self.is_changed {
            Ok(self.draft.base().clone())
        } else if self.new.budget.is_legal() {
            self.draft.finish(model.trim()).map(Arc::new)
        } else {
            self.draft.as_named(model.trim()).map(Arc::new)
        }
    }

    /// Whether the draft has changes that none of these designs has, under whatever name.
    pub fn is_lost_without<'a>(&self, designs: impl IntoIterator<Item = &'a Arc<Design>>) -> bool {
        let own = self.named.as_ref().unwrap_or(&self.new.design).blueprint();
        let is_the_same = |other: &Blueprint| {
            (
                &own.chassis,
                own.walk,
                own.armor,
                &own.frame,
                &own.sections,
                &own.construction,
            ) == (
                &other.chassis,
                other.walk,
                other.armor,
                &other.frame,
                &other.sections,
                &other.construction,
            )
        };
        self.is_changed && !designs.into_iter().any(|design| is_the_same(design.blueprint()))
    }

    /// Returns the draft under its name, or a sentence that says what is wrong with the name.
    pub fn design(&self, library: &Library) -> Result<Arc<Design>, String> {
        let design = self.named.clone().map_err(sentence)?;
        if self.is_changed && library.catalogue().named(&design.name()).is_some() {
            return Err("A published design has that name. Give yours another.".into());
        }
        Ok(design)
    }

    pub fn cell_at(&self, spot: Spot) -> Option<&Cell> {
        let compartment = self.compartments.iter().find(|other| other.holder == spot.holder)?;
        compartment.cell_at(spot.row)
    }

    pub fn spot_of(&self, id: ItemId) -> Option<Spot> {
        let mut cells = self.compartments.iter().flat_map(|compartment| &compartment.cells);
        let cell = cells.find(|cell| cell.content.as_ref().is_some_and(|content| content.id == id))?;
        Some(cell.spot)
    }
}
