//! Where a straight move first meets a collider, found by trying points along it.

use quadspark::{Collider, ColliderRole, ColliderShape};

type Point = [f64; 2];

/// How far a point is from a collider's surface: below zero inside a circle or a box.
pub fn distance(collider: &Collider, [x, y]: Point) -> f64 {
    let ([cx, cy], [width, height]) = (collider.position.map(f64::from), collider.size.map(f64::from));
    let (x, y) = (x - cx, y - cy);
    match collider.shape {
        ColliderShape::Line => {
            let (ex, ey) = (f64::from(collider.end[0]) - cx, f64::from(collider.end[1]) - cy);
            let share = ((x * ex + y * ey) / (ex * ex + ey * ey)).clamp(0.0, 1.0);
            (x - ex * share).hypot(y - ey * share)
        }
        ColliderShape::Circle => x.hypot(y) - f64::from(collider.radius),
        ColliderShape::Box => {
            let (sine, cosine) = f64::from(collider.angle).to_radians().sin_cos();
            ((x * cosine + y * sine).abs() - width / 2.0).max((y * cosine - x * sine).abs() - height / 2.0)
        }
    }
}

/// The same, above zero on the side where particles may be.
pub fn clearance(collider: &Collider, point: Point) -> f64 {
    let is_inverted = matches!(collider.role, ColliderRole::Container | ColliderRole::KillOutside);
    distance(collider, point) * if is_inverted && collider.shape != ColliderShape::Line { -1.0 } else { 1.0 }
}

/// The share of a move at which it first comes within `margin` of a collider, and the normal there.
pub fn first_touch(collider: &Collider, start: Point, way: Point, margin: f64) -> Option<(f64, Point)> {
    let (mut time, length) = (0.0, way[0].hypot(way[1]));
    while time <= 1.0 {
        let [x, y] = [0, 1].map(|axis| start[axis] + way[axis] * time);
        let gap = clearance(collider, [x, y]) - margin;
        if gap < 1e-4 {
            let slope = |dx: f64, dy: f64| (clearance(collider, [x + dx, y + dy]) - gap - margin) / 1e-7;
            return Some((time, [slope(1e-7, 0.0), slope(0.0, 1e-7)]));
        }
        time += gap / length;
    }
    None
}

/// The velocity after a hit, by Newton's law of restitution and Coulomb's of friction.
pub fn rebound(velocity: Point, normal: Point, bounce: f64, friction: f64) -> Point {
    let (approach, along) =
        (-velocity[0] * normal[0] - velocity[1] * normal[1], velocity[1] * normal[0] - velocity[0] * normal[1]);
    let along = (along.abs() - friction * (1.0 + bounce) * approach).max(0.0).copysign(along);
    [normal[0] * approach * bounce - normal[1] * along, normal[1] * approach * bounce + normal[0] * along]
}
