//! Values that the kernel refuses, and where the node is.

use std::ptr::{null, null_mut};

use quadspark::config::{Kind, Settings};
use quadspark::ffi::*;
use quadspark::{Config, PositionType};

use crate::node::{Node, RAND_CALLS, SIZE, STEP, last_error, rand};
use crate::quiet_node;

fn is_finite(node: &Node) -> bool {
    node.live().iter().flat_map(|quad| quad.vertices).all(|vertex| vertex.position.iter().all(|x| x.is_finite()))
}

#[test]
fn no_value_of_any_setting_stops_a_node() {
    let first_real = std::mem::offset_of!(Config, duration);
    let reals = (first_real..std::mem::offset_of!(Config, y_coord_flipped)).step_by(4);
    assert!(reals.len() >= Config::TABLE.iter().filter(|setting| setting.kind == Kind::Real).count());
    for offset in reals.chain([std::mem::offset_of!(Config, capacity_factor)]) {
        for value in [f32::NAN, f32::INFINITY, -3e38, -2.0] {
            let mut node = Node::new(Config::default());
            node.play(10);
            unsafe { (&raw mut node.members.config).byte_add(offset).cast::<f32>().write(value) };
            let complaints = (0..10).filter(|_| node.try_update(STEP).0 != Status::Ok).count();
            assert!(complaints <= 1 && is_finite(&node), "{value} at {offset}");

            node.members.config = Config::default();
            node.stop_system();
            node.reset_system();
            node.play(30);
            assert!((60..=80).contains(&node.count()), "{} after {value} at {offset}", node.count());
        }
    }
}

#[test]
fn the_first_unusable_setting_is_named_and_the_others_still_apply() {
    let mut node = Node::new(Config { speed: f32::NAN, source_position: [7.0, 8.0], ..Config::default() });
    assert_eq!(node.try_update(0.1).0, Status::InvalidValue);
    assert!(last_error().contains("speed"), "{}", last_error());
    assert_eq!(node.centres()[0], [7.0, 8.0]);
}

#[test]
fn odd_rates_keep_the_calls_to_rand() {
    for (emission_rate, count) in [(-5.0, 0), (f32::NAN, 150), (f32::INFINITY, 150)] {
        let mut node = Node::new(Config { emission_rate, ..Config::default() });
        let calls = RAND_CALLS.get();
        (0..3).for_each(|_| _ = node.try_update(STEP));
        assert_eq!((node.count(), RAND_CALLS.get() - calls), (count, 3), "{emission_rate}");
    }
}

#[test]
fn odd_steps_places_and_particles_do_no_harm() {
    let mut node = Node::new(Config::default());
    node.play(10);
    let before = node.live().to_vec();
    for dt in [f32::NAN, -1.0] {
        node.update(dt);
        assert_eq!(node.live(), before);
    }
    node.members.world[12] = f32::NAN;
    node.add_particle(f32::INFINITY, 0.5);
    node.add_particle(0.0, 0.5);
    node.arrays[SIZE][before.len() + 1] = f32::NAN;
    assert_eq!(node.try_update(0.0).0, Status::InvalidValue);
    assert!(node.count() == before.len() + 2 && is_finite(&node));
    assert!(node.update(f32::INFINITY));
}

#[test]
fn a_trail_goes_through_the_inverse_of_the_whole_matrix() {
    // Turned 60 degrees about y, the inverse shortens x by half. That of the top-left 2 × 2 would double it.
    let (cos, sin) = (0.5, 0.75_f32.sqrt());
    let mut node = quiet_node(1);
    node.add_particle(0.0, 9.0);
    node.members.world = [cos, 0.0, -sin, 0.0, 0.0, 1.0, 0.0, 0.0, sin, 0.0, cos, 0.0, 100.0, 10.0, 0.0, 1.0];
    node.update(STEP);
    let [x, y] = node.centres()[0];
    assert!((x + 50.0).abs() < 1e-3 && (y + 10.0).abs() < 1e-3, "{x}, {y}");

    node.members.position = [3.0, 4.0];
    for (position_type, centre) in [(PositionType::Relative, [-3.0, -4.0]), (PositionType::Grouped, [0.0, 0.0])] {
        node.members.config.position_type = position_type;
        node.update(STEP);
        assert_eq!(node.centres(), [centre]);
    }
}

#[test]
fn nulls_are_refused() {
    let mut node = quiet_node(1);
    let mut emptied = false;
    for missing in 0..5 {
        let status = node.call(|mirror, members, memory| unsafe {
            qs_mirror_update(
                if missing == 0 { null_mut() } else { mirror },
                if missing == 1 { null_mut() } else { members },
                if missing == 2 { null() } else { memory },
                STEP,
                if missing == 3 { None } else { Some(rand) },
                if missing == 4 { null_mut() } else { &raw mut emptied },
            )
        });
        assert_eq!(status, Status::NullPointer, "argument {missing}");
    }
    assert_eq!(unsafe { qs_mirror_new(null_mut()) }, Status::NullPointer);
    assert!(unsafe { qs_mirror_system(null_mut()) }.is_null());
}
