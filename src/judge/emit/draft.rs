//! A problem file on its way to a submission: its text, its inputs, and what running it has shown so far.

use super::cost::{self, Cost, Model};
use super::edits::Edits;
use super::log::Log;
use super::method::{Cycles, Method};
use super::outline::Outline;
use super::rehearsal::{Counts, Halt, Rehearsal};
use super::{Emit, MARGIN, attempt};
use crate::discover::Language;
use crate::judge::Problem;
use crate::judge::problem::draw::{Drawn, Inputs, Scale};
use crate::judge::problem::input::Input;
use crate::rules::{Answerer, Question, Rule, Script};
use crate::text::plural;
use crate::theory::{Budget, Error, ErrorKind, Result};

const ALL: u64 = u64::MAX;

pub(super) struct Draft {
    pub(super) language: Language,
    /// Those of the judge, for this language.
    pub(super) limits: Cost,
    pub(super) budget: Budget,
    pub(super) name: String,
    pub(super) outline: Outline,
    pub(super) script: Script,
    pub(super) method: Method,
    pub(super) inputs: Inputs,
    pub(super) log: Log,
    /// Small inputs, with the outputs of exact search.
    pub(super) small: Vec<(String, String)>,
    /// Those of the inputs at the limits that have been drawn.
    largest: Vec<Option<Drawn>>,
}

pub(super) enum End {
    Printed(String),
    Halted(Halt),
    Failed(Error),
}

pub(super) struct Run {
    pub(super) counts: Counts,
    pub(super) end: End,
}

/// The text of a problem, with the constants of its settings written into it.
fn text_of(problem: &Problem) -> Result<String> {
    let (outline, mut edits) = (Outline::new(problem.rule.text())?, Edits::default());
    for (name, value) in &problem.settings.constants {
        for item in outline.items.iter().filter(|item| item.binds.contains(name)) {
            edits.insert(item.range.end, format!("\n{name} = {value}"));
        }
    }
    Ok(edits.apply_to_all(&outline.text))
}

/// What `main` prints for an input.
pub(super) fn output_of(
    script: &mut Script,
    text: &str,
    answerer: &mut dyn Answerer,
    budget: &Budget,
) -> Result<String> {
    let (mut bytes, mut output) = (text.as_bytes(), Vec::new());
    let mut input = Input::new(&mut bytes, &mut output);
    let run = script.run(&mut input, answerer, budget);
    input.finish(run, script)?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

/// Runs `main` on `text`, for no more steps than would take `seconds`.
pub(super) fn run(
    script: &mut Script,
    text: &str,
    answerer: &mut dyn Answerer,
    (is_python, seconds): (bool, f64),
    budget: &Budget,
) -> Result<End> {
    script.allow(cost::steps_in(seconds, is_python));
    Ok(match attempt(output_of(script, text, answerer, budget))? {
        Ok(output) => End::Printed(output),
        Err(error) if error.kind() == ErrorKind::Undecided => End::Halted(Halt::OverLimits),
        Err(error) => End::Failed(error),
    })
}

impl Draft {
    pub(super) fn new(emit: &Emit, problem: &Problem, budget: Budget) -> Result<Self> {
        let (name, outline) = (problem.rule.name().to_owned(), Outline::new(&text_of(problem)?)?);
        let script = Rule::new(&name, &outline.text).script(&[], &budget)?;
        let method = Method::new(&outline, script.features().partizan, Cycles::Unseen);
        let (inputs, log) = (Inputs::new(problem)?, Log::new(outline.constants.iter().cloned().collect()));
        let (language, limits) = (emit.language, emit.limits());
        let (small, largest) = Default::default();
        Ok(Self { language, limits, budget, name, outline, script, method, inputs, log, small, largest })
    }

    pub(super) fn rule(&self, text: &str) -> Rule {
        Rule::new(&self.name, text)
    }

    /// Goes on with another text, which prints the same.
    pub(super) fn rewrite(&mut self, text: &str) -> Result<()> {
        (self.outline, self.script) = (Outline::new(text)?, self.rule(text).script(&[], &self.budget)?);
        let tries_misere_nim = self.method.tries_misere_nim;
        self.method = Method::new(&self.outline, self.method.is_partizan, self.method.cycles);
        self.method.tries_misere_nim &= tries_misere_nim;
        self.log.asked.clear();
        Ok(())
    }

    /// What an estimate may reach.
    pub(super) fn allowed(&self) -> Cost {
        Cost { seconds: self.limits.seconds * MARGIN, ..self.limits }
    }

    /// The most [`cost::effort`] for one trial run: a third of the time that there is for everything.
    pub(super) fn most_effort(&self) -> f64 {
        self.budget.time().unwrap_or_default().as_secs_f64() * 1e9 / 3.0
    }

    /// The budget, with at most `share` of the time that is left.
    pub(super) fn slice(&self, share: f64) -> Budget {
        self.budget.clone().with_time(self.budget.time_left().unwrap_or_default().mul_f64(share))
    }

    /// One of the inputs at the limits, unless none of its kind can be drawn. Some have their numbers at the bounds,
    /// and some have only small numbers, since both often make for long games.
    pub(super) fn largest(&mut self, index: usize) -> Result<Option<Drawn>> {
        while self.largest.len() <= index {
            let seed = self.largest.len() as u64;
            let drawn = match seed % 6 {
                0 | 2 | 4 => match seed as usize / 2 % 12 {
                    turn @ (1 | 2) => self.inputs.corner(0, Some(turn == 2))?,
                    turn => self.inputs.corner([0, 0, 0, 2, 1, 4, 3, 6, 8, 5, 7, 16][turn], None)?,
                },
                1 | 3 => Some(self.inputs.extreme(seed / 2)?),
                _ => self
                    .inputs
                    .at_scale(Scale { numbers: [3, 100, 12, 3000][seed as usize / 6 % 4], ..Scale::LIMITS }, seed)?,
            };
            let is_new = |drawn: &Drawn| self.largest.iter().flatten().all(|old| old.text() != drawn.text());
            self.largest.push(drawn.filter(is_new));
        }
        Ok(self.largest[index].clone())
    }

    /// Inputs between the small ones and the limits, with long lists or with large numbers.
    pub(super) fn middling(&mut self) -> Result<Vec<String>> {
        let sizes = [
            (3, 30),
            (8, 8),
            (14, 3),
            (4, 300),
            (40, 5),
            (2, 5000),
            (12, 60),
            (3, 200_000),
            (300, 3),
            (5, ALL),
            (50, ALL),
        ];
        let mut texts = Vec::new();
        for (seed, (lengths, numbers)) in (0..).zip(sizes.iter().flat_map(|&size| [size; 2])) {
            self.budget.check()?;
            let drawn = self.inputs.at_scale(Scale { cases: 12, lengths, numbers }, seed)?;
            texts.extend(drawn.map(|drawn| drawn.text().to_owned()));
        }
        Ok(texts)
    }

    /// Runs `main` on `text` with the search that a submission would have, until that costs more than `most`.
    pub(super) fn rehearse(
        &mut self,
        text: &str,
        model: &Model,
        most: Cost,
        is_thorough: bool,
        budget: &Budget,
    ) -> Result<Run> {
        let most_effort = self.most_effort();
        let is_within = |counts: &Counts| {
            model.cost(counts, &model.layout(&counts.extent, counts)).is_within(most)
                && cost::effort(counts) <= most_effort
        };
        let (mut rehearsal, log) = (Rehearsal::new(model.method, is_thorough, &is_within), &mut self.log);
        rehearsal.counts.note_input(text);
        log.start_input();
        let mut answerer = |question: &Question, script: &mut Script, budget: &Budget| {
            let place =
                if is_thorough { None } else { log.note(question, rehearsal.counts.questions, script, budget)? };
            let answer = rehearsal.answer(question, script, budget)?;
            place.into_iter().for_each(|place| log.asked[place].answer = Some(answer.clone()));
            Ok(answer)
        };
        let end = run(&mut self.script, text, &mut answerer, (model.fields.is_none(), most.seconds), budget)?;
        rehearsal.counts.work = self.script.work();
        Ok(Run { counts: rehearsal.counts, end: rehearsal.halt.map_or(end, End::Halted) })
    }

    /// The first words of a submission.
    pub(super) fn title(&self) -> String {
        format!("Written by Grundy from {}.", self.name.rsplit(['/', '\\']).next().unwrap_or_default())
    }

    /// Says what the estimate is, and what it is for.
    pub(super) fn estimate(&self, cost: Cost, inputs: usize) -> String {
        let caveat =
            if self.outline.has_endless_input { " The file sets no bound on the number of cases." } else { "" };
        format!("Estimated from {} at the limits: {cost}.{caveat}", plural(inputs as u64, "generated input"))
    }
}
