//! Node Kayles on the connected sets of vertices of one graph.

use smallvec::SmallVec;

use super::answer::Oracle;
use super::grid::members;
use crate::engine::PrunedSearch;
use crate::theory::{Budget, Flow, Game, Nimber, Result, Sink};

/// The most vertices that a graph may have.
pub(super) const MOST_VERTICES: usize = 1024;

/// A search for the graph with these neighbours of each vertex. Each symmetry lists the image of each vertex, and
/// together with the identity they form a group. The search is asked about sets of vertices as words of bits.
pub(super) fn search(neighbours: &[Vec<u32>], symmetries: Vec<Vec<u32>>) -> Box<dyn Oracle<[u64]>> {
    match neighbours.len() {
        ..=64 => Box::new(PrunedSearch::new(Subgraphs::<1>::new(neighbours, symmetries))),
        65..=192 => Box::new(PrunedSearch::new(Subgraphs::<3>::new(neighbours, symmetries))),
        _ => Box::new(PrunedSearch::new(Subgraphs::<{ MOST_VERTICES / 64 }>::new(neighbours, symmetries))),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    fn of(vertices: impl Iterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        vertices.for_each(|vertex| set.0[vertex / 64] |= 1 << (vertex % 64));
        set
    }

    #[inline]
    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| words(self.0[index], other.0[index])))
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }

    #[inline]
    fn first(self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

type Sets<const WORDS: usize> = SmallVec<[Set<WORDS>; 8]>;

struct Subgraphs<const WORDS: usize> {
    /// Each vertex with its neighbours.
    closed: Vec<Set<WORDS>>,
    symmetries: Vec<Vec<u32>>,
}

impl<const WORDS: usize> Subgraphs<WORDS> {
    fn new(neighbours: &[Vec<u32>], symmetries: Vec<Vec<u32>>) -> Self {
        let closed =
            |(vertex, others): (usize, &Vec<u32>)| Set::of(others.iter().map(|&other| other as usize).chain([vertex]));
        Self { closed: neighbours.iter().enumerate().map(closed).collect(), symmetries }
    }

    fn images(&self, set: Set<WORDS>) -> impl Iterator<Item = Set<WORDS>> {
        self.symmetries.iter().map(move |image| Set::of(members(&set.0).map(|vertex| image[vertex] as usize)))
    }

    /// Appends the connected parts of `left`, each as the least of its images. `images` are those of the whole.
    #[inline]
    fn split(&self, whole: Set<WORDS>, images: impl Iterator<Item = Set<WORDS>> + Clone, parts: &mut Sets<WORDS>) {
        let mut left = whole;
        while let Some(first) = left.first() {
            let mut waiting = Set::of([first].into_iter());
            let mut outside = left.minus(waiting);
            while let Some(vertex) = waiting.first().filter(|_| outside != Set::EMPTY) {
                let reached = outside.combine(self.closed[vertex], |outside, closed| outside & closed);
                waiting.0[vertex / 64] ^= 1 << (vertex % 64);
                (waiting, outside) = (waiting.combine(reached, |old, new| old | new), outside.minus(reached));
            }
            let part = left.minus(outside);
            parts.push(if part == whole {
                images.clone().fold(part, Set::min)
            } else {
                self.images(part).fold(part, Set::min)
            });
            left = outside;
        }
    }

    fn parts(&self, vertices: &[u64]) -> Sets<WORDS> {
        let (set, mut parts) = (Set::of(members(vertices)), Sets::new());
        self.split(set, self.images(set).collect::<Vec<_>>().into_iter(), &mut parts);
        parts
    }
}

impl<const WORDS: usize> Game for Subgraphs<WORDS> {
    type State = Set<WORDS>;

    fn moves(&self, &set: &Set<WORDS>, sink: &mut impl Sink<Set<WORDS>>) -> Flow {
        let (images, mut parts): (Sets<WORDS>, _) = (self.images(set).collect(), Sets::new());
        members(&set.0).try_for_each(|vertex| {
            let images = images.iter().zip(&self.symmetries);
            let images = images.map(|(set, image)| set.minus(self.closed[image[vertex] as usize]));
            parts.clear();
            self.split(set.minus(self.closed[vertex]), images, &mut parts);
            sink.split(&parts)
        })
    }

    /// If every two vertices are neighbours, any move is the last.
    #[inline]
    fn value(&self, set: &Set<WORDS>) -> Option<Nimber> {
        members(&set.0).all(|vertex| set.minus(self.closed[vertex]) == Set::EMPTY).then_some(Nimber::new(1))
    }

    #[inline]
    fn index(&self, set: &Set<WORDS>) -> Option<usize> {
        set.0[0].try_into().ok().filter(|_| set.0[1..].iter().all(|&word| word == 0))
    }

    #[inline]
    fn difficulty(&self, set: &Set<WORDS>) -> u64 {
        u64::from(set.count()).pow(5)
    }
}

impl<const WORDS: usize> Oracle<[u64]> for PrunedSearch<Subgraphs<WORDS>> {
    fn exact(&mut self, vertices: &[u64], budget: &Budget) -> Result<u64> {
        self.sum(&self.game().parts(vertices), budget).map(Nimber::get)
    }

    fn test(&mut self, vertices: &[u64], value: u64, budget: &Budget) -> Result<bool> {
        self.has_value(&self.game().parts(vertices), Nimber::new(value), budget)
    }

    fn known(&mut self, vertices: &[u64], value: u64) -> Option<bool> {
        self.recall(&self.game().parts(vertices), Nimber::new(value))
    }

    fn effort(&self, vertices: &[u64]) -> u64 {
        self.game().parts(vertices).iter().map(|part| self.game().difficulty(part)).sum()
    }
}
