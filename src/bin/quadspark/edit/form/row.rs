//! One row of the table as a row of controls.

use eframe::egui::{Align, Button, Color32, Label, Layout, Response, Sense, Ui, vec2};

use quadspark::config::{Guide, Kind, Setting, Settings};

use super::field::{self, named, short, usual_range};
use super::groups::{differs, guide_to, is_extra};
use crate::edit::document::{Document, Values, has_engine_rate};
use crate::edit::theme::mark_extra;

const LABEL_WIDTH: f32 = 116.0;
const SLIDER_WIDTH: f32 = 92.0;
const FIELD_WIDTH: f32 = 80.0;
const VARIANCE_WIDTH: f32 = 62.0;
const CHANNEL_WIDTH: f32 = 46.0;

const CHANNELS: [(&str, Color32); 4] = [
    ("red", Color32::from_rgb(230, 80, 80)),
    ("green", Color32::from_rgb(80, 200, 90)),
    ("blue", Color32::from_rgb(90, 130, 255)),
    ("alpha", Color32::GRAY),
];

pub struct Help {
    pub text: String,
    pub facts: String,
}

/// Draws rows, and gathers what came of them.
pub struct Rows {
    pub has_changed: bool,
    pub help: Option<Help>,
    pub has_auto_rate: bool,
    /// Whether stock cocos2d-x would have another rate.
    has_own_rate: bool,
    layer_names: Vec<String>,
}

/// The setting that shares a number's row.
pub fn variance_of<T: Settings>(setting: &Setting<T>) -> Option<&'static Setting<T>> {
    T::TABLE.iter().find(|other| other.components == 1 && other.name.strip_suffix("Var") == Some(setting.name))
}

pub fn is_variance<T: Settings>(setting: &Setting<T>) -> bool {
    setting.components == 1 && setting.name.strip_suffix("Var").and_then(T::setting).is_some()
}

pub fn has_effect<T: Settings + Default>(setting: &Setting<T>, settings: &T) -> bool {
    let Some((name, choices)) = setting.guide.and_then(|guide| guide.needs) else { return true };
    T::setting(name).is_none_or(|needed| match needed.kind {
        Kind::Choice(names) if !choices.is_empty() => choices.contains(&names[needed.get(settings, 0) as usize]),
        _ => differs(needed, settings),
    })
}

impl Rows {
    pub fn new(values: &Values, document: &Document) -> Self {
        let layer_names = (0..document.layers().len()).map(|number| document.layer_name(number)).collect();
        Self {
            has_changed: false,
            help: None,
            has_auto_rate: values.has_auto_rate,
            has_own_rate: !has_engine_rate(&values.config),
            layer_names,
        }
    }

    pub fn set<T: Settings>(&mut self, setting: &Setting<T>, settings: &mut T, component: usize, value: Option<f64>) {
        if let Some(value) = value {
            self.has_changed |= setting.set(settings, component, value.clamp(setting.min, setting.max)).is_ok();
        }
    }

    /// A label and its controls. `mark` says whether an extra is in use, if it is one. Returns the label.
    pub fn line(
        &mut self,
        ui: &mut Ui,
        guide: &Guide,
        mark: Option<bool>,
        facts: impl FnOnce() -> String,
        controls: impl FnOnce(&mut Self, &mut Ui),
    ) -> Response {
        let row = ui.horizontal(|ui| {
            let label = label(ui, guide.label, mark);
            controls(self, ui);
            label
        });
        let rect = row.response.rect.with_max_x(ui.max_rect().right());
        if ui.rect_contains_pointer(rect) {
            self.help = Some(Help { text: format!("{}: {}", guide.label, guide.help), facts: facts() });
        }
        row.inner
    }

    /// A list's first line, whose `controls` return whether they changed it.
    pub fn heading(
        &mut self,
        ui: &mut Ui,
        guide: &Guide,
        key: &str,
        is_used: bool,
        controls: impl FnOnce(&mut Ui) -> bool,
    ) {
        ui.add_space(4.0);
        self.line(
            ui,
            guide,
            Some(is_used),
            || format!("In a plist: {key}"),
            |rows, ui| rows.has_changed |= controls(ui),
        );
    }

    /// `owner` starts the names of the controls of a list's item.
    pub fn setting<T: Settings + Default>(&mut self, ui: &mut Ui, owner: &str, setting: &Setting<T>, settings: &mut T) {
        let Some(guide) = guide_to(setting) else { return };
        let name = format!("{owner}{}", guide.label);
        let mark = match setting.name {
            "emissionRate" => Some(self.has_own_rate),
            _ => is_extra(setting).then(|| differs(setting, settings)),
        };
        ui.push_id(&name, |ui| {
            let controls = |rows: &mut Self, ui: &mut Ui| rows.controls(ui, &name, &guide, setting, settings);
            self.line(ui, &guide, mark, || facts(setting), controls).context_menu(|ui| {
                if ui.button("Reset").clicked() {
                    for setting in [setting].into_iter().chain(variance_of(setting)) {
                        for component in 0..setting.components {
                            self.set(setting, settings, component, Some(setting.get(&T::default(), component)));
                        }
                    }
                }
            });
            if let Some((special, meaning)) = guide.special {
                ui.horizontal(|ui| {
                    label(ui, "", None);
                    let mut is_special = setting.get(settings, 0) == special;
                    let has_changed =
                        named(ui.checkbox(&mut is_special, meaning), &format!("{name} {meaning}")).changed();
                    let value = if is_special { special } else { usual_range(setting).1 / 10.0 };
                    self.set(setting, settings, 0, has_changed.then_some(value));
                });
            }
        });
    }

    fn controls<T: Settings>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        guide: &Guide,
        setting: &Setting<T>,
        settings: &mut T,
    ) {
        // The rate of an empty system with no life is 0 / 0.
        let old = Some(setting.get(settings, 0)).filter(|value| !value.is_nan()).unwrap_or(0.0);
        let choice = |ui: &mut Ui, texts: &[String]| {
            field::choice(ui, name, texts, Some(old as usize)).map(|index| index as f64)
        };
        let new = match setting.kind {
            _ if setting.name == "sourceLayer" => choice(ui, &self.layer_names),
            _ if setting.components > 1 => return self.components(ui, name, guide, setting, settings),
            Kind::Choice(names) => choice(ui, &Vec::from_iter(names.iter().map(|name| in_words(name)))),
            Kind::Flag => {
                let mut is_on = old != 0.0;
                named(ui.checkbox(&mut is_on, ""), name).changed().then_some(f64::from(is_on))
            }
            Kind::Real | Kind::Count | Kind::Integer => {
                let slid = field::slider(ui, name, setting, old, SLIDER_WIDTH);
                slid.or(field::number(ui, name, setting, old, ["", &suffix(setting)], FIELD_WIDTH))
            }
        };
        self.set(setting, settings, 0, new);
        if let Some(variance) = variance_of(setting) {
            let (name, old) = (format!("{name} variance"), variance.get(settings, 0));
            let new = field::number(ui, &name, variance, old, ["± ", ""], VARIANCE_WIDTH);
            self.set(variance, settings, 0, new);
        } else if setting.name == "emissionRate" {
            let button = Button::new("auto").selected(self.has_auto_rate).min_size(vec2(VARIANCE_WIDTH, 0.0));
            let help = "Follow max particles / life, which is the rate in stock cocos2d-x.";
            if ui.add(button).on_hover_text(help).clicked() {
                (self.has_auto_rate, self.has_changed) = (!self.has_auto_rate, true);
            }
        }
    }

    fn components<T: Settings>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        guide: &Guide,
        setting: &Setting<T>,
        settings: &mut T,
    ) {
        let old = Vec::from_iter((0..setting.components).map(|component| setting.get(settings, component)));
        let is_vector = old.len() == 2;
        ui.spacing_mut().item_spacing.x = if is_vector { 6.0 } else { 3.0 };
        ui.spacing_mut().button_padding.x = 3.0;
        for (component, &value) in old.iter().enumerate() {
            let new = if is_vector {
                let (axis, width) = (["x", "y"][component], (SLIDER_WIDTH + FIELD_WIDTH + VARIANCE_WIDTH + 6.0) / 2.0);
                field::number(
                    ui,
                    &format!("{name} {axis}"),
                    setting,
                    value,
                    [&format!("{axis}  "), &suffix(setting)],
                    width,
                )
            } else {
                let left = ui.cursor().left_top();
                let part =
                    if has_channels(setting) { CHANNELS[component].0.into() } else { (component + 1).to_string() };
                let new = field::number(ui, &format!("{name} {part}"), setting, value, ["", ""], CHANNEL_WIDTH);
                if has_channels(setting) {
                    let (span, y) = (left.x + 2.0..=ui.cursor().left() - 5.0, ui.min_rect().bottom() - 1.0);
                    ui.painter().hline(span, y, (2.0, CHANNELS[component].1));
                }
                new
            };
            self.set(setting, settings, component, new);
        }
        if guide.is_color
            && let Some(color) = field::color(ui, name, &old)
        {
            (0..old.len()).for_each(|channel| self.set(setting, settings, channel, Some(color[channel])));
        }
    }
}

fn label(ui: &mut Ui, text: &str, mark: Option<bool>) -> Response {
    let (rect, _) = ui.allocate_exact_size(vec2(6.0, ui.spacing().interact_size.y), Sense::hover());
    if let Some(is_used) = mark {
        mark_extra(ui.painter(), rect.center() + vec2(1.0, 0.0), is_used);
    }
    let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
    let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(text).truncate().sense(Sense::CLICK))
    });
    label.inner
}

fn has_channels<T>(setting: &Setting<T>) -> bool {
    setting.plist_keys.first().is_some_and(|key| key.to_lowercase().ends_with("red"))
}

fn suffix<T>(setting: &Setting<T>) -> String {
    match setting.unit {
        "" => String::new(),
        "deg" => "°".into(),
        unit => format!(" {unit}"),
    }
}

/// A setting's range, unit and keys.
fn facts<T: Settings>(setting: &Setting<T>) -> String {
    let bound = |value: f64| if value.abs() >= 1e7 && value % 1e6 == 0.0 { format!("{value:e}") } else { short(value) };
    let mut facts = match setting.kind {
        Kind::Flag | Kind::Choice(_) => String::new(),
        _ => {
            let span = |(min, max)| format!("{} to {}{}", bound(min), bound(max), suffix(setting));
            match setting.guide.and_then(|guide| guide.usual) {
                Some(usual) => format!("Usually {}, and at most {}. ", span(usual), span((setting.min, setting.max))),
                None => format!("From {}. ", span((setting.min, setting.max))),
            }
        }
    };
    if variance_of(setting).is_some() {
        facts += "± is the most that a particle differs by.  ";
    }
    match setting.plist_keys {
        [] => facts,
        keys @ [key, ..] if has_channels(setting) => {
            format!("{facts}In order: {}. In a plist: {key}…", CHANNELS.map(|own| own.0)[..keys.len()].join(", "))
        }
        keys => format!("{facts}In a plist: {}", keys.join(", ")),
    }
}

/// "killInside" as "kill inside".
fn in_words(name: &str) -> String {
    name.chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()))
        .collect()
}
