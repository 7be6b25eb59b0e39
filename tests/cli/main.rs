//! The `quadspark` command, run as a user runs it.

mod convert;
mod extras;
mod inspect;
mod render;
#[allow(dead_code)]
#[path = "../formats/support.rs"]
mod support;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// A scratch folder to run commands in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &dyn AsRef<[u8]>)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, contents) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), contents).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names_in(&self, inner: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(inner)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs a command that must end with `code`, and gives its standard output and error.
    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quadspark"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{arguments}: {errors}");
        (out, errors)
    }

    #[track_caller]
    fn inspect(&self, arguments: &str) -> serde_json::Value {
        support::json(&self.run(&format!("inspect --json {arguments}"), 0).0)
    }
}
