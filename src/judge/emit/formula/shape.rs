//! How the arguments of a question become the numbers of a formula, and which of those valid inputs reach.

use std::collections::BTreeSet;

use crate::judge::emit::log::Log;
use crate::judge::emit::outline::Outline;
use crate::rules::Datum;

/// Discovery starts from 0, and would never get to numbers that start higher than this.
const HIGHEST_START: i64 = 16;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    Number,
    /// An integer beside a list, which the formula takes for a constant.
    Setting,
    /// The same in every question.
    Fixed(Datum),
    /// A tuple of integers, or all the arguments that are left.
    List,
    /// A string, as the places of its letters in this alphabet.
    Word(String),
}

/// What a formula is evaluated at.
#[derive(Clone, Debug, Default)]
pub(super) struct Point {
    pub(super) numbers: Vec<i128>,
    /// Those of the file, and then the arguments that are settings.
    pub(super) constants: Vec<i64>,
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) arguments: Vec<(String, Role)>,
    /// Whether the last argument stands for all that are left.
    pub(super) is_starred: bool,
    /// The least value of each number, or of any in the list.
    least: Vec<i128>,
    /// The pairs of numbers that are always in this order. For a list, `(0, 1)` says that it ascends.
    ordered: Vec<(usize, usize)>,
}

fn integers(items: &[Datum]) -> Option<Vec<i128>> {
    items.iter().map(|item| item.integer().map(i128::from)).collect()
}

fn role(column: &[&Datum]) -> Option<Role> {
    let letters = |datum: &&Datum| if let Datum::Text(text) = datum { Some(text.chars().collect()) } else { None };
    if column.iter().all(|datum| *datum == column[0]) {
        Some(Role::Fixed(column[0].clone()))
    } else if column.iter().all(|datum| datum.integer().is_some()) {
        Some(Role::Number)
    } else if column.iter().all(|datum| matches!(datum, Datum::Tuple(items) if integers(items).is_some())) {
        Some(Role::List)
    } else {
        let words: Vec<BTreeSet<char>> = column.iter().map(letters).collect::<Option<_>>()?;
        let alphabet: String = words.into_iter().flatten().collect::<BTreeSet<_>>().into_iter().collect();
        let is_plain = alphabet.chars().all(|letter| letter.is_ascii_graphic() && !"\"\\?".contains(letter));
        is_plain.then_some(Role::Word(alphabet))
    }
}

impl Shape {
    /// The shape of the positions in `log`, or why they have none that a formula could take.
    pub(super) fn new(log: &Log, parameters: &[String]) -> Result<Self, &'static str> {
        const IRREGULAR: &str = "formulas take a few integers, or one list or word, and these positions are more";
        let parts: Vec<Vec<Datum>> =
            log.asked.iter().flat_map(|asked| asked.question.parts().into_iter().take(500)).collect();
        let width = parts.first().ok_or("no position was asked about")?.len();
        let starred = parameters.last().and_then(|name| name.strip_prefix('*'));
        let is_ragged = parts.iter().any(|part| part.len() != width);
        let is_starred = starred.is_some() && (is_ragged || width > 4);
        let named = parameters.len() - usize::from(starred.is_some());
        let plain = if is_starred { named } else { width };
        if parts.iter().any(|part| part.len() < plain || !is_starred && part.len() > plain) {
            return Err(IRREGULAR);
        }
        let mut arguments = Vec::new();
        for place in 0..plain {
            let name = parameters[..named].get(place).cloned().unwrap_or_else(|| format!("x{}", place + 1));
            arguments.push((name, role(&Vec::from_iter(parts.iter().map(|part| &part[place]))).ok_or(IRREGULAR)?));
        }
        arguments.extend(starred.filter(|_| is_starred).map(|name| (name.to_owned(), Role::List)));
        match arguments.iter().filter(|argument| matches!(argument.1, Role::List | Role::Word(_))).count() {
            0 => {}
            1 => arguments
                .iter_mut()
                .filter(|argument| argument.1 == Role::Number)
                .for_each(|argument| argument.1 = Role::Setting),
            _ => return Err(IRREGULAR),
        }
        let mut shape = Self { arguments, is_starred, least: Vec::new(), ordered: Vec::new() };
        let points: Vec<Point> =
            parts.iter().map(|part| shape.read(part, &[])).collect::<Option<_>>().ok_or(IRREGULAR)?;
        let numbers = || points.iter().map(|point| &point.numbers);
        if shape.is_list() {
            shape.least = vec![numbers().flatten().copied().min().unwrap_or(0)];
            shape.ordered.extend(numbers().all(|list| list.is_sorted()).then_some((0, 1)));
        } else {
            let count = points[0].numbers.len();
            shape.least = (0..count).map(|place| numbers().map(|row| row[place]).min().unwrap_or(0)).collect();
            let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a, b)));
            shape.ordered = pairs.filter(|&(a, b)| a != b && numbers().all(|row| row[a] <= row[b])).collect();
        }
        match (shape.least.iter().min(), shape.least.iter().max()) {
            (None, _) => Err("the position is the same in every question"),
            (Some(..0), _) => Err("formulas take no negative numbers"),
            (_, Some(&most)) if most > HIGHEST_START.into() => Err("its numbers are never small enough to tabulate"),
            _ => Ok(shape),
        }
    }

    /// How many numbers a position has beside a list.
    pub(super) fn numbers(&self) -> usize {
        self.arguments.iter().filter(|argument| argument.1 == Role::Number).count()
    }

    pub(super) fn is_list(&self) -> bool {
        self.arguments.iter().any(|argument| matches!(argument.1, Role::List | Role::Word(_)))
    }

    /// Whether a position is one list of integers and nothing else.
    pub(super) fn is_one_list(&self) -> bool {
        matches!(self.arguments[..], [(_, Role::List)])
    }

    /// The same for all numbers from 0 up in any order, unless that is what it is for already.
    pub(super) fn widened(&self) -> Option<Self> {
        let wide = Self { least: vec![0; self.least.len()], ordered: Vec::new(), ..self.clone() };
        (wide.least != self.least || wide.ordered != self.ordered).then_some(wide)
    }

    /// The names of the arguments that are settings, as constants.
    pub(super) fn settings(&self) -> impl Iterator<Item = String> {
        let settings = self.arguments.iter().filter(|argument| argument.1 == Role::Setting);
        settings.map(|(name, _)| format!("given_{name}"))
    }

    fn read(&self, part: &[Datum], constants: &[i64]) -> Option<Point> {
        let mut point = Point { numbers: Vec::new(), constants: constants.to_vec() };
        let plain = self.arguments.len() - usize::from(self.is_starred);
        let (own, rest) = part.split_at_checked(plain).filter(|(_, rest)| self.is_starred || rest.is_empty())?;
        for ((_, role), datum) in self.arguments.iter().zip(own) {
            match (role, datum) {
                (Role::Number, _) => point.numbers.push(datum.integer()?.into()),
                (Role::Setting, _) => point.constants.push(datum.integer()?),
                (Role::Fixed(fixed), _) if fixed == datum => {}
                (Role::List, Datum::Tuple(items)) => point.numbers = integers(items)?,
                (Role::Word(alphabet), Datum::Text(text)) => {
                    point.numbers =
                        text.chars().map(|letter| Some(alphabet.find(letter)? as i128)).collect::<Option<_>>()?;
                }
                _ => return None,
            }
        }
        point.numbers.extend(integers(rest)?);
        Some(point)
    }

    /// The numbers of a component, if it is among those that a formula of this shape is for.
    pub(super) fn point(&self, part: &[Datum], constants: &[i64]) -> Option<Point> {
        self.read(part, constants).filter(|Point { numbers, .. }| match self.is_list() {
            true => numbers.iter().all(|&x| x >= self.least[0]) && (self.ordered.is_empty() || numbers.is_sorted()),
            false => {
                numbers.iter().zip(&self.least).all(|(x, least)| x >= least)
                    && self.ordered.iter().all(|&(a, b)| numbers[a] <= numbers[b])
            }
        })
    }

    /// The parameters of a function that takes what a question names.
    pub(super) fn signature(&self) -> String {
        let mut names = Vec::from_iter(self.arguments.iter().map(|argument| argument.0.clone()));
        names.iter_mut().rev().take(self.is_starred.into()).for_each(|last| last.insert(0, '*'));
        names.join(", ")
    }

    /// The file as a game on just the numbers of a formula, in which only those of this shape are valid.
    pub(super) fn adapter(&self, outline: &Outline, parameters: &[String]) -> String {
        let (mut numbers, mut given, mut settings) = (Vec::new(), Vec::new(), self.settings());
        let mut conditions = Vec::new();
        for (place, (name, role)) in self.arguments.iter().enumerate() {
            given.push(match role {
                Role::Number => name.clone(),
                Role::Setting => settings.next().unwrap_or_default(),
                Role::Fixed(datum) => datum.to_string(),
                Role::List if self.is_starred && place + 1 == self.arguments.len() => format!("*{name}"),
                Role::List => name.clone(),
                Role::Word(alphabet) => format!("\"\".join([\"{alphabet}\"[x] for x in {name}])"),
            });
            match role {
                Role::Number => numbers.push(name.clone()),
                Role::List | Role::Word(_) => {
                    numbers.push(format!("*{name}"));
                    conditions.extend((self.least[0] > 0).then(|| format!("min({name}) >= {}", self.least[0])));
                    conditions.extend(self.ordered.first().map(|_| format!("list({name}) == sorted({name})")));
                }
                _ => {}
            }
            if let Role::Word(alphabet) = role {
                conditions.push(format!("max({name}) < {}", alphabet.len()));
            }
        }
        if !self.is_list() {
            let bounded = numbers.iter().zip(&self.least).filter(|pair| *pair.1 > 0);
            conditions.extend(bounded.map(|(name, least)| format!("{name} >= {least}")));
            conditions.extend(self.ordered.iter().map(|&(a, b)| format!("{} <= {}", numbers[a], numbers[b])));
        }
        let (numbers, given) = (numbers.join(", "), given.join(", "));
        let unbound =
            outline.constants.iter().filter(|&name| outline.items.iter().all(|item| !item.binds.contains(name)));
        let mut text: String = unbound.cloned().chain(self.settings()).map(|name| format!("{name} = 1\n")).collect();
        text += &outline.text;
        if outline.defines("start") {
            text += &format!("\nstart_as_named = start\ndef start({numbers}):\n    return start_as_named({given})\n");
        } else if numbers != parameters.join(", ") || numbers != given {
            text += &format!("\ndef start({numbers}):\n    return ({given},)\n");
        }
        conditions.push("True".to_owned());
        text + &format!("\ndef valid({numbers}):\n    return {}\n", conditions.join(" and "))
    }
}
