//! A value for each process. After `fork`, the child has copies of its parent's locks and thread handles but none of the
//! threads, so it must leave them alone and start afresh.

use std::sync::OnceLock;

use crate::heap::try_box;

pub(super) struct PerProcess<T>(OnceLock<Generation<T>>);

struct Generation<T> {
    process: u32,
    value: T,
    child: OnceLock<Box<Generation<T>>>,
}

fn this_process() -> u32 {
    if cfg!(unix) { std::process::id() } else { 0 }
}

impl<T: Default> Generation<T> {
    fn new() -> Self {
        Self { process: this_process(), value: T::default(), child: OnceLock::new() }
    }

    fn youngest(&self) -> &Self {
        self.child.get().map_or(self, |child| child.youngest())
    }
}

impl<T: Default> PerProcess<T> {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// This process's, if it has been made. It never allocates.
    pub fn get(&self) -> Option<&T> {
        let youngest = self.0.get()?.youngest();
        (youngest.process == this_process()).then_some(&youngest.value)
    }

    /// None if there is no memory for it.
    pub fn get_or_make(&self) -> Option<&T> {
        let youngest = self.0.get_or_init(Generation::new).youngest();
        if youngest.process != this_process() {
            _ = youngest.child.set(try_box(Generation::new()).ok()?);
        }
        self.get()
    }
}
