//! Bad input is refused by name, and changes nothing.

use quadspark::config::{Kind, Settings};
use quadspark::{Config, Corner, Error, MAX_PARTICLES, Particle, Placement, Quad, System, VertexLayout};

use crate::support::*;

#[test]
fn nan_in_any_setting_is_refused_by_name() {
    let reals = Config::TABLE.iter().filter(|setting| setting.kind == Kind::Real && setting.field != "emission_rate");
    for setting in reals {
        let error = setting.set(&mut Config::default(), setting.components - 1, f64::NAN).unwrap_err();
        assert!(error.to_string().starts_with(&format!("{} is NaN", setting.field)), "{error}");
    }
}

#[test]
fn a_refused_call_leaves_the_system_as_it_was() {
    let config = Config::default();
    let [mut system, mut twin] = [1, 1].map(|seed| seeded(&config, seed));
    play(&mut system, 10);
    play(&mut twin, 10);
    let (layout, live) = (VertexLayout::default(), Particle { life: 1.0, ..Particle::default() });
    let refusals = [
        ("emission_rate", system.set_config(&Config { emission_rate: f32::NAN, ..config })),
        ("emission_rate", system.set_config(&Config { emission_rate: -1.0, ..config })),
        ("total_particles", system.set_config(&Config { total_particles: MAX_PARTICLES + 1, ..config })),
        ("capacity_factor", system.set_config(&Config { capacity_factor: 1.5, ..config })),
        ("gravity", system.set_config(&Config { gravity: [0.0, f32::INFINITY], ..config })),
        ("world", system.set_placement(&Placement::at(f32::NAN, 0.0))),
        ("uv_offset", system.set_layout(&VertexLayout { stride: 23, ..layout })),
        ("color_offset", system.set_layout(&VertexLayout { color_offset: 11, ..layout })),
        ("corners", system.set_layout(&VertexLayout { corners: [Corner::TopLeft; 4], ..layout })),
        ("velocity", system.import(0, &[live, Particle { velocity: [f32::NAN; 2], ..live }])),
        ("first", system.import(100, &[live])),
        ("the number of particles", system.import(0, &[live; 151])),
        ("dt", system.advance(f32::NAN).map(drop)),
        ("dt", system.advance(f32::INFINITY).map(drop)),
    ];
    for (field, result) in refusals {
        assert!(result.is_err_and(|error| error.to_string().starts_with(field)), "{field}: {result:?}");
    }
    assert_eq!(update(&mut system, DT), update(&mut twin, DT));
}

#[test]
fn a_short_buffer_reports_the_bound_and_is_not_written() {
    let mut system = System::new(&Config::default()).unwrap();
    play(&mut system, 10);
    let (count, clock, plan) = (system.count(), system.clock(), system.plan(0.1).unwrap());
    assert!(plan.births > 0 && plan.bound == count + plan.births);
    let mut quads = vec![Quad::default(); plan.bound - 1];
    assert_eq!(system.update(0.1, &mut quads), Err(Error::BufferTooSmall { bound: plan.bound, room: quads.len() }));
    assert_eq!(system.write(&mut quads[..3]), Err(Error::BufferTooSmall { bound: count, room: 3 }));
    assert_eq!((system.count(), system.clock()), (count, clock));
    assert!(quads.iter().all(|quad| *quad == Quad::default()));
}
