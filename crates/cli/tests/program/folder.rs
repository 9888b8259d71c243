//! Runs the program in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::works;

pub const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/data");

pub struct Folder(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    /// A folder that holds `list.txt` and `pairs.tsv`.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.with("list.txt", works::lines(works::APA)).with("pairs.tsv", works::pairs("", ""))
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn with_copy(self, name: &str, of: impl AsRef<Path>) -> Self {
        self.with(name, fs::read(of).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with `words`, which are parted at spaces.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bibreformat"));
        command.args(words.split(' ')).current_dir(&self.0).stdin(Stdio::null());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, words: &str) -> Run {
        Run::of(&mut self.command(words))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    /// The output of a run that succeeded.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!(self.status, 0, "{}", self.err);
        &self.out
    }

    #[track_caller]
    pub fn lines(&self) -> Vec<&str> {
        self.text().lines().collect()
    }

    #[track_caller]
    pub fn rows(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn says(&self, message: &str) -> &Self {
        assert!(self.err.contains(message), "“{message}” is not in:\n{}", self.err);
        self
    }

    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(self.text().contains(text), "“{text}” is not in:\n{}", self.out);
        self
    }

    #[track_caller]
    pub fn fails(&self, status: i32, message: &str) {
        assert_eq!((self.status, self.out.as_str()), (status, ""), "{}", self.err);
        self.says(message);
    }
}
