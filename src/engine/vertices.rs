//! The graph behind a game, and what its vertices are called.

use std::sync::Arc;

use super::loopy::{Digraph, Rows};
use crate::text::{brief, listed};
use crate::theory::{Component, Error, Number, Result, Setting};

/// The graph on which tokens move, for tables with a row for each vertex.
pub(crate) enum Vertices<'a> {
    /// Tokens slide along directed edges.
    Directed { graph: &'a Arc<Digraph>, numbering: &'a Numbering },
    /// A token moves along undirected edges, and never revisits a vertex.
    Undirected { neighbours: &'a Arc<Rows>, numbering: &'a Numbering },
}

/// How a file calls its vertices. Inside the program they count from 0.
#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    count: u32,
    first: u64,
    /// Present where the file gives no count, so that the vertices are those that it mentions.
    mentioned: Option<Arc<Mentioned>>,
}

#[derive(Debug)]
struct Mentioned {
    /// The number of each vertex, ascending. Empty if they leave no gap.
    numbers: Vec<u64>,
    /// The names of the last vertices, which the file does not call by numbers.
    names: Vec<String>,
    /// The places in `names`, in the order of the names.
    sorted: Vec<usize>,
}

impl Numbering {
    pub(crate) fn counting(count: u32, first: u64) -> Self {
        Self { count, first, mentioned: None }
    }

    /// The vertices with these ascending numbers, of which the last have `names`.
    pub(crate) fn of_mentioned(mut numbers: Vec<u64>, names: Vec<String>) -> Self {
        let (count, mut first) = (numbers.len() as u32, 1);
        if let [least, .., most] | [least @ most] = numbers[..]
            && most - least == u64::from(count) - 1
        {
            (first, numbers) = (least, Vec::new());
        }
        let mut sorted = Vec::from_iter(0..names.len());
        sorted.sort_by_key(|&place| &names[place]);
        Self { count, first, mentioned: Some(Arc::new(Mentioned { numbers, names, sorted })) }
    }

    pub(crate) fn count(&self) -> u32 {
        self.count
    }

    /// What a state that remembers vertices counts them from. Where the numbers have gaps, it goes by their order.
    pub(crate) fn first(&self) -> u64 {
        self.first
    }

    fn with_gaps(&self) -> Option<&[u64]> {
        self.mentioned.as_deref().map(|mentioned| &mentioned.numbers[..]).filter(|numbers| !numbers.is_empty())
    }

    /// The number that users know `vertex` by.
    pub(crate) fn number(&self, vertex: u32) -> u64 {
        self.with_gaps().map_or(u64::from(vertex) + self.first, |numbers| numbers[vertex as usize])
    }

    /// The name of `vertex`, if the file gives it one instead of a number.
    pub(crate) fn name(&self, vertex: u32) -> Option<&str> {
        let names = &self.mentioned.as_deref()?.names;
        Some(&names[(vertex as usize + names.len()).checked_sub(self.count as usize)?])
    }

    /// What the file calls `vertex`, safe to print.
    pub(crate) fn label(&self, vertex: u32) -> String {
        self.name(vertex).map_or_else(|| self.number(vertex).to_string(), |name| name.replace(char::is_control, " "))
    }

    /// The vertex with this number, if there is one.
    #[inline]
    pub(crate) fn find(&self, number: u64) -> Option<u32> {
        if let Some(numbers) = self.with_gaps() {
            return numbers.binary_search(&number).ok().map(|vertex| vertex as u32);
        }
        number.checked_sub(self.first).filter(|&vertex| vertex < self.count.into()).map(|vertex| vertex as u32)
    }

    /// The vertex with this number, or why there is none.
    pub(crate) fn vertex(&self, number: &Number) -> Result<u32> {
        number.to_u64().and_then(|number| self.find(number)).ok_or_else(|| self.out_of_range(number))
    }

    /// The vertex on which a token stands.
    pub(crate) fn of_token(&self, token: &Component) -> Result<u32> {
        self.vertex(&token.numbers()[0])
    }

    pub(crate) fn token(&self, vertex: u32) -> Component {
        Component::heap(self.number(vertex))
    }

    pub(crate) fn describe_slide(&self, from: &Component, to: &[Component]) -> Option<String> {
        let [from, to] = [from, to.first()?].map(|token| self.of_token(token).map(|vertex| self.label(vertex)));
        Some(format!("move from vertex {} to vertex {}", from.ok()?, to.ok()?))
    }

    /// `text` with numbers in place of the names of vertices, if any have names.
    pub(crate) fn with_numbers(&self, text: &str) -> Option<String> {
        let Mentioned { names, sorted, .. } = self.mentioned.as_deref().filter(|own| !own.names.is_empty())?;
        let number = |word: &str| {
            let place = sorted[sorted.binary_search_by_key(&word, |&place| &names[place]).ok()?];
            Some(self.number(self.count - (names.len() - place) as u32).to_string())
        };
        // A name may hold any of the separators, so the longest pieces are tried first.
        fn replaced(text: &str, separators: &[&str], number: &dyn Fn(&str) -> Option<String>) -> String {
            number(text.trim()).unwrap_or_else(|| match separators {
                [] => text.to_owned(),
                [separator, finer @ ..] => {
                    Vec::from_iter(text.split(separator).map(|piece| replaced(piece, finer, number))).join(separator)
                }
            })
        }
        Some(replaced(text, &["+", ",", "\n", " ", "-"], &number))
    }

    #[cold]
    pub(crate) fn out_of_range(&self, number: &Number) -> Error {
        let range = match self.count.checked_sub(1) {
            None => "the graph has no vertices".to_owned(),
            Some(_) if self.mentioned.is_some() => {
                format!(
                    "the file has the vertices {}",
                    listed((0..self.count).map(|vertex| self.label(vertex)), 8, ", ")
                )
            }
            Some(last) => format!("the vertices run from {} to {}", self.first, self.number(last)),
        };
        let error = Error::input(format!("vertex {} is out of range: {range}", brief(number)));
        let hint = match self.first {
            _ if self.mentioned.is_some() => return error,
            1 if number.is_zero() => "if the vertices are numbered from 0, say so",
            0 if *number == u64::from(self.count) => "if the vertices are numbered from 1, leave out the option",
            _ => return error,
        };
        error.with_hint(hint).with_setting(Setting::ZeroBased)
    }
}
