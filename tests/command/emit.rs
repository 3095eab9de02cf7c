//! `grundy emit`, on the problems in tests/emit.

use std::process::Command;

use crate::support::{Scratch, grundy, grundy_with, piped, run};

/// Builds a submission, and gives what runs it.
fn build(scratch: &Scratch, language: &str, program: &str) -> Command {
    if language == "python" {
        let mut python = Command::new("python3");
        python.args(["-I", "-S", &scratch.file("submission.py", program)]);
        return python;
    }
    let mut compiler = Command::new("g++");
    compiler
        .args(["-std=c++17", "-O0", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o"])
        .arg(scratch.path("submission"));
    run(compiler.arg(scratch.file("submission.cpp", program)), "").text();
    Command::new(scratch.path("submission"))
}

fn agrees_with_the_judge(name: &str, language: &str, flags: &str, sizes: &[&str]) -> String {
    let (file, scratch) = (format!("tests/emit/{name}.py"), Scratch::new());
    let program = grundy(&format!("emit {file} --language {language} --timeout 300 {flags}")).text();
    let mut command = build(&scratch, language, &program);
    for (seed, size) in sizes.iter().enumerate() {
        let input = grundy(&format!("gen {file} --size {size} --seed {seed}")).text();
        let expected = piped(&format!("judge {file}"), &input).text();
        assert_eq!(run(&mut command, &input).text(), expected, "{name} in {language}, seed {seed}");
    }
    program
}

fn in_both_languages(name: &str, flags: &str, grounds: &str) {
    for language in ["cpp", "python"] {
        let program = agrees_with_the_judge(name, language, flags, &["small"; 4]);
        assert!(program.contains(grounds) && !program.contains("__int128"), "{program}");
    }
}

macro_rules! submissions {
    ($($test:ident: $name:literal $flags:literal $grounds:literal;)*) => {$(
        #[test]
        #[ignore = "needs g++ and Python"]
        fn $test() {
            in_both_languages($name, $flags, $grounds);
        }
    )*};
}

submissions! {
    scores_and_extra_turns: "boxes" "" "for the best score";
    misere_sums_values_and_winning_moves: "skittles" "" "of whole sums";
    draws_between_different_players: "chase" "" "since play can go on for ever";
    a_misere_sum_of_many_piles: "last_loses" "" "like_nim";
    names_that_clash_and_constants_that_follow: "names" "--search" "brute force";
    words_and_sets: "letters" "--search" "first winning move";
    a_sum_under_updates: "changing_piles" "" "running_nim_sum";
    a_formula_in_a_constant: "take_up_to" "--time-limit 0.01" "value(n) = n % (K + 1)";
    a_formula_beyond_64_bits: "queen" "--time-limit 0.01" "It rests on a formula";
    a_formula_under_updates: "changing_stairs" "--time-limit 0.1" "kept_position";
}

/// Compares the programs for `name` with the judge of `text`, on an input that no generator would draw.
fn agrees_on(name: &str, flags: &str, text: &str, input: &str) -> String {
    let scratch = Scratch::new();
    let expected = piped(&format!("judge {}", scratch.file("judged.py", text)), input).text();
    for language in ["cpp", "python"] {
        let program = agrees_with_the_judge(name, language, flags, &["small"; 2]);
        assert_eq!(run(&mut build(&scratch, language, &program), input).text(), expected, "{language}");
    }
    expected
}

#[test]
#[ignore = "needs g++ and Python"]
fn a_sum_with_cycles() {
    let input = "6 5\n1 2\n2 3\n3 1\n4 5\n5 6\n4\n1 4\n4 5\n6 6\n2 1\n";
    assert!(agrees_on("tokens", "--search", include_str!("../emit/tokens.py"), input).contains("draw"));
}

#[test]
#[ignore = "needs g++ and Python"]
fn the_rule_of_misere_nim_gives_way_where_it_fails() {
    let sums = (1..=10).flat_map(|a| [1, 5, 7].map(|b| format!("2\n{a} {b}\n")));
    let (text, sums) =
        (include_str!("../emit/last_loses.py").replace("read(0, 0)", "read(0, 1)"), String::from_iter(sums));
    agrees_on("last_loses", "", &text, &format!("1\n30\n{sums}"));
}

#[test]
#[ignore = "needs g++"]
fn states_that_share_a_cell_are_told_apart() {
    let (scratch, program) = (Scratch::new(), grundy("emit tests/emit/weights.py --language cpp").text());
    assert!(program.contains("tag_of"), "{program}");
    let mut command = build(&scratch, "cpp", &program);
    for limit in 1..30 {
        let input = format!("5 3 5 7 4 9 {limit}");
        assert_eq!(run(&mut command, &input).text(), piped("judge tests/emit/weights.py", &input).text());
    }
}

#[test]
#[ignore = "needs g++ and Python"]
fn a_long_game_needs_no_deep_stack() {
    let scratch = Scratch::new();
    for language in ["cpp", "python"] {
        let program = grundy(&format!("emit tests/emit/long_game.py --language {language} --search")).text();
        assert_eq!(run(&mut build(&scratch, language, &program), "2 1 2 100000").text(), "1 99999\n");
    }
}

#[test]
#[ignore = "needs g++ and Python"]
fn a_brute_force_copes_with_a_cycle_that_no_generated_input_has() {
    let text = "def moves(n):\n    if n == 123456:\n        yield 123457\n    elif n > 0:\n        yield n - 1\n\
                def main():\n    for _ in range(3):\n        result = outcome(split(read(0, 10**6), 1))\n        \
                print(0 if result == LOSS else 1 if result == DRAW else 2)\n";
    let scratch = Scratch::new();
    let file = scratch.file("rare.py", text);
    for language in ["cpp", "python"] {
        let program = grundy_with(["emit", &file, "--language", language, "--search"], "").text();
        assert_eq!(run(&mut build(&scratch, language, &program), "5 123460 6").text(), "0\n1\n2\n");
    }
}

#[test]
fn a_program_that_would_be_slow_is_not_printed() {
    let declined = grundy("emit tests/emit/boxes.py --language cpp --time-limit 0.0001");
    assert_eq!(declined.fails(3, &["by search: at the limits", "by formula:", "--search"]).stdout, "");
    grundy("emit tests/emit/long_game.py --language python --memory-limit 13").fails(3, &["outgrow 13 MB"]);
}

#[test]
fn only_a_problem_file_has_a_submission() {
    let scratch = Scratch::new();
    let rule = scratch.file("rule.py", "def moves(n):\n    return range(n)\n");
    grundy_with(["emit", &rule, "--language", "cpp"], "").fails(2, &["main"]);
    grundy("emit tests/emit/boxes.py --language rust").fails(2, &["cpp", "python"]);
}
