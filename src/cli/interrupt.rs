//! Ctrl-C, and the signals that ask a program to end: SIGTERM and SIGHUP.
#![allow(unsafe_code)]

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use grundy::Cancellation;

use crate::output::INTERRUPTED;

/// How long a command has to say how far it got. One that is waiting for input never will.
const GRACE: Duration = Duration::from_millis(300);

/// A signal this soon after the first is the same request: `timeout` and a closing terminal both send two.
const ECHO: Duration = Duration::from_secs(1);

static MUST_CLEAN_UP: AtomicBool = AtomicBool::new(false);

/// The flag that the signals set.
pub(crate) fn cancellation() -> Cancellation {
    static FLAG: OnceLock<Cancellation> = OnceLock::new();
    let install = || {
        let flag = Cancellation::default();
        let shared = flag.clone();
        let mut first = None;
        set_handler(move || {
            let again = first.get_or_insert_with(Instant::now).elapsed() > ECHO;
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

/// Leaves SIGHUP ignored if it was, as under `nohup`.
fn set_handler(handler: impl FnMut() + Send + 'static) {
    #[cfg(unix)]
    // SAFETY: to ignore a signal installs no code.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    // Without a handler Ctrl-C still ends the program, so failing to set one is no reason to stop.
    let _ = ctrlc::set_handler(handler);
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
}

/// From now on the first signal only cancels, since there is a file to finish or a program to end.
pub(crate) fn wait_for_clean_up() {
    MUST_CLEAN_UP.store(true, Ordering::Relaxed);
}
