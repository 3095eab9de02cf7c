//! Trees and graphs of varied shapes, on vertices counted from 0.

use foldhash::{HashMap, HashSet};

use super::source::pairs;
use crate::judge::generate::Random;
use crate::rules::ReadEdges;

type Edges = Vec<(usize, usize)>;

/// The tree that has this Prüfer sequence, in linear time.
pub(super) fn from_pruefer(sequence: &[usize], vertices: usize) -> Edges {
    let mut degrees = vec![1; vertices];
    sequence.iter().for_each(|&vertex| degrees[vertex] += 1);
    let mut edges = Vec::new();
    let (mut scanned, mut freed) = (0, None);
    for &parent in sequence.iter().chain(&[vertices.saturating_sub(1)]).take(vertices.saturating_sub(1)) {
        let leaf = freed.take().unwrap_or_else(|| {
            while degrees[scanned] != 1 {
                scanned += 1;
            }
            scanned += 1;
            scanned - 1
        });
        edges.push((leaf.min(parent), leaf.max(parent)));
        degrees[parent] -= 1;
        freed = Some(parent).filter(|&parent| degrees[parent] == 1 && parent < scanned);
    }
    edges
}

fn plain_tree(habit: &mut Random, random: &mut Random, vertices: usize) -> Edges {
    let shape = habit.index(11);
    if shape < 2 {
        let sequence: Vec<usize> = (2..vertices).map(|_| random.index(vertices)).collect();
        return from_pruefer(&sequence, vertices);
    }
    let (branches, spine) = (random.spread(2, 12) as usize, 1 + random.index(vertices));
    let mut parent = |vertex: usize| match shape {
        2 | 3 => vertex - 1,
        4 => 0,
        5 => (vertex - 1) / branches,
        // A caterpillar, a broom and a spider.
        6 => {
            if vertex < spine {
                vertex - 1
            } else {
                random.index(spine)
            }
        }
        7 => vertex.min(spine) - 1,
        8 => vertex.saturating_sub(branches),
        9 => vertex - 1 - random.index(vertex.min(branches)),
        _ => random.index(vertex),
    };
    (1..vertices).map(|vertex| (parent(vertex), vertex)).collect()
}

/// Renames the vertices, and perhaps reorders and turns the edges. An acyclic graph stays so.
fn disguised(habit: &mut Random, random: &mut Random, mut edges: Edges, call: &ReadEdges) -> Edges {
    let (naming, turning) = (habit.index(4), habit.index(3));
    // A shuffle of only those vertices that the edges use, since there may be far more of the others.
    let (mut names, mut moved) = (HashMap::default(), HashMap::default());
    if naming == 1 {
        names.insert(0, 0);
    }
    let mut name = |vertex: usize| {
        let used = names.len();
        *names.entry(vertex).or_insert_with(|| {
            let slot = used + random.index(call.vertices - used);
            let displaced = moved.get(&used).copied().unwrap_or(used);
            moved.insert(slot, displaced).unwrap_or(slot)
        })
    };
    if naming > 0 {
        edges.iter_mut().for_each(|edge| *edge = (name(edge.0), name(edge.1)));
        random.shuffle(&mut edges);
    }
    for (from, to) in edges.iter_mut().filter(|_| !call.acyclic) {
        if (turning == 1 && from > to) || (turning == 2 && random.one_in(2)) {
            std::mem::swap(from, to);
        }
    }
    edges
}

/// `habit` decides the shape, in the same way for every size.
pub(super) fn tree((habit, random): (&mut Random, &mut Random), call: &ReadEdges) -> Edges {
    let edges = plain_tree(habit, random, call.vertices);
    disguised(habit, random, edges, call)
}

/// Disjoint cycles through every vertex.
fn cycles(random: &mut Random, vertices: usize) -> Edges {
    let longest = random.spread(3, vertices as u64);
    let mut edges = Vec::new();
    while edges.len() < vertices {
        let start = edges.len();
        let end = start + random.between(3, longest) as usize;
        let end = if end + 3 > vertices { vertices } else { end };
        edges.extend((start + 1..end).map(|vertex| (vertex - 1, vertex)));
        edges.push((start, end - 1));
    }
    edges
}

/// A simple graph, which must have room for its edges.
pub(super) fn graph((habit, random): (&mut Random, &mut Random), call: &ReadEdges) -> Edges {
    let &ReadEdges { vertices, edges: count, .. } = call;
    if count == 0 {
        return Vec::new();
    }
    let (shape, groups) = (habit.index(12), habit.spread(2, 8) as usize);
    let touched = vertices.min(count + 1);
    let mut edges = match shape {
        0..=3 => plain_tree(habit, random, touched),
        4 | 5 if vertices.min(count) >= 3 => cycles(random, vertices.min(count)),
        // The path keeps the bipartite graph connected.
        6 => (1..touched).map(|vertex| (vertex - 1, vertex)).collect(),
        _ => Vec::new(),
    };
    let mut taken: HashSet<(usize, usize)> = edges.iter().copied().collect();
    let mut add = |edges: &mut Edges, from: usize, to: usize| {
        let edge = (from.min(to), from.max(to));
        if from != to && edge.1 < vertices && edges.len() < count && taken.insert(edge) {
            edges.push(edge);
        }
    };
    let near = 2 * count.div_ceil(vertices) + groups;
    for _ in 0..8 * count + 40 {
        if edges.len() == count {
            break;
        }
        let (from, other) = (random.index(vertices), random.index(vertices));
        let to = match shape {
            // Short edges, which make long paths.
            3 | 7 => from + 1 + random.index(near),
            // Between the even vertices and the odd ones.
            6 => (other & !1) | (!from & 1),
            // Within one of several components.
            8 | 9 => other - other % groups + from % groups,
            _ => other,
        };
        add(&mut edges, from, to);
    }
    if pairs(vertices) > 4 * count as u128 {
        while edges.len() < count {
            add(&mut edges, random.index(vertices), random.index(vertices));
        }
    } else if edges.len() < count {
        let mut all: Edges = (1..vertices).flat_map(|to| (0..to).map(move |from| (from, to))).collect();
        random.shuffle(&mut all);
        all.into_iter().for_each(|(from, to)| add(&mut edges, from, to));
    }
    disguised(habit, random, edges, call)
}
