//! The window's colours and spacing.

use eframe::egui::{Color32, Context, Painter, Pos2, Stroke, Theme, vec2};

/// Marks what stock cocos2d-x ignores.
pub const EXTRA: Color32 = Color32::from_rgb(255, 170, 70);
pub const ACCENT: Color32 = Color32::from_rgb(110, 190, 255);
pub const WARNING: Color32 = Color32::from_rgb(245, 215, 110);
pub const ERROR: Color32 = Color32::from_rgb(255, 125, 115);
/// The same as `quadspark render`'s.
pub const BACKGROUND: [u8; 3] = [0x20, 0x20, 0x28];

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.slider_rail_height = 4.0;
        style.interaction.selectable_labels = false;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(195);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(210);
        style.visuals.weak_text_color = Some(Color32::from_gray(145));
    });
}

/// The mark of something that stock cocos2d-x ignores. It is filled if that is in use.
pub fn mark_extra(painter: &Painter, center: Pos2, is_used: bool) {
    let fill = if is_used { EXTRA } else { Color32::TRANSPARENT };
    painter.circle(center, 3.0, fill, Stroke::new(1.0, EXTRA.gamma_multiply(if is_used { 1.0 } else { 0.6 })));
}
