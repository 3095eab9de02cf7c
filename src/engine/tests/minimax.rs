//! Games with players, endings, extra turns and points, against iteration of their definition.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::testing::config;
use crate::{Convention, ErrorKind, Outcome, Rule, Settings, Solver};

const STATES: u64 = 6;

/// The parts that it leaves, how play goes on, and its points.
type Drawn = (Vec<u64>, u8, i64);
type Node = (Vec<u64>, usize);

const AGAIN: u8 = 6;
const ENDS: u8 = 7;

/// The moves of each state for each player. State 0 has none, and a split leaves it beside another state.
fn game(is_acyclic: bool) -> impl Strategy<Value = Vec<[Vec<Drawn>; 2]>> {
    let moves = || vec((0..STATES, 0..8_u8, 0..8_u8, -3..4_i64), 0..4);
    vec([moves(), moves()], STATES as usize).prop_map(move |rows| {
        let row = |(players, state): (&[Vec<_>; 2], u64)| {
            players.clone().map(|moves| {
                let drawn =
                    moves.into_iter().filter(|_| state > 0).map(|(to, shape, sequel, points): (u64, u8, u8, i64)| {
                        let to = if is_acyclic { to % state } else { to };
                        let parts = [vec![], vec![to, if is_acyclic { to / 2 } else { 0 }]];
                        (parts.get(usize::from(shape)).cloned().unwrap_or(vec![to]), sequel, points)
                    });
                drawn.collect()
            })
        };
        rows.iter().zip(0..).map(row).collect()
    })
}

fn open(game: &[[Vec<Drawn>; 2]], is_partizan: bool, is_scoring: bool, convention: Convention) -> Solver {
    let mut text =
        if is_partizan { "def moves(n, *, player):\n" } else { "def moves(n):\n    player = 0\n" }.to_owned();
    text += if is_scoring { "    if n < 0: yield gain(0)\n" } else { "    if n < 0: yield WIN\n" };
    for (state, players) in game.iter().enumerate() {
        for (player, moves) in players.iter().enumerate() {
            for (parts, sequel, points) in moves {
                let left = if let [lone] = parts[..] { lone.to_string() } else { format!("split(*{parts:?})") };
                let left = if *sequel == AGAIN { format!("again({left})") } else { left };
                let played = match (is_scoring, *sequel) {
                    (true, ENDS) => format!("gain({points})"),
                    (true, _) => format!("gain({points}, {left})"),
                    (false, ENDS) => ["LOSS", "DRAW", "WIN"][(points.signum() + 1) as usize].to_owned(),
                    (false, _) => left,
                };
                text += &format!("    if (n, player) == ({state}, {player}): yield {played}\n");
            }
        }
    }
    Solver::from_rule(&Rule::new("drawn.py", &text), &Settings::default().with_convention(convention)).unwrap()
}

/// What each node that `root` leads to is worth to its mover: a score, or 1, 0 and -1 for the outcomes.
fn iterate(game: &[[Vec<Drawn>; 2]], root: &Node, is_partizan: bool, is_scoring: bool, stuck: i64) -> i64 {
    let (mut graph, mut stack) = (HashMap::new(), vec![root.clone()]);
    while let Some(node) = stack.pop() {
        graph.entry(node).or_insert_with_key(|(sum, player): &Node| {
            let mut moves = Vec::new();
            for at in 0..sum.len() {
                for (parts, sequel, points) in &game[sum[at] as usize][if is_partizan { *player } else { 0 }] {
                    let mut left = [&sum[..at], parts, &sum[at + 1..]].concat();
                    left.retain(|&state| state > 0);
                    left.sort_unstable();
                    let next = (*sequel != ENDS).then(|| (left, player ^ usize::from(*sequel != AGAIN)));
                    stack.extend(next.clone());
                    moves.push((next, *points));
                }
            }
            moves
        });
    }
    let mut worth: HashMap<Node, i64> = graph.keys().map(|node| (node.clone(), 0)).collect();
    loop {
        let best = |node: &Node| {
            let each = graph[node].iter().map(|(next, points)| match next {
                Some(next) => {
                    points * i64::from(is_scoring) + if next.1 == node.1 { worth[next] } else { -worth[next] }
                }
                None if is_scoring => *points,
                None => points.signum(),
            });
            each.max().unwrap_or(stuck)
        };
        let next: HashMap<Node, i64> = graph.keys().map(|node| (node.clone(), best(node))).collect();
        if next == worth {
            return worth[root];
        }
        worth = next;
    }
}

fn node(position: &crate::Position) -> Node {
    let sum = position.components().iter().map(|component| component.numbers()[0].to_u64().unwrap());
    (sum.collect(), position.player().unwrap_or(0).into())
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn outcomes_and_their_moves_follow_the_definition(
        game in any::<bool>().prop_flat_map(game),
        sums in vec(vec(0..STATES, 1..3), 4),
        is_partizan: bool,
        is_misere: bool,
    ) {
        let convention = if is_misere { Convention::Misere } else { Convention::Normal };
        let mut solver = open(&game, is_partizan, false, convention);
        let expected = |position: &crate::Position| position.ending().unwrap_or_else(|| {
            Outcome::of_score(iterate(&game, &node(position), is_partizan, false, if is_misere { 1 } else { -1 }))
        });
        for sum in sums {
            let mut position = solver.position(sum)?;
            prop_assert_eq!(solver.outcome(&position)?, expected(&position));
            let for_mover = |position: &crate::Position, played: &crate::Move| {
                let next = expected(&position.after(played));
                if played.is_again() { next } else { next.opposite() }
            };
            let mut winning = solver.moves(&position, usize::MAX)?;
            winning.retain(|played| for_mover(&position, played) == Outcome::Win);
            let all = solver.solve_all(&position, 999)?;
            prop_assert_eq!(all.moves(), winning);
            prop_assert!(!solver.explain(&position, &all)?.is_empty());

            // Best play keeps the outcome, and ends unless that is a draw.
            let is_drawn = expected(&position) == Outcome::Draw;
            for turn in 0..if is_drawn { 5 } else { 300 } {
                let Some(played) = solver.reply(&position)? else { break };
                prop_assert_eq!(for_mover(&position, &played), expected(&position));
                position = position.after(&played);
                prop_assert!(turn < 299);
            }
        }
    }

    #[test]
    fn scores_follow_the_definition(game in game(true), sums in vec(vec(0..STATES, 1..3), 3), is_partizan: bool) {
        let mut solver = open(&game, is_partizan, true, Convention::Normal);
        for sum in sums {
            let position = solver.position(sum)?;
            let (verdict, score) = (solver.solve(&position)?, iterate(&game, &node(&position), is_partizan, true, 0));
            prop_assert_eq!((verdict.score(), verdict.outcome()), (Some(score), Outcome::of_score(score)));
            prop_assert!(!solver.explain(&position, &verdict)?.is_empty());
            if let Some(played) = solver.reply(&position)? {
                let next = iterate(&game, &node(&position.after(&played)), is_partizan, true, 0);
                prop_assert_eq!(played.points() + if played.is_again() { next } else { -next }, score);
            }
        }
    }
}

fn solve(rule: &str, position: &str) -> crate::Result<Outcome> {
    let mut solver = Solver::from_rule(&Rule::new("rule.py", rule), &Settings::default())?;
    let position = solver.parse(position)?;
    solver.outcome(&position)
}

#[test]
fn a_score_needs_play_to_end_and_to_fit() {
    let error = solve("def moves(n):\n    yield gain(1, 1 - n)", "0").unwrap_err();
    assert!(error.to_string().contains("no score"), "{error}");
    let error = solve("def moves(n):\n    if n: yield gain(2**62, again(n - 1))", "2").unwrap_err();
    assert!(error.to_string().contains("64 bits"), "{error}");
}

#[test]
fn an_outcome_stops_at_the_first_winning_move() {
    let rule = "def moves(n, *, player):\n    yield from range(n)";
    assert_eq!(solve(rule, "1000000000000000000").unwrap(), Outcome::Win);
}

#[test]
fn play_that_runs_away_is_told_at_once_with_its_line() {
    let forgetful = "def moves(n):\n    if n > 9: yield 0\n    for k in (1, 3):\n        yield n - k";
    let growing = "def moves(*row):\n    yield row + (1,)";
    for (rule, start) in
        [(forgetful, "rule.py:4: play seems never to end: it goes 7 -> 6"), (growing, "rule.py:2: play")]
    {
        let error = solve(rule, "7").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Undecided);
        assert!(error.to_string().starts_with(start), "{error}");
    }
    for long in ["n != 10**5", "n * n < 99**5", "n != K * 2"] {
        assert!(solve(&format!("K = 30000\ndef moves(n):\n    if {long}: yield n + 1"), "0").is_ok(), "{long}");
    }
}
