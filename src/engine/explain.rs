//! The parts of an explanation that every game shares: the mex of small heaps and the XOR table.

use std::fmt::Write;

use super::ruleset::{Theory, all_moves};
use super::sum::{Total, required_value};
pub(crate) use crate::text::brief;
use crate::theory::{Budget, Component, Convention, Number, Outcome, Result, Verdict};

const MOST_ROWS: usize = 12;
const MOST_COLUMNS: u64 = 64;

/// Lines up `rows` in indented columns, each cell to the right of its column or, where `left` says so, to the left.
pub(crate) fn columns(rows: &[Vec<String>], left: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let mut line = String::new();
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            let _ = if left(column) { write!(line, "  {cell:<width$}") } else { write!(line, "  {cell:>width$}") };
        }
        line.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Shows how the values of heaps 0 to `to` follow from the mex rule.
pub(crate) fn mex_table(rules: &mut (impl Theory + ?Sized), to: u64, budget: &Budget) -> Result<String> {
    let mut rows = vec![vec!["n".to_owned(), "moves to".to_owned(), "their values".to_owned(), "g(n)".to_owned()]];
    for size in 0..=to {
        let heap = Component::heap(size);
        let (mut targets, mut values) = (Vec::new(), Vec::new());
        for parts in all_moves(rules, &heap, budget)? {
            let mut total = Number::ZERO;
            for part in &parts {
                total ^= &required_value(rules, part, budget)?;
            }
            let parts: Vec<String> = parts.iter().map(Component::to_string).collect();
            targets.push(if parts.is_empty() { "0".to_owned() } else { parts.join("+") });
            values.push(total.to_string());
        }
        let list = |items: &[String]| match items.len() {
            0 => "-".to_owned(),
            1..=8 => items.join(" "),
            _ => format!("{} ...", items[..8].join(" ")),
        };
        let value = required_value(rules, &heap, budget)?;
        rows.push(vec![size.to_string(), list(&targets), list(&values), value.to_string()]);
    }
    Ok(format!(
        "The Grundy value g(n) of a pile is the mex of its moves: the least value that none of them reaches.\n{}",
        columns(&rows, |column| column == 1 || column == 2)
    ))
}

/// The XOR table of a sum, and why the verdict and its first move follow from it.
pub(crate) fn sum(noun: &str, position: &[Component], verdict: &Verdict, convention: Convention) -> Vec<String> {
    let Some(values) = verdict.component_values() else { return Vec::new() };
    let total = Total::of(values);
    let played = verdict.moves().first().map(|played| played.component());
    let mut paragraphs = Vec::new();
    if values.len() > 1 {
        let table = xor_table(noun, position, values, &total.xor, played);
        paragraphs.push(format!(
            "The value of a sum is the XOR of its values: 1 where a column has an odd number of 1s.\n{table}"
        ));
    }
    let subject = if values.len() > 1 { "XOR" } else { "value" };
    let xor = brief(&total.xor);
    paragraphs.push(match (convention, played.map(|index| (index, &values[index]))) {
        (Convention::Misere, _) if total.above_one == 0 => format!(
            "No value exceeds 1, so misère play reverses the usual rule: the player to move loses exactly when the \
             number of 1s is odd. Here it is {}.",
            if total.xor.is_zero() { "even" } else { "odd" }
        ),
        (Convention::Misere, Some((index, value))) if total.above_one == 1 && value.bits() > 1 => format!(
            "Only {noun} {} has a value above 1. Bring it to {}, which leaves an odd number of 1s and nothing \
             larger: under misère play that loses.",
            index + 1,
            total.winning_target(value, convention).unwrap_or_default()
        ),
        (_, Some((index, value))) => why_this_move(noun, index, values.len(), value, &total.xor),
        _ if verdict.outcome() == Outcome::Loss => format!(
            "The {subject} is 0. No move keeps a value as it is, so every move makes the {subject} non-zero, and the \
             opponent can always bring it back to 0."
        ),
        _ => format!("The {subject} is {xor}, not 0, so some move brings it to 0."),
    });
    if convention == Convention::Misere && total.above_one > 1 {
        paragraphs
            .push("While two or more values exceed 1, misère play follows the same strategy as normal play.".into());
    }
    paragraphs
}

fn why_this_move(noun: &str, index: usize, count: usize, value: &Number, xor: &Number) -> String {
    if count == 1 {
        return format!(
            "The value is {}, not 0, so a move reaches the value 0, from which the opponent loses.",
            brief(xor)
        );
    }
    let target = value ^ xor;
    let (number, top) = (index + 1, xor.bits().saturating_sub(1));
    let change = format!("{} XOR {} = {}", brief(value), brief(xor), brief(&target));
    let reason = if target < *value {
        let worth = if top < 20 { (1_u64 << top).to_string() } else { format!("2^{top}") };
        format!(
            "Its highest 1 is worth {worth}, and {noun} {number} has a 1 there too, so {change} is less than its \
             value, and a move can reach every lower value."
        )
    } else {
        format!("The value of {noun} {number} must become {change}, and one of its moves reaches that.")
    };
    format!("The XOR is {}, not 0. {reason} That makes the XOR 0, from which the opponent loses.", brief(xor))
}

fn xor_table(noun: &str, position: &[Component], values: &[Number], xor: &Number, played: Option<usize>) -> String {
    let width = values.iter().map(Number::bits).max().unwrap_or(0).max(1);
    // Of long values, show the columns from the one that decides the move.
    let end = if width > MOST_COLUMNS { xor.bits().max(MOST_COLUMNS) } else { width };
    let start = end.saturating_sub(MOST_COLUMNS);
    let binary = |value: &Number| {
        let digits: String = (start..end).rev().map(|place| if value.bit(place) { '1' } else { '0' }).collect();
        format!("{}{digits}{}", if end < width { "..." } else { "" }, if start > 0 { "..." } else { "" })
    };
    let own_values = position.iter().zip(values).all(|(part, value)| part.numbers() == std::slice::from_ref(value));
    let row = |label: String, shown: String, value: &Number, mark: &str| {
        let mut cells = vec![label, shown, brief(value), binary(value), mark.to_owned()];
        if own_values {
            cells[1].clear();
        }
        cells
    };

    let mut rows = vec![["", "", "value", "binary"].map(String::from).to_vec()];
    let mut hidden = Vec::new();
    for (index, (part, value)) in position.iter().zip(values).enumerate() {
        if index < MOST_ROWS || played == Some(index) {
            let mark = if played == Some(index) { "<- move here" } else { "" };
            rows.push(row(format!("{noun} {}", index + 1), brief(part), value, mark));
        } else {
            hidden.push(value);
        }
    }
    if !hidden.is_empty() {
        let rest = hidden.iter().fold(Number::ZERO, |total, value| &total ^ value);
        rows.push(row(format!("{} more", hidden.len()), String::new(), &rest, ""));
    }
    rows.push(row("XOR".to_owned(), String::new(), xor, ""));
    columns(&rows, |column| column == 0)
}
