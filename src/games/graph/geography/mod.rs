//! Undirected vertex geography: a token moves along edges, and may not return to a vertex.
//!
//! The player to move wins exactly when every maximum matching of the unvisited vertices covers the token's
//! (Fraenkel, Scheinerman and Ullman, "Undirected edge geography", 1993).

mod matching;

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

pub(super) use self::matching::Matching;
use super::MOST_ROWS;
use super::file::GraphFile;
use crate::engine::Search;
use crate::engine::facts::{Facts, Notation};
use crate::engine::loopy::Rows;
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::engine::vertices::{Numbering, Vertices};
use crate::games::outcomes::{self, OutcomeTheorem};
use crate::text::plural;
use crate::theory::{
    Action, Arity, Budget, Component, ComponentKind, Convention, Error, Finding, Flow, Game, Layout, Number, Result,
    Sink, Spelling, Verdict,
};

/// With more unvisited vertices than this, a value is searched for only when a sum needs it.
const MOST_VERTICES_FOR_UNASKED_VALUES: usize = 12;

/// A component is the token's vertex, and remembers in ascending order those that it has left.
pub(crate) struct Geography {
    pub(super) numbering: Numbering,
    pub(super) neighbours: Arc<Rows>,
    /// The last matching, and the visited vertices that it leaves out.
    matching: Option<(Vec<u64>, Matching)>,
    search: Search<Reachable>,
}

/// The same game on the token and the set of vertices that it can still reach, so that many routes share a state.
struct Reachable(Arc<Rows>);

type VertexSet = SmallVec<[u64; 1]>;

fn contains(set: &VertexSet, vertex: u32) -> bool {
    set[vertex as usize / 64] >> (vertex % 64) & 1 == 1
}

impl Reachable {
    fn state(&self, token: u32, is_open: impl Fn(u32) -> bool) -> (u32, VertexSet) {
        let mut reached: VertexSet = smallvec![0; self.0.vertices().div_ceil(64) as usize];
        let mut pending: SmallVec<[u32; 32]> = smallvec![token];
        while let Some(vertex) = pending.pop() {
            for &next in self.0.row(vertex) {
                if next != token && !contains(&reached, next) && is_open(next) {
                    reached[next as usize / 64] |= 1 << (next % 64);
                    pending.push(next);
                }
            }
        }
        (token, reached)
    }
}

impl Game for Reachable {
    type State = (u32, VertexSet);

    fn moves(&self, (token, open): &Self::State, sink: &mut impl Sink<Self::State>) -> Flow {
        for &next in self.0.row(*token).iter().filter(|&&next| contains(open, next)) {
            if open.len() > 1 {
                sink.budget().check()?;
            }
            sink.push(self.state(next, |vertex| contains(open, vertex)))?;
        }
        Ok(())
    }
}

fn is_visited(token: &Component, vertex: u32) -> bool {
    token.memory().binary_search(&vertex.into()).is_ok()
}

fn visited(token: &Component) -> impl Iterator<Item = u32> {
    token.memory().iter().map(|&vertex| vertex as u32)
}

impl Geography {
    pub(crate) fn new(file: &GraphFile, budget: &Budget) -> Result<Self> {
        let neighbours = Arc::new(file.neighbours(budget)?);
        let search = Search::new(Reachable(Arc::clone(&neighbours)));
        Ok(Self { numbering: file.numbering.clone(), neighbours, matching: None, search })
    }

    /// A maximum matching of the vertices that `token` has not left.
    fn matching(&mut self, token: &Component, budget: &Budget) -> Result<&Matching> {
        let matching = match self.matching.take().filter(|known| known.0 == token.memory()) {
            Some(known) => known,
            None => (token.memory().to_vec(), Matching::new(&self.neighbours, visited(token), budget)?),
        };
        Ok(&self.matching.insert(matching).1)
    }

    fn after(&self, from: &Component, vertex: u32, next: u32) -> Component {
        let mut memory = from.memory().to_vec();
        memory.insert(memory.partition_point(|&earlier| earlier < vertex.into()), vertex.into());
        self.numbering.token(next).with_memory(&memory, self.spelling())
    }

    fn spelling(&self) -> Spelling {
        Spelling { name: "visited", layout: Layout::Vertices { first: self.numbering.first() } }
    }

    fn apply_theorem(&mut self, token: &Component, budget: &Budget) -> Result<String> {
        let (numbering, vertex) = (self.numbering.clone(), self.numbering.of_token(token)?);
        let matching = self.matching(token, budget)?;
        let token = numbering.label(vertex);
        let edges = (0..numbering.count()).filter_map(|a| matching.mate(a).filter(|&b| a < b).map(|b| (a, b)));
        let size = edges.clone().count();
        let mut shown: Vec<String> =
            edges.take(MOST_ROWS).map(|(a, b)| format!("{}-{}", numbering.label(a), numbering.label(b))).collect();
        shown.extend((size > MOST_ROWS).then(|| "...".to_owned()));
        let list = if shown.is_empty() { String::new() } else { format!(": {}", shown.join(", ")) };
        let conclusion = match (matching.mate(vertex), matching.is_avoidable(vertex)) {
            (None, _) => format!("It leaves vertex {token} out, so that vertex is lost."),
            (Some(_), true) => format!(
                "It covers vertex {token}, but an alternating path leads there from an unmatched vertex. Flipping \
                 that path leaves {token} out, so it is lost."
            ),
            (Some(mate), false) => {
                format!(
                    "None of that size leaves vertex {token} out, so moving to its partner, {}, wins.",
                    numbering.label(mate)
                )
            }
        };
        Ok(format!("A maximum matching has {}{list}. {conclusion}", plural(size as u64, "edge")))
    }
}

impl OutcomeTheorem for Geography {
    const COVERS_MISERE: bool = false;

    fn wins(&mut self, token: &Component, _: Convention, budget: &Budget) -> Result<bool> {
        let vertex = self.numbering.of_token(token)?;
        Ok(!self.matching(token, budget)?.is_avoidable(vertex))
    }

    fn winning_moves(
        &mut self,
        from: &Component,
        _: Convention,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Component>> {
        let vertex = self.numbering.of_token(from)?;
        let targets: Vec<u32> = if limit == 1 {
            self.matching(from, budget)?.mate(vertex).into_iter().collect()
        } else {
            let rest = Matching::new(&self.neighbours, visited(from).chain([vertex]), budget)?;
            self.neighbours.row(vertex).iter().copied().filter(|&next| rest.is_avoidable(next)).take(limit).collect()
        };
        Ok(targets.into_iter().map(|next| self.after(from, vertex, next)).collect())
    }

    fn has_cheap_value(&self, token: &Component, _: Convention) -> bool {
        self.numbering.count() as usize - token.memory().len() <= MOST_VERTICES_FOR_UNASKED_VALUES
    }
}

impl Moves for Geography {
    fn facts(&self) -> Facts {
        Facts {
            notation: Notation::Memory,
            prefers_outcomes: true,
            ..Facts::new(ComponentKind::Token, Arity::Fixed(1))
        }
    }

    fn valid(&self, numbers: &[u64], _: &Budget) -> Result<bool> {
        Ok(self.numbering.find(numbers[0]).is_some())
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        let token = named.recall(|_| Ok((self.spelling(), self.numbering.count().into())))?;
        if is_visited(&token, self.numbering.of_token(&token)?) {
            return Err(Error::input("`visited` holds the vertices that the token has left, not the one it is on"));
        }
        Ok(token)
    }

    fn moves(&self, from: &Component, _: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let vertex = self.numbering.of_token(from)?;
        let mut open = self.neighbours.row(vertex).iter().filter(|&&next| !is_visited(from, next));
        open.try_for_each(|&next| sink(&[self.after(from, vertex, next)]))
    }
}

impl Theory for Geography {
    fn value(&mut self, token: &Component, budget: &Budget) -> Result<Option<Number>> {
        if !self.wins(token, Convention::Normal, budget)? {
            return Ok(Some(Number::ZERO));
        }
        let state = self.search.game().state(self.numbering.of_token(token)?, |vertex| !is_visited(token, vertex));
        let hint = "matching gives only the outcome of one token; a sum needs values, which take a search";
        Ok(self.search.value(&state, budget).map_err(|error| error.with_hint(hint))?.map(Number::from))
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        outcomes::decide(self, position, question, budget)
    }

    fn vertices(&self) -> Option<Vertices<'_>> {
        Some(Vertices::Undirected { neighbours: &self.neighbours, numbering: &self.numbering })
    }
}

impl Wording for Geography {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        if convention != Convention::Normal {
            return Ok(Vec::new());
        }
        let theorem = "The player to move wins exactly when every maximum matching of the unvisited vertices covers the \
                       token's vertex. They win by always moving along one such matching. The opponent can never reach an \
                       unmatched vertex: swapping the edges of the path would give a maximum matching without the start.";
        let mut paragraphs = vec![theorem.to_owned()];
        for token in position.iter().take(4) {
            paragraphs.push(self.apply_theorem(token, budget)?);
        }
        paragraphs.extend(outcomes::remark(position, verdict));
        Ok(paragraphs)
    }

    fn describe(&self, from: &Component, to: &[Component]) -> Option<String> {
        self.numbering.describe_slide(from, to)
    }

    fn numbering(&self) -> Option<&Numbering> {
        Some(&self.numbering)
    }

    fn action(&self, _: &Component, to: &[Component]) -> Option<Action> {
        to.first()?.numbers()[0].to_u64().map(Action::Vertex)
    }
}
