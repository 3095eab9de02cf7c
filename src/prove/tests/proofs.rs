//! Whole proofs, and the same with the rule or the formula spoiled.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::prove::{Claim, Judgement, Proof, Prover, Refutation, Subject};
use crate::rules::Formula;
use crate::{Budget, Convention, Outcome, Result, Rule, Settings, Solver};

/// A rule, whether it is played misère, and a true claim.
const THEOREMS: &[(&str, bool, &str)] = &[
    ("def moves(n):\n yield from range(n - 1, -1, -2)", false, "value = n % 2"),
    ("def moves(n):\n return [n - k for k in (2, 3) if k <= n]", false, "value = (0, 0, 1, 1, 2)[n % 5]"),
    ("def moves(n):\n yield from range(max(n - 3, 0), n)", true, "losing = n % 4 == 1"),
    ("def moves(n):\n if n > 0: yield from (n - 1, n - 2)", false, "losing = n % 3 == 0"),
    ("def moves(n):\n if n < 20: yield from range(n + 1, min(n + 2, 20) + 1)", false, "losing = n >= 20 or n % 3 == 2"),
    (
        "def moves(a, b):\n for k in range(1, a + 1): yield a - k, b + k\n for k in range(b): yield a, k",
        false,
        "losing = b == 0",
    ),
    (
        "def valid(a, b): return a <= b\ndef moves(a, b):\n if a: yield a - 1, b\n if b > 1: yield a, b - 2",
        false,
        "value = (a + b // 2) % 2",
    ),
    ("def moves(n):\n if n == 3: yield WIN\n if n > 1: yield n - 2", false, "losing = n % 4 == 0 or n % 4 == 1"),
    ("def moves(n):\n for k in range(1, n): yield split(k, n - k)", false, "value = (n + 1) % 2 if n else 0"),
    ("def moves(n):\n yield from range((n + 1) // 2, n)", false, "losing = (n + 1).bit_count() == 1"),
    (
        "def moves(a, b):\n for k in range(a): yield k, b\n for k in range(b): yield a, k",
        true,
        "losing = a + b == 1 or a == b > 1",
    ),
];

fn open(rule: &str, is_misere: bool) -> Result<Solver> {
    let convention = if is_misere { Convention::Misere } else { Convention::Normal };
    Solver::from_rule(&Rule::new("rule.py", rule), &Settings::default().with_convention(convention))
}

fn parameters(solver: &Solver) -> Vec<String> {
    solver.rule().unwrap().outline(&[], &Budget::default()).unwrap().parameters
}

fn read(claim: &str) -> (Subject, &str) {
    let (subject, expression) = claim.split_once(" = ").unwrap();
    (if subject == "value" { Subject::Value } else { Subject::Losing }, expression)
}

fn judge(solver: &Solver, claim: &str) -> Result<Judgement> {
    let ((subject, expression), budget) = (read(claim), Budget::default());
    Prover::new(solver, &budget)?.judge(&Claim::in_python(
        subject,
        expression,
        &parameters(solver),
        solver.rule(),
        &[],
        &budget,
    ))
}

fn proof(rule: &str, is_misere: bool, claim: &str) -> Proof {
    match judge(&open(rule, is_misere).unwrap(), claim) {
        Ok(Judgement::Proved(proof)) => *proof,
        Ok(Judgement::Refuted(refutation)) => panic!("{claim}: {refutation:?}"),
        Err(error) => panic!("{claim}: {error}"),
    }
}

/// What search says of a position, and what the claim says.
fn truth_and_claim(solver: &mut Solver, claim: &str, numbers: &[u64]) -> Option<(i64, i64)> {
    let ((subject, expression), budget) = (read(claim), Budget::default());
    let mut formula = Formula::new(expression, &parameters(solver), solver.rule(), &[], &budget).unwrap();
    let position = solver.position(numbers.iter().copied()).ok()?;
    let (verdict, claimed) = (
        solver.solve(&position).unwrap(),
        formula.evaluate(&Vec::from_iter(numbers.iter().map(|&it| it as i64)), &budget).unwrap(),
    );
    Some(match subject {
        Subject::Value => (verdict.value().unwrap().to_i64().unwrap(), claimed),
        Subject::Losing => ((verdict.outcome() == Outcome::Loss).into(), (claimed != 0).into()),
    })
}

/// The text with one digit or comparison changed, in every way.
fn mutants(text: &str) -> Vec<String> {
    let changed = |(at, letter): (usize, char)| {
        let new = match letter {
            '0'..='8' => char::from(letter as u8 + 1),
            '<' => '>',
            '+' => '-',
            _ => return None,
        };
        Some(format!("{}{new}{}", &text[..at], &text[at + 1..]))
    };
    text.char_indices().filter_map(changed).collect()
}

#[test]
fn no_mutant_is_misjudged() {
    let (mut proved, mut refuted) = (0, 0);
    for &(rule, is_misere, claim) in THEOREMS {
        proof(rule, is_misere, claim);
        let rules = mutants(rule).into_iter().map(|rule| (rule, claim.to_owned()));
        for (rule, claim) in rules.chain(mutants(claim).into_iter().map(|claim| (rule.to_owned(), claim))).step_by(2) {
            let mut solver = open(&rule, is_misere).unwrap();
            match judge(&solver, &claim) {
                Ok(Judgement::Proved(_)) => {
                    proved += 1;
                    let count = parameters(&solver).len() as u32;
                    for code in 0..36_u64 {
                        let numbers = if count == 1 { vec![code] } else { vec![code / 6, code % 6] };
                        let found = truth_and_claim(&mut solver, &claim, &numbers);
                        assert!(
                            found.is_none_or(|(truth, claimed)| truth == claimed),
                            "{rule}\n{claim} at {numbers:?}"
                        );
                    }
                }
                Ok(Judgement::Refuted(Refutation { numbers, truth })) => {
                    refuted += 1;
                    let (searched, claimed) = truth_and_claim(&mut solver, &claim, &numbers).unwrap();
                    assert!(truth == searched && truth != claimed, "{rule}\n{claim} at {numbers:?}");
                }
                Err(_) => {}
            }
        }
    }
    assert!(proved >= 1 && refuted >= 20, "{proved} {refuted}");
}

#[test]
fn a_formula_that_breaks_late_is_refuted_there() {
    let late = [
        (
            "def moves(n):\n return [n - k for k in (1, 2, 3 * 10**11) if k <= n]",
            "value = n % 3",
            vec![300_000_000_000],
            3,
        ),
        (
            "def moves(n):\n if n: yield n - 1\n if n % 2**40 == 2**40 - 2: yield 0",
            "losing = n % 2 == 0",
            vec![(1 << 40) - 2],
            0,
        ),
        (
            "def moves(a, b):\n for k in range(a): yield k, b\n for k in range(max(b - 10**7, 0), b): yield a, k",
            "losing = a == b",
            vec![0, 10_000_001],
            1,
        ),
    ];
    for (rule, claim, numbers, truth) in late {
        let Judgement::Refuted(found) = judge(&open(rule, false).unwrap(), claim).unwrap() else { panic!("{claim}") };
        assert_eq!(found, Refutation { numbers, truth });
    }
}

#[test]
fn the_golden_ratio_decides_wythoffs_game() {
    let rule = "from math import isqrt\ndef moves(a, b):\n for k in range(a): yield k, b\n for k in range(b): yield a, k\n for k in range(1, min(a, b) + 1): yield a - k, b - k";
    assert_eq!(
        proof(rule, false, "losing = min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2").longest_list(),
        None
    );
}

#[test]
fn a_claim_about_lists_is_proved_only_for_short_ones() {
    let rule = "def moves(*row):\n for i, x in enumerate(row):\n  if x: yield row[:i] + (x - 1,) + row[i + 1:]";
    assert_eq!(proof(rule, false, "value = sum(row) % 2").longest_list(), Some(4));
}

#[test]
fn a_game_in_disguise_gets_its_name() {
    let rules = [
        ("def moves(n):\n for left in range(n - 1): yield split(left, n - 2 - left)", Some("0.07")),
        ("def moves(n):\n yield from range(max(n - 9, 0), n - 4)\n if n > 1: yield n - 2", Some("sub:2,5..9")),
        ("def moves(n):\n if n > 1: yield n - 1", Some("0.2")),
        ("def moves(n):\n if n and n != 10**9: yield n - 1", None),
        ("def moves(n):\n yield from range(n - 1, -1, -2)", None),
    ];
    for (rule, name) in rules {
        let twin = Prover::new(&open(rule, false).unwrap(), &Budget::default()).unwrap().twin().unwrap();
        assert_eq!(twin.as_ref().map(Solver::name), name);
    }
}

#[test]
fn a_rule_that_fails_or_never_ends_has_no_proof() {
    for rule in [
        "def moves(n):\n if n: yield n - 1 + 0 // (n - 10**9)",
        "def moves(n):\n if n: yield n - 1\n if n == 10**9: yield n + 1",
    ] {
        assert!(judge(&open(rule, false).unwrap(), "losing = n % 2 == 0").is_err(), "{rule}");
    }
}

#[test]
fn the_explanation_names_the_ends_the_change_and_the_winning_move() {
    let (rule, is_misere, claim) = THEOREMS[2];
    let text = proof(rule, is_misere, claim).account(&Budget::default()).unwrap().unwrap().paragraphs(claim).join("\n");
    for words in [
        "lowers n. It ends at 0.",
        "Modulo 4, a move lowers n by 1, 2 or 3.",
        "The winning move is to n - (n - 1) % 4.",
    ] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_the_exported_obligations() {
    let answers = |script: &str| {
        let mut z3 =
            Command::new("z3").args(["-in", "-T:900"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        z3.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
        String::from_utf8(z3.wait_with_output().unwrap().stdout).unwrap()
    };
    let scripts = THEOREMS
        .iter()
        .filter_map(|&(rule, is_misere, claim)| proof(rule, is_misere, claim).smt(&Budget::default()).ok());
    let scripts: Vec<String> = scripts.collect();
    assert!(scripts.len() >= 9);
    for script in &scripts {
        assert_eq!(answers(script), "unsat\n".repeat(script.matches("(check-sat)").count()), "{script}");
    }
    assert!(answers(&scripts[0].replace(" 2)", " 3)")).lines().any(|answer| answer == "sat"));
}
