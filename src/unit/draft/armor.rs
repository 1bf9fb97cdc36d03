//! A draft's armour: the points in each location, and sharing a weight of it out.

use super::{Draft, EditRefusal};
use crate::unit::Location::{self, *};
use crate::unit::construction::MOST_ROTOR_ARMOR;
use crate::unit::{Tons, Weighed};

/// A torso has one point in so many at the rear.
const POINTS_PER_REAR_POINT: u16 = 4;

/// Locations that are armoured alike, and their claim to the points.
struct Share {
    locations: Vec<Location>,
    claim: f64,
    most: u16,
    points: u16,
}

impl Draft {
    pub fn armor(&self, location: Location, rear: bool) -> u16 {
        match self.shell.section(location) {
            Some(section) if rear => section.rear,
            Some(section) => section.armor,
            None => 0,
        }
    }

    /// Counts front and rear together. A vehicle's side can have all that its other locations leave.
    pub fn most_armor(&self, location: Location) -> u16 {
        if self.shell.section(location).is_none() {
            return 0;
        }
        if self.is_mek() {
            return self.shell.most_mek_armor(location);
        }
        let others = self.shell.sections.iter().filter(|other| other.location != location);
        let elsewhere: u16 = others.map(|section| section.armor).sum();
        let left = self.shell.most_vehicle_armor().saturating_sub(elsewhere);
        match location {
            Body => 0,
            Rotor => left.min(MOST_ROTOR_ARMOR),
            _ => left,
        }
    }

    /// Takes as many of the points as the location can carry.
    pub fn set_armor(&mut self, location: Location, rear: bool, points: u16) -> Result<(), EditRefusal> {
        self.edit_chassis(|draft| {
            let room = draft.most_armor(location).saturating_sub(draft.armor(location, !rear));
            let mut sections = draft.shell.sections.iter_mut();
            match sections.find(|section| section.location == location) {
                Some(section) if !rear => section.armor = points.min(room),
                Some(section) if location.is_torso() => section.rear = points.min(room),
                _ => return Err(EditRefusal::NoSuchLocation),
            }
            Ok(())
        })
    }

    /// Spreads the weight that its armour has now, together with all that is spare, or less all that is too much.
    pub fn fill_armor(&mut self) -> Result<(), EditRefusal> {
        let budget = self.budget();
        self.spread_armor(Tons(budget.weights[Weighed::Armor].0 + budget.spare().0))
    }

    /// Armours it anew with whole half tons up to this weight, and alike on the left and the right.
    pub fn spread_armor(&mut self, tons: Tons) -> Result<(), EditRefusal> {
        self.edit_chassis(|draft| {
            let shell = &draft.shell;
            let points_per_ton = shell.armor.points_per_ton(shell.armor_tech.unwrap_or(shell.tech));
            let half_tons = (tons.0 * 2.0).floor();
            let mut points = (half_tons / 2.0 * points_per_ton) as u16;
            if !draft.is_mek() {
                points = points.min(shell.most_vehicle_armor());
            }
            let mut shares = draft.shares();
            deal(&mut shares, points);
            for section in &mut draft.shell.sections {
                let share = shares.iter().find(|share| share.locations.contains(&section.location));
                let points = share.map_or(0, |share| share.points);
                section.rear = if section.location.is_torso() {
                    points / POINTS_PER_REAR_POINT
                } else {
                    0
                };
                section.armor = points - section.rear;
            }
            Ok(())
        })
    }

    fn shares(&self) -> Vec<Share> {
        let share = |locations: &[Location], claim, most| Share {
            locations: locations.into(),
            claim,
            most,
            points: 0,
        };
        if self.is_mek() {
            // A Mek's locations claim by their size, and the head and the centre torso claim more.
            let by_size = |locations: &[Location], favour: f64| {
                let most = self.shell.most_mek_armor(locations[0]);
                share(locations, favour * f64::from(most), most)
            };
            return vec![
                by_size(&[Head], 2.0),
                by_size(&[CenterTorso], 1.15),
                by_size(&[LeftTorso, RightTorso], 1.0),
                by_size(&[LeftArm, RightArm], 0.9),
                by_size(&[LeftLeg, RightLeg], 0.9),
            ];
        }
        let mut shares = vec![
            share(&[Rotor], 100.0, MOST_ROTOR_ARMOR),
            share(&[Front], 30.0, u16::MAX),
            share(&[Left, Right], 21.0, u16::MAX),
            share(&[Rear], 15.0, u16::MAX),
            share(&[Turret], 25.0, u16::MAX),
            share(&[FrontTurret], 20.0, u16::MAX),
        ];
        shares.retain(|share| self.shell.section(share.locations[0]).is_some());
        shares
    }
}

/// Gives the points out one by one, each to the share that has had the least for its claim.
fn deal(shares: &mut [Share], mut points: u16) {
    loop {
        let had = |share: &Share| f64::from(share.points + 1) / share.claim;
        let can_take = |share: &&mut Share| share.points < share.most && share.locations.len() <= points.into();
        let open = shares.iter_mut().filter(can_take);
        let Some(share) = open.min_by(|first, second| had(first).total_cmp(&had(second))) else {
            return;
        };
        share.points += 1;
        points -= share.locations.len() as u16;
    }
}
