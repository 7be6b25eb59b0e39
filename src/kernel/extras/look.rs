//! Takes a tile from its columns to the writer when extras change how it looks.

use super::{Extended, curves, spin_towards};
use crate::kernel::destination::Destination;
use crate::kernel::sprite::{Pose, diagonals};
use crate::kernel::stage::Stages;
use crate::kernel::store::column;
use crate::kernel::view::{Matrix, minus, plus};
use crate::kernel::write::Source;
use crate::lanes::math;
use crate::lanes::{Bits, Lanes, Register, Results, Scratch};
use crate::{DrawOrder, EmitterMode};

/// A tile as the writer needs it.
#[derive(Clone, Copy)]
struct Finished<'a> {
    /// Quads, or instances in the first five.
    sprites: Results<'a, 7>,
    rects: Results<'a, 4>,
}

impl<L: Lanes> Source<L> for Finished<'_> {
    #[inline(always)]
    fn quad(&self, vector: usize) -> [L; 7] {
        self.sprites.get(vector)
    }

    #[inline(always)]
    fn rect(&self, vector: usize) -> [L; 4] {
        self.rects.get(vector)
    }
}

#[derive(Clone, Copy)]
struct Look<'a, L> {
    stages: Stages<'a, L>,
    extended: &'a Extended,
}

#[inline(always)]
pub(in crate::kernel) fn send<L: Register>(stages: Stages<L::Wide>, extended: &Extended, mut destination: Destination) {
    let (look, extras, config) = (Look { stages, extended }, &extended.settings, &stages.rules.config);
    let (tile, vectors) = (stages.tile, stages.tile.vectors());
    let (mut sprites, mut rects, mut spins, mut shades) =
        (Scratch::new(), Scratch::new(), Scratch::new(), Scratch::new());
    let spins = spins.fill(
        vectors,
        #[inline(always)]
        |vector| [look.spin(vector)],
    );
    let shades = shades.fill(
        vectors,
        #[inline(always)]
        |vector| extended.curves.shade(extras, tile, vector, config.opacity_modify_rgb).to_words(),
    );
    let as_instances = destination.takes_instances();
    let turns = stages.features.spin || extras.face_velocity;
    let mut sprites = sprites.fill_mut(
        vectors,
        #[inline(always)]
        |vector| {
            let ([spin], [half_size, color]) = (spins.get::<L::Wide>(vector), shades.get::<L::Wide>(vector));
            let (matrix, [x, y]) = look.place(vector);
            if as_instances {
                let pose = Pose::of(matrix, stages.rules.view.y_down);
                let frame = math::round_to_bits(curves::frame(extras, tile, vector));
                let rotation_and_frame = Lanes::from_bits(pose.rotation(spin).join_halves(frame));
                return [x, y, half_size * pose.scale, rotation_and_frame, color, x, x];
            }
            let turn = if turns { Some(math::rough_sin_cos(spin)) } else { None };
            let [left, right] = diagonals(half_size, config.aspect_ratio, turn);
            let (left, right) = (matrix.apply(left), matrix.apply(right));
            [x, y, left[0], left[1], right[0], right[1], color]
        },
    );
    let mut rects = rects.fill_mut(
        if as_instances { 0 } else { vectors },
        #[inline(always)]
        |vector| match extras.has_atlas() {
            true => curves::frame_rect(extras, config.texture_rect, curves::frame(extras, tile, vector)),
            false => Matrix::<L::Wide>::splat(config.texture_rect).0,
        },
    );
    if extras.draw_order == DrawOrder::NewestFirst {
        sprites.reverse(destination.count());
        rects.reverse(destination.count());
        destination.mirror();
    }
    let finished = &Finished { sprites: sprites.results(), rects: rects.results() };
    let tile = tile.with_lanes::<L>(destination.count());
    if as_instances {
        destination.send_instances(
            tile,
            #[inline(always)]
            |vector| {
                let [x, y, size, rotation_and_frame, color, ..] = finished.sprites.get(vector);
                [x, y, size, rotation_and_frame, color]
            },
        );
    } else {
        destination.send_quads(tile, finished);
    }
}

impl<L: Lanes> Look<'_, L> {
    /// Degrees clockwise.
    #[inline(always)]
    fn spin(self, vector: usize) -> L {
        let Stages { tile, rules, features, .. } = self.stages;
        let spin = if features.spin { tile.column(column::SPIN[0]).get(vector) } else { L::zero() };
        if !self.extended.settings.face_velocity {
            return spin;
        }
        let flip = L::splat(rules.config.y_coord_flipped as f32);
        let [x, y] = match (rules.config.emitter_mode, tile.pair(column::VELOCITY).get(vector)) {
            (EmitterMode::Gravity, [x, y]) => [x * flip, y * flip],
            (EmitterMode::Radius, [turning, widening]) => {
                let [angle, radius] = tile.pair(column::POSITION).get(vector);
                let [sine, cosine] = math::sin_cos(angle);
                let sideways = (turning * radius).clamp(-1e30, 1e30);
                [sine * sideways - cosine * widening, (cosine * sideways + sine * widening) * flip.negate()]
            }
        };
        spin + spin_towards([x, y])
    }

    /// The matrix from each particle's axes to the output's, and its centre there.
    #[inline(always)]
    fn place(self, vector: usize) -> (Matrix<L>, [L; 2]) {
        let (stages, view, world) = (self.stages, &self.stages.rules.view, &self.extended.world);
        let movement_to_output = Matrix::splat(world.movement_to_output);
        let matrix = if world.keeps_orientation {
            movement_to_output.after(Matrix(stages.tile.get(column::ORIENTATION, vector)))
        } else {
            Matrix::splat(view.node_to_output.unwrap_or([1.0, 0.0, 0.0, 1.0]))
        };
        let shift = movement_to_output.apply(minus(stages.origin(vector), L::splat2(view.origin)));
        (matrix, plus(matrix.apply(stages.position(vector)), plus(shift, L::splat2(view.translation))))
    }
}
