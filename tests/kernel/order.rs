//! Particles are numbered as they are drawn, and a shared buffer has one layout.

use quadspark::{Batch, ColorFormat, Config, Corner, DrawOrder, Extras, Particle, Quad, UvFormat, VertexLayout};

use crate::support::*;

#[test]
fn export_import_and_truncate_count_in_drawing_order() {
    let marked = |mark: usize| Particle { life: 1.0, size: 2.0, position: [mark as f32, 0.0], ..Particle::default() };
    for draw_order in [DrawOrder::Engine, DrawOrder::OldestFirst, DrawOrder::NewestFirst] {
        for (live, first, end) in
            (0..10).flat_map(|live| (0..=live).flat_map(move |first| (first..14).map(move |end| (live, first, end))))
        {
            let mut system = with(still(20, 0.0), Extras { draw_order, world_space: true, ..Extras::default() });
            let mut expected: Vec<_> = (0..live).map(marked).collect();
            system.import(0, &expected).unwrap();
            let run: Vec<_> = (first + 100..end + 100).map(marked).collect();
            system.import(first, &run).unwrap();
            expected.splice(first..end.min(live), run);
            for count in [expected.len(), first] {
                system.truncate(count);
                let places = || expected[..count].iter().map(|particle| particle.position);
                assert!(written(&mut system).iter().map(center).eq(places()));
                assert!(system.export().map(|particle| particle.position).eq(places()));
            }
        }
    }
}

#[test]
fn a_packed_batch_refuses_two_layouts_of_one_size() {
    let cocos = VertexLayout::cocos2dx();
    let bgra = VertexLayout { color_format: ColorFormat::BgraBytes, ..cocos };
    let round =
        VertexLayout { corners: [Corner::TopLeft, Corner::TopRight, Corner::BottomRight, Corner::BottomLeft], ..cocos };
    let layouts = [cocos, VertexLayout::axmol(), bgra, round, VertexLayout { uv_format: UvFormat::Skip, ..cocos }];
    for pair in layouts.into_iter().flat_map(|first| layouts.map(|second| [first, second])) {
        let mut systems = [1, 2].map(|seed| seeded(&Config::default(), seed));
        systems.iter_mut().zip(&pair).for_each(|(system, layout)| system.set_layout(layout).unwrap());
        let result = Batch::new(2).unwrap().update_packed(DT, &mut systems, &mut [Quad::default(); 9]);
        assert_eq!(result.is_ok(), pair[0] == pair[1]);
    }
}
