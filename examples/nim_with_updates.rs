//! Nim whose piles are overwritten: `cargo run --example nim_with_updates < samples/updates.txt`.

use grundy::{Live, Outcome, Reader, Solver};

fn main() -> grundy::Result<()> {
    let (mut nim, mut input) = (Solver::new("nim")?, Reader::new(std::io::stdin()));
    let (count, updates) = (input.expect("n")?, input.expect("q")?);
    let position = nim.position((0..count).map(|_| input.expect("a pile")).collect::<Result<Vec<_>, _>>()?)?;
    let mut live = Live::new(nim, &position)?;
    for _ in 0..updates {
        let index = input.expect("x")?.checked_sub(1).ok_or_else(|| input.error("piles are counted from 1"))?;
        live.set(index as usize, [input.expect("y")?])?;
        println!("{}", if live.outcome()? == Outcome::Win { "Kan" } else { "Li" });
    }
    Ok(())
}
