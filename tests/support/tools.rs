//! Outside programs that the tests of several crates compare against.

use std::io::Write;
use std::process::Command;

/// Whether `program` is installed. Without it a test is skipped, except in CI.
pub fn has(program: &str) -> bool {
    let found = Command::new(program).arg("--version").output().is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "CI must install {program}");
        // The test harness would hide what `eprintln!` prints.
        drop(writeln!(std::io::stderr(), "note: skipped a check that needs {program}"));
    }
    found
}
