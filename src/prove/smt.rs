//! Writes the obligations of a proof in SMT-LIB 2, for a solver such as Z3 to check.

use std::fmt::Write;

use super::game::undecided;
use super::induction::Induction;
use super::logic::{Logic, Node, Term};
use crate::theory::Result;

/// Shared terms are written out each time, which can take a lot of text.
const LONGEST: usize = 1 << 22;

pub(super) fn script(induction: &Induction<'_>) -> Result<String> {
    let (logic, game) = (induction.translation.logic, induction.translation.game);
    let name = game.rule.name().rsplit(['/', '\\']).next().unwrap_or_default();
    let text =
        format!("; The proof for {name} under {}.\n; The formula holds if every answer is `unsat`.\n", game.convention);
    let mut writer = Writer { logic, text: text.replace('è', "e"), names: Vec::new() };
    for layer in induction.layers {
        writer.text += "\n(push 1)\n";
        for (place, &number) in layer.position.iter().enumerate() {
            // The mark keeps the user's names apart from those of the logic.
            let name = format!("|{}'|", game.name(place));
            let _ = writeln!(writer.text, "(declare-const {name} Int)\n(assert (>= {name} 0))");
            writer.names.push((number, name));
        }
        for (words, violation) in induction.obligations(layer)? {
            let _ = write!(writer.text, "\n; To show: {words}.\n(push 1)\n(assert ");
            writer.condition(violation)?;
            writer.text += ")\n(check-sat)\n(pop 1)\n";
        }
        writer.text += "(pop 1)\n";
    }
    Ok(writer.text)
}

struct Writer<'a> {
    logic: &'a Logic,
    text: String,
    names: Vec<(Term, String)>,
}

fn integer(number: i128) -> String {
    if number < 0 { format!("(- {})", number.unsigned_abs()) } else { number.to_string() }
}

impl Writer<'_> {
    /// Writes `open`, the terms and `close`.
    fn around(
        &mut self,
        open: &str,
        terms: &[Term],
        write: fn(&mut Self, Term) -> Result<()>,
        close: &str,
    ) -> Result<()> {
        self.text += open;
        for &term in terms {
            self.text += " ";
            write(self, term)?;
        }
        self.text += close;
        if self.text.len() > LONGEST { Err(undecided("the obligations are too long to write")) } else { Ok(()) }
    }

    fn condition(&mut self, term: Term) -> Result<()> {
        match *self.logic.node(term) {
            Node::Sum(constant, ref terms) if terms.is_empty() => {
                self.around(&(constant != 0).to_string(), &[], Self::number, "")
            }
            Node::IsZero(inner) => self.around("(=", &[inner], Self::number, " 0)"),
            Node::AtMostZero(inner) => self.around("(<=", &[inner], Self::number, " 0)"),
            Node::Not(inner) => self.around("(not", &[inner], Self::condition, ")"),
            Node::All(ref parts) => self.around("(and", parts, Self::condition, ")"),
            Node::Exists(variable, body) => {
                let name = self.name(variable);
                let bound = self.logic.range(variable).most.map_or(String::new(), |most| format!(" {most}"));
                self.around(
                    &format!("(exists (({name} Int)) (and (<= 0 {name}{bound})"),
                    &[body],
                    Self::condition,
                    "))",
                )
            }
            _ => self.around("(distinct 0", &[term], Self::number, ")"),
        }
    }

    fn name(&self, variable: Term) -> String {
        match (self.names.iter().find(|named| named.0 == variable), &*self.logic.node(variable)) {
            (None, Node::Variable(number, _)) => format!("k{number}"),
            (named, _) => named.map(|named| named.1.clone()).unwrap_or_default(),
        }
    }

    fn number(&mut self, term: Term) -> Result<()> {
        match *self.logic.node(term) {
            Node::Variable(..) => self.around(&self.name(term), &[], Self::number, ""),
            Node::Sum(constant, ref terms) if terms.is_empty() => {
                self.around(&integer(constant), &[], Self::number, "")
            }
            Node::Sum(constant, ref terms) => {
                let _ = write!(self.text, "(+ {}", integer(constant));
                for &(term, factor) in terms {
                    let (open, close) =
                        if factor == 1 { (String::new(), "") } else { (format!(" (* {}", integer(factor)), ")") };
                    self.around(&open, &[term], Self::number, close)?;
                }
                self.around(")", &[], Self::number, "")
            }
            Node::Choice(condition, then, otherwise) => {
                self.around("(ite", &[condition], Self::condition, "")?;
                self.around("", &[then, otherwise], Self::number, ")")
            }
            // For a positive divisor these round down, as Python's do.
            Node::Quotient(inner, divisor) => self.around("(div", &[inner], Self::number, &format!(" {divisor})")),
            Node::Remainder(inner, modulus) => self.around("(mod", &[inner], Self::number, &format!(" {modulus})")),
            ref node if node.is_condition() => self.around("(ite", &[term], Self::condition, " 1 0)"),
            Node::Least(..) => Err(undecided("the obligations are not written for a loop that gives a result")),
            _ => Err(undecided("the obligations are not in linear arithmetic: they speak of digits")),
        }
    }
}
