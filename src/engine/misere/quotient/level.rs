//! What is known about the sums of the heaps up to one size.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::lasso::Lasso;
use super::monoid::{preimages, subset};
use crate::theory::{Budget, Error, ErrorKind, Meter, Result};

/// The most sets or classes of a level, and so the largest order.
const MOST_ELEMENTS: usize = 30_000;

/// A set of sums, by its place in a level.
pub(super) type Set = u16;

/// Some sets of sums, each of which holds those that are lost beside one position. A set is the sequence of its
/// slices, which are sets of the level below: the sums with no heap of this level's size, with one, with two and so on.
/// The sums that no set tells apart form a class.
#[derive(Default)]
pub(super) struct Level {
    /// What each move leaves of this level's heap, counting the heaps from 0 at the level above the ground.
    options: Vec<Vec<usize>>,
    sets: Vec<Lasso>,
    places: HashMap<Lasso, Set>,
    /// For a set and each heap up to this one, the set of the sums that the heap completes to a member.
    pub(super) shifts: Vec<Vec<Set>>,
    /// For each set of the level below, its shifts by the options.
    replies: Vec<Vec<Set>>,
    /// For each class, the sets that hold it. The first class is the empty sum's.
    holders: Vec<FixedBitSet>,
    /// For each set, the classes in it,
    members: Vec<FixedBitSet>,
    /// and those with a sum that is outside it and has no move into it.
    stuck: Vec<FixedBitSet>,
}

impl Level {
    /// The level of no heaps, whose sets are the one without the empty sum and the one with it.
    pub(super) fn ground() -> Self {
        let only = |is_in: bool| subset(1, |_| is_in);
        Self {
            shifts: vec![Vec::new(); 2],
            holders: vec![subset(2, |set| set == 1)],
            members: vec![only(false), only(true)],
            stuck: vec![only(true), only(false)],
            ..Self::default()
        }
    }

    pub(super) fn new(options: Vec<Vec<usize>>) -> Self {
        Self { options, ..Self::default() }
    }

    pub(super) fn holds_empty_sum(&self, set: Set) -> bool {
        self.holders[0].contains(set.into())
    }

    /// The first slice of a set, and the set of the others.
    pub(super) fn split(&self, set: Set) -> (Set, Set) {
        let shifts = &self.shifts[usize::from(set)];
        (self.sets[usize::from(set)].first(), shifts[shifts.len() - 1])
    }

    /// The sets that hold the sums beside which a move in this level's heap leads into `slice`.
    pub(super) fn replies(&mut self, below: &Self, slice: Set, meter: &mut Meter<'_>) -> Result<&[Set]> {
        for set in self.replies.len()..=slice.into() {
            meter.spend(4 * self.options.len() as u64)?;
            let shift = |set: Set, &heap: &usize| below.shifts[usize::from(set)][heap];
            let mut replies: Vec<Set> = self.options.iter().map(|heaps| heaps.iter().fold(set as Set, shift)).collect();
            replies.sort_unstable();
            replies.dedup();
            replies.shrink_to_fit();
            self.replies.push(replies);
        }
        Ok(&self.replies[usize::from(slice)])
    }

    fn union(&self, sets: &[Set]) -> FixedBitSet {
        let mut union = FixedBitSet::with_capacity(self.holders.len());
        sets.iter().for_each(|&set| union.union_with(&self.members[usize::from(set)]));
        union
    }

    /// The set of the sums that are lost if those in the sets `won` count as won, if this level has it. It is the only
    /// set that avoids those and leaves no other sum stuck.
    pub(super) fn find_lost(&self, won: &[Set], meter: &mut Meter<'_>) -> Result<Option<Set>> {
        meter.spend(((self.members.len() + won.len()) * (2 + self.holders.len() / 256)) as u64)?;
        let won = self.union(won);
        let fits = |&set: &usize| self.members[set].is_disjoint(&won) && self.stuck[set].is_subset(&won);
        Ok((0..self.members.len()).find(fits).map(|set| set as Set))
    }

    /// Adds a set with all its shifts. The other levels take `others` bytes.
    pub(super) fn add(&mut self, below: &Self, slices: Lasso, others: u64, budget: &Budget) -> Result<Set> {
        let (added, meter) = (self.place(slices)?, &mut budget.meter());
        while let Some(set) = self.sets.get(self.shifts.len()).cloned() {
            let heaps = below.shifts[0].len();
            meter.spend(32 * heaps as u64)?;
            let shifted = (0..heaps).map(|heap| set.map(|slice| below.shifts[usize::from(slice)][heap]));
            let shifts = shifted.chain([set.rest()]).map(|shifted| self.place(shifted)).collect::<Result<_>>()?;
            self.shifts.push(shifts);
        }
        let (lifted, raised) = self.classify(below, others, budget)?;
        self.members.clear();
        for set in 0..self.sets.len() {
            meter.spend(self.holders.len() as u64 / 2)?;
            self.members.push(subset(self.holders.len(), |class| self.holders[class].contains(set)));
        }
        self.find_stuck(below, &lifted, &raised, meter)?;
        Ok(added)
    }

    fn place(&mut self, slices: Lasso) -> Result<Set> {
        let place = *self.places.entry(slices).or_insert_with_key(|slices| {
            self.sets.push(slices.clone());
            (self.sets.len() - 1) as Set
        });
        within_limit(self.sets.len()).map(|()| place)
    }

    /// Finds the classes. Gives the class of each class below, and that of each class with one more heap.
    fn classify(&mut self, below: &Self, others: u64, budget: &Budget) -> Result<(Vec<usize>, Vec<usize>)> {
        let (firsts, rests): (Vec<Set>, Vec<Set>) = (0..self.sets.len()).map(|set| self.split(set as Set)).unzip();
        let (mut classes, mut meter) = (HashMap::new(), budget.meter());
        let mut class_of = |level: &mut Self, holders: FixedBitSet| -> Result<usize> {
            meter.spend(holders.len() as u64 / 2)?;
            within_limit(level.holders.len())?;
            budget.fit(others + level.bytes(), "the quotient")?;
            Ok(*classes.entry(holders).or_insert_with_key(|holders| {
                level.holders.push(holders.clone());
                level.holders.len() - 1
            }))
        };
        let through = |holders: &FixedBitSet, map: &[Set]| subset(map.len(), |set| holders.contains(map[set].into()));
        self.holders.clear();
        let lifted = below.holders.iter().map(|holders| class_of(self, through(holders, &firsts)));
        let (lifted, mut raised) = (lifted.collect::<Result<_>>()?, Vec::new());
        while let Some(holders) = self.holders.get(raised.len()).map(|holders| through(holders, &rests)) {
            raised.push(class_of(self, holders)?);
        }
        Ok((lifted, raised))
    }

    /// A sum is stuck if its smaller heaps are stuck in their slice, and no move in a heap of this level helps.
    fn find_stuck(&mut self, below: &Self, lifted: &[usize], raised: &[usize], meter: &mut Meter<'_>) -> Result<()> {
        let before = preimages((0..self.sets.len()).map(|set| self.split(set as Set).1.into()));
        let (mut stuck, mut waiting) = (vec![FixedBitSet::with_capacity(raised.len()); before.len()], Vec::new());
        for set in 0..before.len() {
            let (first, rest) = self.split(set as Set);
            let replies = self.replies(below, first, meter)?;
            meter.spend(((replies.len() + 4) * (2 + lifted.len() / 256)) as u64)?;
            let answered = below.union(replies);
            let mut with_one = below.stuck[usize::from(self.split(rest).0)].clone();
            with_one.difference_with(&answered);
            waiting.extend(with_one.ones().map(|class| (set, raised[lifted[class]])));
            while let Some((set, class)) = waiting.pop() {
                meter.spend(2)?;
                if !stuck[set].put(class) {
                    waiting.extend(before[set].iter().map(|&set| (set, raised[class])));
                }
            }
        }
        for (stuck, slices) in stuck.iter_mut().zip(&self.sets) {
            meter.spend(lifted.len() as u64 / 8)?;
            below.stuck[usize::from(slices.first())].ones().for_each(|class| stuck.insert(lifted[class]));
        }
        self.stuck = stuck;
        Ok(())
    }

    pub(super) fn bytes(&self) -> u64 {
        let for_each_set = 320 + 4 * self.shifts.first().map_or(0, Vec::len) + self.holders.len() / 2;
        (self.sets.len() * for_each_set + 56 * self.options.len()) as u64
    }
}

fn within_limit(count: usize) -> Result<()> {
    let message = || Error::new(ErrorKind::Undecided, "the quotient has over 30,000 elements, and may be infinite");
    if count <= MOST_ELEMENTS { Ok(()) } else { Err(message()) }
}
