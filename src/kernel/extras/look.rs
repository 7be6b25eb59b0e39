//! Takes a tile from its columns to the writer when extras change how it looks.

use super::atlas::{self, Grid};
use super::{Extended, spin_towards};
use crate::kernel::destination::Destination;
use crate::kernel::sprite::{Pose, diagonals};
use crate::kernel::stage::Stages;
use crate::kernel::store::column;
use crate::kernel::view::{Matrix, View, minus, plus};
use crate::kernel::write::Source;
use crate::lanes::{Bits, Lanes, Register, Results, Scratch, math};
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

#[inline(always)]
pub(in crate::kernel) fn send<L: Register>(stages: Stages<L::Wide>, extended: &Extended, mut destination: Destination) {
    let (extras, config, y_down) = (&extended.settings, &stages.rules.config, stages.rules.view.y_down);
    let (tile, vectors, as_instances) = (stages.tile, stages.tile.vectors(), destination.takes_instances());
    let (mut spins, mut shades, mut frames) = (Scratch::new(), Scratch::new(), Scratch::new());
    let turns = stages.features.spin || extras.face_velocity;
    let spins = spins.fill(
        if turns { vectors } else { 0 },
        #[inline(always)]
        |vector| [spin(stages, extras.face_velocity, vector)],
    );
    let shades = extended.curves.shades(tile, config.opacity_modify_rgb, &mut shades);
    let frames = if extras.has_atlas() { Some(atlas::frames(extras, tile, &mut frames)) } else { None };

    let (mut sprites, mut rects) = (Scratch::new(), Scratch::new());
    let (placing, aspect_ratio) = (Placing::of(stages, extended), config.aspect_ratio);
    let mut sprites = sprites.fill_mut(
        vectors,
        #[inline(always)]
        |vector| {
            let ([half_size, color], (matrix, [x, y])) = (shades.get::<L::Wide>(vector), placing.place(vector));
            let [spin] = if turns { spins.get(vector) } else { [Lanes::zero()] };
            if as_instances {
                let pose = Pose::of(matrix.unwrap_or(Matrix::splat(View::UNTURNED)), y_down);
                let [frame]: [L::Wide; 1] =
                    if let Some(frames) = frames { frames.get(vector) } else { [Lanes::zero()] };
                let rotation_and_frame = Lanes::from_bits(pose.rotation(spin).join_halves(math::round_to_bits(frame)));
                return [x, y, half_size * pose.scale, rotation_and_frame, color, x, x];
            }
            let turn = if turns { Some(math::rough_sin_cos(spin)) } else { None };
            let [mut left, mut right] = diagonals(half_size, aspect_ratio, turn);
            if let Some(matrix) = matrix {
                (left, right) = (matrix.apply(left), matrix.apply(right));
            }
            [x, y, left[0], left[1], right[0], right[1], color]
        },
    );
    let (grid, whole) = (Grid::new(extras, config.texture_rect), Matrix::<L::Wide>::splat(config.texture_rect).0);
    let mut rects = rects.fill_mut(
        if as_instances { 0 } else { vectors },
        #[inline(always)]
        |vector| if let Some(frames) = frames { grid.rect(frames.get::<L::Wide>(vector)[0]) } else { whole },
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

/// Degrees clockwise.
#[inline(always)]
fn spin<L: Lanes>(Stages { tile, rules, features, .. }: Stages<L>, face_velocity: bool, vector: usize) -> L {
    let spin = if features.spin { tile.column(column::SPIN[0]).get(vector) } else { L::zero() };
    if !face_velocity {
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

/// Takes particles from their own axes to the output's.
#[derive(Clone, Copy)]
struct Placing<'a, L> {
    stages: Stages<'a, L>,
    keeps_orientation: bool,
    node_to_output: Option<[f32; 4]>,
    movement_to_output: Matrix<L>,
    /// Where particles with the shared origin are counted from.
    shared_offset: [L; 2],
}

impl<'a, L: Lanes> Placing<'a, L> {
    #[inline(always)]
    fn of(stages: Stages<'a, L>, Extended { world, .. }: &Extended) -> Self {
        let (node_to_output, keeps_orientation) = (stages.rules.view.node_to_output, world.keeps_orientation);
        let movement_to_output = Matrix::splat(world.movement_to_output);
        let placing =
            Self { stages, keeps_orientation, node_to_output, movement_to_output, shared_offset: [L::zero(); 2] };
        Self { shared_offset: placing.offset(L::splat2(stages.shared_origin)), ..placing }
    }

    #[inline(always)]
    fn offset(&self, origin: [L; 2]) -> [L; 2] {
        let view = &self.stages.rules.view;
        plus(self.movement_to_output.apply(minus(origin, L::splat2(view.origin))), L::splat2(view.translation))
    }

    /// Each particle's matrix, unless it changes nothing, and its centre.
    #[inline(always)]
    fn place(&self, vector: usize) -> (Option<Matrix<L>>, [L; 2]) {
        let stages = self.stages;
        let position = stages.position(vector);
        let offset = if stages.features.trail { self.offset(stages.origin(vector)) } else { self.shared_offset };
        let matrix = match self.node_to_output {
            _ if self.keeps_orientation => {
                self.movement_to_output.after(Matrix(stages.tile.get(column::ORIENTATION, vector)))
            }
            Some(matrix) => Matrix::splat(matrix),
            None => return (None, plus(position, offset)),
        };
        (Some(matrix), plus(matrix.apply(position), offset))
    }
}
