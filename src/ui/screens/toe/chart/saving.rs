//! Saving the chart as a picture, or as a page to share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use eframe::egui::Ui;

use super::drawing::Poster;
use super::layout::{Chart, UnitDetail};
use super::{png, svg};
use crate::campaign::{Campaign, long_date};
use crate::disk::{self, file_stem};
use crate::report::ForcePage;
use crate::ui::background::BackgroundJob;
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::{FilePicker, documents_folder};
use crate::ui::widgets::{self, dialog_buttons, muted, warning};

#[derive(Clone, Copy, PartialEq)]
enum ChartFormat {
    Png,
    Svg,
    Page,
}

impl ChartFormat {
    const ALL: [Self; 3] = [Self::Png, Self::Svg, Self::Page];

    fn kind(self) -> FileKind {
        let (name, extensions): (_, &[_]) = match self {
            Self::Png => ("PNG picture", &["png"]),
            Self::Svg => ("SVG picture", &["svg"]),
            Self::Page => ("Web page", &["html", "htm"]),
        };
        FileKind { name, extensions }
    }

    fn purpose(self) -> &'static str {
        match self {
            Self::Png => "A picture to post anywhere.",
            Self::Svg => "A picture that stays sharp at any size, to print or to edit.",
            Self::Page => "One file with the chart and a table of every unit. It opens in any browser.",
        }
    }

    fn of(path: &Path) -> Option<Self> {
        let typed = path.extension()?;
        let has_it = |format: &Self| {
            format
                .kind()
                .extensions
                .iter()
                .any(|known| typed.eq_ignore_ascii_case(known))
        };
        Self::ALL.into_iter().find(has_it)
    }
}

pub struct SaveChartDialog {
    shows_units: bool,
    format: ChartFormat,
    /// A bare file name leads into this folder.
    folder: PathBuf,
    picker: FilePicker,
    /// There is one while the file is being drawn and written. It ends with the news of how that went.
    writing: Option<BackgroundJob<(), Result<String, String>>>,
    problem: Option<String>,
}

impl SaveChartDialog {
    pub fn new(campaign: &Campaign, shows_units: bool) -> Self {
        let folder = documents_folder();
        let suggestion = folder.join(format!("{}.png", file_stem(campaign.name())));
        Self {
            shows_units,
            format: ChartFormat::Png,
            picker: picker(ChartFormat::Png, &suggestion),
            folder,
            writing: None,
            problem: None,
        }
    }

    /// It always ends in the format's extension, so that no other kind of file is written over.
    fn path(&self) -> Option<PathBuf> {
        let path = self.folder.join(self.picker.path()?);
        Some(match ChartFormat::of(&path) {
            Some(_) => path,
            None if path.is_dir() => path,
            None => path.with_added_extension(self.format.kind().extensions[0]),
        })
    }

    /// The buttons change the path's extension, and an extension that is typed changes the buttons.
    fn format_ui(&mut self, ui: &mut Ui) {
        let path = self.path().unwrap_or(self.folder.join("Chart"));
        self.format = ChartFormat::of(&path).unwrap_or(self.format);
        let formats = ChartFormat::ALL.map(|format| (format, format.kind().name));
        if let Some(format) = widgets::segments(ui, self.format, formats) {
            self.format = format;
            self.picker = picker(format, &path.with_extension(format.kind().extensions[0]));
        }
        ui.label(muted(self.format.purpose()));
    }

    fn start_writing(&mut self, campaign: &Campaign, path: PathBuf) {
        let format = ChartFormat::of(&path).unwrap_or(self.format);
        let shows_units = self.shows_units;
        let campaign = campaign.clone();
        self.problem = None;
        self.writing = Some(BackgroundJob::start(move |_| {
            match write(&campaign, shows_units, format, &path) {
                Ok(()) => Ok(format!("The chart is saved to {}", path.display())),
                Err(error) => Err(format!("{} could not be written: {error}", path.display())),
            }
        }));
    }
}

fn picker(format: ChartFormat, suggestion: &Path) -> FilePicker {
    FilePicker::to_save(format.kind(), suggestion).called("Path of the chart")
}

fn write(campaign: &Campaign, shows_units: bool, format: ChartFormat, path: &Path) -> Result<()> {
    let detail = if shows_units {
        UnitDetail::Named
    } else {
        UnitDetail::Hidden
    };
    let poster = Poster {
        chart: Chart::of(campaign, &campaign.force().strengths(), detail),
        caption: format!(
            "{} · {} · {}",
            campaign.name(),
            campaign.faction().name,
            long_date(campaign.date())
        ),
    };
    let bytes = match format {
        ChartFormat::Png => png::of(&poster)?,
        ChartFormat::Svg => svg::of(&poster).into_bytes(),
        ChartFormat::Page => {
            let chart = &svg::of(&poster);
            ForcePage { campaign, chart }.to_string().into_bytes()
        }
    };
    Ok(disk::write(path, &bytes)?)
}

impl Dialog for SaveChartDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(campaign) = context.campaign else {
            return ui.close();
        };
        ui.heading("Save the chart");
        if let Some(writing) = &mut self.writing {
            ui.spinner().accessible_name("The chart is being saved");
            let Some(end) = writing.poll(ui.ctx()) else { return };
            self.writing = None;
            match end.unwrap_or_else(|failure| Err(failure.to_string())) {
                Ok(news) => context.actions.push(Action::news(news)),
                Err(problem) => self.problem = Some(problem),
            }
            return ui.request_repaint();
        }
        self.format_ui(ui);
        let is_entered = self.picker.ui(ui);
        let path = self.path();
        let replaces = path.as_ref().is_some_and(|path| path.is_file());
        if replaces {
            warning(ui, "A file of that name is there already, and will be replaced.");
        }
        if let Some(problem) = &self.problem {
            warning(ui, problem);
        }
        // Enter alone never replaces a file.
        let mut is_confirmed = is_entered && !replaces;
        let verb = if replaces { "Replace" } else { "Save here" };
        dialog_buttons(ui, |ui| is_confirmed |= self.picker.confirm_button(ui, verb));
        if is_confirmed && let Some(path) = path {
            self.start_writing(campaign, path);
            ui.request_repaint();
        }
    }
}
