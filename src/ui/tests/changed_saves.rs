//! The screens, on campaigns that are too odd to be made by clicking.

use strum::VariantArray;

use crate::save::tests::mutation::check_changed_saves;
use crate::sweep::sample_or_full;
use crate::ui::headless::{HeadlessApp, Screen};

#[test]
fn every_screen_draws_a_save_that_was_changed_at_random() {
    check_changed_saves(10_000..10_000 + sample_or_full(15, 300), |campaign| {
        let mut headless = HeadlessApp::with(campaign);
        headless.app.session().unwrap().screens.battles.show(0);
        for &screen in Screen::VARIANTS {
            headless.go(screen);
            headless.draw();
        }
        headless.app.session().unwrap().screens.battles.show_latest();
        headless.go(Screen::Battles);
        headless.draw();
    });
}
