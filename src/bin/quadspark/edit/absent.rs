//! `quadspark edit` in a build without the editor, where it says how to get it.

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::Args;

/// Make or tune an effect in a window; needs a build with `--features editor`
#[derive(Args)]
pub struct Edit {
    #[arg(hide = true, allow_hyphen_values = true)]
    _arguments: Vec<OsString>,
}

impl Edit {
    pub fn run(self) -> Result<()> {
        bail!("this build has no editor; start it with `cargo run --release --features editor -- edit`")
    }
}
