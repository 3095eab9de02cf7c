use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use super::*;
use crate::testing::config;
use crate::theory::{Budget, Convention, Outcome};

const VERTICES: u32 = 7;

/// Mostly edges that lead down, so that finite values above 1 are common.
fn graphs() -> impl Strategy<Value = Vec<(u32, u32)>> {
    let edge = (0..VERTICES, 0..VERTICES, 0..4).prop_map(|(a, b, kind)| match kind {
        0 => (a, b),
        _ if a == b => (a.max(1), 0),
        _ => (a.max(b), a.min(b)),
    });
    prop::collection::vec(edge, 0..20)
}

fn slides(edges: &[(u32, u32)], tokens: &[u32]) -> Vec<Slide> {
    let from = |index: usize| edges.iter().filter(move |edge| edge.0 == tokens[index]).map(move |edge| (index, edge.1));
    let mut slides: Vec<Slide> = (0..tokens.len()).flat_map(from).collect();
    slides.sort_unstable();
    slides.dedup();
    slides
}

fn after(tokens: &[u32], (index, vertex): Slide) -> Vec<u32> {
    let mut tokens = tokens.to_vec();
    tokens[index] = vertex;
    tokens.sort_unstable();
    tokens
}

/// The outcome of every placing of `count` tokens and the round that settled it, from the product graph.
fn fixed_point(
    edges: &[(u32, u32)],
    count: usize,
    convention: Convention,
) -> HashMap<Vec<u32>, (Outcome, Option<u32>)> {
    let placing = |code: u32| (0..count as u32).map(|place| code / VERTICES.pow(place) % VERTICES).collect::<Vec<_>>();
    let placings = (0..VERTICES.pow(count as u32)).map(placing).filter(|tokens| tokens.is_sorted());
    let mut known: HashMap<_, _> = placings.map(|tokens| (tokens, (Outcome::Draw, None))).collect();
    for round in 0.. {
        let before = known.clone();
        for (tokens, entry) in known.iter_mut().filter(|(_, entry)| entry.0 == Outcome::Draw) {
            let next: Vec<Outcome> =
                slides(edges, tokens).iter().map(|&slide| before[&after(tokens, slide)].0).collect();
            if next.contains(&Outcome::Loss) || (next.is_empty() && convention == Convention::Misere) {
                *entry = (Outcome::Win, Some(round));
            } else if !next.contains(&Outcome::Draw) {
                *entry = (Outcome::Loss, Some(round));
            }
        }
        if known == before {
            break;
        }
    }
    known
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn retrograde_analysis_agrees_with_the_fixed_point(edges in graphs(), misere: bool) {
        let convention = if misere { Convention::Misere } else { Convention::Normal };
        let graph = Digraph::new(VERTICES as usize, edges.clone(), &Budget::default()).unwrap();
        let analysis = Retrograde::new(&graph, convention, &Budget::default()).unwrap();
        for (tokens, expected) in fixed_point(&edges, 1, convention) {
            prop_assert_eq!((analysis.outcome(tokens[0]), analysis.remoteness(tokens[0])), expected);
            prop_assert_eq!(analysis.best_move(&graph, tokens[0]).is_some(), expected.1 != Some(0));
        }
    }

    #[test]
    fn generalised_values_agree_with_the_product_graph(edges in graphs()) {
        let graph = Digraph::new(VERTICES as usize, edges.clone(), &Budget::default()).unwrap();
        let values = GeneralisedValues::new(&graph, &Budget::default()).unwrap();
        let known = fixed_point(&edges, 3, Convention::Normal);
        for (vertices, &(outcome, _)) in &known {
            let tokens = Tokens::new(&graph, &values, vertices);
            prop_assert_eq!(tokens.outcome(), outcome);
            let mut winning = slides(&edges, vertices);
            winning.retain(|&slide| known[&after(vertices, slide)].0 == Outcome::Loss);
            prop_assert_eq!(tokens.progress_move().is_some_and(|slide| winning.contains(&slide)), outcome == Outcome::Win);
            prop_assert_eq!(tokens.winning_moves(usize::MAX), winning);
            if outcome == Outcome::Draw {
                prop_assert_eq!(known[&after(vertices, tokens.drawing_move().unwrap())].0, Outcome::Draw);
            }
        }

        // Against the offered moves, no defence lasts for ever.
        let reply = |vertices: Vec<u32>| after(&vertices, Tokens::new(&graph, &values, &vertices).progress_move().unwrap());
        let mut alive: HashSet<Vec<u32>> = known.keys().filter(|&key| known[key].0 == Outcome::Loss).cloned().collect();
        for _ in 0..known.len() {
            let defences = |from: &Vec<u32>| slides(&edges, from).iter().map(|&slide| after(from, slide)).collect::<Vec<_>>();
            alive = alive.iter().flat_map(defences).map(reply).collect();
        }
        prop_assert!(alive.is_empty());
    }
}
