//! Following what the engine and the game do to the particles.

use quadspark::ffi::Status;
use quadspark::{Behavior, Config, EmitterMode, Preset, Quad, System};

use crate::node::{LIFE, Node, RAND_CALLS, SIZE, SPEED_X, STEP, X, last_error};
use crate::quiet_node;

#[test]
fn a_node_runs_as_an_engine_exact_system_given_the_same_calls() {
    for preset in [Preset::Galaxy, Preset::Explosion, Preset::Flower] {
        let mut config = Config { life: 0.5, life_var: 0.4, ..preset.config() };
        let (mut node, mut system) = (Node::new(config), System::new(&config).unwrap());
        system.set_behavior(Behavior::EngineExact);
        let mut quads = vec![Quad::default(); system.capacity()];
        for frame in 0..400 {
            match frame % 100 {
                20 => (config.angle, config.gravity) = (frame as f32, [9.0, -30.0]),
                30 | 80 => _ = (node.reset_system(), system.reset()),
                40 => _ = (node.members.clock.paused = true, system.pause()),
                50 => _ = (node.members.clock.paused = false, system.resume()),
                55 => config.capacity_factor = if frame < 200 { 0.05 } else { 1.0 },
                60 => _ = (node.stop_system(), system.stop()),
                70 => node.lend(),
                75 => node.write(),
                _ => {}
            }
            node.members.config = config;
            system.set_config(&config).unwrap();
            let (calls, needs_seed) = (RAND_CALLS.get(), system.plan(STEP).unwrap().needs_seed);
            node.update(STEP);
            assert_eq!(RAND_CALLS.get() - calls, i32::from(needs_seed), "frame {frame}");
            if needs_seed {
                system.set_seed(RAND_CALLS.get() as u64);
            }
            let count = system.update(STEP, &mut quads).unwrap();
            assert_eq!(node.live(), &quads[..count], "frame {frame}");
            assert_eq!(node.members.clock, system.clock());
        }
    }
}

fn places(node: &mut Node) -> Vec<f32> {
    node.update(STEP);
    node.centres().iter().map(|centre| centre[0]).collect()
}

#[test]
fn added_particles_join_those_alive() {
    let mut node = quiet_node(8);
    node.add_particle(1.0, 9.0);
    assert_eq!(places(&mut node), [1.0]);
    node.add_particle(2.0, 9.0);
    node.add_particle(3.0, 9.0);
    assert_eq!(places(&mut node), [1.0, 2.0, 3.0]);

    // A negative count drops particles, and later ones take their slots.
    node.members.count -= 2;
    node.add_particle(4.0, 9.0);
    assert_eq!(places(&mut node), [1.0, 4.0]);
}

#[test]
fn a_reset_kills_only_what_was_there_before_it() {
    let mut node = quiet_node(8);
    node.add_particle(1.0, 9.0);
    node.update(STEP);
    node.add_particle(2.0, 9.0);
    node.reset_system();
    for x in [3.0, 4.0, 5.0] {
        node.add_particle(x, 9.0);
    }
    assert_eq!(places(&mut node), [5.0, 4.0, 3.0]);
}

#[test]
fn only_a_death_empties_a_node() {
    let mut node = quiet_node(8);
    node.stop_system();
    assert!(!node.update(STEP), "stopped while empty");
    node.reset_system();
    node.add_particle(0.0, 1.5 * STEP);
    assert_eq!([(); 3].map(|()| node.update(STEP)), [false, true, false]);
    assert!(node.members.clock.active);

    node.add_particle(0.0, 0.0);
    assert!(node.update(STEP), "born dead");
}

#[test]
fn lent_particles_can_be_read_and_steered() {
    let mut node = quiet_node(8);
    for x in [1.0, 2.0, 3.0] {
        node.add_particle(x, 9.0);
    }
    node.update(1.0);
    node.arrays[X].fill(f32::NAN);
    node.lend();
    assert_eq!((&node.arrays[X][..3], &node.arrays[LIFE][..3]), (&[1.0, 2.0, 3.0][..], &[8.0; 3][..]));

    node.arrays[X][1] = 20.0;
    node.write();
    assert_eq!(node.centres()[1], [20.0, 0.0]);
    (node.arrays[LIFE][0], node.arrays[SPEED_X][2]) = (0.0, 7.0);
    node.update(1.0);
    assert_eq!(node.centres(), [[10.0, 0.0], [20.0, 0.0]]);
}

#[test]
fn steering_one_particle_leaves_the_others_exactly_as_they_were() {
    for (emitter_mode, steered) in
        [EmitterMode::Gravity, EmitterMode::Radius].into_iter().flat_map(|mode| (0..11).map(move |slot| (mode, slot)))
    {
        let config = Config { emitter_mode, total_particles: 11, emission_rate: 600.0, life: 1.0, ..Config::default() };
        let mut node = Node::new(Config { start_radius: 80.0, angle_var: 180.0, end_size: 3.0, ..config });
        node.play(9);
        let mut expected = node.live().to_vec();
        node.lend();
        for (slot, centre) in node.centres().into_iter().enumerate() {
            assert!((node.arrays[X][slot] - centre[0]).abs() < 1e-3);
        }
        node.arrays[SIZE][steered] = 50.0;
        node.write();
        let corners = node.live()[steered].vertices.map(|vertex| vertex.position[0]);
        assert!((corners[3] - corners[0] - 50.0).abs() < 1e-3);
        expected[steered] = node.live()[steered];
        assert!(node.count() == 11 && node.live() == expected);
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_host_that_rounds_towards_zero_is_lent_the_same_values() {
    let lent_with = |control: u32| {
        let config =
            Config { emitter_mode: EmitterMode::Radius, start_radius: 80.0, angle_var: 180.0, ..Config::default() };
        let mut node = Node::new(config);
        node.play(30);
        unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &control) };
        node.lend();
        node.arrays[X][..node.count()].to_vec()
    };
    // Each has a thread, and so a rounding mode and a `rand`, of its own.
    let [nearest, towards_zero] =
        [0x1f80, 0x7f80].map(|control| std::thread::spawn(move || lent_with(control)).join().unwrap());
    assert!(nearest.len() > 4 && nearest == towards_zero);
}

#[test]
fn an_unusable_particle_is_hidden_and_those_beside_it_are_not() {
    let mut node = quiet_node(8);
    for x in [1.0, f32::NAN, 3.0, f32::INFINITY, 5.0] {
        node.add_particle(x, 9.0);
    }
    assert_eq!(node.try_update(STEP).0, Status::InvalidValue);
    assert!(last_error().contains("position"), "{}", last_error());
    assert_eq!(places(&mut node), [1.0, 0.0, 3.0, 0.0, 5.0]);
}

#[test]
fn a_change_of_mode_hides_the_particles_but_keeps_the_count_in_step() {
    let (mut changed, mut unchanged) = (quiet_node(8), quiet_node(8));
    for node in [&mut changed, &mut unchanged] {
        (1..6).for_each(|index| node.add_particle(5.0, index as f32 / 10.0));
        node.update(STEP);
    }
    changed.members.config.emitter_mode = EmitterMode::Radius;
    for _ in 0..40 {
        assert_eq!((changed.update(STEP), changed.count()), (unchanged.update(STEP), unchanged.count()));
        assert!(changed.live().iter().all(|quad| quad.vertices[0].position == quad.vertices[3].position));
    }
}

#[test]
fn particles_emitted_through_the_system_are_counted() {
    let mut node = quiet_node(8);
    node.add_particle(1.0, 9.0);
    node.update(STEP);
    node.system().emit(3);
    node.add_particle(2.0, 9.0);
    node.update(STEP);
    assert_eq!(node.count(), 5);
}

#[test]
fn a_count_past_the_arrays_is_cut() {
    let mut node = quiet_node(2);
    node.add_particle(1.0, 9.0);
    node.add_particle(2.0, 9.0);
    node.members.count = 1000;
    assert_eq!(places(&mut node), [1.0, 2.0]);
    node.members.count = i32::MIN;
    assert!(places(&mut node).is_empty());
}
