//! Any text as the name of a game: there may be an error, but never a panic, an abort or a hang.
#![no_main]

use std::time::Duration;

use grundy::{Budget, Entry, Settings, Solver};

libfuzzer_sys::fuzz_target!(|name: &str| {
    let budget = Budget::default().with_time(Duration::from_millis(50)).with_megabytes(16);
    let _ = Entry::find(name);
    if let Ok(mut game) = Solver::open(name, &Settings::default().with_budget(budget).without_files()) {
        let _ = game.position([3, 4]).and_then(|position| game.solve(&position));
    }
});
