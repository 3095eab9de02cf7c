//! `grundy count`.

use crate::support::grundy;

#[test]
fn the_examples_of_project_euler_are_reproduced() {
    // The statements of problems 310, 509 and 888.
    assert_eq!(grundy("count sub:squares --piles 3 --from 0 --to 29 --unordered --json").json()["losing"], 1160);
    let divisors =
        ["count", "--moves", "[n - d for d in range(1, n) if n % d == 0]", "--piles", "3", "--to", "100", "--json"];
    assert_eq!(crate::support::grundy_with(divisors, "").json()["winning"], 735_494);
    let report = grundy("count 4.330300003 --piles 9 --to 124 --unordered --json").json();
    assert_eq!(report["losing"], 2_259_208_528_408_u64);
}

#[test]
fn huge_counts_are_written_in_full() {
    let report = grundy("count nim --piles 2 --to 10^18 --json").json();
    assert_eq!(report["losing"], 10_u64.pow(18));
    assert_eq!(report["winning"].to_string(), (10_u128.pow(36) - 10_u128.pow(18)).to_string());
}

#[test]
fn many_piles_take_any_modulus() {
    // A multiset of piles of 1 and 2 is lost when both come an even number of times.
    for (modulus, losing) in [("10^9+7", 500_001), ("1000", 1), ("3", 0)] {
        let report = grundy(&format!("count nim --piles 10^6 --to 2 --unordered --mod {modulus} --json")).json();
        assert_eq!(report["losing"], losing);
    }
}

#[test]
fn what_cannot_be_counted_says_why() {
    grundy("count nim --piles 0 --to 5").fails(2, &["at least one pile"]);
    grundy("count nim --piles 2 --from 6 --to 5").fails(2, &["at least 6"]);
    grundy("count nim --piles 2 --to 5 --mod 0").fails(2, &["modulus"]);
    grundy("count nim --piles 10^7 --to 1000").fails(2, &["--mod"]);
    grundy("count wythoff --piles 3 --to 5").fails(2, &["2 numbers"]);
    grundy("count staircase --piles 30 --to 100").fails(3, &["fewer piles"]);
    grundy("count sub:squares --piles 2 --to 10^18").fails(3, &["period"]);
}
