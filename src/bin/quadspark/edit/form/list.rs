//! A list of the table: a curve, a gradient, or items one below another.

use eframe::egui::{Button, Id, Rect, Response, Sense, Ui, Vec2};
use quadspark::config::{Guide, ListInfo, Setting, Settings, ShortList};

use super::field::named;
use super::row::{Rows, has_effect};
use super::{curve, gradient};

pub fn show<T: Settings + Default, const N: usize>(
    ui: &mut Ui,
    rows: &mut Rows,
    guide: &Guide,
    info: &ListInfo<T>,
    items: &mut ShortList<T, N>,
) {
    let first = first_item(info.blank);
    match T::TABLE {
        [at, value] if at.name == "at" => {
            let (id, name) = (ui.id().with("selected"), guide.label);
            Stops { at, value, items, rows, id, name }.show(ui, guide, info.key, first);
        }
        _ => show_items(ui, rows, guide, info.key, first, items),
    }
}

/// What a new item is, so that it does something at once.
fn first_item<T: Settings>(mut item: T) -> T {
    for setting in T::TABLE {
        for (component, value) in setting.guide.iter().flat_map(|guide| guide.first).enumerate() {
            setting.set(&mut item, component, *value).expect("a guide keeps to its row's range");
        }
    }
    item
}

fn show_items<T: Settings + Default, const N: usize>(
    ui: &mut Ui,
    rows: &mut Rows,
    guide: &Guide,
    key: &str,
    first: T,
    items: &mut ShortList<T, N>,
) {
    let kind = guide.label.trim_end_matches('s');
    rows.heading(ui, guide, key, !items.is_empty(), |ui| {
        let add = ui.add_enabled(items.len() < N, Button::new(format!("Add {}", kind.to_lowercase())));
        ui.weak(format!("{} of {N}", items.len()));
        add.clicked() && items.try_push(first).is_none()
    });
    let mut removed = None;
    for (index, item) in items.iter_mut().enumerate() {
        let name = format!("{kind} {}", index + 1);
        ui.separator();
        ui.horizontal(|ui| {
            ui.add_space(12.0);
            ui.strong(&name);
            if named(ui.small_button("Remove"), &format!("Remove {name}")).clicked() {
                removed = Some(index);
            }
        });
        for setting in T::TABLE {
            if has_effect(setting, item) {
                rows.setting(ui, &format!("{name} "), setting, item);
            }
        }
    }
    rows.has_changed |= removed.map(|index| items.remove(index)).is_some();
}

/// The points of a curve or a gradient, which stay in order.
pub struct Stops<'a, T: 'static + Default, const N: usize> {
    at: &'static Setting<T>,
    pub value: &'static Setting<T>,
    items: &'a mut ShortList<T, N>,
    rows: &'a mut Rows,
    id: Id,
    pub name: &'static str,
}

impl<T: Settings + Default, const N: usize> Stops<'_, T, N> {
    fn show(mut self, ui: &mut Ui, guide: &Guide, key: &str, first: T) {
        let is_gradient = self.value.components > 1;
        let (kind, is_used) = (if is_gradient { "gradient" } else { "curve" }, !self.items.is_empty());
        let mut is_toggled = false;
        self.rows.heading(ui, guide, key, is_used, |ui| {
            let verb = if is_used { "Remove" } else { "Add" };
            is_toggled = named(ui.button(format!("{verb} {kind}")), &format!("{verb} {}", guide.label)).clicked();
            is_toggled
        });
        if is_toggled {
            self.items.clear();
            self.items.extend([first; 2].into_iter().filter(|_| !is_used));
            (0..self.count()).rev().for_each(|index| self.move_to(index, index as f32));
        }
        if self.items.is_empty() {
            return;
        }
        if is_gradient {
            gradient::show(ui, &mut self)
        } else {
            curve::show(ui, &mut self)
        }
        ui.weak(format!("Click to add a point (up to {N}), drag to move, right-click to remove."));
        let index = self.selected(ui);
        let Some(item) = self.items.get_mut(index) else { return };
        for setting in [self.at, self.value] {
            self.rows.setting(ui, &format!("{} ", self.name), setting, item);
        }
        if !self.items.is_sorted_by_key(|item| self.at.get(item, 0)) {
            self.move_to(index, self.at(index));
        }
    }

    pub fn count(&self) -> usize {
        self.items.len()
    }

    pub fn at(&self, index: usize) -> f32 {
        self.at.get(&self.items[index], 0) as f32
    }

    pub fn get(&self, index: usize, component: usize) -> f32 {
        self.value.get(&self.items[index], component) as f32
    }

    pub fn set(&mut self, index: usize, component: usize, value: f32) {
        self.rows.set(self.value, &mut self.items[index], component, Some(hundredths(value)));
    }

    /// No further than its neighbours.
    pub fn move_to(&mut self, index: usize, at: f32) {
        let neighbour = |index: usize| self.items.get(index).map(|item| self.at.get(item, 0));
        let (least, most) = (neighbour(index.wrapping_sub(1)).unwrap_or(0.0), neighbour(index + 1).unwrap_or(1.0));
        self.rows.set(self.at, &mut self.items[index], 0, Some(hundredths(at).max(least).min(most)));
    }

    /// Adds a point between its neighbours' values, if there is room, and gives its index.
    pub fn insert(&mut self, ui: &Ui, at: f32) -> Option<usize> {
        let index = (0..self.count()).take_while(|index| self.at(*index) <= at).count();
        let (before, after) = (index.saturating_sub(1), index.min(self.count().checked_sub(1)?));
        let share = if before == after { 0.0 } else { (at - self.at(before)) / (self.at(after) - self.at(before)) };
        let between = |component| self.get(before, component) * (1.0 - share) + self.get(after, component) * share;
        let values = Vec::from_iter((0..self.value.components).map(between));
        if self.items.try_insert(index, self.items[before]).is_some() {
            return None;
        }
        self.move_to(index, at);
        values.into_iter().enumerate().for_each(|(component, value)| self.set(index, component, value));
        self.select(ui, index);
        Some(index)
    }

    /// A point's grip. Using it selects the point, and a right-click removes it and gives nothing.
    pub fn grip(&mut self, ui: &Ui, index: usize, center: eframe::egui::Pos2) -> Option<Response> {
        let response = ui.interact(
            Rect::from_center_size(center, Vec2::splat(16.0)),
            self.id.with(index),
            Sense::click_and_drag(),
        );
        if response.secondary_clicked() {
            self.items.remove(index);
            self.rows.has_changed = true;
            return None;
        }
        if response.is_pointer_button_down_on() || response.clicked() {
            self.select(ui, index);
        }
        Some(named(response, &format!("{} point {}", self.name, index + 1)))
    }

    pub fn selected(&self, ui: &Ui) -> usize {
        ui.data(|data| data.get_temp(self.id)).unwrap_or(0_usize).min(self.count().saturating_sub(1))
    }

    fn select(&self, ui: &Ui, index: usize) {
        ui.data_mut(|data| data.insert_temp(self.id, index));
    }
}

fn hundredths(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}
