//! A sample of the questions that `main` asks on valid inputs, with their exact answers where those are known.

use crate::rules::{Answer, Question, Script};
use crate::theory::{Budget, Result};

/// The most words of all the positions that are kept.
const MOST_WORDS: usize = 1 << 22;

pub(super) struct Asked {
    pub(super) question: Question,
    /// What `constants` had set, in the order of [`Log::names`].
    pub(super) constants: Vec<i64>,
    pub(super) answer: Option<Answer>,
}

/// It is for formulas, so it ends as soon as a constant is anything but an integer.
pub(super) struct Log {
    pub(super) names: Vec<String>,
    pub(super) asked: Vec<Asked>,
    /// A constant that is not an integer at some question.
    pub(super) obstacle: Option<String>,
    words: usize,
    /// The revision of the constants at the last question, and their values.
    current: Option<(u64, Vec<i64>)>,
}

impl Log {
    pub(super) fn new(names: Vec<String>) -> Self {
        Self { names, asked: Vec::new(), obstacle: None, words: 0, current: None }
    }

    pub(super) fn start_input(&mut self) {
        self.current = None;
    }

    /// The present values of the constants, if they are all integers.
    pub(super) fn constants(&mut self, script: &mut Script, budget: &Budget) -> Result<Option<&[i64]>> {
        if self.obstacle.is_none() && self.current.as_ref().is_none_or(|current| current.0 != script.revision()) {
            let given = script.constants(budget)?;
            let value = |name: &String| given.iter().find(|constant| constant.0 == *name)?.1.integer();
            self.obstacle = self.names.iter().find(|name| value(name).is_none()).cloned();
            self.current = Some((script.revision(), self.names.iter().filter_map(value).collect()));
        }
        Ok(self.current.as_ref().filter(|_| self.obstacle.is_none()).map(|current| &current.1[..]))
    }

    /// Keeps the first questions of an input, and ever fewer of the later ones. Gives the place of one that is kept.
    pub(super) fn note(
        &mut self,
        question: &Question,
        count: u64,
        script: &mut Script,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let is_large = question.size() > 100;
        if !count.is_multiple_of(1 + count / 64) || is_large && self.words > MOST_WORDS {
            return Ok(None);
        }
        let Some(constants) = self.constants(script, budget)?.map(<[i64]>::to_vec) else { return Ok(None) };
        self.words += question.size();
        self.asked.push(Asked { question: question.clone(), constants, answer: None });
        Ok(Some(self.asked.len() - 1))
    }
}
