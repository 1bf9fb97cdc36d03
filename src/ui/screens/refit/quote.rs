//! What a refit would take: its class, its price and its time, and what stands in its way.

use std::sync::Arc;

use super::work::Venue;
use crate::money::Itemised;
use crate::report::count;
use crate::ui::widgets::sentence;
use crate::unit::Design;
use crate::workshop::{RefitClass, RefitPlan, RefitWork, Yard};

pub struct Quote {
    pub work: RefitWork,
    pub price: Itemised,
    /// Each is a sentence.
    pub obstacles: Vec<String>,
}

impl Quote {
    /// With no campaign there is no `yard`, and the parts are at their list prices.
    pub fn of(venue: Venue, yard: Option<&Yard>, old: &Design, new: &Arc<Design>) -> Self {
        if let (Some((campaign, id)), Some(yard)) = (venue.machine, yard)
            && let Some(machine) = campaign.roster().machine(id)
        {
            return Self::of_plan(&RefitPlan::new(machine, new, campaign.workshop().store(), yard));
        }
        let work = RefitWork::between(old, new, false);
        let mut price = Itemised::default();
        price.add("Parts", "at list prices", work.list_price());
        Self {
            work,
            price,
            obstacles: Vec::new(),
        }
    }

    pub fn of_plan(plan: &RefitPlan) -> Self {
        Self {
            work: plan.work.clone(),
            price: plan.price.clone(),
            obstacles: plan.obstacles.iter().map(sentence).collect(),
        }
    }

    /// Writes "Class C", without the kind of place.
    pub fn short_class(&self) -> String {
        let name = self.work.class.to_string();
        name.split(" (").next().unwrap_or_default().into()
    }

    /// The verb is for the button that orders it.
    pub fn verb(&self) -> &'static str {
        match self.work.class {
            RefitClass::Reload => "Reload",
            RefitClass::Pods => "Change the pods",
            _ => "Order the refit",
        }
    }
}

/// Writes "30 minutes", "1.5 hours" or "24 hours".
pub fn hours(minutes: u32) -> String {
    match minutes {
        ..60 => count(minutes, "minute"),
        _ if minutes.is_multiple_of(60) || minutes > 600 => count(minutes.div_ceil(60), "hour"),
        _ => format!("{:.1} hours", f64::from(minutes) / 60.0),
    }
}
