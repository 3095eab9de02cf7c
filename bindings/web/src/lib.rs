//! The page's requests as WebAssembly, for `site/worker.js`.
//!
//! The host writes a route, a line break and a body where `reserve` says, and calls `answer`.

use std::cell::RefCell;
use std::time::Duration;

use grundy::api::page::{self, Refusal};
use grundy::{Budget, Settings};

// SAFETY: the host has these functions with these types. They only read the bytes that they are given.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The milliseconds since any fixed moment.
    safe fn now() -> f64;
    /// Takes the JSON of an answer, or of a refusal.
    safe fn reply(is_answer: bool, text: *const u8, length: usize);
    /// Takes the message of a panic, after which the instance is of no use.
    safe fn complain(text: *const u8, length: usize);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of `length` bytes.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        *request = vec![0; length];
        request.as_mut_ptr()
    })
}

/// Answers the request within this budget.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn answer(seconds: u32, megabytes: u32) {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        complain(text.as_ptr(), text.len());
    }));
    let clock = || Duration::from_secs_f64(now() / 1000.0);
    let budget = Budget::default().with_clock(clock).with_time(Duration::from_secs(seconds.into()));
    let settings =
        Settings::default().without_files().with_budget(budget.with_megabytes(megabytes.into()).with_threads(1));

    let request = String::from_utf8_lossy(&REQUEST.take()).into_owned();
    let (route, body) = request.split_once('\n').unwrap_or((&request, ""));
    let result = page::answer(route, body.as_bytes(), &settings);
    let is_answer = result.is_ok();
    let text = result.unwrap_or_else(|error| serde_json::json!({"error": Refusal::from(&error)}).to_string());
    reply(is_answer, text.as_ptr(), text.len());
}
