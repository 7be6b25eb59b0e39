//! The committed headers are the ones that cbindgen generates.

const GENERATED: [(&str, &str); 2] = [
    ("quadspark.h", include_str!(concat!(env!("OUT_DIR"), "/quadspark.h"))),
    ("quadspark/cocos2dx/mirror.h", include_str!(concat!(env!("OUT_DIR"), "/mirror.h"))),
];

#[test]
fn the_committed_headers_are_current() {
    for (name, generated) in GENERATED {
        let path = format!("{}/include/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("QUADSPARK_UPDATE_HEADER").is_some() {
            std::fs::write(&path, generated).unwrap();
        }
        let committed = std::fs::read_to_string(path).unwrap();
        assert!(committed.lines().eq(generated.lines()), "run: QUADSPARK_UPDATE_HEADER=1 cargo test --test header");
    }
}
