//! The memory of a cocos2d-x node, with the engine's non-virtual methods, joined to a mirror as the C++ header does it.

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::ptr;

use quadspark::ffi::*;
use quadspark::{Blend, Clock, Config, Quad, System};

pub const STEP: f32 = 1.0 / 60.0;

// Some of the engine's arrays.
pub const X: usize = 0;
pub const ALPHA: usize = 7;
pub const SIZE: usize = 12;
pub const LIFE: usize = 16;
pub const SPEED_X: usize = 18;

thread_local! {
    /// How often `rand` has been called, which is also what it returns.
    pub static RAND_CALLS: Cell<c_int> = const { Cell::new(0) };
}

pub extern "C" fn rand() -> c_int {
    RAND_CALLS.set(RAND_CALLS.get() + 1);
    RAND_CALLS.get()
}

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(qs_last_error()) }.to_string_lossy().into_owned()
}

pub struct Node {
    pub members: NodeState,
    pub arrays: [Vec<f32>; QS_MIRROR_ARRAYS],
    /// Null in cocos2d-x.
    pub axmol: *const AxmolArrays,
    pub quads: Vec<Quad>,
    pub mirror: *mut Adapter,
}

impl Node {
    pub fn new(config: Config) -> Self {
        let world = std::array::from_fn(|index| if index % 5 == 0 { 1.0 } else { 0.0 });
        let members = NodeState {
            config,
            clock: Clock::default(),
            count: 0,
            position: [0.0; 2],
            world,
            color: [255; 4],
            batched: false,
            batch_is_still: false,
            blend: Blend { source: 770, destination: 771 },
            shows_quads: true,
        };
        let mut node = Self {
            members,
            arrays: Default::default(),
            axmol: ptr::null(),
            quads: Vec::new(),
            mirror: ptr::null_mut(),
        };
        assert_eq!(unsafe { qs_mirror_new(&mut node.mirror) }, Status::Ok);
        node.allocate(config.total_particles as usize);
        node
    }

    /// New arrays full of garbage, and quads that show the whole texture.
    fn allocate(&mut self, total: usize) {
        self.arrays = std::array::from_fn(|_| vec![f32::NAN; total]);
        self.quads = vec![Quad::default(); total];
        self.members.config.total_particles = total as u32;
        self.set_texture_rect([0.0, 0.0, 1.0, 1.0]);
        self.resize(0);
    }

    pub fn resize(&mut self, first_new: usize) {
        assert_eq!(self.call(|mirror, _, memory| unsafe { qs_mirror_resize(mirror, memory, first_new) }), Status::Ok);
    }

    pub fn call(&mut self, call: impl FnOnce(*mut Adapter, *mut NodeState, *const NodeMemory) -> Status) -> Status {
        let (slots, total) = (self.arrays[0].len(), self.members.config.total_particles as usize);
        let arrays = self.arrays.each_mut().map(|array| array.as_mut_ptr());
        let quad_count = if self.members.batched { total } else { slots };
        let quads = self.quads.as_mut_ptr();
        let axmol = self.axmol;
        let memory = NodeMemory { arrays: arrays.as_ptr(), slots, quads, quad_count, textured_quads: total, axmol };
        call(self.mirror, &mut self.members, &memory)
    }

    /// The status, and whether a death took the last particle.
    pub fn try_update(&mut self, dt: f32) -> (Status, bool) {
        let mut emptied = false;
        let status =
            self.call(|m, node, memory| unsafe { qs_mirror_update(m, node, memory, dt, Some(rand), &mut emptied) });
        (status, emptied)
    }

    pub fn update(&mut self, dt: f32) -> bool {
        let (status, emptied) = self.try_update(dt);
        assert_eq!(status, Status::Ok, "{}", last_error());
        emptied
    }

    pub fn play(&mut self, frames: usize) {
        (0..frames).for_each(|_| _ = self.update(STEP));
    }

    pub fn write(&mut self) {
        assert_eq!(self.call(|mirror, node, memory| unsafe { qs_mirror_write(mirror, node, memory) }), Status::Ok);
    }

    pub fn lend(&mut self) {
        assert_eq!(self.call(|mirror, node, memory| unsafe { qs_mirror_lend(mirror, node, memory) }), Status::Ok);
    }

    pub fn system(&mut self) -> &mut System {
        unsafe { &mut *qs_mirror_system(self.mirror) }
    }

    pub fn count(&self) -> usize {
        self.members.count as usize
    }

    pub fn live(&self) -> &[Quad] {
        &self.quads[..self.count()]
    }

    /// The live quads' centres.
    pub fn centres(&self) -> Vec<[f32; 2]> {
        let centre =
            |quad: &Quad| [0, 1].map(|axis| (quad.vertices[0].position[axis] + quad.vertices[3].position[axis]) / 2.0);
        self.live().iter().map(centre).collect()
    }

    pub fn reset_system(&mut self) {
        (self.members.clock.active, self.members.clock.elapsed) = (true, 0.0);
        self.arrays[LIFE][..self.members.count as usize].fill(0.0);
    }

    pub fn stop_system(&mut self) {
        self.members.clock = Clock { active: false, elapsed: self.members.config.duration, ..Clock::default() };
    }

    /// Adds a still particle at (x, 0), as `addParticles` would.
    pub fn add_particle(&mut self, x: f32, life: f32) {
        let slot = self.count();
        self.arrays[..SPEED_X + 4].iter_mut().for_each(|array| array[slot] = 0.0);
        for (array, value) in [(X, x), (ALPHA, 1.0), (SIZE, 2.0), (LIFE, life)] {
            self.arrays[array][slot] = value;
        }
        self.members.count += 1;
    }

    pub fn grow(&mut self, total: usize) {
        self.write();
        self.allocate(total);
        self.reset_system();
    }

    /// The node as it is drawn, when its quads are not shown.
    pub fn item(&mut self, transform: &[f32; 16]) -> DrawItem {
        let (quads, quad_count) = (self.quads.as_mut_ptr(), self.quads.len());
        DrawItem { mirror: self.mirror, quads, quad_count, transform: transform.as_ptr(), joins: true }
    }

    pub fn set_texture_rect(&mut self, [left, top, right, bottom]: [f32; 4]) {
        for quad in &mut self.quads[..self.members.config.total_particles as usize] {
            let corners = [[left, top], [left, bottom], [right, top], [right, bottom]];
            quad.vertices.iter_mut().zip(corners).for_each(|(vertex, uv)| vertex.uv = uv);
        }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        unsafe { qs_mirror_free(self.mirror) };
    }
}
