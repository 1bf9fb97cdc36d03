//! The window at 1280 × 720, with a save folder and settings of its own.

mod desktop;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{DroppedFile, Key, Modifiers, Pos2, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use muster::App;

const SIZE: [f32; 2] = [1280.0, 720.0];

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

    /// Filling a display of so many pixels.
    pub fn on_display(pixels: [f32; 2], scale: f32) -> Self {
        Self::open_in(tempfile::tempdir().unwrap(), pixels, scale)
    }

    /// As at the program's next start. Work that is not saved is left as a crash would leave it.
    pub fn restart(self) -> Self {
        let Self { mut harness, folder, .. } = self;
        eframe::App::on_exit(harness.state_mut(), None);
        drop(harness);
        Self::open_in(folder, SIZE, 1.0)
    }

    fn open_in(folder: tempfile::TempDir, pixels: [f32; 2], scale: f32) -> Self {
        let (path, settings) = (folder.path().to_owned(), folder.path().join("config/settings.ron"));
        let points = pixels.map(|length| length / scale);
        let builder = Harness::builder().with_size(points).with_pixels_per_point(scale).with_max_steps(20);
        let mut theme = Default::default();
        let harness = builder.build_eframe(|creation| {
            let app = App::new(&creation.egui_ctx, &path, &settings);
            theme = creation.egui_ctx.options(|options| options.theme_preference);
            app
        });
        // The harness sets a theme of its own over the program's.
        harness.ctx.set_theme(theme);
        Self { harness, folder, scrolls: points != SIZE }
    }

    pub fn example(title: &str) -> Self {
        let mut window = Self::open();
        window.click_as(Role::Row, title);
        window
    }

    pub fn game_master(example: &str) -> Self {
        let mut window = Self::example(example);
        window.go("Rules");
        window.click("Game master mode");
        window
    }

    /// Rerolls, as a game master, until an offer passes the test when it is selected.
    pub fn select_offer(&mut self, is_wanted: impl Fn(&Self, &str) -> bool) {
        self.go("Contracts");
        for _ in 0..300 {
            for (index, title) in self.rows().into_iter().enumerate() {
                self.harness.get_all_by_role(Role::Row).nth(index).unwrap().click();
                self.harness.run_steps(2);
                if is_wanted(self, &title) {
                    return;
                }
            }
            self.click_and_go_on("Reroll offers");
            self.step();
        }
        panic!("no such offer came");
    }

    pub fn advance_to_battle(&mut self) {
        for _ in 0..30 {
            self.click("Advance to next decision");
            if self.shows("WHOM DO YOU SEND") {
                return;
            }
        }
        panic!("no battle came");
    }

    /// Signs the first offer of a mercenary force.
    pub fn sign_and_advance_to_battle(&mut self) {
        self.go("Contracts");
        ["Accept", "Assign enough"].into_iter().for_each(|it| self.click(it));
        self.advance_to_battle();
    }

    /// From the last, since a formation that is deployed pushes those below it down.
    pub fn deploy_all_and_fight(&mut self) {
        for formation in self.controls("Deploy ").into_iter().rev() {
            if !self.is_disabled(&formation) && !self.is_ticked(&formation) {
                self.control(&formation).click_accesskit();
                self.settle();
            }
        }
        self.click("Fight");
    }

    /// Saves the campaign of this name, and gives the file's text.
    pub fn save(&mut self, name: &str) -> String {
        self.press(Modifiers::COMMAND, Key::S);
        self.saved(&format!("{name}.ron"))
    }

    /// The names of the controls that begin so.
    pub fn controls(&self, start: &str) -> Vec<String> {
        let nodes = self.harness.query_all_by_label_contains(start).map(|node| node.accesskit_node());
        let names = nodes.filter(|node| node.role() != Role::Label).filter_map(|node| node.label());
        names.filter(|name| name.starts_with(start)).collect()
    }

    pub fn is_ticked(&self, label: &str) -> bool {
        self.control(label).accesskit_node().toggled() == Some(eframe::egui::accesskit::Toggled::True)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn saved(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// All the labels that hold this text.
    pub fn texts(&self, text: &str) -> Vec<String> {
        let labels = self.harness.query_all_by_label_contains(text).map(|node| node.accesskit_node());
        labels.filter(|node| node.role() == Role::Label).filter_map(|node| node.value()).collect()
    }

    /// For work that is done on another thread.
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |window| window.shows(text));
    }

    pub fn wait_until(&mut self, what: &str, has_come: impl Fn(&Self) -> bool) {
        for _ in 0..6_000 {
            self.harness.run_steps(2);
            if has_come(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
        panic!("the window never showed {what}");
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
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.harness.step();
        }
        if !self.is_at_rest() && !self.is_busy() {
            self.harness.run();
        }
    }

    pub fn rows(&self) -> Vec<String> {
        self.harness.query_all_by_role(Role::Row).filter_map(|row| row.accesskit_node().label()).collect()
    }

    /// Does not wait for the window to settle, which it will not while it shows progress.
    pub fn click_and_go_on(&mut self, label: &str) {
        self.control(label).click();
        self.harness.step();
    }

    pub fn count(&self, role: Role) -> usize {
        self.harness.query_all_by_role(role).count()
    }

    pub fn is_disabled(&self, label: &str) -> bool {
        self.control(label).accesskit_node().is_disabled()
    }

    pub fn place_of(&self, label: &str) -> Pos2 {
        self.harness.get_by_label(label).rect().center()
    }

    /// A point on the name in a table's row.
    pub fn row(&self, index: usize) -> Pos2 {
        self.harness.get_all_by_role(Role::Row).nth(index).unwrap().rect().left_center() + vec2(110.0, 0.0)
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
        assert!(self.harness.ctx.content_rect().contains_rect(control.rect()), "{label} is out of view");
        control.click();
        self.settle();
    }

    pub fn click_as(&mut self, role: Role, label: &str) {
        if self.scrolls {
            self.harness.get_by_role_and_label(role, label).scroll_to_me();
            self.scroll_to(|window| Some(window.harness.get_by_role_and_label(role, label).rect()));
        }
        self.harness.get_by_role_and_label(role, label).click();
        self.settle();
    }

    /// The last of that name, which is a table's if no record sheet follows it.
    pub fn click_heading(&mut self, title: &str) {
        self.harness.get_all_by_label(title).next_back().unwrap().click();
        self.settle();
    }

    pub fn click_row(&mut self, index: usize) {
        self.click_row_with(index, Modifiers::NONE);
    }

    pub fn click_row_with(&mut self, index: usize, modifiers: Modifiers) {
        self.harness.get_all_by_role(Role::Row).nth(index).unwrap().click_modifiers(modifiers);
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces what the field holds.
    pub fn type_into(&mut self, field: &str, text: &str) {
        self.control(field).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.control(field).type_text(text);
        self.settle();
    }

    pub fn drop_file(&mut self, path: impl AsRef<Path>) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.as_ref().into())));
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

    /// The last of that name that is not mere text, which is the one in a dialog if one is open.
    fn control<'a>(&'a self, label: &'a str) -> Node<'a> {
        let mut controls =
            self.harness.query_all_by_label(label).filter(|node| node.accesskit_node().role() != Role::Label);
        controls.next_back().unwrap_or_else(|| panic!("there is no control called {label}"))
    }
}
