//! Two piles and takes of 1, 3 or 9: `cargo run --example odd_takes < samples/pairs.txt`.

use grundy::{Outcome, Reader, Solver};

fn main() -> grundy::Result<()> {
    let (mut game, mut input) = (Solver::new("sub:1,3,9")?, Reader::new(std::io::stdin()));
    while let Some(first) = input.next("the first pile")? {
        let position = game.position([first, input.expect("the second pile")?])?;
        println!("{}", if game.outcome(&position)? == Outcome::Win { "win" } else { "lose" });
    }
    Ok(())
}
