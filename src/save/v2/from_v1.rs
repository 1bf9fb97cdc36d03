//! The step from format 1 to format 2. It gives every slot, bin and gun its key, and moves each battle's setup into its
//! replay.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Authorship, BattleReport, Blueprint, Campaign, Condition, Contract, DesignSource, Engagement, Entrant, History,
    Incidents, KeptReplay, Layout, Legend, Live, Lot, Machine, Mission, Numbering, Offer, PendingSalvage, Place,
    Replay, Roster, Save, Scenario, Setting, Setup, Stock, Unmatched, Wreck,
};
use super::{Board, Environment, Event, Hex, OptionalRules, Terrain};
use crate::save::v1;

/// What a victory in the role that the mission asks for scored in format 1.
const VICTORY_IN_ROLE: i32 = 3;
/// In format 1, a journey took so many days for each jump, and so many more in all.
const DAYS_FOR_A_JUMP: u16 = 7;
const DAYS_TO_ORBIT_AND_LAND: u16 = 8;

impl TryFrom<v1::Save> for Save {
    type Error = String;

    fn try_from(old: v1::Save) -> Result<Self, String> {
        let design_source = design_source(&old.campaign);
        let mut old_history = old.campaign.history;
        let replays = replays(&mut old_history.battles, old.replays)?;
        let campaign = Campaign {
            live: live(old.campaign.live, &design_source)?,
            design_source,
            history: history(old_history),
        };
        Ok(Self {
            version: 2,
            campaign,
            replays,
        })
    }
}

/// Format 1 did not say which folder a campaign drew on, but its designs and boards show whether there was one.
fn design_source(campaign: &v1::Campaign) -> DesignSource {
    let live = &campaign.live;
    let mut machines: Vec<_> = live.roster.machines.values().collect();
    if let Some(salvage) = &live.spoils {
        machines.extend(salvage.wrecks.iter().map(|wreck| &wreck.machine));
    }
    let mut entrants = Vec::new();
    if let Some(battle) = &live.engagement {
        entrants.extend(&battle.scenario.enemy);
    }
    for record in campaign
        .history
        .battles
        .iter()
        .filter_map(|battle| battle.record.as_ref())
    {
        entrants.extend(&record.setup.entrants);
    }
    let real_machines = machines.into_iter().filter(|machine| machine.unmatched.is_none());
    let mut designs: Vec<_> = real_machines.map(|machine| &machine.design).collect();
    designs.extend(entrants.into_iter().map(|entrant| &entrant.design));
    designs.extend(live.stock.lots.iter().map(|lot| &lot.design));
    if !live.uses_boards && designs.into_iter().all(v1::is_built_in) {
        DesignSource::BuiltIn
    } else {
        DesignSource::Unknown
    }
}

fn live(old: v1::Live, designs: &DesignSource) -> Result<Live, String> {
    let engagement = old
        .engagement
        .map(|battle| engagement(battle, &old.roster))
        .transpose()?;
    Ok(Live {
        name: old.name,
        faction: old.faction,
        livery: Default::default(),
        difficulty: old.difficulty,
        date: old.date,
        setting: Setting {
            keeps_built_in_map: matches!(designs, DesignSource::BuiltIn),
            ..Setting::default()
        },
        dice: old.dice.s,
        rules: rules(old.rules),
        uses_boards: old.uses_boards,
        organisation: old.organisation,
        table: old.table,
        toe: old.toe,
        orders: old.orders.into_iter().map(|(id, orders)| (id, orders.into())).collect(),
        unit_orders: BTreeMap::new(),
        workshop: old.roster.workshop.as_slice().into(),
        roster: roster(old.roster)?,
        incidents: Incidents::beside(old.dice.s),
        appointments: BTreeMap::new(),
        offers: old.offers.into_iter().map(offer).collect(),
        last_offer: old.last_offer,
        contracts: old.contracts.into_iter().map(contract).collect(),
        operations: BTreeMap::new(),
        renown: old.renown,
        stock: stock(old.stock),
        last_loan: old.loans.len() as u32,
        loans: numbered(old.loans),
        solvency: old.solvency,
        worth_books: None,
        spent: old.spent,
        delegated: old.delegated,
        is_game_master: old.is_game_master,
        last_wreck: old.spoils.as_ref().map_or(0, |salvage| salvage.wrecks.len() as u32),
        salvage: old.spoils.map(salvage).transpose()?,
        engagement,
    })
}

/// A rating follows from Battle Values, which no save holds, so it is left to be worked out on opening.
fn offer(old: v1::Offer) -> Offer {
    Offer {
        id: old.id,
        mission: mission(old.mission),
        employer: old.employer.into(),
        war: None,
        enemy: old.enemy.into(),
        enemy_experience: old.enemy_experience,
        rating: 0,
        world: Place::named(old.world),
        jumps: old.jumps,
        travel_days: match old.jumps {
            0 => 0,
            jumps => u16::from(jumps) * DAYS_FOR_A_JUMP + DAYS_TO_ORBIT_AND_LAND,
        },
        dice: old.dice,
        clauses: old.clauses,
        talks: old.talks,
        bid: None,
        is_subcontract: old.is_subcontract,
        expectation: old.expectation,
    }
}

/// It has no goal, so that it is judged by the score that it was offered on.
fn mission(old: v1::Mission) -> Mission {
    Mission {
        name: old.name,
        months: old.months,
        tempo: old.tempo,
        battle_chance: old.battle_chance,
        role: old.role,
        goal: None,
        garrison: old.garrison,
        against_outlaws: old.against_outlaws,
        modifiers: old.modifiers,
    }
}

/// The enemy's morale carries over as losses in its new order of battle. No dice are rolled for it any more, so the
/// tally of results for the next roll has no use.
fn contract(old: v1::Contract) -> Contract {
    Contract {
        offer: offer(old.offer),
        quote: old.quote,
        estimate: old.estimate,
        points_table: old.points_table,
        signed: old.signed,
        prepaid_months: 0,
        assigned: old.assigned,
        graces: old.graces,
        worst_shortfall: old.worst_shortfall,
        score: old.score,
        warnings: old.warnings,
        fought: old.fought,
        declined: old.declined,
        opening_morale: old.morale,
        prisoners: old.prisoners.into_iter().map(Into::into).collect(),
        books: old.books,
    }
}

/// Gives ids, from 1, to things that format 1 kept in a list.
fn numbered<T>(list: impl IntoIterator<Item = T>) -> BTreeMap<u32, T> {
    (1..).zip(list).collect()
}

fn roster(old: v1::Roster) -> Result<Roster, String> {
    let mut machines = BTreeMap::new();
    for (id, old_machine) in old.machines {
        machines.insert(
            id,
            machine(old_machine).map_err(|fault| format!("machine {id}: {fault}"))?,
        );
    }
    Ok(Roster {
        machines,
        people: old.people.into_iter().map(|(id, person)| (id, person.into())).collect(),
        last_id: old.last_id,
    })
}

fn machine(old: v1::Machine) -> Result<Machine, String> {
    Ok(Machine {
        condition: condition(&old.condition, &old.design)?,
        design: blueprint(old.design),
        keeping: old.keeping,
        is_in_pieces: false,
        resale: None,
        nickname: None,
        crew: old.crew,
        unmatched: old.unmatched.map(unmatched).transpose()?,
    })
}

fn unmatched(old: v1::Unmatched) -> Result<Unmatched, String> {
    let damage = ron::from_str(&old.damage).map_err(|error| format!("the placeholder's damage: {error}"))?;
    Ok(Unmatched { kind: old.kind, damage })
}

fn stock(old: v1::Stock) -> Stock {
    let last_id = old.lots.len().max(old.candidates.len()) as u32;
    let lots = old.lots.into_iter().map(|lot| Lot {
        design: blueprint(lot.design),
        price: lot.price,
    });
    Stock {
        lots: numbered(lots),
        candidates: numbered(old.candidates.into_iter().map(Into::into)),
        last_id,
    }
}

fn salvage(old: v1::Spoils) -> Result<PendingSalvage, String> {
    let mut wrecks = Vec::new();
    for wreck in old.wrecks {
        wrecks.push(Wreck {
            machine: machine(wreck.machine)?,
            is_claimed: wreck.is_claimed,
            is_for_parts: false,
        });
    }
    Ok(PendingSalvage {
        contract: old.contract,
        wrecks: numbered(wrecks),
    })
}

/// Format 1 did not say where the crews were when the enemy came, so they are taken to have kept their seats.
fn engagement(old: v1::Engagement, roster: &v1::Roster) -> Result<Engagement, String> {
    let seats = roster
        .machines
        .iter()
        .filter_map(|(&id, machine)| Some((machine.crew?, id)));
    let scenario = Scenario {
        terrain: old.scenario.terrain,
        board: board(old.scenario.board),
        environment: Environment::default(),
        objective: old.scenario.objective,
        enemy: entrants(old.scenario.enemy)?,
        convoy: entrants(old.scenario.convoy)?,
    };
    Ok(Engagement {
        contract: old.contract,
        name: old.name,
        place: old.place,
        enemy: old.enemy.into(),
        enemy_experience: old.enemy_experience,
        scenario,
        size: old.size,
        sectors: Vec::new(),
        enemy_seats: Vec::new(),
        is_in_role: old.is_in_role,
        reserve_round: old.reserve_round,
        present: old.present,
        elsewhere: old.elsewhere,
        seats: seats.collect(),
        deployed: old.deployed,
        left_behind: BTreeSet::new(),
        quarry: None,
        seed: old.seed,
        in_progress: None,
    })
}

fn board(old: v1::Board) -> Board {
    Board {
        size: old.size,
        palette: old.palette.into_iter().map(hex).collect(),
        cells: old.cells,
    }
}

fn hex(old: v1::Hex) -> Hex {
    Hex {
        level: old.level,
        depth: old.depth,
        terrain: Terrain::from_bits_truncate((old.terrain & v1::Terrain::all()).bits()),
        woods_height: old.woods_height,
        industry_height: 0,
        road: old.road,
        building: old.building,
        bridge: old.bridge,
    }
}

fn rules(old: v1::OptionalRules) -> OptionalRules {
    OptionalRules {
        leaping: old.leaping,
        sprinting: old.sprinting,
        double_blind: old.double_blind,
        ignored: Vec::new(),
    }
}

fn entrants(old: Vec<v1::Entrant>) -> Result<Vec<Entrant>, String> {
    old.into_iter().map(entrant).collect()
}

fn entrant(old: v1::Entrant) -> Result<Entrant, String> {
    Ok(Entrant {
        side: old.side,
        condition: condition(&old.condition, &old.design)?,
        design: blueprint(old.design),
        pilot: old.pilot,
        skills: old.skills,
        abilities: Vec::new(),
        tactics: 0,
        wounds: old.wounds,
        orders: old.orders.into(),
        tasking: super::Tasking::default(),
        escorted: old.escorted,
        arrives: old.arrives,
        start: old.start,
        carrier: None,
    })
}

fn blueprint(old: v1::Blueprint) -> Blueprint {
    let authorship = if v1::is_built_in(&old) {
        Authorship::BuiltIn
    } else {
        Authorship::Unrecorded
    };
    Blueprint {
        authorship,
        construction: None,
        chassis: old.chassis,
        model: old.model,
        tech: old.tech,
        year: old.year,
        tons: old.tons,
        walk: old.walk,
        jump: old.jump,
        armor: old.armor,
        armor_tech: old.armor_tech,
        frame: old.frame,
        special: old.special,
        sections: old.sections,
    }
}

fn numbering(design: &v1::Blueprint) -> Numbering<'_> {
    Numbering {
        sections: &design.sections,
        layout: Layout::in_format_1(design),
    }
}

fn condition(old: &v1::Condition, design: &v1::Blueprint) -> Result<Condition, String> {
    let numbering = numbering(design);
    let misfit = |what: &str| format!("the {} {} has {what}", design.chassis, design.model);
    let mut new = Condition {
        mp_lost: old.mp_lost,
        ..Condition::default()
    };
    for location in design.locations() {
        let index = usize::from(location.index());
        new.armor.insert(location, old.armor[index]);
        new.structure.insert(location, old.structure[index]);
        if location.is_torso() {
            new.rear.insert(location, old.rear[index]);
        }
        if old.flooded & (1 << index) != 0 {
            new.flooded.insert(location);
        }
    }
    for slot in 0..128_u8 {
        let is_hit = old.hits[usize::from(slot / 16)] & (1 << (slot % 16)) != 0;
        if is_hit {
            new.hits.push(
                numbering
                    .slot_key(slot)
                    .ok_or_else(|| misfit("a hit on a slot that holds nothing"))?,
            );
        }
    }
    if old.ammo.len() != numbering.layout.bins.len() {
        return Err(misfit("another number of bins than its design"));
    }
    for (bin, &shots) in old.ammo.iter().enumerate() {
        new.ammo.extend(numbering.bin_key(bin).map(|key| (key, shots)));
    }
    Ok(new)
}

fn history(old: v1::History) -> History {
    History {
        ledger: old.ledger.into_iter().map(Into::into).collect(),
        journal: old.journal,
        contracts: old.contracts.into_iter().map(Into::into).collect(),
        battles: old.battles.into_iter().map(battle_report).collect(),
        fallen: old.fallen.into_iter().map(Into::into).collect(),
        earlier_contracts: Vec::new(),
        departed: Vec::new(),
        service_records: BTreeMap::new(),
        standing: Vec::new(),
        reckonings: old.reckonings,
        interventions: old.interventions,
    }
}

fn battle_report(old: v1::BattleReport) -> BattleReport {
    BattleReport {
        date: old.date,
        contract: old.contract,
        name: old.name,
        place: old.place,
        enemy: old.enemy.into(),
        terrain: old.terrain,
        // Format 1 shows the role only in the score of a victory, so other battles are taken to be out of role.
        is_in_role: old.score == VICTORY_IN_ROLE,
        result: old.result,
        score: old.score,
        holds_field: old.holds_field,
        news: Vec::new(),
        units: old.units,
        enemy_units: old.enemy_units,
        enemy_losses: old.enemy_losses,
        payment: old.payment,
        salvage: old.salvage,
        fees: 0,
        is_starred: old.is_starred,
        is_played_elsewhere: old.is_played_elsewhere,
    }
}

/// Takes the records out of the reports.
fn replays(
    battles: &mut [v1::BattleReport],
    mut old_replays: BTreeMap<usize, String>,
) -> Result<BTreeMap<usize, String>, String> {
    let mut replays = BTreeMap::new();
    for (index, battle) in battles.iter_mut().enumerate() {
        let Some(record) = battle.record.take() else { continue };
        let events = old_replays.remove(&index);
        let setup = to_json(&record.setup)?;
        let kept = match replay(record, events.as_deref()) {
            Ok(replay) => KeptReplay::Replay(Box::new(replay)),
            Err(cause) => KeptReplay::Format1 {
                cause,
                setup,
                events: events.unwrap_or_default(),
            },
        };
        replays.insert(index, to_json(&kept)?);
    }
    match old_replays.keys().next() {
        Some(index) => Err(format!("replay {index} belongs to no battle's record")),
        None => Ok(replays),
    }
}

fn replay(record: v1::Record, json: Option<&str>) -> Result<Replay, String> {
    let v1::Replay { events, reasons } = match json {
        Some(json) => serde_json::from_str(json).map_err(|error| error.to_string())?,
        None => v1::Replay {
            events: record.events,
            reasons: record.reasons,
        },
    };
    let mut events: Vec<Event> = serde_json::from_str(&to_json(&events)?).map_err(|error| error.to_string())?;
    let reasons = serde_json::from_str(&to_json(&reasons)?).map_err(|error| error.to_string())?;
    let old = record.setup;
    let units: Vec<_> = old.entrants.iter().map(|entrant| numbering(&entrant.design)).collect();
    let legends = Legend::of_events(&mut events, &units);
    let setup = Setup {
        board: board(old.board),
        rules: rules(old.rules),
        environment: Environment::default(),
        objective: old.objective,
        entrants: entrants(old.entrants)?,
    };
    Ok(Replay {
        setup,
        legends,
        events,
        reasons,
        rulings: None,
        commanders: super::Commander::experts(),
    })
}

fn to_json(value: &impl serde::Serialize) -> Result<String, String> {
    serde_json::to_string(value).map_err(|error| error.to_string())
}
