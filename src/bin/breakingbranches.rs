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
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::{env, process};

const NAME: &str = "breakingbranches";
const USAGE: &str = "\
usage: breakingbranches < INPUT

Reads n, the length of the branch (1 to 10^18).
Prints Bob, or Alice and a piece length with which she wins.";

fn main() {
    read_options(&[]);
    let length = read_input(parse);
    write_and_exit(|out| match winning_cut(length) {
        Some(cut) => writeln!(out, "Alice\n{}", cut),
        None => writeln!(out, "Bob"),
    });
}

fn parse(input: &mut Input) -> u64 {
    input.number("n (branch length)", 1, 10u64.pow(18))
}

/// A first move with which Alice wins, if she has one.
pub fn winning_cut(length: u64) -> Option<u64> {
    let moves = length - 1;
    (moves % 2 == 1).then(|| 1)
}

// ---- Input and output: the same in every solution, so that each file stands alone. ----

const MAX_INPUT: u64 = 64 << 20;

/// Standard input, read no further than the line that holds the next value.
struct Input {
    source: BufReader<io::Take<io::Stdin>>,
    line: String,
    used: usize,
}

impl Input {
    /// Reads a whole number in `low..=high`, or quits with an error that calls it `name`.
    fn number(&mut self, name: impl Display, low: u64, high: u64) -> u64 {
        while self.used == self.line.len() && self.next_line() {}
        let rest = &self.line[self.used..];
        let (token, rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        self.used = self.line.len() - rest.trim_start().len();
        token.parse().ok().filter(|number| (low..=high).contains(number)).unwrap_or_else(|| {
            let expected = format!("a whole number from {} to {}", low, high);
            quit(1, format!("{}: expected {}, found {}", name, expected, describe(token)))
        })
    }

    fn next_line(&mut self) -> bool {
        let blanks = self.source.buffer().iter().take_while(|b| b.is_ascii_whitespace()).count();
        self.source.consume(blanks); // All at once, or a flood of blank lines would be slow.
        let mut bytes = Vec::new();
        match self.source.read_until(b'\n', &mut bytes) {
            Ok(_) if self.source.get_ref().limit() > 0 => {}
            Ok(_) => quit(1, format!("the input is over the limit of {} MiB", MAX_INPUT >> 20)),
            Err(error) => quit(1, format!("cannot read the input: {}", error)),
        }
        self.line = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        self.used = self.line.len() - self.line.trim_start_matches('\u{feff}').trim_start().len();
        !self.line.is_empty()
    }
}

/// A token as a message shows it: short, and safe to print.
fn describe(token: &str) -> String {
    let shown: String = token.chars().take(32).flat_map(char::escape_default).collect();
    if token.is_empty() {
        return "the end of the input".into();
    } else if token.contains('\u{fffd}') || token.contains('\0') {
        return "text that is not UTF-8 (PowerShell's > writes UTF-16)".into();
    }
    format!("\"{}\"{}", shown, if token.chars().nth(32).is_some() { "..." } else { "" })
}

/// Returns whether any of the `known` options was given. Any other argument ends the program.
fn read_options(known: &[&str]) -> bool {
    match env::args_os().skip(1).find(|argument| known.iter().all(|option| argument != option)) {
        None => env::args_os().len() > 1,
        Some(help) if help == "--help" => write_and_exit(|out| writeln!(out, "{}", USAGE)),
        Some(other) => quit(2, format!("unknown argument {:?}\n{}", other, USAGE)),
    }
}

/// Parses standard input, and warns of leftovers that have already arrived.
fn read_input<T>(parse: fn(&mut Input) -> T) -> T {
    let source = BufReader::new(io::stdin().take(MAX_INPUT + 1));
    let mut input = Input { source, line: String::new(), used: 0 };
    let parsed = parse(&mut input);
    input.line += &String::from_utf8_lossy(input.source.buffer());
    if let Some(extra) = input.line[input.used..].split_whitespace().next().map(describe) {
        let warning = "warning: ignored extra input, starting with";
        let _ = writeln!(io::stderr(), "{}: {} {}", NAME, warning, extra);
    }
    parsed
}

/// Writes to standard output. A closed pipe is no failure.
fn write_and_exit(write: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>) -> ! {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let written = write(&mut out).and_then(|()| out.flush());
    match written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        Some(error) => quit(1, format!("cannot write the output: {}", error)),
        None => process::exit(0),
    }
}

fn quit(code: i32, message: String) -> ! {
    let _ = writeln!(io::stderr(), "{}: {}", NAME, message);
    process::exit(code)
}
