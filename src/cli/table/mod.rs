//! `grundy table`.

mod graph;
mod reachable;
mod summary;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use grundy::api::{Plot, TableOutput, TableReport, TableRequest};
use grundy::{Error, Result, write_whole};

use crate::interrupt;
use crate::options::{GameOptions, USUAL_TIME, size, size_in};
use crate::output::{self, json_line};

const EXAMPLES: &str = "\
Examples:
  grundy table kayles --to 119 --fold 12          the period shows in the columns
  grundy table sub:squares --to 200 --losing
  grundy table kayles --to 50 --by-value          the heaps of each value
  grundy table officers --to 10^7 --summary --checkpoint officers.grundy
  grundy table wythoff --to 15                    a grid, for a game of two numbers
  grundy table moore:2 --piles 4 --to 3           losing positions, for more
  grundy table rule.py --to 30 --set K=2..6       one row for each K
  grundy table rule.py ++++-++                    whatever play can reach from a position
  grundy table kayles --to 20 --misere            with the genus of each heap
  grundy table dawson --to 300 --plot dawson.svg
  grundy table graph:game.txt --dot               for Graphviz

A table may take 60 seconds unless --timeout says otherwise. With --checkpoint it takes as long as it needs.";

/// List the Grundy value of every position up to a size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A name from `grundy games`, or a rule file
    #[arg(value_name = "GAME", required_unless_present = "moves", allow_negative_numbers = true)]
    game: Option<String>,
    /// In place of --to: list whatever play can reach from here, for games on strings, negative numbers or tuples
    #[arg(value_name = "POSITION", allow_negative_numbers = true)]
    position: Vec<String>,
    /// The largest number in a position, such as 100 or 10^6; a graph needs none
    #[arg(long, value_name = "N", value_parser = size)]
    to: Option<u64>,
    /// The last row of a grid, where it differs from --to
    #[arg(long, value_name = "N", value_parser = size)]
    rows: Option<u64>,
    /// How many numbers a position has [default: those of one component, or 3 where any number will do]
    #[arg(long, value_name = "K", value_parser = size_in::<usize>(0..=u32::MAX.into()))]
    piles: Option<usize>,
    /// Start a new line after this many heaps, so that a period shows in the columns
    #[arg(long, visible_alias = "width", value_name = "W", value_parser = size_in::<usize>(1..=u32::MAX.into()))]
    fold: Option<usize>,
    /// List only the positions that the player to move loses
    #[arg(long, conflicts_with = "summary")]
    losing: bool,
    /// List the positions of each value
    #[arg(long, conflicts_with_all = ["losing", "summary", "fold", "dot"])]
    by_value: bool,
    /// List only the positions with this value
    #[arg(long, value_name = "V", value_parser = size, conflicts_with_all = ["losing", "summary", "fold", "dot"])]
    value: Option<u64>,
    /// In place of the table: the largest value, the rare values and a histogram
    #[arg(long)]
    summary: bool,
    /// Print JSON
    #[arg(long, group = "format")]
    json: bool,
    /// Print comma-separated values, one position a line
    #[arg(long, group = "format")]
    csv: bool,
    /// Print an OEIS b-file; a grid is read by antidiagonals
    #[arg(long, group = "format", conflicts_with = "summary")]
    bfile: bool,
    /// Print a graph for Graphviz, with its outcomes and winning moves
    #[arg(long, group = "format", conflicts_with_all = ["to", "rows", "piles", "fold", "losing", "summary", "plot"])]
    dot: bool,
    /// Draw the table in an SVG or PNG file, in place of the text
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Save the table of a take-and-break game here as it grows and on Ctrl-C, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with = "misere")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
}

impl Arguments {
    fn request(&self) -> Result<TableRequest> {
        let mut request = TableRequest::default();
        let (game, position) = self.options.split(self.game.as_deref(), &self.position);
        request.game = self.options.request(game)?;
        request.position = (!position.is_empty()).then(|| position.join(" "));
        request.to = self.to;
        request.rows = self.rows;
        request.piles = self.piles;
        request.fold = self.fold;
        request.losing = self.losing;
        request.by_value = self.by_value;
        request.value = self.value;
        request.summary = self.summary;
        request.plot = self.plot.is_some();
        request.output = match self {
            Self { csv: true, .. } => TableOutput::Csv,
            Self { bfile: true, .. } => TableOutput::Bfile,
            Self { dot: true, .. } => TableOutput::Dot,
            Self { plot: Some(_), json: false, summary: false, .. } => TableOutput::PlotOnly,
            _ => TableOutput::Report,
        };
        Ok(request)
    }
}

/// How a plot is written, by the ending of its name.
fn painter(path: &Path) -> Result<fn(&Plot) -> Vec<u8>> {
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => Ok(|plot| plot.svg().into_bytes()),
        Some(extension) if extension == "png" => Ok(Plot::png),
        _ => Err(Error::input("the name of a plot must end in .svg or .png")),
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let request = arguments.request()?;
    let paint = arguments.plot.as_deref().map(painter).transpose()?;
    let mut settings = arguments.options.settings(USUAL_TIME.filter(|_| arguments.checkpoint.is_none()));
    if let Some(path) = &arguments.checkpoint {
        interrupt::wait_for_clean_up();
        settings = settings.with_checkpoint(path);
    }
    let report = request.run(&settings)?;
    report.notes().iter().for_each(output::note);
    if arguments.checkpoint.as_ref().is_some_and(|path| !path.exists()) {
        output::note(format_args!("no checkpoint was written, since {} needs none", report.game()));
    }
    let mut out = output::stdout();
    if let (Some(path), Some(paint)) = (&arguments.plot, paint) {
        let picture = paint(&report.plot()?);
        write_whole(path, |file| Ok(file.write_all(&picture)?))?;
        if request.output == TableOutput::PlotOnly {
            writeln!(out, "Wrote {}", path.display())?;
        }
    }
    match request.output {
        TableOutput::Csv => report.write_csv(&mut out)?,
        TableOutput::Bfile => report.write_bfile(&mut out)?,
        TableOutput::Dot => report.write_dot(&mut out)?,
        TableOutput::PlotOnly => {}
        _ if arguments.json => json_line(&mut out, &report)?,
        _ => write_text(&mut out, &report)?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn write_text(out: &mut impl Write, report: &TableReport) -> Result<()> {
    let (game, sheets) = (report.game(), report.sheets());
    if let Some(rows) = report.rows() {
        return reachable::write_text(out, rows);
    }
    match sheets.first() {
        None => graph::write_text(out, || report.vertices().into_iter().flatten()),
        Some(first) if first.summary().is_some() => summary::write_text(out, game, sheets),
        Some(first) if first.by_value().is_some() => text::write_by_value(out, game, sheets),
        Some(_) if report.lists_losing() => text::write_losing(out, game, sheets),
        Some(first) if !first.genera().is_empty() => text::write_genera(out, game, first),
        Some(_) => text::write_values(out, game, sheets, report.fold()),
    }
}
