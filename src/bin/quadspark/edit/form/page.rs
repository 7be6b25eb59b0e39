//! The rows and lists of one group.

use eframe::egui::{Button, Ui};
use quadspark::config::{Guide, ListInfo, Setting, Settings, ShortList, Visitor};
use quadspark::{EmitterMode, Shape, Trigger};

use super::groups::{guide_to, guide_to_list, is_match, visit};
use super::list;
use super::row::{Rows, has_effect, is_variance, variance_of};
use crate::edit::document::Values;
use crate::edit::theme::WARNING;

pub struct Page<'a> {
    ui: &'a mut Ui,
    rows: &'a mut Rows,
    group: &'static str,
    search: &'a str,
    mode: EmitterMode,
    /// Whether it has left out something that only the other emitter mode uses.
    has_other_mode: bool,
}

impl Page<'_> {
    pub fn show(ui: &mut Ui, rows: &mut Rows, values: &mut Values, group: &'static str, search: &str) {
        let is_sub_emitter = values.features.sub_emitter.trigger != Trigger::None;
        match group {
            "Emission" if is_sub_emitter => drop(ui.weak("A sub-emitter uses no duration, rate or bursts of its own.")),
            "Set by the game" => drop(ui.weak("A plist does not hold these. Try them here, and set them in code.")),
            _ => {}
        }
        let mode = values.config.emitter_mode;
        let mut page = Page { ui, rows, group, search, mode, has_other_mode: false };
        visit(values, &mut page);
        if page.has_other_mode && (mode == EmitterMode::Radius || !search.is_empty()) {
            ui.weak("More settings come with the other mode, which is under Motion.");
        }
        if group == "Emission" && !is_sub_emitter && values.extras.burst_count > 0 && values.has_auto_rate {
            ui.colored_label(
                WARNING,
                "The auto rate keeps the layer full, which leaves bursts no room. Lower the rate.",
            );
        }
        if group == "Shape" && values.extras.shape == Shape::Points {
            spawn_points(ui, rows, &mut values.spawn_points);
        }
    }

    fn shows(&mut self, guide: &Guide, feature: &str, keys: &[&str], mode: Option<EmitterMode>) -> bool {
        let is_here = guide.group.unwrap_or(feature) == self.group && is_match(self.search, guide, self.group, keys);
        let suits_mode = mode.is_none_or(|only| only == self.mode);
        self.has_other_mode |= is_here && !suits_mode;
        is_here && suits_mode
    }
}

impl Visitor for Page<'_> {
    fn settings<T: Settings + Default>(&mut self, feature: &'static str, settings: &mut T) {
        for setting in T::TABLE.iter().filter(|setting| !is_variance(*setting)) {
            let mut shows = |setting: &Setting<T>| {
                guide_to(setting).is_some_and(|guide| self.shows(&guide, feature, setting.plist_keys, setting.mode))
            };
            if shows(setting) || variance_of(setting).is_some_and(shows) {
                self.ui
                    .add_enabled_ui(has_effect(setting, settings), |ui| self.rows.setting(ui, "", setting, settings));
            }
        }
    }

    fn list<T: Settings + Default, const N: usize>(
        &mut self,
        feature: &'static str,
        info: ListInfo<T>,
        items: &mut ShortList<T, N>,
    ) {
        let guide = guide_to_list(&info);
        if self.shows(&guide, feature, &[info.key], T::TABLE.first().and_then(|setting| setting.mode)) {
            self.ui.push_id(info.key, |ui| list::show(ui, self.rows, &guide, &info, items));
        }
    }
}

fn spawn_points(ui: &mut Ui, rows: &mut Rows, points: &mut Vec<[f32; 2]>) {
    const KEY: &str = "qsSpawnPoints";
    let Some(guide) = Guide::of_list(KEY) else { return };
    rows.heading(ui, &guide, KEY, !points.is_empty(), |ui| {
        ui.label(points.len().to_string());
        let has_any = !points.is_empty();
        let keep = [("Remove the last", points.len().saturating_sub(1)), ("Clear", 0)];
        let kept = keep.map(|(text, count)| ui.add_enabled(has_any, Button::new(text)).clicked().then_some(count));
        kept.into_iter().flatten().next().map(|count| points.truncate(count)).is_some()
    });
    ui.weak("Double-click in the preview to add a point, and drag it to move it.");
}
