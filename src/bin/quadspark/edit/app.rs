//! The editor's state, and the layout of its window.

use std::path::PathBuf;

use anyhow::Result;
use eframe::egui::{
    CentralPanel, Color32, Context, Event, Id, Label, Panel, RichText, ScrollArea, Ui, ViewportCommand,
};

use super::commands::Command;
use super::dialogs::{Chooser, Question};
use super::document::Document;
use super::form::Form;
use super::gallery::{Gallery, Use};
use super::gl::Renderer;
use super::preview::Preview;
use super::starters::Starter;
use super::task::Task;
use super::{layer_list, menu, theme};
use crate::input::ReadOptions;

/// Between looks at the file.
const WATCH_SECONDS: f64 = 0.5;

/// The line at the foot of the window. It stays until the document changes.
pub struct Status {
    text: String,
    color: Color32,
    revision: u64,
}

pub struct Editor {
    pub document: Document,
    pub preview: Preview,
    pub form: Form,
    pub read: ReadOptions,
    /// Tests have none.
    pub renderer: Option<Renderer>,
    pub gallery: Option<Gallery>,
    pub chooser: Option<Chooser>,
    pub question: Option<Question>,
    pub status: Option<Status>,
    pub exporting: Task<PathBuf>,
    pub after_saving: Option<Command>,
    pub last_notes: Vec<String>,
    pub last_folder: Option<PathBuf>,
    pub may_close: bool,
    pub commands: Vec<Command>,
    title: String,
    focus: Option<Id>,
    next_watch: f64,
}

impl Editor {
    /// Without a document, it starts in the gallery.
    pub fn new(document: Option<Document>, read: ReadOptions) -> Result<Self> {
        Ok(Self {
            commands: Vec::from_iter(document.is_none().then_some(Command::Gallery(Use::AsEffect))),
            document: document.map_or_else(|| Starter::Plain.effect().map(|own| Document::new(own, "effect")), Ok)?,
            preview: Preview::new(),
            form: Form::default(),
            read,
            renderer: None,
            gallery: None,
            chooser: None,
            question: None,
            status: None,
            exporting: Task::default(),
            after_saving: None,
            last_notes: Vec::new(),
            last_folder: None,
            may_close: false,
            title: String::new(),
            focus: None,
            next_watch: 0.0,
        })
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.status = Some(Status { text: text.into(), color: theme::ACCENT, revision: self.document.revision() });
    }

    pub fn complain(&mut self, error: anyhow::Error) {
        self.status =
            Some(Status { text: format!("{error:#}"), color: theme::ERROR, revision: self.document.revision() });
    }

    fn note_refusal(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.complain(error.context("Not changed"));
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if self.title.is_empty() {
            theme::apply(&context);
        }
        self.listen(&context);
        let seconds = if self.gallery.is_some() { 0.0 } else { ui.input(|input| input.stable_dt) };
        self.preview.update(&context, &self.document, seconds);
        let revision = self.document.revision();
        self.panels(ui);
        self.dialogs(&context);

        // A drag, or the typing in one field, is one step to undo.
        let focus = context.memory(|memory| memory.focused()).filter(|_| context.text_edit_focused());
        let is_typing = std::mem::replace(&mut self.focus, focus) == focus && focus.is_some();
        if !is_typing && !context.input(|input| input.pointer.any_down()) {
            self.document.end_gesture();
        }
        if revision != self.document.revision() || !self.commands.is_empty() {
            context.request_repaint();
        }
        let title =
            format!("{}{} - quadspark", self.document.title(), if self.document.is_changed() { " *" } else { "" });
        if self.title != title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Attends to the keys, the window system, the file and the last frame's buttons.
    fn listen(&mut self, context: &Context) {
        for command in std::mem::take(&mut self.commands) {
            self.obey(context, command);
        }
        if context.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.preview.reread_images();
        }
        match self.exporting.take() {
            Some(Ok(path)) => self.report_writing("Exported", &path, &[]),
            Some(Err(error)) => self.complain(error.context("The GIF was not written")),
            None => {}
        }
        context.request_repaint_after_secs(WATCH_SECONDS as f32);
        if self.question.is_some() || self.chooser.is_some() {
            return;
        }
        self.after_saving = None;
        let dropped = context.input(|input| input.raw.dropped_files.iter().find_map(|file| file.path.clone()));
        if let Some(path) = dropped {
            self.gallery = None;
            self.commands.push(Command::for_dropped(path));
        }
        if self.gallery.is_none() {
            menu::shortcuts(context, &mut self.commands);
        }
        let now = context.input(|input| input.time);
        if now >= self.next_watch {
            self.next_watch = now + WATCH_SECONDS;
            self.watch_file();
        }
    }

    /// Turns the window's close button into a command, which may ask first.
    pub fn guard_closing(&mut self, context: &Context) {
        let has_work = self.document.is_changed() || self.exporting.is_running();
        if context.input(|input| input.viewport().close_requested()) && has_work && !self.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            (self.gallery, self.chooser) = (None, None);
            self.obey(context, Command::Quit);
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        Panel::top("menu").show(ui, |ui| menu::show(ui, &self.document, &mut self.commands));
        Panel::bottom("status").exact_size(24.0).resizable(false).show(ui, |ui| self.status_line(ui));
        Panel::left("layers").default_size(216.0).size_range(216.0..=400.0).show(ui, |ui| {
            ui.add_space(4.0);
            let outcome = layer_list::show(ui, &mut self.document, &self.preview.cost.counts, &mut self.commands);
            self.note_refusal(outcome);
            ui.separator();
            self.warnings(ui);
        });
        Panel::right("settings").resizable(false).exact_size(Form::WIDTH).show(ui, |ui| {
            let skin = self.preview.skins.get(self.document.selected());
            let outcome = self.form.show(ui, &mut self.document, skin, &mut self.commands);
            self.note_refusal(outcome);
        });
        Panel::top("view").show(ui, |ui| self.preview.toolbar(ui, &mut self.commands));
        Panel::bottom("time").show(ui, |ui| {
            ui.add_space(4.0);
            self.preview.player.controls(ui, &mut self.preview.casting.seed);
            self.preview.cost.show(ui, self.preview.screen());
        });
        CentralPanel::no_frame().show(ui, |ui| {
            let outcome = self.preview.show(ui, &mut self.document, self.form.group, self.renderer);
            self.note_refusal(outcome);
        });
    }

    fn warnings(&self, ui: &mut Ui) {
        ui.strong("Warnings");
        ScrollArea::vertical().id_salt("warnings").auto_shrink(false).show(ui, |ui| {
            for warning in &self.preview.study.warnings {
                ui.colored_label(theme::WARNING, format!("⚠ {warning}"));
            }
            if self.preview.study.warnings.is_empty() {
                ui.weak(if self.preview.is_studied() { "None" } else { "Checking…" });
            }
        });
    }

    fn status_line(&mut self, ui: &mut Ui) {
        self.status.take_if(|status| status.revision != self.document.revision());
        ui.horizontal(|ui| {
            if self.exporting.is_running() {
                ui.spinner();
                ui.label("Writing the GIF…");
            }
            if let Some(Status { text, color, .. }) = &self.status {
                ui.add(Label::new(RichText::new(text).color(*color)).truncate());
            }
        });
    }

    fn dialogs(&mut self, context: &Context) {
        self.gallery.take_if(|gallery| !gallery.show(context, self.renderer, &mut self.commands));
        if let Some(chooser) = &mut self.chooser
            && let Some(chosen) = chooser.show(context)
        {
            let purpose = chooser.purpose;
            self.chooser = None;
            chosen.into_iter().for_each(|path| self.use_chosen(context, path, purpose));
        } else if let Some(answer) = self.question.as_mut().and_then(|question| question.show(context)) {
            self.question = None;
            self.commands.extend(answer);
        }
    }
}

impl eframe::App for Editor {
    /// Unlike `ui`, this is called while the window is hidden too.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.guard_closing(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
