//! The menu bar and the keyboard's shortcuts.

use eframe::egui::{Align, Button, Context, Key, KeyboardShortcut, Layout, MenuBar, Modifiers, Ui};

use super::commands::Command;
use super::dialogs::Purpose;
use super::document::Document;
use super::gallery::Use;

struct Item {
    text: &'static str,
    keys: Option<KeyboardShortcut>,
    command: Command,
}

const fn item(text: &'static str, modifiers: Modifiers, key: Key, command: Command) -> Item {
    Item { text, keys: Some(KeyboardShortcut::new(modifiers, key)), command }
}

const CONTROL: Modifiers = Modifiers::COMMAND;
const CONTROL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const FILE: [Item; 8] = [
    item("New…", CONTROL, Key::N, Command::Gallery(Use::AsEffect)),
    item("Open…", CONTROL, Key::O, Command::Choose(Purpose::Open(Use::AsEffect))),
    item("Save", CONTROL, Key::S, Command::Save),
    item("Save as…", CONTROL_SHIFT, Key::S, Command::Choose(Purpose::SaveAs)),
    Item { text: "Reload from disk", keys: None, command: Command::Reload },
    Item { text: "Export Egret JSON…", keys: None, command: Command::Choose(Purpose::Egret) },
    Item { text: "Export GIF…", keys: None, command: Command::Choose(Purpose::Gif) },
    item("Quit", CONTROL, Key::Q, Command::Quit),
];
const HISTORY: [Item; 2] =
    [item("Undo", CONTROL, Key::Z, Command::Undo), item("Redo", CONTROL_SHIFT, Key::Z, Command::Redo)];
const OTHER_REDO: Item = item("Redo", CONTROL, Key::Y, Command::Redo);

pub fn show(ui: &mut Ui, document: &Document, commands: &mut Vec<Command>) {
    let is_enabled = |command: &Command| match command {
        Command::Undo => document.can_undo(),
        Command::Redo => document.can_redo(),
        Command::Reload => document.file.is_some(),
        _ => true,
    };
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| {
            for Item { text, keys, command } in FILE {
                let keys = keys.map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
                let response = ui.add_enabled(is_enabled(&command), Button::new(text).shortcut_text(keys));
                commands.extend(super::form::named(response, text).clicked().then_some(command));
            }
        });
        for Item { text, keys, command } in HISTORY {
            let keys = keys.map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
            let response = ui.add_enabled(is_enabled(&command), Button::new(text)).on_hover_text(keys);
            commands.extend(response.clicked().then_some(command));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if document.is_changed() {
                ui.weak("not saved");
            }
            ui.strong(document.title());
        });
    });
}

pub fn shortcuts(context: &Context, commands: &mut Vec<Command>) {
    // Backwards, since a shortcut without Shift also matches the keys with it.
    for Item { keys, command, .. } in FILE.into_iter().chain(HISTORY).chain([OTHER_REDO]).rev() {
        if keys.is_some_and(|keys| context.input_mut(|input| input.consume_shortcut(&keys))) {
            // A field that is being typed in would put its text back.
            context.memory_mut(|memory| memory.stop_text_input());
            commands.push(command);
        }
    }
    if !context.egui_wants_keyboard_input() {
        let presses = |key| context.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i32;
        let steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
        commands.extend((presses(Key::Space) % 2 == 1).then_some(Command::PlayOrPause));
        commands.extend((presses(Key::Home) > 0).then_some(Command::Restart));
        commands.extend((steps != 0).then_some(Command::Step(steps)));
    }
}
