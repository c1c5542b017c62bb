//! The floor for instruction counts: a process that starts and ends.

fn main() {}
