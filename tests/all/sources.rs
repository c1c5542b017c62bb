//! What the solution files have in common.

use crate::solutions::{sources, SHARED_CODE};
use std::env;
use std::process::Command;

#[test]
fn the_copies_of_the_input_and_output_code_are_identical() {
    let sources = sources();
    let copy = |text: &str| text.split_once(SHARED_CODE).unwrap().1.to_string();
    for (path, text) in &sources {
        assert!(copy(text) == copy(&sources[0].1), "{:?} and {:?} differ", path, sources[0].0);
    }
}

#[test]
fn no_solution_holds_unsafe_code_floating_point_or_tests() {
    for (path, text) in sources() {
        for word in ["unsafe", "f32", "f64", "cfg(test)"] {
            assert!(!text.contains(word), "{:?} holds {}", path, word);
        }
    }
}

#[test]
fn each_compiles_alone_and_without_warnings_in_every_edition() {
    let rustc = || Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    let version = String::from_utf8(rustc().arg("--version").output().unwrap().stdout).unwrap();
    let minor: u32 = version.split('.').nth(1).unwrap().parse().unwrap();
    for (path, _) in sources() {
        for edition in (2015..=if minor < 85 { 2021 } else { 2024 }).step_by(3) {
            let done = rustc()
                .args([&format!("--edition={}", edition), "-Dwarnings", "--emit=metadata"])
                .args(["--out-dir", env!("CARGO_TARGET_TMPDIR")])
                .arg(&path)
                .output()
                .unwrap();
            assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
        }
    }
}
