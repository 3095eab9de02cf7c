//! Nim: `cargo run --example nim < samples/nim.txt`.

use grundy::Solver;
use grundy::judge::{Format, Judge};

fn main() -> grundy::Result<()> {
    Judge::new(Format::Cases).run(&mut Solver::new("nim")?, std::io::stdin(), std::io::stdout())
}
