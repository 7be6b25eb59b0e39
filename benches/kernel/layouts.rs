//! What a vertex layout of your own costs: `cargo bench --bench kernel -- layouts`.
//! Two layouts take turns on one system and one buffer, so that only the writer differs.

use std::time::Instant;

use quadspark::{ColorFormat, Corner, Isa, PositionFormat, UvFormat, VertexLayout};

use crate::other_work::OtherWork;
use crate::support::*;

pub fn against_the_ready_made() {
    use Corner::*;
    let (cocos, sdl, sdl3) = (VertexLayout::cocos2dx(), VertexLayout::sdl(), VertexLayout::sdl3());
    let at = |[position_offset, color_offset, uv_offset]: [u32; 3], rest| VertexLayout {
        position_offset,
        color_offset,
        uv_offset,
        ..rest
    };
    let xy = VertexLayout { position_format: PositionFormat::Xy, ..cocos };
    let layouts = [
        ("BGRA", cocos, VertexLayout { color_format: ColorFormat::BgraBytes, ..cocos }),
        ("clockwise", cocos, VertexLayout { corners: [TopLeft, TopRight, BottomRight, BottomLeft], ..cocos }),
        ("colour first", cocos, at([4, 0, 16], cocos)),
        ("float colour, no uv", cocos, VertexLayout { stride: 24, uv_format: UvFormat::Skip, ..sdl3 }),
        ("LÖVE", sdl, VertexLayout::love()),
        ("float colour last", sdl3, at([0, 16, 8], sdl3)),
        ("gap for uv", cocos, VertexLayout { uv_format: UvFormat::Skip, ..cocos }),
        ("gap for z", cocos, xy),
        ("gap at the end", cocos, VertexLayout { stride: 24, ..sdl }),
        ("32 bytes, 8 unused", sdl3, VertexLayout { stride: 32, ..cocos }),
        ("unaligned, three gaps", cocos, at([0, 9, 14], xy)),
    ];
    println!("Median update of `swirl`, over that with a ready-made layout of the same size");
    let mut other_work = OtherWork::new();
    for isa in Isa::all().into_iter().filter(|isa| isa.is_available()) {
        println!("{:24}{:>12}{:>14}{:>12}{:>14}", isa.name(), "cold, 200", "cold, 10,000", "warm, 200", "warm, 10,000");
        for (name, ready_made, layout) in layouts {
            let [a, b] = [200, 10_000].map(|count| ratio([ready_made, layout], isa, count, 61, || other_work.run()));
            let [c, d] = [200, 10_000].map(|count| ratio([ready_made, layout], isa, count, 1001, || {}));
            println!("  {name:22}{a:12.2}{b:14.2}{c:12.2}{d:14.2}");
        }
    }
}

fn ratio(layouts: [VertexLayout; 2], isa: Isa, count: u32, frames: usize, mut between_frames: impl FnMut()) -> f64 {
    let mut emitter = Emitter::steady_after(&workload("swirl", count), |system| {
        system.set_isa(isa).unwrap();
        system.set_layout(&layouts[0]).unwrap();
    });
    let mut times = [Vec::new(), Vec::new()];
    for turn in (0..2 * frames).map(|turn| turn % 2) {
        emitter.system.set_layout(&layouts[turn]).unwrap();
        between_frames();
        let start = Instant::now();
        emitter.update();
        times[turn].push(start.elapsed());
    }
    let [ready_made, other] = times.map(|mut times| *times.select_nth_unstable(frames / 2).1);
    other.div_duration_f64(ready_made)
}
