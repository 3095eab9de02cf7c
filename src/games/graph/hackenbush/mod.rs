//! Green Hackenbush: cut an edge, and whatever is no longer joined to the ground falls.

mod bush;
mod stalks;

use self::bush::{Bush, Edge};
use super::MOST_ROWS;
use super::file::GraphFile;
use crate::engine::explain::columns;
use crate::engine::facts::{Facts, Notation};
use crate::engine::ruleset::{MoveSink, Moves, Theory, Wording};
use crate::engine::vertices::Numbering;
use crate::text::plural;
use crate::theory::{
    Action, Arity, Budget, Component, ComponentKind, Convention, Error, Flow, Layout, Number, Result, Spelling, Verdict,
};

/// A component has no numbers. It remembers, in ascending order, the cut edges that still touch what stands.
pub(crate) struct Hackenbush {
    numbering: Numbering,
    whole: Bush,
}

fn packed((a, b): Edge) -> u64 {
    u64::from(a) << 32 | u64::from(b)
}

fn unpacked(edge: u64) -> Edge {
    ((edge >> 32) as u32, edge as u32)
}

impl Hackenbush {
    pub(crate) fn new(file: GraphFile, budget: &Budget) -> Result<Self> {
        let GraphFile { numbering, edges } = file;
        if numbering.count() == 0 {
            return Err(Error::input("the graph has no vertices, but Hackenbush needs one to be the ground"));
        }
        Ok(Self { whole: Bush::new(numbering.count(), edges, budget)?, numbering })
    }

    fn spelling(&self) -> Spelling {
        Spelling { name: "cut", layout: Layout::Edges { first: self.numbering.first() } }
    }

    /// What is left when `edge` is cut from `bush`, the graph of `from`.
    fn after(&self, from: &Component, bush: &Bush, edge: Edge) -> [Component; 1] {
        // Forgetting the cuts in what has fallen gives equal graphs equal states.
        let matters = |&cut: &u64| <[u32; 2]>::from(unpacked(cut)).into_iter().any(|end| bush.survives(end, edge));
        let mut cuts: Vec<u64> = from.memory().iter().copied().filter(matters).collect();
        cuts.insert(cuts.partition_point(|&cut| cut < packed(edge)), packed(edge));
        [Component::default().with_memory(&cuts, self.spelling())]
    }

    /// Calls `ask` with what stands in `state`.
    fn with_bush<T>(&self, state: &Component, budget: &Budget, ask: impl FnOnce(&Bush) -> T) -> Result<T> {
        if state.memory().is_empty() {
            return Ok(ask(&self.whole));
        }
        let mut cuts = state.memory().iter().peekable();
        let uncut = self.whole.edges().filter(|&edge| cuts.next_if_eq(&&packed(edge)).is_none()).collect();
        Ok(ask(&Bush::new(self.numbering.count(), uncut, budget)?))
    }

    /// The edge that a move cuts.
    fn cut(&self, from: &Component, to: &[Component]) -> Option<Edge> {
        let mut earlier = from.memory().iter().peekable();
        let is_new = |cut: &&u64| {
            while earlier.next_if(|old| old < cut).is_some() {}
            earlier.next_if_eq(cut).is_none()
        };
        to.first()?.memory().iter().find(is_new).copied().map(unpacked)
    }

    fn apply_principles(&self, bush: &Bush) -> String {
        let (branches, loops) = bush.at_the_ground();
        let mut rows = vec![vec!["at the ground".to_owned(), "value".to_owned()]];
        if loops > 0 {
            rows.push(vec![format!("{} fused into loops", plural(loops, "edge")), (loops % 2).to_string()]);
        }
        for branch in branches.iter().take(MOST_ROWS) {
            let (a, b) = (self.numbering.label(branch.edge.0), self.numbering.label(branch.edge.1));
            rows.push(vec![format!("edge {a}-{b}, which carries {}", branch.load), (branch.load + 1).to_string()]);
        }
        if let Some(rest @ [_, ..]) = branches.get(MOST_ROWS..) {
            let total = rest.iter().fold(0, |total, branch| total ^ (branch.load + 1));
            rows.push(vec![format!("{} more", rest.len()), total.to_string()]);
        }
        rows.push(vec!["XOR".to_owned(), bush.value().to_string()]);
        let (size, on_cycles) = (plural(bush.size().into(), "edge"), bush.size() as usize - bush.bridges());
        format!(
            "This graph has {size} joined to the ground, {on_cycles} of them on cycles.\n{}",
            columns(&rows, |column| column == 0)
        )
    }
}

impl Moves for Hackenbush {
    fn facts(&self) -> Facts {
        Facts { notation: Notation::Memory, ..Facts::new(ComponentKind::Graph, Arity::Fixed(0)) }
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        let state = named.recall(|_| Ok((self.spelling(), self.numbering.count().into())))?;
        let mut cuts = state.memory().iter().peekable();
        for edge in self.whole.edges() {
            cuts.next_if_eq(&&packed(edge));
        }
        let Some((a, b)) = cuts.next().map(|&cut| unpacked(cut)) else { return Ok(state) };
        Err(Error::input(format!(
            "the graph has no edge {}-{} to cut",
            self.numbering.label(a),
            self.numbering.label(b)
        )))
    }

    fn moves(&self, from: &Component, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let mut meter = budget.meter();
        self.with_bush(from, budget, |bush| {
            bush.distinct_edges().try_for_each(|edge| {
                meter.spend(16 + from.memory().len() as u64)?;
                sink(&self.after(from, bush, edge))
            })
        })?
    }
}

impl Theory for Hackenbush {
    fn value(&mut self, state: &Component, budget: &Budget) -> Result<Option<Number>> {
        self.with_bush(state, budget, |bush| Some(u64::from(bush.value()).into()))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        self.with_bush(from, budget, |bush| match target.to_u64().filter(|&target| target < bush.size().into()) {
            Some(target) => bush.cuts_to(target as u32, budget, &mut |edge| sink(&self.after(from, bush, edge))),
            None => Ok(()),
        })?
    }
}

impl Wording for Hackenbush {
    fn explain(
        &mut self,
        position: &[Component],
        _: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            return Ok(Vec::new());
        }
        let principles = "Fusion: the vertices of a cycle can be merged into one, which turns its edges into loops worth \
                          1 each. That leaves a tree. The colon principle: branches at one vertex add by XOR, and an \
                          edge that carries the value v is worth v + 1.";
        let applied =
            position.iter().take(4).map(|state| self.with_bush(state, budget, |bush| self.apply_principles(bush)));
        [Ok(principles.to_owned())].into_iter().chain(applied).collect()
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        self.cut(from, to).map(|(a, b)| format!("cut the edge {}-{}", self.numbering.label(a), self.numbering.label(b)))
    }

    fn numbering(&self) -> Option<&Numbering> {
        Some(&self.numbering)
    }

    fn action(&self, from: &Component, to: &[Component]) -> Option<Action> {
        self.cut(from, to).map(|(a, b)| Action::Edge(self.numbering.number(a), self.numbering.number(b)))
    }
}
