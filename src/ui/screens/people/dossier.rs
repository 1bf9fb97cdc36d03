//! A person's own page: who they are, what they have done, and what the player has written of them. The fallen and
//! those who have left keep theirs.

use std::collections::BTreeMap;

use eframe::egui::{Label, RichText, ScrollArea, Ui};
use jiff::civil::Date;
use lucide_icons::Icon;

use crate::campaign::{Campaign, Deed, FormerMember, ServiceEntry, long_date};
use crate::roster::{Person, PersonId, Profile, Rank, years_between};
use crate::ui::memo::remembered;
use crate::ui::pictures;
use crate::ui::shared::page::Page;
use crate::ui::shared::person::{deed_ui, figures_ui, management_ui, posts_of};
use crate::ui::theme::{self, DETAIL_WIDTH, FIGURE_TEXT, GAP, SMALL_GAP, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, Tile, caption, card, chip, muted, short_date, tab_bar, tall_card, tiles};

/// From this width the biography has a card of its own beside the record.
const WIDTH_FOR_TWO_CARDS: f32 = 1_100.0;
const PORTRAIT_HEIGHT: f32 = 96.0;
const BIOGRAPHY_SHARE: f32 = 0.38;

#[derive(Clone, Copy, Default, PartialEq)]
enum DossierTab {
    #[default]
    Record,
    Kills,
    Biography,
}

pub struct Dossier {
    id: PersonId,
    tab: DossierTab,
}

/// What the page shows of anyone, whether or not they still serve.
struct Subject<'a> {
    name: &'a str,
    profile: &'a Profile,
    birthday: Option<Date>,
    /// Their age is given as on this day.
    last_day: Date,
    rank: Rank,
    battles: u32,
    kills: u32,
    standing: Standing<'a>,
}

enum Standing<'a> {
    Serving(&'a Person),
    Captive(&'a Person),
    Gone(&'a FormerMember),
}

impl<'a> Subject<'a> {
    fn find(campaign: &'a Campaign, id: PersonId) -> Option<Self> {
        if let Some(person) = campaign.member(id) {
            return Some(Self {
                name: &person.name,
                profile: &person.profile,
                birthday: person.birthday,
                last_day: campaign.date(),
                rank: person.rank,
                battles: person.battles,
                kills: person.kills,
                standing: match person.former_id {
                    Some(_) => Standing::Captive(person),
                    None => Standing::Serving(person),
                },
            });
        }
        let former = campaign.history().former_member(id)?;
        Some(Self {
            name: &former.name,
            profile: &former.profile,
            birthday: former.birthday,
            last_day: former.date,
            rank: former.rank,
            battles: former.battles,
            kills: former.kills,
            standing: Standing::Gone(former),
        })
    }
}

impl Dossier {
    pub fn new(id: PersonId) -> Self {
        Self {
            id,
            tab: DossierTab::default(),
        }
    }

    /// Returns whether the page stays open.
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) -> bool {
        let Some(subject) = Subject::find(page.campaign, self.id) else {
            return false;
        };
        let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH);
        card(&mut main, |ui| self.heading_ui(ui, page.campaign, &subject));
        if main.available_width() >= WIDTH_FOR_TWO_CARDS {
            let width = main.available_width() * BIOGRAPHY_SHARE;
            let [mut left, mut right] = widgets::split(&mut main, width);
            tall_card(&mut left, |ui| self.tabs_ui(ui, page, None));
            tall_card(&mut right, |ui| {
                caption(ui, "Biography");
                biography_ui(ui, &subject);
            });
        } else {
            tall_card(&mut main, |ui| self.tabs_ui(ui, page, Some(&subject)));
        }
        tall_card(&mut side, |ui| {
            let stays_open = !ui.button("Back to all people").clicked();
            widgets::scrolling(ui, "standing", |ui| match subject.standing {
                Standing::Serving(person) => management_ui(ui, page, self.id, person),
                Standing::Captive(person) => {
                    widgets::warning(ui, "A prisoner, who comes home if the work succeeds.");
                    figures_ui(ui, page.campaign, person);
                }
                Standing::Gone(former) => {
                    ui.add_space(SMALL_GAP);
                    let text = format!("{}, {}.", former.cause, long_date(former.date));
                    widgets::flagged(ui, Icon::Flag, palette(ui).text, &text);
                }
            });
            stays_open
        })
    }

    fn heading_ui(&self, ui: &mut Ui, campaign: &Campaign, subject: &Subject) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            pictures::likeness(ui, subject.name, subject.birthday, subject.profile, PORTRAIT_HEIGHT);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = [SMALL_GAP, 3.0].into();
                let name = RichText::new(subject.profile.name_with_callsign(subject.name));
                ui.add(Label::new(name.font(theme::bold(FIGURE_TEXT))).truncate());
                ui.add(Label::new(self.station(ui, campaign, subject)).truncate());
                ui.add(Label::new(muted(birth(subject))).truncate());
                awards_ui(ui, campaign, self.id);
            });
        });
        ui.add_space(SMALL_GAP);
        let record = campaign.history().record_of(self.id);
        let wounds = record.iter().filter(|entry| matches!(entry.deed, Deed::Wounded(_)));
        let joining = record.iter().find(|entry| entry.deed == Deed::Joined);
        let age = subject.birthday.map(|day| years_between(day, subject.last_day));
        tiles(
            ui,
            [
                Tile::new(subject.battles, "battles"),
                Tile::new(subject.kills, "kills"),
                Tile::new(wounds.count(), "times wounded"),
                Tile::new(age.map_or("–".into(), |age| age.to_string()), "years of age"),
                Tile::new(
                    joining.map_or("–".into(), |entry| entry.date.year().to_string()),
                    "joined",
                ),
            ],
        );
    }

    /// Gives their rank, their trade and their highest post.
    fn station(&self, ui: &Ui, campaign: &Campaign, subject: &Subject) -> String {
        let mut parts = vec![campaign.vocabulary().rank(subject.rank).to_owned()];
        match subject.standing {
            Standing::Serving(person) | Standing::Captive(person) => {
                parts.push(person.calling());
                let posts = remembered(ui, &self.id, || posts_of(campaign, self.id));
                parts.extend(posts.first().cloned());
            }
            Standing::Gone(former) => parts.push(former.cause.clone()),
        }
        parts.join(" · ")
    }

    /// The biography is among the tabs only if `with_biography` says whose it is.
    fn tabs_ui(&mut self, ui: &mut Ui, page: &mut Page, with_biography: Option<&Subject>) {
        let mut tabs = vec![(DossierTab::Record, "Service record"), (DossierTab::Kills, "Kill list")];
        if with_biography.is_some() {
            tabs.push((DossierTab::Biography, "Biography"));
        } else if self.tab == DossierTab::Biography {
            self.tab = DossierTab::Record;
        }
        tab_bar(ui, &mut self.tab, tabs);
        let record = page.campaign.history().record_of(self.id);
        match (self.tab, with_biography) {
            (DossierTab::Biography, Some(subject)) => biography_ui(ui, subject),
            (DossierTab::Kills, _) => {
                let kills = record.iter().rev().filter(|entry| matches!(entry.deed, Deed::Kill(_)));
                entries_ui(ui, page, &kills.collect::<Vec<_>>(), "No kill is on record.");
            }
            _ => {
                // The latest day comes first, but a day's own entries keep their order, with the battle at their head.
                let days = record.chunk_by(|a, b| a.date == b.date).rev();
                entries_ui(
                    ui,
                    page,
                    &days.flatten().collect::<Vec<_>>(),
                    "Nothing is on record yet.",
                );
            }
        }
    }
}

fn birth(subject: &Subject) -> String {
    let mut parts = Vec::new();
    parts.extend(subject.birthday.map(|day| format!("Born {}", long_date(day))));
    if !subject.profile.origin.is_empty() {
        parts.push(subject.profile.origin.clone());
    }
    parts.join(" · ")
}

fn awards_ui(ui: &mut Ui, campaign: &Campaign, id: PersonId) {
    let mut awards = BTreeMap::new();
    for name in campaign.history().awards_of(id) {
        *awards.entry(name).or_insert(0) += 1;
    }
    if awards.is_empty() {
        return;
    }
    ScrollArea::horizontal().id_salt("awards").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(widgets::icon(Icon::Medal).color(palette(ui).warning));
            for (name, times) in awards {
                let text = if times > 1 {
                    format!("{name} × {times}")
                } else {
                    name.into()
                };
                chip(ui, &text, palette(ui).warning);
            }
        });
    });
}

fn biography_ui(ui: &mut Ui, subject: &Subject) {
    let biography = &subject.profile.biography;
    if !biography.is_empty() {
        widgets::scrolling(ui, "biography", |ui| ui.add(Label::new(biography).wrap()));
    } else if matches!(subject.standing, Standing::Serving(_)) {
        ui.label(muted(
            "Nothing is written yet. Write their story under Personal details.",
        ));
    } else {
        ui.label(muted("Nothing was written of them."));
    }
}

fn entries_ui(ui: &mut Ui, page: &mut Page, entries: &[&ServiceEntry], if_empty: &str) {
    const TABLE: Table = Table(&[Column::text("", 104.0), Column::wide("")]);
    if entries.is_empty() {
        ui.label(muted(if_empty));
    }
    Table::body(ui, "entries", entries.len(), |ui, index| {
        let entry = entries[index];
        let begins_a_day = index == 0 || entries[index - 1].date != entry.date;
        TABLE.row(ui, |cells| {
            if begins_a_day {
                cells.text(muted(short_date(entry.date)));
            } else {
                cells.skip();
            }
            cells.with(|ui| deed_ui(ui, page, entry));
        });
    });
}
