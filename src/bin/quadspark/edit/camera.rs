//! Between the effect's points, with y up, and the window's.

use eframe::egui::{Pos2, Rect, Vec2, vec2};

use crate::render::framing::View;

#[derive(Clone, Copy)]
pub struct Camera {
    pub rect: Rect,
    pub view: View,
}

impl Camera {
    pub fn on_screen(&self, point: Vec2) -> Pos2 {
        self.rect.center() + (point - Vec2::from(self.view.center)) * self.axes()
    }

    pub fn in_world(&self, place: Pos2) -> Vec2 {
        Vec2::from(self.view.center) + (place - self.rect.center()) / self.axes()
    }

    /// What a point along each axis comes to in the window.
    pub fn axes(&self) -> Vec2 {
        vec2(self.view.scale, -self.view.scale)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.view.center = self.in_world(self.rect.center() - by).into();
    }

    /// What is at `place` stays there.
    pub fn zoom(&mut self, factor: f32, place: Pos2) {
        let point = self.in_world(place);
        self.view.scale = (self.view.scale * factor).clamp(0.01, 50.0);
        self.pan(place - self.on_screen(point));
    }
}
