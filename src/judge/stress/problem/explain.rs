//! Says what `main` asked on its way to one line of the output.

use std::cell::Cell;
use std::io;

use crate::judge::Problem;
use crate::judge::problem::input::Input;
use crate::rules::{
    Answer, Datum, More, Question, QuestionKind, ReadEdges, ReadInteger, ReadList, ReadWord, Readers, Script,
};
use crate::theory::{Budget, Outcome, Result};

/// A line that rests on more questions than this, or on a larger position, is not explained.
const MOST_QUESTIONS: usize = 3;
const LARGEST: usize = 60;

/// Counts the lines that `main` prints.
struct Counting<'a> {
    input: Input<'a>,
    lines: &'a Cell<usize>,
}

impl Readers for Counting<'_> {
    fn integer(&mut self, call: &ReadInteger<'_>) -> Result<i64> {
        self.input.integer(call)
    }

    fn list(&mut self, call: &ReadList<'_>) -> Result<Vec<i64>> {
        self.input.list(call)
    }

    fn word(&mut self, call: &ReadWord<'_>) -> Result<String> {
        self.input.word(call)
    }

    fn tree(&mut self, call: &ReadEdges) -> Result<Vec<(i64, i64)>> {
        self.input.tree(call)
    }

    fn edges(&mut self, call: &ReadEdges) -> Result<Vec<(i64, i64)>> {
        self.input.edges(call)
    }

    fn more(&mut self, call: &More<'_>) -> Result<bool> {
        self.input.more(call)
    }

    fn print(&mut self, text: &str) -> Result<()> {
        self.lines.set(self.lines.get() + text.matches('\n').count());
        Ok(())
    }
}

/// A sentence for each question that was asked after line `line` of the output began, counted from 0.
pub(super) fn questions_of_line(problem: &mut Problem, text: &str, line: usize) -> Result<Vec<String>> {
    let (mut bytes, mut sink, lines) = (text.as_bytes(), io::sink(), Cell::new(0));
    let mut readers = Counting { input: Input::new(&mut bytes, &mut sink), lines: &lines };
    let mut sentences = Vec::new();
    let mut answerer = |question: &Question, script: &mut Script, budget: &Budget| {
        let answer = script.answer(question, budget)?;
        if lines.get() == line && question.size() <= LARGEST && sentences.len() <= MOST_QUESTIONS {
            sentences.push(sentence(question, &answer, script, budget)?);
        }
        Ok(answer)
    };
    let mut budget = problem.budget().clone();
    budget.restart();
    let run = problem.script.run(&mut readers, &mut answerer, &budget);
    readers.input.finish(run, &problem.script)?;
    Ok(if sentences.len() > MOST_QUESTIONS { Vec::new() } else { sentences })
}

fn sentence(question: &Question, answer: &Answer, script: &mut Script, budget: &Budget) -> Result<String> {
    let as_one = |mut part: Vec<Datum>| if part.len() == 1 { part.remove(0) } else { Datum::Tuple(part) };
    let mut parts: Vec<Datum> = question.parts().into_iter().map(as_one).collect();
    let position = if parts.len() == 1 { parts.remove(0) } else { Datum::Split(parts) };
    let mover = match (script.features().partizan, question.player) {
        (false, _) => "the player to move",
        (true, 0) => "the first player, who is to move,",
        (true, _) => "the second player, who is to move,",
    };
    let result = match answer {
        Answer::Outcome(Outcome::Win) if !script.features().scoring => {
            let mut moves = question.clone();
            moves.kind = QuestionKind::WinningMoves;
            match script.answer(&moves, budget)? {
                Answer::Moves(moves) if !moves.is_empty() => {
                    format!("{mover} wins, by the move that yields {}", moves[0])
                }
                _ => format!("{mover} wins"),
            }
        }
        Answer::Outcome(Outcome::Win) => format!("{mover} wins"),
        Answer::Outcome(Outcome::Loss) => format!("{mover} loses"),
        Answer::Outcome(Outcome::Draw) => format!("{mover} can only draw"),
        Answer::Number(score) if question.kind == QuestionKind::Score => {
            format!("{mover} leads by {score} with best play")
        }
        Answer::Number(value) => format!("the Grundy value is {value}"),
        Answer::Moves(moves) => {
            format!("the winning moves yield {}", Datum::List(moves.iter().take(8).cloned().collect()))
        }
    };
    Ok(format!("{} asks about {position}: {result}.", script.place(question.site)))
}
