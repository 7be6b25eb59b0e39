//! The editor of a curve.

use eframe::egui::emath::RectTransform;
use eframe::egui::{Align2, Color32, FontId, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};
use quadspark::config::Settings;

use super::field::{named, short, usual_range};
use super::list::Stops;
use crate::edit::theme::ACCENT;

const HEIGHT: f32 = 104.0;

pub fn show<T: Settings + Default, const N: usize>(ui: &mut Ui, stops: &mut Stops<T, N>) {
    let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width() - 8.0, HEIGHT), Sense::click());
    let plot = frame.shrink(9.0).with_min_x(frame.left() + 30.0);
    let (low, high) = usual_range(stops.value);
    let values = || (0..stops.count()).map(|index| stops.get(index, 0));
    let (low, high) = (values().fold(low as f32, f32::min), values().fold(high as f32, f32::max));
    let to_screen = RectTransform::from_to(Rect::from_min_max(pos2(0.0, high), pos2(1.0, low)), plot);
    let to_curve = |place| to_screen.inverse() * plot.clamp(place);

    let painter = ui.painter_at(frame);
    painter.rect_filled(frame, 3.0, ui.visuals().extreme_bg_color);
    for level in [low, 0.0, 1.0, high] {
        let y = (to_screen * pos2(0.0, level)).y;
        painter.hline(plot.x_range(), y, Stroke::new(1.0, Color32::from_gray(55)));
        let (place, font) = (pos2(plot.left() - 9.0, y), FontId::proportional(10.0));
        painter.text(place, Align2::RIGHT_CENTER, short(level.into()), font, ui.visuals().weak_text_color());
    }
    let points = Vec::from_iter((0..stops.count()).map(|index| to_screen * pos2(stops.at(index), stops.get(index, 0))));
    let [first, last] = [(plot.left(), 0), (plot.right(), points.len() - 1)].map(|(x, index)| pos2(x, points[index].y));
    let mut line = [&[first], &points[..], &[last]].concat();
    line.dedup();
    painter.line(line, Stroke::new(2.0, ACCENT));

    for (index, point) in points.into_iter().enumerate() {
        let Some(grip) = stops.grip(ui, index, point) else { return };
        let fill = if index == stops.selected(ui) { Color32::WHITE } else { ACCENT };
        painter.circle_filled(point, if grip.hovered() { 6.5 } else { 5.0 }, fill);
        if let Some(place) = grip.interact_pointer_pos().filter(|_| grip.drag_delta() != Vec2::ZERO) {
            stops.move_to(index, to_curve(place).x);
            stops.set(index, 0, to_curve(place).y);
        }
    }
    let response = named(response, &format!("{} curve", stops.name));
    if let Some(place) = response.interact_pointer_pos().filter(|_| response.clicked())
        && let Some(index) = stops.insert(ui, to_curve(place).x)
    {
        stops.set(index, 0, to_curve(place).y);
    }
}
