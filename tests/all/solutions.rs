//! The solutions and their samples, as they are found on disk.

use std::fs;
use std::path::{Path, PathBuf};

/// Starts the input and output code that the solutions share.
pub const SHARED_CODE: &str = "// ---- Input and output";

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let listing = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = listing.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension() == Some(extension.as_ref()));
    paths.retain(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
    paths.sort();
    assert!(!paths.is_empty(), "no .{} file in {}", extension, folder);
    paths
}

/// Each solution that has the shared code, with its text. One added without it makes no promises.
pub fn sources() -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    let mut sources: Vec<_> = files("src/bin", "rs").into_iter().map(read).collect();
    sources.retain(|(_, text)| text.contains(SHARED_CODE));
    assert!(sources.len() > 1, "the solutions no longer mark their shared code");
    sources
}

/// A problem's samples, as (input, answer). Users' own, in other forms, are the script's to read.
pub fn samples(problem: &str) -> Vec<(String, String)> {
    let read = |path: &Path, extension| {
        let text = fs::read_to_string(path.with_extension(extension)).ok()?;
        text.chars().all(|c| c.is_ascii_graphic() || c == ' ' || c == '\n').then(|| text)
    };
    let paths = files(&format!("samples/{}", problem), "in");
    let samples: Vec<_> =
        paths.iter().filter_map(|path| read(path, "in").zip(read(path, "ans"))).collect();
    assert!(!samples.is_empty(), "{} has no plain sample", problem);
    samples
}
