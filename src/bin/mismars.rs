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
//! Idea: fire the shots that are forced, then plan the rest. Let fewest(i, p, c) be the fewest
//! shots at i and beyond that kill aliens i and beyond, given p shots at i-1 and *at least* c at
//! i. There are more than c, or exactly c and then alien i needs `rest` shots at i+1:
//!
//! `fewest(i, p, c) = min(fewest(i, p, c+1), c + fewest(i+1, c, rest))`
//!
//! For a = 3, b = 2 and healths 1 4 8 1 1, the ends force shots at 2 and 4. The damage then needed
//! is 0 2 5 0 0, and fewest(2, 0, 0) = 0 + fewest(3, 0, 1) = 1 + fewest(4, 1, 1) = 2: list 2 4 3 4.
//!
//! Complexity: O(n (H / max(a, b))^2) for healths up to H, plus the list; too much is refused.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::{cmp::Ordering, env, mem, process};

const NAME: &str = "mismars";
const USAGE: &str = "\
usage: mismars < INPUT

Reads n a b, then n healths: 3 to 10^6 aliens, direct and splash damage (1 to 10^9), and the
health of each alien (0 to 10^9).
Prints the fewest shots that kill them all, then the target of each shot.";

const MAX_SHOTS: u64 = 40_000_000;
const MAX_CELLS: u64 = 1_500_000_000;
const MAX_BYTES: u64 = 240_000_000;
const MAX_STEPS: usize = 10_000_000; // Of narrowing, so that a refusal is quick.
pub const CELLS_PER_STEP: u64 = 32; // As many table cells take as long as one step.
const IMPOSSIBLE: u32 = u32::MAX / 2; // More shots than any plan has, with room to add to it.

/// The aliens, numbered from 0, and what is known so far of the plan that we print.
pub struct Row {
    a: u32,
    b: u32,
    needs: Vec<u32>,    // The damage that each alien must still take.
    fired: Vec<u32>,    // The shots so far at each target; at an end, those that its alien forced.
    ceilings: Vec<u32>, // The most shots that are still to come at each position.
}

fn main() {
    read_options(&[]);
    let mut row = read_input(parse);
    row.fire_forced_shots(CELLS_PER_STEP);
    row.check_budget().unwrap_or_else(|message| quit(1, message));
    let plan = row.plan();
    write_and_exit(|out| write_shots(out, &plan));
}

fn parse(input: &mut Input) -> Row {
    let (n, most) = (input.number("n (aliens)", 3, 1_000_000), 1_000_000_000);
    let a = input.number("a (direct damage)", 1, most) as u32;
    let b = input.number("b (splash damage)", 1, most) as u32;
    let health = |alien| input.number(format_args!("health of alien {}", alien), 0, most) as u32;
    Row::new(a, b, (1..=n).map(health))
}

impl Row {
    pub fn new(a: u32, b: u32, healths: impl Iterator<Item = u32>) -> Row {
        let needs: Vec<u32> = healths.map(|health| health + 1).collect();
        let mut ceilings = vec![0; needs.len()];
        ceilings[1..needs.len() - 1].fill(IMPOSSIBLE);
        Row { a, b, fired: vec![0; needs.len()], needs, ceilings }
    }

    /// Kills the end aliens, then narrows the tables for as long as that saves more than it costs.
    pub fn fire_forced_shots(&mut self, cells_per_step: u64) {
        let (n, mut cells) = (self.needs.len(), u64::MAX);
        self.fire(0, self.splashes(0, 0));
        self.fire(n - 1, self.splashes(n - 1, 0));
        let need: u64 = self.needs.iter().map(|&need| u64::from(need)).sum();
        let may_fit = need <= MAX_SHOTS * u64::from(self.a + 2 * self.b);
        for _ in (0..=MAX_STEPS / n).take_while(|_| may_fit) {
            (1..n - 1).for_each(|i| self.narrow(i));
            let before = mem::replace(&mut cells, self.table_sizes().fold(0, u64::saturating_add));
            // Go on only if this sweep paid for itself, and enough is left to pay for a few more.
            if (before - cells).min(cells / 4) <= cells_per_step * n as u64 {
                break;
            }
        }
    }

    /// What alien i would still lack after the ceilings of two positions must come from the third.
    fn narrow(&mut self, i: usize) {
        self.ceilings[i] = self.ceilings[i].min(self.ceiling(i));
        let hitters = [(i - 1, self.b), (i, self.a), (i + 1, self.b)];
        let most = hitters.map(|(at, damage)| u64::from(self.ceilings[at]) * u64::from(damage));
        let spare = most.iter().sum::<u64>() - u64::from(self.needs[i]);
        for (&(at, damage), most) in hitters.iter().zip(most).filter(|&(_, most)| most > spare) {
            self.fire(at, hits((most - spare) as u32, damage));
        }
    }

    /// With more shots at i, an exchange would give a shorter or a lexicographically smaller plan.
    fn ceiling(&self, i: usize) -> u32 {
        let (a, b, own) = (self.a, self.b, hits(self.needs[i], self.a));
        let (left, right) = (self.splashes(i - 1, 0), self.splashes(i + 1, 0));
        let exchange = match a.cmp(&b) {
            _ if a > 2 * b => own + 2 * hits(b, a - 2 * b), // 2m + 1 shots become m on each side.
            Ordering::Greater => own.max(left.min(right)) + hits(b, a - b), // m + 1, m on one.
            _ if i + 2 == self.needs.len() => IMPOSSIBLE,
            Ordering::Equal => left, // A shot moves to i+1, here and below.
            Ordering::Less => left.max(right),
        };
        exchange.min(self.useful(i, 0)).min(self.alone(i - 1) + self.alone(i) + self.alone(i + 1))
    }

    fn fire(&mut self, i: usize, shots: u32) {
        let target = i.clamp(1, self.needs.len() - 2);
        let victims = self.needs[target - 1..].iter_mut().zip([self.b, self.a, self.b]);
        victims.for_each(|(need, damage)| *need = after(*need, shots, damage));
        self.ceilings[target] -= shots;
        self.fired[i] += shots;
    }

    /// Fails if the list, the work or the memory might be too large.
    pub fn check_budget(&self) -> Result<(), String> {
        let n = self.needs.len();
        let shots = (0..n).map(|i| u64::from(self.fired[i]) + u64::from(self.alone(i))).sum();
        within("shot list", shots, MAX_SHOTS, "shots")?;
        let (cells, largest) = (self.table_sizes().sum(), self.table_sizes().max().unwrap_or(0));
        within("work", cells, MAX_CELLS, "table cells")?;
        // A bit per cell; two tables and their flags; one row of splashes; what is kept per alien.
        let widest = self.ceilings.iter().max().map_or(0, |&most| u64::from(most) + 1);
        within("memory", cells / 8 + 9 * largest + 4 * widest + 17 * n as u64, MAX_BYTES, "bytes")
    }

    /// All the shots, booked as in `fired`.
    pub fn plan(&self) -> Vec<u32> {
        let (mut tables, mut splashes) = (Tables::new(self), Vec::new());
        for i in (1..self.needs.len() - 1).rev() {
            splashes.clear();
            splashes.extend((0..self.ceilings[i] + 1).map(|c| self.splashes(i, c)));
            for p in 0..self.ceilings[i - 1] + 1 {
                let (fewest, exact, next) = tables.at(i, p);
                let (mut best, splashes) = (IMPOSSIBLE, &splashes[..fewest.len()]);
                for c in (0..fewest.len()).rev() {
                    let rest = splashes[c].saturating_sub(p);
                    let exactly_c = c as u32 + next(c, rest);
                    best = best.min(exactly_c);
                    fewest[c] = best;
                    exact[c] = u8::from(best == exactly_c);
                }
            }
            tables.push(i);
        }
        // From left to right, take the fewest shots that are enough and still best.
        let (mut plan, mut p, mut rest) = (self.fired.clone(), 0, 0);
        for (i, shots) in (1..self.needs.len() - 1).zip(&mut plan[1..]) {
            let c = tables.pop(i, p, rest);
            *shots += c;
            rest = self.splashes(i, c).saturating_sub(mem::replace(&mut p, c));
        }
        plan
    }

    /// The shots on its neighbours that kill alien i after `shots` direct hits.
    fn splashes(&self, i: usize, shots: u32) -> u32 {
        hits(after(self.needs[i], shots, self.a), self.b)
    }

    /// The shots that kill alien i with no help. A lone target cannot be splashed.
    fn alone(&self, i: usize) -> u32 {
        hits(self.needs[i], if self.needs.len() == 3 { self.a } else { self.a.max(self.b) })
    }

    /// The most shots at i after p at i-1. One that only alien i+1 needs moves to i+2, if it can.
    fn useful(&self, i: usize, p: u32) -> u32 {
        let own = hits(after(self.needs[i], p, self.b), self.a);
        let right = if i + 3 < self.needs.len() { 0 } else { self.splashes(i + 1, 0) };
        self.splashes(i - 1, p).max(own).max(right)
    }

    fn table_sizes(&self) -> impl Iterator<Item = u64> + '_ {
        self.ceilings.windows(2).map(|pair| (u64::from(pair[0]) + 1) * (u64::from(pair[1]) + 1))
    }
}

/// The packing: whole tables for one position and the next, and a stack of every table's flags.
struct Tables<'a> {
    row: &'a Row,
    numbers: [Vec<u32>; 2],
    flags: Vec<u8>,
    bits: Vec<u8>,
}

impl Tables<'_> {
    /// The last alien is dead and no target, so the zeros that this starts with are its table.
    fn new(row: &Row) -> Tables<'_> {
        let size = row.table_sizes().max().unwrap_or(0) as usize + 8;
        let bits = Vec::with_capacity(row.table_sizes().map(|cells| cells as usize / 8 + 1).sum());
        Tables { row, numbers: [vec![0; size], vec![0; size]], flags: vec![0; size], bits }
    }

    /// For each useful c, fewest(i, p, c) and whether exactly c is best; and fewest(i+1, _, _).
    #[inline(always)]
    fn at(&mut self, i: usize, p: u32) -> (&mut [u32], &mut [u8], impl Fn(usize, u32) -> u32 + '_) {
        let start = self.cell(i, p, 0);
        let cells = start..start + self.row.ceilings[i].min(self.row.useful(i, p)) as usize + 1;
        let ([here, next], width) = (&mut self.numbers, self.row.ceilings[i + 1] + 1);
        let (next, w) = (&next[..], width as usize);
        let next = move |p, c| if c < width { next[p * w + c as usize] } else { IMPOSSIBLE };
        (&mut here[cells.clone()], &mut self.flags[cells], next)
    }

    /// Finishes position i. The product moves flag k of eight to bit 56 + k, without carries.
    fn push(&mut self, i: usize) {
        let eights = self.flags.chunks_exact(8).take(self.bytes(i));
        let words = eights.map(|flags| flags.iter().rfold(0, |word, &f| word << 8 | u64::from(f)));
        self.bits.extend(words.map(|word| (word.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8));
        self.numbers.swap(0, 1);
    }

    /// The first c from `least` on for which exactly c is best. Position i is then forgotten.
    fn pop(&mut self, i: usize, p: u32, least: u32) -> u32 {
        let (first, start) = (self.cell(i, p, 0), self.bits.len() - self.bytes(i));
        let bits = self.bits.drain(start..);
        let is_set = |cell: usize| (bits.as_slice()[cell / 8] >> (cell % 8)) & 1 == 1;
        (least..).find(|&c| is_set(first + c as usize)).unwrap()
    }

    fn cell(&self, i: usize, p: u32, c: u32) -> usize {
        (p * (self.row.ceilings[i] + 1) + c) as usize
    }

    fn bytes(&self, i: usize) -> usize {
        self.cell(i, self.row.ceilings[i - 1] + 1, 7) / 8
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

fn within(what: &str, cost: u64, limit: u64, unit: &str) -> Result<(), String> {
    let over = || format!("{} over budget: an estimated {} {}, limit {}", what, cost, unit, limit);
    (cost <= limit).then(|| ()).ok_or_else(over)
}

/// Writes the count, then the list: what the two ends forced, and the rest from left to right.
pub fn write_shots(out: &mut impl Write, plan: &[u32]) -> io::Result<()> {
    writeln!(out, "{}", plan.iter().sum::<u32>())?;
    let (last, mut text, mut skip) = (plan.len() - 1, Vec::new(), 1); // No space before the first.
    for i in [0, last].iter().copied().chain(1..last).filter(|&i| plan[i] > 0) {
        text.clear();
        write!(text, " {}", i.clamp(1, last - 1) + 1)?;
        (0..plan[i]).try_for_each(|_| out.write_all(&text[mem::take(&mut skip)..]))?;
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
