//! The `quadspark` command, run as a user runs it.

mod convert;
mod extras;
mod faults;
mod in_place;
mod inspect;
mod layers;
mod render;
#[allow(dead_code)]
#[path = "../formats/support.rs"]
mod support;
mod visibility;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// A scratch folder to run commands in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &dyn AsRef<[u8]>)]) -> Self {
        Self(support::folder_with(files))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every file's path and contents.
    fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = walkdir::WalkDir::new(&self.0).sort_by_file_name().into_iter().map(Result::unwrap);
        entries.filter_map(|entry| Some((entry.path().into(), fs::read(entry.path()).ok()?))).collect()
    }

    fn plist_keys(&self, name: &str) -> plist::Dictionary {
        support::plist_keys(str::from_utf8(&self.bytes(name)).unwrap())
    }

    /// Runs a line of the shell, in which `"$0"` is the command, and gives its status and standard error.
    #[cfg(target_os = "linux")]
    fn shell(&self, line: &str) -> (Option<i32>, String) {
        let arguments = ["-c", line, env!("CARGO_BIN_EXE_quadspark")];
        let output = Command::new("sh").args(arguments).current_dir(&self.0).output().unwrap();
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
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
