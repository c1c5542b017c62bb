//! Castle: TopCoder SRM 418 "Barracks", in the format of Yandex Contest 59539, problem G:
//! https://contest.yandex.ru/contest/59539/problems/G/
//!
//! n soldiers attack a castle of strength s. In each round every soldier fires his cannon
//! (strength - 1) or his rifle (one defender dies); then every defender kills a soldier; then the
//! castle, if it stands, sends out dpw defenders. The soldiers must destroy castle and defenders.
//!
//! Input:  `n s dpw`, each up to 10^18; n and s from 1, dpw from 0.
//! Output: the fewest rounds in which the soldiers win, or `-1`. `--trace` prints the battle.
//!
//! Idea: it never pays to leave both castle and defenders standing, so a best battle is a siege
//! (kill each wave, shell with the rest), one push that fells the castle and spares x defenders,
//! and a shoot-out. A shoot-out ends within k rounds exactly when x <= n F(2k) / F(2k+1), in
//! Fibonacci numbers. So each k fixes the earliest push; take the k that ends the battle first.
//!
//! Complexity: O(log n) integer steps.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::{env, iter, process};

const NAME: &str = "castle";
const USAGE: &str = "\
usage: castle [--trace] < INPUT

Reads n s dpw: soldiers, castle strength (both 1 to 10^18) and defenders per wave (0 to 10^18).
Prints the fewest rounds in which the soldiers win, or -1 if they cannot.

  --trace  print who wins, and the state and orders of each round";

/// A longer battle has the middle of its siege folded into one line of the trace.
const MAX_UNFOLDED_ROUNDS: u64 = 10_000;
/// The rounds of a folded siege that stay visible at each end.
const ROUNDS_BESIDE_FOLD: u64 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Battle {
    pub soldiers: u64,
    pub strength: u64,
    pub wave: u64,
}

pub struct Victory {
    /// The round in which the castle falls.
    push: u64,
    pub rounds: u64,
}

fn main() {
    let trace = read_options(&["--trace"]);
    let battle = read_input(parse);
    write_and_exit(|out| match fastest_victory(battle) {
        victory if trace => write_trace(out, battle, victory),
        Some(victory) => writeln!(out, "{}", victory.rounds),
        None => writeln!(out, "-1"),
    });
}

fn parse(input: &mut Input) -> Battle {
    let most = 10u64.pow(18);
    Battle {
        soldiers: input.number("n (soldiers)", 1, most),
        strength: input.number("s (castle strength)", 1, most),
        wave: input.number("dpw (defenders per wave)", 0, most),
    }
}

/// Of equally fast victories, the one with the shortest shoot-out.
pub fn fastest_victory(battle: Battle) -> Option<Victory> {
    if battle.strength <= battle.soldiers {
        return Some(Victory { push: 1, rounds: 1 });
    }
    beatable_defenders(battle.soldiers)
        .zip(0..)
        .filter_map(|(spared, shoot_out)| {
            earliest_push(battle, spared).map(|push| Victory { push, rounds: push + shoot_out })
        })
        .min_by_key(|victory| victory.rounds)
}

/// For k = 0, 1, ...: the most defenders that a push may spare if k more rounds must clear them.
/// The shares 0/1, 1/2, 3/5, 8/13, ... rise towards 1/phi. One whose denominator exceeds the
/// number of soldiers admits no further defender, so the list ends there.
fn beatable_defenders(soldiers: u64) -> impl Iterator<Item = u64> {
    let soldiers = u128::from(soldiers);
    iter::successors(Some((0, 1)), |&(part, whole)| Some((part + whole, part + 2 * whole)))
        .take_while(move |&(_, whole)| whole <= soldiers)
        .map(move |(part, whole)| (soldiers * part / whole) as u64)
}

/// The first round, from the second on, in which the castle can fall with at most `spared`
/// defenders left alive.
fn earliest_push(battle: Battle, spared: u64) -> Option<u64> {
    let rifles = battle.wave.saturating_sub(spared);
    let cannons = battle.soldiers.checked_sub(rifles)?;
    let excess = (battle.strength - battle.soldiers).saturating_sub(cannons);
    if excess == 0 {
        return Some(2);
    }
    let siege_cannons = battle.soldiers.saturating_sub(battle.wave);
    (siege_cannons > 0).then(|| 2 + (excess + siege_cannons - 1) / siege_cannons)
}

/// Plays the battle out as a table. Soldiers who cannot win face a wave at least as large as
/// their army, so they lose fastest by ignoring it.
pub fn write_trace(
    out: &mut impl Write,
    battle: Battle,
    victory: Option<Victory>,
) -> io::Result<()> {
    let Battle { mut soldiers, mut strength, wave } = battle;
    let (winner, push, rounds) = match victory {
        Some(Victory { push, rounds }) => ("soldiers win", Some(push), rounds),
        None => ("castle wins", None, 2),
    };
    writeln!(out, "{} in {}", winner, count(rounds, "round"))?;

    let titles = ["round", "soldiers", "defenders", "strength", "cannons", "rifles"];
    let largest = [rounds, soldiers, wave, strength, soldiers, soldiers];
    let mut widths = titles.map(str::len);
    for (width, number) in widths.iter_mut().zip(&largest) {
        *width = number.to_string().len().max(*width);
    }
    write_row(out, &titles, &widths)?;

    let (mut round, mut defenders) = (1, 0);
    while round <= rounds {
        let cannons = match push {
            Some(push) if round < push || defenders == 0 => soldiers - defenders,
            Some(_) => strength,
            None => soldiers,
        };
        let rifles = soldiers - cannons;
        write_row(out, &[round, soldiers, defenders, strength, cannons, rifles], &widths)?;

        strength = strength.saturating_sub(cannons);
        defenders = defenders.saturating_sub(rifles);
        soldiers = soldiers.saturating_sub(defenders);
        defenders += if strength > 0 { wave } else { 0 };

        // A shoot-out lasts under 50 rounds, so a long battle is nearly all siege.
        if rounds > MAX_UNFOLDED_ROUNDS && round == ROUNDS_BESIDE_FOLD {
            let folded = push.map_or(0, |push| push - 1 - 2 * ROUNDS_BESIDE_FOLD);
            let orders = format!("{} and {}", count(cannons, "cannon"), count(rifles, "rifle"));
            writeln!(out, "... {} rounds, each with {} and no soldier lost", folded, orders)?;
            strength -= folded * cannons;
            round += folded;
        }
        round += 1;
    }
    Ok(())
}

fn write_row(out: &mut impl Write, cells: &[impl Display], widths: &[usize]) -> io::Result<()> {
    let padded = cells.iter().zip(widths).map(|(cell, &width)| format!("{:>1$}", cell, width));
    writeln!(out, "{}", padded.collect::<Vec<_>>().join("  "))
}

fn count(number: u64, noun: &str) -> String {
    format!("{} {}{}", number, noun, if number == 1 { "" } else { "s" })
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
