//! `grundy count`.

use std::io::Write;
use std::process::ExitCode;

use grundy::Result;
use grundy::survey::Census;
use serde::Serialize;

use crate::options::{ConjectureOption, GameOptions, USUAL_TIME, size};
use crate::output::{self, Whole, json_line, wrapped};
use crate::report::{EvidenceReport, caveat};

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
    #[arg(long = "mod", value_name = "M", value_parser = modulus)]
    modulus: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conjecture: ConjectureOption,
    #[command(flatten)]
    options: GameOptions,
}

fn modulus(text: &str) -> Result<u64, String> {
    let (round, rest) = text.split_once('+').unwrap_or((text, "0"));
    size(round.trim())?.checked_add(size(rest.trim())?).ok_or_else(|| "it is larger than 2^64 - 1".to_owned())
}

#[derive(Serialize)]
struct CountReport<'a> {
    losing: Whole<'a>,
    winning: Whole<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn: Option<Whole<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    modulus: Option<u64>,
    #[serde(flatten)]
    evidence: EvidenceReport,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { piles, from, to, unordered, modulus, .. } = arguments;
    let solver = arguments.options.open(arguments.game.as_deref(), USUAL_TIME)?;
    let mut solver = arguments.conjecture.apply(solver)?;
    let mut census = Census::new(piles, to).with_smallest(from);
    if unordered {
        census = census.unordered();
    }
    if let Some(modulus) = modulus {
        census = census.with_modulus(modulus);
    }
    let counts = census.count(&mut solver)?;
    let drawn = Some(counts.drawn()).filter(|drawn| !drawn.is_zero());

    let mut out = output::stdout();
    if arguments.json {
        let (losing, winning, evidence) = (Whole(counts.losing()), Whole(counts.winning()), counts.evidence().into());
        json_line(&mut out, &CountReport { losing, winning, drawn: drawn.map(Whole), modulus, evidence })?;
    } else {
        let order = if unordered { "Multisets" } else { "Ordered positions" };
        let numbers = if piles == 1 { "number" } else { "numbers" };
        let misere = if arguments.options.misere { " under misère play" } else { "" };
        let modulo = modulus.map(|modulus| format!(", modulo {modulus}")).unwrap_or_default();
        let heading = format!("{order} of {piles} {numbers} from {from} to {to} in {}{misere}{modulo}:", solver.name());
        writeln!(out, "{}\nLosing:  {}\nWinning: {}", wrapped(&heading), counts.losing(), counts.winning())?;
        if let Some(drawn) = drawn {
            writeln!(out, "Drawn:   {drawn}")?;
        }
        if let Some(caveat) = caveat(counts.evidence()) {
            writeln!(out, "This is {caveat}.")?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
