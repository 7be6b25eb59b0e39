//! `cargo bench --bench kernel [FILTER]`. Criterion runs updates back to back, and its throughput counts live particles.
//! The filter `cold` times frames as a game has them, `layouts` compares vertex layouts, and `world FOLDER` times a world.

mod calls;
mod cold;
mod extras;
mod features;
mod layouts;
mod memory_pass;
#[path = "../../tests/model/mod.rs"]
mod model;
#[path = "../../src/bin/quadspark/bench/other_work.rs"]
mod other_work;
mod support;
mod workloads;
mod world;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    if std::env::args().any(|argument| argument == "cold") {
        cold::each_way_to_update();
        features::cold();
        return cold::one_thread_against_two();
    }
    if std::env::args().any(|argument| argument == "layouts") {
        return layouts::against_the_ready_made();
    }
    if let Some(folder) = std::env::args().skip_while(|argument| argument != "world").nth(1) {
        return world::against_a_packed_batch(folder.as_ref());
    }
    let criterion = &mut Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600))
        .sample_size(20)
        .nresamples(5000)
        .configure_from_args();
    quadspark::threads::set_count(1).unwrap();
    workloads::beside_the_model_and_memset(criterion);
    calls::each_frame(criterion);
    calls::now_and_then(criterion);
    extras::each_and_together(criterion);
    features::each(criterion);
    quadspark::threads::set_count(0).unwrap();
    workloads::a_million_on_all_cores(criterion);
    criterion.final_summary();
}
