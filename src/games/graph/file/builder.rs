//! What the readers of all layouts share: the text, and a graph that grows within the budget.

use std::fmt::Display;

use hashbrown::HashMap;

use super::{Direction, GraphFile};
use crate::engine::vertices::Numbering;
use crate::text::{plural, quoted};
use crate::theory::{Budget, Error, ErrorKind, Meter, Result};

pub(super) type Edge = (u32, u32);

/// The most vertices, and the most edges. Both ends of every edge can then be counted in 32 bits.
const LARGEST: u64 = 2_000_000_000;

pub(super) struct Graph {
    pub(super) file: GraphFile,
    pub(super) direction: Direction,
}

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    /// The number of the first vertex, in a layout that counts them.
    pub(super) first: u64,
    pub(super) budget: &'a Budget,
}

pub(super) const PUNCTUATION: [char; 10] = [',', '，', ';', '"', '(', ')', '[', ']', ' ', '\t'];

/// What a spreadsheet shows for a formula that failed, which must not pass for a comment.
const FAILED_CELLS: [&str; 6] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"];

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(PUNCTUATION).filter(|word| !["", "-", "--", "->", "→"].contains(word))
}

pub(super) fn on_line(line: usize) -> impl Fn(Error) -> Error {
    move |error| if error.kind() == ErrorKind::Input { error.at(format_args!("line {line}")) } else { error }
}

pub(super) fn number(word: &str, what: impl Display) -> Result<u64> {
    word.parse().map_err(|_| Error::input(format!("expected {what}, but found {}", quoted(word))))
}

/// Refuses more vertices or edges than a graph may have.
pub(super) fn size(size: u64, what: &str) -> Result<u32> {
    if size > LARGEST {
        return Err(Error::input(format!("a graph may have up to 2,000,000,000 {what}, not {size}")));
    }
    Ok(size as u32)
}

impl<'a> Source<'a> {
    /// Each line with its number, up to any comment. A line that is only a comment is left out.
    pub(super) fn all_lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        (1..).zip(self.text.lines()).filter_map(|(number, line)| {
            let starts_word = |at: usize| line[..at].chars().next_back().is_none_or(|before| !before.is_alphabetic());
            if FAILED_CELLS.iter().any(|cell| line.contains(cell)) {
                return Some((number, line.trim()));
            }
            let marks = ["#", "%", "//"].into_iter().filter_map(|mark| line.find(mark).filter(|&at| starts_word(at)));
            match marks.min() {
                Some(at) => Some((number, line[..at].trim())).filter(|(_, line)| !line.is_empty()),
                None => Some((number, line.trim())),
            }
        })
    }

    /// The same without empty lines.
    pub(super) fn lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.all_lines().filter(|(_, line)| words(line).next().is_some())
    }

    /// The text without comments and punctuation, with each word still on its line.
    pub(super) fn bare_numbers(self) -> String {
        let (mut text, mut current) = (String::with_capacity(self.text.len()), 1);
        for (number, line) in self.lines() {
            text.extend(std::iter::repeat_n('\n', number - current));
            text.extend(words(line).flat_map(|word| [word, " "]));
            current = number;
        }
        text
    }

    /// Whether each line has two words, as `n m` and edges do.
    pub(super) fn has_pairs(self) -> bool {
        self.lines().all(|(_, line)| words(line).count() == 2)
    }
}

/// The edges that have been read. A count in a file is not trusted with an allocation: it may be what is wrong.
pub(super) struct Edges<'a> {
    pub(super) list: Vec<Edge>,
    budget: &'a Budget,
    meter: Meter<'a>,
    /// How many the file promises, which keeps the last allocation tight.
    promised: usize,
}

impl<'a> Edges<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self::expecting(0, budget)
    }

    pub(super) fn expecting(promised: u32, budget: &'a Budget) -> Self {
        Self { list: Vec::new(), budget, meter: budget.meter(), promised: promised as usize }
    }

    #[inline]
    pub(super) fn push(&mut self, edge: Edge) -> Result<()> {
        let count = self.list.len();
        self.meter.spend(4).map_err(|error| error.after(format_args!("{} were read", plural(count as u64, "edge"))))?;
        if count == self.list.capacity() {
            let room = if count < self.promised { self.promised } else { LARGEST as usize } - count;
            size(count as u64 + 1, "edges")?;
            let more = count.max(1024).min(room);
            self.budget.fit(8 * (count + more) as u64, "the graph")?;
            self.list.reserve_exact(more);
        }
        self.list.push(edge);
        Ok(())
    }

    pub(super) fn finish(self, numbering: Numbering, direction: Direction) -> Graph {
        Graph { file: GraphFile { numbering, edges: self.list }, direction }
    }
}

/// Makes one undirected edge of each pair of opposite arrows. Returns an arrow that has no opposite, if there is one.
pub(super) fn merge_opposites(edges: &mut Vec<Edge>) -> Option<Edge> {
    let ends = |&(a, b): &Edge| (a.min(b), a.max(b));
    edges.sort_unstable_by_key(ends);
    let (mut one_way, mut start, mut kept) = (None, 0, 0);
    while let Some(&edge) = edges.get(start) {
        let parallel = edges[start..].iter().take_while(|other| ends(other) == ends(&edge));
        let (all, same_way) = (parallel.clone().count(), parallel.filter(|&&other| other == edge).count());
        one_way = one_way.or((same_way == all && edge.0 != edge.1).then_some(edge));
        let count = same_way.max(all - same_way);
        edges[kept..kept + count].fill(edge);
        (start, kept) = (start + all, kept + count);
    }
    edges.truncate(kept);
    one_way
}

/// The vertices of a file that gives no count, in the order in which it mentions them.
#[derive(Default)]
pub(super) struct Mentions {
    numbers: HashMap<u64, u32>,
    names: HashMap<String, u32>,
    bytes: u64,
}

impl Mentions {
    pub(super) fn vertex(&mut self, word: &str, budget: &Budget) -> Result<u32> {
        let next = (self.numbers.len() + self.names.len()) as u32;
        let vertex = match word.parse() {
            Ok(number) => *self.numbers.entry(number).or_insert(next),
            Err(_) => *self.names.entry_ref(word).or_insert(next),
        };
        if vertex == next {
            size(u64::from(next) + 1, "vertices")?;
            self.bytes += 96 + word.len() as u64;
            budget.fit(self.bytes, "the graph")?;
        }
        Ok(vertex)
    }

    /// Numbers keep their order. Names get the numbers after them, in the order in which they first came.
    pub(super) fn finish(self, mut edges: Edges<'_>, direction: Direction) -> Result<Graph> {
        let (mut numbered, mut named) = (Vec::from_iter(self.numbers), Vec::from_iter(self.names));
        numbered.sort_unstable();
        named.sort_unstable_by_key(|(_, mention)| *mention);
        let mut vertices = vec![0; numbered.len() + named.len()];
        let mentions = numbered.iter().map(|vertex| vertex.1).chain(named.iter().map(|vertex| vertex.1));
        (0..).zip(mentions).for_each(|(vertex, mention)| vertices[mention as usize] = vertex);
        edges.list.iter_mut().for_each(|edge| *edge = (vertices[edge.0 as usize], vertices[edge.1 as usize]));

        let last = numbered.last().map_or(0, |vertex| vertex.0);
        let no_room = || Error::input(format!("no numbers are left for the named vertices after vertex {last}"));
        let end = last.checked_add(named.len() as u64).ok_or_else(no_room)?;
        let numbers = numbered.iter().map(|vertex| vertex.0).chain((last..end).map(|before| before + 1)).collect();
        let names = named.into_iter().map(|vertex| vertex.0).collect();
        Ok(edges.finish(Numbering::of_mentioned(numbers, names), direction))
    }
}
