//! Saving, opening, autosaves and recovery.

use crate::driver::Window;

#[test]
fn a_dropped_save_opens_and_a_file_of_another_kind_gets_a_message() {
    let mut window = Window::example("Harrow Lancers");
    window.save("Harrow Lancers");
    window.go("Close");
    window.drop_file(window.path("holiday.png"));
    assert!(window.shows("holiday.png cannot be opened"));
    window.drop_file(window.path("Harrow Lancers.ron"));
    assert!(window.shows("NEXT STEP"));
    window.drop_file(window.path("Old.CPNX.gz"));
    assert!(window.shows("Cancel") && !window.shows("cannot be opened"));
}
