//! Any text as a rule file and as `--moves`: there may be an error, but never a panic, an abort or a hang.
#![no_main]

use std::time::Duration;

use grundy::{Budget, Result, Rule, Settings, Solver};

fn play(rule: &Rule) -> Result<()> {
    let budget = Budget::default().with_time(Duration::from_millis(50)).with_megabytes(16);
    let mut game = Solver::from_rule(rule, &Settings::default().with_budget(budget))?;
    let position = game.position([5, 2, 3, 4, 1, 6])?;
    let verdict = game.solve(&position)?;
    game.explain(&position, &verdict).map(drop)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = play(&Rule::new("rule.py", text));
    let _ = Rule::from_moves(text).and_then(|rule| play(&rule));
});
