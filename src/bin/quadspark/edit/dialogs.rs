//! What is asked over the window: which file, and whether to go on.

use std::path::{Path, PathBuf};

use eframe::egui::{Align2, Context, Id, Modal, ScrollArea, Vec2};
use egui_file_dialog::{DialogState, FileDialog};

use super::commands::Command;
use super::gallery::Use;

pub const IMAGE_ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "tga", "tif", "tiff", "webp"];

/// What a file is chosen for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open(Use),
    Image,
    Screenshot,
    SaveAs,
    Egret,
    Gif,
}

impl Purpose {
    /// That of the file that it writes.
    pub fn ending(self) -> Option<&'static str> {
        match self {
            Self::SaveAs => Some("plist"),
            Self::Egret => Some("json"),
            Self::Gif => Some("gif"),
            Self::Open(_) | Self::Image | Self::Screenshot => None,
        }
    }
}

pub struct Chooser {
    dialog: FileDialog,
    pub purpose: Purpose,
}

impl Chooser {
    /// `name` is what a new file is offered as, but for its ending.
    pub fn new(purpose: Purpose, folder: &Path, name: &Path) -> Self {
        let title = match purpose {
            Purpose::Open(Use::AsEffect) => "Open an effect",
            Purpose::Open(Use::AsLayers) => "Add an effect's layers",
            Purpose::Image => "Choose the layer's image",
            Purpose::Screenshot => "Choose a screenshot",
            Purpose::SaveAs => "Save as a plist",
            Purpose::Egret => "Export Egret JSON",
            Purpose::Gif => "Export a GIF",
        };
        let dialog = FileDialog::new().title(title).initial_directory(folder.into());
        let mut dialog = dialog.default_size([720.0, 400.0]).anchor(Align2::CENTER_CENTER, Vec2::ZERO);
        if let Some(ending) = purpose.ending() {
            dialog = dialog.default_file_name(&name.with_extension(ending).to_string_lossy());
            dialog.save_file();
        } else {
            let (kind, endings) = match purpose {
                Purpose::Open(_) => ("Effects", vec!["plist", "json", "pex", "xml"]),
                _ => ("Images", IMAGE_ENDINGS.into()),
            };
            dialog = dialog.add_file_filter_extensions(kind, endings).default_file_filter(kind);
            dialog.pick_file();
        }
        Self { dialog, purpose }
    }

    /// Once it has closed, gives the file, if one was chosen.
    pub fn show(&mut self, context: &Context) -> Option<Option<PathBuf>> {
        self.dialog.update(context);
        (*self.dialog.state() != DialogState::Open).then(|| self.dialog.take_picked())
    }
}

/// A message, with what each of its buttons does. The last is the one that Escape presses.
pub struct Question {
    pub title: String,
    pub text: String,
    pub answers: Vec<(&'static str, Option<Command>)>,
}

impl Question {
    pub fn notice(title: impl Into<String>, text: String) -> Self {
        Self { title: title.into(), text, answers: vec![("OK", None)] }
    }

    /// Once it is answered, gives what to do.
    pub fn show(&mut self, context: &Context) -> Option<Option<Command>> {
        let modal = Modal::new(Id::new("question")).show(context, |ui| {
            ui.set_width(440.0);
            ui.heading(&self.title);
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.label(&self.text));
            ui.add_space(8.0);
            let buttons = ui.horizontal(|ui| Vec::from_iter(self.answers.iter().map(|(text, _)| ui.button(*text))));
            buttons.inner.iter().position(|button| button.clicked())
        });
        let answer = modal.inner.or(modal.should_close().then_some(self.answers.len() - 1))?;
        Some(self.answers[answer].1.take())
    }
}
