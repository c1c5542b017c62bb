//! Breaking Branches: https://open.kattis.com/problems/breakingbranches
//!
//! Alice and Bob take turns, Alice first, breaking one piece of a branch of length n into two
//! pieces of whole length. Whoever cannot move loses.
//!
//! Input:  `n`, from 1 to 10^18.
//! Output: `Bob`, or `Alice` and on a second line a piece length with which she wins.
//!
//! Idea: every move adds one piece and the game ends at n pieces, so it lasts n - 1 moves however
//! it is played. Alice makes the last move exactly when n is even, and then any cut wins.
//!
//! Complexity: O(1).

use std::fmt::Display;
use std::io::{self, BufWriter, Read, Write};
use std::{env, process};

const NAME: &str = "breakingbranches";
const USAGE: &str = "\
usage: breakingbranches < INPUT

Reads n, the length of the branch (1 to 10^18).
Prints Bob, or Alice and a piece length with which she wins.";

fn main() {
    read_options(&[]);
    let length = read_input(parse);
    write_output(|out| match winning_cut(length) {
        Some(cut) => writeln!(out, "Alice\n{}", cut),
        None => writeln!(out, "Bob"),
    });
}

fn parse(input: &mut Input) -> Result<u64, String> {
    input.number("n (branch length)", 1, 10u64.pow(18))
}

/// A first move with which Alice wins, if she has one.
pub fn winning_cut(length: u64) -> Option<u64> {
    let moves = length - 1;
    (moves % 2 == 1).then(|| 1)
}

// ---- Input and output: the same in every solution, so that each file stands alone. ----

const MAX_INPUT_BYTES: usize = 64 << 20;

/// The tokens of standard input that are still unread.
struct Input<'a>(std::str::SplitWhitespace<'a>);

impl Input<'_> {
    /// Reads a whole number in `low..=high`. An error calls it `name`.
    fn number(&mut self, name: impl Display, low: u64, high: u64) -> Result<u64, String> {
        let token = self.0.next();
        match token.and_then(|token| token.parse().ok()) {
            Some(number) if low <= number && number <= high => Ok(number),
            _ => Err(format!(
                "{}: expected a whole number from {} to {}, found {}",
                name,
                low,
                high,
                token.map_or("the end of the input".to_string(), describe)
            )),
        }
    }
}

/// A token as a message shows it: short, and safe to print.
fn describe(token: &str) -> String {
    if token.contains('\u{fffd}') || token.contains('\0') {
        return "text that is not UTF-8 (PowerShell's > writes UTF-16)".to_string();
    }
    let shown: String = token.chars().take(32).flat_map(char::escape_default).collect();
    format!("\"{}\"{}", shown, if token.chars().nth(32).is_some() { "..." } else { "" })
}

/// Returns those of the `known` options that were given. Any other argument ends the program.
fn read_options(known: &[&'static str]) -> Vec<&'static str> {
    let mut given = Vec::new();
    for argument in env::args_os().skip(1) {
        if let Some(&option) = known.iter().find(|&&option| argument == option) {
            given.push(option);
        } else if argument == "--help" {
            write_output(|out| writeln!(out, "{}", USAGE));
            process::exit(0);
        } else {
            report(&format!("unknown argument {:?}\n{}", argument, USAGE));
            process::exit(2);
        }
    }
    given
}

/// Parses standard input. Bad input ends the program; leftovers only earn a warning.
fn read_input<T>(parse: fn(&mut Input) -> Result<T, String>) -> T {
    let mut bytes = Vec::new();
    match io::stdin().take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(size) if size <= MAX_INPUT_BYTES => {}
        Ok(_) => fail(&format!("the input is over the limit of {} MiB", MAX_INPUT_BYTES >> 20)),
        Err(error) => fail(&format!("cannot read the input: {}", error)),
    }
    // The text ends at the first byte that is not UTF-8, which stays as U+FFFD.
    let text = String::from_utf8(bytes).unwrap_or_else(|error| {
        String::from_utf8_lossy(&error.as_bytes()[..=error.utf8_error().valid_up_to()]).into()
    });
    let mut input = Input(text.trim_start_matches('\u{feff}').split_whitespace());
    let parsed = parse(&mut input).unwrap_or_else(|message| fail(&message));
    if let Some(token) = input.0.next() {
        report(&format!("warning: ignored extra input, starting with {}", describe(token)));
    }
    parsed
}

/// Writes to standard output. A closed pipe is no failure.
fn write_output(write: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>) {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    if let Err(error) = write(&mut out).and_then(|()| out.flush()) {
        if error.kind() != io::ErrorKind::BrokenPipe {
            fail(&format!("cannot write the output: {}", error));
        }
    }
}

fn report(message: &str) {
    let _ = writeln!(io::stderr(), "{}: {}", NAME, message);
}

fn fail(message: &str) -> ! {
    report(message);
    process::exit(1)
}
