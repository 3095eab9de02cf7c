//! The values of connected regions of a grid, each by the cheapest means that applies.

use hashbrown::HashMap;

use super::answer::Oracle;
use super::geometry::Geometry;
use super::grid::Grid;
use super::lattice::{Lattice, Piece};
use super::word::Word;
use crate::engine::{PrunedSearch, Search};
use crate::theory::{Budget, Error, Flow, Game, Instructions, Nimber, Result, Sink};

/// Cram on a single row, which is Dawson's Kayles.
struct Strip;

impl Game for Strip {
    type State = usize;

    fn moves(&self, &length: &usize, sink: &mut impl Sink<usize>) -> Flow {
        (0..length / 2).try_for_each(|left| sink.split(&[left, length - 2 - left]))
    }

    fn index(&self, &length: &usize) -> Option<usize> {
        Some(length)
    }
}

/// A search on a lattice of either size of word.
trait LatticeSearch: Oracle<Grid> {
    fn holds(&self, region: &Grid) -> bool;
}

impl<W: Word> LatticeSearch for PrunedSearch<Lattice<W>> {
    fn holds(&self, region: &Grid) -> bool {
        self.game().geometry.holds(region.rows, region.columns)
    }
}

impl<W: Word> Oracle<Grid> for PrunedSearch<Lattice<W>> {
    fn exact(&mut self, region: &Grid, budget: &Budget) -> Result<u64> {
        self.sum(&self.game().shapes(region.squares()), budget).map(Nimber::get)
    }

    fn test(&mut self, region: &Grid, value: u64, budget: &Budget) -> Result<bool> {
        self.has_value(&self.game().shapes(region.squares()), Nimber::new(value), budget)
    }

    fn known(&mut self, region: &Grid, value: u64) -> Option<bool> {
        self.recall(&self.game().shapes(region.squares()), Nimber::new(value))
    }

    fn effort(&self, region: &Grid) -> u64 {
        self.game()
            .shapes(region.squares())
            .iter()
            .fold(0, |sum, shape| sum.saturating_add(self.game().difficulty(shape)))
    }
}

/// Answers for whole grids under one rule.
pub(super) struct Regions {
    piece: Piece,
    strips: Search<Strip>,
    /// Only the latest is kept, so that its table has the whole memory budget.
    search: Option<Box<dyn LatticeSearch>>,
    values: HashMap<Grid, u64>,
}

impl Regions {
    pub(super) fn new(piece: Piece) -> Self {
        Self { piece, strips: Search::new(Strip), search: None, values: HashMap::new() }
    }

    /// The XOR of the values that take no search, and the other regions from the smallest on, without pairs.
    fn hard_regions(&mut self, grid: &Grid, budget: &Budget) -> Result<(u64, Vec<Grid>)> {
        let (mut regions, mut total, mut hard) = (grid.regions(), 0, Vec::new());
        regions.sort_by_cached_key(|region| (region.squares().count(), region.clone()));
        for region in regions.into_iter().filter(|region| !region.has_mirror_strategy()) {
            if region.columns == 1 {
                // Picking a vertex of a path is covering two squares of a row whose inner borders are the vertices.
                let length = region.rows + usize::from(self.piece == Piece::Cross);
                total ^= self.strips.value(&length, budget)?.map_or(0, Nimber::get);
            } else if let Some(value) = self.values.get(&region) {
                total ^= value;
            } else if hard.pop_if(|last| *last == region).is_none() {
                hard.push(region);
            }
        }
        Ok((total, hard))
    }

    fn search_for(&mut self, region: &Grid) -> Result<&mut dyn LatticeSearch> {
        let (piece, rows, columns) = (self.piece, region.rows, region.columns);
        if !Geometry::<u128>::fits(rows, columns) {
            return Err(Error::input(format!(
                "a connected region with sides of {columns} and {rows} is too large to search"
            ))
            .with_hint("the longer side, times one more than the shorter side, may be up to 129"));
        }
        let search = self.search.take().filter(|search| search.holds(region)).unwrap_or_else(|| {
            if Geometry::<u64>::fits(rows, columns) {
                Box::new(PrunedSearch::new(Lattice::<u64>::new(piece, rows, columns, Instructions::chosen())))
            } else {
                Box::new(PrunedSearch::new(Lattice::<u128>::new(piece, rows, columns, Instructions::chosen())))
            }
        });
        Ok(&mut **self.search.insert(search))
    }

    fn add_values(&mut self, mut total: u64, regions: Vec<Grid>, budget: &Budget) -> Result<u64> {
        for region in regions {
            let value = self.search_for(&region)?.exact(&region, budget)?;
            self.values.insert(region, value);
            total ^= value;
        }
        Ok(total)
    }
}

impl Oracle<Grid> for Regions {
    fn exact(&mut self, grid: &Grid, budget: &Budget) -> Result<u64> {
        let (total, hard) = self.hard_regions(grid, budget)?;
        self.add_values(total, hard, budget)
    }

    fn test(&mut self, grid: &Grid, value: u64, budget: &Budget) -> Result<bool> {
        let (total, mut hard) = self.hard_regions(grid, budget)?;
        let Some(hardest) = hard.pop() else { return Ok(total == value) };
        let rest = self.add_values(total ^ value, hard, budget)?;
        self.search_for(&hardest)?.test(&hardest, rest, budget)
    }

    fn known(&mut self, grid: &Grid, value: u64) -> Option<bool> {
        // The longest strip takes a moment, and its table a few kilobytes.
        let (total, hard) = self.hard_regions(grid, &Budget::default()).ok()?;
        match &hard[..] {
            [] => Some(total == value),
            [only] => self.search.as_mut().filter(|search| search.holds(only))?.known(only, total ^ value),
            _ => None,
        }
    }

    fn effort(&self, grid: &Grid) -> u64 {
        let search = |region: &Grid| self.search.as_ref().filter(|search| search.holds(region));
        let effort = |region: &Grid| search(region).map_or(u64::MAX, |search| search.effort(region));
        grid.regions().iter().map(effort).fold(0, u64::saturating_add)
    }
}
