//! Stands for the rest of a game's frame, which pushes particles, vertices and code out of every cache.

pub struct OtherWork(Vec<u8>);

impl OtherWork {
    pub fn new() -> Self {
        Self(vec![1; 96 << 20])
    }

    pub fn run(&mut self) {
        std::hint::black_box(&mut self.0).iter_mut().step_by(64).for_each(|byte| *byte = byte.wrapping_add(1));
    }
}
