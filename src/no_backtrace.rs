/// cmake/NoBacktrace.cmake puts this in the place of the `Display::fmt` that prints a backtrace. Nothing else calls it.
#[cfg(any(target_os = "linux", target_os = "android"))]
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
fn quadspark_no_backtrace(_: &u8, out: &mut std::fmt::Formatter) -> std::fmt::Result {
    out.write_str("no backtrace: quadspark's CMake leaves out Rust's printer\n")
}
