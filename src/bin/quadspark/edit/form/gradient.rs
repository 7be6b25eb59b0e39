//! The editor of a gradient.

use eframe::egui::{Color32, Mesh, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};
use quadspark::config::Settings;

use super::field::named;
use super::list::Stops;

const BAR_HEIGHT: f32 = 28.0;
const CHECK: f32 = 7.0;

pub fn show<T: Settings + Default, const N: usize>(ui: &mut Ui, stops: &mut Stops<T, N>) {
    let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width() - 8.0, BAR_HEIGHT + 14.0), Sense::click());
    let bar = frame.shrink2(vec2(10.0, 0.0)).with_max_y(frame.top() + BAR_HEIGHT);
    let share_at = |x: f32| ((x - bar.left()) / bar.width()).clamp(0.0, 1.0);
    let stop = |index| {
        let [red, green, blue, alpha] = [0, 1, 2, 3].map(|channel| (stops.get(index, channel) * 255.0).round() as u8);
        let colors = [Color32::from_rgba_unmultiplied(red, green, blue, alpha), Color32::from_rgb(red, green, blue)];
        (bar.left() + stops.at(index) * bar.width(), colors)
    };
    let points = Vec::from_iter((0..stops.count()).map(stop));

    checks(ui, bar);
    let mut mesh = Mesh::default();
    let ends = [(bar.left(), points[0].1), (bar.right(), points[points.len() - 1].1)];
    for (index, (x, [color, _])) in (0..).zip([&ends[..1], &points, &ends[1..]].concat()) {
        mesh.colored_vertex(pos2(x, bar.top()), color);
        mesh.colored_vertex(pos2(x, bar.bottom()), color);
        if index > 0 {
            mesh.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            mesh.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    ui.painter().add(mesh);

    for (index, (x, [_, opaque])) in points.into_iter().enumerate() {
        let center = pos2(x, bar.bottom() + 4.0);
        let Some(grip) = stops.grip(ui, index, center) else { return };
        let radius = if index == stops.selected(ui) { 8.0 } else { 5.5 };
        ui.painter().circle(center, radius, Color32::BLACK, Stroke::new(1.5, Color32::WHITE));
        ui.painter().circle_filled(center, radius - 1.5, opaque);
        if let Some(place) = grip.interact_pointer_pos().filter(|_| grip.drag_delta() != Vec2::ZERO) {
            stops.move_to(index, share_at(place.x));
        }
    }
    let response = named(response, &format!("{} gradient", stops.name));
    if let Some(place) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        stops.insert(ui, share_at(place.x));
    }
}

/// What shows through where the alpha is low.
fn checks(ui: &Ui, bar: Rect) {
    let painter = ui.painter_at(bar);
    painter.rect_filled(bar, 0.0, Color32::from_gray(40));
    for column in 0..(bar.width() / CHECK).ceil() as usize {
        for row in (column % 2..(BAR_HEIGHT / CHECK) as usize).step_by(2) {
            let corner = bar.min + vec2(column as f32, row as f32) * CHECK;
            painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(CHECK)), 0.0, Color32::from_gray(80));
        }
    }
}
