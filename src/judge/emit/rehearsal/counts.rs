//! What a run of a submission does, in units that do not depend on the machine.

use crate::rules::{Question, Work};

/// The range of each word of the states, if they all have the same number of words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extent {
    pub(crate) words: Vec<Word>,
    pub(crate) is_ragged: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub(crate) low: i64,
    pub(crate) high: i64,
    /// How often it differed from one state to the next.
    pub(crate) changes: u64,
    last: i64,
}

impl Extent {
    pub(super) fn include(&mut self, state: &[i64]) {
        if self.words.is_empty() {
            self.words.extend(state.iter().map(|&word| Word { low: word, high: word, changes: 0, last: word }));
        }
        self.is_ragged |= state.len() != self.words.len();
        for (range, &word) in self.words.iter_mut().zip(state) {
            let changes = range.changes + u64::from(word != range.last);
            *range = Word { low: range.low.min(word), high: range.high.max(word), changes, last: word };
        }
    }

    pub(crate) fn join(&mut self, other: &Self) {
        if self.words.is_empty() {
            self.words.clone_from(&other.words);
        }
        self.is_ragged |= other.is_ragged || !other.words.is_empty() && other.words.len() != self.words.len();
        for (own, other) in self.words.iter_mut().zip(&other.words) {
            (own.low, own.high) = (own.low.min(other.low), own.high.max(other.high));
            own.changes += other.changes;
        }
    }
}

/// What the tables hold at one time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Held {
    pub(crate) states: u64,
    pub(crate) words: u64,
    /// The moves that retrograde analysis remembers, and the groups of 64 sources that they fall into.
    pub(crate) edges: u64,
    pub(crate) edge_groups: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    /// That of the user's own code, in `main` and in the rule.
    pub(crate) work: Work,
    pub(crate) input_bytes: u64,
    pub(crate) input_words: u64,
    pub(crate) questions: u64,
    pub(crate) asked_words: u64,
    /// The positions that were searched.
    pub(crate) states: u64,
    /// How often a table was consulted, and the words of those keys.
    pub(crate) lookups: u64,
    pub(crate) key_words: u64,
    /// The words of the sums that were put together.
    pub(crate) summed_words: u64,
    pub(crate) edges: u64,
    pub(crate) deepest: u64,
    /// The largest size of a value or a score.
    pub(crate) largest_answer: u64,
    pub(crate) extent: Extent,
    pub(super) held: Held,
    most_held: Held,
}

impl Counts {
    pub(crate) fn note_input(&mut self, text: &str) {
        (self.input_bytes, self.input_words) = (text.len() as u64, text.split_ascii_whitespace().count() as u64);
    }

    pub(crate) fn note_question(&mut self, question: &Question) {
        self.questions += 1;
        self.asked_words += question.size() as u64;
    }

    pub(super) fn note_lookup(&mut self, key: &[i64]) {
        self.lookups += 1;
        self.key_words += key.len() as u64;
    }

    pub(super) fn note_state(&mut self, position: &[i64]) {
        self.states += 1;
        self.held.states += 1;
        self.held.words += position.len() as u64;
    }

    pub(super) fn note_peak(&mut self) {
        self.most_held = self.most_held();
    }

    pub(super) fn forget(&mut self) {
        self.note_peak();
        self.held = Held::default();
    }

    pub(crate) fn most_held(&self) -> Held {
        let (now, before) = (self.held, self.most_held);
        Held {
            states: now.states.max(before.states),
            words: now.words.max(before.words),
            edges: now.edges.max(before.edges),
            edge_groups: now.edge_groups.max(before.edge_groups),
        }
    }
}
