//! The middle of the window: the effect over its background, which can be panned and zoomed.

use anyhow::Result;
use eframe::egui::{Align2, Color32, Context, FontId, Painter, Rect, Sense, Ui, Vec2, pos2, vec2};

use super::camera::Camera;
use super::commands::Command;
use super::cost::Cost;
use super::dialogs::Purpose;
use super::document::Document;
use super::gl::{Batch, Renderer};
use super::handles::Handles;
use super::images::{Screenshot, Skin, Skins};
use super::player::Player;
use super::stage::{Casting, Stage, played};
use super::study::Study;
use super::task::Task;
use super::theme;
use crate::render::framing::View;

const SCREEN: Vec2 = vec2(1280.0, 720.0);
const BACKGROUNDS: [(&str, [u8; 3]); 5] =
    [("Dark", theme::BACKGROUND), ("Black", [0; 3]), ("Grey", [128; 3]), ("White", [255; 3]), ("Sky", [96, 160, 224])];
/// Fitting leaves room to make the effect larger.
const FIT: f32 = 0.85;
const MAX_FITTED_SCALE: f32 = 1.5;

pub struct Preview {
    pub player: Player,
    pub casting: Casting,
    pub cost: Cost,
    pub study: Study,
    pub skins: Vec<Skin>,
    pub stage: Result<Stage>,
    pub camera: Camera,
    pub background: [u8; 3],
    pub screenshot: Option<Screenshot>,
    pub emitter: Vec2,
    shows_handles: bool,
    wants_fit: bool,
    cache: Skins,
    /// The revision and the casting that the stage shows, and that the latest study began with.
    staged: Option<(u64, Casting)>,
    studied: Option<(u64, Casting)>,
    studying: Task<Study>,
}

impl Preview {
    pub fn new() -> Self {
        Self {
            player: Player::default(),
            casting: Casting::default(),
            cost: Cost::default(),
            study: Study::default(),
            skins: Vec::new(),
            stage: Err(anyhow::anyhow!("")),
            camera: Camera { rect: Rect::ZERO, view: View { center: [0.0; 2], scale: 1.0 } },
            background: theme::BACKGROUND,
            screenshot: None,
            emitter: Vec2::ZERO,
            shows_handles: true,
            wants_fit: true,
            cache: Skins::default(),
            staged: None,
            studied: None,
            studying: Task::default(),
        }
    }

    /// For another document. The background stays.
    pub fn start_over(&mut self) {
        *self = Self { background: self.background, screenshot: self.screenshot.take(), ..Self::new() };
    }

    /// Image files may have been painted on since they were read.
    pub fn reread_images(&mut self) {
        (self.cache, self.staged, self.studied) = (Skins::default(), None, None);
    }

    pub fn is_studied(&self) -> bool {
        self.studied == self.staged && !self.studying.is_running()
    }

    /// Follows the document, and plays on for `seconds`.
    pub fn update(&mut self, context: &Context, document: &Document, seconds: f32) {
        let wanted = Some((document.revision(), self.casting));
        if std::mem::replace(&mut self.staged, wanted) != wanted {
            self.skins = self.cache.of(document.layers(), context);
            self.stage = Stage::new(document.layers(), self.skins.clone(), self.casting, self.emitter.into());
            self.cost = Cost::default();
            self.player.note_edit();
        }
        if let Ok(Stage { timeline, .. }) = &mut self.stage {
            let mut play = || {
                // While time stands still there is no trail to leave, so the whole picture moves.
                if timeline.move_to(self.emitter.into())? && self.player.is_paused {
                    timeline.seek(0, None)?;
                }
                self.player.drive(timeline, seconds)
            };
            match play() {
                Ok(()) if self.player.is_paused && timeline.step() == self.player.step => self.cost.measure(timeline),
                Ok(()) => {
                    self.cost.measure(timeline);
                    context.request_repaint();
                }
                Err(error) => self.stage = Err(error),
            }
        }
        self.update_study(context, document);
    }

    fn update_study(&mut self, context: &Context, document: &Document) {
        if let Some(study) = self.studying.take() {
            self.study = study.unwrap_or_default();
            self.player.end = self.study.end;
        }
        let may_start = !self.studying.is_running() && !context.input(|input| input.pointer.any_down());
        if may_start && self.studied != self.staged && self.camera.rect.is_positive() {
            let (effect, played) = (document.effect(), played(document.layers(), &self.skins, self.casting));
            let (seed, size) = (self.casting.seed, self.camera.rect.size());
            self.studying = Task::start(move || Ok(Study::of(&effect, played, seed, [size.x as u32, size.y as u32])));
            self.studied = self.staged;
        }
        if !self.is_studied() {
            context.request_repaint_after_secs(0.05);
        } else if std::mem::take(&mut self.wants_fit) {
            let View { center, scale } = self.study.view.unwrap_or(View { center: [0.0; 2], scale: 1.0 });
            let center = (Vec2::from(center) + self.emitter).into();
            self.camera.view = View { center, scale: (scale * FIT).min(MAX_FITTED_SCALE) };
        }
    }

    /// The game's, for judging how much of it the effect covers.
    pub fn screen(&self) -> Vec2 {
        self.screenshot.as_ref().map_or(SCREEN, |screenshot| screenshot.size)
    }

    pub fn batches(&self, document: &Document) -> Vec<Batch> {
        let shows =
            |layer: usize| document.layers().get(layer).is_some_and(|layer| !document.muted.contains(&layer.id));
        self.stage.as_ref().map_or(Vec::new(), |stage| stage.batches(shows))
    }

    pub fn toolbar(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            ui.menu_button("Background", |ui| {
                for (name, color) in BACKGROUNDS {
                    if ui.radio(self.screenshot.is_none() && self.background == color, name).clicked() {
                        (self.background, self.screenshot) = (color, None);
                    }
                }
                if ui.radio(self.screenshot.is_some(), "A screenshot…").clicked() {
                    commands.push(Command::Choose(Purpose::Screenshot));
                }
            });
            ui.color_edit_button_srgb(&mut self.background).on_hover_text("Any background colour");
            ui.separator();
            self.wants_fit |= ui.button("Fit").on_hover_text("Show the whole effect").clicked();
            let zoom = ui.button(format!("{:.0}%", self.camera.view.scale * 100.0));
            if zoom.on_hover_text("Click for the size that it has in the game").clicked() {
                self.camera.view = View { center: self.camera.view.center.map(f32::round), scale: 1.0 };
            }
            ui.separator();
            ui.checkbox(&mut self.shows_handles, "Handles");
            ui.checkbox(&mut self.casting.is_stock, "As stock cocos2d-x")
                .on_hover_text("Play only what the engine plays without quadspark: layer 0, with no extras.");
        });
    }

    /// `group` is that of the settings on show, whose handles are offered too.
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document, group: &str, gl: Option<Renderer>) -> Result<()> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        self.camera.rect = response.rect;
        if response.dragged() {
            self.camera.pan(response.drag_delta());
        }
        if let Some(pointer) = ui.input(|input| input.pointer.hover_pos()).filter(|_| response.contains_pointer()) {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 400.0).exp());
            if factor != 1.0 {
                self.camera.zoom(factor, pointer);
            }
        }

        let [red, green, blue] = self.background;
        painter.rect_filled(response.rect, 0.0, Color32::from_rgb(red, green, blue));
        if let Some(Screenshot { texture, size }) = &self.screenshot {
            let rect = Rect::from_center_size(self.camera.on_screen(Vec2::ZERO), *size * self.camera.view.scale);
            painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        }
        if let Some(gl) = gl {
            gl.paint(&painter, self.camera, self.batches(document));
        }
        if let Err(error) = &self.stage {
            caption(&painter, Align2::CENTER_CENTER, format!("No preview: {error:#}"), theme::ERROR);
        }
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            let text = "Drop an image to give it to the selected layer, or an effect to open it";
            caption(&painter, Align2::CENTER_CENTER, text.into(), Color32::WHITE);
        }
        if !self.shows_handles {
            return Ok(());
        }
        let hint = "Drag the cross to move the emitter. Drag elsewhere to pan, and scroll to zoom.";
        caption(&painter, Align2::LEFT_BOTTOM, hint.into(), Color32::from_gray(190));
        let mut handles = Handles::new(ui, &painter, self.camera);
        handles.emitter(&mut self.emitter);
        let mut values = document.values();
        let click = response.interact_pointer_pos().filter(|_| response.double_clicked());
        if handles.of_layer(&mut values, self.emitter, group, click) { document.set_values(values) } else { Ok(()) }
    }
}

/// Text that can be read on any background.
fn caption(painter: &Painter, corner: Align2, text: String, color: Color32) {
    let room = painter.clip_rect().shrink(10.0);
    let text = painter.layout(text, FontId::proportional(12.0), color, room.width());
    let rect = corner.align_size_within_rect(text.size(), room);
    painter.rect_filled(rect.expand(4.0), 3.0, Color32::from_black_alpha(150));
    painter.galley(rect.min, text, color);
}
