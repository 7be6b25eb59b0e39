//! No allocation on any thread, from the first update on. It has no test harness, whose threads would be counted too.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System as Heap};
use std::sync::atomic::{AtomicUsize, Ordering};

use quadspark::ffi::{Status, qs_system_update};
use quadspark::{AtlasMode, Attractor, DrawOrder, Extras, Shape};
use quadspark::{Batch, Config, Placement, Preset, Quad, System, threads};
use quadspark::{
    Blend, Collider, EventKinds, FeatureSettings, Layer, Prefab, RibbonMode, Trigger, World, WorldSettings,
};

const FRAMES: usize = 10_000;
const DT: f32 = 1.0 / 60.0;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: the system's allocator does the work. The default `realloc` and `alloc_zeroed` go through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        // SAFETY: passed on.
        unsafe { Heap.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: passed on.
        unsafe { Heap.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(frame: impl FnMut(usize)) -> usize {
    let before = ALLOCATIONS.load(Ordering::Relaxed);
    (0..FRAMES).for_each(frame);
    ALLOCATIONS.load(Ordering::Relaxed) - before
}

fn a_small_system_under_every_kind_of_call() {
    let mut system = System::new(&Preset::Galaxy.config()).unwrap();
    let mut quads = vec![Quad::default(); system.capacity()];
    let frame = |frame: usize| {
        system.set_placement(&Placement::at((frame / 500) as f32, 0.0)).unwrap();
        system.set_config(&Config { end_spin: (frame / 700 % 2) as f32, ..*system.config() }).unwrap();
        if frame % 1000 == 999 {
            system.reset();
        }
        system.emit(1);
        system.update(DT, &mut quads).unwrap();
        system.write(&mut quads).unwrap();
        assert!(system.bounds().is_some());
        // SAFETY: an empty buffer may be null.
        let refused = unsafe { qs_system_update(&mut system, DT, std::ptr::null_mut(), 0, std::ptr::null_mut()) };
        assert_eq!(refused, Status::BufferTooSmall);
    };
    assert_eq!(allocations(frame), 0);
}

fn a_threaded_system() {
    let config = Config { total_particles: 75_000, emission_rate: f32::INFINITY, ..Preset::Galaxy.config() };
    let mut instances = vec![quadspark::Instance::default(); 75_000];
    let mut system = System::new(&config).unwrap();
    system.use_instances();
    assert_eq!(allocations(|_| assert!(system.update(DT, &mut instances).unwrap() > 72_000)), 0);
}

fn a_system_with_extras_that_keep_changing() {
    let mut extras =
        Extras { prewarm: 0.5, fixed_step: 0.01, smooth_births: true, world_space: true, ..Extras::default() };
    (extras.draw_order, extras.atlas_mode, extras.atlas_rows, extras.shape) =
        (DrawOrder::NewestFirst, AtlasMode::Random, 4, Shape::Points);
    (extras.hue_var, extras.drag, extras.attractor_count, extras.color_stop_count) = (9.0, 1.0, 1, 2);
    let mut system = System::new(&Preset::Galaxy.config()).unwrap();
    let mut quads = vec![Quad::default(); system.capacity()];
    system.set_extras(&extras).unwrap();
    system.set_spawn_points(&[[0.0; 2]; 2]).unwrap();
    let frame = |frame: usize| {
        extras.attractors[0] =
            Attractor { position: [(frame % 90) as f32, 60.0], strength: 99.0, range: 0.0, absorb_radius: 9.0 };
        system.set_extras(&extras).unwrap();
        system.set_spawn_points(&[[1.0, frame as f32]; 2]).unwrap();
        system.set_placement(&Placement::at(frame as f32, 0.0)).unwrap();
        assert!(system.update(DT, &mut quads).unwrap() > 0);
    };
    assert_eq!(allocations(frame), 0);
}

fn rollback() {
    let extras = Extras { world_space: true, smooth_births: true, shape: Shape::Points, ..Extras::default() };
    let [mut system, mut snapshot] = [(); 2].map(|()| System::new(&Preset::Galaxy.config()).unwrap());
    for system in [&mut system, &mut snapshot] {
        system.set_extras(&extras).unwrap();
    }
    system.set_spawn_points(&[[3.0; 2]; 2]).unwrap();
    let frame = |frame: usize| {
        match frame % 7 {
            0 => snapshot.copy_from(&system).unwrap(),
            3 => system.copy_from(&snapshot).unwrap(),
            _ => system.restart(),
        }
        system.advance(DT).unwrap();
    };
    assert_eq!(allocations(frame), 0);
}

fn a_world_that_plays_overflows_and_frees_effects() {
    let (config, extras) =
        (Config { total_particles: 20, duration: 0.1, life: 0.2, ..Config::default() }, Extras::default());
    let mut features = [FeatureSettings::default(); 3];
    (features[0].collisions.with_world, features[0].turbulence.strength, features[0].ribbon.mode) =
        (true, 99.0, RibbonMode::Behind);
    (features[1].sub_emitter.trigger, features[2].sub_emitter.trigger) = (Trigger::Hit, Trigger::Travel);
    let blend = Blend { source: 1, destination: 1 };
    let layers = features.each_ref().map(|features| Layer {
        config: &config,
        extras: &extras,
        features,
        spawn_points: &[],
        blend,
    });
    let mut prefab = Prefab::new(&layers, &[0, 1, 2]).unwrap();
    prefab.record_events(0, EventKinds { births: true, hits: true, deaths: true }).unwrap();
    let mut world = World::new(&WorldSettings { events: 8, ..WorldSettings::for_plays(&prefab, 4) }).unwrap();
    let mut quads = vec![Quad::default(); world.capacity()];
    let frame = |frame: usize| {
        world.set_colliders(&[Collider::circle([(frame % 9) as f32, 15.0], 9.0); 3][..frame % 4]).unwrap();
        if let Ok(id) = world.play(&prefab, &Placement::default()) {
            world.set_placement(id, &Placement::at(1.0, 0.0)).unwrap();
        }
        assert!(world.update(DT, &mut quads).unwrap() > 0);
    };
    assert_eq!(allocations(frame), 0);
    assert!((1..9500).contains(&world.dropped().plays) && world.dropped().events > 0);
}

fn a_world_whose_plays_join_cohorts() {
    let config = Config {
        total_particles: 90,
        emission_rate: 9e3,
        duration: 0.02,
        life: 0.3,
        life_var: 0.2,
        ..Config::default()
    };
    let (extras, features, blend) =
        (&Extras::default(), &FeatureSettings::default(), Blend { source: 1, destination: 1 });
    let prefab = Prefab::new(&[Layer { config: &config, extras, features, spawn_points: &[], blend }], &[0]).unwrap();
    let mut world = World::new(&WorldSettings::for_plays(&prefab, 40)).unwrap();
    let (mut quads, mut ids) = (vec![Quad::default(); world.capacity()], [Default::default(); 9]);
    let frame = |frame: usize| {
        match frame % 4 {
            0 => world.remove(ids[frame % 9]),
            _ => world.set_placement(ids[frame % 9], &Placement::at(1.0, 0.0)).unwrap(),
        }
        ids[frame % 9] = world.play(&prefab, &Placement::default()).unwrap();
        assert!(world.update(DT, &mut quads).unwrap() > 0);
    };
    assert_eq!(allocations(frame), 0);
}

fn a_system_with_features_that_keep_changing() {
    let (mut system, mut features) = (System::new(&Preset::Galaxy.config()).unwrap(), FeatureSettings::default());
    (features.collisions.with_world, features.ribbon.mode) = (true, RibbonMode::Through);
    system.set_features(&features).unwrap();
    system.set_world_colliders(&[Collider::default()]).unwrap();
    system.record_events(EventKinds { births: true, hits: true, deaths: true }).unwrap();
    let (mut quads, mut events) = (vec![Quad::default(); system.capacity()], 0);
    let frame = |frame: usize| {
        features.wind.velocity[0] = (frame % 90) as f32;
        system.set_features(&features).unwrap();
        system.set_world_colliders(&[Collider::circle([(frame % 90) as f32, 0.0], 20.0)]).unwrap();
        system.update(DT, &mut quads).unwrap();
        events += system.events().count();
    };
    assert_eq!(allocations(frame), 0);
    assert!(events > FRAMES);
}

fn a_threaded_batch() {
    let config = Config { total_particles: 500, emission_rate: f32::INFINITY, life_var: 0.5, ..Config::default() };
    let mut systems: Vec<_> = (0..130).map(|_| System::new(&config).unwrap()).collect();
    let mut quads = vec![Quad::default(); 65_000];
    let mut batch = Batch::new(systems.len()).unwrap();
    let frame = |frame: usize| match frame % 10 {
        0 => _ = batch.update_packed(DT, &mut systems, &mut quads).unwrap(),
        1 => _ = batch.update(DT, systems.iter_mut().zip(quads.chunks_mut(500))).unwrap(),
        _ => _ = batch.advance(DT, &mut systems).unwrap(),
    };
    assert_eq!(allocations(frame), 0);
}

/// The workers that are running, where the system can tell.
fn workers() -> Option<usize> {
    let tasks = std::fs::read_dir("/proc/self/task").ok()?;
    let names = tasks.flatten().filter_map(|task| std::fs::read_to_string(task.path().join("comm")).ok());
    Some(names.filter(|name| name.trim() == "quadspark").count())
}

fn main() {
    assert_eq!(allocations(|frame| drop(std::hint::black_box(Box::new(frame)))), FRAMES, "the counter must count");
    threads::set_count(3).unwrap();
    a_small_system_under_every_kind_of_call();
    a_system_with_extras_that_keep_changing();
    a_system_with_features_that_keep_changing();
    a_world_that_plays_overflows_and_frees_effects();
    a_world_whose_plays_join_cohorts();
    rollback();
    assert!(workers().is_none_or(|workers| workers == 0), "small systems and worlds must start no thread");
    a_threaded_system();
    assert!(workers().is_none_or(|workers| workers == 2 * usize::from(cfg!(feature = "threads"))));
    a_threaded_batch();
    threads::shut_down();
    println!("allocation: 7 passed, 0 failed");
}
