//! Campaigns that are set up by hand, which is how a test gets a state that the dice would seldom give it.

use std::path::{Path, PathBuf};

use eframe::egui::{Key, Modifiers};

use super::Window;
use crate::campaign::Campaign;
use crate::contract::{Clauses, CombatRole, CommandRights, MissionGoal, Offer, Rating, SalvageClause, SupportClause};
use crate::save;
use crate::ui::shared::action::Action;
use crate::unit::Experience;
use crate::universe::Place;

/// The name of the mercenary example, and so of its file.
const EXAMPLE: &str = "Harrow Lancers";

/// Returns the Harrow Lancers: Alpha, Bravo and Charlie Lance, on 1 January 3025.
pub fn example() -> Campaign {
    force_named(EXAMPLE)
}

/// These forces are like the examples that ship, but are never written again, so tests may name their people.
pub(super) fn force_named(title: &str) -> Campaign {
    let file = format!("tests/fixtures/forces/{}.ron", title.to_lowercase().replace(' ', "-"));
    save::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap()
}

/// What tests vary in an objective raid on Tarn, for the Federated Suns and against the Capellan Confederation.
#[derive(Clone, Copy)]
pub struct OfferTerms {
    pub months: u8,
    pub battle_chance: u8,
    pub role: CombatRole,
    pub goal: Option<MissionGoal>,
    pub garrison: bool,
    pub enemy_experience: Experience,
    pub jumps: u8,
    /// These two dice scale the required forces.
    pub dice: [u8; 2],
    pub command: CommandRights,
    pub salvage: SalvageClause,
    pub support: SupportClause,
}

impl OfferTerms {
    /// A month's work for one Lance, from 16 January. It nearly always has one battle, by the tenth day.
    pub const PLAIN: Self = Self {
        months: 1,
        battle_chance: 1,
        role: CombatRole::Fight,
        goal: None,
        garrison: false,
        enemy_experience: Experience::Regular,
        jumps: 1,
        dice: [1, 1],
        command: CommandRights::House,
        salvage: SalvageClause::Share(0),
        support: SupportClause::Costs(0),
    };

    pub fn write_into(self, offer: &mut Offer) {
        offer.mission.name = "Objective raid".into();
        offer.mission.months = self.months;
        offer.mission.battle_chance = self.battle_chance;
        offer.mission.role = self.role;
        offer.mission.goal = self.goal;
        offer.mission.garrison = self.garrison;
        offer.employer = "FS".parse().unwrap();
        offer.enemy = "CC".parse().unwrap();
        offer.enemy_experience = self.enemy_experience;
        offer.rating = Rating(900);
        offer.world = Place::named("Tarn");
        offer.war = None;
        offer.rig_jumps(self.jumps);
        offer.dice = self.dice;
        offer.clauses = Clauses {
            command: self.command,
            salvage: self.salvage,
            support: self.support,
            transport: 50,
        };
    }
}

impl Window {
    pub fn with_campaign(campaign: &Campaign) -> Self {
        let mut window = Self::open();
        window.load(campaign);
        window
    }

    /// Opens the example after `change` has been made to it.
    pub fn with_example(change: impl FnOnce(&mut Campaign)) -> Self {
        let mut campaign = example();
        change(&mut campaign);
        Self::with_campaign(&campaign)
    }

    /// Saves `campaign` as the example's file and opens that. The campaign that is open must have no unsaved work.
    pub fn load(&mut self, campaign: &Campaign) {
        let path = self.path(&format!("{EXAMPLE}.ron"));
        save::save(campaign, &path).unwrap();
        self.drop_file(path);
        assert!(!self.has_dialog(), "{:?}", self.texts(""));
        self.assert_shows(&["NEXT STEP"]);
    }

    /// Saves the example as it stands, and returns what its file holds.
    pub fn snapshot(&mut self) -> Campaign {
        self.save(EXAMPLE)
    }

    /// Saves the example, changes it and opens it again, at the Desk.
    pub fn change_campaign(&mut self, change: impl FnOnce(&mut Campaign)) {
        let mut campaign = self.snapshot();
        change(&mut campaign);
        self.load(&campaign);
    }

    /// Saves the campaign of this name, and returns what its file holds.
    pub fn save(&mut self, name: &str) -> Campaign {
        self.press(Modifiers::COMMAND, Key::S);
        assert!(
            !self.has_dialog() && self.shows("Saved to"),
            "it was not saved: {:?}",
            self.texts("")
        );
        self.campaign_in(&format!("{name}.ron"))
    }

    /// Makes a MegaMek folder that holds one design, a Stilt whose model is the folder's name.
    pub fn write_unit_folder(&self, name: &str) -> PathBuf {
        let folder = self.path(name);
        std::fs::create_dir_all(&folder).unwrap();
        let stilt = include_str!("../../../../tests/fixtures/Stilt ST-1.mtf");
        std::fs::write(folder.join("stilt.mtf"), stilt.replace("ST-1", name)).unwrap();
        folder
    }

    /// Returns the battle that is being commanded.
    pub fn live_battle(&mut self) -> crate::resolve::LiveBattle {
        self.harness.state_mut().live_battle().unwrap().clone()
    }

    /// Asks for an action in the next frame, whichever screen is in view.
    pub fn request(&mut self, action: impl Into<Action>) {
        self.harness.state_mut().enqueue(vec![action.into()]);
    }

    /// Reads a save in the window's folder.
    pub fn campaign_in(&self, file: &str) -> Campaign {
        save::load(&self.path(file)).unwrap()
    }
}
