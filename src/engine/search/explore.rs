//! Writes out the graph of the positions that some positions lead to, breadth first, in time linear in its edges.

use hashbrown::HashMap;

use super::numbering::Numbered;
use super::positions::Positions;
use crate::engine::loopy::Rows;
use crate::text::plural;
use crate::theory::{Budget, Effect, ErrorKind, Outcome, Result, Sequel, Stop, until_stopped};

#[derive(Clone, Copy)]
pub(super) enum Vertex {
    Open(u32),
    /// A position that was settled before, and whose moves are left out.
    Settled(u32),
    /// The opponent must hand back the turn, at this vertex.
    Pass(u32),
    /// The game is over, with this result for the player whose turn it would be.
    End(Outcome),
}

/// A graph on which the players alternate. Its edges may repeat.
pub(super) struct Explored {
    pub(super) vertices: Vec<Vertex>,
    pub(super) edges: Rows,
    pub(super) roots: Vec<u32>,
}

/// Explores graphs. It keeps an array between them, so that a small graph costs little among many positions.
#[derive(Default)]
pub(super) struct Explorer {
    /// By position, one more than its vertex in the graph at hand.
    vertex_of: Vec<u32>,
}

impl Explorer {
    #[inline(always)]
    fn vertex(&mut self, vertices: &mut Vec<Vertex>, position: u32) -> u32 {
        if position as usize >= self.vertex_of.len() {
            self.vertex_of.resize(position as usize + 1, 0);
        }
        let known = &mut self.vertex_of[position as usize];
        if *known == 0 {
            vertices.push(Vertex::Open(position));
            *known = vertices.len() as u32;
        }
        *known - 1
    }

    /// The graph from `roots`, up to the positions that are settled. With `is_impartial` it gives up at a move that
    /// an impartial game cannot have.
    pub(super) fn explore(
        &mut self,
        game: &mut dyn Numbered,
        positions: &mut Positions,
        roots: &[u32],
        is_settled: &dyn Fn(u32) -> bool,
        is_impartial: bool,
        budget: &Budget,
    ) -> Result<Option<Explored>> {
        let mut graph = Explored { vertices: Vec::new(), edges: Rows::default(), roots: Vec::new() };
        graph.roots = roots.iter().map(|&root| self.vertex(&mut graph.vertices, root)).collect();
        let result = self.grow(&mut graph, game, positions, is_settled, is_impartial, budget);
        for vertex in &graph.vertices {
            if let Vertex::Open(position) | Vertex::Settled(position) = *vertex {
                self.vertex_of[position as usize] = 0;
            }
        }
        let met = plural(graph.vertices.len() as u64, "position");
        let is_whole = result.map_err(|error| match error.kind() {
            ErrorKind::Undecided => error,
            _ => error.after(format!("play can return to a position, and the search for draws met {met}")),
        })?;
        Ok(is_whole.then_some(graph))
    }

    fn grow(
        &mut self,
        Explored { vertices, edges, .. }: &mut Explored,
        game: &mut dyn Numbered,
        positions: &mut Positions,
        is_settled: &dyn Fn(u32) -> bool,
        is_impartial: bool,
        budget: &Budget,
    ) -> Result<bool> {
        let (mut ends, mut row, mut meter) = (HashMap::new(), Vec::new(), budget.meter());
        let mut is_refused = false;
        while let Some(&vertex) = vertices.get(edges.vertices() as usize) {
            row.clear();
            match vertex {
                Vertex::Open(position) if is_settled(position) => {
                    vertices[edges.vertices() as usize] = Vertex::Settled(position);
                }
                Vertex::Open(position) => until_stopped(positions.moves(game, position, budget, &mut |to, effect| {
                    if row.len() == row.capacity() {
                        budget.fit(8 * row.len() as u64, "the graph of the game")?;
                    }
                    let to = to.map(|to| self.vertex(vertices, to));
                    if let (Some(to), Effect::NONE) = (to, effect) {
                        row.push(to);
                        return Ok(());
                    }
                    let mut add = |vertex| {
                        vertices.push(vertex);
                        vertices.len() as u32 - 1
                    };
                    row.push(match (to, effect.sequel) {
                        (Some(to), Sequel::Again) => add(Vertex::Pass(to)),
                        (Some(to), _) => to,
                        (None, sequel) => {
                            let result = if let Sequel::End(Some(result)) = sequel { result } else { Outcome::Draw };
                            *ends.entry(result).or_insert_with(|| add(Vertex::End(result.opposite())))
                        }
                    });
                    is_refused = is_impartial;
                    let wins = effect.sequel == Sequel::End(Some(Outcome::Win));
                    if is_refused || wins { Err(Stop::ENOUGH) } else { Ok(()) }
                }))?,
                Vertex::Pass(to) => row.push(to),
                Vertex::Settled(_) | Vertex::End(_) => {}
            }
            if is_refused {
                return Ok(false);
            }
            edges.push_row(&row)?;
            meter.spend(64 + row.len() as u64)?;
            // The analyses turn the edges round, and keep a dozen numbers for each vertex.
            let own = 2 * edges.bytes() + 64 * vertices.len() as u64;
            budget.fit(game.bytes() + positions.bytes() + own, "the graph of the game")?;
        }
        Ok(true)
    }
}
