//! What the menus, buttons and keys do. Nothing here loses work without asking.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use eframe::egui::{Context, ViewportCommand};
use quadspark::formats::Target;

use super::app::Editor;
use super::dialogs::{Chooser, IMAGE_ENDINGS, Purpose, Question};
use super::document::Document;
use super::file::DiskFile;
use super::gallery::{Gallery, Use};
use super::images::Screenshot;
use super::shots::write_gif;
use super::starters::{Starter, holding_its_images};
use super::task::Task;
use crate::output::folder_of;

/// An effect file could not hold a larger one.
const MAX_IMAGE_BYTES: u64 = 256 << 20;

pub enum Command {
    Gallery(Use),
    Start(Starter, Use),
    Choose(Purpose),
    UseFile(PathBuf, Purpose),
    Save,
    Reload,
    Quit,
    Undo,
    Redo,
    PlayOrPause,
    Restart,
    Step(i32),
    /// Does not ask about unsaved changes.
    Discarding(Box<Self>),
    /// Is done if the saving succeeds.
    AfterSaving(Box<Self>),
    /// Saves, though the file has changed.
    Overwrite,
}

impl Command {
    pub fn for_dropped(path: PathBuf) -> Self {
        let is_image = IMAGE_ENDINGS.iter().any(|ending| has_ending(&path, ending));
        Self::UseFile(path, if is_image { Purpose::Image } else { Purpose::Open(Use::AsEffect) })
    }

    /// The same again, if it puts the document away.
    fn if_discarding(&self) -> Option<Self> {
        match self {
            Self::Start(starter, Use::AsEffect) => Some(Self::Start(*starter, Use::AsEffect)),
            Self::UseFile(path, purpose @ Purpose::Open(Use::AsEffect)) => Some(Self::UseFile(path.clone(), *purpose)),
            Self::Quit => Some(Self::Quit),
            _ => None,
        }
    }
}

impl Editor {
    pub fn obey(&mut self, context: &Context, command: Command) {
        self.document.end_gesture();
        if let Some(again) = command.if_discarding().filter(|_| self.document.is_changed()) {
            let answers = vec![
                ("Save", Some(Command::AfterSaving(again.into()))),
                ("Discard", Some(Command::Discarding(command.into()))),
                ("Cancel", None),
            ];
            let text = format!("{} has changes that are not saved.", self.document.title());
            self.question = Some(Question { title: "Save the changes?".into(), text, answers });
        } else if let Err(error) = self.perform(context, command) {
            self.after_saving = None;
            self.question = Some(Question::notice("That did not work", format!("{error:#}\n\nNothing has changed.")));
        }
        self.document.end_gesture();
    }

    fn perform(&mut self, context: &Context, command: Command) -> Result<()> {
        let player = &mut self.preview.player;
        match command {
            Command::Gallery(purpose) => self.gallery = Some(Gallery::new(purpose, context)?),
            Command::Start(starter, Use::AsEffect) => self.take_up(Document::new(starter.effect()?, starter.name())),
            Command::Start(starter, Use::AsLayers) => self.document.add_layers(starter.effect()?)?,
            Command::Choose(purpose) => self.choose(purpose),
            Command::UseFile(path, purpose) => self.use_file(context, &path, purpose)?,
            Command::Save => self.save(context, false)?,
            Command::Overwrite => self.save(context, true)?,
            Command::Reload => {
                self.document.reload(&self.read)?;
                self.tell("Reloaded from disk. Undo brings back what was here.");
            }
            Command::Quit => {
                ensure!(!self.exporting.is_running(), "a GIF is still being written; quit when it is done");
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
            Command::PlayOrPause => player.is_paused ^= true,
            Command::Restart => player.step = 0,
            Command::Step(steps) => player.step_by(steps),
            Command::Discarding(command) => self.perform(context, *command)?,
            Command::AfterSaving(command) => {
                self.after_saving = Some(*command);
                self.save(context, false)?;
            }
        }
        Ok(())
    }

    fn take_up(&mut self, document: Document) {
        (self.document, self.status) = (document, None);
        self.preview.start_over();
        self.last_notes.clear();
    }

    fn choose(&mut self, purpose: Purpose) {
        let beside = self.document.file.as_ref().map(|file| folder_of(&file.path));
        let folder = beside.or(self.last_folder.as_deref()).unwrap_or(Path::new("."));
        self.chooser = Some(Chooser::new(purpose, folder, self.document.title().as_ref()));
    }

    /// The chooser has asked about replacing the file, but not one that has the ending added.
    pub fn use_chosen(&mut self, context: &Context, mut path: PathBuf, purpose: Purpose) {
        self.last_folder = Some(folder_of(&path).into());
        if let Some(ending) = purpose.ending().filter(|ending| !has_ending(&path, ending)) {
            path.add_extension(ending);
            if path.exists() {
                let text = format!("{} exists.", path.display());
                let answers = vec![("Replace", Some(Command::UseFile(path, purpose))), ("Cancel", None)];
                self.question = Some(Question { title: "Replace the file?".into(), text, answers });
                return;
            }
        }
        self.obey(context, Command::UseFile(path, purpose));
    }

    fn use_file(&mut self, context: &Context, path: &Path, purpose: Purpose) -> Result<()> {
        match purpose {
            Purpose::Open(Use::AsEffect) => self.take_up(Document::open(path, &self.read)?),
            Purpose::Open(Use::AsLayers) => self.document.add_layers(holding_its_images(self.read.open(path)?)?)?,
            Purpose::Image => {
                let mut use_image = || {
                    let file = path.metadata()?;
                    ensure!(file.is_file() && file.len() <= MAX_IMAGE_BYTES, "it is not a file of up to 256 MiB");
                    self.document.set_image(&path.file_name().unwrap_or_default().to_string_lossy(), fs::read(path)?)
                };
                use_image().with_context(|| format!("cannot use {}", path.display()))?;
            }
            Purpose::Screenshot => self.preview.screenshot = Some(Screenshot::load(path, context)?),
            Purpose::SaveAs => self.save_as(context, path, Target::Plist)?,
            Purpose::Egret => {
                let notes = self.document.write(path, Target::Egret)?;
                self.report_writing("Exported", path, &notes);
            }
            Purpose::Gif => {
                ensure!(!self.exporting.is_running(), "another GIF is still being written");
                let (effect, path) = (self.document.effect(), path.to_owned());
                let (seed, background) = (self.preview.casting.seed, self.preview.background);
                self.exporting = Task::start(move || write_gif(&effect, &path, seed, background).map(|()| path));
            }
        }
        Ok(())
    }

    fn save(&mut self, context: &Context, overwrites: bool) -> Result<()> {
        let holds_all = |target: &Target| *target == Target::Plist || !self.document.needs_plist();
        let Some((file, target)) =
            self.document.file.as_ref().and_then(|file| Some((file, file.target.filter(holds_all)?)))
        else {
            if self.document.file.is_some() {
                self.tell(
                    "Only a plist can be written with all of this effect. The file that it came from stays as it is.",
                );
            }
            self.choose(Purpose::SaveAs);
            return Ok(());
        };
        if file.holds_other_work() && !overwrites {
            let text = format!("Something else has changed {} since it was read.", self.document.title());
            let elsewhere = Some(Command::Choose(Purpose::SaveAs));
            let answers = vec![("Overwrite", Some(Command::Overwrite)), ("Save as…", elsewhere), ("Cancel", None)];
            self.question = Some(Question { title: "Overwrite the other changes?".into(), text, answers });
            return Ok(());
        }
        self.save_as(context, &file.path.clone(), target)
    }

    fn save_as(&mut self, context: &Context, path: &Path, target: Target) -> Result<()> {
        let notes = self.document.write(path, target)?;
        self.document.mark_saved(DiskFile::at(path, Some(target))?);
        // The same notes would come with every save.
        let is_news = notes != self.last_notes;
        self.report_writing("Saved", path, if is_news { &notes } else { &[] });
        self.last_notes = notes;
        match (self.after_saving.take(), &mut self.question) {
            (Some(command), Some(notice)) => notice.answers = vec![("OK", Some(command)), ("Keep editing", None)],
            (Some(command), None) => self.perform(context, command)?,
            (None, _) => {}
        }
        Ok(())
    }

    pub fn report_writing(&mut self, verb: &str, path: &Path, notes: &[String]) {
        self.tell(format!("{verb} {}", path.display()));
        if !notes.is_empty() {
            let text = Vec::from_iter(notes.iter().map(|note| format!("• {note}"))).join("\n");
            self.question = Some(Question::notice(format!("{verb}, with these differences"), text));
        }
    }

    /// Reloads the file if it has changed, unless that would put unsaved changes away.
    pub fn watch_file(&mut self) {
        let Some(file) = &mut self.document.file else { return };
        if !file.has_news() {
            return;
        }
        if self.document.is_edited() && self.document.file.as_ref().is_some_and(|file| file.path.exists()) {
            let text = format!("Something else has changed {}, and you have unsaved changes.", self.document.title());
            let answers = vec![("Reload", Some(Command::Reload)), ("Keep mine", None)];
            self.question = Some(Question { title: "Reload the file?".into(), text, answers });
            return;
        }
        match self.document.reload(&self.read) {
            Ok(()) => self.tell("The file changed on disk, and has been reloaded."),
            Err(error) => {
                self.document.mark_orphaned();
                self.complain(
                    error.context("the file changed on disk and cannot be read, so the effect stays as it was"),
                );
            }
        }
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}
