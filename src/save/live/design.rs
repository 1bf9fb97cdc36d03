//! Designs.

use super::{SavedForm, bare_value, same_fields, same_variants};
use crate::money::CBills;
use crate::save::v2;
use crate::unit;

bare_value!(f64: unit::Tons);
bare_value!(u32: unit::BattleValue);

same_fields! {
    Blueprint for unit::Blueprint:
    chassis, model, tech, year, tons, walk, jump, armor, armor_tech, frame, special, sections, authorship, construction,
}
same_variants!(Authorship for unit::Authorship: BuiltIn, Published, Custom, Unrecorded);
same_fields!(Construction for unit::Construction: rules_level, mixed_tech, engine_tech, verbatim);
same_variants!(RulesLevel for unit::RulesLevel: Introductory, Standard, Advanced, Experimental, Unofficial);
same_fields!(VerbatimEntry for unit::VerbatimEntry: key, lines);
same_fields!(Section for unit::Section: location, armor, rear, gear);
same_variants! {
    Location for unit::Location:
    Head, CenterTorso, LeftTorso, RightTorso, LeftArm, RightArm, LeftLeg, RightLeg, Front, Left, Right, Rear, Turret,
    FrontTurret, Rotor, Nose, LeftWing, RightWing, Aft, Torso, Legs, MainGun, Suit1, Suit2, Suit3, Suit4, Suit5,
    Suit6, Body,
}
same_variants!(Tech for unit::Tech: InnerSphere, Clan);
same_variants!(UnitKind for unit::UnitKind: Mek, Vehicle, Fighter, ProtoMek, BattleArmor, Infantry, NonCombatant);

/// The file has a placeholder as a non-combatant of this class, which no unit file can give.
const PLACEHOLDER_CLASS: &str = "Unknown design";

impl SavedForm<unit::Frame> for v2::Frame {
    fn save(live: &unit::Frame) -> Self {
        match live {
            unit::Frame::Mek(frame) => Self::Mek(SavedForm::save(frame)),
            unit::Frame::Vehicle(frame) => Self::Vehicle(SavedForm::save(frame)),
            unit::Frame::Fighter(frame) => Self::Fighter(SavedForm::save(frame)),
            unit::Frame::ProtoMek(build) => Self::ProtoMek(SavedForm::save(build)),
            unit::Frame::BattleArmor(squad) => Self::BattleArmor(SavedForm::save(squad)),
            unit::Frame::Infantry(platoon) => Self::Infantry(SavedForm::save(platoon)),
            unit::Frame::NonCombatant { class, price } => Self::NonCombatant {
                class: class.clone(),
                price: SavedForm::save(price),
            },
            unit::Frame::Placeholder => Self::NonCombatant {
                class: PLACEHOLDER_CLASS.into(),
                price: SavedForm::save(&CBills::ZERO),
            },
        }
    }

    fn restore(self) -> Result<unit::Frame, String> {
        Ok(match self {
            Self::Mek(frame) => unit::Frame::Mek(frame.restore()?),
            Self::Vehicle(frame) => unit::Frame::Vehicle(frame.restore()?),
            Self::Fighter(frame) => unit::Frame::Fighter(frame.restore()?),
            Self::ProtoMek(build) => unit::Frame::ProtoMek(build.restore()?),
            Self::BattleArmor(squad) => unit::Frame::BattleArmor(squad.restore()?),
            Self::Infantry(platoon) => unit::Frame::Infantry(platoon.restore()?),
            Self::NonCombatant { class, .. } if class == PLACEHOLDER_CLASS => unit::Frame::Placeholder,
            Self::NonCombatant { class, price } => unit::Frame::NonCombatant {
                class,
                price: price.restore()?,
            },
        })
    }
}

same_fields! {
    MekFrame for unit::MekFrame:
    legs, engine, rating, structure, cockpit, gyro, heat_sinks, double_sinks, omni, full_head_ejection, conversion,
}
same_fields!(VehicleFrame for unit::VehicleFrame: motive, engine, omni, superheavy, bay_doors);
same_fields! {
    FighterFrame for unit::FighterFrame:
    conventional, engine, cockpit, heat_sinks, double_sinks, fuel_tons, omni, vstol,
}
same_fields!(Squad for unit::Squad: troopers, weight, quad, anti_mek, bare, swim, flies);
same_fields! {
    Platoon for unit::Platoon:
    squads, squad_size, primary, secondary, mounted, motorised, swim, anti_mek, armor_divisor, training,
}

same_variants! {
    ArmorType for unit::ArmorType:
    Standard, FerroFibrous, LightFerro, HeavyFerro, Primitive, Industrial, HeavyIndustrial, Commercial, Stealth,
    Hardened, FerroLamellor, Reactive, Reflective, BallisticReinforced, HeatDissipating, ImpactResistant, Ablative,
    Advanced, PrototypeStealth, BasicStealth, StandardStealth, ImprovedStealth, Mimetic, FireResistant,
}
same_variants! {
    StructureType for unit::StructureType:
    Standard, EndoSteel, EndoComposite, Composite, Reinforced, Industrial,
}
same_variants! {
    Cockpit for unit::Cockpit:
    Standard, Small, Torso, Primitive, Industrial, PrimitiveIndustrial, CommandConsole, Interface, Crewed,
}
same_variants!(Gyro for unit::Gyro: Standard, Xl, Compact, HeavyDuty);
same_variants!(Engine for unit::Engine: Fusion, Compact, Light, Xl, Xxl, Combustion, FuelCell, Fission, None);
same_variants!(Legs for unit::Legs: Biped, Quad, Tripod);
same_variants!(Conversion for unit::Conversion: Lam, BimodalLam, QuadVee);
same_variants!(Motive for unit::Motive: Tracked, Wheeled, Hover, Vtol, Wige, Naval, Hydrofoil, Submarine);
same_variants!(ProtoBuild for unit::ProtoBuild: Biped, Quad, Glider);
same_variants!(SuitWeight for unit::SuitWeight: Exoskeleton, Light, Medium, Heavy, Assault);
same_variants! {
    Training for unit::Training:
    Engineers, Marines, Mountaineers, Paramedics, Paratroops, HostileEnvironment, Divers,
}

impl SavedForm<unit::SuitMp> for (u8, u8) {
    fn save(live: &unit::SuitMp) -> Self {
        (live.walk, live.jump)
    }

    fn restore(self) -> Result<unit::SuitMp, String> {
        let (walk, jump) = self;
        Ok(unit::SuitMp { walk, jump })
    }
}

impl SavedForm<unit::SecondaryWeapon> for (String, u8) {
    fn save(live: &unit::SecondaryWeapon) -> Self {
        (live.name.clone(), live.per_squad)
    }

    fn restore(self) -> Result<unit::SecondaryWeapon, String> {
        let (name, per_squad) = self;
        Ok(unit::SecondaryWeapon { name, per_squad })
    }
}

impl SavedForm<unit::Gear> for String {
    fn save(live: &unit::Gear) -> Self {
        live.to_string()
    }

    fn restore(self) -> Result<unit::Gear, String> {
        Ok(self.as_str().into())
    }
}

/// Only the blueprint is saved, so that a saved unit gains an item's effect when the equipment table does.
impl SavedForm<unit::Design> for v2::Blueprint {
    fn save(live: &unit::Design) -> Self {
        SavedForm::save(live.blueprint())
    }

    fn restore(self) -> Result<unit::Design, String> {
        let blueprint: unit::Blueprint = self.restore()?;
        unit::Design::try_from(blueprint).map_err(|error| error.to_string())
    }
}
