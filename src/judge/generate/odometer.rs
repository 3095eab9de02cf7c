//! Walks through every sequence of choices that a procedure can make, by running it again and again.

/// The choices of one run, each with the number of its options.
#[derive(Default)]
pub(in crate::judge) struct Odometer {
    choices: Vec<(u64, u64)>,
    next: usize,
}

impl Odometer {
    /// A number below `options`, which may depend only on the earlier choices.
    pub(in crate::judge) fn choose(&mut self, options: u64) -> u64 {
        if self.next == self.choices.len() {
            self.choices.push((0, options));
        }
        self.next += 1;
        self.choices[self.next - 1].0
    }

    /// Prepares the next run, and tells whether there is one.
    pub(in crate::judge) fn advance(&mut self) -> bool {
        self.choices.truncate(std::mem::take(&mut self.next));
        while let Some((choice, options)) = self.choices.pop() {
            if choice + 1 < options {
                self.choices.push((choice + 1, options));
                return true;
            }
        }
        false
    }

    /// How many runs there would be if all had as many options as this one.
    pub(in crate::judge) fn estimate(&self) -> u64 {
        self.choices.iter().fold(1, |runs, choice| runs.saturating_mul(choice.1))
    }
}
