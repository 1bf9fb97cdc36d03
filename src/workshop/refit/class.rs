//! The classes of refit, which set how long one takes and where it can be done.

use std::fmt;

use crate::workshop::figures::FIGURES;
use crate::workshop::{Worksite, Yard};

/// The harder classes come later, and the hardest change sets the class of the whole refit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RefitClass {
    /// A bin is filled with another kind of ammunition.
    Reload,
    Pods,
    A,
    B,
    C,
    D,
    E,
    F,
}

impl RefitClass {
    /// Whether it is a matter of hours, with nothing to multiply them and no kit.
    pub fn is_quick(self) -> bool {
        self < Self::A
    }

    pub(super) fn time_factor(self) -> u32 {
        let [a, b, c, d, e, f] = FIGURES.class_factors;
        match self {
            Self::Reload | Self::Pods => 1,
            Self::A => a,
            Self::B => b,
            Self::C => c,
            Self::D => d,
            Self::E => e,
            Self::F => f,
        }
    }

    pub fn needs_factory(self) -> bool {
        self >= Self::E
    }

    pub(in crate::workshop) fn can_be_done_in(self, yard: &Yard) -> bool {
        match self {
            Self::Reload | Self::Pods | Self::A | Self::B => true,
            Self::C | Self::D => yard.site >= Worksite::Base || yard.has_machine_shop,
            Self::E | Self::F => yard.site == Worksite::Industrial,
        }
    }

    /// Says where it can be done, as a sentence.
    pub fn place(self) -> &'static str {
        match self {
            Self::Reload | Self::Pods => "It can be done anywhere, even on the day of a battle.",
            Self::A | Self::B => "A field refit can be done anywhere.",
            Self::C | Self::D => {
                "A maintenance refit needs a base, which a force has between contracts and on a garrison, or else a \
                 crewed recovery vehicle or DropShip."
            }
            Self::E | Self::F => {
                "A factory refit needs a stay on a capital, a world with a hiring hall or another industrial world, \
                 between contracts or on a garrison."
            }
        }
    }
}

impl fmt::Display for RefitClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reload => "Reload",
            Self::Pods => "Pod change",
            Self::A => "Class A (field)",
            Self::B => "Class B (field)",
            Self::C => "Class C (maintenance)",
            Self::D => "Class D (maintenance)",
            Self::E => "Class E (factory)",
            Self::F => "Class F (factory)",
        })
    }
}
