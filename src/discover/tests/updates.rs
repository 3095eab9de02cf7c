//! The emitted `Position` must agree with the evaluator after every update, without going through the list.

use super::emitted::output_of;
use crate::discover::Language::{self, Cpp, Python, Rust};
use crate::discover::data::scramble;
use crate::discover::emit::{Module, Names, Target};
use crate::discover::formula::Binary::*;
use crate::discover::formula::Reducer::*;
use crate::discover::formula::Step::*;
use crate::discover::formula::{Expr, LARGEST_INPUT, Op, Point, Step};

fn view(steps: &[Step]) -> Expr {
    steps.iter().fold(Op::Piles.into(), |list: Expr, &step| list.step(step))
}

/// Each adds up several totals, so that few programs cover many.
fn totals() -> Vec<Expr> {
    let sum = |terms: Vec<Expr>| terms.into_iter().map(|term| term.with(Modulo, 1009)).reduce(|a, b| a.with(Add, b));
    let item = || Expr::from(Op::Item);
    let in_order = [Fold(Xor), Fold(Add), Fold(Min), Fold(Max), Fold(BitOr), Length, First, Last, Leading];
    let ordered: [&[Step]; 6] = [
        &[],
        &[Reversed, Alternate],
        &[Rest, Differences, Reversed, Rest, Alternate],
        &[Reversed, Differences, ButLast],
        &[Alternate, Reversed, Rest],
        &[ButLast, Reversed],
    ];
    let sorted: [&[Step]; 3] = [&[Sorted], &[NonZero, Sorted, Reversed], &[Reversed, Places]];
    let ordered = ordered.map(|steps| in_order.map(|reducer| view(steps).reduce(reducer)).to_vec());
    let sorted = sorted.map(|steps| {
        [First, Last, CountOfFirst, Fold(Gcd), Length].map(|reducer| view(steps).reduce(reducer)).to_vec()
    });
    let others = vec![
        view(&[]).map(Expr::from(0).with(Subtract, item())).reduce(PlaceOfMin),
        view(&[]).map(item().with(Modulo, 3).look_up(&[5, 1, 9])).step(Differences).reduce(Fold(Max)),
        Expr::new(Op::Reduce(UnbalancedColumns), [view(&[]), Op::Constant(0).into()]),
        view(&[]).reduce(Fold(Add)).with(Divide, 7),
    ];
    ordered.into_iter().chain(sorted).chain([others]).filter_map(sum).collect()
}

fn agrees(language: Language) {
    let number = |seed: u64| match scramble(seed) % 8 {
        small @ 0..6 => i128::from(small % 4),
        _ => i128::from(scramble(seed + 1) % LARGEST_INPUT as u64),
    };
    let (mut pieces, mut expected) = (Vec::new(), String::new());
    let too_hard = view(&[Sorted, Alternate]).reduce(Fold(Xor));
    for total in totals().into_iter().chain([too_hard.clone()]) {
        let losing = total.clone().with(Modulo, 5).with(Less, 2);
        let names = Names::new(None, &[], vec![("count".to_owned(), 3)], vec![3]);
        let code = Module { names, value: None, losing: Some(losing.clone()) }
            .code(Target { has_updates: true, ..Target::new(language) });
        assert_eq!(code.warnings.concat().contains("whole list"), total == too_hard, "{total:?}");
        let mut statements = String::new();
        for length in [1, 2, 5, 8] {
            let mut piles = Vec::from_iter((0..length).map(|place| number(100 * length + place)));
            let list = Vec::from_iter(piles.iter().map(i128::to_string)).join(", ");
            statements += &match language {
                Python => format!("p{length} = Position([{list}])\n"),
                Cpp => format!("Position p{length}(List{{{list}}});\n"),
                Rust => format!("let mut p{length} = Position::new(vec![{list}]);\n"),
            };
            for seed in (0..12).map(|step| 1000 * length + 3 * step) {
                let (place, pile) = ((scramble(seed + 2) % length) as usize, number(seed));
                piles[place] = pile;
                statements += &match language {
                    Python => format!("p{length}.set({place}, {pile}); print(int(p{length}.is_losing()))\n"),
                    Cpp => format!("p{length}.set({place}, {pile}); print(p{length}.is_losing());\n"),
                    Rust => format!("p{length}.set({place}, {pile}); print(p{length}.is_losing().into());\n"),
                };
                expected += &format!("{}\n", losing.evaluate(Point { numbers: &piles, constants: &[3] }).unwrap());
            }
        }
        pieces.push((code.text(), statements));
    }
    assert_eq!(output_of(language, &pieces), expected);
}

#[test]
fn rust_follows_updates() {
    agrees(Rust);
}

#[test]
#[ignore = "needs Python"]
fn python_follows_updates() {
    agrees(Python);
}

#[test]
#[ignore = "needs g++"]
fn cpp_follows_updates() {
    agrees(Cpp);
}
