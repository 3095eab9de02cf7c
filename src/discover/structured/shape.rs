//! How the arguments and the constants of a position are read as numbers and lists of numbers.

use crate::discover::emit::Names;
use crate::discover::search::features::{Items, Record};
use crate::theory::Datum;

/// The most fields of a tuple that are read one by one.
const WIDEST: usize = 4;

/// Where the value of a variable comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Argument(usize),
    /// All the arguments from this one on.
    Rest(usize),
    Constant(String),
    Player,
    Misere,
}

/// A variable that a formula may depend on. In a sum, an argument is the tuple of its values in all the parts.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) origin: Origin,
}

/// What the smallest pieces of a list are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Number,
    Letter,
    /// A character, as its distance from `0`.
    Digit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Number,
    /// How many rows a grid has, and how long the first is.
    Height,
    Width,
    Items(Cell),
    /// The field with this index of each item, of so many.
    Field(Cell, usize, usize),
    /// The cells of a grid, or of any list of lists, and the row and the column of each.
    Cells(Cell),
    Rows,
    Columns,
}

impl Reading {
    pub(crate) fn gives_list(self) -> bool {
        !matches!(self, Self::Number | Self::Height | Self::Width)
    }

    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Self::Items(cell) | Self::Field(cell, ..) | Self::Cells(cell) => Some(cell),
            _ => None,
        }
    }
}

/// One number or one list of a record.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub(crate) name: String,
    /// The index of a variable, and of a field at each level within it.
    pub(crate) variable: usize,
    pub(crate) path: Vec<usize>,
    pub(crate) reading: Reading,
    /// Whether it is a set, which is read in ascending order.
    pub(crate) is_set: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    pub(crate) variables: Vec<Variable>,
    pub(crate) is_sum: bool,
    pub(crate) numbers: Vec<Input>,
    pub(crate) lists: Vec<Input>,
    /// What is the same in every position, by variable and path.
    fixed: Vec<(usize, Vec<usize>, Datum)>,
}

fn is_set(datum: &Datum) -> bool {
    matches!(datum, Datum::Set(_) | Datum::FrozenSet(_))
}

/// The kind of cell that each of `data` is, if it is one.
fn cell_of<'a>(data: impl Iterator<Item = &'a Datum> + Clone) -> Option<Cell> {
    let letter = |datum: &'a Datum| {
        if let Datum::Text(text) = datum { Some(text.as_str()).filter(|text| text.len() == 1) } else { None }
    };
    match data.clone().all(|datum| datum.integer().is_some()) {
        true => Some(Cell::Number),
        false => cell_of_words(&data.map(letter).collect::<Option<Vec<_>>>()?),
    }
}

fn cell_of_words(words: &[&str]) -> Option<Cell> {
    let letters = std::collections::BTreeSet::from_iter(words.iter().flat_map(|word| word.chars()));
    let digits = letters.iter().filter(|letter| letter.is_ascii_digit()).count();
    let is_numeral = digits == letters.len() || digits > 3 && digits + 1 == letters.len();
    letters.iter().all(char::is_ascii).then_some(if is_numeral { Cell::Digit } else { Cell::Letter })
}

/// The kind of cell that each of `data` is a list of, if it is one.
fn cell_within(data: &[&Datum]) -> Option<Cell> {
    let words = data.iter().map(|datum| if let Datum::Text(text) = datum { Some(text.as_str()) } else { None });
    match words.collect::<Option<Vec<_>>>() {
        Some(words) => cell_of_words(&words),
        None => cell_of(data.iter().map(|datum| datum.items()).collect::<Option<Vec<_>>>()?.into_iter().flatten()),
    }
}

/// The width that all of `data` have, if they are short tuples.
fn width_of(data: &[&Datum]) -> Option<usize> {
    let width = data.first()?.items()?.len();
    let is_alike = data.iter().all(|datum| !is_set(datum) && datum.items().is_some_and(|items| items.len() == width));
    (is_alike && (1..=WIDEST).contains(&width)).then_some(width)
}

fn push_cells(datum: &Datum, cell: Cell, out: &mut Vec<i128>) -> Option<()> {
    match (datum, cell) {
        (Datum::Text(text), Cell::Letter) => out.extend(text.bytes().map(i128::from)),
        (Datum::Text(text), Cell::Digit) => out.extend(text.bytes().map(|code| i128::from(code) - i128::from(b'0'))),
        (_, Cell::Number) if let Some(number) = datum.integer() => out.push(number.into()),
        _ => datum.items()?.iter().try_for_each(|item| push_cells(item, cell, out))?,
    }
    Some(())
}

fn length_of(datum: &Datum) -> Option<usize> {
    if let Datum::Text(text) = datum { Some(text.len()) } else { datum.items().map(<[Datum]>::len) }
}

fn field<'a>(values: &'a [Datum], variable: usize, path: &[usize]) -> Option<&'a Datum> {
    path.iter().try_fold(values.get(variable)?, |datum, &index| datum.items()?.get(index))
}

impl Input {
    fn read(&self, values: &[Datum]) -> Option<Vec<i128>> {
        let (mut datum, mut out) = (field(values, self.variable, &self.path)?, Vec::new());
        let ascending;
        if is_set(datum) {
            let mut items = datum.items().filter(|_| self.is_set)?.to_vec();
            items.sort_by_cached_key(|item| {
                let mut key = Vec::new();
                push_cells(item, Cell::Number, &mut key)
                    .or_else(|| push_cells(item, Cell::Letter, &mut key))
                    .map(|()| key)
            });
            ascending = Datum::Tuple(items);
            datum = &ascending;
        }
        match self.reading {
            Reading::Number => out.push(datum.integer()?.into()),
            Reading::Height => out.push(length_of(datum)? as i128),
            Reading::Width => out.push(datum.items()?.first().map_or(Some(0), length_of)? as i128),
            Reading::Items(cell) | Reading::Cells(cell) => push_cells(datum, cell, &mut out)?,
            Reading::Field(cell, index, width) => {
                for item in datum.items()? {
                    push_cells(&item.items().filter(|fields| fields.len() == width)?[index], cell, &mut out)?;
                }
            }
            Reading::Rows | Reading::Columns => {
                for (row, cells) in (0..).zip(datum.items()?) {
                    out.extend(
                        (0..length_of(cells)? as i128)
                            .map(|column| if self.reading == Reading::Rows { row } else { column }),
                    );
                }
            }
        }
        Some(out)
    }
}

impl Shape {
    /// The shape of `examples`, each of which has a value for every variable. What cannot be read is left out.
    pub(crate) fn new(mut variables: Vec<Variable>, is_sum: bool, examples: &[Vec<Datum>]) -> Self {
        let mut names = Names::default();
        for variable in &mut variables {
            variable.name = names.free(&variable.name);
            names.parameters.push(variable.name.clone());
        }
        let mut shape = Self { variables, is_sum, ..Self::default() };
        for variable in 0..shape.variables.len() {
            shape.add(variable, Vec::new(), &Vec::from_iter(examples.iter().map(|example| &example[variable])));
        }
        for input in shape
            .numbers
            .iter_mut()
            .chain(&mut shape.lists)
            .filter(|input| input.name != shape.variables[input.variable].name)
        {
            input.name = names.free(&input.name);
            names.parameters.push(input.name.clone());
        }
        shape
    }

    fn add(&mut self, variable: usize, path: Vec<usize>, data: &[&Datum]) {
        if data.iter().all(|datum| *datum == data[0]) {
            return self.fixed.extend(data.first().map(|&datum| (variable, path, datum.clone())));
        }
        if let Some(width) = width_of(data) {
            for index in 0..width {
                let fields = Vec::from_iter(data.iter().filter_map(|datum| datum.items()?.get(index)));
                self.add(variable, [&path[..], &[index]].concat(), &fields);
            }
            return;
        }
        let items = Vec::from_iter(data.iter().flat_map(|datum| datum.items().unwrap_or_default()));
        let of_field = |index: usize| cell_of(items.iter().filter_map(move |item| item.items()?.get(index)));
        let fields = width_of(&items).and_then(|width| (0..width).map(of_field).collect::<Option<Vec<_>>>());
        let readings = match (cell_within(data), fields, cell_within(&items)) {
            _ if data.iter().all(|datum| datum.integer().is_some()) => vec![(Reading::Number, String::new())],
            (Some(cell), ..) => vec![(Reading::Items(cell), String::new())],
            _ if data.iter().any(|datum| datum.items().is_none()) => Vec::new(),
            (_, Some(cells), _) => Vec::from_iter(
                cells
                    .iter()
                    .enumerate()
                    .map(|(index, &cell)| (Reading::Field(cell, index, cells.len()), format!("_{index}"))),
            ),
            (.., Some(cell)) if !items.iter().any(|item| is_set(item)) => {
                let readings = [Reading::Cells(cell), Reading::Rows, Reading::Columns, Reading::Height, Reading::Width];
                Vec::from_iter(
                    readings.into_iter().zip(["_cells", "_rows", "_columns", "_height", "_width"].map(String::from)),
                )
            }
            _ => Vec::new(),
        };
        let stem = path.iter().fold(self.variables[variable].name.clone(), |stem, index| format!("{stem}_{index}"));
        for (reading, suffix) in readings {
            let input = Input {
                name: format!("{stem}{suffix}"),
                variable,
                path: path.clone(),
                reading,
                is_set: data.iter().any(|datum| is_set(datum)),
            };
            if reading.gives_list() { &mut self.lists } else { &mut self.numbers }.push(input);
        }
    }

    /// The record of a position, unless it has another shape.
    pub(crate) fn read(&self, values: &[Datum]) -> Option<Record> {
        let is_kept = self.fixed.iter().all(|(variable, path, fixed)| field(values, *variable, path) == Some(fixed));
        let numbers =
            self.numbers.iter().map(|input| input.read(values)?.pop()).collect::<Option<_>>().filter(|_| is_kept)?;
        Some(Record { numbers, lists: self.lists.iter().map(|input| input.read(values)).collect::<Option<_>>()? })
    }

    pub(crate) fn items(&self) -> Vec<Items> {
        let items = |input: &Input| match input.reading.cell() {
            Some(Cell::Letter) => Items::Letters,
            Some(_) => Items::Numbers,
            None => Items::Places,
        };
        self.lists.iter().map(items).collect()
    }

    /// The parameters of a function that takes what a question names, as Python writes them.
    pub(crate) fn parameters(&self) -> Vec<String> {
        let written = |variable: &Variable| match variable.origin {
            Origin::Argument(_) => Some(variable.name.clone()),
            Origin::Rest(_) => Some(format!("*{}", variable.name)),
            _ => None,
        };
        self.variables.iter().filter_map(written).collect()
    }

    /// The statement of Python that makes an input of its variable, unless it is just that.
    pub(crate) fn definition(&self, input: &Input) -> Option<String> {
        let own = &self.variables[input.variable].name;
        let whole = input.path.iter().fold(own.clone(), |whole, index| format!("{whole}[{index}]"));
        let whole = if input.is_set { format!("sorted({whole})") } else { whole };
        let converted = |text: &str| match input.reading.cell() {
            Some(Cell::Letter) => format!("ord({text})"),
            Some(Cell::Digit) => format!("ord({text}) - ord(\"0\")"),
            _ => text.to_owned(),
        };
        let text = match input.reading {
            Reading::Number | Reading::Items(Cell::Number) => whole,
            Reading::Height => format!("len({whole})"),
            Reading::Width => format!("len({whole}[0]) if {whole} else 0"),
            Reading::Items(_) => format!("[{} for letter in {whole}]", converted("letter")),
            Reading::Field(_, index, _) => format!("[{} for item in {whole}]", converted(&format!("item[{index}]"))),
            Reading::Cells(_) => format!("[{} for line in {whole} for cell in line]", converted("cell")),
            Reading::Rows => format!("[place for place, line in enumerate({whole}) for _ in line]"),
            Reading::Columns => format!("[place for line in {whole} for place in range(len(line))]"),
        };
        (text != input.name).then(|| format!("{} = {text}", input.name))
    }
}
