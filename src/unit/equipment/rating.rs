//! How an item bears on the Battle Value and price of the unit that carries it, beyond its own two figures.

use serde::Deserialize;

/// Unless it says otherwise, a figure counts once however many of the item there are.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rating {
    /// Points of armour that each adds.
    pub armor: f64,
    /// What each multiplies the armour of its location by.
    pub armor_factor: f64,
    /// Added to the factors for armour and structure.
    pub toughness: f64,
    /// Added to the unit's modifier as a target.
    pub evasion: i16,
    /// Added to a vehicle's type factor.
    pub mobility: f64,
    /// The heat that it makes, or sheds if that is below 0. Each counts, unless it serves a weapon.
    pub heat: f64,
    /// What each exposed slot of it takes from defence because it blows up, where its role does not settle that.
    pub blast: f64,
    /// Triple-strength myomer doubles its value.
    pub muscled: bool,
    /// Its own value on battle armour, where that differs.
    pub on_a_suit: Option<f64>,
    /// The weapon in its location that it serves, and what it multiplies that weapon's value by.
    pub serves: Option<(Fits, f64)>,
    /// What a capacitor adds to this weapon.
    pub charged: f64,
    /// Of ammunition that is carried by the shot, where that is not its share of the bin.
    pub kg_a_shot: Option<f64>,
    pub weapon_factor: f64,
    pub value_factor: f64,
    pub price_factor: f64,
}

impl Rating {
    pub const PLAIN: Self = Self {
        armor: 0.0,
        armor_factor: 1.0,
        toughness: 0.0,
        evasion: 0,
        mobility: 0.0,
        heat: 0.0,
        blast: 0.0,
        muscled: false,
        on_a_suit: None,
        serves: None,
        charged: 0.0,
        kg_a_shot: None,
        weapon_factor: 1.0,
        value_factor: 1.0,
        price_factor: 1.0,
    };
}

impl Default for Rating {
    fn default() -> Self {
        Self::PLAIN
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Fits {
    Launcher,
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
    /// Adds a hex to a suit's jump, or speeds a VTOL as a supercharger would.
    JetBooster,
    /// Jumps without jets.
    JumpBooster,
    LargeShield,
    MastMount,
    MediumShield,
    ModularArmor,
    MyomerBooster,
    /// Links its carriers as C3i does, beside jamming as an ECM.
    NovaNetwork,
    /// Gives a hex of jump, and has rules of its own besides.
    OddJet,
    PartialWing,
    /// An underwater manoeuvring unit.
    Umu,
    VoidSignature,
}
