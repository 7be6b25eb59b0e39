//! Builds C and C++ programs on the static library that cargo built for this test.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Clone, Copy)]
pub enum Language {
    C,
    Cpp,
}

/// The C++ compiler, which also compiles C, set to the oldest standard that the headers support.
pub fn compiler(language: Language) -> Command {
    let mut command = Command::new(env::var_os("CXX").unwrap_or("c++".into()));
    command.current_dir(ROOT).args(["-Iinclude", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]);
    match language {
        Language::C => command.args(["-std=c99", "-xc"]),
        Language::Cpp => command.args(["-std=c++11", "-fno-exceptions", "-fno-rtti", "-xc++"]),
    };
    command
}

/// A path for a file that a test makes.
pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Compiles and links one source file, and gives the command that runs it.
pub fn build(source: impl AsRef<Path>, flags: &[&str]) -> Command {
    let source = source.as_ref();
    let language = if source.extension().unwrap() == "c" { Language::C } else { Language::Cpp };
    let program = scratch(&source.file_name().unwrap().to_string_lossy().replace('.', "-"));
    let library = env::current_exe().unwrap().with_file_name("libquadspark.a");
    let mut command = compiler(language);
    command.arg(source).args(["-O1", "-xnone"]).arg(library).args(["-pthread", "-ldl", "-lm", "-o"]).arg(&program);
    run(command.args(flags));
    let mut command = Command::new(program);
    command.current_dir(ROOT);
    command
}

/// Gives what a command prints. It must succeed.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&stdout), String::from_utf8_lossy(&stderr));
    assert!(status.success(), "{command:?}: {status}\n{stdout}{stderr}");
    stdout.into_owned()
}
