//! castle against oracles that play the rules.

#[allow(dead_code)]
#[path = "../../src/bin/castle.rs"]
mod solution;

use crate::random::Random;
use solution::Battle;

const MOST: u64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
struct State {
    soldiers: u64,
    defenders: u64,
    strength: u64,
}

/// Ordered as the problem prefers them: any victory, the sooner the better, then any defeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Win(u64),
    Loss(u64),
}

impl Outcome {
    fn delayed(self, by: u64) -> Outcome {
        match self {
            Outcome::Win(rounds) => Outcome::Win(rounds + by),
            Outcome::Loss(rounds) => Outcome::Loss(rounds + by),
        }
    }

    fn victory(self) -> Option<u64> {
        match self {
            Outcome::Win(rounds) => Some(rounds),
            Outcome::Loss(_) => None,
        }
    }
}

fn start(battle: Battle) -> State {
    State { soldiers: battle.soldiers, defenders: 0, strength: battle.strength }
}

/// One round by the rules: the next state, or how the battle ends.
fn play(state: State, cannons: u64, wave: u64) -> Result<State, Outcome> {
    let strength = state.strength.saturating_sub(cannons);
    let defenders = state.defenders.saturating_sub(state.soldiers - cannons);
    if strength == 0 && defenders == 0 {
        return Err(Outcome::Win(1));
    }
    if defenders >= state.soldiers {
        return Err(Outcome::Loss(1));
    }
    let reinforcements = if strength > 0 { wave } else { 0 };
    Ok(State {
        soldiers: state.soldiers - defenders,
        defenders: defenders + reinforcements,
        strength,
    })
}

/// Tries every split of fire in every round. `known` covers 30 soldiers, 80 defenders, strength 90.
fn search(state: State, wave: u64, known: &mut [Option<Outcome>]) -> Outcome {
    let key = ((state.strength * 81 + state.defenders) * 31 + state.soldiers) as usize;
    if known[key].is_none() {
        known[key] = (0..=state.soldiers)
            .filter_map(|cannons| match play(state, cannons, wave) {
                Ok(next) if next == state => None,
                Ok(next) => Some(search(next, wave, known).delayed(1)),
                Err(end) => Some(end),
            })
            .min();
    }
    known[key].unwrap()
}

/// Fells the castle now, so that no wave follows, then fires rifles to the end.
fn storm(state: State) -> Outcome {
    play(state, state.strength, 0).map_or_else(|end| end, |next| storm(next).delayed(1))
}

/// Lays siege for as long as that gains ground, and storms the castle on each day. Returns the
/// wins, as (day, rounds in all).
fn pushes(battle: Battle) -> Vec<(u64, u64)> {
    let (mut now, mut wins) = (start(battle), Vec::new());
    for day in 1.. {
        if now.strength <= now.soldiers {
            wins.extend(storm(now).delayed(day - 1).victory().map(|rounds| (day, rounds)));
        }
        match play(now, now.soldiers.saturating_sub(now.defenders), battle.wave) {
            Ok(next) if 0 < next.strength && next.strength < now.strength => now = next,
            _ => break,
        }
    }
    wins
}

fn best_push(battle: Battle) -> Option<u64> {
    pushes(battle).iter().map(|&(_, rounds)| rounds).min()
}

fn answer(battle: Battle) -> Option<u64> {
    solution::fastest_victory(battle).map(|victory| victory.rounds)
}

fn trace(battle: Battle) -> String {
    let mut text = Vec::new();
    solution::write_trace(&mut text, battle, solution::fastest_victory(battle)).unwrap();
    String::from_utf8(text).unwrap()
}

/// Plays the trace's orders, holding each line to the rules, and returns how the battle ends.
fn replay(battle: Battle) -> Outcome {
    let text = trace(battle);
    let (mut state, mut round) = (Ok(start(battle)), 0);
    for line in text.lines().skip(2) {
        let now = state.expect("the trace goes on after the end");
        let numbers: Vec<u64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        let (cannons, rifles) = (numbers[numbers.len() - 2], numbers[numbers.len() - 1]);
        assert_eq!(cannons + rifles, now.soldiers, "{}", text);
        state = play(now, cannons, battle.wave);
        if line.starts_with("...") {
            assert_eq!(state, Ok(State { strength: now.strength - cannons, ..now }), "{}", text);
            assert!(numbers[0] * cannons < now.strength, "{}", text);
            state = Ok(State { strength: now.strength - numbers[0] * cannons, ..now });
            round += numbers[0];
        } else {
            round += 1;
            assert_eq!(
                numbers[..4],
                [round, now.soldiers, now.defenders, now.strength],
                "{}",
                text
            );
        }
    }
    let outcome = state.expect_err("the trace stops before the end").delayed(round - 1);
    let winner = if outcome.victory().is_some() { "soldiers win" } else { "castle wins" };
    let plural = if round == 1 { "" } else { "s" };
    assert!(text.starts_with(&format!("{} in {} round{}\n", winner, round, plural)), "{}", text);
    outcome
}

#[test]
fn every_small_battle_and_its_trace_match_a_search_of_all_orders() {
    for wave in 0..=50 {
        let mut known = vec![None; 91 * 81 * 31];
        for soldiers in 1..=30 {
            for strength in 1..=90 {
                let battle = Battle { soldiers, strength, wave };
                let best = search(start(battle), wave, &mut known);
                assert_eq!(answer(battle), best.victory(), "{:?}", battle);
                assert_eq!(replay(battle), best, "{:?}", battle);
            }
        }
    }
}

/// With a wave as large as the army there is no siege, and a strength of n + x spares x defenders.
/// Bisecting on played-out battles finds each x at which the shoot-out grows by a round.
#[test]
fn both_sides_of_every_shoot_out_boundary() {
    let mut random = Random(1);
    let mut armies: Vec<u64> = (0..50).map(|_| random.between(2, MOST / 13 * 8)).collect();
    let (mut fibonacci, mut next) = (3, 5);
    while next < MOST {
        armies.extend([fibonacci - 1, fibonacci, fibonacci + 1]);
        next += fibonacci;
        fibonacci = next - fibonacci;
    }
    for soldiers in armies {
        let battle = |spared| Battle { soldiers, strength: soldiers + spared, wave: soldiers };
        let played = |x| storm(State { soldiers, defenders: soldiers, strength: x }).delayed(1);
        for rounds in 3..50 {
            let (mut inside, mut outside) = (1, soldiers);
            while inside + 1 < outside {
                let middle = (inside + outside) / 2;
                let side =
                    if played(middle) <= Outcome::Win(rounds) { &mut inside } else { &mut outside };
                *side = middle;
            }
            for spared in [inside, outside] {
                assert_eq!(
                    answer(battle(spared)),
                    played(spared).victory(),
                    "{:?}",
                    battle(spared)
                );
            }
        }
    }
}

#[test]
fn huge_sieges_match_trying_every_day_for_the_push() {
    let mut random = Random(2);
    for _ in 0..2000 {
        let most = MOST >> random.between(0, 48);
        let soldiers = random.between(1000, most);
        let wave = soldiers - random.between(soldiers / 200, soldiers / 2);
        let strength = random.between(1, MOST.min(3 * soldiers));
        let battle = Battle { soldiers, strength, wave };
        assert_eq!(answer(battle), best_push(battle), "{:?}", battle);
    }
}

#[test]
fn the_samples_answers_match_trying_every_day_for_the_push() {
    for (input, expected) in crate::solutions::samples("castle") {
        let numbers: Vec<u64> =
            input.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let battle = Battle { soldiers: numbers[0], strength: numbers[1], wave: numbers[2] };
        assert_eq!(best_push(battle), expected.trim().parse().ok(), "{:?}", battle);
    }
}

#[test]
fn battles_that_no_judge_sends() {
    assert_eq!(answer(Battle { soldiers: 3, strength: 10, wave: 0 }), Some(4));
    // Two cannons on the first day, then one a day: too long for any oracle to play.
    assert_eq!(answer(Battle { soldiers: 2, strength: MOST, wave: 1 }), Some(MOST - 1));
}

#[test]
fn traces_of_every_magnitude_obey_the_rules() {
    let mut random = Random(3);
    for _ in 0..500 {
        let mut number = || {
            let digits = random.between(0, 18) as u32;
            random.between(1, 10u64.pow(digits))
        };
        let (soldiers, strength) = (number(), number());
        for wave in [number() - 1, soldiers - 1, MOST] {
            let battle = Battle { soldiers, strength, wave };
            assert_eq!(replay(battle).victory(), answer(battle), "{:?}", battle);
        }
    }
}

#[test]
fn a_trace_folds_only_past_ten_thousand_rounds() {
    let battle = |strength| Battle { soldiers: 1, strength, wave: 0 };
    assert_eq!(trace(battle(10_000)).lines().count(), 10_002);
    for strength in [10_001, MOST] {
        let text = trace(battle(strength));
        assert_eq!(text.lines().filter(|line| line.starts_with("...")).count(), 1);
        assert!(text.lines().count() < 20);
        assert_eq!(replay(battle(strength)), Outcome::Win(strength));
    }
}

#[test]
fn the_trace_is_laid_out_as_documented() {
    let expected = "\
soldiers win in 4 rounds
round  soldiers  defenders  strength  cannons  rifles
    1        10          0        11       10       0
    2        10         15         1        1       9
    3         4          6         0        0       4
    4         2          2         0        0       2
";
    assert_eq!(trace(Battle { soldiers: 10, strength: 11, wave: 15 }), expected);
}

#[test]
fn columns_widen_to_their_largest_number() {
    let expected = "\
soldiers win in 3 rounds
round    soldiers   defenders    strength     cannons      rifles
    1  1000000000           0  1100000000  1000000000           0
    2  1000000000  1000000000   100000000   100000000   900000000
    3   900000000   100000000           0           0   900000000
";
    let billion = 1_000_000_000;
    assert_eq!(
        trace(Battle { soldiers: billion, strength: 1_100_000_000, wave: billion }),
        expected
    );
    let outnumbered = "\
castle wins in 2 rounds
round  soldiers     defenders  strength  cannons  rifles
    1         1             0         3        1       0
    2         1  100000000000         2        1       0
";
    assert_eq!(trace(Battle { soldiers: 1, strength: 3, wave: 100 * billion }), outnumbered);
    let long = trace(Battle { soldiers: 2, strength: MOST, wave: 1 });
    let widths: Vec<_> =
        long.lines().skip(1).filter(|line| !line.contains("...")).map(str::len).collect();
    assert!(widths.iter().all(|&width| width == widths[0]), "{}", long);
}

#[test]
fn of_equally_short_battles_the_trace_has_the_shortest_shoot_out() {
    let mut ties = 0;
    for (soldiers, wave) in (2..30).flat_map(|n| (1..n).map(move |wave| (n, wave))) {
        for strength in soldiers + 1..3 * soldiers {
            let battle = Battle { soldiers, strength, wave };
            let wins = pushes(battle);
            let best = wins.iter().map(|&(_, rounds)| rounds).min().unwrap();
            let days: Vec<_> = wins.iter().filter(|win| win.1 == best).map(|win| win.0).collect();
            let standing = |line: &&str| line.split_whitespace().nth(3) != Some("0");
            let fell_on = trace(battle).lines().skip(2).filter(standing).count() as u64;
            assert_eq!(Some(&fell_on), days.last(), "{:?}", battle);
            ties += days.len() - 1;
        }
    }
    assert!(ties > 100);
}
