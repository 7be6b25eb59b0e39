//! A collider in the form that a step tests moves against.
//!
//! A move is stopped a skin's width short of a surface, and counts as touching it from somewhat closer than that. So
//! rounding can neither carry a particle through a line nor make one that slides along it stick.

use crate::config::{Collider, ColliderRole, ColliderShape};
use crate::simd::geometry::{direction, dot, left_of, minus, pair_if_less, plus, times};
use crate::simd::math::{self, RADIANS_PER_DEGREE};
use crate::simd::{Lanes, Portable};

/// The skin near the origin, in points, and what each point of distance adds: a few times the rounding there.
const SKIN: f32 = 0.02;
const SKIN_PER_POINT: f32 = 2e-6;
/// The time of a contact that does not happen.
const NEVER: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    shape: ColliderShape,
    pub kills: bool,
    /// Whether it acts on particles outside it, rather than inside.
    is_inverted: bool,
    center: [f32; 2],
    /// The direction of its own x axis, which a line lies along.
    axis: [f32; 2],
    /// Half its extent along each of its axes.
    half: [f32; 2],
    /// What its own size and place add to the skin, along each.
    slack: [f32; 2],
    /// The least x, y, -x and -y at which it acts.
    least: [f32; 4],
}

/// Particles' straight moves.
#[derive(Clone, Copy)]
pub(crate) struct Move<L> {
    pub start: [L; 2],
    pub way: [L; 2],
}

impl<L: Lanes> Move<L> {
    #[inline(always)]
    pub fn skin(self) -> L {
        let extent = self.start[0].abs() + self.start[1].abs() + self.way[0].abs() + self.way[1].abs();
        L::splat(SKIN) + extent * L::splat(SKIN_PER_POINT)
    }

    /// The centre and radius of a disc that holds it, skin and all.
    #[inline(always)]
    pub fn disc(self) -> ([L; 2], L) {
        let half = times(self.way, L::splat(0.5));
        (plus(self.start, half), half[0].abs() + half[1].abs() + self.skin())
    }
}

/// Where moves first touch something.
#[derive(Clone, Copy)]
pub(crate) struct Contact<L> {
    /// The share of the move. Above 1 if there is none.
    pub time: L,
    /// A unit vector to the side that particles belong on.
    pub normal: [L; 2],
    /// How far along it a particle must go from there to be clear.
    pub depth: L,
}

impl<L: Lanes> Contact<L> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { time: L::splat(NEVER), normal: [L::zero(); 2], depth: L::zero() }
    }

    /// With a flat face that the move starts `distance` in front of.
    #[inline(always)]
    fn of_face(normal: [L; 2], distance: L, way: [L; 2], skin: L) -> Self {
        let time = ((distance - skin) / dot(normal, way).negate().max(L::splat(1e-12))).clamp(0.0, 1.0);
        Self { time, normal, depth: (skin * L::splat(0.75) - distance).max(L::zero()) }
    }

    #[inline(always)]
    pub fn if_less(self, a: L, b: L) -> Self {
        Self { time: a.if_less(b, self.time, L::splat(NEVER)), ..self }
    }

    /// This one, except where the other comes sooner.
    #[inline(always)]
    pub fn or_sooner(self, other: Self) -> Self {
        let normal = pair_if_less(other.time, self.time, other.normal, self.normal);
        Self { time: self.time.min(other.time), normal, depth: other.time.if_less(self.time, other.depth, self.depth) }
    }
}

impl Default for Obstacle {
    fn default() -> Self {
        let (shape, zeros, least) = (ColliderShape::Line, [0.0; 2], [0.0; 4]);
        Self { shape, kills: false, is_inverted: false, center: zeros, axis: zeros, half: zeros, slack: zeros, least }
    }
}

impl Obstacle {
    #[inline(never)]
    pub fn of(&Collider { shape, role, position, end, radius, size, angle }: &Collider) -> Self {
        let first = |lanes: Portable| lanes.lanes()[0];
        let (center, axis, half) = match shape {
            ColliderShape::Line => {
                let (axis, length) = direction(
                    minus(Portable::splat2(end), Portable::splat2(position)),
                    1e-20,
                    Portable::splat2([1.0, 0.0]),
                );
                ([0, 1].map(|axis| 0.5 * (position[axis] + end[axis])), axis.map(first), [0.5 * first(length), 0.0])
            }
            ColliderShape::Circle => (position, [1.0, 0.0], [radius; 2]),
            ColliderShape::Box if angle == 0.0 => (position, [1.0, 0.0], size.map(|side| 0.5 * side)),
            ColliderShape::Box => {
                let [sine, cosine] = math::sin_cos(Portable::splat(angle * RADIANS_PER_DEGREE)).map(first);
                (position, [cosine, sine], size.map(|side| 0.5 * side))
            }
        };
        let reach = |[x, y]: [f32; 2], half: f32| (center[0] * x).abs() + (center[1] * y).abs() + half;
        let slack = [reach(axis, half[0]), reach([axis[1], axis[0]], half[1])].map(|reach| reach * SKIN_PER_POINT);
        let kills = matches!(role, ColliderRole::KillInside | ColliderRole::KillOutside);
        let is_inverted = matches!(role, ColliderRole::Container | ColliderRole::KillOutside);
        let is_inverted = is_inverted && shape != ColliderShape::Line;
        let [width, height] = [axis, [axis[1], axis[0]]].map(|[x, y]| match is_inverted {
            true => f32::INFINITY,
            false => (x * half[0]).abs() + (y * half[1]).abs() + 2.0 * (slack[0] + slack[1]),
        });
        let least = [center[0] - width, center[1] - height, -center[0] - width, -center[1] - height];
        Self { shape, kills, is_inverted, center, axis, half, slack, least }
    }

    /// Whether it may act in a box with this greatest x, y, -x and -y.
    #[inline(always)]
    pub fn reaches(&self, most: Portable) -> bool {
        Portable::from_array(self.least).at_most(most) == 0b1111
    }

    #[inline(always)]
    fn along_axes<L: Lanes>(&self, vector: [L; 2]) -> [L; 2] {
        let axis = L::splat2(self.axis);
        [dot(vector, axis), dot(vector, left_of(axis))]
    }

    /// Above zero where nothing in a disc can touch it. It is far cheaper than `contact`.
    #[inline(always)]
    pub fn gap<L: Lanes>(&self, (center, radius): ([L; 2], L)) -> L {
        let (offset, [width, height]) = (minus(center, L::splat2(self.center)), self.half);
        let sign = if self.is_inverted { -1.0 } else { 1.0 };
        let reach = (radius + L::splat(self.slack[0].max(self.slack[1]))) * L::splat(sign);
        let outside = if self.shape == ColliderShape::Circle {
            let limit = (L::splat(width) + reach).max(L::zero());
            dot(offset, offset) - limit * limit
        } else {
            let [x, y] = self.along_axes(offset);
            (x.abs() - L::splat(width)).max(y.abs() - L::splat(height)) - reach
        };
        outside * L::splat(sign)
    }

    /// A move touches it if it comes within `margin`, a share of the skin.
    #[inline(always)]
    pub fn contact<L: Lanes>(&self, moves: Move<L>, margin: f32) -> Contact<L> {
        let (start, way) = (self.along_axes(minus(moves.start, L::splat2(self.center))), self.along_axes(moves.way));
        let (local, skin) = (Move { start, way }, plus([moves.skin(); 2], L::splat2(self.slack)));
        let (half, margin) = (L::splat2(self.half), L::splat(margin));
        let contact = match (self.shape, self.is_inverted) {
            (ColliderShape::Line, _) => line(local, half[0], skin, margin),
            (ColliderShape::Circle, false) => disc(local, half[0], skin[0].max(skin[1]), margin),
            (ColliderShape::Circle, true) => bowl(local, half[0], skin[0].max(skin[1]), margin),
            (ColliderShape::Box, false) => block(local, half, skin, margin),
            (ColliderShape::Box, true) => {
                walls(local, half, skin, margin, 0).or_sooner(walls(local, half, skin, margin, 1))
            }
        };
        let ([x, y], axis) = (contact.normal, L::splat2(self.axis));
        let depth = if self.kills { L::zero() } else { contact.depth };
        Contact { time: contact.time, normal: plus(times(axis, x), times(left_of(axis), y)), depth }
    }
}

#[inline(always)]
fn sign<L: Lanes>(value: L) -> L {
    L::splat(1.0).flip_sign(value)
}

#[inline(always)]
fn line<L: Lanes>(Move { start: [x, y], way }: Move<L>, half: L, skin: [L; 2], margin: L) -> Contact<L> {
    // Only a particle that was born on the line is this close. It belongs to the side that it is going to.
    let side = sign(y.abs().if_less(skin[1] * L::splat(0.05), y + way[1], y));
    let (distance, nearing) = (y * side, (way[1] * side).negate());
    let contact = Contact::of_face([L::zero(), side], distance, way, skin[1]);
    // A grazing move may enter the skin beyond an end, and cross the line within it.
    let crossing = (distance / nearing.max(L::splat(1e-12))).clamp(0.0, 1.0);
    let [first, last] = [contact.time, crossing].map(|time| x + way[0] * time);
    let beyond = first.min(last).max(first.max(last).negate());
    contact.if_less(distance - nearing, skin[1] * margin).if_less(beyond, half + skin[0])
}

#[inline(always)]
fn block<L: Lanes>(Move { start, way }: Move<L>, half: [L; 2], skin: [L; 2], margin: L) -> Contact<L> {
    let [[enter_x, leave_x], [enter_y, leave_y]] = [0, 1].map(|axis| {
        let (reach, ahead) = (half[axis] + skin[axis] * margin, start[axis].flip_sign(way[axis]).negate());
        let pace = L::splat(1.0) / way[axis].abs().max(L::splat(1e-12));
        [(ahead - reach) * pace, (ahead + reach) * pace]
    });
    let (enter, leave) = (enter_x.max(enter_y), leave_x.min(leave_y));
    // From outside, the face is the last that the move passes. From inside, it is the nearest.
    let distances = minus([start[0].abs(), start[1].abs()], half);
    let [for_x, for_y] = pair_if_less(enter, L::zero(), distances, [enter_x, enter_y]);
    let normal = pair_if_less(for_y, for_x, [sign(start[0]), L::zero()], [L::zero(), sign(start[1])]);
    let [distance, skin] = pair_if_less(for_y, for_x, [distances[0], skin[0]], [distances[1], skin[1]]);
    Contact::of_face(normal, distance, way, skin).if_less(enter.max(L::zero()), leave.min(L::splat(1.0)))
}

/// The two walls across one axis of a box, from inside.
#[inline(always)]
fn walls<L: Lanes>(Move { start, way }: Move<L>, half: [L; 2], skin: [L; 2], margin: L, axis: usize) -> Contact<L> {
    let (end, mut normal) = (start[axis] + way[axis], [L::zero(); 2]);
    normal[axis] = sign(end).negate();
    let contact = Contact::of_face(normal, half[axis] + start[axis] * normal[axis], way, skin[axis]);
    contact.if_less(half[axis] - end.abs(), skin[axis] * margin)
}

/// When a move's line is nearest to the origin, and how long before and after that it is within `radius`.
#[inline(always)]
fn chord<L: Lanes>(Move { start, way }: Move<L>, radius: L) -> [L; 2] {
    let per_square = L::splat(1.0) / dot(way, way).max(L::splat(1e-18));
    let nearest = (dot(start, way) * per_square).negate();
    let point = plus(start, times(way, nearest));
    [nearest, ((radius * radius - dot(point, point)).max(L::zero()) * per_square).sqrt()]
}

#[inline(always)]
fn outwards<L: Lanes>(Move { start, way }: Move<L>, time: L) -> ([L; 2], L) {
    direction(plus(start, times(way, time)), 1e-20, L::splat2([0.0, 1.0]))
}

#[inline(always)]
fn disc<L: Lanes>(moves: Move<L>, radius: L, skin: L, margin: L) -> Contact<L> {
    let [nearest, span] = chord(moves, radius + skin);
    let (time, closest) =
        ((nearest - span).clamp(0.0, 1.0), plus(moves.start, times(moves.way, nearest.clamp(0.0, 1.0))));
    let ((normal, distance), limit) = (outwards(moves, time), radius + skin * margin);
    Contact { time, normal, depth: (radius + skin - distance).max(L::zero()) }
        .if_less(dot(closest, closest), limit * limit)
}

/// A circle from inside.
#[inline(always)]
fn bowl<L: Lanes>(moves @ Move { start, way }: Move<L>, radius: L, skin: L, margin: L) -> Contact<L> {
    let [inner, rim, limit] = [skin, skin + skin, skin * margin].map(|less| (radius - less).max(L::zero()));
    let ([nearest, span], end) = (chord(moves, inner), plus(start, way));
    // Any move along the rim leaves it at once, so that one is made whole and then brought back.
    let time = dot(start, start).if_less(rim * rim, (nearest + span).clamp(0.0, 1.0), L::splat(1.0));
    let (normal, distance) = outwards(moves, time);
    let contact = Contact { time, normal: normal.map(Lanes::negate), depth: (distance - inner).max(L::zero()) };
    contact.if_less(limit * limit, dot(end, end))
}
