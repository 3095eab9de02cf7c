//! Runs the `main` of a problem file, and answers its questions.

use super::code::Features;
use super::encoding::{self, Parts};
use super::hints::SCORING;
use super::library::TWO_PLAYERS;
use super::load::Loaded;
use super::machine::{Event, Machine};
use super::oracle::Oracle;
use super::question::{Answer, Question, QuestionKind};
use super::readers::{Failure, Readers, Site};
use super::source::Source;
use crate::theory::datum::Datum;
use crate::theory::{Budget, Convention, Error, ErrorKind, Outcome, Result};

/// Sees each question of a run, and answers it. It may put questions of its own to `script`.
pub(crate) trait Answerer {
    fn answer(&mut self, question: &Question, script: &mut Script, budget: &Budget) -> Result<Answer>;
}

impl<F: FnMut(&Question, &mut Script, &Budget) -> Result<Answer>> Answerer for F {
    fn answer(&mut self, question: &Question, script: &mut Script, budget: &Budget) -> Result<Answer> {
        self(question, script, budget)
    }
}

/// Answers by search.
pub(crate) struct Exact;

impl Answerer for Exact {
    #[inline]
    fn answer(&mut self, question: &Question, script: &mut Script, budget: &Budget) -> Result<Answer> {
        script.answer(question, budget)
    }
}

/// Gives every question its [`dummy`](Question::dummy).
pub(crate) struct Dummies;

impl Answerer for Dummies {
    fn answer(&mut self, question: &Question, _: &mut Script, _: &Budget) -> Result<Answer> {
        Ok(question.dummy())
    }
}

/// A problem file, compiled.
pub(crate) struct Script {
    oracle: Oracle,
}

impl Script {
    pub(super) fn new(source: &Source, settings: &[(String, String)], budget: &Budget) -> Result<Self> {
        Ok(Self { oracle: Oracle::new(Loaded::with_main(source, settings, budget)?) })
    }

    pub(super) fn machine(&mut self) -> &mut Machine {
        &mut self.oracle.loaded.machine
    }

    /// Runs `main` once, from the file's own constants. Input that is left over is the caller's to notice.
    pub(crate) fn run(
        &mut self,
        readers: &mut dyn Readers,
        answerer: &mut dyn Answerer,
        budget: &Budget,
    ) -> Result<(), Failure> {
        let (named, mut question, mut answer) =
            (self.oracle.loaded.named, Question::new(QuestionKind::Wins, &[]), None);
        self.machine().begin_main(budget)?;
        while self.machine().resume_main(readers, answer, (named, &mut question), budget)? == Event::Asked {
            let answered = self.check(&question).and_then(|()| answerer.answer(&question, self, budget));
            answer = Some(answered.map_err(|error| self.locate(error, question.site))?);
        }
        Ok(())
    }

    /// Refuses a question that does not suit the game.
    fn check(&self, question: &Question) -> Result<()> {
        let (features, is_plain) = (self.features(), question.convention == Convention::Normal);
        let (message, hint) = match question.kind {
            QuestionKind::Score if !features.scoring => ("no move of this game scores", SCORING),
            QuestionKind::Score if !is_plain => ("a scoring game has no misère play", "negate the points instead"),
            QuestionKind::Value | QuestionKind::WinningMoves if features.scoring => {
                ("a scoring game has only a score", "ask `score(...)`, or `wins(...)` for whether that is above 0")
            }
            QuestionKind::Value if !is_plain => {
                ("misère play has no Grundy values", "ask `wins(split(...), misere=True)` about the whole sum")
            }
            _ if question.player == 1 && !features.partizan && self.oracle.loaded.has_idle_player => {
                ("`player` has a default in `moves`, or no `*` before it, so it does not tell who moves", TWO_PLAYERS)
            }
            _ => return Ok(()),
        };
        Err(Error::input(message).with_hint(hint))
    }

    /// Says which question an error belongs to.
    #[cold]
    fn locate(&self, error: Error, site: Site) -> Error {
        match error.kind() {
            ErrorKind::Input if error.span().is_none() => self.point(site, &error.to_string()).with_advice_of(&error),
            _ => error.after(format_args!("the question is at {}", self.place(site))),
        }
    }

    /// The exact answer under the present constants. Answers are remembered until a constant changes.
    pub(crate) fn answer(&mut self, question: &Question, budget: &Budget) -> Result<Answer> {
        let started;
        let mut sum = &question.words[..];
        if self.has_start() {
            let mut words = vec![sum[0]];
            for named in Parts::of(sum) {
                let state = self.state(named, budget)?;
                words.push(state.len() as i64);
                words.extend(state);
            }
            started = words;
            sum = &started;
        }
        let Question { player, convention, .. } = *question;
        match question.kind {
            QuestionKind::Wins | QuestionKind::Outcome => {
                self.oracle.outcome(sum, player, convention, budget).map(Answer::Outcome)
            }
            QuestionKind::Score => self.oracle.score(sum, player, budget).map(Answer::Number),
            QuestionKind::Value => match self.oracle.value(sum, budget)? {
                Some(value) => Ok(Answer::Number(value as i64)),
                None => Err(Error::input("this position has no Grundy value").with_hint(
                    "only a game that ends, with the same moves for both players and no `WIN`, `LOSS`, `DRAW` or \
                     `again`, has one; ask `wins(...)` or `outcome(...)`",
                )),
            },
            QuestionKind::WinningMoves => self.winning_moves(sum, player, convention, budget).map(Answer::Moves),
        }
    }

    fn winning_moves(
        &mut self,
        sum: &[i64],
        player: u8,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<Datum>> {
        let (states, mut winning): (Vec<Vec<Datum>>, _) = (Parts::of(sum).map(encoding::decode).collect(), Vec::new());
        for (place, state) in Parts::of(sum).enumerate() {
            for yielded in self.machine().yielded(state, player, budget)? {
                let (then, mover, wanted) = match &yielded {
                    Datum::Again(then) => (&**then, player, Outcome::Win),
                    then => (then, 1 - player, Outcome::Loss),
                };
                let wins = if let Datum::Ending(outcome) = *then {
                    outcome == Outcome::Win
                } else {
                    let mut after = [&states[..place], &states[place + 1..]].concat();
                    add_parts(then, &mut after);
                    self.oracle.outcome(&encoding::encode_parts(&after), mover, convention, budget)? == wanted
                };
                winning.extend(wins.then_some(yielded));
            }
        }
        Ok(winning)
    }

    /// What `start` makes of an encoded component.
    pub(super) fn state(&mut self, named: &[i64], budget: &Budget) -> Result<Vec<i64>> {
        // `constants` may have made `start` anew.
        match self.machine().global("start").filter(|_| self.has_start()) {
            Some(start) => self.machine().position(start, named, budget).map(<[i64]>::to_vec),
            None => Ok(named.to_vec()),
        }
    }

    /// What `moves` yields for these arguments, in its order.
    pub(crate) fn moves(&mut self, state: &[Datum], player: u8, budget: &Budget) -> Result<Vec<Datum>> {
        self.machine().yielded(&encoded(state), player, budget)
    }

    /// All that `constants` has set so far in this run, in the order of first mention.
    pub(crate) fn constants(&mut self, budget: &Budget) -> Result<Vec<(String, Datum)>> {
        self.machine().constants(budget)
    }

    /// Does what `constants(...)` does. The names must be ones that `main` sets.
    pub(crate) fn set_constants(&mut self, values: &[(String, Datum)], budget: &Budget) -> Result<()> {
        self.machine().set_constants(values, budget)
    }

    /// A number that changes whenever the constants do.
    pub(crate) fn revision(&self) -> u64 {
        self.oracle.loaded.machine.constants_version
    }

    pub(crate) fn features(&self) -> Features {
        self.oracle.loaded.features
    }

    /// Whether a question goes through `start`.
    pub(crate) fn has_start(&self) -> bool {
        self.oracle.loaded.start.is_some()
    }

    /// The names of the arguments of a question; a starred one is last, with its star.
    pub(crate) fn parameters(&self) -> &[String] {
        &self.oracle.loaded.parameters
    }

    /// `FILE:LINE`.
    pub(crate) fn place(&self, site: Site) -> String {
        self.oracle.loaded.machine.source.place(site.0)
    }

    /// An error that gives the file and the line of `site`, and underlines it.
    pub(crate) fn point(&self, site: Site, message: &str) -> Error {
        self.oracle.loaded.machine.source.error(site.0, message)
    }
}

fn encoded(arguments: &[Datum]) -> Vec<i64> {
    let mut words = Vec::new();
    arguments.iter().for_each(|argument| encoding::encode(argument, &mut words));
    words
}

/// Appends the arguments of each component of a yielded position.
fn add_parts(position: &Datum, parts: &mut Vec<Vec<Datum>>) {
    match position {
        Datum::Split(inner) => inner.iter().for_each(|part| add_parts(part, parts)),
        Datum::Tuple(arguments) | Datum::List(arguments) => parts.push(arguments.clone()),
        only => parts.push(vec![only.clone()]),
    }
}
