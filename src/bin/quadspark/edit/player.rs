//! Playing, pausing, stepping and scrubbing.

use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::{Align, Button, DragValue, Layout, RichText, Slider, Ui};

use super::form::named;
use super::timeline::{STEP_SECONDS, Timeline};
use crate::playback::{MAX_SECONDS, steps_in};

/// The most of a frame that goes on catching up, so that a heavy effect never freezes the window.
const MOST_WORK: Duration = Duration::from_millis(80);
/// An endless effect's scrubber grows by this.
const SPAN_SECONDS: f32 = 10.0;
/// Between the end of a one-shot and its next start.
const REST_STEPS: u32 = 20;

#[derive(Default)]
pub struct Player {
    pub is_paused: bool,
    /// The step that is to be shown.
    pub step: u32,
    /// Where a one-shot ends.
    pub end: Option<u32>,
    is_scrubbing: bool,
    seconds_owed: f32,
    steps_rested: u32,
}

impl Player {
    /// Brings the timeline to where it should be, `seconds` after the last call.
    pub fn drive(&mut self, timeline: &mut Timeline, seconds: f32) -> Result<()> {
        if !self.is_paused && !self.is_scrubbing && timeline.step() == self.step {
            // Rounded, so that frames that come a little early or late still take one step each.
            self.seconds_owed += seconds.min(0.25);
            let steps = steps_in(self.seconds_owed);
            self.seconds_owed -= steps as f32 * STEP_SECONDS;
            *if timeline.is_finished() { &mut self.steps_rested } else { &mut self.step } += steps;
            if self.steps_rested > REST_STEPS || self.step > steps_in(MAX_SECONDS) {
                (self.step, self.steps_rested) = (0, 0);
            }
        }
        timeline.seek(self.step, Some(Instant::now() + MOST_WORK))
    }

    /// An edit is played from the start, so an effect that has long been running goes back to where that is quick.
    pub fn note_edit(&mut self) {
        if !self.is_paused && self.end.is_none() {
            self.step = self.step.min(steps_in(SPAN_SECONDS) - 1);
        }
    }

    pub fn step_by(&mut self, steps: i32) {
        (self.step, self.is_paused) = (self.step.saturating_add_signed(steps), true);
    }

    pub fn controls(&mut self, ui: &mut Ui, seed: &mut u64) {
        let button = |ui: &mut Ui, icon: &str, name: &str, key: &str| {
            let response = ui.add(Button::new(icon).min_size([30.0, 22.0].into()));
            named(response, name).on_hover_text(format!("{name} ({key})")).clicked()
        };
        ui.horizontal(|ui| {
            if button(ui, "⏮", "Restart", "Home") {
                self.step = 0;
            }
            if button(ui, "-1", "Step back", "Left") {
                self.step_by(-1);
            }
            let (icon, name) = if self.is_paused { ("▶", "Play") } else { ("⏸", "Pause") };
            self.is_paused ^= button(ui, icon, name, "Space");
            if button(ui, "+1", "Step forward", "Right") {
                self.step_by(1);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                named(ui.add(DragValue::new(seed).range(0..=u32::MAX).speed(0.1).prefix("seed ")), "Seed")
                    .on_hover_text("The same seed gives the same picture at the same time.");
                self.scrubber(ui);
            });
        });
    }

    fn scrubber(&mut self, ui: &mut Ui) {
        let span = self.end.unwrap_or(self.step.max(1).next_multiple_of(steps_in(SPAN_SECONDS))).max(1);
        // It must not shrink under the pointer.
        let id = ui.id().with("span");
        let span = ui.data_mut(|data| {
            let held = data.get_temp_mut_or(id, span);
            *held = if self.is_scrubbing { *held } else { span };
            *held
        });
        let length =
            if self.end.is_some() { format!("{:5.2} s", span as f32 * STEP_SECONDS) } else { "endless".into() };
        ui.label(RichText::new(format!("{:5.2} / {length}", self.step as f32 * STEP_SECONDS)).monospace());
        ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(20.0);
        let mut step = self.step.min(span);
        let response = ui.add(Slider::new(&mut step, 0..=span).show_value(false).smart_aim(false).trailing_fill(true));
        self.is_scrubbing = response.is_pointer_button_down_on();
        if named(response, "Scrubber").changed() {
            (self.step, self.is_paused) = (step, true);
        }
    }
}
