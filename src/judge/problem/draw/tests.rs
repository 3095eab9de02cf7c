use std::collections::BTreeSet;

use super::*;
use crate::judge::generate::Level;
use crate::rules::Rule;
use crate::solver::Settings;
use crate::theory::ErrorKind;

const NIM: &str = "def moves(n):\n    return range(n)\n";

fn problem(text: &str) -> Problem {
    Problem::new(&Rule::new("test.py", text), &Settings::default()).unwrap()
}

/// A problem on Nim whose `main` has these lines.
fn with_main(lines: &[&str]) -> Problem {
    problem(&format!("{NIM}def main():\n    {}", lines.join("\n    ")))
}

fn file(path: &str) -> Problem {
    problem(&std::fs::read_to_string(format!("{}/{path}.py", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

fn output(problem: &mut Problem, text: &str) -> String {
    let mut output = Vec::new();
    problem.judge(text.as_bytes(), &mut output).unwrap_or_else(|error| panic!("{error} on {text:?}"));
    String::from_utf8(output).unwrap()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// Each with the fewest bytes that an input near its limits has.
const GUARANTEES: [(&str, usize); 9] = [
    ("brackets", 7000),
    ("cycles", 70_000),
    ("far", 4000),
    ("kinds", 50_000),
    ("maze", 20_000),
    ("permutation", 90_000),
    ("product", 4000),
    ("sentinel", 100_000),
    ("totals", 40_000),
];

#[test]
fn small_inputs_are_valid_and_rightly_answered() {
    for name in GUARANTEES.map(|(name, _)| name).into_iter().chain(["promised"]) {
        let mut problem = file(&format!("tests/problems/{name}"));
        let mut inputs = Inputs::new(&problem).unwrap();
        let drawn: Vec<Drawn> = (0..8).map(|seed| inputs.small(seed).unwrap()).collect();
        for input in &drawn {
            assert_eq!(input.output(), Some(&*output(&mut problem, input.text())), "{name}");
            assert!(input.text().ends_with('\n') && !input.text().contains(" \n"), "{name}: {:?}", input.text());
        }
        assert!(drawn.iter().map(Drawn::text).collect::<BTreeSet<_>>().len() > 3, "{name}");
    }
}

fn check_near_the_limits(guarantees: &[(&str, usize)]) {
    for &(name, bytes) in guarantees {
        let mut problem = file(&format!("tests/problems/{name}"));
        let input = Inputs::new(&problem).unwrap().extreme(2).unwrap();
        problem.validate(input.text().as_bytes()).unwrap();
        assert!(input.text().len() >= bytes, "{name}: {} bytes, {:?}", input.text().len(), input.shortfall());
    }
}

#[test]
fn rare_shapes_are_found_near_the_limits() {
    check_near_the_limits(&GUARANTEES[..5]);
}

#[test]
fn many_cases_keep_their_guarantees_near_the_limits() {
    check_near_the_limits(&GUARANTEES[5..]);
}

#[test]
fn the_items_of_a_long_list_are_mended_one_by_one() {
    let mut problem = with_main(&[
        "pairs = []",
        "for _ in range(read(1, 5000)):",
        "    a = read(1, 10**9, end=' ')",
        "    b = read(1, 10**9)",
        "    assert a < b and (a + b) % 3",
        "    pairs.append(b - a)",
        "print(wins(split(*pairs)))",
    ]);
    let input = Inputs::new(&problem).unwrap().extreme(1).unwrap();
    problem.validate(input.text().as_bytes()).unwrap();
    assert!(numbers(input.text())[0] > 3500 && input.shortfall().is_none());
}

#[test]
fn a_guarantee_that_cannot_be_drawn_is_named() {
    let rare = with_main(&[
        "n = read(1, 1000)",
        "row = read_list(n, 1, 9)",
        "assert row == [1 + i * i % 7 for i in range(n)]",
    ]);
    assert!(Inputs::new(&rare).unwrap().extreme(1).unwrap().shortfall().unwrap().contains("test.py:6"));
    let error = Inputs::new(&with_main(&["n = read(1, 9)", "assert n > 9"])).unwrap().small(1).unwrap_err();
    assert!(error.kind() == ErrorKind::Undecided && error.to_string().contains("test.py:5"), "{error}");
    let error = Inputs::new(&with_main(&["n = read(1, 9)", "print([][n])"])).unwrap().large(1).unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.to_string().contains("test.py:5"), "{error}");
}

#[test]
fn a_total_is_spent_on_few_cases_and_on_many() {
    let problem = with_main(&[
        "for _ in range(read(1, 500)):",
        "    print(wins(split(*read_list(read(1, 2000, total=2000), 1, 9))))",
    ]);
    let mut inputs = Inputs::new(&problem).unwrap();
    for (seed, cases) in [(1, 1), (2, 500)] {
        let numbers = numbers(inputs.extreme(seed).unwrap().text());
        assert_eq!((numbers[0], numbers.len() as i64), (cases, 1 + cases + 2000));
    }
}

#[test]
fn the_widest_bounds_do_not_overflow() {
    let mut problem = with_main(&[
        "least, most = -2**62 * 2, 2**62 - 1 + 2**62",
        "print(read(least, most), read(least, least + 1), read(most - 1, most), read(0, most, total=most))",
        "print(read_list(read(0, 9), least, most), read_list(3, most - 2, most, distinct=True), wins(1))",
    ]);
    let mut inputs = Inputs::new(&problem).unwrap();
    for seed in 0..200 {
        output(&mut problem, inputs.extreme(seed).unwrap().text());
        output(&mut problem, inputs.small(seed).unwrap().text());
    }
}

#[test]
fn a_rare_answer_is_given_about_half_of_the_time() {
    // One position in a thousand is lost, at the limits too.
    let problem = with_main(&["print(wins(split(*read_list(read(3, 6), 1, 1000))))"]);
    let mut inputs = Inputs::new(&problem).unwrap();
    let lost = (0..60).filter(|&seed| inputs.small(seed).unwrap().output() == Some("False\n")).count();
    assert!((18..=42).contains(&lost), "{lost}");

    let problem = with_main(&["for _ in range(read(1, 200)):", "    print(wins(split(read(1, 300), read(1, 300))))"]);
    let lost = Inputs::new(&problem).unwrap().large(1).unwrap().output().unwrap().matches("False").count();
    assert!((70..=130).contains(&lost), "{lost}");
}

#[test]
fn updates_at_the_limits_need_no_positions() {
    let input = Inputs::new(&file("samples/nim_updates")).unwrap().extreme(1).unwrap();
    assert!(input.shortfall().is_none() && numbers(input.text())[..2].iter().all(|&count| count >= 75_000));
}

#[test]
fn a_large_input_depends_only_on_its_seed() {
    let problem =
        with_main(&["for _ in range(read(1, 20)):", "    print(wins(split(*read_list(read(1, 9), 1, 500))))"]);
    let mut used = Inputs::new(&problem).unwrap();
    used.small(5).unwrap();
    assert_eq!(used.large(7).unwrap().text(), Inputs::new(&problem).unwrap().large(7).unwrap().text());
}

#[test]
fn trees_and_graphs_are_valid_and_varied() {
    let mut problem = with_main(&[
        "n = read(1, 40)",
        "ends = [v for edge in read_tree(n, first=0) for v in edge]",
        "print(max([ends.count(v) for v in range(n)]))",
        "for acyclic in (False, True):",
        "    read_edges(n, read(0, n * (n - 1) // 2), acyclic=acyclic)",
    ]);
    let mut inputs = Inputs::new(&problem).unwrap();
    let mut degrees = BTreeSet::new();
    for seed in 0..80 {
        output(&mut problem, inputs.small(seed).unwrap().text());
        degrees.insert(numbers(&output(&mut problem, inputs.extreme(seed).unwrap().text()))[0]);
    }
    assert!(degrees.contains(&2) && degrees.contains(&39) && degrees.len() > 8, "{degrees:?}");
}

#[test]
fn the_smallest_inputs_are_counted_as_combinatorics_counts_them() {
    for (call, count) in [
        // Cayley's formula, and the labelled acyclic graphs on three vertices that have three edges.
        ("read_tree(5)", 125),
        ("read_edges(3, 3, acyclic=True)", 6),
        ("read_edges(4, 2)", 15 * 4),
        ("read_list(3, 1, 4, distinct=True)", 24),
        ("read_list(3, 1, 4, ascending=True)", 20),
        ("read_list(3, 1, 4, distinct=True, ascending=True)", 4),
        ("read_word('ab', 1, 3)", 14),
        ("read_list(read(0, 2), -1, 1)", 13),
    ] {
        let mut problem = with_main(&["for _ in range(read(1, 7)):", &format!("    print({call})")]);
        let inputs = Inputs::new(&problem).unwrap().smallest(1000).unwrap();
        let all: String = inputs.iter().map(|input| output(&mut problem, input.text())).collect();
        assert_eq!([all.lines().count(), all.lines().collect::<BTreeSet<_>>().len()], [count; 2], "{call}");
    }
}

#[test]
fn a_level_is_whole_however_few_cases_an_input_has() {
    let problem = with_main(&["while more():", "    print(wins(split(read(1, 99), read(1, 99))))"]);
    let mut inputs = Inputs::new(&problem).unwrap().with_cases(1);
    let batch = inputs.level(Level { lengths: 1, numbers: 4 }, 100, 100).unwrap().unwrap();
    assert_eq!(batch.inputs.iter().map(Drawn::text).collect::<BTreeSet<_>>().len(), 16);
}

/// The smallest input that shrinking finds among those whose output has `word`.
fn shrunk(mut problem: Problem, word: &str) -> String {
    let mut inputs = Inputs::new(&problem).unwrap();
    let layout = inputs.layout().clone();
    let mut fails = |input: &Drawn| output(&mut problem, input.text()).contains(word);
    let mut best = (0..).map(|seed| inputs.extreme(seed).unwrap()).find(&mut fails).unwrap();
    shrink(&layout, Tape::clone(&best.tape), &mut |tape| {
        let simpler = inputs.replay(tape)?.filter(|input| input.tape.complexity() < best.tape.complexity());
        let Some(input) = simpler.filter(&mut fails) else { return Ok(None) };
        best = input;
        Ok(Some(Tape::clone(&best.tape)))
    })
    .unwrap();
    best.text().to_owned()
}

#[test]
fn shrinking_reaches_the_smallest_failure() {
    let cases =
        ["for _ in range(read(1, 50)):", "    row = read_list(read(2, 99), 1, 10**9)", "    print(max(row) >= 1000)"];
    assert!(["1\n2\n1000 1\n", "1\n2\n1 1000\n"].contains(&&*shrunk(with_main(&cases), "True")));
    let guarded = [
        "n = read(1, 99)",
        "row = [read(0, 999) for _ in range(n)]",
        "assert n % 2",
        "print(sum(x > 6 for x in row) > 1)",
    ];
    assert_eq!(numbers(&shrunk(with_main(&guarded), "True")).iter().sum::<i64>(), 3 + 7 + 7);
    assert_eq!(shrunk(with_main(&["print('cb' in read_word('abc', 1, 500))"]), "True"), "cb\n");
    let star =
        ["ends = [v for edge in read_tree(read(1, 60)) for v in edge]", "print(any(ends.count(v) > 2 for v in ends))"];
    assert!(shrunk(with_main(&star), "True").starts_with("4\n"));
}
