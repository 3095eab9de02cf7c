//! Random terms, built and decided in each numeration, against plain arithmetic.

use num_integer::Integer;
use proptest::prelude::*;

use crate::prove::automata::{Decider, Numeration};
use crate::prove::logic::{BitOperator, DigitFunction, Logic, Term};
use crate::testing::config;
use crate::theory::{Budget, ErrorKind};

#[derive(Clone, Debug)]
enum Tree {
    Variable(usize),
    Constant(i128),
    /// An operation, a small number for it, and two operands.
    Node(u8, i128, Box<Tree>, Box<Tree>),
}

const PLAIN: u8 = 11;
const BINARY: u8 = 19;
const GOLDEN: [u8; 2] = [30, 31];

fn tree(operations: Vec<u8>) -> impl Strategy<Value = Tree> {
    let leaf = prop_oneof![3 => (0..2_usize).prop_map(Tree::Variable), 1 => (-9..20_i128).prop_map(Tree::Constant)];
    leaf.prop_recursive(3, 7, 2, move |inner| {
        let parts = (prop::sample::select(operations.clone()), 1..7_i128, inner.clone(), inner);
        parts.prop_map(|(operation, small, left, right)| Tree::Node(operation, small, left.into(), right.into()))
    })
}

fn lowest_fibonacci(mut number: i128) -> i128 {
    let fibonacci =
        Vec::from_iter(std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).take(80).map(|pair| pair.0));
    fibonacci.into_iter().rev().fold(0, |lowest, term| {
        let is_used = term <= number;
        number -= if is_used { term } else { 0 };
        if is_used { term } else { lowest }
    })
}

fn compute(tree: &Tree, point: [i128; 2]) -> i128 {
    let (operation, k, a, b) = match tree {
        Tree::Variable(place) => return point[*place],
        Tree::Constant(constant) => return *constant,
        Tree::Node(operation, small, left, right) => (*operation, *small, compute(left, point), compute(right, point)),
    };
    let length = |number: i128| i128::from(128 - number.unsigned_abs().leading_zeros());
    match operation {
        0 => a + b,
        1 => a - k * b,
        2 => Integer::div_floor(&a, &if k == 6 { -2 } else { k }),
        3 => a.mod_floor(&if k == 6 { -3 } else { k + 1 }),
        4 => a.min(b),
        5 => (a - b).abs(),
        6 => (a < b).into(),
        7 => (a == b + k).into(),
        8 => (a * b).mod_floor(&3),
        9 => (0..=a.max(0) + 7).find(|least| 2 * least >= a && (least + b) % k == 0).unwrap(),
        10 => a.gcd(&b) % 2,
        11 => a ^ b,
        12 => a & b,
        13 => a | b,
        14 => length(a) % (k + 1),
        15 => (length(a) < length(b) + k - 3).into(),
        16 => (i128::from(a.unsigned_abs().count_ones()) == k % 3).into(),
        17 => 1 << length(a),
        18 => (a >> length(b)).mod_floor(&4),
        30 => (5 * a * a).isqrt(),
        _ => lowest_fibonacci(a),
    }
}

fn build(logic: &Logic, tree: &Tree, variables: [Term; 2]) -> Term {
    let (operation, k, a, b) = match tree {
        Tree::Variable(place) => return variables[*place],
        Tree::Constant(constant) => return logic.integer(*constant),
        Tree::Node(operation, small, left, right) => {
            (*operation, *small, build(logic, left, variables), build(logic, right, variables))
        }
    };
    match operation {
        0 => logic.add(a, b),
        1 => logic.subtract(a, logic.product(logic.integer(k), b)),
        2 => logic.divide(a, logic.integer(if k == 6 { -2 } else { k })),
        3 => logic.modulo(a, logic.integer(if k == 6 { -3 } else { k + 1 })),
        4 => logic.min(a, b),
        5 => logic.absolute(logic.subtract(a, b)),
        6 => logic.less(a, b),
        7 => logic.equal(a, logic.plus(b, k)),
        8 => logic.remainder(logic.product(a, b), 3),
        9 => {
            let least = logic.variable(None);
            logic.least(
                least,
                logic.all([
                    logic.at_most(a, logic.times(least, 2)),
                    logic.is_zero(logic.remainder(logic.add(least, b), k)),
                ]),
            )
        }
        10 => logic.remainder(logic.gcd(a, b), 2),
        11 => logic.bits(BitOperator::Xor, a, b),
        12 => logic.bits(BitOperator::And, a, b),
        13 => logic.bits(BitOperator::Or, a, b),
        14 => logic.remainder(logic.bit_length(a), k + 1),
        15 => logic.less(logic.bit_length(a), logic.plus(logic.bit_length(b), k - 3)),
        16 => logic.equal(logic.bit_count(a), logic.integer(k % 3)),
        17 => logic.power_of_two(logic.bit_length(a)),
        18 => logic.remainder(logic.shifted(a, logic.power_of_two(logic.bit_length(b))), 4),
        30 => logic.square_root(logic.product(logic.times(a, 5), a)),
        _ => logic.digits(DigitFunction::LowestFibonacci, a),
    }
}

/// At each point the term has the computed value, and no other.
fn check(tree: &Tree, points: &[[i128; 2]], numeration: Numeration) -> Result<(), TestCaseError> {
    let logic = Logic::default();
    let variables = [(); 2].map(|()| logic.variable(None));
    let (term, mut decider) =
        (build(&logic, tree, variables), Decider::new(&logic, numeration, 1_000_000, &Budget::default()));
    for &point in points {
        let here = logic.all([0, 1].map(|place| logic.equal(variables[place], logic.integer(point[place]))));
        let is_right = logic.equal(term, logic.integer(compute(tree, point)));
        for (condition, expected) in [(is_right, true), (logic.not(is_right), false)] {
            match decider.is_possible(logic.exists(&variables, logic.all([here, condition]))) {
                Err(error) if matches!(error.kind(), ErrorKind::Memory | ErrorKind::Undecided) => {
                    return Err(TestCaseError::reject("too large"));
                }
                found => prop_assert_eq!(found?, expected, "at {:?}", point),
            }
        }
    }
    Ok(())
}

fn points(largest: i128) -> impl Strategy<Value = Vec<[i128; 2]>> {
    prop::collection::vec([prop_oneof![0..4_i128, 0..largest], prop_oneof![0..4_i128, 0..largest]], 3)
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn binary_automata_agree_with_arithmetic(tree in tree((0..BINARY).collect()), points in points(3000), is_high_first: bool) {
        check(&tree, &points, if is_high_first { Numeration::HighFirst } else { Numeration::LowFirst })?;
    }

    #[test]
    fn zeckendorf_automata_agree_with_arithmetic(tree in tree((0..PLAIN).chain(GOLDEN).chain(GOLDEN).collect()), points in points(40)) {
        check(&tree, &points, Numeration::Zeckendorf)?;
    }
}

#[test]
fn an_example_is_the_least_in_every_numeration() {
    for numeration in [Numeration::HighFirst, Numeration::LowFirst, Numeration::Zeckendorf] {
        let logic = Logic::default();
        let [sum, a, b] = [(); 3].map(|()| logic.variable(None));
        // The largest amount that coins of 5 and 7 cannot pay is 23.
        let is_paid = logic.exists(&[a, b], logic.equal(sum, logic.sum(0, [(a, 5), (b, 7)])));
        let mut decider = Decider::new(&logic, numeration, 1 << 30, &Budget::default());
        let mut unpaid_above = |least: i128| {
            decider.example(logic.all([logic.not(is_paid), logic.less(logic.integer(least), sum)]), &[sum]).unwrap()
        };
        assert_eq!([13, 18, 23].map(&mut unpaid_above), [Some(vec![16]), Some(vec![23]), None]);
    }
}
