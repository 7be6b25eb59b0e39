//! C and C++ programs, compiled with `$CXX` or `c++`, linked and run.
#![cfg(unix)]

mod abi;
mod program;

use std::process::Command;

use program::{Language, build, compiler, run};

#[test]
fn the_headers_compile_without_warnings() {
    let strict = ["-fsyntax-only", "-Wshadow", "-Wconversion", "-Wcast-qual"];
    run(compiler(Language::C).args(strict).args(["-Wstrict-prototypes", "include/quadspark.h"]));
    for header in ["include/quadspark.h", "include/quadspark.hpp"] {
        run(compiler(Language::Cpp).args(strict).args(["-Wold-style-cast", header]));
        run(compiler(Language::Cpp).args(strict).args(["-std=c++17", "-fexceptions", header]));
    }
}

/// Plays the fire, and gives the count in the last line printed.
fn play(mut example: Command) -> usize {
    let failure = Command::new(example.get_program()).arg("missing.plist").output().unwrap();
    assert_eq!(failure.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&failure.stderr).contains("missing.plist"));
    let printed = run(example.arg("examples/effects/fire.plist"));
    printed.rsplit_once(" quads").unwrap().0.rsplit_once(' ').unwrap().1.parse().unwrap()
}

#[test]
fn the_c_example_plays_a_plist() {
    assert!((150..=220).contains(&play(build("examples/play.c", &[]))));
}

#[test]
fn the_cpp_example_plays_a_plist() {
    assert!((150..=220).contains(&play(build("examples/play.cpp", &[]))));
}

#[test]
fn the_adapters_buffers_suit_metal() {
    run(&mut build("tests/native/metal_buffers.cpp", &[]));
}

#[test]
fn the_cpp_wrapper_owns_and_forwards() {
    run(&mut build("tests/native/wrapper.cpp", &[]));
}

#[test]
fn buffers_of_the_exact_size_suffice() {
    run(&mut build("tests/native/buffers.c", &[]));
}

#[test]
fn any_sequence_of_calls_is_safe() {
    run(build("tests/native/calls/calls.cpp", &[]).args(["0", "300"]));
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn traps_forks_and_reloading_are_survived() {
    let library = std::env::current_exe().unwrap().with_file_name("libquadspark.so");
    run(build("tests/native/process.c", &[]).arg(library));
}

#[test]
#[cfg(target_os = "linux")]
fn a_lack_of_memory_or_threads_is_survived() {
    run(&mut build("tests/native/starvation.c", &["-Wl,@tests/native/heap.options"]));
}
