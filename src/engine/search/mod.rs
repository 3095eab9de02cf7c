//! Memoised search.
