//! What the effect costs a game, as it plays.

use std::collections::VecDeque;
use std::time::Duration;

use eframe::egui::{Ui, Vec2};
use quadspark::Quad;

use super::timeline::Timeline;

const SAMPLES: usize = 60;

#[derive(Default)]
pub struct Cost {
    times: VecDeque<Duration>,
    /// The live particles of each layer.
    pub counts: Vec<usize>,
    /// In square points.
    area: f32,
    step: Option<u32>,
}

impl Cost {
    pub fn measure(&mut self, timeline: &Timeline) {
        if self.step.replace(timeline.step()) != Some(timeline.step()) {
            self.times.truncate(SAMPLES - 1);
            self.times.push_front(timeline.cost);
            (self.counts, self.area) = (timeline.counts(), timeline.quads().iter().map(area).sum());
        }
    }

    pub fn show(&self, ui: &mut Ui, screen: Vec2) {
        let mut times = Vec::from_iter(self.times.iter().copied());
        times.sort_unstable();
        let microseconds = times.get(times.len() / 2).map_or(0.0, |time| time.as_secs_f32() * 1e6);
        let figures = [
            (format!("{} particles", self.counts.iter().sum::<usize>()), "Alive now, in all layers.".into()),
            (
                format!("{microseconds:.0} µs a frame"),
                format!("The kernel's update on this machine: the median of the last {SAMPLES}, with warm caches."),
            ),
            (
                format!("{:.2} screens of pixels", self.area.abs() / (screen.x * screen.y)),
                format!("The area of all quads, in screens of {} x {}. The GPU fills all of it.", screen.x, screen.y),
            ),
        ];
        ui.columns(figures.len(), |columns| {
            for (ui, (figure, help)) in columns.iter_mut().zip(figures) {
                ui.label(figure).on_hover_text(help);
            }
        });
    }
}

/// Half the cross product of its diagonals.
fn area(quad: &Quad) -> f32 {
    let [a, b, c, d] = quad.vertices.map(|vertex| Vec2::new(vertex.position[0], vertex.position[1]));
    ((d - a).rot90().dot(c - b) / 2.0).abs()
}
