use proptest::prelude::*;

use super::EdgeUse::{Directed, Joining, TwoWay};
use super::GraphLayout::*;
use super::*;
use crate::testing::config;

/// The vertices, and the edges in order, with the ends of an undirected one in order too.
fn shown(layout: GraphLayout, text: &str, edge_use: EdgeUse) -> Result<String> {
    let budget = &Budget::default();
    let source = Source { text: &load(text.as_bytes(), budget)?, first: 1, budget };
    let graph = source.parse(layout).map_err(|error| source.advise(layout, error))?;
    let GraphFile { numbering, mut edges } = graph.used_as(edge_use, budget)?;
    edges.iter_mut().filter(|(a, b)| edge_use != Directed && a > b).for_each(|edge| *edge = (edge.1, edge.0));
    edges.sort_unstable();
    let vertices = Vec::from_iter((0..numbering.count()).map(|vertex| numbering.label(vertex)));
    let edges = Vec::from_iter(edges.iter().map(|&(a, b)| format!("{}-{}", numbering.label(a), numbering.label(b))));
    Ok(format!("{} | {}", vertices.join(" "), edges.join(" ")))
}

const PATHS: &[(GraphLayout, &str)] = &[
    (Counted, "# a path\n4, 3\n1 2 // first\n2 3\n3 4"),
    (Dimacs, "c a comment\np edge 4 3\ne 1 2\ne 2 3\ne 3 4\n"),
    (Dimacs, "p col 4 6\r\nn 1 7\r\ne 1 2\re 2 1\re 2 3\re 3 2\re 3 4\re 4 3"),
    (Dimacs, "p tw 4 3\n1 2\n2 3\n3 4"),
    (Dimacs, "p sp 4 3\na 1 2 10\na 2 3 5\na 3 4 1"),
    (Dot, "strict graph { 1 -- 2 -- 3 -- 4; 2 -- 1 }"),
    (Graph6, "Ch\n"),
    (Graph6, ">>sparse6<<:Cdv\n"),
    (Tree, "4\n1 2\n3 2\n3 4\n"),
    (Parents, "4\n1 2 3\n"),
    (Matrix, "4\n0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0\n"),
    (Matrix, "0100\n0010\n0001\n0000"),
    (Degrees, "4\n1 2\n2 1 3\n2 2 4\n1 3\n"),
    (Rows, "% METIS\n4 3\n2\n1 3\n2 4\n3\n"),
    (Edges, "1 2\n2 3\n3 4\n"),
    (Edges, "My graph\nu,v,weight\n\"1\",\"2\",0.5\n2,3,1\n,,\n3,4,2"),
    (Edges, "id;Target;Source\n7;2.0;1.0\n8;3.0;2.0\n9;4.0;3.0"),
    (Edges, ",source,target\n0,1,2\n1,2,3\n2,3,4"),
    (Edges, "1 2 {}\n2 3 {'weight': 3, 'x': 1}\n３\u{3000}４ {}"),
    (Adjacency, "# NetworkX\n2 1 3\n3 4\n1\n4"),
    (Adjacency, "4 3\n1: 2\n2: [1, 3]\n3:2,4\n4 : 3"),
];

#[test]
fn every_layout_gives_the_same_path() {
    for &(layout, text) in PATHS {
        assert_eq!(shown(layout, text, Joining).unwrap(), "1 2 3 4 | 1-2 2-3 3-4", "{text}");
    }
}

#[test]
fn a_refusal_names_the_layout_that_fits() {
    // The numbers of those two are a counted file too.
    let others = PATHS[1..].iter().filter(|(layout, _)| ![Parents, Rows].contains(layout));
    for &(layout, text) in others.chain(&[(Parents, "5\n1 1 2 2"), (Rows, "4\n2 3 4\n\n4\n")]) {
        let error = shown(Counted, text, Joining).unwrap_err();
        assert_eq!(error.settings(), [Setting::Layout(layout.name().to_owned())], "{text}");
    }
    let error = shown(Counted, "3\n0 1\n0 2\n", Joining).unwrap_err();
    assert_eq!(error.settings(), [Setting::Layout("tree".to_owned()), Setting::ZeroBased]);
}

#[test]
fn the_examples_in_the_description_of_graph6_are_read() {
    // From formats.txt of nauty, where the vertices count from 0.
    assert_eq!(shown(Graph6, "DQc", Joining).unwrap(), "1 2 3 4 5 | 1-3 1-5 2-4 4-5");
    assert_eq!(shown(Graph6, ":Fa@x^", Joining).unwrap(), "1 2 3 4 5 6 7 | 1-2 1-3 2-3 6-7");
    assert_eq!(shown(Graph6, "&DI?AO?", Directed).unwrap(), "1 2 3 4 5 | 1-3 1-5 4-2 4-5");
    let last_edge = format!("~?@?{}@", "?".repeat(335));
    assert!(shown(Graph6, &last_edge, Joining).unwrap().ends_with(" 64 | 63-64"));
}

#[test]
fn dot_is_read_whole() {
    let text = r#"/* a -> z */ DiGraph "G" { rankdir=LR; node [shape=box, label="x -> ]"]
        a:port:n -> {b; "c" + "d"} -> e [label=<<b>}</b>>][color=red]  // e -> a
        subgraph cluster { label = "x"; 7, "lo\"ne" } }"#;
    assert_eq!(shown(Dot, text, Directed).unwrap(), "7 a b cd e lo\"ne | a-b a-cd b-e cd-e");
}

#[test]
fn the_file_and_the_game_decide_the_direction() {
    assert_eq!(shown(Dot, "graph { 1 -- 2 }", Directed).unwrap(), "1 2 | 1-2 2-1");
    assert_eq!(shown(Dot, "graph { 1 -- 2 -- 1 }", Joining).unwrap(), "1 2 | 1-2 1-2");
    assert_eq!(shown(Dot, "digraph { 1 -> 2 -> 1 }", TwoWay).unwrap(), "1 2 | 1-2");
    assert_eq!(shown(Adjacency, "1 2 2\n2 1 1 2", Joining).unwrap(), "1 2 | 1-2 1-2 2-2");
    assert_eq!(shown(Adjacency, "1 2\n2", Directed).unwrap(), "1 2 | 1-2");
    assert!(shown(Dot, "digraph { b -> a }", TwoWay).unwrap_err().to_string().contains("from b to a"));
}

#[test]
fn without_a_count_the_vertices_are_those_that_are_mentioned() {
    assert_eq!(shown(Edges, "900000000000 0\n0 5", Directed).unwrap(), "0 5 900000000000 | 0-5 900000000000-0");
    assert_eq!(shown(Edges, "From,To\nNew York,Oslo", Directed).unwrap(), "New York Oslo | New York-Oslo");
}

#[test]
fn mistakes_are_named_with_their_line() {
    let mistakes = [
        (Dimacs, "p edge 4 3\ne 1 2\n", "line 1: this promises 3 edges, but the file has 1"),
        (Dimacs, "c\np edge 2 1\ne 1 3\n", "line 3: vertex 3 is out of range"),
        (Dot, "graph {\n1 -> 2 }", "line 2: a `digraph` joins"),
        (Dot, "graph {\n1 -- 2\n", "line 2: expected a vertex or `}`, but the file ends"),
        (Dot, "graph {\n\"1 -- 2\n}", "line 2: this string is never closed"),
        (Dot, &format!("graph {}", "{".repeat(1000)), "at most 100 deep"),
        (Graph6, "Ch\nC~", "line 2: a second graph"),
        (Graph6, "Chh", "4 vertices need 1 more"),
        (Tree, "3\n1 2\n2 1", "2-1 closes a cycle"),
        (Edges, "1 2\n2 3x", "line 2: expected the number of a vertex, but found `3x`"),
        (Edges, "1 2\n2 3 4", "line 2: expected 2 columns"),
        (Edges, "1,2\n#N/A,3", "line 2: expected the number of a vertex, but found `#N/A`"),
        (Edges, "-1 2", "found `-1`"),
        (Edges, "", "has none"),
        (Adjacency, "1 2\n1 3", "line 2: vertex `1` already has a list"),
    ];
    for (layout, text, message) in mistakes {
        let error = shown(layout, text, Joining).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_damaged_file_is_read_or_refused(
        (_, text) in prop::sample::select(PATHS),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[0-9 \n:~{}\"<é#-]{0,3}"), 1..4),
    ) {
        let mut pieces = Vec::from_iter(text.chars().map(String::from));
        edits.into_iter().for_each(|(place, piece)| *place.get_mut(&mut pieces) = piece);
        let budget = &Budget::default();
        for &layout in GraphLayout::ALL {
            if let Ok(Graph { file, .. }) = (Source { text: &pieces.concat(), first: 1, budget }).parse(layout) {
                prop_assert!(file.edges.iter().all(|&(a, b)| a.max(b) < file.numbering.count()));
            }
        }
    }
}
