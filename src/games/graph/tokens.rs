//! Tokens that slide along the edges of a directed graph.

use std::sync::Arc;

use super::MOST_ROWS;
use super::file::GraphFile;
use crate::engine::explain::columns;
use crate::engine::facts::Facts;
use crate::engine::loopy::{Digraph, GeneralisedValues, Retrograde, Slide, Tokens};
use crate::engine::ruleset::{MoveSink, Moves, Question, Theory, Wording};
use crate::engine::vertices::{Numbering, Vertices};
use crate::text::{listed, plural};
use crate::theory::{
    Action, Arity, Budget, Component, ComponentKind, Convention, Error, Finding, Flow, Move, Number, Outcome, Result,
    Verdict,
};

/// On a larger graph with cycles, one token is answered in linear time and so may go without its value.
const MOST_EDGES_FOR_UNASKED_VALUES: usize = 100_000;

pub(crate) struct TokenGame {
    pub(super) numbering: Numbering,
    pub(super) graph: Arc<Digraph>,
    has_cycle: bool,
    /// At first only those of the vertices that reach no cycle.
    values: GeneralisedValues,
    misere_values: Option<GeneralisedValues>,
    retrograde: Option<(Convention, Retrograde)>,
}

impl TokenGame {
    pub(crate) fn new(file: GraphFile, budget: &Budget) -> Result<Self> {
        let GraphFile { numbering, edges } = file;
        let graph = Arc::new(Digraph::new(numbering.count() as usize, edges, budget)?);
        let values = GeneralisedValues::acyclic_part(&graph, Convention::Normal, budget)?;
        Ok(Self { numbering, graph, has_cycle: !values.is_complete(), values, misere_values: None, retrograde: None })
    }

    fn retrograde(&mut self, convention: Convention, budget: &Budget) -> Result<&Retrograde> {
        let analysis = match self.retrograde.take() {
            Some(known) if known.0 == convention => known,
            _ => (convention, Retrograde::new(&self.graph, convention, budget)?),
        };
        Ok(&self.retrograde.insert(analysis).1)
    }

    fn slide(&self, (index, vertex): Slide) -> Move {
        Move::new(index, &[self.numbering.token(vertex)])
    }

    fn vertices(&self, position: &[Component]) -> Result<Vec<u32>> {
        position.iter().map(|token| self.numbering.of_token(token)).collect()
    }

    /// The value of a lone token that wins.
    fn lone_value(&mut self, vertex: u32, convention: Convention, budget: &Budget) -> Result<Option<u32>> {
        if convention == Convention::Misere {
            let values = match self.misere_values.take() {
                Some(values) => values,
                None => GeneralisedValues::acyclic_part(&self.graph, convention, budget)?,
            };
            return Ok(self.misere_values.insert(values).finite(vertex));
        }
        if !self.values.is_acyclic(vertex) && self.graph.edges() <= MOST_EDGES_FOR_UNASKED_VALUES {
            self.values.complete(&self.graph, budget)?;
        }
        Ok(self.values.finite(vertex))
    }

    fn decide_lone(&mut self, vertex: u32, question: Question, budget: &Budget) -> Result<Finding> {
        let graph = Arc::clone(&self.graph);
        let analysis = self.retrograde(question.convention, budget)?;
        let mut verdict = Finding::new(analysis.outcome(vertex));
        verdict.remoteness = analysis.remoteness(vertex).map(u64::from);
        let mut offered: Vec<u32> = match (question.moves, verdict.outcome) {
            (0, _) => Vec::new(),
            (2.., Outcome::Win) => {
                let winning = graph.successors(vertex).iter().filter(|&&next| analysis.outcome(next) == Outcome::Loss);
                winning.take(question.moves).copied().collect()
            }
            _ => analysis.best_move(&graph, vertex).into_iter().collect(),
        };
        if verdict.outcome != Outcome::Win {
            verdict.resistance = offered.pop().map(|next| self.slide((0, next)));
        }
        verdict.moves = offered.into_iter().map(|next| self.slide((0, next))).collect();
        let value = match verdict.outcome {
            Outcome::Loss => Some(0),
            Outcome::Win if question.value => self.lone_value(vertex, question.convention, budget)?,
            _ => None,
        };
        verdict.value = value.map(|value| u64::from(value).into());
        Ok(verdict)
    }

    fn decide_with_cycles(&mut self, vertices: &[u32], question: Question, budget: &Budget) -> Result<Finding> {
        self.values.complete(&self.graph, budget)?;
        let tokens = Tokens::new(&self.graph, &self.values, vertices);
        let mut verdict = Finding::new(tokens.outcome());
        verdict.value = tokens.value().map(|value| u64::from(value).into());
        match (question.moves, verdict.outcome) {
            (0, _) => {}
            (_, Outcome::Draw) => verdict.resistance = tokens.drawing_move().map(|slide| self.slide(slide)),
            (1, _) => verdict.moves.extend(tokens.progress_move().map(|slide| self.slide(slide))),
            (limit, _) => verdict.moves.extend(tokens.winning_moves(limit).into_iter().map(|slide| self.slide(slide))),
        }
        Ok(verdict)
    }

    /// A value in Smith's notation.
    fn shown_value(&self, vertex: u32) -> String {
        self.values.finite(vertex).map_or_else(
            || format!("inf{{{}}}", listed(self.values.exits(&self.graph, vertex), 8, ",")),
            |value| value.to_string(),
        )
    }

    /// The value of each token beside the values that it follows from.
    fn value_table(&self, vertices: &[u32]) -> String {
        let mut rows = vec![["vertex", "moves to", "their values", "value"].map(String::from).to_vec()];
        for &vertex in vertices.iter().take(MOST_ROWS) {
            let next = self.graph.successors(vertex);
            let list = |item: &dyn Fn(u32) -> String| match next {
                [] => "-".to_owned(),
                _ => listed(next.iter().map(|&next| item(next)), 8, " "),
            };
            let (names, values) = (list(&|next| self.numbering.label(next)), list(&|next| self.shown_value(next)));
            rows.push(vec![self.numbering.label(vertex), names, values, self.shown_value(vertex)]);
        }
        columns(&rows, |column| column == 1 || column == 2)
    }

    fn explain_lone(&mut self, vertex: u32, convention: Convention, budget: &Budget) -> Result<Vec<String>> {
        let (graph, numbering) = (Arc::clone(&self.graph), self.numbering.clone());
        let analysis = self.retrograde(convention, budget)?;
        let fate = |vertex: u32| match (analysis.outcome(vertex), analysis.remoteness(vertex)) {
            (Outcome::Win, Some(moves)) => format!("won in {}", plural(moves.into(), "move")),
            (_, Some(moves)) => format!("lost in {}", plural(moves.into(), "move")),
            _ => "a draw".to_owned(),
        };
        let best = analysis.best_move(&graph, vertex);
        let mut lines = String::new();
        for (index, &next) in graph.successors(vertex).iter().enumerate() {
            if index < MOST_ROWS || best == Some(next) {
                let mark = if best == Some(next) { "  <- best" } else { "" };
                lines += &format!("\n  to {}, which for the opponent is {}{mark}", numbering.label(next), fate(next));
            } else if index == MOST_ROWS {
                lines += "\n  ...";
            }
        }
        let (name, end) = (numbering.label(vertex), if convention == Convention::Misere { "won" } else { "lost" });
        let conclusion = match best {
            Some(_) => format!("Vertex {name} is {}, by its moves:{lines}", fate(vertex)),
            None => format!("Vertex {name} has no move."),
        };
        let method = format!(
            "Work back from the end. A vertex with no move is {end}. Any other is won if some move leads to a lost \
             vertex, and lost if every move leads to a won one. What this never settles is a draw."
        );
        Ok(vec![method, conclusion])
    }

    fn explain_with_cycles(&self, vertices: &[u32], verdict: &Verdict) -> Vec<String> {
        let method = "With cycles, Smith's values replace Grundy's. A vertex is worth the mex of its finite moves if \
                      every move to a larger or an infinite value can be answered by going back to that mex, nearer \
                      the end. Otherwise it is infinite, and is written with the finite values that it can move to.";
        let xor = vertices.iter().filter_map(|&vertex| self.values.finite(vertex)).fold(0, |xor, value| xor ^ value);
        let infinite = vertices.iter().filter(|&&vertex| self.values.finite(vertex).is_none()).count();
        let mut conclusion = match (infinite, verdict.outcome()) {
            (0, Outcome::Loss) => "All values are finite and their XOR is 0, so the player to move loses.".to_owned(),
            (0, _) => format!("All values are finite and their XOR is {xor}, not 0, so a move makes it 0 and wins."),
            (1, Outcome::Win) => {
                format!(
                    "The finite values have the XOR {xor}, and the one infinite token can move to that value and win."
                )
            }
            (1, _) => format!(
                "The finite values have the XOR {xor}, and the one infinite token cannot move to that value. So no \
                 move wins, and play can go on for ever."
            ),
            _ => "Two or more tokens are infinite, and a move changes only one, so play can go on for ever.".to_owned(),
        };
        if verdict.outcome() == Outcome::Win {
            conclusion +=
                " Some winning moves may go round in circles; when only one is asked for, it brings the end nearer.";
        }
        vec![format!("{method}\n{}", self.value_table(vertices)), conclusion]
    }
}

impl Moves for TokenGame {
    fn facts(&self) -> Facts {
        Facts { prefers_outcomes: self.has_cycle, ..Facts::new(ComponentKind::Token, Arity::Fixed(1)) }
    }

    fn valid(&self, numbers: &[u64], _: &Budget) -> Result<bool> {
        Ok(self.numbering.find(numbers[0]).is_some())
    }

    fn start(&self, named: Component, _: &Budget) -> Result<Component> {
        self.numbering.of_token(&named).map(|_| named)
    }

    fn moves(&self, from: &Component, _: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let successors = self.graph.successors(self.numbering.of_token(from)?);
        successors.iter().try_for_each(|&next| sink(&[self.numbering.token(next)]))
    }
}

impl Theory for TokenGame {
    /// Only where play must end: a caller that picked its moves by finite generalised values could go round in circles.
    fn value(&mut self, token: &Component, _: &Budget) -> Result<Option<Number>> {
        let vertex = self.numbering.of_token(token)?;
        Ok(self.values.finite(vertex).filter(|_| self.values.is_acyclic(vertex)).map(|value| u64::from(value).into()))
    }

    /// Also a finite generalised value, which is as good for outcomes.
    fn small_value(&mut self, named: &[u64], budget: &Budget) -> Result<Option<u64>> {
        let vertex = self.numbering.vertex(&named[0].into())?;
        if !self.values.is_acyclic(vertex) {
            self.values.complete(&self.graph, budget)?;
        }
        Ok(self.values.finite(vertex).map(u64::from))
    }

    fn moves_to_value(&mut self, from: &Component, target: &Number, _: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let has_target = |&&next: &&u32| self.values.finite(next).is_some_and(|value| *target == u64::from(value));
        let successors = self.graph.successors(self.numbering.of_token(from)?);
        successors.iter().filter(has_target).try_for_each(|&next| sink(&[self.numbering.token(next)]))
    }

    fn decide(&mut self, position: &[Component], question: Question, budget: &Budget) -> Result<Option<Finding>> {
        let vertices = self.vertices(position)?;
        if let [lone] = vertices[..] {
            return self.decide_lone(lone, question, budget).map(Some);
        }
        match vertices.iter().find(|&&vertex| !self.values.is_acyclic(vertex)) {
            None => Ok(None),
            Some(&vertex) if question.convention == Convention::Misere => {
                let name = self.numbering.label(vertex);
                Err(Error::input(format!(
                    "play from vertex {name} reaches a cycle, so misère play takes one token only"
                )))
            }
            Some(_) => self.decide_with_cycles(&vertices, question, budget).map(Some),
        }
    }

    fn vertices(&self) -> Option<Vertices<'_>> {
        Some(Vertices::Directed { graph: &self.graph, numbering: &self.numbering })
    }
}

impl Wording for TokenGame {
    fn explain(
        &mut self,
        position: &[Component],
        verdict: &Verdict,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        let vertices = self.vertices(position)?;
        let mut paragraphs = match vertices[..] {
            [lone] => self.explain_lone(lone, convention, budget)?,
            _ => Vec::new(),
        };
        if convention == Convention::Normal && vertices.iter().all(|&vertex| self.values.is_acyclic(vertex)) {
            let method = "The value of a vertex is the mex of its moves: the least value that none of them reaches.";
            paragraphs.push(format!("{method}\n{}", self.value_table(&vertices)));
        } else if convention == Convention::Normal && vertices.len() > 1 {
            self.values.complete(&self.graph, budget)?;
            paragraphs = self.explain_with_cycles(&vertices, verdict);
        }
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
