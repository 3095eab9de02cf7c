//! `grundy count`.

use std::io::Write;
use std::process::ExitCode;

use grundy::Result;
use grundy::api::CountRequest;

use crate::options::{ConjectureOption, GameOptions, USUAL_TIME, size};
use crate::output::{self, json_line, wrapped};
use crate::report::caveat;

const EXAMPLES: &str = "\
Examples:
  grundy count nim --piles 3 --to 100
  grundy count sub:squares --piles 3 --from 0 --to 29 --unordered
  grundy count kayles --piles 10^7 --to 10^18 --mod 10^9+7
  grundy count rule.py --piles 5 --to 1000 --json

An answer may take 60 seconds unless --timeout says otherwise.";

/// Count the losing and the winning positions of so many piles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A name from `grundy games`, or a rule file
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    /// How many numbers a position has
    #[arg(long, value_name = "K", value_parser = size)]
    piles: u64,
    /// The smallest size of a pile
    #[arg(long, value_name = "A", value_parser = size, default_value_t = 1)]
    from: u64,
    /// The largest size of a pile, such as 100 or 10^18
    #[arg(long, value_name = "B", value_parser = size)]
    to: u64,
    /// Count multisets: piles in another order are the same position
    #[arg(long)]
    unordered: bool,
    /// Give the remainders modulo M, such as 998244353 or 10^9+7; M need not be prime
    #[arg(long = "mod", value_name = "M", value_parser = size)]
    modulus: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conjecture: ConjectureOption,
    #[command(flatten)]
    options: GameOptions,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { piles, from, to, unordered, modulus, .. } = arguments;
    let mut request = CountRequest::new(arguments.options.request(arguments.game.as_deref())?, piles, to);
    request.from = Some(from);
    request.unordered = unordered;
    request.modulus = modulus;
    request.conjecture = arguments.conjecture.conjecture;
    let report = request.run(&arguments.options.settings(USUAL_TIME))?;

    let mut out = output::stdout();
    if arguments.json {
        json_line(&mut out, &report)?;
    } else {
        let counts = report.counts();
        let order = if unordered { "Multisets" } else { "Ordered positions" };
        let numbers = if piles == 1 { "number" } else { "numbers" };
        let misere = if arguments.options.misere { " under misère play" } else { "" };
        let modulo = modulus.map(|modulus| format!(", modulo {modulus}")).unwrap_or_default();
        let heading = format!("{order} of {piles} {numbers} from {from} to {to} in {}{misere}{modulo}:", report.game());
        writeln!(out, "{}\nLosing:  {}\nWinning: {}", wrapped(&heading), counts.losing(), counts.winning())?;
        if !counts.drawn().is_zero() {
            writeln!(out, "Drawn:   {}", counts.drawn())?;
        }
        if let Some(caveat) = caveat(counts.evidence()) {
            writeln!(out, "This is {caveat}.")?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
