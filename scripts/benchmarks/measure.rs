//! Runs a program, then prints its seconds and its `ru_maxrss` on standard error.
//!
//! A child's `ru_maxrss` is never below its parent's size, so Python cannot measure a small
//! program itself. This parent is as small as the programs it measures.

use std::process::{self, Command};
use std::time::Instant;

const RUSAGE_CHILDREN: i32 = -1;

extern "C" {
    /// On 64-bit Linux and macOS, `struct rusage` is 18 words, and `ru_maxrss` is the fifth.
    fn getrusage(who: i32, usage: *mut [i64; 18]) -> i32;
}

fn main() {
    let program = std::env::args_os().nth(1).expect("usage: measure PROGRAM");
    let start = Instant::now();
    let status = Command::new(program).status().expect("cannot run the program");
    let seconds = start.elapsed().as_secs_f64();
    let mut usage = [0; 18];
    // SAFETY: `usage` is as large as the struct that the call fills.
    assert_eq!(unsafe { getrusage(RUSAGE_CHILDREN, &mut usage) }, 0);
    eprintln!("{} {}", seconds, usage[4]);
    process::exit(status.code().unwrap_or(128));
}
