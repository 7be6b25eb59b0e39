//! A ribbon behind each particle.
//!
//! All of a system's particles note their positions at the same moments, each time over the oldest note. So the notes are
//! columns like any other, and none is ever moved along.

use super::{Four, LEAST_SQUARE, Style, in_node_space};
use crate::config::{DrawOrder, Extras, FeatureSettings, MAX_SEGMENTS, RibbonMode};
use crate::features::feature::OwnColumns;
use crate::output::Joint;
use crate::particles::column;
use crate::sim::{Births, Canvas, History, HookSet, Step, Tile, look};
use crate::simd::geometry::{between, bounded, direction, minus};
use crate::simd::{Lanes, Register};

#[derive(Clone, Default)]
pub(super) struct Track {
    /// As many as there are notes in use. 0 without such a ribbon.
    segments: usize,
    /// The seconds that the ribbon covers, and those between notes.
    length: f32,
    interval: f32,
    notes: [OwnColumns<2>; MAX_SEGMENTS],
}

/// Where one of a ribbon's points is found.
#[derive(Clone, Copy)]
struct Point {
    /// It lies `share` of the way from the position in the first columns to that in the second.
    columns: [[usize; 2]; 2],
    share: f32,
    /// How many seconds ago the particle was there.
    seconds: f32,
}

impl Track {
    pub fn configure(&mut self, extras: &Extras, FeatureSettings { ribbon, interpolation, .. }: &FeatureSettings) {
        self.segments = if ribbon.mode == RibbonMode::Behind { ribbon.segments as usize } else { 0 };
        // What is drawn between fixed steps is up to a step older.
        let span = ribbon.length + if interpolation.is_on { extras.fixed_step } else { 0.0 };
        (self.length, self.interval) = (ribbon.length, span / (ribbon.segments - 1) as f32);
    }

    pub fn claim_columns(&mut self, added: &mut u8) {
        self.notes[..self.segments].iter_mut().for_each(|note| note.claim(true, added));
    }

    pub fn has_columns(&self) -> bool {
        self.notes[0].get().is_some()
    }

    pub fn original_of(&self, column: usize) -> Option<usize> {
        self.notes.iter().find_map(|note| note.position(column)).map(|axis| column::POSITION[axis])
    }

    #[inline(always)]
    pub fn start<L: Register>(&self, births: &Births) {
        for note in self.notes.iter().map_while(|note| note.get()) {
            births.for_each::<L>(
                #[inline(always)]
                |_, slots| slots.set(note, slots.get(column::POSITION)),
            );
        }
    }

    /// The number of the last note that is due by `time`, and the intervals since.
    fn phase(&self, time: f64) -> (i64, f32) {
        let intervals = time / f64::from(self.interval);
        (intervals as i64, ((intervals - intervals as i64 as f64) as f32).min(1.0))
    }

    fn note(&self, number: i64) -> [usize; 2] {
        self.notes[number.rem_euclid(self.segments as i64) as usize].get().unwrap_or(column::POSITION)
    }

    /// The notes that fall in a step, each with the share of the step that has passed by then.
    fn due(&self, step: &Step) -> impl Iterator<Item = ([usize; 2], f32)> {
        let (time, dt) = (step.history.time, step.seconds.whole);
        let ((before, _), (last, since)) = (self.phase(time), self.phase(time + f64::from(dt)));
        (0..(last - before).min(self.segments as i64)).map(move |back| {
            (self.note(last - back), (1.0 - (since + back as f32) * self.interval / dt).clamp(0.0, 1.0))
        })
    }

    #[inline(never)]
    pub fn before_move(&self, tile: &Tile<Four>, step: &Step) {
        self.due(step).for_each(|(note, _)| tile.copy_positions(note));
    }

    #[inline(never)]
    pub fn after_move(&self, tile: &Tile<Four>, step: &Step) {
        for (note, share) in self.due(step) {
            let (notes, positions) = (tile.span.pair(note), tile.span.pair(column::POSITION));
            for vector in 0..tile.vectors() {
                notes.set(vector, between(notes.get(vector), positions.get(vector), Four::splat(share)));
            }
        }
    }

    /// From the head to the tail: the particle, each note, and the place between the last two where the length ends.
    fn points(&self, history: &History) -> [Point; MAX_SEGMENTS + 1] {
        let (last, since) = self.phase(history.time);
        let back = ((self.length + history.lag) / self.interval - since).max(0.0);
        let newer = (back as usize).min(self.segments - 2) as i64;
        let columns = [self.note(last - newer), self.note(last - newer - 1)];
        let tail = Point { columns, share: (back - newer as f32).min(1.0), seconds: self.length };
        std::array::from_fn(|point| match (since + point as f32 - 1.0) * self.interval - history.lag {
            seconds if point == 0 || seconds <= 0.0 => {
                Point { columns: [column::POSITION; 2], share: 0.0, seconds: 0.0 }
            }
            seconds if point >= self.segments || seconds >= self.length => tail,
            seconds => Point { columns: [self.note(last + 1 - point as i64); 2], share: 0.0, seconds },
        })
    }
}

pub(super) fn draw<H: HookSet>(track: &Track, style: &Style, canvas: &mut Canvas<H>) {
    let (features, segments, points) = (canvas.features, track.segments, track.points(canvas.history));
    let is_reversed = features.needs().order == DrawOrder::NewestFirst;
    canvas.each_tile(segments, |tile, first, sink| {
        for vector in 0..tile.vectors() {
            let (frame, (shade, rect)) = (tile.node_frame(vector), look(features, tile, vector));
            let (shade, mut way) = (in_node_space(shade, frame), [[Four::zero(); 2]; MAX_SEGMENTS + 1]);
            for (place, &Point { columns: [from, to], share, .. }) in way.iter_mut().zip(&points[..=segments]) {
                let mut position = tile.span.get(from, vector);
                if share > 0.0 {
                    position = between(position, tile.span.get(to, vector), Four::splat(share));
                }
                *place = frame.point(bounded(tile.position_from(position)));
            }
            // A young particle's ribbon is shorter, but whole.
            let per_second = Four::splat(1.0) / Lanes::clamp(tile.seconds_lived(vector), 1e-6, track.length);
            let (mut heading, mut joints, lanes) = ([Four::zero(); 2], [Joint::default(); 2], tile.count - 4 * vector);
            let particles = [0, 1, 2, 3].map(|lane| (4 * vector + lane).min(tile.count - 1));
            let ribbons = particles.map(|particle| if is_reversed { tile.count - 1 - particle } else { particle });
            for point in 0..=segments {
                // An end may lie all but on its neighbour, so it looks past that.
                let middle = point.max(1).min(segments - 1);
                heading = direction(minus(way[middle - 1], way[middle + 1]), LEAST_SQUARE, heading).0;
                let at = Lanes::min(Four::splat(points[point].seconds) * per_second, Four::splat(1.0));
                joints[point % 2] = style.joint([way[point], heading], at, shade, rect, tile.rules);
                if point > 0 {
                    // The tail is drawn first, so that the head covers it.
                    let places = ribbons.map(|ribbon| first + (ribbon + 1) * segments - point);
                    sink.send(&joints[point % 2], &joints[(point + 1) % 2], places, lanes);
                }
            }
        }
    });
}
