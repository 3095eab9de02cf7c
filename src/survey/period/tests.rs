use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::Settings;
use crate::testing::config;

fn numbers(period: &Period) -> (u64, u64, u64) {
    (period.preperiod, period.length, period.saltus)
}

fn search(game: &str, to: u64) -> Option<Period> {
    Periodicity::up_to(&mut Solver::new(game).unwrap(), to).unwrap().period
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_conjecture_is_the_least_that_fits(start in vec(0..3_u64, 0..12), lap in vec(0..3_u64, 1..7), rise in 0..3_u64, length in 0..50_usize) {
        let laps = (0..).flat_map(|count| lap.iter().map(move |value| value + count * rise));
        let values: Vec<u64> = start.iter().copied().chain(laps).take(length).collect();
        let room = length.saturating_sub(length.div_ceil(2).max(LEAST_EVIDENCE));
        let expected = (1..=room).flat_map(|shift| (0..=room - shift).map(move |from| (from, shift))).find(|&(from, shift)| {
            let rise = |heap: usize| values[heap + shift].wrapping_sub(values[heap]);
            (from..length - shift).all(|heap| rise(heap) == rise(from))
        });
        let expected = expected.and_then(|(from, shift)| Some((from as u64, shift as u64, values[from + shift].checked_sub(values[from])?)));
        let found = conjectured_period(&values.iter().copied().collect(), &Budget::default()).unwrap();
        prop_assert_eq!(found.as_ref().map(numbers), expected);
    }
}

/// From A. Flammenkamp's tables of octal games.
#[test]
fn published_periods_are_proved() {
    for (game, expected) in [("0.77", (71, 12, 0)), ("0.356", (7315, 142, 0)), ("0.156", (3479, 349, 0))] {
        let period = search(game, u64::MAX).unwrap();
        assert_eq!((numbers(&period), period.evidence), (expected, Evidence::Proved), "{game}");
    }
}

#[test]
fn a_proof_needs_exactly_the_heaps_of_its_theorem() {
    let last_needed = 2 * (71 + 12) + 2 - 1;
    assert_eq!(search("kayles", last_needed).unwrap().evidence, Evidence::Proved);
    assert_eq!(search("kayles", last_needed - 1).unwrap().evidence, Evidence::Conjectured { checked_to: 166 });
}

#[test]
fn a_pattern_that_breaks_is_only_conjectured() {
    let period = search("0.f6", 1880).unwrap();
    assert_eq!((numbers(&period), period.theorem), ((604, 43, 32), None));
    assert_eq!(search("0.f6", 2000), None);
}

#[test]
fn closed_forms_need_no_table() {
    assert_eq!(numbers(&search("bash:10^15", 5).unwrap()), (0, 1_000_000_000_000_001, 0));
    assert_eq!(numbers(&search("nim", u64::MAX).unwrap()), (0, 1, 1));
}

#[test]
fn misere_values_have_their_own_period() {
    let mut nim = Solver::open("nim", &Settings::default().with_convention(Convention::Misere)).unwrap();
    let period = Periodicity::new(&mut nim).unwrap().period.unwrap();
    assert_eq!((numbers(&period), period.theorem), ((2, 1, 1), None));
}
