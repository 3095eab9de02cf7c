//! What a run of a submission does, in units that do not depend on the machine.

use crate::rules::{Question, Work};

/// The range of each word of the states, if they all have the same number of words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extent {
    pub(crate) words: Vec<Word>,
    pub(crate) is_ragged: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Word {
    pub(crate) low: i64,
    pub(crate) high: i64,
    /// How often it differed from one state to the next.
    pub(crate) changes: u64,
    /// Whether two states of one table may have had the same number here. If not, this word decides the others.
    pub(crate) repeats: bool,
    last: i64,
    /// The numbers that the present table has had, as bits, until one repeats.
    seen: Vec<u64>,
}

impl Word {
    /// Numbers from here on are too large for the index of an array.
    const LARGEST_INDEX: u64 = 1 << 26;

    fn note_seen(&mut self, number: u64) {
        let (place, bit) = ((number / 64) as usize, 1 << (number % 64));
        self.repeats = number >= Self::LARGEST_INDEX || self.seen.get(place).is_some_and(|bits| bits & bit != 0);
        if self.repeats {
            self.seen = Vec::new();
        } else {
            self.seen.resize(self.seen.len().max(place + 1), 0);
            self.seen[place] |= bit;
        }
    }
}

impl Extent {
    /// The players have a table each, so what repeats is judged by that of the `is_first` one.
    pub(super) fn include(&mut self, state: &[i64], is_first: bool) {
        if self.words.is_empty() {
            self.words.extend(state.iter().map(|&word| Word { low: word, high: word, last: word, ..Word::default() }));
        }
        self.is_ragged |= state.len() != self.words.len();
        for (range, &word) in self.words.iter_mut().zip(state) {
            range.changes += u64::from(word != range.last);
            (range.low, range.high, range.last) = (range.low.min(word), range.high.max(word), word);
            if is_first && !range.repeats && !self.is_ragged {
                range.note_seen(word as u64);
            }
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
            own.repeats |= other.repeats;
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
        self.extent.words.iter_mut().for_each(|word| word.seen.clear());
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
