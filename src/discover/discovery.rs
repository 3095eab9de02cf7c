//! What a search found.

use super::data::{Data, Target};
use super::emit::{self, Code, Language, Module, Names, Sentences};
use super::far::Grounds;
use super::formula::{Binary, Expr, Op, Unary};
use super::sample::Sample;
use super::search::period::Repeat;
use super::views;
use crate::engine::heaps::HeapFormula;
use crate::solver::Solver;
use crate::text::quoted;
use crate::theory::{Budget, Convention, Error, ErrorKind, Evidence, Period, Result, Values};

/// The formulas of a game, and what they rest on.
#[derive(Clone, Debug, Default)]
pub(super) struct Formulas {
    pub(super) value: Option<Expr>,
    pub(super) losing: Option<Expr>,
    /// What proves them, if anything.
    pub(super) theorem: Option<String>,
    /// The period of the values, if they have one.
    pub(super) period: Option<Period>,
    /// How many positions they were fitted to, and the largest size among those.
    pub(super) fitted: (usize, u32),
    /// How many positions there were at the last test.
    pub(super) tested: usize,
    /// How far beyond the table each was tested, by its target.
    pub(super) far: [Grounds; 2],
    /// A sentence on the last formula that fitted and then failed, where none has taken its place.
    pub(super) failure: Option<String>,
}

impl Formulas {
    pub(super) fn is_empty(&self) -> bool {
        self.value.is_none() && self.losing.is_none()
    }

    pub(super) fn of(&mut self, target: Target) -> &mut Option<Expr> {
        if target == Target::Value { &mut self.value } else { &mut self.losing }
    }

    /// How far beyond the table the one that says most was tested.
    pub(super) fn grounds(&self) -> &Grounds {
        &self.far[if self.value.is_some() { Target::Value } else { Target::Losing } as usize]
    }

    pub(super) fn of_theorem(formula: &HeapFormula) -> Option<Self> {
        let n = Expr::number(0);
        let (value, losing) = match *formula {
            HeapFormula::Size => (n.clone(), n.with(Binary::Equal, 0)),
            HeapFormula::Residue { modulus, divisor } => {
                let (residue, divisor) =
                    (n.with(Binary::Modulo, i64::try_from(modulus).ok()?), i64::try_from(divisor).ok()?);
                let losing = if divisor == 1 { residue.negated() } else { residue.clone().with(Binary::Less, divisor) };
                (residue.with(Binary::Divide, divisor), losing)
            }
            HeapFormula::Periodic { .. } => return None,
        };
        let theorem = Some("the theorem for this game".to_owned());
        Some(Self { value: Some(value.simplified()), losing: Some(losing.simplified()), theorem, ..Self::default() })
    }

    /// Each formula is a function of the residue that was checked on a whole period, so the proof carries over.
    pub(super) fn of_period(period: &Period, values: &Values, budget: &Budget) -> Result<Self> {
        let heaps = 0..period.preperiod + 2 * period.length;
        let answers = heaps
            .map(|heap| period.reduce(heap))
            .map(|(heap, turns)| values.get(heap as usize) + turns * period.saltus);
        let formula = |data: &Data, length: u64| {
            let (sequence, start) = (&data.sequences[0], period.preperiod as usize);
            let repeats = |&shorter: &usize| {
                let later = sequence[start..].iter().zip(&sequence[start + shorter..]);
                shorter as u64 == length
                    || length.is_multiple_of(shorter as u64) && later.into_iter().all(|(a, b)| a == b)
            };
            Repeat::of_length(sequence, (1..).find(repeats).unwrap_or(1)).formula(data, budget)
        };
        let value =
            formula(&Data::of_sequence(Target::Value, answers.clone().map(|value| value as i64)), period.length)?;
        let zeros = Data::of_sequence(Target::Losing, answers.clone().map(|value| (value == 0).into()));
        let losing = if period.saltus == 0 {
            formula(&zeros, period.length)?
        } else {
            // Values that rise with every period are never 0 after the first.
            Expr::number(0)
                .among(&Vec::from_iter((0..).zip(answers).filter(|pair| pair.1 == 0).map(|pair| pair.0)))
                .simplified()
        };
        let theorem = Some(period.theorem.unwrap_or("a periodicity theorem").to_owned());
        Ok(Self { value: Some(value), losing: Some(losing), theorem, period: Some(period.clone()), ..Self::default() })
    }

    /// Keeps a formula for the losing positions only if it says more than that the value is 0.
    fn tidy(&mut self) {
        let Some(value) = &self.value else { return };
        let is_plain = value.size() <= 12
            && !value.contains(&|op| matches!(op, Op::Recur | Op::Lookup(_) | Op::If | Op::Unary(Unary::PrimeCount)));
        let derived = is_plain.then(|| value.negated());
        let own = self.losing.take().filter(|losing| losing.size() <= value.size().max(20));
        self.losing = own.into_iter().chain(derived).min_by_key(Expr::size);
    }
}

/// The formulas that a [`Search`](super::Search) found, or else some views of the table.
///
/// ```
/// use grundy::{Evidence, Solver, discover::Search};
///
/// let found = Search::new().run(&Solver::new("bash:3")?)?;
/// assert_eq!(found.value(), Some("value(n) = n % 4"));
/// assert_eq!(found.evidence(), Some(Evidence::Proved));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Discovery {
    game: String,
    convention: Convention,
    pub(super) formulas: Formulas,
    names: Names,
    has_draws: bool,
    losing: Option<String>,
    value: Option<String>,
    definitions: Vec<String>,
    evidence: Option<Evidence>,
    grounds: String,
    notes: Vec<String>,
    views: Vec<String>,
    /// For each length of a position: every one whose numbers are below this was solved.
    pub(super) solved: Vec<(usize, u32)>,
}

impl Discovery {
    pub(super) fn new(solver: &Solver, sample: &Sample, mut formulas: Formulas, mut notes: Vec<String>) -> Self {
        formulas.tidy();
        let mut sentences = Sentences::new(&sample.names);
        let losing = formulas.losing.as_ref().map(|losing| sentences.losing(losing));
        let value = formulas.value.as_ref().map(|value| sentences.value(value));
        let losing = losing.or_else(|| value.as_ref().map(|_| sentences.losing_by_value()));
        let conjectured = Evidence::Conjectured { checked_to: sample.checked_to() };
        let (evidence, grounds) = match (&formulas.theorem, formulas.fitted) {
            (Some(theorem), _) => (Some(Evidence::Proved), format!("Proved for every size, by {theorem}.")),
            _ if formulas.is_empty() => (None, format!("No formula explains the {}.", sample.coverage())),
            (None, (count, extent)) => {
                let fitted = format!("fitted to {count} positions with sizes up to {extent}");
                let (table, far) = (sample.coverage(), &formulas.grounds().sentence);
                notes.extend(formulas.grounds().unexercised());
                (Some(conjectured), format!("Conjectured, not proved: {fitted}, then checked on {table}. {far}"))
            }
        };
        notes.extend(
            formulas
                .period
                .as_ref()
                .map(describe_period)
                .filter(|_| formulas.value.as_ref().is_some_and(|value| value.size() > 7)),
        );
        if formulas
            .value
            .iter()
            .chain(&formulas.losing)
            .any(|formula| formula.contains(&|op| *op == Op::Unary(Unary::PrimeCount)))
        {
            notes.push("prime_count is quick only for arguments up to about 10^10.".to_owned());
        }
        if let Some((name, _)) = sample.names.constants.get(sample.names.least.len()).filter(|_| evidence.is_some()) {
            let fixed = sample.names.constants[sample.names.least.len()..]
                .iter()
                .map(|(name, value)| format!("{name} = {value}"));
            notes.push(format!(
                "This is only for {}; a sweep such as {name}=2..9 looks for a general formula.",
                Vec::from_iter(fixed).join(", ")
            ));
        }
        notes.extend(sample.notes());
        Self {
            game: solver.name().to_owned(),
            convention: solver.convention(),
            names: sample.names.clone(),
            has_draws: sample.has_draws(),
            definitions: sentences.definitions(),
            views: if formulas.is_empty() { views::of(sample) } else { Vec::new() },
            solved: sample.parts[0].walks.iter().map(|walk| (walk.numbers.len(), walk.level)).collect(),
            formulas,
            losing,
            value,
            evidence,
            grounds,
            notes,
        }
    }

    /// The losing positions in one line, such as "the first player loses exactly when n % 2 == 0", unless nothing was
    /// found.
    pub fn losing(&self) -> Option<&str> {
        self.losing.as_deref()
    }

    /// The Grundy value in one line, such as "value(n) = n % 2", if it was found. Under misère play it is the misère
    /// Grundy value.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// A line for each table or sequence that those two name.
    pub fn definitions(&self) -> &[String] {
        &self.definitions
    }

    /// What the formulas rest on, unless nothing was found.
    pub fn evidence(&self) -> Option<Evidence> {
        self.evidence
    }

    /// A sentence on the proof, or on the positions that were fitted and checked.
    pub fn grounds(&self) -> &str {
        &self.grounds
    }

    /// Sentences on whatever else a reader should know.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// If nothing was found, paragraphs that show the table. Lines that start with a space keep their layout.
    pub fn views(&self) -> &[String] {
        &self.views
    }

    /// Self-contained code that defines `losing` and, if it was found, `value`. Unless its first comment has a warning
    /// to the contrary, it is quick and free of overflow for numbers up to 10^18. If nothing was found, this fails
    /// with [`ErrorKind::Undecided`].
    pub fn code(&self, language: Language) -> Result<String> {
        Ok(self.code_for(emit::Target::new(language))?.text())
    }

    pub(crate) fn code_for(&self, target: emit::Target) -> Result<Code> {
        if self.formulas.is_empty() {
            return Err(Error::new(ErrorKind::Undecided, format!("no formula was found for {}", self.game)));
        }
        let Formulas { value, losing, .. } = self.formulas.clone();
        let mut code = Module { names: self.names.clone(), value, losing }.code(target);
        let file = self.game.rsplit(['/', '\\']).next().unwrap_or_default();
        let title = format!("{} under {}.", quoted(file), self.convention).replace('è', "e");
        code.remarks = [&title, &self.grounds].into_iter().chain(&self.notes).cloned().collect();
        Ok(code)
    }

    /// How many numbers the functions take, unless they take a list.
    pub(crate) fn arity(&self) -> Option<usize> {
        (!self.names.is_list).then_some(self.names.parameters.len())
    }

    pub(crate) fn game(&self) -> &str {
        &self.game
    }

    pub(crate) fn has_draws(&self) -> bool {
        self.has_draws
    }

    /// Whether the XOR of `value` decides a sum of components.
    pub(crate) fn adds_up(&self) -> bool {
        self.formulas.value.is_some() && self.convention == Convention::Normal
    }
}

fn describe_period(period: &Period) -> String {
    let rise = if period.saltus > 0 { format!(", and rise by {} each time", period.saltus) } else { String::new() };
    format!("From size {} on the values repeat with period {}{rise}.", period.preperiod, period.length)
}
