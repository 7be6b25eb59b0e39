//! The selected layer's settings, in groups, all made from the settings table.

mod curve;
mod field;
mod gradient;
mod groups;
mod image;
mod list;
mod page;
mod row;

use anyhow::Result;
use eframe::egui::{Button, Panel, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::commands::Command;
use super::document::Document;
use super::images::Skin;
use super::theme::mark_extra;
pub use field::named;
#[cfg(all(test, feature = "editor-tests"))]
pub use groups::visit;
use groups::{Group, IMAGE, groups_of};
use image::Library;
use page::Page;
use row::{Help, Rows};

/// Five to a line.
const TAB_WIDTH: f32 = 76.0;

pub struct Form {
    /// The one that is on show, unless there is a search.
    pub group: &'static str,
    search: String,
    /// About the setting that the pointer was last on.
    help: Option<Help>,
    library: Library,
}

impl Default for Form {
    fn default() -> Self {
        Self { group: "Emission", search: String::new(), help: None, library: Library::default() }
    }
}

impl Form {
    pub const WIDTH: f32 = 412.0;

    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        skin: Option<&Skin>,
        commands: &mut Vec<Command>,
    ) -> Result<()> {
        let (mut values, layer) = (document.values(), document.layer().clone());
        let mut rows = Rows::new(&values, document);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.label("Layer name");
            let name = TextEdit::singleline(&mut values.name).hint_text(document.layer_name(document.selected()));
            rows.has_changed |=
                named(ui.add(name.id_salt(layer.id).desired_width(150.0)), "Name of the layer").changed();
            let search = TextEdit::singleline(&mut self.search).hint_text("🔍 Find a setting");
            named(ui.add(search.desired_width(f32::INFINITY)), "Find a setting");
        });
        let search = self.search.trim().to_lowercase();
        let groups = groups_of(&mut values, &search);
        self.tabs(ui, &groups);
        ui.separator();
        Panel::bottom("help").exact_size(92.0).show(ui, |ui| self.help(ui));

        let mut chosen_image = None;
        let is_shown = |group: &&Group| if search.is_empty() { group.name == self.group } else { group.has_match };
        let shown = Vec::from_iter(groups.iter().filter(is_shown));
        ScrollArea::vertical().id_salt(self.group).auto_shrink(false).show(ui, |ui| {
            if shown.is_empty() {
                ui.weak("No setting matches.");
            }
            for group in shown {
                if !search.is_empty() {
                    ui.strong(group.name);
                }
                ui.push_id((layer.id, group.name), |ui| {
                    if group.name == IMAGE {
                        chosen_image = self.library.show(ui, &layer.effect, skin, commands);
                        image::blend(ui, &mut rows, &mut values.blend);
                    }
                    Page::show(ui, &mut rows, &mut values, group.name, &search);
                });
            }
        });
        values.has_auto_rate = rows.has_auto_rate;
        self.help = rows.help.or(self.help.take());
        if let Some((name, file)) = chosen_image {
            document.set_image(&name, file)?;
        }
        if rows.has_changed { document.set_values(values) } else { Ok(()) }
    }

    fn tabs(&mut self, ui: &mut Ui, groups: &[Group]) {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(3.0, 3.0), vec2(3.0, 2.0));
            for group in groups {
                let is_selected = group.name == self.group && self.search.is_empty();
                let response = ui.add(Button::new(group.name).selected(is_selected).min_size(vec2(TAB_WIDTH, 22.0)));
                if group.uses_extras {
                    mark_extra(ui.painter(), response.rect.right_top() + vec2(-1.5, 1.5), true);
                }
                if named(response, &format!("{} tab", group.name)).clicked() {
                    (self.group, self.help) = (group.name, None);
                    self.search.clear();
                }
            }
        });
    }

    fn help(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            let (mark, _) = ui.allocate_exact_size(vec2(8.0, 12.0), Sense::hover());
            mark_extra(ui.painter(), mark.center(), true);
            ui.weak("needs quadspark: stock cocos2d-x ignores it");
        });
        match &self.help {
            Some(Help { text, facts }) => {
                ui.label(RichText::new(text).strong());
                ui.label(RichText::new(facts).size(11.5).weak());
            }
            None => {
                ui.label(
                    "Point at a setting for help. Drag a number, or click it to type. Right-click a name to reset it.",
                );
            }
        }
    }
}
