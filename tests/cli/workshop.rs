//! What `status` says of the workshop.

use std::path::Path;

use serde_json::json;

use super::muster_in;

#[test]
fn a_new_campaigns_workshop_is_empty() {
    let folder = tempfile::tempdir().unwrap();
    let status = muster_in(folder.path(), "new a.ron --seed 4 --json").json();
    let empty = json!({ "site": "industrial", "orders": [], "store": [], "deliveries": [], "worth": 0, "designs": [] });
    assert_eq!(status["workshop"], empty);
}

#[test]
fn the_repairs_of_a_format_1_save_are_orders_with_a_price_and_a_date() {
    let muster = |words| muster_in(Path::new(env!("CARGO_MANIFEST_DIR")), words);
    let status = muster("status tests/saves/format-1.ron --json").json();
    let orders = status["workshop"]["orders"].as_array().unwrap();
    assert!(!orders.is_empty());
    for order in orders {
        assert!(
            order["work"] == "repair" && order["to_pay"].as_i64() > Some(0),
            "{order}"
        );
        assert!(order["ready"].as_str() > status["date"].as_str(), "{order}");
    }
    let row = format!("{} order", orders.len());
    assert!(muster("status tests/saves/format-1.ron").out.contains(&row));
}
