//! breakingbranches against a search of the game tree.

#[allow(dead_code)]
#[path = "../../src/bin/breakingbranches.rs"]
mod solution;

use std::collections::HashMap;

/// Whether the player to move wins with these pieces on the table.
fn mover_wins(mut pieces: Vec<u64>, known: &mut HashMap<Vec<u64>, bool>) -> bool {
    pieces.sort_unstable();
    if let Some(&wins) = known.get(&pieces) {
        return wins;
    }
    let mut wins = false;
    for (i, &piece) in pieces.iter().enumerate() {
        for cut in 1..piece {
            let mut next = pieces.clone();
            next[i] -= cut;
            next.push(cut);
            wins |= !mover_wins(next, known);
        }
    }
    known.insert(pieces, wins);
    wins
}

#[test]
fn the_winner_and_her_cut_match_the_game_tree() {
    let mut known = HashMap::new();
    for length in 1..=24 {
        let cut = solution::winning_cut(length);
        assert_eq!(cut.is_some(), mover_wins(vec![length], &mut known), "n = {}", length);
        if let Some(cut) = cut {
            assert!((1..length).contains(&cut), "n = {}", length);
            assert!(!mover_wins(vec![cut, length - cut], &mut known), "n = {}", length);
        }
    }
}
