//! A layer's image and its blend factors.

use anyhow::Result;
use eframe::egui::{Button, Color32, Context, Image, Label, TextureHandle, Ui, Vec2};
use quadspark::config::blend_factor::*;
use quadspark::config::{BlendMode, Guide};
use quadspark::{Blend, Effect};

use super::field::{choice, named};
use super::row::Rows;
use crate::edit::commands::Command;
use crate::edit::dialogs::Purpose;
use crate::edit::document::split;
use crate::edit::images::Skin;
use crate::edit::starters::{SHOWCASE, Starter};
use crate::edit::theme::ERROR;

const MODES: [(BlendMode, &str); 6] = [
    (BlendMode::AlphaPremultiplied, "normal"),
    (BlendMode::Add, "additive"),
    (BlendMode::Screen, "screen"),
    (BlendMode::Multiply, "multiply"),
    (BlendMode::Alpha, "normal, with dark edges"),
    (BlendMode::AddPremultiplied, "additive, ignoring alpha"),
];
const FACTORS: [(u32, &str); 11] = [
    (ZERO, "0"),
    (ONE, "1"),
    (SRC_COLOR, "source colour"),
    (ONE_MINUS_SRC_COLOR, "1 - source colour"),
    (SRC_ALPHA, "source alpha"),
    (ONE_MINUS_SRC_ALPHA, "1 - source alpha"),
    (DST_ALPHA, "destination alpha"),
    (ONE_MINUS_DST_ALPHA, "1 - destination alpha"),
    (DST_COLOR, "destination colour"),
    (ONE_MINUS_DST_COLOR, "1 - destination colour"),
    (SRC_ALPHA_SATURATE, "source alpha, saturated"),
];

struct Entry {
    name: String,
    file: Vec<u8>,
    texture: TextureHandle,
}

/// The images of the presets and the showcase, read when they are first shown.
#[derive(Default)]
pub struct Library(Option<Vec<Entry>>);

impl Library {
    /// Gives the name and the file of the image that was picked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        effect: &Effect,
        skin: Option<&Skin>,
        commands: &mut Vec<Command>,
    ) -> Option<(String, Vec<u8>)> {
        let skin = skin?;
        ui.horizontal(|ui| {
            ui.add_sized([80.0; 2], thumbnail(&skin.texture, 80.0));
            ui.vertical(|ui| {
                ui.add(Label::new(&effect.texture_name).truncate());
                match &skin.size {
                    Ok([width, height]) => ui.weak(format!("{width} x {height} pixels")),
                    Err(error) => ui.colored_label(ERROR, format!("A dot stands in, because {error}")),
                };
                if ui.button("Choose an image…").clicked() {
                    commands.push(Command::Choose(Purpose::Image));
                }
            });
        });
        ui.weak("Or drop an image on the window, or pick one of these:");
        let entries = self.0.get_or_insert_with(|| entries(ui.ctx()).expect("the built-in effects are sound"));
        let mut picked = None;
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (Vec2::splat(2.0), Vec2::splat(3.0));
            for Entry { name, file, texture } in entries {
                let button = Button::new(thumbnail(texture, 40.0)).min_size(Vec2::splat(44.0));
                if named(ui.add(button), &format!("Use {name}")).on_hover_text(&*name).clicked() {
                    picked = Some((name.clone(), file.clone()));
                }
            }
        });
        ui.add_space(6.0);
        picked
    }
}

fn thumbnail(texture: &TextureHandle, side: f32) -> Image<'static> {
    Image::new((texture.id(), texture.size_vec2())).fit_to_exact_size(Vec2::splat(side)).bg_fill(Color32::from_gray(12))
}

fn entries(context: &Context) -> Result<Vec<Entry>> {
    let mut entries = Vec::<Entry>::new();
    for starter in [Starter::Plain].iter().chain(SHOWCASE) {
        for layer in split(starter.effect()?) {
            let file = layer.texture()?.bytes;
            if entries.iter().all(|entry| entry.file != file) {
                entries.push(Entry { texture: Skin::of(&layer, context).texture, name: layer.texture_name, file });
            }
        }
    }
    Ok(entries)
}

pub fn blend(ui: &mut Ui, rows: &mut Rows, blend: &mut Blend) {
    fn row<T: Copy + PartialEq>(
        ui: &mut Ui,
        rows: &mut Rows,
        guide: Guide,
        keys: &str,
        all: &[(T, &str)],
        value: &mut T,
    ) {
        let texts = Vec::from_iter(all.iter().map(|(_, text)| text.to_string()));
        let facts = || format!("In a plist: {keys}");
        rows.line(ui, &guide, None, facts, |rows, ui| {
            if let Some(index) = choice(ui, guide.label, &texts, all.iter().position(|(own, _)| own == value)) {
                (*value, rows.has_changed) = (all[index].0, true);
            }
        });
    }
    let guide = Guide::new("Blend", "Normal paints over what is behind, like smoke. Additive adds light, like fire.");
    row(ui, rows, guide, "the two factors", &MODES.map(|(mode, text)| (mode.blend(), text)), blend);
    let guide = Guide::new("Source factor", "What the particle's colour is multiplied by.");
    row(ui, rows, guide, "blendFuncSource", &FACTORS, &mut blend.source);
    let guide = Guide::new("Destination factor", "What the colour behind it is multiplied by.");
    row(ui, rows, guide, "blendFuncDestination", &FACTORS[..FACTORS.len() - 1], &mut blend.destination);
}
