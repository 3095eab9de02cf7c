//! Backtracking without recursion: a procedure is run again and again, until it has made every series of choices.

/// The choices of the current run, each with the last of its options.
#[derive(Default)]
pub(super) struct Choices {
    made: Vec<(u64, u64)>,
    replayed: usize,
}

impl Choices {
    /// A number from `least` to `most`. The first run gets the least.
    pub(super) fn between(&mut self, least: u64, most: u64) -> u64 {
        if least == most {
            return least;
        }
        if self.replayed == self.made.len() {
            self.made.push((least, most));
        }
        self.replayed += 1;
        self.made[self.replayed - 1].0
    }

    /// `count` of the numbers below `end`, in ascending order.
    pub(super) fn subset(&mut self, count: usize, end: usize) -> impl Iterator<Item = usize> {
        let mut least = 0;
        (0..count).map(move |taken| {
            let chosen = self.between(least, (end - count + taken) as u64);
            least = chosen + 1;
            chosen as usize
        })
    }

    /// Prepares the next run, unless every one has been made.
    pub(super) fn advance(&mut self) -> bool {
        self.replayed = 0;
        while let Some((chosen, most)) = self.made.pop() {
            if chosen < most {
                self.made.push((chosen + 1, most));
                return true;
            }
        }
        false
    }
}
