//! What an Axmol node needs beyond a cocos2d-x one. `tests/axmol` has the real engine.

use std::ffi::c_void;
use std::ptr;

use quadspark::ffi::*;
use quadspark::{Config, Extras};

use crate::node::{ALPHA, LIFE, Node, SPEED_X, STEP, X, last_error};
use crate::quiet_node;

const SLOTS: usize = 8;
const RED: usize = 4;
const SPIN: usize = 14;

// Axmol's own arrays.
const SPAWN_SPIN: usize = 0;
const LIFETIME: usize = 1;
const HSV: usize = 2;
const FADE_IN: usize = 5;
const SCALE_IN: usize = 7;
const TIMER: usize = 9;

/// Four cells side by side, of which the last has a number out of turn.
static CELLS: [AxmolCell; 4] = [cell(0, 0.0), cell(1, 0.25), cell(2, 0.5), cell(70, 0.75)];

const fn cell(number: u16, left: f32) -> AxmolCell {
    AxmolCell { number, texture_rect: [left, 0.0, left + 0.25, 1.0] }
}

/// Counts the values that it gives, which go up by the node's `step`, or are all 0.6 if that is 0.
unsafe extern "C" fn draw(stream: *mut c_void, values: *mut f32, count: usize) {
    let (draws, step) = unsafe { &mut *stream.cast::<(&mut u32, f32)>() };
    for index in 0..count {
        unsafe { values.add(index).write(if *step == 0.0 { 0.6 } else { *step * **draws as f32 }) };
        **draws += 1;
    }
}

#[derive(Default)]
struct Added {
    floats: [[f32; SLOTS]; 11],
    numbers: [[u16; SLOTS]; 2],
    /// Which of `HSV`, `FADE_IN`, `SCALE_IN` and `TIMER` the node has.
    looks: Vec<usize>,
    mode: u32,
    /// The cells of its only animation, if it has one.
    sequence: Vec<u16>,
    draws: u32,
    step: f32,
}

struct Axmol {
    node: Node,
    added: Added,
}

impl Axmol {
    fn new(looks: &[usize]) -> Self {
        Self { node: quiet_node(SLOTS as u32), added: Added { looks: looks.to_vec(), ..Added::default() } }
    }

    fn animated(mode: AxmolAnimationMode, sequence: &[u16]) -> Self {
        let mut axmol = Self::new(&[TIMER]);
        (axmol.added.mode, axmol.added.sequence) = (mode as u32, sequence.to_vec());
        axmol
    }

    /// Adds a still particle at (x, 0), with these values in Axmol's own arrays.
    fn add(&mut self, x: f32, life: f32, values: &[(usize, f32)]) {
        let slot = self.node.count();
        self.node.add_particle(x, life);
        self.added.floats.iter_mut().for_each(|array| array[slot] = 0.0);
        for &(array, value) in values.iter().chain(&[(LIFETIME, life)]) {
            self.added.floats[array][slot] = value;
        }
    }

    fn call(&mut self, call: impl FnOnce(*mut Adapter, *mut NodeState, *const NodeMemory) -> Status) {
        let Added { floats, numbers, looks, mode, sequence, draws, step } = &mut self.added;
        let floats = floats.each_mut().map(|array| array.as_mut_ptr());
        let array =
            |first: usize, index: usize| if looks.contains(&first) { floats[first + index] } else { ptr::null_mut() };
        let animation =
            AxmolAnimation { number: 0, is_reversed: false, cells: sequence.as_ptr(), cell_count: sequence.len() };
        let described = AxmolLooks {
            slots: SLOTS,
            hsv: [0, 1, 2].map(|index| array(HSV, index)),
            fade_in: [0, 1].map(|index| array(FADE_IN, index)),
            scale_in: [0, 1].map(|index| array(SCALE_IN, index)),
            timer: [0, 1].map(|index| array(TIMER, index)),
            numbers: numbers.each_mut().map(|array| array.as_mut_ptr()),
            mode: *mode,
            is_reversed: false,
            cells: CELLS.as_ptr(),
            cell_count: CELLS.len(),
            animations: &animation,
            animation_count: usize::from(!sequence.is_empty()),
        };
        let looks = if looks.is_empty() { ptr::null() } else { &raw const described };
        let mut stream = (draws, *step);
        let (random, stream) = (Some(draw as _), ptr::from_mut(&mut stream).cast());
        let arrays =
            AxmolArrays { spawn_spins: floats[SPAWN_SPIN], lifetimes: floats[LIFETIME], looks, random, stream };
        self.node.axmol = &arrays;
        assert_eq!(self.node.call(call), Status::Ok, "{}", last_error());
        self.node.axmol = ptr::null();
    }

    /// Returns whether a death took the last particle.
    fn update_with(&mut self, births: usize, dt: f32) -> bool {
        let mut emptied = false;
        self.call(|m, node, memory| unsafe { qs_mirror_update_axmol(m, node, memory, births, dt, dt, &mut emptied) });
        emptied
    }

    fn update(&mut self, dt: f32) -> bool {
        self.update_with(0, dt)
    }

    fn hold(&mut self) {
        self.call(|mirror, node, memory| unsafe { qs_mirror_hold(mirror, node, memory) });
    }

    fn lend(&mut self) {
        self.call(|mirror, node, memory| unsafe { qs_mirror_lend(mirror, node, memory) });
    }

    fn colors(&self) -> Vec<[u8; 4]> {
        self.node.live().iter().map(|quad| quad.vertices[3].color).collect()
    }

    /// The left edge of each particle's cell.
    fn cells(&self) -> Vec<f32> {
        self.node.live().iter().map(|quad| quad.vertices[0].uv[0]).collect()
    }
}

fn take_births(node: &mut Node, dt: f32) -> i32 {
    let mut births = 0;
    assert_eq!(unsafe { qs_mirror_take_births(&mut node.members, dt, &mut births) }, Status::Ok);
    births
}

#[test]
fn births_follow_the_rate_the_capacity_and_the_duration() {
    let mut node = Node::new(Config { total_particles: 8, emission_rate: 4.0, duration: 9.0, ..Config::default() });
    assert_eq!([0.125, 0.125, 0.625, 5.0].map(|dt| take_births(&mut node, dt)), [0, 1, 2, 8]);
    node.members.count = 11;
    assert_eq!(take_births(&mut node, 1.0), -3);
    (node.members.count, node.members.clock.emit_counter) = (0, f32::NAN);
    assert_eq!((take_births(&mut node, 1.0), node.members.clock.emit_counter), (0, 0.0));
    assert_eq!((take_births(&mut node, 1.5), node.members.clock.active), (6, false));
    assert_eq!(take_births(&mut node, 1.0), 0);
}

#[test]
fn births_take_axmols_values_in_its_order() {
    let config = Config {
        life: 9.0,
        life_var: 0.0,
        pos_var: [100.0, 0.0],
        speed: 0.0,
        speed_var: 100.0,
        angle: 0.0,
        angle_var: 0.0,
        gravity: [0.0; 2],
        ..Config::default()
    };
    // Five births draw their x from values 5 to 9. Their speeds are every other one of the last ten.
    for (end_size, draws) in [(-1.0, 95), (2.0, 100)] {
        let mut axmol = Axmol::new(&[]);
        axmol.node.members.config = Config { total_particles: 8, emission_rate: 1000.0, end_size, ..config };
        axmol.add(1.0, 2.0, &[]);
        axmol.added.step = 0.005;
        assert!(!axmol.update_with(5, 1.0) && axmol.node.members.clock.active);
        assert_eq!((axmol.node.count(), axmol.added.draws), (6, draws));
        let value = |number: u32| 100.0 * (2.0 * (0.005 * number as f32) - 1.0);
        for (birth, [x, _]) in (0..5).zip(&axmol.node.centres()[1..]) {
            let expected = value(5 + birth) + value(draws - 9 + 2 * birth);
            assert!((x - expected).abs() < 1e-3, "birth {birth} is at {x}, not {expected}");
        }
        assert!(axmol.update(9.0) && !axmol.update(STEP));
    }
}

#[test]
fn a_spawn_angle_turns_a_particle_once() {
    let mut axmol = Axmol::new(&[]);
    axmol.add(0.0, 2.0, &[(SPAWN_SPIN, 90.0)]);
    for _ in 0..3 {
        axmol.update(STEP);
        let [x, y, _] = axmol.node.live()[0].vertices[0].position;
        assert!((x - 1.0).abs() < 1e-3 && (y - 1.0).abs() < 1e-3, "the top-left corner is at {x}, {y}");
        axmol.lend();
    }
    assert_eq!((axmol.node.arrays[SPIN][0], axmol.added.floats[SPAWN_SPIN][0]), (90.0, 0.0));
    assert!((axmol.added.floats[LIFETIME][0] - 2.0).abs() < 1e-5);
}

#[test]
fn holding_shows_new_particles_where_they_are() {
    let mut axmol = Axmol::new(&[]);
    axmol.add(5.0, 2.0, &[]);
    axmol.node.arrays[SPEED_X][0] = 1.0;
    axmol.hold();
    assert_eq!(axmol.node.centres(), [[5.0, 0.0]]);
}

#[test]
fn handing_over_keeps_the_particles_that_a_reset_has_killed() {
    let mut axmol = Axmol::new(&[]);
    axmol.add(5.0, 2.0, &[]);
    axmol.node.arrays[SPEED_X][0] = 1.0;
    axmol.update(1.0);
    axmol.node.reset_system();
    (7..9).for_each(|x| axmol.add(x as f32, 2.0, &[]));
    axmol.call(|mirror, node, memory| unsafe { qs_mirror_hand_over(mirror, node, memory) });
    assert_eq!([&axmol.node.arrays[X][..3], &axmol.node.arrays[LIFE][..3]], [[6.0, 7.0, 8.0], [0.0, 2.0, 2.0]]);
    axmol.update(STEP);
    assert_eq!(axmol.node.centres(), [[8.0, 0.0], [7.0, 0.0]]);
}

#[test]
fn fade_in_and_scale_in_go_with_a_particle_into_a_gap() {
    let mut axmol = Axmol::new(&[FADE_IN, SCALE_IN]);
    for (life, length) in [(0.5, 8.0), (9.0, 1.0), (9.0, 0.0), (9.0, 4.0), (9.0, 2.0)] {
        axmol.add(10.0, life, &[(FADE_IN + 1, length), (SCALE_IN + 1, 5.0 * length)]);
    }
    axmol.update(1.0);
    assert_eq!(axmol.colors().iter().map(|color| color[3]).collect::<Vec<_>>(), [127, 255, 0, 63]);
    for (quad, half) in axmol.node.live().iter().zip([0.5, 0.75, 0.0, 1.0 - 0.5_f32.sqrt()]) {
        let [x, y, _] = quad.vertices[2].position;
        assert!((x - 10.0 - half).abs() < 1e-5 && (y - half).abs() < 1e-5, "{x}, {y} for {half}");
    }
}

#[test]
fn hsv_turns_the_hue_and_replaces_the_rest() {
    let cases = [
        ([1.0, 0.0, 0.0], [120.0, 1.0, 1.0], [0, 255, 0]),
        // A negative hue is mirrored.
        ([1.0, 0.0, 0.0], [-120.0, 1.0, 1.0], [0, 255, 0]),
        ([0.2, 0.0, 0.2], [420.0, 0.5, 0.5], [127, 63, 63]),
        ([0.5, 0.5, 0.5], [30.0, -1.0, 1.0], [255, 127, 0]),
        ([0.5, 0.5, 0.500_001], [0.0, 1.0, 1.0], [0, 0, 255]),
        ([0.0, 1.0, 0.0], [0.0, 1.0, 1.5], [0, 126, 0]),
    ];
    let mut axmol = Axmol::new(&[HSV]);
    for (slot, (color, [hue, saturation, value], _)) in cases.into_iter().enumerate() {
        axmol.add(0.0, 9.0, &[(HSV, hue), (HSV + 1, saturation), (HSV + 2, value)]);
        (0..3).for_each(|channel| axmol.node.arrays[RED + channel][slot] = color[channel]);
    }
    for _ in 0..2 {
        axmol.update(STEP);
        assert_eq!(axmol.colors(), cases.map(|(_, _, [red, green, blue])| [red, green, blue, 255]));
        axmol.lend();
    }
}

#[test]
fn looks_that_come_later_find_the_colours_and_lifetimes() {
    let mut axmol = Axmol::new(&[]);
    axmol.add(0.0, 4.0, &[]);
    axmol.update(1.0);
    (axmol.node.arrays[ALPHA][0], axmol.added.floats[LIFETIME][0]) = (f32::NAN, f32::NAN);
    (axmol.added.looks, axmol.added.mode) = (vec![TIMER], AxmolAnimationMode::Life as u32);
    axmol.update(1.5);
    assert_eq!((axmol.cells(), axmol.node.arrays[ALPHA][0]), (vec![0.5], 1.0));
    axmol.lend();
    assert_eq!(axmol.node.arrays[LIFE][0], 1.5);
}

#[test]
fn animations_choose_cells_by_age_or_by_their_timer() {
    use AxmolAnimationMode::{Life, Loop};
    // Neither cell 3 nor 5 exists, so they show the whole texture.
    for (mode, sequence, cells) in [
        (Life, &[][..], [0.0, 0.25, 0.5, 0.0]),
        (Life, &[70, 1], [0.75, 0.75, 0.25, 0.25]),
        (Loop, &[2, 70, 5], [0.75, 0.0, 0.5, 0.75]),
    ] {
        let mut axmol = Axmol::animated(mode, sequence);
        axmol.add(0.0, 5.0, &[(TIMER + 1, 2.5)]);
        let shown = [0; 4].map(|_| (axmol.update(1.0), axmol.cells()[0]).1);
        assert_eq!(shown, cells, "{mode:?} of {sequence:?}");
    }
}

#[test]
fn the_dying_draw_a_random_cell_too() {
    let mut axmol = Axmol::animated(AxmolAnimationMode::Emitter, &[1, 2, 70]);
    for (life, length) in [(0.5, 0.5), (9.0, 1.0), (9.0, 0.5)] {
        axmol.add(0.0, life, &[(TIMER + 1, length)]);
    }
    axmol.update(1.0);
    assert_eq!((axmol.cells(), axmol.added.draws), (vec![0.5, 0.0], 2));
}

#[test]
fn extras_that_clash_with_axmols_features_are_removed_aloud() {
    let (drag, prewarm) = (Extras { drag: 1.0, ..Extras::default() }, Extras { prewarm: 1.0, ..Extras::default() });
    for (extras, has_looks, stays) in [(drag, false, true), (drag, true, false), (prewarm, false, false)] {
        let mut node = quiet_node(8);
        assert!(!unsafe { qs_mirror_is_extended(node.mirror) });
        node.system().set_extras(&extras).unwrap();
        assert!(unsafe { qs_mirror_is_extended(node.mirror) });
        let status = unsafe { qs_mirror_make_way_for_axmol(node.mirror, has_looks) };
        assert_eq!((status == Status::Ok, node.system().extras() == extras), (stays, stays));
        assert!(stays || last_error().contains("extras were removed"));
        assert_eq!(unsafe { qs_mirror_make_way_for_axmol(node.mirror, has_looks) }, Status::Ok);
    }
}
