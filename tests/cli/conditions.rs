//! The conditions of `muster battle`.

use super::*;

const DUEL: &str = "battle --blue Glaive_GL-5 --red Maul_ML-1 --map plains";

fn conditions(options: &str) -> Value {
    muster(&format!("{DUEL} {options} --json")).json()["conditions"].take()
}

#[test]
fn conditions_are_given_in_json_whatever_way_they_are_spelt() {
    let expected = json!({"light": "full moon", "weather": "heavy rain", "fog": "light fog", "wind": "strong gale",
        "emi": true, "pressure": "thin air", "temperature": -40, "gravity": 1.25});
    let rest = "--pressure thin --temperature -40 --gravity 1.25";
    for sky in [
        "--light full-moon --weather heavy-rain --fog light --wind strong-gale --emi",
        "--light Full_Moon_Night --weather HEAVYRAIN,light_fog,Strong-Gale --weather EMI",
    ] {
        assert_eq!(conditions(&format!("{sky} {rest}")), expected);
    }
    assert_eq!(conditions("--weather blowing-sand")["wind"], "moderate gale");
}

#[test]
fn standard_conditions_change_nothing_and_others_are_named_with_their_effects() {
    let plain = muster(DUEL).out;
    assert_eq!(
        muster(&format!(
            "{DUEL} --light day --weather none --gravity 1 --temperature 25"
        ))
        .out,
        plain
    );
    assert!(plain.starts_with("Round 1\n"), "{plain}");
    assert!(plain.contains("The initiative goes to "), "{plain}");
    let wet = muster(&format!("{DUEL} --weather downpour")).out;
    assert!(
        wet.starts_with("Conditions: downpour\n  Downpour: shots +2, Meks' piloting +2.\nRound 1\n"),
        "{wet}"
    );
}

#[test]
fn impossible_conditions_are_refused_with_the_reason() {
    for (options, reason) in [
        ("--light twilight", "choose one of daylight, dusk"),
        ("--weather frogs", "heavy-rain"),
        ("--weather sleet,downpour", "cannot have both sleet and downpour"),
        ("--weather blowing-sand --wind calm", "needs a moderate gale"),
        ("--gravity 0", "from 0.1 to 10"),
        ("--gravity -1", "from 0.1 to 10"),
        ("--gravity NaN", "from 0.1 to 10"),
        ("--temperature -300", "from -273 to 1000"),
        ("--temperature warm", "degrees Celsius"),
    ] {
        let run = muster(&format!("{DUEL} {options}"));
        assert!(run.code != 0 && run.err.contains(reason), "{options}: {}", run.err);
    }
}
