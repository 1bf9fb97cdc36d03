//! Opening the real window, and saying what is missing if it cannot be opened.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context as _, Result, anyhow, bail};
use eframe::egui::{ViewportBuilder, ViewportCommand};
use eframe::{CreationContext, NativeOptions};

use crate::save::{SaveFolder, Settings, WindowPlacement};
use crate::ui::shared::action::Action;
use crate::ui::shell::app::App;
use crate::ui::shell::opening;
use crate::ui::shell::session::Session;
use crate::ui::widgets::{PROGRAM_NAME, file_dialog};

const FIRST_PLACEMENT: WindowPlacement = WindowPlacement {
    size: [1_280, 720],
    position: None,
    is_maximised: false,
};
const SMALLEST: [u16; 2] = [800, 450];
/// A graphics card may refuse a surface with a longer side.
const LONGEST_SIDE: u16 = 8_000;
/// A point this many pixels below the top of the window is in its title bar.
const TITLE_BAR_DEPTH: i64 = 20;
const ICON: &[u8] = include_bytes!("../../../packaging/muster.png");
const USES_X11_OR_WAYLAND: bool = cfg!(all(unix, not(target_os = "macos")));

pub fn open_window(file: Option<PathBuf>) -> Result<()> {
    let folder = SaveFolder::for_user();
    let settings = Settings::path_for_user();
    let mut import = None;
    let mut session = None;
    if let Some(path) = file {
        if opening::is_for_import(&path) {
            path.metadata()
                .map_err(|error| anyhow!("{}: {error}", path.display()))?;
            import = Some(Action::OpenFile(path));
        } else {
            session = Some(Session::open(&path, &folder)?);
        }
    }
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if USES_X11_OR_WAYLAND && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        bail!(
            "there is no display to open the window on. Start Muster from a desktop, or install one (X11 or Wayland); \
             `muster --help` lists the commands that need none"
        );
    }
    let placement = Settings::load(&settings)
        .ok()
        .and_then(|settings| settings.window)
        .unwrap_or(FIRST_PLACEMENT);
    let options = NativeOptions {
        viewport: viewport(placement)?,
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(turn_off_default_menu)),
        ..Default::default()
    };
    run(options, |creation| {
        bring_into_view(creation);
        file_dialog::install(&creation.egui_ctx, file_dialog::of_the_system(creation));
        let mut app = App::new(&creation.egui_ctx, folder.path(), &settings);
        if let Some(session) = session {
            app.set_session(&creation.egui_ctx, Some(session));
        }
        app.enqueue(Vec::from_iter(import));
        app
    })
}

/// Quit in the default menu of macOS ends the program at once. Without that menu, Cmd-Q reaches Muster's own, which
/// asks about unsaved work.
#[cfg(target_os = "macos")]
fn turn_off_default_menu(event_loop: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    event_loop.with_default_menu(false);
}

fn viewport(placement: WindowPlacement) -> Result<ViewportBuilder> {
    let size = [0, 1].map(|axis| placement.size[axis].clamp(SMALLEST[axis], LONGEST_SIDE));
    let viewport = ViewportBuilder::default()
        .with_app_id("muster")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).context("the icon could not be read")?)
        .with_min_inner_size(SMALLEST.map(f32::from))
        .with_inner_size(size.map(f32::from))
        .with_maximized(placement.is_maximised);
    Ok(ViewportBuilder {
        position: placement.position.map(|position| position.map(f32::from).into()),
        ..viewport
    })
}

/// The screen that the window was last on may have been unplugged.
fn bring_into_view(creation: &CreationContext) {
    let Some(window) = creation.winit_window() else { return };
    let Ok(corner) = window.outer_position() else { return };
    // The window can be dragged if the middle of its title bar is on a screen.
    let x = i64::from(corner.x) + i64::from(window.outer_size().width / 2);
    let y = i64::from(corner.y) + TITLE_BAR_DEPTH;
    let is_in_view = window.available_monitors().any(|screen| {
        let x_on_screen = x - i64::from(screen.position().x);
        let y_on_screen = y - i64::from(screen.position().y);
        (0..screen.size().width.into()).contains(&x_on_screen)
            && (0..screen.size().height.into()).contains(&y_on_screen)
    });
    if !is_in_view {
        creation
            .egui_ctx
            .send_viewport_cmd(ViewportCommand::OuterPosition([0.0, 0.0].into()));
    }
}

/// The windowing libraries panic when some of the system's are missing, so a panic before the window is up is taken
/// for a failure to open it.
fn run(options: NativeOptions, create: impl FnOnce(&CreationContext) -> App) -> Result<()> {
    let is_up = Arc::new(AtomicBool::new(false));
    let usual_hook = panic::take_hook();
    let is_heard = is_up.clone();
    panic::set_hook(Box::new(move |panic| {
        if is_heard.load(Ordering::Relaxed) {
            usual_hook(panic);
        }
    }));
    let create: eframe::AppCreator = Box::new(|creation| {
        is_up.store(true, Ordering::Relaxed);
        Ok(Box::new(create(creation)))
    });
    let cause = match panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native(PROGRAM_NAME, options, create))) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => error.to_string(),
        Err(panic) if is_up.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => panic
            .downcast_ref::<String>()
            .cloned()
            .or(panic.downcast_ref::<&str>().map(|message| message.to_string()))
            .unwrap_or_default(),
    };
    bail!("the window could not be opened: {}", advice_for(&cause))
}

/// `cause` is in the words of the windowing libraries, which name their own source files and are no use to a player.
fn advice_for(cause: &str) -> &'static str {
    let cause = cause.to_lowercase();
    let is_about = |words: &[&str]| words.iter().any(|word| cause.contains(word));
    if !USES_X11_OR_WAYLAND {
        "Muster needs OpenGL 2 or later. Install the driver for this computer's graphics card"
    } else if is_about(&["xkb"]) {
        "the keyboard library is missing. Install libxkbcommon-x11-0 (Debian, Ubuntu) or libxkbcommon-x11 (Fedora, \
         Arch)"
    } else if is_about(&["glutin", "opengl", "egl", "glx"]) {
        "OpenGL is missing. Install libgl1 and libgl1-mesa-dri (Debian, Ubuntu), mesa-libGL and mesa-dri-drivers \
         (Fedora) or mesa (Arch)"
    } else if is_about(&["librar", "libx"]) {
        "a desktop library is missing. Install libx11-6, libx11-xcb1, libxcursor1 and libxi6, or for Wayland \
         libwayland-client0 (those are the names on Debian and Ubuntu)"
    } else {
        "the display that DISPLAY or WAYLAND_DISPLAY names does not answer. Start Muster from a desktop, with \
         libx11-6, \
         libx11-xcb1, libxcursor1 and libxi6 installed (those are the names on Debian and Ubuntu)"
    }
}
