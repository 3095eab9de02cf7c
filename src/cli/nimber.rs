//! `grundy nimber`.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use grundy::{Error, Nimber, Reader, Result};

use crate::output;

const EXAMPLES: &str = "\
Examples:
  grundy nimber mul 3141 5926
  grundy nimber inv 18446744073709551615
  grundy nimber pow 2 3
  grundy nimber mul < input.txt    T, then T lines `A B`: Library Checker's nim_product_64";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Operation {
    /// A + B, which is XOR
    Add,
    /// The nim product of A and B
    Mul,
    /// A divided by B
    Div,
    /// The product of B copies of A
    Pow,
    /// 1 divided by A
    Inv,
    /// The one nimber whose square is A
    Sqrt,
}

impl Operation {
    fn takes_two(self) -> bool {
        !matches!(self, Self::Inv | Self::Sqrt)
    }

    fn apply(self, a: u64, b: u64) -> Result<Nimber, &'static str> {
        let (a, exponent, b) = (Nimber::new(a), b, Nimber::new(b));
        match self {
            Self::Add => Ok(a + b),
            Self::Mul => Ok(a * b),
            Self::Div => a.checked_div(b).ok_or("division by zero: B is 0"),
            Self::Pow => Ok(a.pow(exponent)),
            Self::Inv => a.inverse().ok_or("division by zero: 0 has no inverse"),
            Self::Sqrt => Ok(a.sqrt()),
        }
    }
}

/// Calculate in the field of 64-bit nimbers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// What to calculate
    #[arg(value_enum, ignore_case = true, default_value_t = Operation::Mul)]
    operation: Operation,
    /// From 0 to 2^64 - 1. Without it, stdin holds a count T and then T lines of operands
    #[arg(value_name = "A", allow_negative_numbers = true)]
    first: Option<String>,
    /// The second operand of add, mul, div and pow
    #[arg(value_name = "B", allow_negative_numbers = true)]
    second: Option<String>,
    /// Print JSON, one line an answer
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { operation, first, second, json } = arguments;
    let mut out = output::stdout();
    let result = match (first, &second) {
        (None, _) => answer_each_line(operation, json, &mut out),
        (Some(_), None) if operation.takes_two() => Err(Error::input("this operation takes A and B, but B is missing")),
        (Some(_), Some(_)) if !operation.takes_two() => Err(Error::input("this operation takes A alone, but has a B")),
        (Some(a), b) => {
            let (a, b) = (operand(&a, "A")?, b.as_ref().map_or(Ok(0), |b| operand(b, "B"))?);
            write_answer(&mut out, operation.apply(a, b).map_err(Error::input)?, json)
        }
    };
    // The answers before a bad line are still right.
    out.flush()?;
    result.map(|()| ExitCode::SUCCESS)
}

fn operand(word: &str, name: &str) -> Result<u64> {
    grundy::api::parse_size(word).map_err(|error| error.at(name))
}

fn answer_each_line(operation: Operation, json: bool, out: &mut impl Write) -> Result<()> {
    if io::stdin().is_terminal() {
        output::note(format_args!("type T, and then T lines of {}", if operation.takes_two() { "A B" } else { "A" }));
    }
    crate::interrupt::cancellation();
    let mut reader = Reader::new(io::stdin().lock());
    let count = reader.expect("the number of cases")?;
    for case in 1..=count {
        let a = reader.expect(format_args!("A of case {case}"))?;
        let b = if operation.takes_two() { reader.expect(format_args!("B of case {case}"))? } else { 0 };
        write_answer(out, operation.apply(a, b).map_err(|cause| reader.error(cause))?, json)?;
        if reader.is_drained() {
            out.flush()?;
        }
    }
    if io::stdin().is_terminal() { Ok(()) } else { reader.finish(format_args!("case {count}")) }
}

fn write_answer(out: &mut impl Write, answer: Nimber, json: bool) -> Result<()> {
    if json {
        return Ok(writeln!(out, "{{\"value\":{answer}}}")?);
    }
    Ok(writeln!(out, "{answer}")?)
}
