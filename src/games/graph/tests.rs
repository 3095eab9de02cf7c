use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;

use super::geography::Matching;
use super::*;
use crate::engine::ruleset::{Theory, all_moves};
use crate::engine::vertices::Numbering;
use crate::testing::{BruteForce, config};
use crate::theory::until_stopped;
use crate::{Action, Budget, Component, Convention, Outcome, Settings, Solver};

type Edges = Vec<(u64, u64)>;

fn text(vertices: u64, edges: &[(u64, u64)]) -> String {
    edges.iter().fold(format!("{vertices} {}\n", edges.len()), |text, (a, b)| text + &format!("{a} {b}\n"))
}

fn file(vertices: u64, edges: &[(u64, u64)]) -> GraphFile {
    let edges = edges.iter().map(|&(a, b)| (a as u32 - 1, b as u32 - 1)).collect();
    GraphFile { numbering: Numbering::counting(vertices as u32, 1), edges }
}

fn open(family: &str, vertices: u64, edges: &[(u64, u64)], convention: Convention) -> Solver {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text(vertices, edges)).unwrap();
    let settings = Settings::default().with_convention(convention);
    Solver::open(&format!("{family}:{}", file.path().display()), &settings).unwrap()
}

fn edges(vertices: u64, most: usize) -> impl Strategy<Value = Edges> {
    prop::collection::vec((1..=vertices, 1..=vertices), 0..=most)
}

/// A deep tree on 60 vertices with a few more edges, so that cycles are long and carry branches.
fn bushes() -> impl Strategy<Value = Edges> {
    (prop::collection::vec(prop_oneof![Just(1), 1..6_u64], 59), edges(60, 14)).prop_map(|(steps, mut edges)| {
        edges.extend((2..=60_u64).zip(steps).map(|(vertex, step)| (vertex, vertex.saturating_sub(step).max(1))));
        edges
    })
}

/// Hackenbush by its rule alone.
fn hackenbush_value(edges: &[(u64, u64)], known: &mut HashMap<Edges, u64>) -> u64 {
    let mut reached = BTreeSet::from([1]);
    for _ in edges {
        for &(a, b) in edges {
            if reached.contains(&a) || reached.contains(&b) {
                reached.extend([a, b]);
            }
        }
    }
    let standing: Edges = edges.iter().copied().filter(|edge| reached.contains(&edge.0)).collect();
    if let Some(&value) = known.get(&standing) {
        return value;
    }
    let cut = |index: usize| hackenbush_value(&[&standing[..index], &standing[index + 1..]].concat(), known);
    let options: BTreeSet<u64> = (0..standing.len()).map(cut).collect();
    let value = (0..).find(|value| !options.contains(value)).unwrap();
    known.insert(standing, value);
    value
}

fn matching_size(vertices: u64, edges: &[(u64, u64)]) -> usize {
    let mut graph = petgraph::graph::UnGraph::<(), ()>::new_undirected();
    let nodes: Vec<_> = (0..=vertices).map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(edges.iter().map(|&(a, b)| (nodes[a as usize], nodes[b as usize])));
    petgraph::algo::maximum_matching(&graph).len()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn tokens_on_an_acyclic_graph_agree_with_plain_search(edges in edges(9, 24), tokens in prop::collection::vec(1..=9_u64, 1..4)) {
        let edges: Edges = edges.into_iter().filter(|(a, b)| a != b).map(|(a, b)| (a.max(b), a.min(b))).collect();
        for (convention, count) in [(Convention::Normal, tokens.len()), (Convention::Misere, 1)] {
            let mut solver = open("graph", 9, &edges, convention);
            let position = solver.position(tokens[..count].iter().copied()).unwrap();
            BruteForce::default().check(&mut solver, &position);
        }
    }

    #[test]
    fn the_table_agrees_with_solve(edges in edges(8, 14), family in prop::sample::select(&["graph", "geography"][..])) {
        let mut solver = open(family, 8, &edges, Convention::Normal);
        let table = GraphTable::new(solver.rules.vertices(), Convention::Normal, &Budget::default()).unwrap().unwrap();
        prop_assert_eq!(table.rows().len(), 8);
        for row in table.rows() {
            let position = solver.position([row.vertex()]).unwrap();
            let verdict = solver.solve(&position).unwrap();
            prop_assert_eq!((row.outcome(), row.remoteness()), (verdict.outcome(), verdict.remoteness()));
            let offered = verdict.moves().first().or(verdict.resistance()).and_then(|played| played.action().cloned());
            prop_assert_eq!(row.best_move().map(Action::Vertex), offered);
            prop_assert!(family == "geography" || row.value() == verdict.value().and_then(|value| value.to_u64()));
        }
    }

    #[test]
    fn hackenbush_agrees_with_its_rule_all_through_a_game(mut edges in edges(6, 9), picks: [usize; 3]) {
        let (mut solver, mut known) = (open("hackenbush", 6, &edges, Convention::Normal), HashMap::new());
        let (mut position, mut brute_force) = (solver.parse("").unwrap(), BruteForce::default());
        for pick in picks {
            brute_force.check(&mut solver, &position);
            prop_assert_eq!(solver.solve(&position).unwrap().value().cloned(), Some(hackenbush_value(&edges, &mut known).into()));
            let moves = solver.moves(&position, usize::MAX).unwrap();
            let Some(played) = moves.get(pick % moves.len().max(1)) else { break };
            let is_cut = |&(a, b): &(u64, u64)| played.action() == Some(&Action::Edge(a.min(b), a.max(b)));
            edges.remove(edges.iter().position(is_cut).unwrap());
            position = position.after(played);
        }
    }

    #[test]
    fn the_cuts_to_each_value_are_those_that_fusion_confirms(edges in bushes()) {
        let (budget, whole) = (Budget::default(), Component::default());
        let mut game = Hackenbush::new(file(60, &edges), &budget).unwrap();
        let moves = all_moves(&game, &whole, &budget).unwrap();
        let values: Vec<_> = moves.iter().map(|to| game.value(&to[0], &budget).unwrap().unwrap()).collect();
        for target in 0..80_u64 {
            let mut found = Vec::new();
            let flow = game.moves_to_value(&whole, &target.into(), &budget, &mut |to| {
                found.push(to.to_vec());
                Ok(())
            });
            until_stopped(flow).unwrap();
            let expected = moves.iter().zip(&values).filter(|(_, value)| **value == target).map(|(to, _)| to.clone());
            prop_assert_eq!(found, expected.collect::<Vec<_>>());
        }
    }

    #[test]
    fn geography_agrees_with_plain_search_all_through_a_game(
        edges in edges(14, 24),
        tokens in prop::collection::vec(1..=14_u64, 1..3),
        picks: [usize; 4],
    ) {
        let (mut solver, mut brute_force) = (open("geography", 14, &edges, Convention::Normal), BruteForce::default());
        let mut position = solver.position(tokens).unwrap();
        for pick in picks {
            brute_force.check(&mut solver, &position);
            let moves = solver.moves(&position, usize::MAX).unwrap();
            let Some(played) = moves.get(pick % moves.len().max(1)) else { break };
            position = position.after(played);
        }
    }

    #[test]
    fn matchings_are_as_large_as_petgraphs(edges in edges(60, 130)) {
        let neighbours = file(60, &edges).neighbours(&Budget::default()).unwrap();
        let (matching, size) = (Matching::new(&neighbours, [], &Budget::default()).unwrap(), matching_size(60, &edges));
        prop_assert_eq!((0..60).filter_map(|vertex| matching.mate(vertex)).count(), 2 * size);
        for vertex in 0..60 {
            let is_paired = |mate| matching.mate(mate) == Some(vertex) && neighbours.row(vertex).contains(&mate);
            prop_assert!(matching.mate(vertex).is_none_or(is_paired));
            let name = u64::from(vertex) + 1;
            let without: Edges = edges.iter().copied().filter(|&(a, b)| a != name && b != name).collect();
            prop_assert_eq!(matching.is_avoidable(vertex), matching_size(60, &without) == size);
        }
    }
}

#[test]
fn a_deep_graph_needs_no_deep_stack() {
    const LENGTH: u64 = 200_001;
    let mut ring: Edges = (1..LENGTH).map(|vertex| (vertex, vertex + 1)).collect();
    ring.push((LENGTH, 1));
    for (family, position, outcome) in
        [("graph", "1 2", Outcome::Draw), ("hackenbush", "", Outcome::Win), ("geography", "1", Outcome::Loss)]
    {
        let mut solver = open(family, LENGTH, &ring, Convention::Normal);
        let position = solver.parse(position).unwrap();
        let verdict = solver.solve(&position).unwrap();
        assert_eq!(verdict.outcome(), outcome);
        if outcome == Outcome::Win {
            assert_eq!(verdict.moves()[0].action(), Some(&Action::Edge(100_001, 100_002)));
        }
    }
}
