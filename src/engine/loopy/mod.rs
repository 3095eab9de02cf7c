//! Games with cycles: retrograde analysis and generalised values.
