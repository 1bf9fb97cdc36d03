//! The dialog that saves record sheets as a PDF.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use eframe::egui::{Label, ProgressBar, RichText, Ui};
use lucide_icons::Icon;

use crate::disk::{self, file_stem};
use crate::report::count;
use crate::report::sheet::{Contents, Paper, PrintError, Printout};
use crate::save::PaperChoice;
use crate::ui::background::{BackgroundJob, Outbox};
use crate::ui::shared::action::{Action, Dialog, DialogContext, Preference};
use crate::ui::theme::palette;
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::{FilePicker, documents_folder};
use crate::ui::widgets::{dialog_buttons, flagged, muted, sentence, tab_bar, warning};

const EXTENSION: &str = "pdf";
const PDF: FileKind = FileKind {
    name: "PDF",
    extensions: &[EXTENSION],
};
const WIDTH: f32 = 620.0;

pub struct PrintDialog {
    printout: Arc<Printout>,
    contents: Contents,
    /// It is `None` until the dialog has been shown the one in the settings.
    paper: Option<PaperChoice>,
    /// A bare file name leads into the folder of this path, and a folder alone gets its name.
    suggestion: PathBuf,
    picker: FilePicker,
    /// It counts the sheets that are done, and ends in the news for the status bar.
    job: Option<BackgroundJob<usize, Result<String>>>,
    problem: Option<String>,
}

impl PrintDialog {
    pub fn new(printout: Printout) -> Self {
        let name = format!("{}.{EXTENSION}", file_stem(&printout.title));
        let suggestion = documents_folder().join("Muster").join(name);
        Self {
            printout: Arc::new(printout),
            contents: Contents::All,
            paper: None,
            picker: FilePicker::to_save(PDF, &suggestion),
            suggestion,
            job: None,
            problem: None,
        }
    }

    /// It always ends in the extension of a PDF, so that no other kind of file is written over.
    fn path(&self) -> Option<PathBuf> {
        let path = self.suggestion.parent()?.join(self.picker.path()?);
        if path.is_dir() {
            Some(path.join(self.suggestion.file_name()?))
        } else if path
            .extension()
            .is_some_and(|typed| typed.eq_ignore_ascii_case(EXTENSION))
        {
            Some(path)
        } else {
            Some(path.with_added_extension(EXTENSION))
        }
    }

    fn choices_ui(&mut self, ui: &mut Ui, paper: &mut PaperChoice) {
        ui.horizontal(|ui| {
            let papers = [PaperChoice::A4, PaperChoice::Letter];
            tab_bar(ui, paper, papers.map(|choice| (choice, paper_for(choice).name())));
            if self.printout.forces.iter().any(|force| force.has_roster) {
                ui.separator();
                let choices = [
                    (Contents::All, "Roster and sheets"),
                    (Contents::Sheets, "Sheets only"),
                    (Contents::Roster, "Roster only"),
                ];
                tab_bar(ui, &mut self.contents, choices);
            }
        });
    }

    /// Returns the path once the player has confirmed it.
    fn destination_ui(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let is_entered = self.picker.ui(ui);
        let path = self.path();
        let replaces = path.as_ref().is_some_and(|path| path.is_file());
        if replaces {
            warning(ui, "A file of that name is there already, and will be replaced.");
        }
        let refusal = self.printout.check(self.contents).err().map(sentence);
        if let Some(problem) = refusal.as_ref().or(self.problem.as_ref()) {
            flagged(ui, Icon::CircleAlert, palette(ui).bad, problem);
        }
        let mut is_confirmed = is_entered && !replaces;
        dialog_buttons(ui, |ui| {
            if refusal.is_none() {
                is_confirmed |= self
                    .picker
                    .confirm_button(ui, if replaces { "Replace" } else { "Save the PDF" });
            }
        });
        if is_confirmed && refusal.is_none() { path } else { None }
    }
}

impl Dialog for PrintDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        ui.set_width(WIDTH.min(ui.ctx().content_rect().width() * 0.9));
        ui.add(Label::new(RichText::new(format!("Print {}", self.printout.title)).heading()).truncate());
        let units = self.printout.units();
        ui.label(muted(format!(
            "A PDF for {}, with present damage marked. Open it and print it at its actual size.",
            count(units, "unit")
        )));
        if let Some(job) = &mut self.job {
            match job.poll(ui.ctx()).map(|end| end?) {
                None => {
                    let done = job.progress().copied().unwrap_or(0);
                    ui.add(ProgressBar::new(done as f32 / units as f32).text("Drawing the sheets…"));
                    return dialog_buttons(ui, |_| {});
                }
                Some(Ok(news)) => {
                    context.actions.push(Action::news(news));
                    return ui.close();
                }
                Some(Err(error)) => self.problem = Some(error.to_string()),
            }
            self.job = None;
        }
        let mut paper = self.paper.unwrap_or(context.paper);
        self.choices_ui(ui, &mut paper);
        self.paper = Some(paper);
        if let Some(path) = self.destination_ui(ui) {
            context.actions.push(Action::SetPreference(Preference::Paper(paper)));
            let (printout, contents) = (self.printout.clone(), self.contents);
            self.job = Some(BackgroundJob::start(move |outbox| {
                save(&printout, paper_for(paper), contents, &path, outbox)
            }));
            ui.request_repaint();
        }
    }

    fn stays_open_after_action(&self) -> bool {
        true
    }
}

fn paper_for(choice: PaperChoice) -> Paper {
    match choice {
        PaperChoice::A4 => Paper::A4,
        PaperChoice::Letter => Paper::Letter,
    }
}

fn save(printout: &Printout, paper: Paper, contents: Contents, path: &Path, outbox: &Outbox<usize>) -> Result<String> {
    let pdf = printout.pdf(paper, contents, &|done| outbox.post(done))?;
    if outbox.post(printout.units()).is_break() {
        return Err(PrintError::Cancelled.into());
    }
    if let Some(folder) = path.parent() {
        let refused = |cause| anyhow!("The folder {} could not be made: {cause}", folder.display());
        std::fs::create_dir_all(folder).map_err(refused)?;
    }
    disk::write_all([(path, pdf.bytes.as_slice())])?;
    let news = format!("Saved {} to {}", count(pdf.pages, "page"), path.display());
    Ok(match pdf.warning() {
        Some(warning) => format!("{news}. {warning}"),
        None => news,
    })
}
