//! `cargo bench --bench kernel [FILTER]`. Throughput counts live particles.

mod calls;
mod extras;
mod memory_pass;
#[path = "../../tests/model/mod.rs"]
mod model;
mod paced;
mod support;
mod workloads;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    if std::env::args().any(|argument| argument == "paced") {
        return paced::one_thread_against_two();
    }
    let criterion = &mut Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600))
        .sample_size(20)
        .nresamples(5000)
        .configure_from_args();
    quadspark::threads::set_count(1).unwrap();
    workloads::beside_the_model_and_memset(criterion);
    workloads::layouts(criterion);
    calls::each_frame(criterion);
    calls::now_and_then(criterion);
    extras::each_and_together(criterion);
    quadspark::threads::set_count(0).unwrap();
    workloads::a_million_on_all_cores(criterion);
    criterion.final_summary();
}
