//! Verdicts, moves and components in words and pictures.

use super::Solver;
use crate::engine::explain::{self, brief};
use crate::theory::{
    Arity, Board, Component, ComponentKind, Error, Move, Number, Outcome, Position, Result, Sequel, Verdict,
};

impl Solver {
    /// Why `verdict` is the answer for `position`, in paragraphs. Lines that start with a space keep their layout.
    pub fn explain(&mut self, position: &Position, verdict: &Verdict) -> Result<Vec<String>> {
        let components = self.own(position)?;
        let fits = verdict.moves().iter().all(|played| played.component < components.len())
            && verdict.component_values().is_none_or(|values| values.len() == components.len());
        if !fits {
            return Err(Error::input("the verdict belongs to another position"));
        }
        if position.ending.is_some() {
            return Ok(vec!["The last move ended the game.".to_owned()]);
        }
        let convention = self.convention();
        let (rules, budget) = self.begin();
        let mut paragraphs = rules.explain(position, verdict, convention, budget)?;
        paragraphs.extend(explain::sum(self.noun(), components, verdict, convention));
        Ok(paragraphs)
    }

    /// A move of `position` in words, such as "pile 1: take 2, leaving 1".
    pub fn describe(&self, position: &Position, played: &Move) -> String {
        let from = self.own(position).ok().and_then(|components| components.get(played.component));
        self.describe_from(from, played)
    }

    pub(crate) fn describe_from(&self, from: Option<&Component>, played: &Move) -> String {
        format!("{} {}: {}", self.noun(), played.component + 1, self.deed(from, played))
    }

    /// What a move does, with no word of the component that it is made in.
    pub(crate) fn deed(&self, from: Option<&Component>, played: &Move) -> String {
        let mut deeds = Vec::new();
        if !played.ends_game() {
            let words = from.and_then(|from| self.rules.describe(from, &played.to));
            deeds.push(words.unwrap_or_else(|| self.describe_by_numbers(from, &played.to)));
        }
        if self.is_scoring() {
            deeds.push(format!("score {}", played.points()));
        }
        deeds.extend(
            match played.effect.sequel {
                Sequel::Opponent => None,
                Sequel::Again => Some("move again"),
                Sequel::End(None) => Some("end the game"),
                Sequel::End(Some(Outcome::Win)) => Some("end the game with a win"),
                Sequel::End(Some(Outcome::Loss)) => Some("end the game with a loss"),
                Sequel::End(Some(Outcome::Draw)) => Some("end the game in a draw"),
            }
            .map(str::to_owned),
        );
        deeds.join(", and ")
    }

    /// Words for a move that only its numbers explain.
    fn describe_by_numbers(&self, from: Option<&Component>, to: &[Component]) -> String {
        let left: Vec<String> = to.iter().map(Component::to_string).collect();
        let left = if left.is_empty() { "nothing".to_owned() } else { left.join(" + ") };
        let size = |pile: &Component| match pile.visible()? {
            [size] if !size.is_negative() => Some(size.clone()),
            _ => None,
        };
        let taken = || to.iter().try_fold(size(from?)?, |rest, part| rest.checked_sub(&size(part)?));
        match (taken(), from) {
            (Some(taken), _) if !taken.is_zero() => format!("take {taken}, leaving {left}"),
            (Some(_), _) if to.len() > 1 => format!("split it into {left}"),
            (_, Some(from)) => format!("{} becomes {left}", brief(from)),
            (_, None) => format!("leave {left}"),
        }
    }

    /// What there is to draw of the component at `index`, with `played` marked on it if it has squares.
    ///
    /// ```
    /// use grundy::{Board, Solver, Square};
    ///
    /// let mut chomp = Solver::new("chomp")?;
    /// let position = chomp.position([1, 2])?;
    /// let row = vec![Square::Poisoned, Square::Free];
    /// assert_eq!(chomp.board(&position, 0, None), Some(Board::Squares(vec![row])));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn board(&self, position: &Position, index: usize, played: Option<&Move>) -> Option<Board> {
        let component = self.own(position).ok()?.get(index)?;
        if !matches!(self.kind(), ComponentKind::Pile | ComponentKind::Piles) {
            return self.rules.board(component, marked(index, played));
        }
        let numbers = component.visible()?;
        let piles = if self.arity() == Arity::OneOrTwo { numbers.get(..1)? } else { numbers };
        piles.iter().map(Number::to_u64).collect::<Option<_>>().map(Board::Stones)
    }

    /// A picture in text of the component at `index`, with `played` marked on it, if the game has a board.
    pub fn draw(&self, position: &Position, index: usize, played: Option<&Move>) -> Option<String> {
        self.rules.draw(self.own(position).ok()?.get(index)?, marked(index, played))
    }
}

fn marked(index: usize, played: Option<&Move>) -> Option<&[Component]> {
    played.filter(|played| played.component == index).map(Move::to)
}
