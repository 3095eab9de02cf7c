//! Moves as people type them.

use std::time::Duration;

use super::instruction::{Instruction, words};
use super::{Knowledge, Solver};
use crate::engine::ruleset::{Question, Ruleset};
use crate::text::plural;
use crate::theory::{
    Arity, Budget, Component, ComponentKind, Effect, Error, ErrorKind, Flow, Move, Number, Position, Result, Sequel,
    Stop, until_stopped,
};

/// So many moves are read before a shortcut is tried.
const FEW_MOVES: usize = 50_000;
/// So many moves are put into words, to be compared with a sentence.
const MOVES_DESCRIBED: usize = 1000;
/// Whoever typed the move is waiting.
const PATIENCE: Duration = Duration::from_secs(5);

/// What a move leaves, and what else it does.
type Found = (Vec<Component>, Effect);

/// Recognises the moves of one component that an instruction may mean.
struct Matcher<'a> {
    from: &'a Component,
    player: u8,
    instruction: &'a Instruction,
    /// Whether the first number of a state is all that a player names.
    single: bool,
    take: &'a [Number],
    leave: Option<&'a [Number]>,
}

impl<'a> Matcher<'a> {
    fn new(rules: &dyn Ruleset, from: &'a Component, player: u8, instruction: &'a Instruction) -> Self {
        let single = matches!(rules.facts().arity, Arity::Fixed(1) | Arity::OneOrTwo) && !from.numbers().is_empty();
        let (take, leave) = match (&instruction.take[..], instruction.leave.as_deref(), &instruction.bare[..]) {
            ([], None, [_]) if single && is_pile(rules) => (&instruction.bare[..], None),
            ([], None, bare) => (&[][..], Some(bare)),
            (take, leave, []) => (take, leave),
            _ => (&[][..], None),
        };
        Self { from, player, instruction, single, take, leave }
    }

    fn fits(&self, rules: &dyn Ruleset, to: &[Component]) -> bool {
        if let Some(action) = rules.action(self.from, to) {
            return self.instruction.names(&action);
        }
        (!self.take.is_empty() || self.leave.is_some())
            && to.iter().all(|part| part.visible().is_some())
            && (self.take.is_empty() || self.takes(to))
            && self.leave.is_none_or(|leave| self.leaves(leave, to))
    }

    fn takes(&self, to: &[Component]) -> bool {
        let before = self.from.numbers();
        match to {
            _ if self.single => {
                let taken = sizes(to).try_fold(before[0].clone(), |rest, size| rest.checked_sub(size));
                self.take.len() == 1 && taken.as_ref() == self.take.first()
            }
            [after] if after.numbers().len() == before.len() => {
                let falls = before.iter().zip(after.numbers()).map(|(a, b)| a.checked_sub(b).unwrap_or_default());
                falls.eq(self.take.iter().cloned())
            }
            _ => false,
        }
    }

    fn leaves(&self, leave: &[Number], to: &[Component]) -> bool {
        let all = to.iter().flat_map(Component::numbers);
        all.eq(leave) || (self.single && sorted(sizes(to)) == sorted(leave.iter().filter(|size| !size.is_zero())))
    }

    /// The heaps that the move must leave, if the component is a plain pile and they are no larger than it.
    fn heaps(&self) -> Option<Vec<Component>> {
        let ([size], true) = (self.from.numbers(), self.single) else { return None };
        let sizes = self
            .leave
            .map_or_else(|| Some(vec![size.checked_sub(self.take.first()?)?]), |leave| Some(leave.to_vec()))?;
        sizes.iter().all(|part| part <= size).then(|| sizes.into_iter().map(Component::heap).collect())
    }

    /// The moves that fit, stopping at one that is plainly meant: a take alone means the move that splits nothing.
    fn search(&self, rules: &mut Knowledge, budget: &Budget) -> Result<Vec<Found>> {
        let mut found = Vec::new();
        if self.scan(&**rules, FEW_MOVES, budget, &mut found)? {
            return Ok(found);
        }
        found.clear();
        if !(self.single && is_pile(&**rules) && rules.facts().is_impartial() && self.from.numbers().len() == 1) {
            self.scan(&**rules, usize::MAX, budget, &mut found)?;
        } else if let Some(heaps) = self.heaps() {
            // A huge pile has too many moves to read, but few that leave a given value.
            let values = heaps.iter().map(|heap| rules.value(heap, budget)).collect::<Result<Option<Vec<_>>>>()?;
            let Some(value) = values.map(|values| values.iter().fold(Number::ZERO, |total, value| &total ^ value))
            else {
                self.scan(&**rules, usize::MAX, budget, &mut found)?;
                return Ok(found);
            };
            let mut meter = budget.meter();
            until_stopped(rules.moves_to_value(self.from, &value, budget, &mut |to| {
                meter.spend(16)?;
                if sorted(sizes(to)) != sorted(sizes(&heaps)) || !(self.take.is_empty() || self.takes(to)) {
                    return Ok(());
                }
                found.push((to.to_vec(), Effect::NONE));
                Err(Stop::ENOUGH)
            }))?;
        }
        Ok(found)
    }

    /// Reads up to `limit` moves, and says whether that settled it.
    fn scan(&self, rules: &dyn Ruleset, limit: usize, budget: &Budget, found: &mut Vec<Found>) -> Result<bool> {
        let (mut read, mut meter) = (0, budget.meter());
        let mut consider = |to: &[Component], effect: Effect| -> Flow {
            meter.spend(16)?;
            read += 1;
            if !matches!(effect.sequel, Sequel::End(_)) && self.fits(rules, to) {
                if !self.single || self.leave.is_some() || sizes(to).count() <= 1 {
                    *found = vec![(to.to_vec(), effect)];
                    return Err(Stop::ENOUGH);
                }
                found.truncate(1);
                found.push((to.to_vec(), effect));
            }
            if read > limit { Err(Stop::ENOUGH) } else { Ok(()) }
        };
        until_stopped(rules.moves_for(self.player, self.from, budget, &mut consider))?;
        Ok(read <= limit)
    }
}

fn is_pile(rules: &dyn Ruleset) -> bool {
    rules.facts().kind == ComponentKind::Pile
}

/// The first number of each part that is not empty.
fn sizes(parts: &[Component]) -> impl Iterator<Item = &Number> {
    parts.iter().filter_map(|part| part.numbers().first()).filter(|size| !size.is_zero())
}

fn sorted<'a>(numbers: impl Iterator<Item = &'a Number>) -> Vec<&'a Number> {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort();
    numbers
}

fn index(place: &Number, count: usize) -> Option<usize> {
    place.to_u64().filter(|place| (1..=count as u64).contains(place)).map(|place| place as usize - 1)
}

impl Solver {
    /// The legal move that `text` means, such as `2 3` or `take 3 from pile 2`, `2 to 1 + 4`, or the numbers of an
    /// edge, a vertex or cells. Any move can be given by what it leaves, as in `1 to '++--'`. Components count from 1, and need no number where only one has such a move.
    ///
    /// ```
    /// let mut nim = grundy::Solver::new("nim")?;
    /// let position = nim.position([3, 1_000_000_000_000])?;
    /// let played = nim.parse_move(&position, "pile 2 to 3")?;
    /// assert_eq!(position.after(&played).to_string(), "3 + 3");
    /// assert!(nim.parse_move(&position, "take 4 from 1").is_err());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn parse_move(&mut self, position: &Position, text: &str) -> Result<Move> {
        let (components, noun) = (self.own(position)?, self.noun());
        if let Some(played) = self.spelled_out(position, text)? {
            return Ok(played);
        }
        let distant = self.distant_win(position)?;
        if let Some(played) = self.described(position, &words(text), distant.as_ref())? {
            return Ok(played);
        }
        let numbered = self.with_numbers(text);
        let instruction = Instruction::read(numbered.as_deref().unwrap_or(text), noun).map_err(|error| {
            if components.iter().all(|part| part.visible().is_some()) { error } else { not_legal(noun) }
        })?;
        if instruction.is_empty() {
            return Err(Error::input("that does not say what to move"));
        }
        let (rules, budget) = self.begin();
        let budget = budget.slice(PATIENCE);
        // Among piles, `2 3` is always pile 2 and a take of 3. Elsewhere the same numbers may be a whole move.
        let mut readings: Vec<Instruction> = std::iter::once(instruction.clone()).chain(instruction.placed()).collect();
        if is_pile(&**rules) && (components.len() > 1 || instruction.bare.first().is_some_and(|first| *first == 1)) {
            readings.reverse();
            readings.truncate(if components.len() > 1 { 1 } else { 2 });
        }
        // Before `to` or `take`, a number can only be a place, and to find that out would mean reading every move.
        if distant.is_some() && (instruction.leave.is_some() || !instruction.take.is_empty()) {
            readings.reverse();
        }
        let mut places = components.len();
        for reading in &readings {
            let mut reading = reading.clone();
            // In a lone component of several numbers, a place is one of them: a pile of Wythoff, a stair.
            if let ([only], Some(place), [take]) =
                (components, &reading.place, &[&reading.take[..], &reading.bare].concat()[..])
                && matches!(rules.facts().arity, Arity::Fixed(2..) | Arity::Any)
                && reading.leave.is_none()
            {
                places = only.numbers().len();
                let Some(index) = index(place, places) else { continue };
                reading = Instruction { take: vec![Number::ZERO; places], ..Instruction::default() };
                reading.take[index] = take.clone();
            }
            if let Some(played) = find(rules, position, &reading, distant.as_ref(), &budget)? {
                return self.only_one(position, played);
            }
        }
        Err(match &readings[0].place {
            Some(place) if index(place, places).is_none() => {
                Error::input(format!("there is no {noun} {place}: the position has {}", plural(places as u64, noun)))
            }
            _ => Error::input("that is not a legal move"),
        })
    }

    /// A winning move among too many to read. A theorem finds it, so a hint may name it.
    fn distant_win(&mut self, position: &Position) -> Result<Option<Move>> {
        let is_classic = self.rule().is_none() && self.kind() == ComponentKind::Piles;
        if !is_classic || self.moves(position, MOVES_DESCRIBED)?.len() < MOVES_DESCRIBED {
            return Ok(None);
        }
        let (convention, (rules, budget)) = (self.convention(), self.begin());
        let question = Question { convention, player: 0, moves: 1, value: false };
        match rules.solve(position.components(), question, &budget.slice(PATIENCE / 5)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
            verdict => Ok(verdict.ok().and_then(|verdict| verdict.moves().first().cloned())),
        }
    }

    /// The one move that the game itself puts into these words, with or without its component and what it leaves.
    fn described(&mut self, position: &Position, typed: &[String], distant: Option<&Move>) -> Result<Option<Move>> {
        if typed.len() < 4 {
            return Ok(None);
        }
        let mut moves = self.moves(position, MOVES_DESCRIBED)?;
        moves.extend(distant.filter(|distant| !moves.contains(distant)).cloned());
        moves.retain(|played| {
            let whole = words(&self.describe(position, played));
            let (deed, place) =
                (whole.split(|word| word == "leaving").next().unwrap_or_default(), words(self.noun()).len() + 1);
            [&whole[..], deed].iter().any(|own| *own == typed || own.get(place..) == Some(typed))
        });
        Ok(moves.pop().filter(|_| moves.is_empty()))
    }
}

fn not_legal(noun: &str) -> Error {
    Error::input("that is not a legal move")
        .with_hint(format!("type what the {noun} becomes, after its number and `to`"))
}

/// The one move that `instruction` means, if it means any.
fn find(
    rules: &mut Knowledge,
    position: &Position,
    instruction: &Instruction,
    distant: Option<&Move>,
    budget: &Budget,
) -> Result<Option<Move>> {
    let (components, player) = (position.components(), position.player.unwrap_or(0));
    let mut found: Option<Move> = None;
    for (place, from) in position.in_play() {
        if instruction.place.as_ref().is_some_and(|chosen| index(chosen, components.len()) != Some(place)) {
            continue;
        }
        let matcher = Matcher::new(&**rules, from, player, instruction);
        let options = match distant.filter(|played| played.component == place && matcher.fits(&**rules, &played.to)) {
            Some(played) => Ok(vec![(played.to.clone(), played.effect)]),
            None => matcher.search(rules, budget),
        };
        let options = options.map_err(|error| match error.kind() {
            ErrorKind::Time => Error::new(ErrorKind::Undecided, "there are too many moves to find that one among them"),
            _ => error,
        })?;
        match (&options[..], &found) {
            ([], _) => {}
            ([(to, effect)], None) => {
                found = Some(Move { action: rules.action(from, to), ..Move::with_effect(place, to, *effect) });
            }
            ([(to, _), _, ..], None) => {
                let left: Vec<String> = sizes(to).map(Number::to_string).collect();
                let example = format!("`{} to {}`", place + 1, left.join(" + "));
                return Err(Error::input(format!(
                    "several moves take that many, so say what is left, as in {example}"
                )));
            }
            (_, Some(_)) => {
                return Err(Error::input(format!("say which {}, by putting its number first", rules.facts().noun)));
            }
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(game: &str, position: &str, text: &str) -> Result<String> {
        let mut solver = Solver::new(game)?;
        let position = solver.parse(position)?;
        Ok(position.after(&solver.parse_move(&position, text)?).to_string())
    }

    #[test]
    fn a_move_has_many_spellings() {
        for text in
            ["2 3", "2,3", "２　３", "Take 3 stones from pile 2.", "2-3", "2 -> 4", "pile 2: take 3, leaving 4", "to 4"]
        {
            assert_eq!(after("nim", "3 7", text).unwrap(), "3 + 4", "{text}");
        }
        let moves = [
            ("nim", "7", "3", "4"),
            ("nim", "7", "1 3", "4"),
            ("kayles", "2 5", "1 to nothing", "0 + 5"),
            ("nim", "5 10^9+7", "2 take 1e9", "5 + 7"),
            ("nim", "5 10^18", "2->10^9", "5 + 1000000000"),
            ("kayles", "7", "take 1", "6"),
            ("kayles", "7", "leave 4 + 2", "2 + 4"),
            ("grundys-game", "9", "1 8", "1 + 8"),
            ("wythoff", "5 9", "5 3", "(5, 3)"),
            ("wythoff", "5 9", "take 2 2", "(3, 7)"),
            ("wythoff", "5 9 1 1", "2 to 0 0", "(5, 9) + (0, 0)"),
            ("staircase", "2 3 4", "take 1 from stair 3", "(2, 4, 3)"),
            ("staircase", "2 3 4", "move 1 from stair 3 to stair 2", "(2, 4, 3)"),
            ("wythoff", "5 9", "take 2 from both piles", "(3, 7)"),
            ("bash:1000000000", "3000000000", "999999999", "2000000001"),
        ];
        for (game, position, text, left) in moves {
            assert_eq!(after(game, position, text).unwrap(), left, "{game} {text}");
        }
    }

    #[test]
    fn a_winning_move_among_too_many_to_read_can_be_typed() {
        let mut solver = Solver::new("wythoff").unwrap();
        let position = solver.parse("10^18 1500000000000000000").unwrap();
        let played = solver.reply(&position).unwrap().unwrap();
        let left = &played.to[0];
        for text in [solver.describe(&position, &played), format!("to {left}"), format!("1 to {left}")] {
            assert_eq!(solver.parse_move(&position, &text).unwrap(), played, "{text}");
        }
    }

    #[test]
    fn every_move_of_a_structured_game_is_read_back() {
        let nested = "def start(n):\n    return n, ()\ndef moves(n, seen):\n    if n:\n        yield n - 1, (seen, 1)\n        yield n - 1, (seen + (1,),)\n";
        let word = "def moves(s, *, player):\n    yield DRAW\n    for i in range(len(s)):\n        yield again(s[:i] + s[i + 1:])\n        yield s[:i] + s[i + 1:]\n";
        for (rule, text) in [(nested, "3"), (word, "+-a")] {
            let mut solver =
                Solver::from_rule(&crate::Rule::new("game.py", rule), &crate::Settings::default()).unwrap();
            let mut position = solver.parse(text).unwrap();
            for _ in 0..2 {
                let moves = solver.moves(&position, 99).unwrap();
                for played in &moves {
                    assert_eq!(&solver.parse_move(&position, &solver.describe(&position, played)).unwrap(), played);
                }
                position = position.after(moves.iter().find(|played| !played.ends_game()).unwrap());
            }
        }
    }

    #[test]
    fn what_is_illegal_or_unclear_is_refused() {
        let refusals = [
            ("nim", "3 7", "1 4", "not a legal move"),
            ("nim", "3 7", "1 0", "not a legal move"),
            ("nim", "3 7", "take 1", "say which pile"),
            ("nim", "3 5 7", "3 to", "what is left"),
            ("nim", "3 7", "0 1", "no pile 0"),
            ("nim", "3 7", "pile 2", "what to move"),
            ("nim", "1000000000000", "to 1000000000000", "not a legal move"),
            ("bash:1000000000", "3000000000", "1000000001", "not a legal move"),
            ("0.4", "9", "take 1", "say what is left"),
        ];
        for (game, position, text, reason) in refusals {
            let error = after(game, position, text).unwrap_err().to_string();
            assert!(error.contains(reason), "{game} {text}: {error}");
        }
    }
}
