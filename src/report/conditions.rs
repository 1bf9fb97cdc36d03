//! What the conditions of a battle do, in words. The figures are the rules' own.

use crate::battle::visibility::MOST_FROM_A_SEARCHLIGHT;
use crate::battle::{
    Air, ByWeapon, Celsius, ConditionKind, Environment, Fog, Gravity, LAST_RESORT_MODIFIER, Light, Weather, Wind,
};
use crate::unit::Motion;

/// One condition that changes the rules.
pub struct ConditionEffect {
    /// A phrase such as "heavy rain".
    pub name: String,
    /// A list such as "shots +1, Meks' piloting +1".
    pub effect: String,
}

/// A condition that is not standard but changes nothing, such as a cool day, is left out.
pub fn condition_effects(environment: Environment) -> Vec<ConditionEffect> {
    let mut all = Vec::new();
    for kind in ConditionKind::ALL {
        let Some(name) = environment.name_of(kind) else {
            continue;
        };
        let effects = match kind {
            ConditionKind::Light => of_light(environment.light),
            ConditionKind::Weather => of_weather(environment.weather),
            ConditionKind::Fog => of_fog(environment.fog),
            ConditionKind::Wind => of_wind(environment.wind),
            ConditionKind::Interference => {
                let modifier = environment.interference_modifier(false);
                vec![format!("shots {modifier:+}, but not infantry's")]
            }
            ConditionKind::Pressure => of_air(environment.air),
            ConditionKind::Temperature => of_temperature(environment.temperature),
            ConditionKind::Gravity => of_gravity(environment.gravity),
        };
        if !effects.is_empty() {
            all.push(ConditionEffect {
                name,
                effect: effects.join(", "),
            });
        }
    }
    all
}

impl ConditionEffect {
    /// Gives a sentence such as "Heavy rain: shots +1, Meks' piloting +1."
    pub fn sentence(&self) -> String {
        let mut letters = self.name.chars();
        let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        format!("{first}{}: {}.", letters.as_str(), self.effect)
    }
}

/// `None` if the modifier is 0.
fn change(what: &str, modifier: i16) -> Option<String> {
    (modifier != 0).then(|| format!("{what} {modifier:+}"))
}

fn for_each_hex(mp: u8) -> Option<String> {
    (mp > 0).then(|| format!("{mp:+} MP a hex"))
}

fn for_shots(modifiers: ByWeapon<i16>) -> Vec<String> {
    if modifiers.small_arms != 0 {
        return Vec::from_iter(change("shots", modifiers.small_arms));
    }
    let families = [
        change("energy weapons", modifiers.energy),
        change("ballistic weapons", modifiers.ballistic),
        change("missiles", modifiers.missile),
    ];
    families.into_iter().flatten().collect()
}

fn of_light(light: Light) -> Vec<String> {
    let mut effects = Vec::from_iter(change("shots", light.shot_modifier()));
    effects.extend(change("blows", light.blow_modifier()));
    effects.extend(for_each_hex(light.mp_for_a_hex(false)));
    if let Some(heat) = light.heat_that_shows() {
        effects.push(format!("-1 for each {heat} heat of the target"));
    }
    if light.is_night() {
        let cancelled = light.shot_modifier().min(MOST_FROM_A_SEARCHLIGHT);
        let and_mp = if light.mp_for_a_hex(true) == 0 {
            " and the MP"
        } else {
            ""
        };
        effects.push(format!(
            "a searchlight cancels {cancelled} of a shot's penalty{and_mp} until it is shot out"
        ));
    }
    effects
}

fn of_weather(weather: Weather) -> Vec<String> {
    let mut effects = for_shots(weather.shot_modifiers(false));
    if effects.is_empty() {
        effects.extend(change("infantry's shots", weather.shot_modifiers(true).small_arms));
    }
    effects.extend(change("Meks' piloting", weather.piloting_modifier()));
    effects
}

fn of_fog(fog: Fog) -> Vec<String> {
    let mut effects = for_shots(fog.shot_modifiers());
    effects.extend(for_each_hex(fog.mp_for_a_hex()));
    effects
}

fn of_wind(wind: Wind) -> Vec<String> {
    let shots = wind.shot_modifiers();
    let mut effects = for_shots(ByWeapon {
        energy: shots.energy.unwrap_or(0),
        ballistic: shots.ballistic.unwrap_or(0),
        missile: shots.missile.unwrap_or(0),
        small_arms: 0,
    });
    if shots.missile.is_none() {
        let silenced = match shots.ballistic {
            Some(_) => "missiles",
            None => "ballistic weapons or missiles",
        };
        effects.push(format!(
            "no {silenced} ({LAST_RESORT_MODIFIER:+} for a unit with nothing else)"
        ));
    }
    effects.extend(change("Meks' piloting", wind.piloting_modifier(Motion::Mek)));
    effects.extend(change(
        "hovercraft's and VTOLs' piloting",
        wind.piloting_modifier(Motion::Vtol),
    ));
    match wind.mp_lost(false) {
        0 => effects.extend(change("infantry's MP", -wind.mp_lost(true))),
        lost => effects.extend(change("MP", -lost)),
    }
    match wind {
        Wind::Storm => effects.push("infantry at half speed".into()),
        Wind::Tornado => effects.push("infantry, hovercraft and VTOLs at half speed".into()),
        Wind::GreatTornado => effects.push("all but Meks at half speed".into()),
        _ => {}
    }
    effects
}

fn of_air(air: Air) -> Vec<String> {
    if air <= Air::Trace {
        return vec!["infantry, hovercraft, VTOLs and unsealed machines at half speed".into()];
    }
    Vec::from_iter(change("hovercraft's and VTOLs' MP", air.lift()))
}

fn of_temperature(temperature: Celsius) -> Vec<String> {
    let steps = temperature.steps();
    let effects = [
        change("Meks' heat each round", steps),
        change("vehicles' and infantry's MP", -steps.abs()),
    ];
    effects.into_iter().flatten().collect()
}

fn of_gravity(gravity: Gravity) -> Vec<String> {
    let times = gravity.gravities();
    let mut effects = vec![format!("MP ÷ {times}"), format!("falls × {times}")];
    effects.extend(change("ballistic weapons and missiles", gravity.shot_modifier()));
    effects.push(if gravity < Gravity::STANDARD {
        "a Mek that outruns its usual MP risks its legs".into()
    } else {
        "a slowed Mek that jumps risks its legs".into()
    });
    effects
}
