//! Ctrl-C.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grundy::Cancellation;

use crate::output::INTERRUPTED;

/// How long a command has to say how far it got. One that is waiting for input never will.
const GRACE: Duration = Duration::from_millis(300);

static MUST_CLEAN_UP: AtomicBool = AtomicBool::new(false);

/// The flag that Ctrl-C sets.
pub(crate) fn cancellation() -> Cancellation {
    static FLAG: OnceLock<Cancellation> = OnceLock::new();
    let install = || {
        let flag = Cancellation::default();
        let shared = flag.clone();
        // Without a handler Ctrl-C still ends the program, so failing to set one is no reason to stop.
        let _ = ctrlc::set_handler(move || {
            let again = shared.is_cancelled();
            shared.cancel();
            if !again {
                std::thread::sleep(GRACE);
            }
            if again || !MUST_CLEAN_UP.load(Ordering::Relaxed) {
                crate::progress::clear();
                std::process::exit(INTERRUPTED.into());
            }
        });
        flag
    };
    FLAG.get_or_init(install).clone()
}

/// From now on the first Ctrl-C only cancels, since there is a file to finish or a program to end.
pub(crate) fn wait_for_clean_up() {
    MUST_CLEAN_UP.store(true, Ordering::Relaxed);
}
