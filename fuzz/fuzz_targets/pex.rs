#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use quadspark::formats::Format;

fuzz_target!(|bytes: &[u8]| -> Corpus { quadspark_fuzz::read(bytes, Format::Pex) });
