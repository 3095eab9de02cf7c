//! Formulas in a line of words and Python.

use super::Language;
use super::expression::{Writer, joined, numbered};
use super::names::Names;
use crate::discover::formula::{Binary, Expr, Op};

/// A table is cut short after this many entries.
const MOST_SHOWN: usize = 200;

/// Writes sentences, and then what the names in them stand for.
pub(in crate::discover) struct Sentences<'a>(Writer<'a>);

impl<'a> Sentences<'a> {
    pub(in crate::discover) fn new(names: &'a Names) -> Self {
        Self(Writer::new(Language::Python, names))
    }

    pub(in crate::discover) fn losing(&mut self, condition: &Expr) -> String {
        match condition.op {
            Op::Truth(true) => "the first player always loses".to_owned(),
            Op::Truth(false) => "the first player never loses".to_owned(),
            _ if condition.is_recursive() => {
                format!("the first player loses exactly when this is true: {}", self.condition(condition))
            }
            _ => format!("the first player loses exactly when {}", self.condition(condition)),
        }
    }

    /// The condition for the losing positions with no words around it. One that calls itself is a definition.
    pub(in crate::discover) fn condition(&mut self, condition: &Expr) -> String {
        self.0.function = ("losing", true);
        if condition.is_recursive() { self.definition(condition) } else { self.cases(condition) }
    }

    pub(in crate::discover) fn value(&mut self, value: &Expr) -> String {
        self.0.function = ("value", false);
        self.definition(value)
    }

    /// A formula with no words around it.
    pub(in crate::discover) fn plain(&mut self, formula: &Expr, is_condition: bool) -> String {
        self.0.function.1 = is_condition;
        self.cases(formula)
    }

    /// The condition that `value` is 0, where that is the simplest known.
    pub(in crate::discover) fn losing_by_value(&self) -> String {
        format!("the first player loses exactly when value({}) == 0", joined(&self.0.names.parameters))
    }

    fn definition(&mut self, body: &Expr) -> String {
        let (name, parameters) = (self.0.function.0, joined(&self.0.names.parameters));
        format!("{name}({parameters}) = {}", self.cases(body))
    }

    fn cases(&mut self, expr: &Expr) -> String {
        let [test, then, otherwise] = &expr.args[..] else { return self.0.whole(expr, self.0.function.1) };
        if expr.op != Op::If {
            return self.0.whole(expr, self.0.function.1);
        }
        let then = if then.op == Op::If { format!("({})", self.cases(then)) } else { self.cases(then) };
        format!("{then} if {} else {}", self.0.whole(test, true), self.cases(otherwise))
    }

    /// One line for each table and sequence that the sentences named.
    pub(in crate::discover) fn definitions(mut self) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, sequence) in self.0.sequences.clone().iter().enumerate() {
            let first: Vec<String> = sequence.args[4..].iter().map(|term| self.0.whole(term, false)).collect();
            let next = next_term(&mut self.0, sequence, |lag| format!("s[i - {lag}]"));
            let name = numbered("terms_up_to", index);
            lines.push(format!("{name}(n) lists the terms up to n of s = {}, ... with s[i] = {next}", joined(first)));
        }
        for (index, table) in self.0.tables.iter().enumerate() {
            let more = if table.len() > MOST_SHOWN { format!(", ... {} in all", table.len()) } else { String::new() };
            lines.push(format!("{} = ({}{more})", numbered("TABLE", index), joined(table.iter().take(MOST_SHOWN))));
        }
        lines
    }
}

/// The right side of the recurrence of `sequence`, where `earlier` writes the term so many places back.
pub(super) fn next_term(writer: &mut Writer<'_>, sequence: &Expr, earlier: impl Fn(usize) -> String) -> String {
    let (Op::Sequence { near, far }, [_, a, b, c, ..]) = (&sequence.op, &sequence.args[..]) else {
        return String::new();
    };
    let names = Names { parameters: vec![earlier(*near), earlier(*far)], ..writer.names.clone() };
    let term = |factor: &Expr, place| factor.clone().with(Binary::Multiply, Expr::number(place));
    let next = term(a, 0).with(Binary::Add, term(b, 1)).with(Binary::Add, c.clone());
    Writer::new(writer.language, &names).whole(&next.simplified(), false)
}
