//! `grundy emit`, on the problems in tests/emit.

use std::process::Command;

use crate::support::{Scratch, grundy, grundy_with, piped, run};

const BY_SEARCH: [&str; 8] =
    ["boxes", "skittles", "chase", "tokens", "names", "long_game", "letters", "changing_piles"];
const BY_FORMULA: [&str; 3] = ["take_up_to", "queen", "changing_stairs"];

/// Builds a submission, and gives what runs it.
fn build(scratch: &Scratch, language: &str, program: &str) -> Command {
    if language == "python" {
        let mut python = Command::new("python3");
        python.args(["-I", "-S", &scratch.file("submission.py", program)]);
        return python;
    }
    let mut compiler = Command::new("g++");
    compiler
        .args(["-std=c++17", "-O1", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o"])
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

fn submissions_are_right(language: &str) {
    for name in BY_SEARCH {
        // The judge would go through all the piles after each change.
        let last = if name == "changing_piles" { "small" } else { "large" };
        let program = agrees_with_the_judge(name, language, "", &["small", "small", "small", last]);
        assert!(program.contains("It rests on the rule alone"), "{program}");
    }
    for name in BY_FORMULA {
        let program = agrees_with_the_judge(name, language, "", &["small"; 6]);
        assert!(program.contains("It rests on a formula") && !program.contains("__int128"), "{program}");
    }
    for name in ["boxes", "skittles", "chase", "tokens", "changing_stairs"] {
        agrees_with_the_judge(name, language, "--search", &["small"; 3]);
    }
}

#[test]
#[ignore = "needs g++"]
fn submissions_in_cpp_are_right() {
    submissions_are_right("cpp");
}

#[test]
#[ignore = "needs Python"]
fn submissions_in_python_are_right() {
    submissions_are_right("python");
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
    grundy("emit tests/emit/long_game.py --language python --memory-limit 16").fails(3, &["outgrow 16 MB"]);
}

#[test]
fn only_a_problem_file_has_a_submission() {
    let scratch = Scratch::new();
    let rule = scratch.file("rule.py", "def moves(n):\n    return range(n)\n");
    grundy_with(["emit", &rule, "--language", "cpp"], "").fails(2, &["main"]);
    grundy("emit tests/emit/boxes.py --language rust").fails(2, &["cpp", "python"]);
}
