//! Stands in for the `Display::fmt` that prints a backtrace. See Prelink.cmake.

use std::fmt;

#[unsafe(export_name = env!("PRINT_BACKTRACE"))]
pub fn print_backtrace(_: &u8, out: &mut fmt::Formatter) -> fmt::Result {
    out.write_str("no backtrace: quadspark was built with QUADSPARK_PRELINK\n")
}
