//! Two players who pass a number back and forth. Given arguments, this one serves: it is the
//! interactor, and its first argument is a file that holds the number of round trips.

use std::io::{self, BufRead};
use std::{env, fs};

fn main() {
    let stdin = io::stdin();
    let mut lines = stdin.lock().lines().map(Result::unwrap);
    match env::args_os().nth(1) {
        Some(input) => {
            let trips: u32 = fs::read_to_string(input).unwrap().trim().parse().unwrap();
            for trip in 1..=trips {
                println!("{}", trip);
                assert_eq!(lines.next(), Some(trip.to_string()));
            }
        }
        None => lines.for_each(|line| println!("{}", line)),
    }
}
