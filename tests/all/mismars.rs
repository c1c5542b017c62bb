//! mismars against oracles that fire the shots, and its budget from both sides.

#[allow(dead_code)]
#[path = "../../src/bin/mismars.rs"]
mod solution;

use crate::random::Random;
use solution::CELLS_PER_STEP;
use std::collections::HashMap;

/// The shots at each position from the second to the last but one.
type Plan = Vec<usize>;

#[derive(Clone, Debug)]
struct Row {
    a: i64,
    b: i64,
    healths: Vec<i64>,
}

impl Row {
    fn random(random: &mut Random, n: u64, a: u64, b: u64, healths: (u64, u64)) -> Row {
        let healths = (0..n).map(|_| random.between(healths.0, healths.1) as i64).collect();
        Row { a: a as i64, b: b as i64, healths }
    }

    fn parse(input: &str) -> Row {
        let numbers: Vec<i64> =
            input.split_whitespace().map(|word| word.parse().unwrap()).collect();
        Row { a: numbers[1], b: numbers[2], healths: numbers[3..].to_vec() }
    }

    fn shoot(&mut self, target: usize) {
        self.healths[target - 1] -= self.b;
        self.healths[target] -= self.a;
        self.healths[target + 1] -= self.b;
    }

    /// The row after its forced shots, if a step of narrowing costs this many cells.
    fn narrowed(&self, cells_per_step: u64) -> solution::Row {
        let healths = self.healths.iter().map(|&health| health as u32);
        let mut row = solution::Row::new(self.a as u32, self.b as u32, healths);
        row.fire_at_the_ends();
        row.narrow(cells_per_step);
        row
    }

    fn refusal(&self) -> Option<String> {
        self.narrowed(CELLS_PER_STEP).check_budget().err()
    }

    /// What we print. It must not change when narrowing is free, and so goes as far as it can.
    fn answer(&self) -> String {
        assert_eq!(self.refusal(), None);
        let [usual, fully_narrowed] = [CELLS_PER_STEP, 0].map(|cost| {
            let (row, mut text) = (self.narrowed(cost), Vec::new());
            solution::write_shots(&mut text, &row.walk_tables(&row.fill_tables())).unwrap();
            String::from_utf8(text).unwrap()
        });
        assert!(usual == fully_narrowed, "{:?}", self);
        usual
    }

    /// The output that the setter's order makes of a plan.
    fn listed(&self, mut plan: Plan) -> String {
        let n = self.healths.len();
        let p = (self.healths[0] / self.b + 1) as usize;
        let q = ((self.healths[n - 1] / self.b + 1) as usize).saturating_sub(if n == 3 {
            p
        } else {
            0
        });
        plan[0] -= p;
        plan[n - 3] -= q;
        let volleys = vec![(p, 2), (q, n - 1)].into_iter().chain(plan.into_iter().zip(2..));
        let list: Vec<_> = volleys.flat_map(|(shots, at)| vec![at.to_string(); shots]).collect();
        format!("{}\n{}\n", list.len(), list.join(" "))
    }
}

/// The first lethal way, in lexicographic order, to spread `shots` over `target` and beyond.
fn spread(mut row: Row, target: usize, shots: usize) -> Option<Plan> {
    if target + 1 == row.healths.len() {
        return row.healths.iter().all(|&health| health < 0).then(Vec::new);
    }
    (0..=shots).find_map(|here| {
        let rest = spread(row.clone(), target + 1, shots - here);
        row.shoot(target);
        rest.map(|rest| [vec![here], rest].concat())
    })
}

/// Tries every plan of no shots, then of one, and so on.
fn brute_force(row: &Row) -> Plan {
    (0..).find_map(|shots| spread(row.clone(), 1, shots)).unwrap()
}

/// For rows beyond `brute_force`: fires every number of shots at each target in turn, and keeps
/// the best plan for each different row of survivors.
fn sweep(row: &Row) -> Plan {
    let mut plans = HashMap::from([(row.healths.clone(), (0, Plan::new()))]);
    for target in 1..row.healths.len() - 1 {
        for (healths, (total, plan)) in std::mem::take(&mut plans) {
            let mut row = Row { healths, ..*row };
            for shots in 0.. {
                if row.healths[target - 1] < 0 {
                    let survivors = row.healths.iter().map(|&health| health.max(-1)).collect();
                    let found = (total + shots, [&plan[..], &[shots]].concat());
                    let best = plans.entry(survivors).or_insert_with(|| found.clone());
                    *best = found.min(best.clone());
                }
                if row.healths[target - 1..=target + 1].iter().all(|&health| health < 0) {
                    break;
                }
                row.shoot(target);
            }
        }
    }
    plans.remove(&vec![-1; row.healths.len()]).unwrap().1
}

#[test]
fn every_small_row_matches_brute_force() {
    for (n, levels) in [(3, 8i64), (4, 5), (5, 4), (6, 3)] {
        for code in 0..levels.pow(n) {
            let healths: Vec<_> = (0..n).map(|i| code / levels.pow(i) % levels).collect();
            for damages in 0..16 {
                let row = Row { a: damages / 4 + 1, b: damages % 4 + 1, healths: healths.clone() };
                assert_eq!(row.answer(), row.listed(brute_force(&row)), "{:?}", row);
            }
        }
    }
}

#[test]
fn random_rows_within_the_judges_bounds() {
    let mut random = Random(1);
    for _ in 0..1500 {
        let (n, a) = (random.between(3, 10), random.between(2, 10));
        let b = random.between(1, a - 1);
        let row = Row::random(&mut random, n, a, b, (1, 15));
        assert_eq!(row.answer(), row.listed(sweep(&row)), "{:?}", row);
    }
}

#[test]
fn random_rows_past_the_judges_bounds() {
    let mut random = Random(2);
    // Rounds, then the most aliens, damage and health: long rows, wide tables, huge numbers.
    let most = 1_000_000_000;
    for (rounds, n, damage, health) in [(300, 30, 12, 25), (60, 8, 5, 90), (300, 9, most, most)] {
        for _ in 0..rounds {
            let n = random.between(3, n);
            let [a, b] = [(); 2].map(|()| random.between(1 + damage / 30, damage));
            let row = Row::random(&mut random, n, a, b, (0, health));
            assert_eq!(row.answer(), row.listed(sweep(&row)), "{:?}", row);
        }
    }
}

#[test]
fn every_kind_of_damages_on_rows_strong_enough_to_narrow() {
    let mut random = Random(3);
    // a > 2b, a = 2b, b < a < 2b, a = b and a < b; those next to a boundary have the largest m.
    let kinds = [(3, 1), (10, 1), (7, 3), (2, 1), (6, 3), (3, 2), (5, 4), (7, 4), (1, 1), (3, 3)];
    for (a, b) in kinds.iter().copied().chain([(1, 2), (3, 4), (2, 7)]) {
        for _ in 0..60 {
            let (n, strongest) = (random.between(3, 9), random.between(0, 25 * a.min(b)));
            let weakest = strongest * random.between(0, 2) / 2;
            let row = Row::random(&mut random, n, a, b, (weakest, strongest));
            assert_eq!(row.answer(), row.listed(sweep(&row)), "{:?}", row);
        }
    }
}

#[test]
fn strong_aliens_are_narrowed_into_the_budget() {
    // Every shot at 2, 3 or 4 does 1 damage to alien 3, and the smallest plan puts them last.
    let row = Row::parse("5 1 1  0 0 5129 0 0");
    assert!(row.answer() == row.listed(vec![1, 0, 5129]));
    // HiGHS proves this optimum.
    assert!(Row { a: 1, b: 1, healths: vec![3770; 70] }.answer().starts_with("90504\n"));
    let mut random = Random(4);
    for (n, a, b, health) in [(10, 5, 1, 1_000_000), (100, 7, 2, 100_000), (1000, 10, 1, 10_000)] {
        assert_eq!(Row::random(&mut random, n, a, b, (1, health)).refusal(), None);
    }
}

#[test]
fn the_samples_are_answered_as_the_sweep_and_their_files_say() {
    for (input, answer) in crate::solutions::samples("mismars") {
        let row = Row::parse(&input);
        assert_eq!(row.answer(), row.listed(sweep(&row)), "{:?}", row);
        assert_eq!(row.answer().lines().next(), answer.lines().next(), "{:?}", row);
    }
}

#[test]
fn rows_that_no_judge_sends() {
    for (input, answer) in [
        // The setter's program counts 15 for the first, and leaves a survivor in the second.
        ("7 2 1  1 1 1 19 1 1 1", "14\n2 2 6 6 4 4 4 4 4 4 4 4 4 4\n"),
        ("7 8 6  1 19 1 19 1 1 1", "5\n2 6 3 3 4\n"),
        ("6 2 5  3 14 9 15 2 6", "6\n2 5 5 3 3 3\n"),
        ("5 2 1  0 0 0 0 0", "2\n2 4\n"),
    ] {
        assert_eq!(Row::parse(input).answer(), answer);
    }
}

#[test]
fn a_weak_splash_or_shot_does_not_size_the_tables() {
    let most = 1_000_000_000;
    let row = |a, b| Row { a, b, healths: vec![0, most - 1, most - 1, most - 1, 0] };
    assert_eq!(row(most, 1).answer(), "3\n2 4 3\n");
    assert_eq!(row(1, most).answer(), "3\n2 4 3\n");
}

/// n aliens of one health between two harmless ends.
fn wall(n: usize, (a, b): (i64, i64), health: i64) -> Row {
    Row { a, b, healths: [vec![0], vec![health; n - 2], vec![0]].concat() }
}

fn assert_limit(inside: Row, outside: Row, budget: &str, limit: u64) {
    assert_eq!(inside.refusal(), None);
    let message = outside.refusal().unwrap();
    let numbers: Vec<u64> = message.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(message.starts_with(budget), "{}", message);
    assert_eq!(numbers[1], limit, "{}", message);
    assert!(limit < numbers[0] && numbers[0] < limit + limit / 1000, "{}", message);
}

#[test]
fn each_limit_holds_from_both_sides() {
    let tall_end = |health| Row { a: 2, b: 1, healths: vec![health, 1, 1] };
    assert_limit(tall_end(39_999_999), tall_end(40_000_000), "shot list", 40_000_000);
    // With a < b nothing is forced, and a table's side is the splashes that kill an alien, plus 1.
    assert_limit(wall(1503, (1, 2), 1997), wall(1504, (1, 2), 1997), "work", 1_500_000_000);
    assert_limit(wall(9, (1, 2), 7593), wall(9, (1, 2), 7594), "memory", 240_000_000);
}

#[test]
fn the_promised_sizes_fit_the_budget_at_their_costliest() {
    let sizes = [(1_000_000, 31), (100_000, 100), (10_000, 316), (1000, 1000), (81, 3500)];
    for (n, hits) in sizes {
        for (a, b) in [(100, 101), (101, 100), (201, 100)] {
            assert_eq!(wall(n, (a, b), 100 * hits).refusal(), None, "{:?}", (n, a, b));
        }
    }
    // With a = b, only the list's length counts: here the ends' shots and 39,999,000 more at most.
    assert_eq!(wall(3002, (1, 1), 39_998).refusal(), None);
}
