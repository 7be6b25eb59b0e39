//! The presets and the showcase, each playing on a card, to start an effect or a layer from.

use anyhow::Result;
use eframe::egui::{Align2, Color32, Context, FontId, Id, Modal, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};

use super::camera::Camera;
use super::commands::Command;
use super::dialogs::Purpose;
use super::document::Layer;
use super::form::named;
use super::gl::Renderer;
use super::images::Skins;
use super::player::Player;
use super::shots::view_of;
use super::stage::{Casting, Stage};
use super::starters::{SHOWCASE, Starter};
use super::task::Task;
use super::theme::{ACCENT, BACKGROUND};
use crate::render::framing::View;

const PICTURE: Vec2 = vec2(152.0, 120.0);
/// Framed as a picture this much larger, so that a card shows more of its effect.
const REDUCTION: f32 = 1.6;
const CAPTION: f32 = 20.0;
const COLUMNS: f32 = 6.0;

/// What the chosen effect is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    AsEffect,
    AsLayers,
}

struct Card {
    starter: Starter,
    stage: Stage,
    player: Player,
    framing: Task<View>,
    view: Option<View>,
}

pub struct Gallery {
    purpose: Use,
    sections: [(&'static str, Vec<Card>); 2],
}

impl Gallery {
    pub fn new(purpose: Use, context: &Context) -> Result<Self> {
        let card = |starter| Card::new(starter, context);
        let presets = Starter::presets().map(card).collect::<Result<_>>()?;
        let showcase = SHOWCASE.iter().copied().map(card).collect::<Result<_>>()?;
        Ok(Self { purpose, sections: [("Showcase", showcase), ("Presets", presets)] })
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, context: &Context, gl: Option<Renderer>, commands: &mut Vec<Command>) -> bool {
        let (given, room) = (commands.len(), context.content_rect().size() - vec2(60.0, 130.0));
        let modal = Modal::new(Id::new("gallery")).show(context, |ui| {
            ui.set_width((COLUMNS * (PICTURE.x + ui.spacing().item_spacing.x) + 8.0).min(room.x));
            ui.heading(if self.purpose == Use::AsEffect { "Start from" } else { "Add a layer from" });
            ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
                for (heading, cards) in &mut self.sections {
                    ui.weak(*heading);
                    ui.horizontal_wrapped(|ui| {
                        let chosen = cards.iter_mut().filter_map(|card| card.show(ui, gl).then_some(card.starter));
                        commands.extend(chosen.map(|starter| Command::Start(starter, self.purpose)));
                    });
                }
            });
            ui.separator();
            ui.horizontal(|ui| {
                if ui.button("Open a file…").clicked() {
                    commands.push(Command::Choose(Purpose::Open(self.purpose)));
                }
                ui.button("Cancel").clicked()
            })
            .inner
        });
        context.request_repaint();
        !modal.inner && !modal.should_close() && commands.len() == given
    }
}

impl Card {
    fn new(starter: Starter, context: &Context) -> Result<Self> {
        let effect = starter.effect()?;
        let layers = Layer::all_of(effect.clone());
        let stage = Stage::new(&layers, Skins::default().of(&layers, context), Casting::default(), [0.0; 2])?;
        let size = PICTURE * REDUCTION;
        let reduced = |view: View| View { scale: view.scale / REDUCTION, ..view };
        let framing = Task::start(move || view_of(&effect, [size.x as u32, size.y as u32]).map(reduced));
        Ok(Self { starter, stage, player: Player::default(), framing, view: None })
    }

    /// Returns whether it was chosen.
    fn show(&mut self, ui: &mut Ui, gl: Option<Renderer>) -> bool {
        let (rect, response) = ui.allocate_exact_size(PICTURE + vec2(0.0, CAPTION), Sense::click());
        let (picture, caption) = rect.split_top_bottom_at_y(rect.top() + PICTURE.y);
        let [red, green, blue] = BACKGROUND;
        ui.painter().rect_filled(rect, 3.0, ui.visuals().widgets.inactive.bg_fill);
        ui.painter().rect_filled(picture, 0.0, Color32::from_rgb(red, green, blue));
        if let Some(view) = self.framing.take() {
            self.view = view.ok();
        }
        if let Some(view) = self.view.filter(|_| ui.is_rect_visible(picture))
            && self.player.drive(&mut self.stage.timeline, ui.input(|input| input.stable_dt)).is_ok()
            && let Some(gl) = gl
        {
            gl.paint(&ui.painter_at(picture), Camera { rect: picture, view }, self.stage.batches(|_| true));
        }
        let (name, font) = (self.starter.name(), FontId::proportional(13.0));
        ui.painter().text(caption.center(), Align2::CENTER_CENTER, name, font, ui.visuals().strong_text_color());
        if response.hovered() || response.has_focus() {
            ui.painter().rect_stroke(rect, 3.0, (2.0, ACCENT), StrokeKind::Inside);
        }
        let kind = if matches!(self.starter, Starter::Showcase(..)) { "Showcase" } else { "Preset" };
        named(response, &format!("{kind} {name}")).clicked()
    }
}
