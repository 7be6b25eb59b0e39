//! Outlines in the preview, with handles that change them.

use eframe::egui::emath::Rot2;
use eframe::egui::{Color32, CursorIcon, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};
use quadspark::{Attractor, Collider, ColliderShape, Config, EmitterMode, Extras, Shape, Trigger};

use super::camera::Camera;
use super::document::Values;
use super::form::named;
use super::theme::{ACCENT, EXTRA};

const COLLIDER: Color32 = Color32::from_rgb(130, 225, 140);
const ATTRACTOR: Color32 = Color32::from_rgb(235, 140, 235);
/// A handle keeps this far from its centre, in the window's points, so that one of length 0 can be picked up.
const CLEARANCE: f32 = 20.0;
/// The launch arrow is as long as the way that a particle goes in this time.
const ARROW_SECONDS: f32 = 0.5;
/// More would hide the effect.
const MOST_POINTS: usize = 256;
const REACH: f32 = 1e6;

pub struct Handles<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    camera: Camera,
    color: Color32,
    has_changed: bool,
}

impl<'a> Handles<'a> {
    pub fn new(ui: &'a Ui, painter: &'a Painter, camera: Camera) -> Self {
        Self { ui, painter, camera, color: ACCENT, has_changed: false }
    }

    pub fn emitter(&mut self, emitter: &mut Vec2) {
        let response = self.grip("Emitter", *emitter, 24.0);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            *emitter = self.camera.in_world(pointer).clamp(Vec2::splat(-REACH), Vec2::splat(REACH));
        }
        let center = self.camera.on_screen(*emitter);
        for stroke in [Stroke::new(3.5, Color32::from_black_alpha(160)), Stroke::new(1.5, Color32::WHITE)] {
            for arm in [vec2(9.0, 0.0), vec2(0.0, 9.0)] {
                self.painter.line_segment([center - arm, center + arm], stroke);
            }
        }
    }

    /// Returns whether any value changed. A `double_click` adds a spawn point.
    pub fn of_layer(mut self, values: &mut Values, origin: Vec2, group: &str, double_click: Option<Pos2>) -> bool {
        let Values { config, extras, features, spawn_points, .. } = values;
        if group == "Layer" {
            self.color = EXTRA;
            self.point("Layer offset", origin, &mut features.layering.offset);
        }
        if config.emitter_mode == EmitterMode::Radius {
            self.color = ACCENT;
            let center = origin + features.layering.offset.into();
            self.radius("Start radius", center, 0.0, &mut config.start_radius);
            if config.end_radius >= 0.0 {
                self.radius("End radius", center, 180.0, &mut config.end_radius);
            }
            return self.has_changed;
        }

        let center = origin + Vec2::from(features.layering.offset) + config.source_position.into();
        self.color = ACCENT;
        if group == "Motion" && !extras.outward && features.sub_emitter.trigger == Trigger::None {
            self.launch(center, config);
        }
        if group == "Shape" {
            let mut size = config.pos_var.map(|half| 2.0 * half);
            self.rectangle("Scatter", center, 0.0, &mut size);
            config.pos_var = size.map(|side| side / 2.0);
        }
        self.color = EXTRA;
        self.shape(center, extras);
        if extras.shape == Shape::Points {
            self.spawn_points(center, spawn_points, double_click);
        }
        self.color = ATTRACTOR;
        let attractors_origin = if extras.attractors_in_world { Vec2::ZERO } else { origin };
        for (number, attractor) in (1..=extras.attractor_count).zip(&mut extras.attractors) {
            self.attractor(&format!("Attractor {number}"), attractors_origin, attractor);
        }
        self.color = COLLIDER;
        for (number, collider) in (1..).zip(&mut features.colliders) {
            self.collider(&format!("Collider {number}"), origin, collider);
        }
        self.has_changed
    }

    fn launch(&mut self, center: Vec2, config: &mut Config) {
        let flip = if config.y_coord_flipped < 0 { -1.0 } else { 1.0 };
        let length = self.clear(config.speed.abs() * ARROW_SECONDS) * flip * config.speed.signum();
        let (angle, spread) = (config.angle, config.angle_var.abs().min(180.0));
        self.arc(center, length, angle, 2.0 * spread);
        self.outline([center, center + direction(angle) * length]);
        if let Some(to) = self.handle("Angle and speed", center + direction(angle) * length) {
            let arrow = (to - center) * flip;
            (config.angle, config.speed) =
                (arrow.angle().to_degrees().round(), (arrow.length() / ARROW_SECONDS).round());
        }
    }

    fn shape(&mut self, center: Vec2, extras: &mut Extras) {
        match extras.shape {
            Shape::Circle => {
                let (angle, arc) = (extras.shape_angle, extras.shape_arc);
                self.arc(center, extras.shape_radius, angle, arc);
                self.arc(center, extras.shape_inner_radius, angle, arc);
                self.length("Shape radius", center, angle, &mut extras.shape_radius);
                self.length("Shape inner radius", center, angle + arc / 2.0, &mut extras.shape_inner_radius);
                extras.shape_inner_radius = extras.shape_inner_radius.min(extras.shape_radius);
            }
            Shape::Line => {
                let half = Vec2::from(extras.shape_size) / 2.0;
                self.outline([center - half, center + half]);
                let end = center + Vec2::angled(half.angle()) * self.clear(half.length());
                if let Some(to) = self.handle("Shape size", end) {
                    extras.shape_size = ((to - center) * 2.0).round().into();
                }
            }
            Shape::RectangleOutline => self.rectangle("Shape size", center, 0.0, &mut extras.shape_size),
            Shape::None | Shape::Points => {}
        }
    }

    fn spawn_points(&mut self, center: Vec2, points: &mut Vec<[f32; 2]>, double_click: Option<Pos2>) {
        for (number, point) in (1..=MOST_POINTS).zip(points.iter_mut()) {
            self.point(&format!("Spawn point {number}"), center, point);
        }
        points.extend(double_click.map(|place| <[f32; 2]>::from((self.camera.in_world(place) - center).round())));
        self.has_changed |= double_click.is_some();
    }

    fn attractor(&mut self, name: &str, origin: Vec2, attractor: &mut Attractor) {
        let center = origin + attractor.position.into();
        self.radius(&format!("{name} range"), center, 0.0, &mut attractor.range);
        self.radius(&format!("{name} absorb radius"), center, 180.0, &mut attractor.absorb_radius);
        self.point(name, origin, &mut attractor.position);
    }

    fn collider(&mut self, name: &str, origin: Vec2, collider: &mut Collider) {
        let center = origin + collider.position.into();
        match collider.shape {
            ColliderShape::Line => {
                self.outline([center, origin + collider.end.into()]);
                self.point(&format!("{name} end"), origin, &mut collider.end);
            }
            ColliderShape::Circle => self.radius(&format!("{name} radius"), center, 0.0, &mut collider.radius),
            ColliderShape::Box => {
                self.rectangle(&format!("{name} size"), center, collider.angle, &mut collider.size);
                let lever = collider.size[0] / 2.0 + self.clear(0.0);
                if let Some(to) = self.handle(&format!("{name} turn"), center + direction(collider.angle) * lever) {
                    collider.angle = (to - center).angle().to_degrees().round();
                }
            }
        }
        self.point(name, origin, &mut collider.position);
    }

    fn point(&mut self, name: &str, origin: Vec2, point: &mut [f32; 2]) {
        if let Some(to) = self.handle(name, origin + Vec2::from(*point)) {
            *point = (to - origin).round().into();
        }
        // Solid, where a handle for a size or an angle is a ring.
        self.painter.circle_filled(self.camera.on_screen(origin + Vec2::from(*point)), 5.0, self.color);
    }

    fn radius(&mut self, name: &str, center: Vec2, angle: f32, radius: &mut f32) {
        self.arc(center, *radius, 0.0, 360.0);
        self.length(name, center, angle, radius);
    }

    fn length(&mut self, name: &str, center: Vec2, angle: f32, length: &mut f32) {
        if let Some(to) = self.handle(name, center + direction(angle) * self.clear(*length)) {
            *length = (to - center).length().round();
        }
    }

    fn rectangle(&mut self, name: &str, center: Vec2, angle: f32, size: &mut [f32; 2]) {
        let (turn, half) = (Rot2::from_angle(angle.to_radians()), Vec2::from(*size).abs() / 2.0);
        let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]];
        self.outline(corners.map(|corner| center + turn * (half * Vec2::from(corner))));
        let corner = if half.length() < self.clear(0.0) { direction(45.0) * self.clear(0.0) } else { half };
        if let Some(to) = self.handle(name, center + turn * corner) {
            *size = (turn.inverse() * (to - center) * 2.0).abs().round().into();
        }
    }

    fn clear(&self, length: f32) -> f32 {
        length.max(CLEARANCE / self.camera.view.scale)
    }

    fn arc(&self, center: Vec2, radius: f32, middle: f32, span: f32) {
        self.outline((0..=64).map(|part| center + direction(middle + span * (part as f32 / 64.0 - 0.5)) * radius));
    }

    fn outline(&self, points: impl IntoIterator<Item = Vec2>) {
        let mut points = Vec::from_iter(points.into_iter().map(|point| self.camera.on_screen(point)));
        points.dedup();
        self.painter.line(points, Stroke::new(1.2, self.color.gamma_multiply(0.8)));
    }

    /// Gives the point that it is being dragged to.
    fn handle(&mut self, name: &str, point: Vec2) -> Option<Vec2> {
        let response = self.grip(name, point, 14.0);
        let radius = if response.hovered() || response.dragged() { 5.5 } else { 4.0 };
        self.painter.circle(self.camera.on_screen(point), radius, Color32::BLACK, Stroke::new(1.5, self.color));
        let pointer = response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)?;
        self.has_changed = true;
        Some(self.camera.in_world(pointer))
    }

    fn grip(&self, name: &str, point: Vec2, side: f32) -> Response {
        let rect = Rect::from_center_size(self.camera.on_screen(point), Vec2::splat(side)).intersect(self.camera.rect);
        let response = self.ui.interact(rect, self.ui.id().with(name), Sense::click_and_drag());
        named(response, &format!("{name} handle")).on_hover_cursor(CursorIcon::Grab).on_hover_text(name)
    }
}

fn direction(degrees: f32) -> Vec2 {
    Vec2::angled(degrees.to_radians())
}
