//! The window at 1280 × 720, with a save folder and settings of its own.

mod desktop;
mod keyboard;
mod play;
mod reading;
mod state;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{DroppedFile, Key, Modifiers, Pos2, Role, ViewportId, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};

pub use play::{ENDED, SentUnit};
pub use reading::{number, numbers};
pub use state::{OfferTerms, example};

use crate::ui::shared::action::Action;
use crate::ui::shell::app::App;

const SIZE: [f32; 2] = [1280.0, 720.0];
/// A window that shows no progress comes to rest within this many frames.
const MOST_STEPS: u64 = 40;
/// A test waits this long between two looks at work that is done on another thread.
const PAUSE: Duration = Duration::from_millis(30);

pub struct Window {
    harness: Harness<'static, App>,
    folder: tempfile::TempDir,
    /// It is too small for its screens, so a control may have to be scrolled to.
    scrolls: bool,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    pub fn open() -> Self {
        Self::on_display(SIZE, 1.0)
    }

    /// Opens a window that fills a display of so many pixels.
    pub fn on_display(pixels: [f32; 2], scale: f32) -> Self {
        Self::open_in(tempfile::tempdir().unwrap(), pixels, scale)
    }

    /// Ends the program as Quit from the Dock does, with no question, and starts it again.
    pub fn restart(mut self) -> Self {
        eframe::App::on_exit(self.harness.state_mut(), None);
        self.crash_and_restart()
    }

    /// Ends the program with no chance to write anything, and starts it again.
    pub fn crash_and_restart(self) -> Self {
        drop(self.harness);
        Self::open_in(self.folder, SIZE, 1.0)
    }

    fn open_in(folder: tempfile::TempDir, pixels: [f32; 2], scale: f32) -> Self {
        let path = folder.path().to_owned();
        let settings = folder.path().join("config/settings.ron");
        let points = pixels.map(|length| length / scale);
        let builder = Harness::builder()
            .with_size(points)
            .with_pixels_per_point(scale)
            .with_max_steps(20);
        let mut theme = Default::default();
        let harness = builder.build_eframe(|creation| {
            let app = App::new(&creation.egui_ctx, &path, &settings);
            theme = creation.egui_ctx.options(|options| options.theme_preference);
            app
        });
        // The harness sets a theme of its own over the program's.
        harness.ctx.set_theme(theme);
        Self {
            harness,
            folder,
            scrolls: points != SIZE,
        }
    }

    pub fn example(title: &str) -> Self {
        let mut window = Self::open();
        window.request(Action::begin(Ok::<_, String>(state::force_named(title))));
        window.settle();
        window
    }

    /// Opens one of the start screen's examples, whose people and offers change whenever they are written again.
    pub fn shipped_example(title: &str) -> Self {
        let mut window = Self::open();
        window.click_as(Role::Row, title);
        window
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Waits for text that comes from work on another thread.
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |window| window.shows(text));
    }

    pub fn wait_until(&mut self, what: &str, has_come: impl Fn(&Self) -> bool) {
        for _ in 0..6_000 {
            self.harness.step();
            if has_come(self) {
                return self.harness.step();
            }
            std::thread::sleep(PAUSE);
        }
        panic!("the window never showed {what}: {:?}", self.texts(""));
    }

    /// Whether it shows the progress of work on another thread.
    pub fn is_busy(&self) -> bool {
        self.count(Role::ProgressIndicator) > 0
    }

    /// Whether it has stopped repainting.
    pub fn is_at_rest(&mut self) -> bool {
        self.harness.run_ok().is_some()
    }

    pub fn step(&mut self) {
        self.harness.step();
    }

    /// Waits out a battle or an advance. After that, only a window that shows progress may go on repainting.
    fn settle(&mut self) {
        self.harness.run_steps(2);
        while self.shows("Time is passing") {
            std::thread::sleep(PAUSE);
            self.harness.step();
        }
        for step in 0..MOST_STEPS {
            let output = self.harness.output();
            let is_laid_out = output.platform_output.num_completed_passes <= 1;
            let is_at_rest = output.viewport_output[&ViewportId::ROOT].repaint_delay > Duration::ZERO;
            if is_laid_out && (is_at_rest || step >= 2 && self.is_busy()) {
                return self.harness.check_accessibility();
            }
            self.harness.step();
        }
        panic!("the window goes on repainting: {:?}", self.harness.ctx.repaint_causes());
    }

    /// Does not wait for the window to settle, which it will not while it shows progress.
    pub fn click_and_go_on(&mut self, label: &str) {
        self.control(label).click();
        self.harness.step();
    }

    pub fn place_of(&self, label: &str) -> Pos2 {
        self.harness.get_by_label(label).rect().center()
    }

    /// Returns a point on the name in a table's row.
    pub fn row(&self, index: usize) -> Pos2 {
        self.harness
            .get_all_by_role(Role::Row)
            .nth(index)
            .unwrap()
            .rect()
            .left_center()
            + vec2(110.0, 0.0)
    }

    pub fn go(&mut self, screen: &str) {
        self.click_as(Role::Tab, screen);
    }

    pub fn click(&mut self, label: &str) {
        if self.scrolls {
            self.control(label).scroll_to_me();
            self.scroll_to(|window| Some(window.control(label).rect()));
        }
        let control = self.control(label);
        assert!(!control.accesskit_node().is_disabled(), "{label} is disabled");
        assert!(
            self.harness.ctx.content_rect().contains_rect(control.rect()),
            "{label} is out of view"
        );
        control.click();
        self.settle();
    }

    /// Clicks a control as a screen reader does, which reaches one that is scrolled out of view.
    pub fn click_unseen(&mut self, label: &str) {
        self.control(label).click_accesskit();
        self.settle();
    }

    pub fn click_each(&mut self, labels: &[&str]) {
        for label in labels.iter() {
            self.click(label);
        }
    }

    /// Clicks one of the controls whose names begin with `start`.
    pub fn click_nth(&mut self, start: &str, index: usize) {
        self.controls_from(start)
            .nth(index)
            .unwrap_or_else(|| panic!("there are too few of {start}"))
            .click();
        self.settle();
    }

    /// Clicks the window's corner, which no dialog covers.
    pub fn click_outside(&mut self) {
        self.click_at(self.harness.ctx.content_rect().left_bottom() + vec2(2.0, -2.0));
    }

    pub fn click_at(&mut self, place: Pos2) {
        self.harness.hover_at(place);
        self.harness.drag_at(place);
        self.release(place);
    }

    /// Picks an option from a drop-down list.
    pub fn pick(&mut self, list: &str, option: &str) {
        self.click_as(Role::ComboBox, list);
        self.click(option);
    }

    pub fn click_as(&mut self, role: Role, label: &str) {
        if self.scrolls {
            self.harness.get_by_role_and_label(role, label).scroll_to_me();
            self.scroll_to(|window| Some(window.harness.get_by_role_and_label(role, label).rect()));
        }
        self.harness.get_by_role_and_label(role, label).click();
        self.settle();
    }

    /// Clicks the last thing of that name, which is a table's heading if no record sheet follows it.
    pub fn click_heading(&mut self, title: &str) {
        self.harness.get_all_by_label(title).next_back().unwrap().click();
        self.settle();
    }

    pub fn click_row(&mut self, index: usize) {
        self.click_row_with(index, Modifiers::NONE);
    }

    pub fn click_row_with(&mut self, index: usize, modifiers: Modifiers) {
        self.harness
            .get_all_by_role(Role::Row)
            .nth(index)
            .unwrap()
            .click_modifiers(modifiers);
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Presses Tab until the control of this name has the keyboard.
    pub fn tab_to(&mut self, label: &str) {
        for _ in 0..100 {
            if self.control(label).is_focused() {
                return;
            }
            self.press(Modifiers::NONE, Key::Tab);
        }
        panic!("the Tab key never reached {label}");
    }

    /// Replaces what the field holds.
    pub fn type_into(&mut self, field: &str, text: &str) {
        self.control(field).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.control(field).type_text(text);
        self.settle();
    }

    /// Replaces what the field holds, and presses Enter.
    pub fn enter(&mut self, field: &str, text: &str) {
        self.type_into(field, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Types the path of a file of this name in the window's folder.
    pub fn type_path(&mut self, field: &str, name: &str) {
        self.type_into(field, self.path(name).to_str().unwrap());
    }

    /// Writes the file, and drops it on the window.
    pub fn drop_new(&mut self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
        self.drop_file(self.path(name));
    }

    pub fn drop_file(&mut self, path: impl AsRef<Path>) {
        self.harness
            .input_mut()
            .dropped_files
            .push(Arc::new(Dropped(path.as_ref().into())));
        self.settle();
    }

    /// Drags without letting go.
    pub fn hold(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.step();
        self.harness.hover_at(to);
        self.harness.run_steps(4);
    }

    pub fn release(&mut self, at: Pos2) {
        self.harness.drop_at(at);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hold(from, to);
        self.release(to);
    }

    /// Returns the last thing of that name that is not mere text, which is the one in a dialog if one is open.
    fn control<'a>(&'a self, label: &'a str) -> Node<'a> {
        let mut controls = self
            .harness
            .query_all_by_label(label)
            .filter(|node| node.accesskit_node().role() != Role::Label);
        controls
            .next_back()
            .unwrap_or_else(|| panic!("there is no {label} among {:?}", self.controls("")))
    }

    fn controls_from<'a>(&'a self, start: &'a str) -> impl Iterator<Item = Node<'a>> {
        self.harness.query_all_by_label_contains(start).filter(move |node| {
            let node = node.accesskit_node();
            node.role() != Role::Label && node.label().is_some_and(|name| name.starts_with(start))
        })
    }
}
