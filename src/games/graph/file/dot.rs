//! The DOT language of Graphviz. Vertices and edges are kept, and all that says how to draw them is passed over.

use hashbrown::HashMap;

use super::Direction;
use super::builder::{Edges, Graph, Mentions, Source, on_line};
use crate::text::quoted;
use crate::theory::{Error, Result};

/// Subgraphs nest no deeper, which bounds the recursion.
const DEEPEST: usize = 100;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SYMBOLS: [&str; 11] = ["->", "--", "{", "}", "[", "]", ";", ",", ":", "=", "+"];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Token {
    /// A keyword or a symbol.
    Fixed(&'static str),
    Name(String),
    End,
}

struct Parser<'a> {
    source: Source<'a>,
    /// The text after `token`, and the same from `token` on.
    rest: &'a str,
    from_token: &'a str,
    token: Token,
    edge_symbol: &'static str,
    mentions: Mentions,
    edges: Edges<'a>,
    /// The vertices of each subgraph that has a name, since it can be opened again.
    subgraphs: HashMap<String, Vec<u32>>,
}

pub(super) fn parse(source: Source<'_>) -> Result<Graph> {
    let mut parser = Parser {
        source,
        rest: source.text,
        from_token: source.text,
        token: Token::End,
        edge_symbol: "--",
        mentions: Mentions::default(),
        edges: Edges::new(source.budget),
        subgraphs: HashMap::new(),
    };
    let direction = parser.graph().map_err(|error| {
        let read = &source.text[..source.text.len() - parser.from_token.len()];
        let read = if parser.from_token.is_empty() { read.trim_end() } else { read };
        on_line(1 + read.matches('\n').count())(error)
    })?;
    parser.mentions.finish(parser.edges, direction)
}

fn unclosed(what: &str) -> Error {
    Error::input(format!("this {what} is never closed"))
}

/// The content of the string whose opening quote came before `text`, and what follows it.
fn string(text: &str) -> Result<(String, &str)> {
    let (mut content, mut characters) = (String::new(), text.chars());
    loop {
        match characters.next().ok_or_else(|| unclosed("string"))? {
            '"' => return Ok((content, characters.as_str())),
            '\\' => match characters.next().ok_or_else(|| unclosed("string"))? {
                '"' => content.push('"'),
                '\n' => {}
                other => content.extend(['\\', other]),
            },
            other => content.push(other),
        }
    }
}

/// The same for HTML between `<` and its matching `>`.
fn html(text: &str) -> Result<(String, &str)> {
    let mut depth = 1;
    let end = text.find(|character| {
        depth += i64::from(character == '<') - i64::from(character == '>');
        depth == 0
    });
    end.map(|end| (text[..end].to_owned(), &text[end + 1..])).ok_or_else(|| unclosed("`<`"))
}

impl Parser<'_> {
    fn skip_comments(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_start();
            self.from_token = self.rest;
            if let Some(comment) = self.rest.strip_prefix("/*") {
                self.rest = comment.split_once("*/").ok_or_else(|| unclosed("comment"))?.1;
            } else if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.rest = self.rest.split_once('\n').map_or("", |(_, after)| after);
            } else {
                return Ok(());
            }
        }
    }

    fn advance(&mut self) -> Result<()> {
        self.skip_comments()?;
        let text = self.rest;
        let name = |(name, rest)| (Token::Name(name), rest);
        (self.token, self.rest) = match (SYMBOLS.iter().find(|&symbol| text.starts_with(symbol)), text.chars().next()) {
            (_, None) => (Token::End, text),
            (Some(symbol), _) => (Token::Fixed(symbol), &text[symbol.len()..]),
            (_, Some('"')) => name(string(&text[1..])?),
            (_, Some('<')) => name(html(&text[1..])?),
            (_, Some(first)) => {
                let is_in_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter) || !letter.is_ascii();
                let after = text[usize::from(first == '-')..].trim_start_matches(is_in_word);
                let word = &text[..text.len() - after.len()];
                if word.is_empty() || word == "-" {
                    return Err(Error::input(format!("{} has no meaning here", quoted(&first.to_string()))));
                }
                let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
                (keyword.map_or_else(|| Token::Name(word.to_owned()), Token::Fixed), after)
            }
        };
        Ok(())
    }

    fn is_at(&self, symbol: &'static str) -> bool {
        self.token == Token::Fixed(symbol)
    }

    fn accept(&mut self, symbol: &'static str) -> Result<bool> {
        if self.is_at(symbol) { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expected(&self, what: &str) -> Error {
        Error::input(match &self.token {
            Token::Fixed(found) => format!("expected {what}, but found `{found}`"),
            Token::Name(found) => format!("expected {what}, but found {}", quoted(found)),
            Token::End => format!("expected {what}, but the file ends"),
        })
    }

    fn require(&mut self, symbol: &'static str) -> Result<()> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// A name, whose pieces may be joined by `+`.
    fn name(&mut self, what: &str) -> Result<String> {
        let mut name = String::new();
        loop {
            let Token::Name(piece) = &self.token else { return Err(self.expected(what)) };
            name += piece;
            self.advance()?;
            if !self.accept("+")? {
                return Ok(name);
            }
        }
    }

    fn optional_name(&mut self) -> Result<Option<String>> {
        matches!(self.token, Token::Name(_)).then(|| self.name("a name")).transpose()
    }

    fn graph(&mut self) -> Result<Direction> {
        self.advance()?;
        let (is_strict, is_directed) = (self.accept("strict")?, self.accept("digraph")?);
        if !is_directed && !self.accept("graph")? {
            return Err(self.expected("`graph` or `digraph`"));
        }
        self.edge_symbol = if is_directed { "->" } else { "--" };
        self.optional_name()?;
        self.block(0)?;
        self.accept(";")?;
        if self.token != Token::End {
            return Err(self.expected("the end of the file after one graph"));
        }
        if is_strict {
            let key = |&(a, b): &(u32, u32)| if is_directed { (a, b) } else { (a.min(b), a.max(b)) };
            self.edges.list.sort_unstable_by_key(key);
            self.edges.list.dedup_by_key(|edge| key(edge));
        }
        Ok(if is_directed { Direction::Directed } else { Direction::Undirected })
    }

    /// Reads statements in braces. In a subgraph, it returns the vertices that they mention.
    fn block(&mut self, depth: usize) -> Result<Vec<u32>> {
        if depth > DEEPEST {
            return Err(Error::input(format!("subgraphs may nest at most {DEEPEST} deep")));
        }
        self.require("{")?;
        let mut members = Vec::new();
        while !self.accept("}")? {
            if !(self.accept(";")? || self.accept("graph")? || self.accept("node")? || self.accept("edge")?) {
                let mut tails = self.ends(depth)?;
                while self.accept(self.edge_symbol)? {
                    let heads = self.ends(depth)?;
                    for &tail in &tails {
                        heads.iter().try_for_each(|&head| self.edges.push((tail, head)))?;
                    }
                    members.append(&mut std::mem::replace(&mut tails, heads));
                }
                members.append(&mut tails);
            }
            if self.is_at("->") || self.is_at("--") {
                return Err(Error::input("a `digraph` joins vertices with `->`, and a `graph` with `--`"));
            }
            self.skip_attributes()?;
            if depth == 0 {
                members.clear();
            }
        }
        Ok(members)
    }

    /// The vertices at one end of an edge. A statement `name = value` has none.
    fn ends(&mut self, depth: usize) -> Result<Vec<u32>> {
        if self.accept("subgraph")? || self.is_at("{") {
            let name = self.optional_name()?;
            let mut members = self.block(depth + 1)?;
            members.extend(name.as_ref().and_then(|name| self.subgraphs.get(name)).into_iter().flatten());
            members.sort_unstable();
            members.dedup();
            self.subgraphs.extend(name.map(|name| (name, members.clone())));
            return Ok(members);
        }
        let mut vertices = Vec::new();
        while vertices.is_empty() || self.accept(",")? {
            let name = self.name("a vertex or `}`")?;
            if self.accept("=")? {
                return self.name("a value").map(|_| vertices);
            }
            vertices.push(self.mentions.vertex(&name, self.source.budget)?);
            while self.accept(":")? {
                self.name("a port")?;
            }
        }
        Ok(vertices)
    }

    fn skip_attributes(&mut self) -> Result<()> {
        while self.accept("[")? {
            while !self.accept("]")? {
                match self.token {
                    Token::End | Token::Fixed("[" | "{" | "}" | "->" | "--") => return Err(self.expected("`]`")),
                    _ => self.advance()?,
                }
            }
        }
        Ok(())
    }
}
