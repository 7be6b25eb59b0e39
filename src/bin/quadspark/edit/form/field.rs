//! The controls for single values. None changes its value unless it is used.

use eframe::egui::color_picker::{Alpha, color_edit_button_hsva};
use eframe::egui::ecolor::Hsva;
use eframe::egui::{ComboBox, DragValue, Response, Slider, SliderClamping, Ui};
use quadspark::config::{Kind, Setting};

/// Gives a control the name by which screen readers and tests know it.
pub fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

pub fn usual_range<T>(setting: &Setting<T>) -> (f64, f64) {
    setting.guide.and_then(|guide| guide.usual).unwrap_or((setting.min.max(-1000.0), setting.max.min(1000.0)))
}

/// To three decimals, or as many digits as a small number needs.
pub fn short(value: f64) -> String {
    let decimals = if value.abs() >= 100.0 {
        1
    } else if value.abs() >= 0.001 || value == 0.0 {
        3
    } else {
        6
    };
    let text = format!("{value:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// A number to drag or type.
pub fn number<T>(
    ui: &mut Ui,
    name: &str,
    setting: &Setting<T>,
    old: f64,
    [prefix, suffix]: [&str; 2],
    width: f32,
) -> Option<f64> {
    let ((low, high), mut value) = (usual_range(setting), old);
    // What is shown is rounded, and must not replace the value just because the field was entered and left.
    let parse = |text: &str| if text == short(old) { Some(old) } else { text.trim().replace(',', ".").parse().ok() };
    let field = DragValue::new(&mut value).range(setting.min..=setting.max).clamp_existing_to_range(false);
    let field = field.speed((high - low) / 400.0).prefix(prefix).suffix(suffix);
    let field = field
        .custom_formatter(|value, _| short(value))
        .custom_parser(|text| parse(text).filter(|value: &f64| !value.is_nan()));
    let response = named(ui.add_sized([width, ui.spacing().interact_size.y], field), name);
    if response.dragged() && low == 0.0 {
        value = value.max(old.min(0.0));
    }
    changed(setting, old, value)
}

pub fn slider<T>(ui: &mut Ui, name: &str, setting: &Setting<T>, old: f64, width: f32) -> Option<f64> {
    let ((low, high), mut value) = (usual_range(setting), old);
    ui.spacing_mut().slider_width = width;
    let slider = Slider::new(&mut value, low..=high).show_value(false).clamping(SliderClamping::Edits);
    named(ui.add(slider), &format!("{name} slider"));
    changed(setting, old, value)
}

fn changed<T>(setting: &Setting<T>, old: f64, new: f64) -> Option<f64> {
    let new = if setting.kind == Kind::Real { f64::from(new as f32) } else { new.round() };
    (new != old && !new.is_nan()).then_some(new)
}

pub fn choice(ui: &mut Ui, name: &str, texts: &[String], old: Option<usize>) -> Option<usize> {
    let (mut chosen, text) = (old, old.and_then(|old| texts.get(old)).map_or("other", |text| text));
    let menu =
        ComboBox::from_id_salt(name).width(180.0).height(400.0).truncate().selected_text(text).show_ui(ui, |ui| {
            for (index, text) in texts.iter().enumerate() {
                ui.selectable_value(&mut chosen, Some(index), text);
            }
        });
    named(menu.response, name);
    chosen.filter(|_| chosen != old)
}

/// A swatch that opens a picker. Without a fourth channel there is no alpha.
pub fn color(ui: &mut Ui, name: &str, channels: &[f64]) -> Option<[f64; 4]> {
    let bytes = [0, 1, 2, 3].map(|index| channels.get(index).map_or(255, |channel| (channel * 255.0).round() as u8));
    // Kept, because a grey has no hue to go back to.
    let id = ui.id().with(name);
    let kept = ui.data(|data| data.get_temp::<Hsva>(id)).filter(|kept| kept.to_srgba_unmultiplied() == bytes);
    let mut hsva = kept
        .unwrap_or_else(|| Hsva { a: f32::from(bytes[3]) / 255.0, ..Hsva::from_srgb([bytes[0], bytes[1], bytes[2]]) });
    let alpha = if channels.len() == 4 { Alpha::OnlyBlend } else { Alpha::Opaque };
    let has_changed = named(color_edit_button_hsva(ui, &mut hsva, alpha), name).changed();
    ui.data_mut(|data| data.insert_temp(id, hsva));
    has_changed.then(|| hsva.to_srgba_unmultiplied().map(|byte| (f64::from(byte) / 0.255).round() / 1000.0))
}
