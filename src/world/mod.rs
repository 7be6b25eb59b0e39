//! Many emitters in one step.

mod batch;

pub use batch::Batch;
