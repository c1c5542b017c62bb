//! MISMARS: https://www.codechef.com/problems/MISMARS, the same problem as Codeforces 6D.
//!
//! n aliens stand in a row. A shot at one of the positions 2..n-1 does a damage there and b to
//! both neighbours. An alien dies when its health is below 0. Kill all with the fewest shots.
//!
//! Input:  `n a b`, then n healths. n is 3 to 10^6, a and b 1 to 10^9, a health 0 to 10^9.
//! Output: the number of shots, then their targets in the setter's order: the shots that the
//!         first alien forces, those that the last one forces, then the rest in ascending order.
//!         Of all shortest plans, *the* plan has the lexicographically smallest shot counts.
//!
//! Ends: only one position reaches each end alien, so those shots are forced.
//!
//! Narrowing: past some number of shots at a position, its *ceiling*, a few could be exchanged for
//! others and give a better plan. Three positions hit an alien. What it would still lack if two of
//! them fired their whole ceilings must come from the third, so those shots are forced too. Firing
//! them weakens the aliens, which lowers the ceilings again.
//!
//! Tables: let fewest(i, p, c) be the fewest shots at i and beyond that kill aliens i and beyond,
//! given p shots at i-1 and *at least* c at i. There are more than c, or exactly c and then alien
//! i needs `rest` shots at i+1:
//!
//! `fewest(i, p, c) = min(fewest(i, p, c+1), c + fewest(i+1, c, rest))`
//!
//! For a = 3, b = 2 and healths 1 4 8 1 1, the ends force shots at 2 and 4. The damage then needed
//! is 0 2 5 0 0, and fewest(2, 0, 0) = 0 + fewest(3, 0, 1) = 1 + fewest(4, 1, 1) = 2: list 2 4 3 4.
//!
//! Complexity: O(n (H / max(a, b))^2) for healths up to H, plus the list; too much is refused.
//! The proofs are in docs/mismars.md.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::Range;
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
/// Narrowing at one position is a step. This many take so little time that a refusal is quick.
const MAX_STEPS: usize = 10_000_000;
/// Filling this many table cells takes as long as one step.
pub const CELLS_PER_STEP: u64 = 32;
/// More shots than any plan has, with room to add to it.
const TOO_MANY: u32 = u32::MAX / 2;

/// The aliens, numbered from 0, and what is known so far of the plan.
pub struct Row {
    a: u32,
    b: u32,
    /// The damage that each alien must still take.
    needs: Vec<u32>,
    /// The shots so far at each target; at an end, the shots that its alien forced.
    fired: Vec<u32>,
    /// The most shots that are still to come at each position.
    ceilings: Vec<u32>,
}

fn main() {
    read_options(&[]);
    let mut row = read_input(parse);
    row.fire_at_the_ends();
    row.narrow(CELLS_PER_STEP);
    if let Err(message) = row.check_budget() {
        quit(1, message);
    }
    let exactly_c_is_best = row.fill_tables();
    let plan = row.walk_tables(&exactly_c_is_best);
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
        let n = needs.len();
        let mut ceilings = vec![0; n];
        ceilings[1..n - 1].fill(TOO_MANY);
        Row { a, b, needs, fired: vec![0; n], ceilings }
    }

    pub fn fire_at_the_ends(&mut self) {
        for end in [0, self.needs.len() - 1] {
            self.fire(end, self.splashes(end, 0));
        }
    }

    /// Sweeps the row from left to right. Each step is exact, so stopping early costs only time.
    pub fn narrow(&mut self, cells_per_step: u64) {
        let damage_needed: u64 = self.needs.iter().map(|&need| u64::from(need)).sum();
        if damage_needed > MAX_SHOTS * u64::from(self.a + 2 * self.b) {
            return; // The list will be refused whatever we do.
        }
        let n = self.needs.len();
        let sweep_cost = cells_per_step * n as u64;
        let mut cells_before = u64::MAX;
        for _ in 0..=MAX_STEPS / n {
            for i in self.targets() {
                self.ceilings[i] = self.ceilings[i].min(self.ceiling(i));
                self.fire_what_is_forced(i);
            }
            let cells = self.total_cells();
            let paid_for_itself = cells_before - cells > sweep_cost;
            let enough_is_left = cells / 4 > sweep_cost;
            let another_sweep_pays = paid_for_itself && enough_is_left;
            if !another_sweep_pays {
                break;
            }
            cells_before = cells;
        }
    }

    /// With more shots at i, an exchange would give a shorter or a lexicographically smaller plan.
    fn ceiling(&self, i: usize) -> u32 {
        let (a, b) = (self.a, self.b);
        // The shots at i that kill alien i, its left neighbour and its right neighbour.
        let own = hits(self.needs[i], a);
        let (left, right) = (self.splashes(i - 1, 0), self.splashes(i + 1, 0));

        let shots_beat_two_splashes = a > 2 * b;
        let shots_beat_one_splash = a > b;
        let can_move_right = self.targets().contains(&(i + 1));
        let by_exchange = if shots_beat_two_splashes {
            // m direct hits do a neighbour as much as 2m + 1 splashes. So beyond `own`, 2m + 1
            // shots at i can become m on each side, which is one fewer.
            let m = hits(b, a - 2 * b);
            own + 2 * m
        } else if shots_beat_one_splash {
            // m direct hits do a neighbour as much as m + 1 splashes. So once alien i and the
            // weaker neighbour are dead, m + 1 shots at i can become m on the stronger one.
            let m = hits(b, a - b);
            own.max(left.min(right)) + m
        } else if can_move_right && a == b {
            // Once the left neighbour is dead, a shot does the same from i+1.
            left
        } else if can_move_right {
            // Once both neighbours are dead, a shot does alien i more from i+1, as a splash.
            left.max(right)
        } else {
            TOO_MANY
        };
        // All the shots at i can become those that kill its three victims one by one.
        let one_by_one = self.alone(i - 1) + self.alone(i) + self.alone(i + 1);
        by_exchange.min(one_by_one).min(self.useful(i, 0))
    }

    /// The most shots at i that are of use after p at i-1. One that no victim needs can be
    /// dropped, and one that only alien i+1 needs does the same from i+2, if that is a target.
    fn useful(&self, i: usize, p: u32) -> u32 {
        let left = self.splashes(i - 1, p);
        let own = hits(after(self.needs[i], p, self.b), self.a);
        let right = if self.targets().contains(&(i + 2)) { 0 } else { self.splashes(i + 1, 0) };
        left.max(own).max(right)
    }

    /// What alien i would still lack after the ceilings of two positions must come from the third.
    fn fire_what_is_forced(&mut self, i: usize) {
        let hitters = [(i - 1, self.b), (i, self.a), (i + 1, self.b)];
        let reach = hitters.map(|(at, damage)| u64::from(self.ceilings[at]) * u64::from(damage));
        let spare = reach.iter().sum::<u64>() - u64::from(self.needs[i]);
        for (&(at, damage), reach) in hitters.iter().zip(reach) {
            if reach > spare {
                self.fire(at, hits((reach - spare) as u32, damage));
            }
        }
    }

    /// Fails if the list, the work or the memory might be too large.
    pub fn check_budget(&self) -> Result<(), String> {
        let n = self.needs.len();
        let shots = (0..n).map(|i| u64::from(self.fired[i]) + u64::from(self.alone(i))).sum();
        within("shot list", shots, MAX_SHOTS, "shots")?;
        let cells = self.total_cells();
        within("work", cells, MAX_CELLS, "table cells")?;
        // A bit per cell, two whole tables, one row of splashes, and what is kept per alien.
        let widest = (0..n).map(|i| self.width(i) as u64).max().unwrap_or(0);
        let bytes = cells / 8 + 2 * 4 * self.largest_table() + 4 * widest + 16 * n as u64;
        within("memory", bytes, MAX_BYTES, "bytes")
    }

    /// Works out fewest(i, p, c) from right to left, and keeps one bit of each cell: whether
    /// exactly c is best. The tables' bits lie one after another, in the order of i.
    pub fn fill_tables(&self) -> Bits {
        let mut table_start = self.targets().map(|i| self.cells(i) as usize).sum();
        let mut exactly_c_is_best = Bits::new(table_start);
        // The last alien is dead and no target, so its table is all zeros.
        let mut next_table = vec![0; self.largest_table() as usize];
        let mut table = vec![0; next_table.len()];
        let mut splashes = Vec::new();
        for i in self.targets().rev() {
            let (width, next_width) = (self.width(i), self.width(i + 1));
            table_start -= self.cells(i) as usize;
            splashes.clear();
            splashes.extend((0..width).map(|c| self.splashes(i, c as u32)));
            for p in 0..self.width(i - 1) {
                let counts = width.min(self.useful(i, p as u32) as usize + 1);
                let row = &mut table[p * width..][..counts];
                let mut fewest = TOO_MANY;
                for c in (0..counts).rev() {
                    let rest = (splashes[c] as usize).saturating_sub(p);
                    if rest < next_width {
                        let exactly_c = c as u32 + next_table[c * next_width + rest];
                        if exactly_c <= fewest {
                            fewest = exactly_c;
                            exactly_c_is_best.set(table_start + p * width + c);
                        }
                    }
                    row[c] = fewest;
                }
            }
            mem::swap(&mut table, &mut next_table);
        }
        exactly_c_is_best
    }

    /// From left to right, takes the fewest shots that are enough and still best. Returns all the
    /// shots, booked as in `fired`.
    pub fn walk_tables(&self, exactly_c_is_best: &Bits) -> Vec<u32> {
        let mut plan = self.fired.clone();
        let (mut table_start, mut p, mut at_least) = (0, 0, 0);
        for i in self.targets() {
            let row_start = table_start + p as usize * self.width(i);
            let mut c = at_least;
            while !exactly_c_is_best.get(row_start + c as usize) {
                c += 1;
            }
            plan[i] += c;
            at_least = self.splashes(i, c).saturating_sub(p);
            p = c;
            table_start += self.cells(i) as usize;
        }
        plan
    }

    /// Books the shots at i. For an end, they go to the one position that reaches it.
    fn fire(&mut self, i: usize, shots: u32) {
        let target = i.clamp(1, self.needs.len() - 2);
        for (victim, damage) in [(target - 1, self.b), (target, self.a), (target + 1, self.b)] {
            self.needs[victim] = after(self.needs[victim], shots, damage);
        }
        self.ceilings[target] -= shots;
        self.fired[i] += shots;
    }

    fn targets(&self) -> Range<usize> {
        1..self.needs.len() - 1
    }

    /// The shots on its neighbours that kill alien i after `shots` direct hits.
    fn splashes(&self, i: usize, shots: u32) -> u32 {
        hits(after(self.needs[i], shots, self.a), self.b)
    }

    /// The shots that kill alien i with no help. A lone target cannot be splashed.
    fn alone(&self, i: usize) -> u32 {
        let damage = if self.needs.len() == 3 { self.a } else { self.a.max(self.b) };
        hits(self.needs[i], damage)
    }

    /// How many shot counts are open at i: 0 to its ceiling.
    fn width(&self, i: usize) -> usize {
        self.ceilings[i] as usize + 1
    }

    /// The table of i has a row for each p and a column for each c.
    fn cells(&self, i: usize) -> u64 {
        self.width(i - 1) as u64 * self.width(i) as u64
    }

    fn total_cells(&self) -> u64 {
        (1..self.needs.len()).map(|i| self.cells(i)).fold(0, u64::saturating_add)
    }

    fn largest_table(&self) -> u64 {
        (1..self.needs.len()).map(|i| self.cells(i)).max().unwrap_or(0)
    }
}

/// Flags that start as false, 64 to a word.
pub struct Bits(Vec<u64>);

impl Bits {
    fn new(count: usize) -> Bits {
        Bits(vec![0; count / 64 + 1])
    }

    fn set(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    fn get(&self, index: usize) -> bool {
        (self.0[index / 64] >> (index % 64)) & 1 == 1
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
    if cost > limit {
        return Err(format!(
            "{} over budget: an estimated {} {}, limit {}",
            what, cost, unit, limit
        ));
    }
    Ok(())
}

/// Writes the count, then the list: what the two ends forced, and the rest from left to right.
pub fn write_shots(out: &mut impl Write, plan: &[u32]) -> io::Result<()> {
    writeln!(out, "{}", plan.iter().sum::<u32>())?;
    let last = plan.len() - 1;
    // The first alien always forces a shot, and only that one has no space before it.
    write!(out, "2")?;
    let ends = [(1, plan[0] - 1), (last - 1, plan[last])];
    let others = (1..last).map(|target| (target, plan[target]));
    let mut text = Vec::new();
    for (target, shots) in ends.iter().copied().chain(others).filter(|&(_, shots)| shots > 0) {
        text.clear();
        write!(text, " {}", target + 1)?;
        for _ in 0..shots {
            out.write_all(&text)?;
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
