//! The chart of the force, in the window and in files.

use eframe::egui::{Key, Modifiers, Role};

use super::driver::{Window, example};
use crate::campaign::ToeCommand;
use crate::force::Toe;

const PATH: &str = "Path of the chart";
const ODD_NAME: &str = "<b>Fish & \"Chips\"</b>";

fn chart() -> Window {
    let mut campaign = example();
    let lance = campaign.toe().get(Toe::ROOT).unwrap().children()[0];
    campaign.apply(ToeCommand::Rename(lance, ODD_NAME.into())).unwrap();
    campaign.rig_name("</title><script>\u{1}");
    let mut window = Window::with_campaign(&campaign);
    window.go("TO&E");
    window.click("Chart");
    window
}

fn save(window: &mut Window, name: &str) -> Vec<u8> {
    window.click("Save the chart…");
    window.enter(PATH, window.path(name).to_str().unwrap());
    window.wait_for(&format!("saved to {}", window.path(name).display()));
    std::fs::read(window.path(name)).unwrap()
}

#[test]
fn its_boxes_stand_under_their_parent_and_are_edited_like_rows() {
    let mut window = chart();
    assert_eq!(window.count(Role::TreeItem), 16);
    let [top, left, middle, right] =
        ["Harrow Lancers", ODD_NAME, "Bravo Lance", "Charlie Lance"].map(|name| window.rect_of(name));
    assert!(left.right() < middle.left() && middle.right() < right.left());
    assert!(top.bottom() < middle.top() && (top.center().x - middle.center().x).abs() < 1.0);

    window.drag(right.center(), middle.center());
    assert!(window.rect_of("Charlie Lance").top() > window.rect_of("Bravo Lance").bottom());
    window.press(Modifiers::NONE, Key::Delete);
    window.click("Units");
    assert_eq!(window.count(Role::TreeItem), 3);
}

#[test]
fn names_stay_text_in_the_picture_and_the_page() {
    let mut window = chart();
    for name in ["chart.svg", "chart.html"] {
        let text = String::from_utf8(save(&mut window, name)).unwrap();
        let document = roxmltree::Document::parse(text.trim_start_matches("<!DOCTYPE html>")).unwrap();
        let has_element = |name| document.descendants().any(|node| node.tag_name().name() == name);
        assert!(has_element("svg") && !has_element("script") && !has_element("b"));
        assert_eq!(has_element("table"), name.ends_with("html"));
        assert!(document.descendants().any(|node| node.text() == Some(ODD_NAME)));
        for (_, machine) in example().roster().machines() {
            assert!(text.contains(&machine.design.name()));
        }
    }
}

#[test]
fn the_png_has_the_chart_in_it_and_enter_does_not_replace_it() {
    let mut window = chart();
    let file = save(&mut window, "chart.png");
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let picture = reader.next_frame(&mut pixels).unwrap();
    assert!(picture.width > 1_000 && picture.height > 400);
    // Only the letters are dark.
    let dark = pixels.chunks(3).filter(|pixel| pixel[2] < 100).count();
    assert!((3_000..100_000).contains(&dark), "{dark}");

    window.click("Save the chart…");
    window.enter(PATH, window.path("chart.png").to_str().unwrap());
    window.keys(&[Key::Enter]);
    assert!(window.has_dialog() && window.shows("will be replaced"));
    window.enter(PATH, window.path("chart.png/within").to_str().unwrap());
    window.wait_for("could not be written");
}
