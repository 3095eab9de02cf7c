//! What the page asks, from a server or from WebAssembly. Each request is read from JSON and answered in JSON, as the
//! manual's page on `serve` describes.
//!
//! ```
//! let settings = grundy::Settings::default().without_files();
//! let body = br#"{"game": "nim", "position": "3 5 7", "moves": ["take 1 from 3"]}"#;
//! assert!(grundy::api::page::answer("play", body, &settings)?.contains(r#""winner":0"#));
//! # Ok::<(), grundy::Error>(())
//! ```

mod board;
mod coins;
mod example;
mod explore;
mod formula;
mod moves;
mod play;
mod problem;
mod reasons;
mod request;
mod xor_table;

pub use request::{Refusal, Request, Route, answer, games};
