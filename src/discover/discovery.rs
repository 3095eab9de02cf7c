//! What a search found.

use super::data::{Data, Target};
use super::emit::{self, Code, Language, Module, Names, Sentences};
use super::far::Grounds;
use super::formula::{Binary, Expr, Op, Unary};
use super::proof::{self, Proven};
use super::sample::Sample;
use super::search::period::Repeat;
use super::structured::{Solution, Subject};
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
    /// The formulas that were proved, wholly or in part. They need not be the ones that were kept.
    pub(super) proofs: Vec<(Target, Expr, Proven)>,
    /// For each target, a sentence on why its last formula has no proof.
    pub(super) unproved: [Option<String>; 2],
}

impl Formulas {
    pub(super) fn is_empty(&self) -> bool {
        self.value.is_none() && self.losing.is_none()
    }

    pub(super) fn of(&mut self, target: Target) -> &mut Option<Expr> {
        if target == Target::Value { &mut self.value } else { &mut self.losing }
    }

    pub(super) fn proof(&self, target: Target) -> Option<&Proven> {
        let formula = if target == Target::Value { &self.value } else { &self.losing };
        self.proofs.iter().find(|own| own.0 == target && Some(&own.1) == formula.as_ref()).map(|own| &own.2)
    }

    pub(super) fn is_proved(&self, target: Target) -> bool {
        self.proof(target).is_some_and(|proven| proven.part.is_none())
    }

    /// The proof that is easiest to follow, and what it is about.
    pub(super) fn plainest_proof(&self) -> Option<(Target, &Proven)> {
        [Target::Losing, Target::Value].into_iter().find_map(|target| Some((target, self.proof(target)?)))
    }

    /// Drops the formulas that are not proved for every position.
    pub(super) fn keep_proved(&mut self) {
        if self.theorem.is_none() && !self.is_proved(Target::Value) {
            (self.value, self.period) = (None, None);
            self.losing = self.losing.clone().filter(|_| self.is_proved(Target::Losing));
        }
    }

    /// Names the theorem if all that is claimed is proved, and otherwise gives sentences on what is.
    fn settle(&mut self) -> Vec<String> {
        let main = if self.value.is_some() { Target::Value } else { Target::Losing };
        if self.theorem.is_some() || self.is_empty() {
            return Vec::new();
        } else if self.is_proved(main) {
            // A condition for the losing positions is kept beside proved values only once it is proved too.
            self.theorem = self.proof(main).map(|proven| proven.proof.theorem());
            return Vec::new();
        }
        let sentence = |(target, subject): (Target, &str)| {
            let part = self.proof(target)?.part.as_deref().unwrap_or("every size");
            Some(format!("The formula for {subject} is proved for {part}."))
        };
        // What is proved of the values holds for the losing positions too.
        let proved =
            [(Target::Value, "the value"), (Target::Losing, "the losing positions")].into_iter().find_map(sentence);
        proved.into_iter().chain(self.unproved[main as usize].clone()).collect()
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
        if self.is_proved(Target::Losing) && !self.is_proved(Target::Value) {
            return;
        }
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
    pub(super) names: Names,
    /// In place of `formulas`, for positions or answers that those cannot express.
    pub(super) structured: Option<Solution>,
    score: Option<String>,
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

// Its proof holds closures, which change nothing.
impl std::panic::UnwindSafe for Discovery {}
impl std::panic::RefUnwindSafe for Discovery {}

impl Discovery {
    pub(super) fn new(solver: &Solver, sample: &Sample, mut formulas: Formulas, mut notes: Vec<String>) -> Self {
        formulas.tidy();
        notes.extend(formulas.settle());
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
            structured: None,
            score: None,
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

    /// What was found for structured positions, with the largest number in one that was solved, or else nothing.
    pub(crate) fn of_structured(
        game: &str,
        found: Option<(Solution, u64)>,
        grounds: String,
        notes: Vec<String>,
    ) -> Self {
        let (structured, checked_to) = found.unzip();
        let (lines, definitions) = structured.as_ref().map(Solution::sentences).unwrap_or_default();
        let line = |subjects: &[Subject]| {
            let is_wanted =
                structured.as_ref().is_some_and(|solution| subjects.iter().any(|&subject| solution.has(subject)));
            is_wanted.then(|| lines.join("; "))
        };
        let value = line(&[Subject::Value]);
        let by_value = value.as_ref().map(|_| "the first player loses exactly when the value is 0".to_owned());
        Self {
            game: game.to_owned(),
            convention: Convention::Normal,
            formulas: Formulas::default(),
            names: Names::default(),
            score: line(&[Subject::Score]),
            has_draws: line(&[Subject::Drawn, Subject::Winning]).is_some(),
            losing: line(&[Subject::Losing, Subject::Winning]).or(by_value),
            structured,
            value,
            definitions,
            evidence: checked_to.map(|checked_to| Evidence::Conjectured { checked_to }),
            grounds,
            notes,
            views: Vec::new(),
            solved: Vec::new(),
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

    /// Whether the losing positions have a formula, and one for the value was looked for too.
    pub fn seeks_value(&self) -> bool {
        self.losing.is_some() && self.structured.is_none()
    }

    /// The score of a scoring game in one line, such as "score(row) = max(first(row), last(row))", if it was found.
    pub fn score(&self) -> Option<&str> {
        self.score.as_deref()
    }

    /// A line for each table, sequence or list that those name.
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

    /// The proof as a student would write it, in paragraphs. There are none unless a formula was proved from the moves
    /// of a rule, at least in part.
    pub fn explain(&self, budget: &Budget) -> Result<Vec<String>> {
        let Some((target, proven)) = self.formulas.plainest_proof() else { return Ok(Vec::new()) };
        let formula = if target == Target::Value { self.value() } else { self.losing() };
        proof::explain(Some(proven), formula.unwrap_or_default(), budget)
    }

    /// What the proof has to show, in SMT-LIB, so that another solver can check it. Unless the proof is an induction in
    /// linear arithmetic, this fails with [`ErrorKind::Undecided`].
    pub fn smt(&self, budget: &Budget) -> Result<String> {
        let script = |target| proof::smt(self.formulas.proof(target), budget);
        script(Target::Value)
            .or_else(|error| self.formulas.proof(Target::Losing).map_or(Err(error), |_| script(Target::Losing)))
    }

    /// Self-contained code that defines `losing` and, if it was found, `value`. Unless its first comment has a warning
    /// to the contrary, it is quick and free of overflow for numbers up to 10^18. If nothing was found, this fails
    /// with [`ErrorKind::Undecided`].
    pub fn code(&self, language: Language) -> Result<String> {
        Ok(self.code_for(emit::Target::new(language))?.text())
    }

    pub(crate) fn code_for(&self, target: emit::Target) -> Result<Code> {
        if let Some(solution) = &self.structured {
            let mut code = solution.code(target);
            let meanings = self.definitions.iter().filter(|_| target.language != Language::Python);
            code.remarks = std::iter::once(&self.grounds).chain(&self.notes).chain(meanings).cloned().collect();
            return Ok(code);
        }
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

    /// Whether its functions take more than plain integers, or give a score.
    pub(crate) fn is_structured(&self) -> bool {
        self.structured.is_some()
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
