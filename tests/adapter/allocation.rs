//! Following a node allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use quadspark::ffi::{Draw, ParticleForm, Status, qs_mirror_fill, qs_mirror_plan};
use quadspark::{Config, Quad};

use crate::drawing::UNMOVED;
use crate::layers::fireworks;
use crate::node::Node;

thread_local! {
    // Other tests run meanwhile, on their own threads.
    static BYTES_TAKEN: Cell<usize> = const { Cell::new(0) };
}

struct Metered;

unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_TAKEN.set(BYTES_TAKEN.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static HEAP: Metered = Metered;

#[test]
fn only_a_change_of_capacity_allocates() {
    let mut node = Node::new(Config::default());
    let mut buffer = vec![0u32; 24 * node.quads.len()];
    let before = BYTES_TAKEN.get();
    assert!(before > 0);
    for round in 0..100 {
        node.members.config.angle = round as f32;
        node.add_particle(1.0, 1.0);
        node.play(5);
        node.lend();
        node.set_texture_rect([0.0, 0.0, 1.0, round as f32]);
        node.write();
        node.play(5);
        node.members.shows_quads = round % 2 == 0;
        let (items, mut draws, mut count) = ([node.item(&UNMOVED)], [Draw::default()], 1);
        unsafe {
            assert_eq!(qs_mirror_plan(items.as_ptr(), 1, round % 4, draws.as_mut_ptr(), &mut count), Status::Ok);
            let filled =
                qs_mirror_fill(items.as_ptr(), 1, draws.as_ptr(), 1, buffer.as_mut_ptr().cast(), 4 * buffer.len());
            assert_eq!(filled, Status::Ok);
        }
        node.reset_system();
    }
    assert_eq!(BYTES_TAKEN.get(), before);
}

#[test]
fn a_whole_effect_plays_fades_and_restarts_without_allocating() {
    let mut node = Node::layered(fireworks());
    let mut buffer = vec![Quad::default(); node.quads.len()];
    // The first fade gives extras to the layers that had none.
    node.members.color[3] = 254;
    node.play(1);
    let before = BYTES_TAKEN.get();
    for frame in 0..300 {
        node.members.color[3] = frame as u8;
        node.play(1);
        node.draw_layers(ParticleForm::Instances, &mut buffer);
        if frame % 80 == 79 {
            node.reset_system();
        }
    }
    assert_eq!(BYTES_TAKEN.get(), before);
}
