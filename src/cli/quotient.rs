//! `grundy quotient`.

use std::io::Write;
use std::process::ExitCode;

use grundy::Result;
use grundy::api::{QuotientReport, QuotientRequest};
use grundy::survey::Quotient;

use crate::options::{GameOptions, USUAL_TIME, size};
use crate::output::{self, json_line, wrapped};

const EXAMPLES: &str = "\
Examples:
  grundy quotient kayles
  grundy quotient 0.07 --to 33 --json

Without --to, the search ends when a period covers every pile, and otherwise at pile 100,000 or after 10 seconds.
With --to it may take 60 seconds. One that ends early prints what it has established, and exits with 3.";

const LINE: usize = 100;
const USUAL_FOLD: usize = 10;
/// A period of such a length makes a line of the piles.
const FOLDS: std::ops::RangeInclusive<usize> = 4..=16;

/// Find the misère quotient of a heap game, which decides its misère sums
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A game on single piles: a name from `grundy games`, or a rule file
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    /// Only the piles up to this size
    #[arg(long, value_name = "N", value_parser = size)]
    to: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let mut request = QuotientRequest::new(arguments.options.request(arguments.game.as_deref())?);
    request.to = arguments.to;
    // Without an end, the search has a shorter time of its own.
    let report = request.run(&arguments.options.settings(USUAL_TIME.filter(|_| arguments.to.is_some())))?;
    let mut out = output::stdout();
    if arguments.json {
        json_line(&mut out, &report)?;
    } else {
        write_text(&mut out, &report)?;
    }
    out.flush()?;
    Ok(report.quotient().obstacle().map_or(ExitCode::SUCCESS, output::fail))
}

fn write_text(out: &mut impl Write, report: &QuotientReport) -> Result<()> {
    let (game, quotient) = (report.game(), report.quotient());
    let size = format!("order {}, with {} losing", quotient.order(), quotient.losing().len());
    let heading = match quotient.period() {
        Some(period) => format!(
            "Misère quotient of {game}: {size}.\nIt is complete: period {} from {}, proved by {}.",
            period.length(),
            period.preperiod(),
            period.theorem().unwrap_or_default()
        ),
        None => format!(
            "Misère quotient of {game} for the piles up to {}: {size}.\nIt says nothing of larger piles.",
            quotient.heaps().len() - 1
        ),
    };
    writeln!(out, "{}\n", wrapped(&heading))?;
    write_list(out, "Generators:", quotient.generators().iter().map(|(name, heap)| format!("{name} = pile {heap}")))?;
    write_list(out, "Relations:", quotient.relations().iter().map(|(word, name)| format!("{word} = {name}")))?;
    write_list(out, "Losing:", quotient.losing().iter().cloned())?;
    write_heaps(out, quotient)
}

/// Breaks lines only between items.
fn write_list(out: &mut impl Write, label: &str, items: impl ExactSizeIterator<Item = String>) -> Result<()> {
    const MARGIN: usize = "Generators:".len();
    let (count, mut used) = (items.len(), MARGIN);
    write!(out, "{label:MARGIN$}")?;
    for (index, item) in items.enumerate() {
        if index > 0 && used + item.len() + 2 > LINE {
            write!(out, "\n{:MARGIN$}", "")?;
            used = MARGIN;
        }
        write!(out, " {item}{}", if index + 1 < count { "," } else { "" })?;
        used += item.len() + 2;
    }
    Ok(writeln!(out, "{}", if count == 0 { " none" } else { "" })?)
}

fn write_heaps(out: &mut impl Write, quotient: &Quotient) -> Result<()> {
    let period = quotient.period().map(|period| period.length() as usize);
    let (count, fold) = (quotient.heaps().len(), period.filter(|length| FOLDS.contains(length)).unwrap_or(USUAL_FOLD));
    let mut widths: Vec<usize> = (0..fold.min(count)).map(|column| column.to_string().len()).collect();
    quotient.heaps().enumerate().for_each(|(heap, name)| widths[heap % fold] = widths[heap % fold].max(name.len()));
    let margin = (count - 1).to_string().len();
    let line = |label: &str, cells: &mut dyn Iterator<Item = String>| {
        let cells: String = cells.zip(&widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        format!("{label:>margin$} |{}", &cells.trim_end()[1..])
    };
    let heading = line("+", &mut (0..widths.len()).map(|column| column.to_string()));
    let rule =
        format!("{}+{}", "-".repeat(margin + 1), "-".repeat(widths.iter().sum::<usize>() + 2 * widths.len() - 1));
    writeln!(out, "\nThe element of each pile:\n\n{heading}\n{rule}")?;
    let mut names = quotient.heaps().map(str::to_owned);
    for first in (0..count).step_by(fold) {
        writeln!(out, "{}", line(&first.to_string(), &mut names.by_ref().take(fold)))?;
    }
    Ok(())
}
