//! The layouts in which a line is an edge, or the neighbours of a vertex.

use hashbrown::HashSet;

use super::Direction;
use super::builder::{Edges, Graph, Mentions, PUNCTUATION, Source, merge_opposites, number, on_line, size, words};
use crate::engine::vertices::Numbering;
use crate::text::{plural, quoted};
use crate::theory::{Error, Result};

/// What spreadsheets and graph programs put above the two ends of an edge.
const HEADINGS: [[&str; 2]; 9] = [
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["from", "to"],
    ["tail", "head"],
    ["parent", "child"],
    ["node1", "node2"],
    ["起点", "终点"],
    ["源", "目标"],
];

fn is_number(word: &str) -> bool {
    word.parse::<u64>().is_ok()
}

/// Vertices that are all numbers or all names, so that a mistyped number does not pass for a new vertex.
struct Vertices<'a> {
    source: Source<'a>,
    mentions: Mentions,
    are_numbers: Option<bool>,
}

impl<'a> Vertices<'a> {
    fn new(source: Source<'a>) -> Self {
        Self { source, mentions: Mentions::default(), are_numbers: None }
    }

    fn find(&mut self, word: &str) -> Result<u32> {
        let looks_numeric = word.contains(|digit: char| digit.is_ascii_digit()) && word.parse::<f64>().is_ok();
        // Spreadsheets write whole numbers with a point.
        let word = word.strip_suffix(".0").filter(|_| looks_numeric).unwrap_or(word);
        if *self.are_numbers.get_or_insert(looks_numeric) {
            number(word, "the number of a vertex")?;
        } else if looks_numeric {
            return Err(Error::input(format!("{} is a number, but the vertex before it has a name", quoted(word))));
        } else if word.contains(['{', '}', ':', '=']) || word.starts_with('#') {
            return Err(Error::input(format!("expected the name of a vertex, but found {}", quoted(word))));
        }
        self.mentions.vertex(word, self.source.budget)
    }

    fn finish(self, edges: Edges<'_>, direction: Direction) -> Result<Graph> {
        if self.are_numbers.is_none() {
            return Err(Error::input("expected a vertex, but the file has none"));
        }
        self.mentions.finish(edges, direction)
    }
}

/// The columns of an edge, without the attributes that NetworkX puts in braces.
fn columns(line: &str) -> Vec<&str> {
    let line = line.split('{').next().unwrap_or_default().trim_end_matches(PUNCTUATION);
    // Between commas or tabs, a name may hold spaces.
    let cells = Vec::from_iter(line.split([',', '，', ';', '\t']).map(|cell| cell.trim_matches(PUNCTUATION)));
    if cells.len() > 1 && line.contains(char::is_alphabetic) { cells } else { words(line).collect() }
}

/// The columns that hold the two ends, if `line` is one of the usual headings.
fn headed_columns(line: &str) -> Option<[usize; 2]> {
    let titles = columns(line);
    let find = |title: &str| titles.iter().position(|own| own.to_lowercase() == title);
    HEADINGS.iter().find_map(|[from, to]| Some([find(from)?, find(to)?]))
}

pub(super) fn edges(source: Source<'_>) -> Result<Graph> {
    // Above numbers, any words are a title. Above names, only the usual headings are.
    let top = || source.lines().map(|(_, line)| line).take(4);
    let heading = top().enumerate().find_map(|(place, line)| Some((place + 1, headed_columns(line)?)));
    let first_number = || top().position(|line| columns(line).into_iter().take(2).any(is_number));
    let (skipped, [from, to]) = heading.unwrap_or_else(|| (first_number().unwrap_or(0), [0, 1]));

    let (mut vertices, mut edges, mut width) = (Vertices::new(source), Edges::new(source.budget), None);
    for (place, line) in source.lines().skip(skipped) {
        let columns = columns(line);
        let end = |column: usize| columns.get(column).filter(|cell| !cell.is_empty());
        let mut add = || match (end(from), end(to), *width.get_or_insert(columns.len())) {
            (Some(a), Some(b), width) if width == columns.len() => edges.push((vertices.find(a)?, vertices.find(b)?)),
            (Some(_), Some(_), width) => {
                let found = columns.len();
                Err(Error::input(format!("expected {width} columns as on the lines above, but found {found}")))
            }
            _ => Err(Error::input(format!("expected the two ends of an edge, but found {}", quoted(line)))),
        };
        add().map_err(on_line(place))?;
    }
    vertices.finish(edges, Direction::Unsaid)
}

pub(super) fn adjacency(source: Source<'_>) -> Result<Graph> {
    let (mut vertices, mut edges, mut listed) = (Vertices::new(source), Edges::new(source.budget), HashSet::new());
    let mut lines = source.lines().peekable();
    // Where a colon follows each vertex, a first line without one can only be the counts.
    let has_colons = lines.clone().nth(1).is_some_and(|(_, line)| line.contains([':', '：']));
    let counts = lines.next_if(|(_, line)| has_colons && words(line).count() <= 2 && words(line).all(is_number));
    for (place, line) in lines {
        let mut add = || {
            let mut words = line.splitn(2, [':', '：']).flat_map(words);
            let own = words.next().ok_or_else(|| Error::input("expected a vertex before the colon"))?;
            let from = vertices.find(own)?;
            if !listed.insert(from) {
                return Err(Error::input(format!("vertex {} already has a list", quoted(own))));
            }
            words.try_for_each(|to| edges.push((from, vertices.find(to)?)))
        };
        add().map_err(on_line(place))?;
    }
    let graph = vertices.finish(edges, Direction::Listed)?;
    let found = graph.file.numbering.count();
    match counts.and_then(|(place, line)| Some((place, words(line).next()?.parse::<u64>().ok()?))) {
        Some((place, promised)) if promised != u64::from(found) => {
            Err(on_line(place)(Error::input(format!("this promises {promised} vertices, but the lists have {found}"))))
        }
        _ => Ok(graph),
    }
}

pub(super) fn rows(source: Source<'_>) -> Result<Graph> {
    let mut lines = source.all_lines().skip_while(|(_, line)| line.is_empty());
    let (start, header) = lines.next().unwrap_or((1, ""));
    let counts = || match words(header).map(|word| number(word, "a count")).collect::<Result<Vec<_>>>()?[..] {
        [vertices] => Ok((size(vertices, "vertices")?, None)),
        // A third number tells METIS that there are weights, unless it is 0.
        [vertices, edges] | [vertices, edges, 0] => Ok((size(vertices, "vertices")?, Some(edges))),
        _ => Err(Error::input(format!("expected `n` or `n m`, but found {}", quoted(header)))),
    };
    let (count, promised) = counts().map_err(on_line(start))?;
    let (numbering, mut edges) = (Numbering::counting(count, source.first), Edges::new(source.budget));
    for (from, (place, line)) in (0..).zip(lines) {
        let add = |word: &str| {
            if from >= count {
                return Err(Error::input(format!(
                    "expected the end of the file after {}",
                    plural(count.into(), "row")
                )));
            }
            edges.push((from, numbering.vertex(&number(word, "a neighbour")?.into())?))
        };
        words(line).try_for_each(add).map_err(on_line(place))?;
    }
    match (promised, edges.list.len() as u64) {
        (Some(promised), found) if promised != found => {
            merge_opposites(&mut edges.list);
            if edges.list.len() as u64 == promised {
                return Ok(edges.finish(numbering, Direction::Undirected));
            }
            let message = format!("this promises {}, but the rows have {}", plural(promised, "edge"), edges.list.len());
            Err(on_line(start)(Error::input(message)))
        }
        _ => Ok(edges.finish(numbering, Direction::Listed)),
    }
}

pub(super) fn matrix(source: Source<'_>) -> Result<Graph> {
    let mut lines = source.lines();
    let total = lines.clone().count();
    let has_count = lines.clone().next().is_some_and(|(_, line)| total > 1 && line == (total - 1).to_string());
    if has_count {
        lines.next();
    }
    let count = size((total - usize::from(has_count)) as u64, "vertices")?;
    let mut edges = Edges::new(source.budget);
    for (from, (place, line)) in (0..).zip(lines) {
        let cells = words(line).flat_map(str::bytes);
        if cells.clone().count() != count as usize || !cells.clone().all(|cell| matches!(cell, b'0' | b'1')) {
            let message = format!("expected a row of {count} digits that are 0 or 1, but found {}", quoted(line));
            return Err(on_line(place)(Error::input(message)));
        }
        (0..).zip(cells).filter(|(_, cell)| *cell == b'1').try_for_each(|(to, _)| edges.push((from, to)))?;
    }
    Ok(edges.finish(Numbering::counting(count, source.first), Direction::Listed))
}
