//! The committed header is the one that cbindgen generates.

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/quadspark.h"));

#[test]
fn the_committed_header_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/quadspark.h");
    if std::env::var_os("QUADSPARK_UPDATE_HEADER").is_some() {
        std::fs::write(path, GENERATED).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(GENERATED.lines()), "run: QUADSPARK_UPDATE_HEADER=1 cargo test --test header");
}
