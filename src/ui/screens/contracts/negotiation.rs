//! The dialog that tries for better clauses: the odds first, and the roll after.

use eframe::egui::{Button, Ui};
use strum::IntoEnumIterator;

use crate::campaign::{Command, ContractCommand};
use crate::contract::{Clause, NegotiationModifiers, Offer, OfferId, TERMS};
use crate::money::CBills;
use crate::staff::{Appraiser, TryStakes};
use crate::ui::memo::remembered;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::theme::{SMALL_GAP, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{Tile, closing_button, muted, signed_sum, tiles, tinted};

const TABLE: Table = Table(&[
    Column::text("Clause", 86.0),
    Column::text("Now", 116.0),
    Column::wide(""),
    Column::number("Price", 84.0).hint("The pay that you give up by raising it, whatever the dice say."),
    Column::number("Staff's view", 128.0)
        .hint("The staff's guess at what a try would add to the profit on average, after its price."),
    Column::number("", 60.0),
]);
const WIDTH: f32 = 820.0;

pub struct NegotiationDialog {
    pub offer: OfferId,
}

impl Dialog for NegotiationDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let campaign = page.campaign;
        let Some(offer) = campaign.offers().iter().find(|offer| offer.id == self.offer) else {
            return ui.close();
        };
        let leverage = campaign.leverage(offer);
        let palette = palette(ui);
        let rules = &TERMS.negotiation;
        ui.set_width(WIDTH);
        ui.heading(format!("{}: {}", campaign.vocabulary().negotiate, offer.title()));
        ui.label(muted(format!(
            "One try at each clause: two dice, {}. Each try costs {}% of the base pay, whatever comes of it.",
            modifiers(leverage),
            TERMS.price_of_negotiating
        )));
        let [better, worse] =
            [leverage.chance_of_better(), leverage.chance_of_worse()].map(|chance| (100.0 * chance).round());
        let tile = |percent: f32, note: String| Tile::new(format!("{percent}%"), note);
        tiles(
            ui,
            [
                tile(better, format!("a step better, on {} or more", rules.better)).tinted(Some(palette.good)),
                tile(100.0 - better - worse, "no change".into()),
                tile(worse, format!("a step worse, on {} or less", rules.worse)).tinted(Some(palette.bad)),
            ],
        );
        let all_stakes = remembered(ui, &offer.id, || {
            let appraiser = Appraiser::new(campaign);
            Vec::from_iter(Clause::iter().map(|clause| appraiser.stakes_of_negotiating(offer.id, clause)))
        });
        TABLE.header(ui);
        Table::rows(ui, |ui| {
            for (clause, &stakes) in Clause::iter().zip(all_stakes.iter()) {
                clause_ui(ui, page, offer, clause, stakes);
            }
        });
        ui.add_space(SMALL_GAP);
        closing_button(ui, "Done");
    }

    /// It goes on to show the roll.
    fn stays_open_after_action(&self) -> bool {
        true
    }
}

fn modifiers(leverage: NegotiationModifiers) -> String {
    leverage
        .parts()
        .map(|(name, modifier)| format!("{name} {modifier:+}"))
        .join(", ")
}

fn clause_ui(ui: &mut Ui, page: &mut Page, offer: &Offer, clause: Clause, stakes: Option<TryStakes>) {
    let palette = palette(ui);
    let clauses = offer.clauses;
    let command = Command::Contract(ContractCommand::Negotiate(offer.id, clause));
    let is_allowed = page.check(ui, &command).is_ok();
    let row = TABLE.row(ui, |cells| {
        cells.text(clause.name());
        cells.text(clauses.term(clause));
        let Some(talk) = offer.negotiation_of(clause) else {
            let [up, down] = [1, -1].map(|steps| clauses.stepped(clause, steps).term(clause));
            cells.text(muted(if up == clauses.term(clause) {
                "It can be no better.".into()
            } else if !is_allowed {
                "It is not open to you.".into()
            } else {
                format!("Better: {up}. Worse: {down}.")
            }));
            match stakes {
                Some(TryStakes { price, gain }) if is_allowed => {
                    cells.figure(price);
                    cells.text(if gain > CBills::ZERO {
                        tinted(format!("Worth it, {}", signed_sum(gain)), palette.good)
                    } else {
                        muted(format!("Leave it, {}", signed_sum(gain)))
                    });
                }
                _ => {
                    cells.skip();
                    cells.skip();
                }
            }
            return cells.with(|ui| {
                page.button(ui, Button::new("Try"), command)
                    .accessible_name(format!("Try {}", clause.name()));
            });
        };
        let was = talk.before.term(clause);
        let (result, colour) = match talk.steps() {
            _ if was == clauses.term(clause) => ("no change".into(), palette.text),
            1 => (format!("up from {was}"), palette.good),
            _ => (format!("down from {was}"), palette.bad),
        };
        cells.text(tinted(
            format!(
                "Rolled {} {:+} = {}: {result}",
                talk.rolled,
                talk.leverage.total(),
                talk.total()
            ),
            colour,
        ));
    });
    row.on_hover_text(clauses.meaning(clause));
}
