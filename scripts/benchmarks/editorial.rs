//! The benchmark's baseline for mismars: the editorial's memoised O(n H^3) recurrence.
//!
//! Its state is (position, damage that the previous alien still needs, shots at the previous
//! alien), and it tries every shot count. It trusts its input, and lists its shots in ascending
//! order.

use std::io::{self, BufWriter, Read, Write};
use std::thread;

const UNKNOWN: u32 = u32::MAX;
const IMPOSSIBLE: u32 = u32::MAX / 2;

struct Search {
    direct: usize,
    splash: usize,
    needs: Vec<usize>,
    most_need: usize,
    most_shots: usize,
    memo: Vec<u32>,
}

impl Search {
    /// The damage that alien `i` needs after `before` shots at `i - 1` and `shots` at `i`.
    fn left(&self, i: usize, before: usize, shots: usize) -> usize {
        self.needs[i].saturating_sub(before * self.splash + shots * self.direct)
    }

    /// The fewest shots at `i` and beyond.
    fn fewest(&mut self, i: usize, need: usize, before: usize) -> u32 {
        if i + 1 == self.needs.len() {
            return if need == 0 && self.left(i, before, 0) == 0 { 0 } else { IMPOSSIBLE };
        }
        let state = (i * (self.most_need + 1) + need) * (self.most_shots + 1) + before;
        if self.memo[state] == UNKNOWN {
            self.memo[state] = self.best_move(i, need, before).0;
        }
        self.memo[state]
    }

    /// The fewest shots at `i` and beyond, and how many of them go to `i`.
    fn best_move(&mut self, i: usize, need: usize, before: usize) -> (u32, usize) {
        let mut best = (IMPOSSIBLE, 0);
        for shots in (need + self.splash - 1) / self.splash..self.most_shots + 1 {
            let total = shots as u32 + self.fewest(i + 1, self.left(i, before, shots), shots);
            if total < best.0 {
                best = (total, shots);
            }
        }
        best
    }
}

fn solve(direct: usize, splash: usize, needs: Vec<usize>) -> io::Result<()> {
    let (n, mut need, mut before) = (needs.len(), needs[0], 0);
    let most_need = needs.iter().copied().max().unwrap_or(0);
    let most_shots = (most_need - 1) / direct.min(splash) + 1;
    let memo = vec![UNKNOWN; n * (most_need + 1) * (most_shots + 1)];
    let mut search = Search { direct, splash, needs, most_need, most_shots, memo };

    let mut out = BufWriter::new(io::stdout());
    writeln!(out, "{}", search.fewest(1, need, before))?;
    for i in 1..n - 1 {
        let shots = search.best_move(i, need, before).1;
        for _ in 0..shots {
            write!(out, "{} ", i + 1)?;
        }
        need = search.left(i, before, shots);
        before = shots;
    }
    writeln!(out)?;
    out.flush()
}

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let numbers: Vec<usize> = text.split_whitespace().map(|token| token.parse().unwrap()).collect();
    let needs = numbers[3..].iter().map(|health| health + 1).collect();
    // The recursion is as deep as the row is long.
    let thread = thread::Builder::new().stack_size((1 << 20) + 512 * numbers[0]);
    thread.spawn(move || solve(numbers[1], numbers[2], needs))?.join().unwrap()
}
