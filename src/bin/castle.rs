//! Castle: TopCoder SRM 418 "Barracks", in the format of Yandex Contest 59539, problem G.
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
use std::io::{self, BufWriter, Read, Write};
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
    let trace = read_options(&["--trace"]).contains(&"--trace");
    let battle = read_input(parse);
    write_output(|out| match fastest_victory(battle) {
        victory if trace => write_trace(out, battle, victory),
        Some(victory) => writeln!(out, "{}", victory.rounds),
        None => writeln!(out, "-1"),
    });
}

fn parse(input: &mut Input) -> Result<Battle, String> {
    let most = 10u64.pow(18);
    Ok(Battle {
        soldiers: input.number("n (soldiers)", 1, most)?,
        strength: input.number("s (castle strength)", 1, most)?,
        wave: input.number("dpw (defenders per wave)", 0, most)?,
    })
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
