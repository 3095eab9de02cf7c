//! The words and numbers of a typed move, before they are compared with any legal one.

use crate::text::{plain, quoted, summands};
use crate::theory::{Action, Error, Number, Result};

const TAKING: [&str; 4] = ["take", "t", "remove", "-"];
const LEAVING: [&str; 9] = ["to", "leave", "leaving", "left", "into", "becomes", "->", "=", "→"];
const CHOOSING: [&str; 5] = ["from", "pile", "heap", "stair", "component"];
const FILLERS: [&str; 22] = [
    "and", "the", "it", "of", "on", "in", "at", "stone", "stones", "move", "slide", "split", "cut", "edge", "pick",
    "vertex", "cover", "eat", "row", "column", "turn", "play",
];

/// The numbers in the text of a move, sorted by the word before them.
#[derive(Clone, Default)]
pub(super) struct Instruction {
    pub(super) place: Option<Number>,
    pub(super) take: Vec<Number>,
    pub(super) leave: Option<Vec<Number>>,
    pub(super) bare: Vec<Number>,
}

pub(super) fn words(text: &str) -> Vec<String> {
    let class = |character: char| match character {
        '0'..='9' | '^' => 1,
        '-' | '>' | '=' | '→' => 2,
        _ => 3,
    };
    let text: String = text.trim_end_matches('.').to_lowercase().chars().map(plain).collect();
    let separators = [' ', ',', '，', '、', ':', '：', ';', '(', ')', '[', ']'];
    let mut words = Vec::new();
    for word in summands(&text).flat_map(|summand| summand.split(separators)) {
        if word.parse::<Number>().is_ok() {
            words.push(word.to_owned());
        } else {
            let characters: Vec<char> = word.chars().collect();
            words.extend(characters.chunk_by(|&a, &b| class(a) == class(b)).map(String::from_iter));
        }
    }
    words
}

impl Instruction {
    pub(super) fn read(text: &str, noun: &str) -> Result<Self> {
        let (mut instruction, mut choosing, mut taking) = (Self::default(), false, false);
        for word in words(text) {
            match word.as_str() {
                word if word.starts_with(|first: char| first.is_ascii_digit()) => {
                    let number = word.parse()?;
                    match &mut instruction.leave {
                        _ if std::mem::take(&mut choosing) => instruction.place = Some(number),
                        _ if taking => instruction.take.push(number),
                        Some(leave) => leave.push(number),
                        None => instruction.bare.push(number),
                    }
                }
                word if word == noun || CHOOSING.contains(&word) => choosing = true,
                word if TAKING.contains(&word) => taking = true,
                word if LEAVING.contains(&word) || word == "nothing" => {
                    taking = false;
                    instruction.leave.get_or_insert_default();
                }
                word if FILLERS.contains(&word) => {}
                word => return Err(Error::input(format!("{} is not part of a move", quoted(word)))),
            }
        }
        let leaves_nothing = text.contains("()") || words(text).iter().any(|word| word == "nothing");
        if instruction.take.is_empty() && instruction.leave.as_ref().is_some_and(Vec::is_empty) && !leaves_nothing {
            return Err(Error::input("that does not say what is left").with_hint("end it with numbers, or `nothing`"));
        }
        Ok(instruction)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.take.is_empty() && self.leave.is_none() && self.bare.is_empty()
    }

    /// The same, with the first bare number choosing the place.
    pub(super) fn placed(&self) -> Option<Self> {
        let (first, rest) = self.bare.split_first().filter(|_| self.place.is_none())?;
        Some(Self { place: Some(first.clone()), bare: rest.to_vec(), ..self.clone() })
            .filter(|instruction| !instruction.is_empty())
    }

    /// Whether the numbers name the edge, vertex or cells of a move.
    pub(super) fn names(&self, action: &Action) -> bool {
        let numbers = self.bare.iter().chain(&self.take).chain(self.leave.iter().flatten());
        let Some(numbers) = numbers.map(Number::to_u64).collect::<Option<Vec<u64>>>() else { return false };
        match *action {
            Action::Edge(a, b) => numbers == [a, b] || numbers == [b, a],
            Action::Vertex(vertex) => numbers == [vertex],
            Action::Cells(ref cells) => {
                let named = |&(row, column): &(u64, u64)| numbers.chunks(2).any(|pair| pair == [row, column]);
                numbers.len() == 2 * cells.len() && cells.iter().all(named)
            }
        }
    }
}
