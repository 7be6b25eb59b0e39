//! Another Rust library in the same game.

/// Allocates, panics and catches the panic, so that it needs the same parts of the runtime as quadspark.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_survives_a_panic(index: usize) -> bool {
    std::panic::catch_unwind(|| (0..4).collect::<Vec<u32>>()[index]).is_err()
}
