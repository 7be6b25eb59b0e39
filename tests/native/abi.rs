//! Pins the ABI: every constant, enum value, struct layout and function in the header, as the C compiler sees them.

use std::fmt::Write;
use std::{env, fs};

use crate::program::{ROOT, build, run, scratch};

/// The header's declarations, one to a string, without comments or preprocessor lines.
fn declarations(header: &str) -> Vec<String> {
    let code = header.lines().map(|line| line.split("//").next().unwrap().trim());
    let code = code.filter(|line| !line.starts_with(['#', ':']) && !line.starts_with("extern"));
    let code = code.collect::<Vec<_>>().join(" ");
    code.split_inclusive([';', '{', '}']).map(|piece| piece.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// The last identifier before any brackets.
fn name_in(declaration: &str) -> &str {
    let head = declaration.split(['(', '[', ';', '{']).next().unwrap().trim();
    head.rsplit([' ', '*']).next().unwrap()
}

/// A C program that prints the ABI. It names every function, so it links only if the library has them all.
fn describer(header: &str) -> Result<String, std::fmt::Error> {
    let mut c = String::from("#include <quadspark.h>\n#include <stdio.h>\nvoid (*volatile used)(void);\n");
    c += "#define VALUE(name) printf(#name \" = %lld\\n\", (long long)name);\nint main(void) {\n";
    for constant in header.lines().filter_map(|line| line.strip_prefix("#define QS_")) {
        writeln!(c, "VALUE(QS_{})", constant.split(' ').next().unwrap())?;
    }
    let mut inside = None;
    for declaration in &declarations(header) {
        let name = name_in(declaration);
        if declaration.ends_with('{') {
            inside = Some(name);
            writeln!(c, r#"printf("{name}: %zu bytes\n", sizeof({name}));"#)?;
        } else if let Some(variants) = declaration.strip_suffix('}') {
            inside = None;
            for variant in variants.split(',').filter_map(|variant| variant.split_whitespace().next()) {
                writeln!(c, "VALUE({variant})")?;
            }
        } else if let Some(parent) = inside {
            writeln!(c, r#"printf("{parent} +%zu: {declaration}\n", offsetof({parent}, {name}));"#)?;
        } else if declaration.contains('(') {
            writeln!(c, r#"puts("{declaration}"); used = (void (*)(void)){name};"#)?;
        }
    }
    Ok(c + "return 0;\n}\n")
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_abi_is_the_pinned_one() {
    let header = fs::read_to_string(format!("{ROOT}/include/quadspark.h")).unwrap();
    fs::write(scratch("abi.c"), describer(&header).unwrap()).unwrap();
    let actual = run(&mut build(scratch("abi.c"), &[]));

    let pin = format!("{ROOT}/tests/native/abi.txt");
    if env::var_os("QUADSPARK_UPDATE_ABI").is_some() {
        fs::write(&pin, &actual).unwrap();
    }
    let pinned = fs::read_to_string(pin).unwrap();
    let only_in = |text: &str, other: &str| -> Vec<String> {
        text.lines().filter(|line| !other.lines().any(|kept| kept == *line)).map(String::from).collect()
    };
    let (broken, added) = (only_in(&pinned, &actual), only_in(&actual, &pinned));
    assert!(
        broken.is_empty() && added.is_empty(),
        "changed or removed: {broken:#?}\nnew: {added:#?}\n\
         If docs/abi.md allows this, run: QUADSPARK_UPDATE_ABI=1 cargo test --test native abi"
    );
}
