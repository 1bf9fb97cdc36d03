//! How an item bears on the Battle Value and price of the unit that carries it, beyond its own two figures.

use serde::Deserialize;

/// Unless it says otherwise, a figure counts once however many of the item there are.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rating {
    /// Each of the item adds this many points of armour.
    pub armor: f64,
    /// Each of the item multiplies the armour of its location by this.
    pub armor_factor: f64,
    /// This is added to the factors for armour and structure.
    pub toughness: f64,
    /// This is added to the unit's modifier as a target.
    pub evasion: i16,
    /// This is added to a vehicle's type factor.
    pub mobility: f64,
    /// Each of the item makes this much heat, or sheds it if the figure is below 0.
    pub heat: f64,
    /// Each exposed slot takes this from defence, for an explosive item whose role does not settle the amount.
    pub explosive_penalty: f64,
    pub doubled_by_tsm: bool,
    /// This replaces the item's own Battle Value on battle armour.
    pub bv_on_battle_armor: Option<f64>,
    /// It is linked to one weapon in its location, and its heat counts as that weapon's.
    pub enhances: Option<Enhancement>,
    /// A capacitor adds this to the Battle Value of this PPC.
    pub capacitor_bv: f64,
    /// An insulator or a pulse module can be linked to it.
    pub laser: bool,
    /// Ammunition that is carried by the shot gives this where it is not the shot's share of a ton.
    pub kg_per_shot: Option<f64>,
    /// The Battle Value of each of the unit's weapons is multiplied by this.
    pub weapon_factor: f64,
    /// The unit's whole Battle Value is multiplied by this.
    pub value_factor: f64,
    /// A vehicle's whole price is multiplied by this.
    pub price_factor: f64,
}

impl Rating {
    pub const NEUTRAL: Self = Self {
        armor: 0.0,
        armor_factor: 1.0,
        toughness: 0.0,
        evasion: 0,
        mobility: 0.0,
        heat: 0.0,
        explosive_penalty: 0.0,
        doubled_by_tsm: false,
        bv_on_battle_armor: None,
        enhances: None,
        capacitor_bv: 0.0,
        laser: false,
        kg_per_shot: None,
        weapon_factor: 1.0,
        value_factor: 1.0,
        price_factor: 1.0,
    };

    pub fn is_capacitor(&self) -> bool {
        self.enhances
            .is_some_and(|enhancement| enhancement.weapons == WeaponGroup::Ppc)
    }
}

impl Default for Rating {
    fn default() -> Self {
        Self::NEUTRAL
    }
}

/// What fire control, a capacitor or the like does for the weapon that it is linked to.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enhancement {
    pub weapons: WeaponGroup,
    pub bv_factor: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum WeaponGroup {
    ArtemisLauncher,
    Mrm,
    Ppc,
    Laser,
}

/// Gear for which the rules of movement or value have a clause of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Feature {
    /// An actuator enhancement system.
    Aes,
    CoolantPod,
    /// A suit's armoured glove.
    Glove,
    /// A suit's hand, claw or clamp that can hold on to a Mek.
    Grip,
    /// It adds a hex to a suit's jump, or speeds a VTOL as a supercharger would.
    JetBooster,
    /// It lets a unit jump without jets.
    JumpBooster,
    LargeShield,
    MastMount,
    MediumShield,
    ModularArmor,
    MyomerBooster,
    /// It links its carriers as C3i does, besides jamming as an ECM.
    NovaNetwork,
    /// A prototype's or a vehicle's jump jet: it gives a hex of jump, but has rules that Muster does not play.
    OddJet,
    PartialWing,
    /// An underwater manoeuvring unit.
    Umu,
    VoidSignature,
}
