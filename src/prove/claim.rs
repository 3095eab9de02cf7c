//! What is to be proved.

use std::sync::Arc;

use super::logic::{Logic, Term};
use super::relation::{self, Partial};
use crate::rules::{Closed, Rule};
use crate::theory::{Budget, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub(crate) enum Subject {
    /// The formula is not 0 exactly where the player to move loses.
    Losing,
    /// It is the Grundy value, or under misère play the misère Grundy value.
    Value,
}

type Statement = dyn Fn(&Logic, &[Term]) -> Result<Partial<Term>> + Send + Sync;

/// A formula in the numbers of a position.
#[derive(Clone)]
pub(crate) struct Claim {
    pub(crate) subject: Subject,
    statement: Arc<Statement>,
}

impl Claim {
    pub(crate) fn new(
        subject: Subject,
        statement: impl Fn(&Logic, &[Term]) -> Result<Partial<Term>> + Send + Sync + 'static,
    ) -> Self {
        Self { subject, statement: Arc::new(statement) }
    }

    /// A Python expression, which sees what a [`Formula`](crate::rules::Formula) sees.
    pub(crate) fn in_python(
        subject: Subject,
        expression: &str,
        parameters: &[String],
        rule: Option<&Rule>,
        constants: &[(String, String)],
        budget: &Budget,
    ) -> Self {
        let expression = match subject {
            Subject::Losing => format!("1 if ({expression}\n) else 0"),
            Subject::Value => format!("0 + ({expression}\n)"),
        };
        let (parameters, rule, constants, budget) =
            (parameters.to_vec(), rule.cloned(), constants.to_vec(), budget.clone());
        Self::new(subject, move |logic, numbers| {
            let mut budget = budget.clone();
            budget.restart();
            let closed =
                Closed::of_expression(&expression, &parameters, numbers.len(), rule.as_ref(), &constants, &budget)?;
            relation::result(logic, &closed, numbers)
        })
    }

    /// The formula at a position. That for the losing positions is a condition.
    pub(super) fn at(&self, logic: &Logic, numbers: &[Term]) -> Result<Partial<Term>> {
        let Partial { value, fails } = (self.statement)(logic, numbers)?;
        Ok(Partial { value: if self.subject == Subject::Losing { logic.is_not_zero(value) } else { value }, fails })
    }
}

#[cfg(test)]
impl Claim {
    /// Whether the formula has this value at a position, or with `None` fails there.
    pub(crate) fn decide_at(&self, numbers: &[i128], value: Option<i128>) -> Result<bool> {
        use super::automata::{Decider, Numeration};
        let logic = Logic::default();
        let position = Vec::from_iter(numbers.iter().map(|_| logic.variable(None)));
        let formula = self.at(&logic, &position)?;
        let is_right = value.map_or(formula.fails, |value| {
            logic.all([logic.not(formula.fails), logic.equal(formula.value, logic.integer(value))])
        });
        let holds_here = logic.all([logic.is_at(&position, numbers), is_right]);
        Decider::new(&logic, Numeration::HighFirst, 1_000_000, &Budget::default()).is_possible(holds_here)
    }
}

/// A position at which a claim is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refutation {
    pub(crate) numbers: Vec<u64>,
    /// The value, or 1 if the position is losing and 0 if not.
    pub(crate) truth: i64,
}
