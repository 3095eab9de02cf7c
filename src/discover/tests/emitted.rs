//! Emitted code is compiled and run, and must agree with the evaluator up to 10^18.

use std::process::Command;
use std::sync::Arc;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::discover::Language::{self, Cpp, Python, Rust};
use crate::discover::data::scramble;
use crate::discover::emit::{Module, Names, Target};
use crate::discover::formula::Binary::*;
use crate::discover::formula::{Automaton, Bounds, Expr, LARGEST_INPUT, Op, Point, Reducer, Step, Unary};

const CONSTANT: i64 = 3;

/// Every kind of node, each with the arity that it is for.
fn formulas() -> Vec<(Option<usize>, Expr)> {
    use Reducer::*;
    use Unary::*;
    let (n, piles, constant) = (|| Expr::number(0), || Expr::from(Op::Piles), || Expr::from(Op::Constant(0)));
    let call = |smaller: Expr| Expr::new(Op::Recur, [smaller]);
    let terms =
        Expr::new(Op::Sequence { near: 1, far: 2 }, [n(), constant(), 9.into(), (-1).into(), 1.into(), 2.into()]);
    let automaton = Automaton { base: 2, is_zeckendorf: false, next: vec![0, 1, 2, 0, 1, 2], output: vec![5, 0, 1] };
    let mut single = vec![
        n().with(Modulo, 2).with(Equal, 0).choose(n().with(Divide, 2), call(n().with(Divide, 2))),
        n().with(Modulo, 2)
            .with(Equal, 1)
            .choose(call(n().with(Divide, 3)), n().with(Less, 5).choose(n(), call(n().with(Divide, 2)).with(Add, 1))),
        terms.clone().reduce(Length),
        terms.reduce(Last),
        n().apply(LowestFibonacci),
        n().with(NimProduct, n().with(Divide, 3)),
        Expr::new(Op::Exponents, [n()]).reduce(Fold(Xor)),
        Expr::new(Op::Automaton(Arc::new(automaton.clone())), [n()]),
        Expr::new(Op::Automaton(Arc::new(Automaton { is_zeckendorf: true, ..automaton.clone() })), [n()]),
        n().with(Modulo, 40).look_up(&Vec::from_iter((0..40).map(|x| x * x * x))),
        n().with(Modulo, 1_000_003).apply(PrimeCount),
        n().with(Multiply, n()).with(Multiply, 5).apply(SquareRoot).with(Divide, 3),
        n().with(Multiply, n()).with(Subtract, n().with(Multiply, 7)).with(Modulo, 6),
        n().with(Multiply, n().with(Subtract, 9)).with(Divide, constant()).with(Modulo, n().with(Add, 1)),
        // These take the helpers into 128 bits.
        n().with(Multiply, n()).with(Add, n().apply(DivisorCount)).with(Add, n().with(Modulo, 999).apply(PrimeCount)),
        n().with(Multiply, n()).with(Xor, Expr::new(Op::Automaton(Arc::new(automaton.clone())), [n()])).apply(OddPart),
        n().with(Multiply, n())
            .with(Modulo, n().with(Modulo, 3).look_up(&[7, 8, 9]).with(Add, n().apply(LowestFibonacci))),
    ];
    single.extend(
        [LeastFactor, GreatestFactor, FactorCount, DistinctFactorCount, DivisorCount]
            .map(|function| n().apply(function)),
    );
    let steps = [
        Step::Sorted,
        Step::Reversed,
        Step::Alternate,
        Step::Rest,
        Step::ButLast,
        Step::Differences,
        Step::Distinct,
        Step::NonZero,
        Step::Places,
        Step::Counts,
    ];
    let folds = [Xor, Add, BitOr, Gcd, Min, Max].map(Fold);
    let mut lists = Vec::from_iter(
        steps.map(|step| piles().step(step).step(Step::Differences).step(Step::Alternate).reduce(Fold(Xor))),
    );
    lists.extend(
        folds
            .into_iter()
            .chain([Length, First, Last, Leading, CountOfFirst, PlaceOfMin])
            .map(|reducer| piles().step(Step::Rest).reduce(reducer)),
    );
    lists.extend(of_the_grammar());
    lists.push(piles().reduce(Fold(Add)).with(Subtract, piles().reduce(Length)).with(Modulo, 3));
    lists.push(piles().reduce(Fold(Add)).with(Add, piles().step(Step::Counts).reduce(Fold(BitOr))));
    lists.push(Expr::new(Op::Reduce(UnbalancedColumns), [piles(), constant()]));
    lists.push(piles().map(Expr::from(Op::Item).with(Equal, 1)).reduce(Leading));
    lists.push(piles().step(Step::Differences).map(Expr::from(Op::Item).with(Modulo, constant())).reduce(Fold(Add)));

    let mut runner = TestRunner::new(crate::testing::config(1));
    let random =
        std::iter::repeat_with(|| super::formulas::formula().new_tree(&mut runner).unwrap().current().simplified());
    let random = random.filter(|expr| expr.size() > 4 && Bounds::new([]).fits(expr, 128)).take(60);
    let pairs = random
        .chain([piles().step(Step::Sorted).reduce(First), piles().reduce(PlaceOfMin)])
        .map(|expr| (Some(2), expr));
    pairs
        .chain(single.into_iter().map(|expr| (Some(1), expr)))
        .chain(lists.into_iter().map(|expr| (None, expr)))
        .collect()
}

/// The steps and reducers that the features of lists, words and trees add.
fn of_the_grammar() -> Vec<Expr> {
    use Step::*;
    let [piles, x, y, group] = [Op::Piles, Op::Item, Op::Partner, Op::Group].map(|op| move || Expr::from(op.clone()));
    let small = || piles().map(x().with(Modulo, 5));
    let tree = |step| small().step_with(step, [small().step(Reversed).step(Rest), small().reduce(Reducer::First)]);
    let total = || group().map(x().with(Add, 1)).reduce(Reducer::Fold(Add));
    let plain = [Gaps, Runs, Stretches, Merged, Scan(Add), Scan(Xor), Scan(Min), Scan(Max), Indices];
    let mut lists = Vec::from_iter(plain.map(|step| small().step(step)));
    lists.extend([Take, Drop, Every].map(|step| small().step_with(step, [small().reduce(Reducer::Last).with(Add, 1)])));
    lists.extend([SortedBy, Joined].map(|step| small().step_with(step, [piles().step(Rest)])));
    lists.extend([
        small().step_with(Filter, [x().with(Add, 64).with(Unequal, Op::Letter('A'))]),
        small().step_with(Zip, [small().step(Rest), x().with(Subtract, y()).with(Modulo, 3)]),
        small().step_with(Beside, [small().reduce(Reducer::Last), x().with(Less, y())]),
        piles().step_with(DigitColumns, [4.into(), total()]),
        small().step_with(Grouped, [piles().step(Rest), group().reduce(Reducer::First)]),
        tree(Visited),
        tree(Parents).step(Depths),
        tree(Parents).step_with(Upward, [total()]),
    ]);
    let weighed = |list: Expr| list.step(Scan(Add)).step(Scan(Add)).reduce(Reducer::AlternatingSum);
    let mut numbers = Vec::from_iter(lists.into_iter().map(weighed));
    numbers.extend([
        small().reduce(Reducer::Mex),
        piles().reduce(Reducer::Inversions),
        Expr::new(Op::Reduce(Reducer::At), [piles(), small().reduce(Reducer::First).with(Subtract, 1)]),
        Expr::new(
            Op::Reduce(Reducer::Occurrences),
            [piles().map(x().with(Modulo, 2)), Expr::new(Op::Tuple, [0.into(), 0.into()])],
        ),
    ]);
    numbers
}

/// Positions at which `expr` is defined, with its value modulo 2^61, which every language can print.
fn cases(arity: Option<usize>, expr: &Expr) -> Vec<(String, i128)> {
    let case = |seed: u64| {
        let number = |place| match seed % 4 {
            0 => i128::from(LARGEST_INPUT) - i128::from(scramble(seed + place) % 4),
            1 => i128::from(scramble(seed + place) % LARGEST_INPUT as u64),
            _ => i128::from(scramble(9 * seed + place) % 5),
        };
        let numbers: Vec<i128> = (0..arity.unwrap_or(seed as usize % 7 + 1) as u64).map(number).collect();
        let value = expr.evaluate(Point { numbers: &numbers, constants: &[CONSTANT] })?;
        Some((Vec::from_iter(numbers.iter().map(i128::to_string)).join(", "), value & ((1 << 61) - 1)))
    };
    (0..16).filter_map(case).collect()
}

fn agrees(language: Language) {
    let (mut program, mut expected) = (Vec::new(), String::new());
    for (arity, expr) in formulas() {
        let names = Names::new(arity, &[], vec![("K".to_owned(), CONSTANT)], vec![CONSTANT]);
        let code = Module { names, value: Some(expr.clone()), losing: None }.code(Target::new(language)).text();
        assert!(!code.contains("__int128"));
        let mut prints = String::new();
        for (numbers, value) in cases(arity, &expr) {
            prints += &match (language, arity) {
                (Python, _) => format!("print(value({numbers}) & {})\n", (1_u64 << 61) - 1),
                (Cpp, None) => format!("print((long long) value({{{numbers}}}));\n"),
                (Cpp, _) => format!("print((long long) value({numbers}));\n"),
                (Rust, None) => format!("print(value(&[{numbers}]) as i64);\n"),
                (Rust, _) => format!("print(value({numbers}) as i64);\n"),
            };
            expected += &format!("{value}\n");
        }
        program.push((code, prints));
    }
    assert_eq!(output_of(language, &program), expected);
}

/// Runs some pieces of emitted code, each followed by statements that call `print` for a number.
pub(super) fn output_of(language: Language, pieces: &[(String, String)]) -> String {
    let (mut program, mut calls) = (String::new(), String::new());
    for (index, (code, statements)) in pieces.iter().enumerate() {
        program += &match language {
            Python => format!("{code}{statements}"),
            Cpp => format!("namespace m{index} {{\n{code}\nvoid run() {{ {statements} }} }}\n"),
            Rust => format!("mod m{index} {{\nuse super::print;\n{code}\npub fn run() {{ {statements} }} }}\n"),
        };
        calls += &format!("m{index}::run();\n");
    }
    let folder = tempfile::tempdir().unwrap();
    let binary = folder.path().join("program");
    let (file, text, tool): (_, _, &[&str]) = match language {
        Python => ("program.py", program, &["python3"]),
        Cpp => {
            let headers =
                ["algorithm", "cmath", "cstdio", "type_traits", "vector"].map(|name| format!("#include <{name}>\n"));
            let print = "void print(long long x) { std::printf(\"%lld\\n\", x & ((1LL << 61) - 1)); }";
            let text = format!("{}{print}\n{program}int main() {{ {calls} }}", headers.concat());
            ("program.cpp", text, &["g++", "-std=c++11", "-pedantic-errors", "-ftrapv", "-o", "program"])
        }
        Rust => {
            let text = format!(
                "{program}fn print(x: i64) {{ println!(\"{{}}\", x & ((1 << 61) - 1)); }}\nfn main() {{ {calls} }}"
            );
            ("program.rs", text, &["rustc", "--edition=2021", "--cap-lints=allow", "-o", "program"])
        }
    };
    std::fs::write(folder.path().join(file), text).unwrap();
    let mut output = Command::new(tool[0]).args(&tool[1..]).arg(file).current_dir(&folder).output().unwrap();
    if language != Python && output.status.success() {
        output = Command::new(binary).output().unwrap();
    }
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().replace('\r', "")
}

#[test]
fn rust_agrees_with_the_evaluator() {
    agrees(Rust);
}

#[test]
#[ignore = "needs Python"]
fn python_agrees_with_the_evaluator() {
    agrees(Python);
}

#[test]
#[ignore = "needs g++"]
fn cpp_agrees_with_the_evaluator() {
    agrees(Cpp);
}
