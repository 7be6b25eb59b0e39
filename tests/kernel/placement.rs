//! Spaces: trails, y down, and bounds.

use fastrand::Rng;
use quadspark::{Config, Placement, PositionType};

use crate::support::*;

#[test]
fn a_free_trail_stays_where_it_was_emitted_under_a_scaled_parent() {
    let mut system = seeded(&Config { speed: 0.0, emission_rate: 0.0, life: 9.0, ..Config::default() }, 1);
    let mut emitted_at = Vec::new();
    for frame in 0..40 {
        let world = [1.4, 0.0, 0.0, 1.4, 7.0 * frame as f32, 100.0 - frame as f32];
        system.set_placement(&Placement { world, output: world, ..Placement::default() }).unwrap();
        system.emit(1);
        emitted_at.push([world[4], world[5]]);
        let quads = update(&mut system, DT);
        assert!(quads.len() == frame + 1 && quads.iter().zip(&emitted_at).all(|(quad, &at)| is_near(center(quad), at)));
    }
}

#[test]
fn a_y_down_host_gets_the_mirror_image() {
    let rng = &mut Rng::with_seed(1);
    let mirror = |[a, b, c, d, tx, ty]: [f32; 6]| [a, -b, -c, d, tx, -ty];
    for position_type in [PositionType::Free, PositionType::Relative, PositionType::Grouped] {
        let [mut up, mut down] = [1, 1].map(|seed| seeded(&Config { position_type, ..busy_config(100) }, seed));
        for _ in 0..20 {
            let placement @ Placement { world, output, position: [x, y], .. } = random_placement(rng);
            up.set_placement(&placement).unwrap();
            let (world, output) = (mirror(world), mirror(output));
            down.set_placement(&Placement { world, output, position: [x, -y], y_down: true, ..placement }).unwrap();
            let mut expected = update(&mut up, DT);
            expected.iter_mut().flat_map(|quad| &mut quad.vertices).for_each(|vertex| vertex.position[1] *= -1.0);
            assert_same_picture(&update(&mut down, DT), &expected, "y down");
        }
    }
}

#[test]
fn bounds_are_the_extremes_of_the_vertices() {
    let rng = &mut Rng::with_seed(2);
    for (size, isa) in
        (1..70).chain([255, 256, 257, 1000]).flat_map(|size| available_isas().map(move |isa| (size, isa)))
    {
        let mut system = seeded(&Config { life: 1.0, ..busy_config(size + 20) }, size.into());
        system.set_isa(isa).unwrap();
        system.set_placement(&random_placement(rng)).unwrap();
        play(&mut system, 5);
        // Leaves particles in the unused lanes, which must not count.
        system.truncate(size as usize);
        let (bounds, quads) = (system.bounds().unwrap(), written(&mut system));
        for axis in 0..2 {
            let coordinates = || quads.iter().flat_map(|quad| quad.vertices).map(|vertex| vertex.position[axis]);
            assert_eq!(coordinates().reduce(f32::min), Some(bounds.min[axis]));
            assert_eq!(coordinates().reduce(f32::max), Some(bounds.max[axis]));
        }
    }
}
