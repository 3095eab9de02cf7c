//! The readers over a judge's input. They refuse whatever breaks a bound, and name its line.

use std::fmt::Display;
use std::io::{Read, Write};

use hashbrown::{HashMap, HashSet};

use crate::rules::{Failure, More, ReadEdges, ReadInteger, ReadList, ReadWord, Readers, Script, Site};
use crate::text::{Tokens, decode, plural, quoted, signed};
use crate::theory::{Error, ErrorKind, Result};

const FLUSH_AT: usize = 1 << 16;

pub(crate) struct Input<'a> {
    tokens: Tokens<&'a mut dyn Read>,
    out: &'a mut dyn Write,
    printed: Vec<u8>,
    /// What each call with a `total` or a `most` has read so far.
    totals: Vec<(Site, i128)>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(input: &'a mut dyn Read, out: &'a mut dyn Write) -> Self {
        Self { tokens: Tokens::new(input), out, printed: Vec::new(), totals: Vec::new() }
    }

    /// Ends a run of `main`: writes the rest of its output, words its failure, and refuses input that is left over.
    pub(crate) fn finish(mut self, run: Result<(), Failure>, script: &Script) -> Result<()> {
        let flushed = self.flush();
        let (error, site, what) = match run {
            Ok(()) => return flushed.and_then(|()| self.expect_end()),
            Err(Failure::Reader(site, error)) if error.kind() == ErrorKind::Input => (error, site, "it is read here"),
            Err(Failure::Assertion(site, _)) => {
                (self.error("the input up to here breaks a guarantee"), site, "this does not hold")
            }
            Err(failure) => {
                return Err(failure
                    .into_error()
                    .after(format_args!("the input was read up to line {}", self.tokens.line())));
            }
        };
        let pointed = script.point(site, what);
        let worded = Error::input(format!("{error}\n{pointed}")).with_advice_of(&error);
        Err(pointed.span().cloned().into_iter().fold(worded, Error::with_span))
    }

    fn expect_end(&mut self) -> Result<()> {
        let Some(word) = self.tokens.word(0)?.map(shown) else { return Ok(()) };
        Err(self.error(format_args!("`main` has ended, but the input goes on with {word}")).with_hint(
            "if the input holds several cases, read them in a loop: `for _ in range(read(1, 100)):` or `while more():`",
        ))
    }

    fn flush(&mut self) -> Result<()> {
        let written = self.out.write_all(&self.printed).and_then(|()| self.out.flush());
        self.printed.clear();
        written.map_err(|error| Error::from(error).at("cannot write the answers"))
    }

    /// Whoever writes the input may be waiting for the answers so far.
    fn flush_before_waiting(&mut self) -> Result<()> {
        if !self.printed.is_empty() && self.tokens.is_drained() { self.flush() } else { Ok(()) }
    }

    #[cold]
    fn error(&self, message: impl Display) -> Error {
        Error::input(format!("line {}: {message}", self.tokens.line()))
    }

    /// A number between two bounds. `what` names it for messages.
    #[inline]
    fn number(&mut self, low: i64, high: i64, what: &dyn Display) -> Result<i64> {
        match self.tokens.short_number() {
            Some(number) if (low..=high).contains(&number) => Ok(number),
            Some(number) => Err(self.out_of_bounds(number, number < low, low, high, what)),
            None => self.unusual_number(low, high, what),
        }
    }

    #[cold]
    fn unusual_number(&mut self, low: i64, high: i64, what: &dyn Display) -> Result<i64> {
        self.flush_before_waiting()?;
        let Some((number, word)) = self.tokens.word(0)?.map(|word| (signed(word), shown(word))) else {
            return Err(self.error(format_args!("expected {what} from {low} to {high}, but the input ends")));
        };
        match number {
            Some(number) if (low.into()..=high.into()).contains(&number) => Ok(number as i64),
            Some(number) => Err(self.out_of_bounds(word.trim_matches('`'), number < low.into(), low, high, what)),
            None => {
                Err(self.error(format_args!("expected {what} from {low} to {high}, but {word} is not a whole number")))
            }
        }
    }

    #[cold]
    fn out_of_bounds(&self, number: impl Display, is_low: bool, low: i64, high: i64, what: &dyn Display) -> Error {
        let (side, bound) = if is_low { ("below", low) } else { ("above", high) };
        self.error(format_args!("expected {what} from {low} to {high}, but {number} is {side} the bound {bound}"))
    }

    /// Adds to what `site` has read, and gives the sum if it is now above `most`.
    fn spend(&mut self, site: Site, amount: i64, most: Option<i64>) -> Option<(i128, i64)> {
        let most = most?;
        let place = self.totals.iter().position(|total| total.0 == site).unwrap_or_else(|| {
            self.totals.push((site, 0));
            self.totals.len() - 1
        });
        self.totals[place].1 += i128::from(amount);
        Some((self.totals[place].1, most)).filter(|&(sum, _)| sum > most.into())
    }

    fn edge(&mut self, call: &ReadEdges, place: usize) -> Result<(i64, i64)> {
        let last = call.first.saturating_add(call.vertices as i64 - 1);
        let what = std::fmt::from_fn(|out| write!(out, "a vertex of edge {} of {}", place + 1, call.edges));
        let (from, to) = (self.number(call.first, last, &what)?, self.number(call.first, last, &what)?);
        if from == to { Err(self.error(format_args!("the edge {from} {to} is a loop"))) } else { Ok((from, to)) }
    }
}

/// A word of the input, for a message.
fn shown(word: &[u8]) -> String {
    let word = &word[..word.len().min(400)];
    quoted(&str::from_utf8(word).map_or_else(|_| decode(word), str::to_owned))
}

/// A vertex on a cycle of directed edges, if there is one. Kahn's algorithm, in linear time.
fn on_a_cycle(edges: &[(i64, i64)]) -> Option<i64> {
    let mut places = HashMap::new();
    let mut place = |vertex: i64| {
        let next = places.len();
        *places.entry(vertex).or_insert(next)
    };
    let arcs: Vec<(usize, usize)> = edges.iter().map(|&(from, to)| (place(from), place(to))).collect();
    let (mut incoming, mut outgoing) = (vec![0_usize; places.len()], vec![Vec::new(); places.len()]);
    for &(from, to) in &arcs {
        incoming[to] += 1;
        outgoing[from].push(to);
    }
    let mut sources: Vec<usize> = (0..incoming.len()).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(source) = sources.pop() {
        for &to in &outgoing[source] {
            incoming[to] -= 1;
            sources.extend((incoming[to] == 0).then_some(to));
        }
    }
    // Each vertex that is left has a predecessor that is left too, so walking back for long enough ends on a cycle.
    let mut before = vec![0; incoming.len()];
    arcs.iter().filter(|arc| incoming[arc.0] > 0).for_each(|&(from, to)| before[to] = from);
    let left = incoming.iter().position(|&count| count > 0)?;
    let found = (0..before.len()).fold(left, |vertex, _| before[vertex]);
    places.into_iter().find(|&(_, place)| place == found).map(|(vertex, _)| vertex)
}

impl Readers for Input<'_> {
    fn integer(&mut self, call: &ReadInteger<'_>) -> Result<i64> {
        let number = self.number(call.low, call.high, &"a number")?;
        match self.spend(call.site, number, call.total) {
            Some((sum, most)) => {
                Err(self.error(format_args!("{number} brings the sum to {sum}, above the total of {most}")))
            }
            None => Ok(number),
        }
    }

    fn list(&mut self, call: &ReadList<'_>) -> Result<Vec<i64>> {
        let mut list: Vec<i64> = Vec::with_capacity(call.length);
        let mut seen = (call.distinct && !call.ascending).then(HashSet::new);
        for place in 0..call.length {
            let what = std::fmt::from_fn(|out| write!(out, "number {} of {}, which is", place + 1, call.length));
            let number = self.number(call.low, call.high, &what)?;
            let last = list.last().copied().filter(|_| call.ascending);
            if let Some(last) = last.filter(|&last| last > number) {
                return Err(self.error(format_args!("{number} follows {last}, but the numbers must ascend")));
            }
            if (call.distinct && last == Some(number)) || seen.as_mut().is_some_and(|seen| !seen.insert(number)) {
                return Err(self.error(format_args!("{number} comes twice, but the numbers must be distinct")));
            }
            list.push(number);
        }
        Ok(list)
    }

    fn word(&mut self, call: &ReadWord<'_>) -> Result<String> {
        let ReadWord { alphabet, shortest, longest, .. } = *call;
        let expected = std::fmt::from_fn(|out| match shortest == longest {
            true => write!(out, "expected a word of {}", plural(longest as u64, "letter")),
            false => write!(out, "expected a word of {shortest} to {longest} letters"),
        });
        self.flush_before_waiting()?;
        let Some(word) = self.tokens.word(longest.saturating_mul(4))? else {
            return Err(self.error(format_args!("{expected}, but the input ends")));
        };
        let word = str::from_utf8(word).map_or_else(|_| decode(word), str::to_owned);
        let mut allowed = [false; 128];
        alphabet.bytes().filter(u8::is_ascii).for_each(|letter| allowed[usize::from(letter)] = true);
        let is_allowed =
            |letter: char| allowed.get(letter as usize).copied().unwrap_or_else(|| alphabet.contains(letter));
        if let Some(odd) = word.chars().find(|&letter| !is_allowed(letter)) {
            let (odd, word, alphabet) = (quoted(&odd.to_string()), quoted(&word), quoted(alphabet));
            return Err(self.error(format_args!("{word} has the letter {odd}, which is not one of {alphabet}")));
        }
        let length = word.chars().count();
        if !(shortest..=longest).contains(&length) {
            let found = if length < shortest { format!("only {length}") } else { format!("more than {longest}") };
            return Err(self.error(format_args!("{expected}, but {} has {found}", quoted(&word))));
        }
        match self.spend(call.site, length as i64, call.total) {
            Some((sum, most)) => {
                Err(self.error(format_args!("this word brings the letters to {sum}, above the total of {most}")))
            }
            None => Ok(word),
        }
    }

    fn tree(&mut self, call: &ReadEdges) -> Result<Vec<(i64, i64)>> {
        let mut leaders: Vec<usize> = (0..call.vertices).collect();
        let mut edges = Vec::with_capacity(call.edges);
        for place in 0..call.edges {
            let (from, to) = self.edge(call, place)?;
            let [one, other] = [from, to].map(|vertex| {
                let mut vertex = (vertex - call.first) as usize;
                while leaders[vertex] != vertex {
                    leaders[vertex] = leaders[leaders[vertex]];
                    vertex = leaders[vertex];
                }
                vertex
            });
            if one == other {
                return Err(
                    self.error(format_args!("the edge {from} {to} closes a cycle, so these edges are not a tree"))
                );
            }
            leaders[one] = other;
            edges.push((from, to));
        }
        Ok(edges)
    }

    fn edges(&mut self, call: &ReadEdges) -> Result<Vec<(i64, i64)>> {
        let (mut edges, mut seen) = (Vec::with_capacity(call.edges), HashSet::with_capacity(call.edges));
        for place in 0..call.edges {
            let (from, to) = self.edge(call, place)?;
            if !seen.insert((from.min(to), from.max(to))) {
                return Err(self.error(format_args!("an earlier edge joins {from} and {to} already")));
            }
            edges.push((from, to));
        }
        match call.acyclic.then(|| on_a_cycle(&edges)).flatten() {
            Some(vertex) => {
                Err(self
                    .error(format_args!("the edges up to here must be acyclic, but a cycle passes through {vertex}")))
            }
            None => Ok(edges),
        }
    }

    fn more(&mut self, call: &More<'_>) -> Result<bool> {
        self.flush_before_waiting()?;
        if call.until.map_or(Ok(false), |until| self.tokens.skip(until))? || !self.tokens.has_more()? {
            return Ok(false);
        }
        let Some((_, most)) = self.spend(call.site, 1, call.most) else { return Ok(true) };
        self.tokens.word(0)?;
        Err(self.error(format_args!("another case begins, but the most is {most}")))
    }

    fn print(&mut self, text: &str) -> Result<()> {
        self.printed.extend_from_slice(text.as_bytes());
        if self.printed.len() >= FLUSH_AT { self.flush() } else { Ok(()) }
    }
}
