use super::*;
use crate::judge::{Judge, Words};

fn generated(game: &str, format: Format, limits: &Limits) -> (Input, String) {
    let solver = &mut Solver::new(game).unwrap();
    let generator = Generator::new(solver, format, limits).unwrap();
    let (input, mut text, mut answers) = (generator.input(solver).unwrap(), Vec::new(), Vec::new());
    generator.write(solver, &mut text).unwrap();
    assert_eq!(text, input.text(format).unwrap());
    Judge::new(format).with_words(Words::new("N", "P")).run(solver, &text[..], &mut answers).unwrap();
    (input, String::from_utf8(answers).unwrap())
}

#[test]
fn about_half_of_all_positions_are_lost_and_all_keep_to_the_limits() {
    let games: &[(&str, Format, u64)] = &[
        ("nim", Format::Cases, u64::MAX),
        ("nim", Format::UntilZero, 1_000_000_000),
        ("nim", Format::Pairs, 1_000_000_000),
        ("nim", Format::Updates, 10_u64.pow(18)),
        ("bash:1000", Format::Each, 1_000_000_000),
        ("sub:1,3,9", Format::Pairs, 1_000_000_000),
        ("kayles", Format::Updates, 1000),
        ("wythoff", Format::Pairs, 1_000_000_000),
        ("fibonacci", Format::Each, 1_000_000_000),
        ("staircase", Format::Cases, 1_000_000_000),
    ];
    for &(game, format, max) in games {
        let limits = Limits::default().with_cases(300).with_queries(300).with_piles(20).with_min(2).with_max(max);
        let (input, answers) = generated(game, format, &limits);
        assert!(
            (100..=200).contains(&answers.matches('P').count()),
            "{game} {format}: {}",
            answers.matches('P').count()
        );
        assert!(input.sizes().all(|size| (2..=max).contains(&size)), "{game} {format}");
        assert!(input.positions.iter().all(|numbers| (1..=20).contains(&numbers.len())), "{game} {format}");
    }
}

#[test]
fn the_edge_cases_are_there() {
    let max = 10_u64.pow(18);
    let (input, _) = generated("nim", Format::Cases, &Limits::default().with_cases(300).with_max(max));
    let some = |test: &dyn Fn(&[u64]) -> bool| input.positions.iter().any(|piles| test(piles));
    assert!(some(&|piles| piles.len() == 1));
    assert!(some(&|piles| piles == [1; 10]));
    assert!(some(&|piles| piles == [max; 10]));
    assert!(some(&|piles| piles.iter().fold(0, |xor, pile| xor ^ pile).trailing_zeros().wrapping_sub(32) < 32));
}

#[test]
fn the_narrowest_limits_work() {
    for &format in Format::ALL {
        for size in [0, 1, u64::MAX] {
            let (input, _) = generated("nim", format, &Limits::default().with_piles(3).with_min(size).with_max(size));
            assert!(input.sizes().all(|other| other == size));
        }
    }
}
