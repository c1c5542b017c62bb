//! MISMARS: https://www.codechef.com/problems/MISMARS, the same problem as Codeforces 6D.
//!
//! n aliens stand in a row. A shot at one of the positions 2..n-1 does a damage there and b to
//! both neighbours. An alien dies when its health is below 0. Kill all with the fewest shots.
//!
//! Input:  `n a b`, then n healths. n is 3 to 10^6, a and b 1 to 10^9, a health 0 to 10^9.
//! Output: the number of shots, then their targets in the setter's order: the shots that the
//!         first alien forces, those that the last one forces, then the rest in ascending order.
//!         Of all shortest plans it is the one with the lexicographically smallest shot counts.
//!
//! Idea: let fewest(i, p, c) be the fewest shots at i and beyond that kill aliens i and beyond,
//! given p shots at i-1 and *at least* c at i. Either there are more than c, or exactly c, and
//! then alien i needs `rest` shots at i+1 to finish it:
//!
//! ```text
//! fewest(i, p, c) = min(fewest(i, p, c+1), c + fewest(i+1, c, rest))
//! ```
//!
//! Each cell costs O(1), and one bit per cell (is exactly c best?) rebuilds the smallest plan.
//!
//! Complexity: O(n (H / max(a, b))^2) steps and bits for healths up to H, plus the list. An input
//! that would cost too much is refused before the work starts.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::{env, mem, process};

const NAME: &str = "mismars";
const USAGE: &str = "\
usage: mismars < INPUT

Reads n a b, then n healths: 3 to 10^6 aliens, direct and splash damage (1 to 10^9), and the
health of each alien (0 to 10^9).
Prints the fewest shots that kill them all, then the target of each shot.";

const MAX_SHOTS: u64 = 40_000_000;
const MAX_CELLS: u64 = 1_500_000_000;
const MAX_BYTES: u64 = 240_000_000;

/// More shots than any plan has, with room to add to it.
const IMPOSSIBLE: u32 = u32::MAX / 2;

/// The row of aliens, numbered from 0, after the shots that its two ends force.
pub struct Aliens {
    direct: u32,
    splash: u32,
    /// The forced shots, as (target, count).
    opening: [(usize, u32); 2],
    /// The damage that each alien must still take.
    needs: Vec<u32>,
    /// The plan has fewer shots than this at each position. So position i has a table of
    /// `sides[i - 1]` rows p and `sides[i]` columns c.
    sides: Vec<usize>,
}

fn main() {
    read_options(&[]);
    let aliens = read_input(parse);
    write_and_exit(|out| write_shots(out, &aliens));
}

fn parse(input: &mut Input) -> Aliens {
    let most = 1_000_000_000;
    let n = input.number("n (aliens)", 3, 1_000_000);
    let direct = input.number("a (direct damage)", 1, most) as u32;
    let splash = input.number("b (splash damage)", 1, most) as u32;
    let mut healths = Vec::with_capacity(n as usize);
    for alien in 1..=n {
        healths.push(input.number(format_args!("health of alien {}", alien), 0, most) as u32);
    }
    Aliens::new(direct, splash, healths).unwrap_or_else(|message| quit(1, message))
}

impl Aliens {
    /// Fires the forced shots and sizes the tables. Fails if solving would be over the budget.
    pub fn new(direct: u32, splash: u32, healths: Vec<u32>) -> Result<Aliens, String> {
        let mut needs: Vec<u32> = healths.into_iter().map(|health| health + 1).collect();
        let n = needs.len();
        let opening = [(0, 1), (n - 1, n - 2)].map(|(end, target)| {
            let shots = hits(needs[end], splash);
            for (need, &damage) in needs[target - 1..].iter_mut().zip(&[splash, direct, splash]) {
                *need = after(*need, shots, damage);
            }
            (target, shots)
        });

        // The shots that kill each alien on its own. A lone target cannot be splashed.
        let strongest = if n == 3 { direct } else { direct.max(splash) };
        let alone: Vec<u32> = needs.iter().map(|&need| hits(need, strongest)).collect();
        let shots = alone.iter().chain(&[opening[0].1, opening[1].1]).map(|&x| u64::from(x)).sum();
        within("shot list", shots, MAX_SHOTS, "shots")?;

        let mut aliens = Aliens { direct, splash, opening, needs, sides: vec![1; n] };
        for i in 1..n - 1 {
            // No best plan spends more on a position than on killing its three victims singly.
            let singly = alone[i - 1] + alone[i] + alone[i + 1];
            aliens.sides[i] += aliens.cap(i, 0).min(singly) as usize;
        }

        let tables = aliens.sides.windows(2).map(|side| side[0] as u64 * side[1] as u64);
        let (cells, largest) = (tables.clone().sum(), tables.max().unwrap_or(0));
        let widest = aliens.sides.iter().max().map_or(0, |&side| side as u64);
        within("work", cells, MAX_CELLS, "table cells")?;
        // A bit per cell; two tables and their flags; one table's columns; what is kept per alien.
        let bytes = cells / 8 + 9 * largest + 8 * widest + 21 * n as u64;
        within("memory", bytes, MAX_BYTES, "bytes")?;
        Ok(aliens)
    }

    /// The shots on its neighbours that kill alien i after `shots` direct hits.
    fn splashes(&self, i: usize, shots: u32) -> u32 {
        hits(after(self.needs[i], shots, self.direct), self.splash)
    }

    /// The most shots that the plan has at i, given `before` shots at i-1. A shot that only alien
    /// i+1 needs moves to i+2, if that is a target, and makes the plan lexicographically smaller.
    #[inline(always)]
    fn cap(&self, i: usize, before: u32) -> u32 {
        let left = self.splashes(i - 1, before);
        let own = hits(after(self.needs[i], before, self.splash), self.direct);
        let right = if i + 3 < self.needs.len() { 0 } else { self.splashes(i + 1, 0) };
        left.max(own).max(right)
    }

    /// The bytes that hold one bit for each cell of position i's table.
    fn table_bytes(&self, i: usize) -> usize {
        (self.sides[i - 1] * self.sides[i] + 7) / 8
    }

    /// Fills the tables from right to left, and keeps of each only its "exactly c is best" bits.
    fn choices(&self) -> Vec<u8> {
        let targets = 1..self.needs.len() - 1;
        let sizes = targets.clone().map(|i| self.table_bytes(i));
        let mut choices = Vec::with_capacity(sizes.clone().sum());
        let largest = 8 * sizes.max().unwrap_or(0);
        // The last alien is dead and no target: its table is one column of zeros.
        let (mut table, mut next) = (vec![0; largest], vec![0; largest]);
        let mut exact = vec![0; largest];
        let mut columns = Vec::new();
        for i in targets.rev() {
            let (width, next_width) = (self.sides[i], self.sides[i + 1] as u32);
            // For each c: the splashes that alien i then needs, and where row c of `next` starts.
            columns.clear();
            columns.extend((0..width as u32).map(|c| (self.splashes(i, c), c * next_width)));
            for p in 0..self.sides[i - 1] {
                // Cells past the cap are never read, so they are never filled.
                let used = width.min(self.cap(i, p as u32) as usize + 1);
                let row = &mut table[p * width..][..used];
                let exact = &mut exact[p * width..][..used];
                let mut fewest = IMPOSSIBLE;
                for (c, &(splashes, start)) in columns[..used].iter().enumerate().rev() {
                    let rest = splashes.saturating_sub(p as u32);
                    let shots = if rest < next_width {
                        c as u32 + next[(start + rest) as usize]
                    } else {
                        IMPOSSIBLE
                    };
                    exact[c] = u8::from(shots <= fewest);
                    fewest = fewest.min(shots);
                    row[c] = fewest;
                }
            }
            choices.extend(exact.chunks_exact(8).take(self.table_bytes(i)).map(pack));
            mem::swap(&mut table, &mut next);
        }
        choices
    }

    /// The shots at each position after the opening: from left to right, the fewest that are best.
    fn plan(&self) -> Vec<u32> {
        let choices = self.choices();
        let mut plan = vec![0; self.needs.len()];
        let (mut start, mut at_least) = (choices.len(), 0);
        for i in 1..plan.len() - 1 {
            start -= self.table_bytes(i);
            let row = 8 * start + plan[i - 1] as usize * self.sides[i];
            let mut cell = row + at_least as usize;
            while (choices[cell / 8] >> (cell % 8)) & 1 == 0 {
                cell += 1;
            }
            plan[i] = (cell - row) as u32;
            at_least = self.splashes(i, plan[i]).saturating_sub(plan[i - 1]);
        }
        plan
    }
}

/// The hits of `damage` each that deal `need`.
fn hits(need: u32, damage: u32) -> u32 {
    (need + damage - 1) / damage
}

/// What remains of `need` after `shots` hits of `damage` each.
fn after(need: u32, shots: u32, damage: u32) -> u32 {
    u64::from(need).saturating_sub(u64::from(shots) * u64::from(damage)) as u32
}

/// Eight flags as the bits of a byte. The product moves flag k to bit 56 + k, without carries.
fn pack(flags: &[u8]) -> u8 {
    let mut word = [0; 8];
    word.copy_from_slice(flags);
    (u64::from_le_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

fn within(budget: &str, estimate: u64, limit: u64, unit: &str) -> Result<(), String> {
    if estimate <= limit {
        return Ok(());
    }
    Err(format!("{} over budget: an estimated {} {}, limit {}", budget, estimate, unit, limit))
}

/// Solves, and writes the count and the list.
pub fn write_shots(out: &mut impl Write, aliens: &Aliens) -> io::Result<()> {
    let plan = aliens.plan();
    let volleys = aliens.opening.iter().copied().chain(plan.iter().copied().enumerate());
    writeln!(out, "{}", volleys.clone().map(|(_, shots)| shots).sum::<u32>())?;
    let mut text = Vec::new();
    let mut skip = 1; // No space before the first target.
    for (target, shots) in volleys.filter(|&(_, shots)| shots > 0) {
        text.clear();
        write!(text, " {}", target + 1)?;
        for _ in 0..shots {
            out.write_all(&text[mem::take(&mut skip)..])?;
        }
    }
    writeln!(out)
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
        while self.line[self.used..].trim_start().is_empty() && self.next_line() {}
        let rest = self.line[self.used..].trim_start();
        let token = &rest[..rest.find(char::is_whitespace).unwrap_or(rest.len())];
        self.used = self.line.len() - rest.len() + token.len();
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
        self.line = String::from_utf8_lossy(&bytes).into_owned();
        self.used = self.line.len() - self.line.trim_start_matches('\u{feff}').len();
        !bytes.is_empty()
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
