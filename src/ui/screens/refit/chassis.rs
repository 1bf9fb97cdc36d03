//! What the machine is built from: its engine, heat sinks, jets, armour, structure, gyro, cockpit, arms and turret.

use std::mem::discriminant;

use eframe::egui::{Button, ComboBox, DragValue, Label, TextWrapMode, Ui, vec2};
use lucide_icons::Icon;

use super::edit::Edit;
use super::gauges;
use super::work::Work;
use crate::report::count;
use crate::ui::memo::remembered;
use crate::ui::widgets::{self, bar, capitalised, caption, icon, muted, sentence};
use crate::unit::{Arm, Component, Location, Tons, Weighed};

const HALF_TON: f64 = 0.5;

/// A component that the draft could have.
struct Offered {
    component: Component,
    /// What it would do to the weight and the slots, and the wait for it.
    note: String,
    /// Why nobody sells it.
    unobtainable: Option<String>,
}

/// A figure that has a button to each side.
struct Stepper<'a> {
    name: &'a str,
    note: String,
    value: f64,
    step: f64,
    edit: fn(f64) -> Edit,
}

pub fn ui(ui: &mut Ui, work: &mut Work) {
    let bench = work.bench;
    let draft = bench.draft();
    let offered = remembered(ui, &bench.revision, || offered(work));
    let is_mek = draft.base().blueprint().mek().is_some();
    widgets::scrolling(ui, "chassis", |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        if draft.is_pods_only() {
            ui.label(muted("With “Pods only” ticked, only the jets, the heat sinks and the arms can change.").small());
        }
        for component in draft.components() {
            let weighed = weighed_as(component);
            let title = weighed.name(draft.base().kind());
            let tons = bench.new.budget.weights[weighed];
            ui.scope(|ui| {
                ui.spacing_mut().interact_size.y = 16.0;
                bar(
                    ui,
                    |ui| caption(ui, title),
                    |ui| {
                        ui.label(muted(format!("{} t", tons.exact())).small());
                    },
                );
            });
            component_ui(ui, work, title, component, &offered);
            for stepper in steppers(work, weighed) {
                stepper.ui(ui, work);
            }
            ui.add_space(4.0);
        }
        if is_mek {
            arms_ui(ui, work);
        } else {
            let mut has_turret = draft.has_turret();
            if ui.checkbox(&mut has_turret, "Turret").changed() {
                work.edits.push(Edit::Turret(has_turret));
            }
        }
        widgets::section(ui, "Weight, in tons");
        gauges::weights_ui(ui, &bench.new);
    });
}

fn weighed_as(component: Component) -> Weighed {
    match component {
        Component::Engine(..) => Weighed::Engine,
        Component::Armor(..) => Weighed::Armor,
        Component::Structure(..) => Weighed::Structure,
        Component::Gyro(_) => Weighed::Gyro,
        Component::Cockpit(_) => Weighed::Controls,
        Component::HeatSinks(_) => Weighed::HeatSinks,
    }
}

fn offered(work: &Work) -> Vec<Offered> {
    let draft = work.bench.draft();
    let budget = &work.bench.new.budget;
    let yard = work.venue.campaign().map(|campaign| campaign.yard());
    let owned = work.bench.origin().components();
    let mut offered = Vec::new();
    for component in draft.component_choices() {
        let mut notes = Vec::new();
        if let Ok(edited) = Edit::Component(component).applied_to(draft) {
            let changed = edited.draft.budget();
            let tons = changed.weight().0 - budget.weight().0;
            let slots = budget.free_slots() - changed.free_slots();
            if tons != 0.0 {
                notes.push(format!("{tons:+} t"));
            }
            if slots != 0 {
                notes.push(format!("{slots:+} slots"));
            }
        }
        let mut unobtainable = None;
        if let Some(yard) = &yard
            && !owned.contains(&component)
        {
            match yard.wait_for_component(component) {
                Ok(0) => {}
                Ok(days) => notes.push(count(days, "day")),
                Err(cause) => {
                    notes.push("not to be had".into());
                    unobtainable = Some(sentence(cause));
                }
            }
        }
        offered.push(Offered {
            component,
            note: notes.join(" · ").replace('-', "−"),
            unobtainable,
        });
    }
    offered
}

fn component_ui(ui: &mut Ui, work: &mut Work, title: &str, present: Component, offered: &[Offered]) {
    let list = ComboBox::from_id_salt(title)
        .selected_text(capitalised(&present.to_string()))
        .width(ui.available_width())
        .truncate();
    let list = list.show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for offer in offered {
            if discriminant(&offer.component) != discriminant(&present) {
                continue;
            }
            let name = capitalised(&offer.component.to_string());
            let button = Button::selectable(offer.component == present, &name).right_text(muted(&offer.note).small());
            let response = work
                .button(ui, button, Edit::Component(offer.component))
                .accessible_name(name);
            if response.clicked() {
                ui.close();
            }
            if let Some(cause) = &offer.unobtainable {
                response.on_hover_text(cause);
            }
        }
    });
    list.response.accessible_name(title);
}

/// Returns the figures that go with a component.
fn steppers(work: &Work, weighed: Weighed) -> Vec<Stepper<'static>> {
    let draft = work.bench.draft();
    let new = &work.bench.new;
    let whole = |name, note, value: u8, edit| Stepper {
        name,
        note,
        value: value.into(),
        step: 1.0,
        edit,
    };
    match weighed {
        Weighed::Engine => {
            let is_mek = new.design.blueprint().mek().is_some();
            let speed = if is_mek { "Walk" } else { "Cruise" };
            let rating = format!("rating {}", draft.engine_rating());
            vec![
                whole(speed, rating, draft.walk(), |mp| Edit::Walk(mp as u8)),
                whole("Jump jets", String::new(), draft.jets(), |jets| Edit::Jets(jets as u8)),
            ]
        }
        Weighed::HeatSinks => {
            let cooling = format!("cool {}", new.capabilities.dissipation);
            vec![whole("Sinks", cooling, draft.heat_sinks(), |sinks| {
                Edit::HeatSinks(sinks as u8)
            })]
        }
        Weighed::Armor => vec![Stepper {
            name: "Tons",
            note: count(new.armor, "point"),
            value: new.budget.weights[Weighed::Armor].0,
            step: HALF_TON,
            edit: |tons| Edit::SpreadArmor(Tons(tons)),
        }],
        _ => Vec::new(),
    }
}

impl Stepper<'_> {
    fn ui(self, ui: &mut Ui, work: &mut Work) {
        let Self { name, step, edit, .. } = self;
        let label = |ui: &mut Ui| {
            ui.label(name);
            ui.add(Label::new(muted(&self.note).small()).truncate());
        };
        bar(ui, label, |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().interact_size.x = 34.0;
            let button = |symbol| Button::new(icon(symbol).size(13.0));
            work.button(ui, button(Icon::Plus), edit(self.value + step))
                .accessible_name(format!("{name}: more"));
            let mut value = self.value;
            let field = DragValue::new(&mut value)
                .speed(step / 10.0)
                .update_while_editing(false);
            let field = field.min_decimals(0).max_decimals(usize::from(step < 1.0));
            if ui.add(field).accessible_name(name).changed() {
                work.edits.push(edit((value.max(0.0) / step).round() * step));
            }
            work.button(ui, button(Icon::Minus), edit((self.value - step).max(0.0)))
                .accessible_name(format!("{name}: less"));
        });
    }
}

fn arms_ui(ui: &mut Ui, work: &mut Work) {
    let name_of = |arm| match arm {
        Arm::UpperOnly => "Upper arm",
        Arm::Lower => "Lower arm",
        Arm::Hand => "Hand",
    };
    for location in Location::ARMS {
        let Some(present) = work.bench.draft().arm(location) else {
            continue;
        };
        let title = format!(
            "{} ends in",
            capitalised(work.bench.old.design.blueprint().location_name(location))
        );
        bar(
            ui,
            |ui| ui.add(Label::new(&title).truncate()),
            |ui| {
                let arms = [Arm::UpperOnly, Arm::Lower, Arm::Hand].map(|arm| (arm, name_of(arm).into()));
                if let Some(arm) = widgets::choice(ui, &title, name_of(present), arms) {
                    work.edits.push(Edit::Arm(location, arm));
                }
            },
        );
    }
}
