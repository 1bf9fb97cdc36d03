//! Which troops start the battle aboard which carriers.

use crate::battle::carrying::free_berth;
use crate::battle::{Entrant, Side, UnitId};
use crate::unit::{Berth, UnitKind};

/// Gives each of the side's squads and platoons a carrier, where there is one that is faster than it and has room.
/// An empty carrier is preferred to one that has troops aboard, and one that they do not slow to one that they do.
pub(super) fn assign_carriers(entrants: &mut [Entrant], side: Side) {
    let mut seats: Vec<Seat> = Vec::new();
    // Soldiers can only ride inside, so they choose before the battle armour does.
    let mut in_order: Vec<usize> = (0..entrants.len()).collect();
    in_order.sort_by_key(|&troops| entrants[troops].design.kind() != UnitKind::Infantry);
    for troops in in_order {
        if entrants[troops].side != side
            || !entrants[troops].design.kind().is_infantry()
            || !entrants[troops].orders.rides
        {
            continue;
        }
        let free = (0..entrants.len()).filter_map(|carrier| free_seat(entrants, &seats, troops, carrier));
        let drawbacks = |seat: &Seat| {
            let others = seats.iter().filter(|other| other.carrier == seat.carrier);
            (seat.berth == Berth::Clamped, others.count())
        };
        if let Some(seat) = free.min_by_key(drawbacks) {
            entrants[troops].carrier = Some(UnitId(seat.carrier as u8));
            seats.push(seat);
        }
    }
}

/// The units are given by their places among the entrants.
struct Seat {
    troops: usize,
    carrier: usize,
    berth: Berth,
}

fn free_seat(entrants: &[Entrant], seats: &[Seat], troops: usize, carrier: usize) -> Option<Seat> {
    let machine = &entrants[carrier];
    let riders = &entrants[troops];
    // A convoy has an errand of its own.
    let goes_their_way = machine.side == riders.side && machine.first_round() == riders.first_round();
    if !goes_their_way || machine.escorted {
        return None;
    }
    let aboard = seats.iter().filter(|seat| seat.carrier == carrier);
    let others = aboard.map(|seat| (&*entrants[seat.troops].design, seat.berth));
    let berth = free_berth(&machine.design, others, &riders.design)?;

    let capabilities = machine.design.capabilities_in(&machine.condition);
    let walk = capabilities.walk.saturating_sub((berth == Berth::Clamped).into());
    let own_pace = riders.design.blueprint().walk.max(riders.design.blueprint().jump);
    let is_worth_it = capabilities.is_mobile() && capabilities.run_for(walk) > own_pace;
    is_worth_it.then_some(Seat { troops, carrier, berth })
}
