//! The list of layers, and the buttons that add, order and remove them.

use anyhow::Result;
use eframe::egui::{Align, Button, Label, Layout, RichText, ScrollArea, Sense, Ui, vec2};
use quadspark::SubEmitter;
use quadspark::config::{Kind, Settings};

use super::commands::Command;
use super::document::Document;
use super::form::named;
use super::gallery::Use;
use super::theme::mark_extra;

/// `counts` are each layer's live particles.
pub fn show(ui: &mut Ui, document: &mut Document, counts: &[usize], commands: &mut Vec<Command>) -> Result<()> {
    ui.horizontal(|ui| {
        ui.strong("Layers");
        ui.weak("back to front");
    });
    let height = (ui.available_height() * 0.6).max(60.0);
    ScrollArea::vertical().id_salt("layers").max_height(height).show(ui, |ui| {
        (0..document.layers().len()).for_each(|number| row(ui, document, number, counts.get(number).copied()));
    });
    ui.add_space(2.0);

    let (selected, last) = (document.selected(), document.layers().len() - 1);
    let button = |ui: &mut Ui, is_enabled, text: &str, name: &str| {
        named(ui.add_enabled(is_enabled, Button::new(text)), name).on_hover_text(name).clicked()
    };
    let buttons = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if button(ui, true, "Add…", "Add a layer") {
            commands.push(Command::Gallery(Use::AsLayers));
        }
        if button(ui, true, "Copy", "Copy the layer") {
            document.duplicate_layer()?;
        }
        if button(ui, selected > 0, "⏶", "Move the layer back") {
            document.move_layer(selected - 1)?;
        }
        if button(ui, selected < last, "⏷", "Move the layer forward") {
            document.move_layer(selected + 1)?;
        }
        if button(ui, last > 0, "🗑", "Remove the layer") {
            document.remove_layer()?;
        }
        Ok(())
    });
    buttons.inner
}

fn row(ui: &mut Ui, document: &mut Document, number: usize, count: Option<usize>) {
    let (layer, name) = (document.layers()[number].clone(), document.layer_name(number));
    ui.horizontal(|ui| {
        let mut is_shown = !document.muted.contains(&layer.id);
        let checkbox = named(ui.checkbox(&mut is_shown, ""), &format!("Show {name}"));
        if checkbox.on_hover_text("Mutes the layer in the preview. It is still saved.").changed()
            && !document.muted.remove(&layer.id)
        {
            document.muted.insert(layer.id);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (mark, response) = ui.allocate_exact_size(vec2(8.0, 16.0), Sense::hover());
            if number > 0 {
                mark_extra(ui.painter(), mark.center(), true);
                response.on_hover_text("Stock cocos2d-x plays only the first layer.");
            }
            let count = RichText::new(count.unwrap_or(0).to_string()).size(11.0);
            let button = Button::selectable(number == document.selected(), &name).right_text(count).truncate();
            if named(ui.add_sized(ui.available_size(), button), &format!("Select {name}")).clicked() {
                document.select(number);
            }
        });
    });
    if let Some(source) = layer.effect.as_layer().source()
        && let Some(Kind::Choice(triggers)) = SubEmitter::setting("trigger").map(|setting| setting.kind)
    {
        let trigger = triggers[layer.effect.features.sub_emitter.trigger as usize];
        let text = RichText::new(format!("on {trigger} of {}", document.layer_name(source))).size(11.0).weak();
        ui.add_space(-5.0);
        ui.horizontal(|ui| {
            ui.add_space(34.0);
            ui.add(Label::new(text).truncate());
        });
    }
}
