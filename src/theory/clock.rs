//! Where a budget reads the time.

use std::time::Duration;

/// The time since any fixed moment.
pub(super) type Clock = fn() -> Duration;

/// The system's steady clock.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(super) fn system() -> Duration {
    use std::sync::LazyLock;
    use std::time::Instant;

    static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_READING.elapsed()
}

/// Bare WebAssembly has no clock, and `Instant::now` panics there. Time stands still until the host gives one.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(super) fn system() -> Duration {
    Duration::ZERO
}
