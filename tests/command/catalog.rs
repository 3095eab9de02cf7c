//! The judge problems that `grundy games` lists.

use serde_json::Value;

use crate::support::{grundy, grundy_with};

/// The first problem that each command is for, an input in its layout, and its output with spaces for line breaks.
const EXAMPLES: &[(&str, &str, &str)] = &[
    ("AcWing 891", "2\n2 3", "Yes"),
    ("CSES 1730", "3\n4\n5 7 2 5\n2\n4 1\n3\n3 5 6", "first first second"),
    ("Luogu P2197", "2\n2\n1 1\n2\n1 0", "No Yes"),
    ("Nowcoder contest 26125 B", "2 2\n1 3\n2 1\n1 5", "Li Kan"),
    ("Nowcoder contest 26125 A", "1 1\n1 2", "lose win"),
    ("AcWing 893", "2\n2 5\n3\n2 4 7", "Yes"),
    ("CSES 1729", "10 3\n1 3 4", "WLWWWWLWLW"),
    ("HDU 1846", "2\n23 2\n4 3", "first second"),
    ("HDU 1847", "1\n3", "Kiki Cici"),
    ("HDU 1848", "1 1 1\n1 4 1\n0 0 0", "Fibo Nacci"),
    ("CSES 2207", "3\n6\n7\n8", "first second first"),
    ("HDU 3032", "2\n3\n2 2 3\n2\n3 3", "Alice Bob"),
    ("HDU 1527", "2 1\n8 4\n4 7", "0 1 0"),
    ("HDU 2516", "2\n13\n100\n0", "Second win Second win First win"),
    ("HDU 1525", "34 12\n15 24\n4 4\n0 0", "Stan wins Ollie wins Stan wins"),
    ("Luogu P1290", "3\n25 7\n24 15\n4 4", "Stan wins Ollie wins Stan wins"),
    ("AcWing 892", "3\n2 1 3", "Yes"),
    ("CSES 1099", "3\n3\n0 2 1\n4\n1 1 1 1\n2\n5 3", "first second first"),
    ("POJ 1704", "2\n3\n1 2 3\n3\n7 2 5", "Bob will win Bob will win"),
    ("HDU 3537", "0\n1\n0\n4\n0 1 2 3\n2\n5 5", "Yes No Yes No"),
    ("HDU 3404", "2\n2\n1 2\n2 1\n2\n1 1\n2 3", "Don't waste your time. Don't waste your time."),
    ("Library Checker nim_product_64", "1\n3141 5926", "14994"),
    ("AcWing 1319", "3 3 2\n1 2\n2 3\n1 3\n1 2", "win"),
    ("HDU 1524", "4\n2 1 2\n0\n1 3\n0\n1 0\n2 0 2\n2 1 3\n0", "WIN WIN LOSE"),
];

fn output(command: &str, input: &str) -> String {
    let pieces = command.strip_prefix("grundy ").unwrap().split('\'').enumerate();
    let words =
        pieces.flat_map(|(index, piece)| if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() });
    Vec::from_iter(grundy_with(words, input).text().split_whitespace()).join(" ")
}

#[test]
fn every_listed_problem_is_answered_by_its_command() {
    let mut listed = Vec::new();
    for line in grundy("games --json").text().lines() {
        let entry: Value = serde_json::from_str(line).unwrap();
        let [problems, commands] =
            ["problems", "commands"].map(|key| serde_json::from_value::<Vec<String>>(entry[key].clone()).unwrap());
        assert_eq!(problems.len(), commands.len(), "{line}");
        listed.extend(problems.into_iter().zip(commands));
    }
    let command = |problem: &str| &listed.iter().find(|(name, _)| name == problem).unwrap().1;
    for (problem, input, expected) in EXAMPLES {
        assert_eq!(output(command(problem), input), *expected, "{problem}");
    }
    // The statements give these counts for smaller limits.
    assert!(output(&command("Project Euler 306").replace("10^6", "50 --json"), "").contains(r#""winning":40"#));
    assert!(output(&command("Project Euler 310").replace("10^5", "29 --json"), "").contains(r#""losing":1160"#));
    if cfg!(unix) {
        assert!(output(command("AtCoder AGC017 D"), "5\n1 2\n2 3\n1 4\n4 5").starts_with("The player to move loses"));
    }
}

#[test]
fn the_problem_files_have_the_rules_of_their_games() {
    let pairs = [
        ("acwing_893", "sub:2,5"),
        ("cses_1729", "sub:2,5"),
        ("hdu_1846", "bash:3"),
        ("hdu_1847", "sub:pow2"),
        ("hdu_1848", "sub:fibonacci"),
        ("hdu_2516", "fibonacci"),
        ("hdu_1525", "euclid:zero"),
        ("hdu_3404", "coins:corners"),
    ];
    let values =
        |game: &str| grundy(&format!("table {game} --to 20 --json")).json()["values"].as_array().unwrap().clone();
    for (file, game) in pairs {
        assert_eq!(values(&format!("samples/problems/{file}.py")), values(game), "{file}");
    }
    assert_eq!(values("samples/problems/hdu_3537.py")[..20], values("coins:mock-turtles")[1..]);
}
