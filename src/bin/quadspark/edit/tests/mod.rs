//! The editor, used through its controls in a window of 1280 x 720 that has no display.

mod editing;
mod files;
mod layers;
mod time;

use std::path::{Path, PathBuf};

use clap::Parser;
use eframe::egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2, Vec2, ViewportCommand, ViewportId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use quadspark::{Effect, Quad};
use tempfile::TempDir;

use super::app::Editor;
use super::document::Document;

const FIRE: &str = "examples/effects/fire.plist";
const FIREWORKS: &str = "examples/effects/showcase/fireworks.plist";

struct Window {
    harness: Harness<'static, Editor>,
    /// Whether it has asked to be closed, or to stay open after all.
    requests: Vec<ViewportCommand>,
}

/// A copy of a file, in a folder of its own.
fn copy_of(file: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join(Path::new(file).file_name().unwrap());
    std::fs::copy(file, &copy).unwrap();
    (folder, copy)
}

impl Window {
    fn start(file: Option<&Path>) -> Self {
        let crate::Command::Edit(edit) = crate::Command::parse_from(["quadspark", "edit"]) else { unreachable!() };
        let mut editor = Editor::new(file.map(|file| Document::open(file, &edit.read).unwrap()), edit.read).unwrap();
        editor.preview.player.is_paused = true;
        let frame = |ui: &mut eframe::egui::Ui, editor: &mut Editor| {
            editor.guard_closing(ui.ctx());
            editor.show(ui);
        };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
        let mut window = Self { harness: builder.build_ui_state(frame, editor), requests: Vec::new() };
        window.frames(3);
        window
    }

    fn open(file: impl AsRef<Path>) -> Self {
        Self::start(Some(file.as_ref()))
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.harness.step();
            self.requests.extend(self.harness.output().viewport_output[&ViewportId::ROOT].commands.clone());
        }
    }

    /// For what happens on another thread, or by the window's clock.
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..100_000 {
            if is_done(self) {
                return self.frames(2);
            }
            self.frames(1);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        panic!("it never happened");
    }

    fn editor(&self) -> &Editor {
        self.harness.state()
    }

    fn effect(&self) -> Effect {
        self.editor().document.effect()
    }

    /// Once the preview has caught up.
    fn quads(&mut self) -> Vec<Quad> {
        self.until(|own| {
            own.editor().preview.stage.as_ref().unwrap().timeline.step() == own.editor().preview.player.step
        });
        self.editor().preview.stage.as_ref().unwrap().timeline.quads().to_vec()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The middle of the last control of a name, since a control follows the text that labels it.
    fn place(&self, name: &str) -> Pos2 {
        let place = self.harness.get_all_by_label(name).last().unwrap().rect().center();
        assert!(self.harness.ctx.content_rect().contains(place), "{name} is outside the window");
        place
    }

    fn press(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.frames(1);
    }

    fn click_at(&mut self, place: Pos2, button: PointerButton) {
        self.press(place, button, true);
        self.press(place, button, false);
        self.frames(4);
    }

    fn click(&mut self, name: &str) {
        self.click_at(self.place(name), PointerButton::Primary);
    }

    fn drag(&mut self, name: &str, by: Vec2) {
        let from = self.place(name);
        self.press(from, PointerButton::Primary, true);
        for part in 1..=4 {
            self.harness.hover_at(from + by * part as f32 / 4.0);
            self.frames(1);
        }
        self.press(from + by, PointerButton::Primary, false);
        self.frames(2);
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) {
        // In one frame, since the harness keeps only the last frame's output.
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.harness.input_mut().events.extend([true, false].map(event));
        self.frames(4);
    }

    /// Replaces the text that has the focus, a letter at a time.
    fn write(&mut self, text: &str) {
        self.keys(Modifiers::COMMAND, Key::A);
        for letter in text.chars() {
            self.harness.event(Event::Text(letter.into()));
            self.frames(1);
        }
        self.keys(Modifiers::NONE, Key::Enter);
    }

    fn enter(&mut self, name: &str, text: &str) {
        self.click(name);
        self.write(text);
    }

    fn pick(&mut self, name: &str, choice: &str) {
        self.click(name);
        self.click(choice);
    }

    fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(DroppedFile { path: Some(path.into()), ..Default::default() });
        self.frames(5);
    }

    /// Types a name into the chooser that is open, which shows the document's folder.
    fn name_file(&mut self, name: &str) {
        self.until(|own| own.harness.ctx.text_edit_focused());
        self.write(name);
    }

    fn has_closed(&self) -> bool {
        self.requests.contains(&ViewportCommand::Close)
    }
}
