//! The two things that the walk computes for misère sums: the pair of Grundy values, and the canonical form.
//!
//! Each needs all the options of a state at once, so a state that had to wait is enumerated again.

use smallvec::SmallVec;

use super::forms::{Form, Forms};
use super::pair::ValuePair;
use crate::engine::search::{Listed, Memo, Numbered, Numbers, Pass, PassOf, Step, Valuation, Walk, Word};
use crate::theory::{Budget, Effect, Result, until_stopped};

fn word<W: Word>(memo: &Memo<u32, W>, state: u32) -> W {
    memo.get(Some(state as usize), &state)
}

/// Finishes a state's word from the parts that each of its moves leaves, all of which have theirs.
trait Combine {
    type Word: Word;

    fn begin(&mut self);

    fn add(&mut self, parts: &[u32], memo: &Memo<u32, Self::Word>);

    fn finish(&mut self, game: &mut dyn Numbered, pass: &Pass<'_, u32, Self::Word, u32>) -> Result<Self::Word>;

    fn bytes(&self) -> u64;
}

struct FromOptions<'a, C> {
    game: &'a mut dyn Numbered,
    combine: C,
}

impl<C: Combine> Valuation for FromOptions<'_, C> {
    type State = u32;
    type Word = C::Word;
    type Tally = Option<C::Word>;
    type Waiting = u32;

    fn index(&self, &state: &u32) -> Option<usize> {
        Some(state as usize)
    }

    fn enumerate(&mut self, &state: &u32, tally: &mut Self::Tally, pass: &mut PassOf<'_, Self>) -> Result<()> {
        self.combine.begin();
        let mut count = 0_u64;
        until_stopped(self.game.moves(state, 0, pass.budget, &mut |listed| {
            pass.spend()?;
            count += 1;
            pass.budget.fit(pass.bytes + 32 * count, "the list of moves")?;
            let parts = match listed {
                Listed::Plain(ref state) => std::slice::from_ref(state),
                Listed::Other(parts, Effect::NONE) => parts,
                Listed::Other(..) => return pass.block(),
            };
            let memo = pass.memo;
            parts.iter().filter(|&&part| !word(memo, part).is_settled()).try_for_each(|&part| pass.wait(part))?;
            if pass.is_complete() {
                self.combine.add(parts, memo);
            }
            Ok(())
        }))?;
        if pass.is_complete() {
            *tally = Some(self.combine.finish(self.game, pass)?);
        }
        Ok(())
    }

    fn count(&mut self, &part: &u32, _: &mut Self::Tally, memo: &Memo<u32, C::Word>) -> Result<Step<u32, Self::Tally>> {
        Ok(if word(memo, part).is_settled() { Step::Counted } else { Step::Needs(part, None) })
    }

    fn close(&mut self, tally: Self::Tally, _: &Budget) -> Result<Option<C::Word>> {
        Ok(tally)
    }

    fn bytes(&self) -> u64 {
        self.game.bytes() + self.combine.bytes()
    }
}

/// The pair of each state.
#[derive(Default)]
pub(super) struct Pairs(Walk<u32, u64, Option<u64>, u32>);

impl Pairs {
    pub(super) fn search(
        &mut self,
        canonical: &mut Canonical,
        game: &mut dyn Numbered,
        state: u32,
        budget: &Budget,
    ) -> Result<Option<ValuePair>> {
        let mut found = word(&self.0.memo, state);
        if found == u64::UNKNOWN {
            let combine = PairMex { canonical, options: Vec::new(), hard: Vec::new() };
            found = self.0.run(&mut FromOptions { game, combine }, state, None, budget)?;
        }
        Ok(found.is_settled().then(|| ValuePair::unpack(found)))
    }

    /// The pair of a sum of searched states, if it follows without forms.
    pub(super) fn easy_sum(&self, sum: &[u32]) -> Option<ValuePair> {
        easy_sum(&self.0.memo, sum)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

#[inline]
fn easy_sum(memo: &Memo<u32, u64>, sum: &[u32]) -> Option<ValuePair> {
    let mut live = sum.iter().map(|&state| ValuePair::unpack(word(memo, state))).filter(|pair| pair.live);
    let first = live.next().unwrap_or(ValuePair::END);
    live.try_fold(first, |total, pair| (total.tame && pair.tame).then(|| total.plus_tame(pair)))
}

struct PairMex<'a> {
    canonical: &'a mut Canonical,
    options: Vec<ValuePair>,
    /// The options that take forms.
    hard: Vec<Numbers>,
}

impl Combine for PairMex<'_> {
    type Word = u64;

    fn begin(&mut self) {
        self.options.clear();
        self.hard.clear();
    }

    fn add(&mut self, parts: &[u32], memo: &Memo<u32, u64>) {
        match easy_sum(memo, parts) {
            Some(pair) => self.options.push(pair),
            None => self.hard.push(parts.into()),
        }
    }

    fn finish(&mut self, game: &mut dyn Numbered, pass: &Pass<'_, u32, u64, u32>) -> Result<u64> {
        for sum in &self.hard {
            let form = self.canonical.form(game, sum, pass.bytes, pass.budget)?;
            self.options.push(self.canonical.forms.pair(form));
        }
        Ok(ValuePair::of_options(&self.options).pack())
    }

    fn bytes(&self) -> u64 {
        self.canonical.bytes()
    }
}

/// The word for a form is its number plus this.
const FIRST_FORM: u32 = 3;

/// The canonical form of each state that needed one.
#[derive(Default)]
pub(super) struct Canonical {
    walk: Walk<u32, u32, Option<u32>, u32>,
    pub(super) forms: Forms,
}

impl Canonical {
    /// The form of a sum of states that have pairs, so that nothing blocks the walk.
    pub(super) fn form(
        &mut self,
        game: &mut dyn Numbered,
        sum: &[u32],
        other_bytes: u64,
        budget: &Budget,
    ) -> Result<Form> {
        for &state in sum {
            if !word(&self.walk.memo, state).is_settled() {
                let combine = FormOfOptions { forms: &mut self.forms, options: Vec::new(), other_bytes };
                self.walk.run(&mut FromOptions { game, combine }, state, None, budget)?;
            }
        }
        self.forms.sum(&forms_of(&self.walk.memo, sum), other_bytes + game.bytes() + self.walk.bytes(), budget)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.walk.bytes() + self.forms.bytes()
    }
}

fn forms_of(memo: &Memo<u32, u32>, sum: &[u32]) -> SmallVec<[Form; 4]> {
    sum.iter().filter_map(|&state| word(memo, state).checked_sub(FIRST_FORM)).collect()
}

struct FormOfOptions<'a> {
    forms: &'a mut Forms,
    options: Vec<SmallVec<[Form; 4]>>,
    other_bytes: u64,
}

impl Combine for FormOfOptions<'_> {
    type Word = u32;

    fn begin(&mut self) {
        self.options.clear();
    }

    fn add(&mut self, parts: &[u32], memo: &Memo<u32, u32>) {
        self.options.push(forms_of(memo, parts));
    }

    fn finish(&mut self, game: &mut dyn Numbered, pass: &Pass<'_, u32, u32, u32>) -> Result<u32> {
        let other_bytes = self.other_bytes + game.bytes() + pass.bytes;
        let sums = self.options.iter().map(|terms| self.forms.sum(terms, other_bytes, pass.budget));
        let mut options = sums.collect::<Result<Vec<Form>>>()?;
        Ok(self.forms.of_options(&mut options)? + FIRST_FORM)
    }

    fn bytes(&self) -> u64 {
        self.other_bytes + self.forms.bytes()
    }
}
