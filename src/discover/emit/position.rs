//! Writes the type `Position`: a list that is asked about after each change of one number.

use super::Language::{self, Cpp, Python, Rust};
use super::expression::{Writer, joined, numbered};
use super::names::Names;
use super::upkeep::{AFTER, BEFORE, COUNT, Fold, PILE, PLACE, Reading, Upkeep};
use crate::discover::formula::{Binary, Bounds, Expr};

/// The pieces that differ from one formula to the next.
#[derive(Default)]
struct Pieces {
    /// The name and the type of each total, and what its constructor takes after the number of terms.
    totals: Vec<(String, &'static str, String)>,
    /// The statements that work out the terms of the pile at `index`.
    refresh: Vec<String>,
    has_neighbours: bool,
    losing: String,
}

/// Without `upkeep`, it goes through the whole list for each answer.
pub(super) fn write(writer: &mut Writer<'_>, upkeep: Option<&Upkeep>) -> String {
    let language = writer.language;
    let whole = || {
        let losing = pick(language, ["losing(*self.piles)", "losing(piles)", "losing(&self.piles)"]).to_owned();
        Pieces { losing, ..Pieces::default() }
    };
    let pieces = upkeep.map_or_else(whole, |upkeep| Pieces::new(writer, upkeep));
    let index = writer.names.unused("index");
    let lines = match language {
        Python => pieces.python(&index),
        Cpp => pieces.cpp(&index),
        Rust => pieces.rust(&index),
    };
    lines.join("\n")
}

fn pick<T>(language: Language, [python, cpp, rust]: [T; 3]) -> T {
    match language {
        Python => python,
        Cpp => cpp,
        Rust => rust,
    }
}

/// `expr` with these texts for its numbers. The tables that it names join those of `writer`.
fn written(writer: &mut Writer<'_>, expr: &Expr, numbers: &[String], bounds: Bounds, is_condition: bool) -> String {
    let names = Names { parameters: numbers.to_vec(), is_list: false, ..writer.names.clone() };
    let mut inner = Writer::new(writer.language, &names);
    inner.bounds = bounds;
    inner.is_wide = writer.is_wide;
    inner.tables = std::mem::take(&mut writer.tables);
    inner.sequences = std::mem::take(&mut writer.sequences);
    let text = inner.whole(expr, is_condition);
    writer.tables = inner.tables;
    writer.sequences = inner.sequences;
    text
}

fn declaration(fold: Fold) -> (&'static str, String) {
    let tree = |function: &str| ("SegmentTree", format!(", {function}, {}", fold.neutral()));
    match fold {
        Fold::Columns => ("RunningColumns", String::new()),
        Fold::By(Binary::Add) => ("RunningSum", String::new()),
        Fold::By(Binary::Xor) => ("RunningXor", String::new()),
        Fold::By(Binary::Min) => tree("min"),
        Fold::By(Binary::Max) => tree("max"),
        Fold::By(Binary::Gcd) => tree("gcd"),
        Fold::By(_) => tree("bit_or"),
    }
}

impl Pieces {
    fn new(writer: &mut Writer<'_>, upkeep: &Upkeep) -> Self {
        let (language, names) = (writer.language, writer.names);
        let (own, end) = if language == Cpp { ("", ";") } else { ("self.", pick(language, ["", "", ";"])) };
        let index = names.unused("index");
        let locals = ["pile", "place", "count", "before", "after"].map(|name| names.unused(name));
        let count = pick(language, ["len(self.piles)", "piles.size()", "self.piles.len()"]);
        let neighbour = |exists: String, sign: char| {
            let pile = format!("{own}piles[{index} {sign} 1]");
            let rust = format!("if {exists} {{ {pile} }} else {{ 0 }}");
            pick(language, [format!("{pile} if {exists} else 0"), format!("{exists} ? {pile} : 0"), rust])
        };
        let cast = if language == Rust { " as Int" } else { "" };
        let meanings = [
            (PILE, format!("{own}piles[{index}]")),
            (PLACE, format!("{index}{cast}")),
            (COUNT, format!("{count}{cast}")),
            (BEFORE, neighbour(format!("{index} > 0"), '-')),
            (AFTER, neighbour(format!("{index} + 1 < {count}"), '+')),
        ];
        let mut pieces = Self { has_neighbours: upkeep.needs(BEFORE) || upkeep.needs(AFTER), ..Self::default() };
        for (place, meaning) in meanings.into_iter().filter(|(place, _)| upkeep.needs(*place)) {
            pieces.refresh.push(format!("{}{} = {meaning}{end}", pick(language, ["", "Int ", "let "]), locals[place]));
        }
        for (number, (fold, term)) in upkeep.totals.iter().enumerate() {
            let (name, term) = (numbered("total", number), written(writer, term, &locals, names.bounds(), false));
            pieces.refresh.push(format!("{own}{name}.set({index}, {term}){end}"));
            let (kind, arguments) = declaration(*fold);
            pieces.totals.push((name, kind, arguments));
        }
        let mut readings = Vec::new();
        for (total, reading, _) in &upkeep.readings {
            let (name, kind, _) = &pieces.totals[*total];
            let field = match reading {
                Reading::Value if *kind == "SegmentTree" => "values[1]".to_owned(),
                Reading::Value => "value".to_owned(),
                Reading::Ties => "ties[1]".to_owned(),
                Reading::FirstPlace => "first_place()".to_owned(),
                Reading::Unbalanced(modulus) => format!("unbalanced({})", writer.whole(modulus, false)),
            };
            readings.push(format!("{own}{name}.{field}"));
        }
        let bounds = names.bounds().with_numbers(upkeep.readings.iter().map(|reading| reading.2));
        pieces.losing = written(writer, &upkeep.losing, &readings, bounds, true);
        pieces
    }

    fn refresh_lines(&self) -> impl Iterator<Item = String> {
        self.refresh.iter().map(|line| format!("        {line}"))
    }

    fn python(&self, index: &str) -> Vec<String> {
        let mut lines =
            text(&["class Position:", "    def __init__(self, piles):", "        self.piles = list(piles)"]);
        let mut update = text(&["", "    def set(self, place, pile):", "        self.piles[place] = pile"]);
        if !self.totals.is_empty() {
            lines.push("        length = len(piles)".to_owned());
            let total =
                |(name, kind, more): &(String, _, String)| format!("        self.{name} = {kind}(length{more})");
            lines.extend(self.totals.iter().map(total));
            lines.extend(text(&["        for place in range(length):", "            self.refresh(place)", ""]));
            lines.push(format!("    def refresh(self, {index}):"));
            lines.extend(self.refresh_lines());
            update.extend(text(if self.has_neighbours {
                &[
                    "        for near in range(max(place - 1, 0), min(place + 2, len(self.piles))):",
                    "            self.refresh(near)",
                ]
            } else {
                &["        self.refresh(place)"]
            }));
        }
        [lines, update, text(&["", "    def is_losing(self):", &format!("        return {}", self.losing)])].concat()
    }

    fn cpp(&self, index: &str) -> Vec<String> {
        let mut lines = text(&["struct Position {", "    List piles;"]);
        lines.extend(self.totals.iter().map(|(name, kind, _)| format!("    {kind} {name};")));
        let totals = self.totals.iter().map(|(name, _, more)| format!(", {name}(start.size(){more})"));
        lines.push(format!("    explicit Position(const List& start) : piles(start){} {{", String::from_iter(totals)));
        let mut update =
            text(&["    }", "    void set(std::size_t place, Int pile) {", "        piles[place] = pile;"]);
        if !self.totals.is_empty() {
            lines.extend(text(&[
                "        for (std::size_t place = 0; place < piles.size(); ++place) refresh(place);",
                "    }",
            ]));
            lines.push(format!("    void refresh(std::size_t {index}) {{"));
            lines.extend(self.refresh_lines());
            update.push("        refresh(place);".to_owned());
        }
        if self.has_neighbours {
            update.push("        if (place > 0) refresh(place - 1);".to_owned());
            update.push("        if (place + 1 < piles.size()) refresh(place + 1);".to_owned());
        }
        let losing = format!("    bool is_losing() const {{ return {}; }}", self.losing);
        [lines, update, text(&["    }", &losing, "};"])].concat()
    }

    fn rust(&self, index: &str) -> Vec<String> {
        let mut lines = text(&["struct Position {", "    piles: Vec<Int>,"]);
        lines.extend(self.totals.iter().map(|(name, kind, _)| format!("    {name}: {kind},")));
        lines.extend(text(&["}", "", "impl Position {", "    fn new(piles: Vec<Int>) -> Self {"]));
        let mut update =
            text(&["    }", "    fn set(&mut self, place: usize, pile: Int) {", "        self.piles[place] = pile;"]);
        if self.totals.is_empty() {
            lines.push("        Self { piles }".to_owned());
        } else {
            let totals = self.totals.iter().map(|(name, kind, more)| format!("{name}: {kind}::new(length{more})"));
            lines.push("        let length = piles.len();".to_owned());
            lines.push(format!("        let mut position = Self {{ piles, {} }};", joined(totals)));
            lines.extend(text(&[
                "        (0..length).for_each(|place| position.refresh(place));",
                "        position",
                "    }",
            ]));
            lines.push(format!("    fn refresh(&mut self, {index}: usize) {{"));
            lines.extend(self.refresh_lines());
            update.extend(text(if self.has_neighbours {
                &["        (place.max(1) - 1..self.piles.len().min(place + 2)).for_each(|near| self.refresh(near));"]
            } else {
                &["        self.refresh(place);"]
            }));
        }
        let losing = format!("    fn is_losing(&self) -> bool {{ {} }}", self.losing);
        [lines, update, text(&["    }", &losing, "}"])].concat()
    }
}

fn text(lines: &[&str]) -> Vec<String> {
    lines.iter().map(|&line| line.to_owned()).collect()
}
