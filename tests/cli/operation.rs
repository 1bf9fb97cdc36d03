//! What `status` says of a contract's war.

use serde_json::Value;

use super::muster_in;

fn count(operation: &Value, state: &str) -> usize {
    operation["enemy"][state].as_u64().unwrap() as usize
}

fn assert_agree(operation: &Value, text: &str) {
    let sectors = operation["sectors"].as_array().unwrap();
    let named = operation["enemy"]["formations"].as_array().unwrap();
    let with_status = |status: &str| named.iter().filter(|formation| formation["status"] == status).count();
    assert_eq!(
        (with_status("known"), with_status("unseen")),
        (count(operation, "known"), 0)
    );
    for formation in named {
        assert!(sectors.iter().any(|sector| sector["name"] == formation["sector"]));
    }
    let held = sectors.iter().filter(|sector| sector["held"] == true).count();
    for expected in [
        operation["goal"]["order"].as_str().unwrap(),
        operation["morale"].as_str().unwrap(),
        &format!("{held} of {} sector", sectors.len()),
        &format!("{} known", count(operation, "known")),
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn status_gives_the_operation_and_names_only_the_formations_that_have_been_found() {
    let folder = tempfile::tempdir().unwrap();
    let muster = |words| muster_in(folder.path(), words);
    let new = muster("new a.ron --seed 4 --json").json();
    assert!(new["operation"].is_null() && !muster("status a.ron").out.contains("Morale"));
    let mut has_had_known = false;
    let mut has_had_unseen = false;
    for _ in 0..12 {
        muster("play a.ron --months 1 --json").json();
        let operation = &muster("status a.ron --json").json()["operation"];
        if !operation.is_null() {
            assert_agree(operation, &muster("status a.ron").out);
            has_had_known |= count(operation, "known") > 0;
            has_had_unseen |= count(operation, "unseen") > 0;
        }
        if has_had_known && has_had_unseen {
            return;
        }
    }
    panic!("a year brought no enemy that was unseen, or none that was found");
}
