//! Reading and writing effect files. The four samples hold one effect, each in its own format's terms.

mod blend;
mod c_abi;
mod decoding;
mod engine_warnings;
mod extras;
#[cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
mod float_traps;
mod image_names;
mod layers;
mod limits;
mod losslessness;
mod properties;
mod reading;
mod runtimes;
mod support;
mod textures;
mod untidy_files;
mod writing;
