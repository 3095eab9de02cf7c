//! Directed graphs in compressed rows.

use crate::theory::{Budget, Error, Result};

/// A list of numbers for each vertex, all in one array.
pub(crate) struct Rows {
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Default for Rows {
    fn default() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }
}

fn too_large() -> Error {
    Error::input("a graph must have fewer than 2^32 - 1 vertices and edges")
}

impl Rows {
    /// Adds a vertex with these entries.
    pub(crate) fn push_row(&mut self, row: &[u32]) -> Result<()> {
        self.entries.extend_from_slice(row);
        self.starts.push(u32::try_from(self.entries.len()).map_err(|_| too_large())?);
        Ok(())
    }

    /// Groups pairs of a vertex and an entry by vertex, keeping their order.
    pub(crate) fn group(
        vertices: usize,
        mut pairs: impl Iterator<Item = (u32, u32)> + Clone,
        budget: &Budget,
    ) -> Result<Self> {
        const BATCH: usize = 1024;
        if vertices >= u32::MAX as usize {
            return Err(too_large());
        }
        let (mut starts, mut total, mut meter) = (vec![0_u32; vertices + 2], 0_u32, budget.meter());
        for (vertex, _) in pairs.clone() {
            meter.spend(1)?;
            total = total.checked_add(1).ok_or_else(too_large)?;
            starts[vertex as usize + 2] += 1;
        }
        for vertex in 2..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        // The cursor of each row sits one place up, and so ends as the start of the next row.
        let mut entries = vec![0; total as usize];
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            batch.extend(pairs.by_ref().take(BATCH));
            if batch.is_empty() {
                break;
            }
            meter.spend(BATCH as u64)?;
            // In one loop each store would wait for its cursor to come from memory. Apart, the cache misses overlap.
            for (vertex, _) in &mut batch {
                let cursor = &mut starts[*vertex as usize + 1];
                *vertex = std::mem::replace(cursor, *cursor + 1);
            }
            batch.drain(..).for_each(|(place, entry)| entries[place as usize] = entry);
        }
        starts.pop();
        Ok(Self { starts, entries })
    }

    /// Sorts each row, and drops its repeats.
    pub(crate) fn sorted(self, budget: &Budget) -> Result<Self> {
        self.sort(false, budget)
    }

    pub(crate) fn sorted_with_repeats(self, budget: &Budget) -> Result<Self> {
        self.sort(true, budget)
    }

    fn sort(mut self, keeps_repeats: bool, budget: &Budget) -> Result<Self> {
        let (mut start, mut kept, mut meter) = (0, 0, budget.meter());
        for end in &mut self.starts[1..] {
            let (row, first) = (start..*end as usize, kept);
            meter.spend(1 + 4 * row.len() as u64)?;
            start = row.end;
            self.entries[row.clone()].sort_unstable();
            for place in row {
                if keeps_repeats || kept == first || self.entries[kept - 1] != self.entries[place] {
                    self.entries[kept] = self.entries[place];
                    kept += 1;
                }
            }
            *end = kept as u32;
        }
        self.entries.truncate(kept);
        Ok(self)
    }

    pub(crate) fn vertices(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub(crate) fn bytes(&self) -> u64 {
        4 * (self.starts.len() + self.entries.len()) as u64
    }

    #[inline]
    pub(crate) fn row(&self, vertex: u32) -> &[u32] {
        &self.entries[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (0..self.vertices()).flat_map(|vertex| self.row(vertex).iter().map(move |&entry| (vertex, entry)))
    }
}

/// A directed graph on the vertices from 0, which may have loops.
pub(crate) struct Digraph {
    forward: Rows,
    backward: Rows,
}

impl Digraph {
    /// The graph with these edges, each once and in ascending order. Their ends must be below `vertices`, and the
    /// budget must also hold its analyses.
    pub(crate) fn new(vertices: usize, edges: Vec<(u32, u32)>, budget: &Budget) -> Result<Self> {
        budget.fit(48 * vertices as u64 + 12 * edges.len() as u64, "the graph")?;
        let forward = Rows::group(vertices, edges.iter().copied(), budget)?.sorted(budget)?;
        drop(edges);
        Self::of_rows(forward, budget)
    }

    /// The graph with these edges from each vertex, as they are.
    pub(crate) fn of_rows(forward: Rows, budget: &Budget) -> Result<Self> {
        let backward = Rows::group(forward.vertices() as usize, forward.pairs().map(|(from, to)| (to, from)), budget)?;
        Ok(Self { forward, backward })
    }

    pub(crate) fn vertices(&self) -> u32 {
        self.forward.vertices()
    }

    pub(crate) fn edges(&self) -> usize {
        self.forward.entries.len()
    }

    /// Where the edges from `vertex` lead.
    #[inline]
    pub(crate) fn successors(&self, vertex: u32) -> &[u32] {
        self.forward.row(vertex)
    }

    #[inline]
    pub(super) fn predecessors(&self, vertex: u32) -> &[u32] {
        self.backward.row(vertex)
    }

    /// How many edges leave each vertex.
    pub(super) fn degrees(&self) -> Vec<u32> {
        self.forward.starts.windows(2).map(|row| row[1] - row[0]).collect()
    }
}
