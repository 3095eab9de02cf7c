//! The coin games against real coins, with moves written out from the rules.

use std::collections::{BTreeSet, HashMap};

use crate::{Component, Convention, Live, Outcome, Position, Settings, Solver};

type Coins = BTreeSet<Vec<u64>>;

/// The coins that each move from `head` turns besides it.
fn turns(game: &str, head: &[u64]) -> Vec<Vec<Vec<u64>>> {
    let (n, singles) = (head[0], (1..head[0]).map(|a| vec![vec![a]]).chain([vec![]]));
    match game {
        "turtles" => singles.collect(),
        "mock-turtles" => singles.chain((1..n).flat_map(|a| (1..a).map(move |b| vec![vec![a], vec![b]]))).collect(),
        "ruler" => (1..=n).map(|first| (first..n).map(|place| vec![place]).collect()).collect(),
        _ => (0..n).flat_map(|a| (0..head[1]).map(move |b| vec![vec![a, b], vec![a, head[1]], vec![n, b]])).collect(),
    }
}

fn options(game: &str, coins: &Coins) -> BTreeSet<Coins> {
    let turned = |head: &Vec<u64>| {
        Vec::from_iter(turns(game, head).into_iter().map(|others| [others, vec![head.clone()]].concat()))
    };
    coins.iter().flat_map(turned).map(|turned| coins ^ &Coins::from_iter(turned)).collect()
}

fn value(game: &str, coins: &Coins, convention: Convention, known: &mut HashMap<Coins, u64>) -> u64 {
    let coins = Coins::from_iter(coins.iter().filter(|coin| !coin.contains(&0)).cloned());
    if let Some(&value) = known.get(&coins) {
        return value;
    }
    let reached = BTreeSet::from_iter(options(game, &coins).iter().map(|next| value(game, next, convention, known)));
    let least = u64::from(reached.is_empty() && convention == Convention::Misere);
    *known.entry(coins).or_insert((least..).find(|value| !reached.contains(value)).unwrap())
}

fn real(position: &Position) -> Coins {
    let mut coins = Coins::new();
    for heads in position.components() {
        let numbers = heads.small().unwrap().to_vec();
        let each =
            if heads.is_plain() { vec![numbers] } else { (numbers[0]..=numbers[1]).map(|place| vec![place]).collect() };
        assert!(each.into_iter().all(|coin| coins.insert(coin)), "two heads on a coin in {position}");
    }
    coins
}

fn open(game: &str, convention: Convention) -> Solver {
    Solver::open(&format!("coins:{game}"), &Settings::default().with_convention(convention)).unwrap()
}

fn check(game: &str, solver: &mut Solver, position: &Position, coins: &Coins, known: &mut HashMap<Coins, u64>) {
    let (convention, verdict) = (solver.convention(), solver.solve_all(position, 1000).unwrap());
    assert_eq!(verdict.value().unwrap().to_u64(), Some(value(game, coins, convention, known)), "{game} {position}");
    let mut moves = solver.moves(position, 1000).unwrap();
    assert_eq!(BTreeSet::from_iter(moves.iter().map(|played| real(&position.after(played)))), options(game, coins));
    moves.retain(|played| value(game, &real(&position.after(played)), convention, known) == 0);
    let is_listed = verdict.moves().len() == moves.len() && moves.iter().all(|played| verdict.moves().contains(played));
    let is_in_order = verdict.moves() == moves || !position.components().iter().all(Component::is_plain);
    assert!(is_listed && is_in_order, "{game} {position} under {convention}");
    let best = solver.solve(position).unwrap();
    assert_eq!(best.moves().iter().filter(|played| moves.contains(played)).count(), moves.len().min(1));
}

#[test]
fn small_positions_play_like_real_coins() {
    for convention in [Convention::Normal, Convention::Misere] {
        for game in ["turtles", "mock-turtles", "ruler", "corners"] {
            let (mut solver, mut known) = (open(game, convention), HashMap::new());
            let coin = |bit: u64| if game == "corners" { vec![bit / 3 + 1, bit % 3 + 1] } else { vec![bit + 1] };
            for way in (0..1 << 9).filter(|way| way % 5 == 0 || *way < 64) {
                let coins = Coins::from_iter((0..9).filter(|bit| way >> bit & 1 == 1).map(coin));
                // A coin that is named twice is turned twice.
                let twice = [coin(way % 9), coin(way % 9)].concat().into_iter().filter(|_| way % 2 == 0);
                let position = solver.position(twice.chain(coins.iter().flatten().copied())).unwrap();
                check(game, &mut solver, &position, &coins, &mut known);
            }
        }
    }
}

#[test]
fn a_run_plays_like_the_heads_in_it() {
    for convention in [Convention::Normal, Convention::Misere] {
        let (mut solver, mut known) = (open("ruler", convention), HashMap::new());
        for (first, last) in (1..9_u64).flat_map(|first| (first + 1..10).map(move |last| (first, last))) {
            for other in (1..11).filter(|other| !(first..=last).contains(other)) {
                let position = solver.sum_of(vec![Component::run(first.into(), last.into()), Component::heap(other)]);
                check("ruler", &mut solver, &position, &real(&position), &mut known);
            }
        }
    }
}

#[test]
fn a_game_with_long_runs_prints_and_parses_without_loss() {
    for convention in [Convention::Normal, Convention::Misere] {
        let mut solver = open("ruler", convention);
        let start = solver.parse("1099511627776 3000000000 17179869184").unwrap();
        let played = solver.solve(&start).unwrap().moves()[0].clone();
        let next = start.after(&played);
        assert!(next.to_string().contains(".."), "{next}");
        assert_eq!(solver.parse(&next.to_string()).unwrap(), next);
        assert_eq!(solver.outcome(&next).unwrap(), Outcome::Loss);
        assert_eq!(solver.parse("1..100, 50 + 3..98").unwrap().to_string(), "1 + 2 + 50 + 99 + 100");
        assert!(solver.parse("9..5").is_err() && solver.parse("0..5").is_err());
    }
}

#[test]
fn a_live_row_never_moves_a_coin_that_shows_its_tail() {
    let mut solver = open("turtles", Convention::Normal);
    let position = solver.position([3, 5, 1]).unwrap();
    let mut live = Live::new(solver, &position).unwrap();
    live.set(1, [3]).unwrap();
    assert_eq!(live.solve(..).unwrap().moves()[0].component(), 2);
    assert_eq!(live.count_winning_moves(..).unwrap(), 1);
}
