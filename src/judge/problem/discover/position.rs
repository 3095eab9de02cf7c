//! A position that `main` asks about, with all that its answer depends on.

use std::sync::Arc;

use crate::discover::structured::{Measure, Origin, Shape, Variable};
use crate::rules::{Answer, Datum, Question, QuestionKind, Script};
use crate::text::listed;
use crate::theory::{Budget, Convention, Outcome, Result};

pub(super) type Constants = Arc<Vec<(String, Datum)>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::judge) struct Position {
    /// The arguments of each component.
    pub(super) parts: Vec<Vec<Datum>>,
    pub(super) constants: Constants,
    pub(super) player: u8,
    pub(super) is_misere: bool,
}

/// Reads the constants of a run again only when they have changed.
#[derive(Default)]
pub(in crate::judge) struct Reader(Option<(u64, Constants)>);

impl Reader {
    pub(in crate::judge) fn position(
        &mut self,
        question: &Question,
        script: &mut Script,
        budget: &Budget,
    ) -> Result<Position> {
        let constants = match self.0.take() {
            Some((revision, constants)) if revision == script.revision() => constants,
            _ => Arc::new(script.constants(budget)?),
        };
        self.0 = Some((script.revision(), constants.clone()));
        let player = question.player * u8::from(script.features().partizan);
        Ok(Position {
            parts: question.parts(),
            constants,
            player,
            is_misere: question.convention == Convention::Misere,
        })
    }
}

impl Position {
    /// What a formula in `measure` is asked about: for Grundy values each component, and otherwise the whole.
    pub(in crate::judge) fn pieces(mut self, measure: Measure) -> Vec<Self> {
        if measure != Measure::Value {
            return vec![self];
        }
        std::mem::take(&mut self.parts).into_iter().map(|part| Self { parts: vec![part], ..self.clone() }).collect()
    }

    pub(super) fn question(&self, measure: Measure) -> Question {
        let kind = match measure {
            Measure::Value => QuestionKind::Value,
            Measure::Score => QuestionKind::Score,
            Measure::Outcome | Measure::Victory => QuestionKind::Outcome,
        };
        let mut question = Question::new(kind, &self.parts);
        question.player = self.player;
        question.convention = if self.is_misere { Convention::Misere } else { Convention::Normal };
        question
    }

    /// The value of each of `variables`, unless the position has other arguments or constants.
    pub(super) fn values(&self, variables: &[Variable], is_sum: bool) -> Option<Vec<Datum>> {
        let named = variables.iter().filter(|variable| matches!(variable.origin, Origin::Argument(_))).count();
        let is_starred = variables.iter().any(|variable| matches!(variable.origin, Origin::Rest(_)));
        if !is_sum && self.parts.len() != 1
            || self.parts.iter().any(|part| part.len() < named || part.len() > named && !is_starred)
        {
            return None;
        }
        let gathered = |of_part: &dyn Fn(&Vec<Datum>) -> Datum| match is_sum {
            true => Datum::Tuple(self.parts.iter().map(of_part).collect()),
            false => of_part(&self.parts[0]),
        };
        let value = |variable: &Variable| {
            Some(match &variable.origin {
                Origin::Argument(place) => gathered(&|part| part[*place].clone()),
                Origin::Rest(place) => gathered(&|part| Datum::Tuple(part[*place..].to_vec())),
                Origin::Constant(name) => self.constants.iter().find(|constant| constant.0 == *name)?.1.clone(),
                Origin::Player => Datum::Int(self.player.into()),
                Origin::Misere => Datum::Int(self.is_misere.into()),
            })
        };
        let is_known = |name: &String| {
            variables.iter().any(|variable| matches!(&variable.origin, Origin::Constant(own) if own == name))
        };
        variables
            .iter()
            .map(value)
            .collect::<Option<_>>()
            .filter(|_| self.constants.iter().all(|constant| is_known(&constant.0)))
    }

    pub(in crate::judge) fn record(&self, shape: &Shape) -> Option<crate::discover::structured::Record> {
        shape.read(&self.values(&shape.variables, shape.is_sum)?)
    }

    /// In a few words, for a message.
    pub(super) fn describe(&self) -> String {
        let parts = self.parts.iter().take(8).map(|part| format!("({})", listed(part, 12, ", ")));
        let constants = self.constants.iter().map(|(name, value)| format!(", {name} = {value}"));
        let player = if self.player == 1 { ", player = 1" } else { "" };
        let text = format!("{}{}{player}", Vec::from_iter(parts).join(" + "), String::from_iter(constants));
        if text.chars().count() > 160 { String::from_iter(text.chars().take(160)) + "..." } else { text }
    }
}

/// The shape of `positions`, unless they differ in their number of arguments or in the names of their constants.
pub(super) fn shape_of(positions: &[&Position], parameters: &[String]) -> Option<Shape> {
    let width = positions.iter().flat_map(|position| &position.parts).map(Vec::len).next()?;
    let variable = |(place, name): (usize, &String)| match name.strip_prefix('*') {
        Some(name) => Variable { name: name.to_owned(), origin: Origin::Rest(place) },
        None => Variable { name: name.clone(), origin: Origin::Argument(place) },
    };
    let mut variables = Vec::from_iter(parameters.iter().enumerate().map(variable));
    if !parameters.iter().any(|name| name.starts_with('*')) {
        let optional = parameters.len()..width;
        variables.extend(
            optional.map(|place| Variable { name: format!("argument_{}", place + 1), origin: Origin::Argument(place) }),
        );
    }
    variables.extend(
        positions[0]
            .constants
            .iter()
            .map(|(name, _)| Variable { name: name.clone(), origin: Origin::Constant(name.clone()) }),
    );
    variables.extend(
        [("player", Origin::Player), ("misere", Origin::Misere)]
            .map(|(name, origin)| Variable { name: name.to_owned(), origin }),
    );
    let is_sum = positions.iter().any(|position| position.parts.len() != 1);
    let examples = positions.iter().map(|position| position.values(&variables, is_sum)).collect::<Option<Vec<_>>>()?;
    Some(Shape::new(variables, is_sum, &examples))
}

pub(super) fn sign_of(outcome: Outcome) -> i64 {
    match outcome {
        Outcome::Win => 1,
        Outcome::Draw => 0,
        Outcome::Loss => -1,
    }
}

/// What `main` is told, if the answers of the pieces of its position are `answers` and that suffices.
pub(in crate::judge) fn answer_to(question: &Question, measure: Measure, answers: &[i64]) -> Option<Answer> {
    let total = answers.iter().fold(0, |total, answer| total ^ answer);
    match (question.kind, measure) {
        (QuestionKind::Value, Measure::Value) | (QuestionKind::Score, Measure::Score) => Some(Answer::Number(total)),
        (QuestionKind::Wins | QuestionKind::Outcome, Measure::Value) => {
            Some(Answer::Outcome(if total == 0 { Outcome::Loss } else { Outcome::Win }))
        }
        (QuestionKind::Wins, _) | (QuestionKind::Outcome, Measure::Score | Measure::Outcome) => {
            Some(Answer::Outcome(Outcome::of_score(total)))
        }
        _ => None,
    }
}
