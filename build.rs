//! Generates the C header into the build folder. `tests/header.rs` holds the committed copy to it.

use std::{env, error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let mut bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_src("src/lib.rs")
        .generate()?;
    // cbindgen takes every `pub const` for an export, even in private modules.
    bindings.constants.retain(|constant| constant.export_name.starts_with("QS_"));
    // Nor is a type an export because a private constant has it.
    bindings.items.retain(|item| item.deref().export_name().starts_with("qs_"));
    bindings.write_to_file(Path::new(&env::var("OUT_DIR")?).join("quadspark.h"));
    Ok(())
}
