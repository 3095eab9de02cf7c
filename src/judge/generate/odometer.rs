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

/// How many of its smallest values each length may take, and each other number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::judge) struct Level {
    pub(in crate::judge) lengths: u64,
    pub(in crate::judge) numbers: u64,
}

impl Level {
    pub(in crate::judge) const FIRST: Self = Self { lengths: 1, numbers: 1 };

    /// The next level along axis 0, the lengths, or axis 1, the numbers.
    pub(in crate::judge) fn wider(self, axis: usize) -> Self {
        match axis {
            0 => Self { lengths: self.lengths + 1, ..self },
            _ => Self { numbers: self.numbers.saturating_add((self.numbers / 2).max(1)), ..self },
        }
    }
}

/// Every case of a [`Level`], packed into inputs.
pub(in crate::judge) struct Batch<I> {
    pub(in crate::judge) inputs: Vec<I>,
    /// The cases in words.
    pub(in crate::judge) description: String,
    /// Whether the limits allow longer cases, and larger numbers.
    pub(in crate::judge) goes_on: [bool; 2],
}
