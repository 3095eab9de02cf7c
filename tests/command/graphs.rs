//! The games that read a graph file.

use serde_json::json;

use crate::support::{Run, Scratch, grundy, grundy_with, piped};

fn solve(family: &str, file: impl AsRef<[u8]>, rest: &str) -> Run {
    let scratch = Scratch::new();
    let game = format!("{family}:{}", scratch.file("my graph.txt", file));
    grundy_with(["solve", &game].into_iter().chain(rest.split_whitespace()), "")
}

#[test]
fn the_move_offered_makes_progress() {
    // From 3 both moves stay winning, but 1 only leads back.
    let file = "4 4\n3 1\n1 3\n3 2\n4 4\n";
    assert_eq!(solve("graph", file, "3 --all --json").json()["moves"].as_array().unwrap().len(), 2);
    for position in ["3", "3 2"] {
        assert_eq!(solve("graph", file, &format!("{position} --json")).json()["moves"][0]["to"], json!([[2]]));
    }
    assert_eq!(solve("graph", file, "1 --json").json()["remoteness"], 2);
    let draw = solve("graph", file, "3 4 --json").json();
    assert_eq!(
        (&draw["outcome"], &draw["value"], &draw["resistance"]["vertex"]),
        (&json!("D"), &json!(null), &json!(4))
    );
}

#[test]
fn misere_play_with_cycles_takes_one_token() {
    let file = "3 3\n1 2\n2 1\n2 3\n";
    assert_eq!(solve("graph", file, "3 --misere --json").json()["outcome"], "N");
    assert_eq!(solve("graph", file, "2 --misere --json").json()["outcome"], "D");
    solve("graph", file, "2 3 --misere").fails(2, &["one token only"]);
}

#[test]
fn the_judge_prints_draws() {
    let answers = piped("judge graph:samples/cycles.txt", "3\n1\n6\n1\n4\n2\n4 5\n").text();
    assert_eq!(answers, "Second\nFirst\nDraw\n");
}

#[test]
fn hackenbush_names_the_edge_and_geography_the_vertex() {
    assert_eq!(
        solve("hackenbush", "3 3\n0 1\n1 2\n2 0\n", "--zero-based --json").json()["moves"][0]["edge"],
        json!([1, 2])
    );
    assert_eq!(solve("geography", "3 2\n1 2\n2 3\n", "2 --all --json").json()["moves"][1]["to"], json!([[3]]));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = solve("hackenbush", "3 2\n1 2\n2 3\n", "").text();
    let utf16: Vec<u8> = "\u{feff}3 2\r\n1 2\r\n2 3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(solve("hackenbush", utf16, "").text(), clean);
    assert_eq!(solve("hackenbush", "\u{feff}３\t2\r\r1\u{3000}2 2 3\u{1a}", "").text(), clean);
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    solve("graph", "2 2\n1 2\n2 9\n", "1").fails(2, &["my graph.txt: line 3", "vertex 9", "1 to 2"]);
    solve("graph", "2 1\n0 1\n", "1").fails(2, &["line 2", "from 0", "--zero-based"]);
    solve("graph", "2 1\n1 2\n", "1 --zero-based").fails(2, &["line 2", "leave out", "--zero-based"]);
    solve("graph", "2 1999999999\n1 2\n", "1").fails(2, &["line 2", "but has 1"]);
    solve("geography", "2 1\n1 2\n2 1\n", "1").fails(2, &["line 3", "promising 1 edge"]);
    solve("graph", "99999999999 0\n", "1").fails(2, &["line 1", "2,000,000,000 vertices"]);
    solve("graph", "", "1").fails(2, &["the number of vertices"]);
    solve("hackenbush", "0 0", "").fails(2, &["ground"]);
    grundy("solve graph:missing.txt 1").fails(2, &["missing.txt"]);
    for (family, position) in [("graph", "1"), ("hackenbush", ""), ("geography", "1")] {
        solve(family, "2000000000 0\n", position).fails(3, &["memory"]);
    }
}

#[test]
fn a_bad_position_is_refused() {
    solve("graph", "2 1\n1 2\n", "3").fails(2, &["vertex 3", "1 to 2"]);
    solve("geography", "2 1\n1 2\n", "0").fails(2, &["--zero-based"]);
    solve("hackenbush", "2 1\n1 2\n", "1").fails(2, &["no numbers"]);
}

#[test]
fn the_extension_or_the_flag_gives_the_layout() {
    let scratch = Scratch::new();
    let solve = |name: &str, text: &str, flags: &[&str]| {
        let game = format!("hackenbush:{}", scratch.file(name, text));
        grundy_with([&["solve", &game, "--json"], flags].concat(), "")
    };
    let tree = "4\n1 2\n2 3\n3 4\n";
    let stalks = [
        ("a.col", "p edge 4 3\ne 1 2\ne 2 3\ne 3 4\n"),
        ("a.g6", "Ch\n"),
        ("a.GV", "graph { ground -- a -- b -- c }"),
        ("a.edges", "0 1\n1 2\n2 3\n"),
        ("counts.edges", "4 3\n1 2\n2 3\n3 4\n"),
        ("a.adjlist", "1 2\n2 1 3\n3 2 4\n4 3\n"),
        ("a.tree", tree),
        ("a.metis", "4 3\n3\n3 4\n1 2\n2\n"),
        ("metis.graph", "4 3\n3\n3 4\n1 2\n2\n"),
        ("counted.graph", "4 3 1 2 2 3 3 4"),
    ];
    for (name, text) in stalks {
        assert_eq!(solve(name, text, &[]).json()["value"], 3, "{name}");
    }
    solve("a.txt", tree, &[]).fails(2, &["a.txt: line 3", "--layout tree"]);
    assert_eq!(solve("a.txt", tree, &["--layout", "tree"]).json()["value"], 3);
}

#[test]
fn vertices_go_by_their_names() {
    let file = "digraph { start -> {a \"far end\"}; a -> \"far end\" }";
    assert!(solve("graph", file, "start --layout dot").text().contains("from vertex start to vertex far end"));
    assert_eq!(solve("graph", file, "a,far end --layout dot --json").json()["value"], 1);
    // Node Kayles would count any vertex that the gaps between the numbers made up.
    assert_eq!(solve("node-kayles", "10 20\n20 40\n", "--layout edges --json").json()["value"], 2);
    solve("graph", "10 20\n", "15 --layout edges").fails(2, &["the vertices 10, 20"]);
}
