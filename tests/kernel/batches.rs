//! A batch gives what its systems give by themselves.

use fastrand::Rng;
use quadspark::{Batch, Config, Error, Quad, System, threads};

use crate::support::*;

/// Many small systems, an idle one, and one large enough to be split.
fn scene() -> Vec<System> {
    let rng = &mut Rng::with_seed(4);
    let mut configs: Vec<_> = (0..300).map(|size| random_config(rng, 2 * size)).collect();
    configs[100] = Config { life: 0.2, ..busy_config(70_000) };
    configs[200] = Config { emission_rate: 0.0, ..Config::default() };
    configs.iter().map(|config| seeded(config, rng.u64(..))).collect()
}

#[test]
fn separate_packed_and_unwritten_batches_match_single_updates() {
    let _threads = own_the_threads();
    for thread_count in [1, 2, 5] {
        threads::set_count(thread_count).unwrap();
        let [mut alone, mut separate, mut packed, mut unwritten] = [(); 4].map(|()| scene());
        let mut batch = Batch::new(alone.len()).unwrap();
        let mut buffers: Vec<_> = alone.iter().map(|system| vec![Quad::default(); system.capacity()]).collect();
        let mut one_buffer = buffers.concat();
        for _ in 0..8 {
            let expected: Vec<_> = alone.iter_mut().flat_map(|system| update(system, DT)).collect();
            assert_eq!(batch.update(DT, separate.iter_mut().zip(&mut buffers)), Ok(expected.len()));
            assert!(separate.iter().zip(&buffers).flat_map(|(system, quads)| &quads[..system.count()]).eq(&expected));
            assert_eq!(batch.update_packed(DT, &mut packed, &mut one_buffer), Ok(expected.len()));
            assert!(one_buffer[..expected.len()] == expected);
            assert_eq!(batch.advance(DT, &mut unwritten), Ok(expected.len()));
            assert!(unwritten.iter_mut().flat_map(written).eq(expected));
        }
    }
}

#[test]
fn so_does_a_batch_large_enough_to_be_streamed() {
    let _threads = own_the_threads();
    // Instances are 20 bytes, so most of these end, and the packed ones start, off the 16 bytes that streaming needs.
    for (thread_count, as_instances) in [(1, false), (3, false), (1, true), (3, true)] {
        threads::set_count(thread_count).unwrap();
        let system = |size: u32| {
            let mut system = seeded(&Config { emission_rate: f32::INFINITY, ..busy_config(size) }, size.into());
            if as_instances {
                system.use_instances();
            }
            system
        };
        let [mut alone, mut packed] = [(); 2].map(|()| (0..900).map(system).collect::<Vec<_>>());
        let mut batch = Batch::new(alone.len()).unwrap();
        let bytes = alone[0].bytes_per_particle();
        let mut expected = vec![0xab_u8; alone.iter().map(|system| system.capacity() * bytes).sum()];
        let mut ours = expected.clone();
        for _ in 0..2 {
            let end =
                alone.iter_mut().fold(0, |end, system| end + bytes * system.update(DT, &mut expected[end..]).unwrap());
            assert_eq!(batch.update_packed(DT, &mut packed, &mut ours), Ok(end / bytes));
            assert!(ours == expected);
        }
    }
}

#[test]
fn a_refused_batch_changes_no_system() {
    let mut systems = [1, 2, 3].map(|seed| seeded(&Config { emission_rate: f32::INFINITY, ..busy_config(10) }, seed));
    let mut batch = Batch::new(3).unwrap();
    let mut buffers = [10, 10, 9].map(|room| vec![Quad::default(); room]);
    let short = batch.update(DT, systems.iter_mut().zip(&mut buffers));
    assert_eq!(short, Err(Error::BufferTooSmall { bound: 10, room: 9 }));
    let short = batch.update_packed(DT, &mut systems, &mut buffers.concat());
    assert_eq!(short, Err(Error::BufferTooSmall { bound: 30, room: 29 }));
    assert!(Batch::new(2).unwrap().advance(DT, &mut systems).unwrap_err().to_string().contains("more than"));
    systems[2].use_instances();
    assert!(batch.update_packed(DT, &mut systems, &mut buffers.concat()).unwrap_err().to_string().contains("layout"));
    assert!(systems.iter().all(|system| system.count() == 0 && system.clock().elapsed == 0.0));
}
