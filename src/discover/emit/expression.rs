//! Writes one expression in one language.

use super::Language::{self, Cpp, Python, Rust};
use super::names::Names;
use crate::discover::formula::{Binary, Bounds, Expr, Op, Range, Reducer, Scope, Step, Unary};

/// Python writes tables up to this length where they are used.
const LONGEST_INLINE: usize = 12;

/// How tightly a piece of text binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Bits,
    Sum,
    Product,
    Atom,
}

/// Collects the tables and sequences that the expressions it has written refer to.
pub(super) struct Writer<'a> {
    pub(super) language: Language,
    pub(super) names: &'a Names,
    /// What a recursive call calls, and whether that gives a condition.
    pub(super) function: (&'static str, bool),
    pub(super) tables: Vec<Vec<i64>>,
    pub(super) sequences: Vec<Expr>,
    /// Whether `Int` is a class, which does not index a table by itself.
    pub(super) is_wide: bool,
    pub(super) bounds: Bounds,
    item: Range,
}

/// `name`, then `name_2`, and so on.
pub(super) fn numbered(name: &str, index: usize) -> String {
    if index == 0 { name.to_owned() } else { format!("{name}_{}", index + 1) }
}

pub(super) fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn place_of<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

impl<'a> Writer<'a> {
    pub(super) fn new(language: Language, names: &'a Names) -> Self {
        Self {
            language,
            names,
            function: ("value", false),
            tables: Vec::new(),
            sequences: Vec::new(),
            is_wide: false,
            bounds: names.bounds(),
            item: (0.0, 0.0),
        }
    }

    pub(super) fn gives_condition(&self, expr: &Expr) -> bool {
        expr.is_condition() || expr.op == Op::Recur && self.function.1
    }

    /// `expr` where a condition is expected, or else a number.
    pub(super) fn whole(&mut self, expr: &Expr, condition: bool) -> String {
        match (condition, self.gives_condition(expr)) {
            (true, _) => self.condition(expr, Binding::Choice),
            (false, true) if self.language == Python => format!("int({})", self.write(expr).0),
            (false, _) => self.number(expr, Binding::Choice),
        }
    }

    fn bound(&mut self, expr: &Expr, at_least: Binding) -> String {
        let (text, binding) = self.write(expr);
        if binding < at_least { format!("({text})") } else { text }
    }

    fn condition(&mut self, expr: &Expr, at_least: Binding) -> String {
        if self.gives_condition(expr) {
            self.bound(expr, at_least)
        } else {
            self.bound(&expr.clone().with(Binary::Unequal, 0), at_least)
        }
    }

    fn number(&mut self, expr: &Expr, at_least: Binding) -> String {
        match self.language {
            Rust if self.gives_condition(expr) => format!("Int::from({})", self.write(expr).0),
            Cpp if self.gives_condition(expr) => format!("Int({})", self.write(expr).0),
            _ => self.bound(expr, at_least),
        }
    }

    fn table(&mut self, entries: &[i64]) -> String {
        match entries.len() {
            2..=LONGEST_INLINE if self.language == Python => format!("({})", joined(entries)),
            _ => numbered("TABLE", place_of(&mut self.tables, entries.to_vec())),
        }
    }

    fn entry(&mut self, entries: &[i64], index: &str) -> String {
        let table = self.table(entries);
        match self.language {
            Rust => format!("{table}[({index}) as usize]"),
            Cpp if self.is_wide => format!("{table}[int({index})]"),
            _ => format!("{table}[{index}]"),
        }
    }

    fn call(&mut self, name: &str, args: &[Expr]) -> String {
        format!("{name}({})", joined(self.arguments(name, args)))
    }

    fn arguments(&mut self, name: &str, args: &[Expr]) -> Vec<String> {
        let argument = |argument: &Expr| match (&argument.op, self.language, self.names.is_list) {
            (Op::Piles, Rust, false) | (Op::Step(_) | Op::Tuple | Op::Exponents | Op::Sequence { .. }, Rust, _) => {
                format!("&{}", self.write(argument).0)
            }
            // A bare literal would be an `int`, and pick an overload from the standard library.
            (Op::Int(number), Cpp, _) if ["min", "max", "gcd"].contains(&name) => format!("Int({number})"),
            _ => self.number(argument, Binding::Choice),
        };
        args.iter().map(argument).collect()
    }

    fn write(&mut self, expr: &Expr) -> (String, Binding) {
        let (args, language) = (&expr.args[..], self.language);
        let borrow = if language == Rust { "&" } else { "" };
        let atom = match &expr.op {
            Op::Int(number) => return (number.to_string(), if *number < 0 { Binding::Sum } else { Binding::Atom }),
            Op::Truth(truth) if language == Python => if *truth { "True" } else { "False" }.to_owned(),
            Op::Truth(truth) => truth.to_string(),
            Op::Number(place) => self.names.parameters[*place].clone(),
            Op::Constant(index) => self.names.constants[*index].0.clone(),
            Op::Letter(letter) => match language {
                _ if !letter.is_ascii_graphic() || "\"'\\".contains(*letter) => u32::from(*letter).to_string(),
                Python => format!("ord(\"{letter}\")"),
                Cpp => format!("'{letter}'"),
                Rust => format!("Int::from(b'{letter}')"),
            },
            Op::Item => self.names.item(),
            Op::Partner => self.names.unused("y"),
            Op::Group => self.names.unused("group"),
            Op::List(index) => self.names.lists[*index].clone(),
            Op::Tuple if language == Cpp => format!("List{{{}}}", joined(self.arguments("", args))),
            Op::Tuple => format!("[{}]", joined(self.arguments("", args))),
            Op::Unary(Unary::Not) => match (language, &args[0].op) {
                (Python, Op::Among(members)) => {
                    let text =
                        format!("{} not in {}", self.number(&args[0].args[0], Binding::Sum), self.table(members));
                    return (text, Binding::Comparison);
                }
                (Python, _) => return (format!("not {}", self.condition(&args[0], Binding::Atom)), Binding::Not),
                _ => format!("!{}", self.condition(&args[0], Binding::Atom)),
            },
            Op::Unary(function) => self.call(unary_name(*function, language), args),
            Op::Binary(operator) => return self.binary(*operator, &args[0], &args[1]),
            Op::If => {
                let (test, is_condition) = (self.condition(&args[0], Binding::Or), expr.is_condition());
                let [then, otherwise] = [&args[1], &args[2]].map(|branch| match (is_condition, language) {
                    (true, _) => self.condition(branch, Binding::Or),
                    (false, _) => self.number(branch, Binding::Or),
                });
                let text = match language {
                    Python => format!("{then} if {test} else {otherwise}"),
                    Cpp => format!("{test} ? {then} : {otherwise}"),
                    Rust => format!("if {test} {{ {then} }} else {{ {otherwise} }}"),
                };
                return (text, Binding::Choice);
            }
            Op::Lookup(table) => {
                let index = self.number(&args[0], Binding::Choice);
                self.entry(table, &index)
            }
            Op::Among(members) if language == Python => {
                return (
                    format!("{} in {}", self.number(&args[0], Binding::Sum), self.table(members)),
                    Binding::Comparison,
                );
            }
            Op::Among(members) => {
                format!("among({}, {borrow}{})", self.number(&args[0], Binding::Choice), self.table(members))
            }
            Op::Automaton(automaton) => {
                let (number, next) = (self.number(&args[0], Binding::Choice), self.table(&automaton.next));
                let state = match automaton.is_zeckendorf {
                    true => format!("read_zeckendorf({number}, {borrow}{next})"),
                    false => format!("read_digits({number}, {}, {borrow}{next})", automaton.base),
                };
                self.entry(&automaton.output, &state)
            }
            Op::Recur => self.call(self.function.0, args),
            Op::Piles if self.names.is_list => self.names.parameters[0].clone(),
            Op::Piles if language == Cpp => format!("List{{{}}}", joined(&self.names.parameters)),
            Op::Piles => format!("[{}]", joined(&self.names.parameters)),
            Op::Exponents => self.call("exponents", args),
            Op::Step(step) if let Some(scope) = step.scope() => self.with_function(*step, scope, args),
            Op::Step(step) => self.call(step_name(*step), args),
            Op::Reduce(reducer) => self.call(reducer_name(*reducer), args),
            Op::Sequence { .. } => {
                let mut definition = expr.clone();
                definition.args[0] = 0.into();
                let name = numbered("terms_up_to", place_of(&mut self.sequences, definition));
                self.call(&name, &args[..1])
            }
        };
        (atom, Binding::Atom)
    }

    /// A step whose last argument is a function.
    fn with_function(&mut self, step: Step, scope: Scope, args: &[Expr]) -> String {
        let (function, others, outer) = (&args[args.len() - 1], &args[..args.len() - 1], self.item);
        let given = self.arguments("", others);
        let ranges = Vec::from_iter(others.iter().map(|other| self.bounds.range(other, outer)));
        self.item = self.bounds.scope(&Op::Step(step), &ranges).unwrap_or(outer);
        let body = match step {
            Step::Filter => self.condition(function, Binding::Or),
            _ => self.number(function, Binding::Choice),
        };
        self.item = outer;
        let (x, y, group) = (self.names.item(), self.names.unused("y"), self.names.unused("group"));
        let (plain, typed) = match scope {
            Scope::Item => (x.clone(), format!("Int {x}")),
            Scope::Pair => (format!("{x}, {y}"), format!("Int {x}, Int {y}")),
            Scope::Group => (group.clone(), format!("const List& {group}")),
        };
        let (name, given) = (step_name(step), joined(given));
        match (self.language, step) {
            (Python, Step::Map) => format!("[{body} for {x} in {given}]"),
            (Python, Step::Filter) => format!("[{x} for {x} in {given} if {body}]"),
            (Python, Step::Zip) => format!("[{body} for {plain} in zip({given})]"),
            (Python, _) => format!("{name}({given}, lambda {plain}: {body})"),
            (Cpp, _) => format!("{name}({given}, [&]({typed}) {{ return {body}; }})"),
            (Rust, _) => format!("{name}({given}, |{plain}| {body})"),
        }
    }

    fn binary(&mut self, operator: Binary, left: &Expr, right: &Expr) -> (String, Binding) {
        use Binary::*;
        let python = self.language == Python;
        // C++ and Rust round towards zero, which differs for a negative dividend.
        let truncates = !python && self.bounds.range(left, self.item).0 < 0.0;
        let (symbol, binding) = match operator {
            Divide if truncates => ("floor_div", Binding::Atom),
            Modulo if truncates => ("floor_mod", Binding::Atom),
            Min => ("min", Binding::Atom),
            Max => ("max", Binding::Atom),
            Gcd => ("gcd", Binding::Atom),
            NimProduct => ("nim_product", Binding::Atom),
            Add => ("+", Binding::Sum),
            Subtract => ("-", Binding::Sum),
            Multiply => ("*", Binding::Product),
            Divide => (if python { "//" } else { "/" }, Binding::Product),
            Modulo => ("%", Binding::Product),
            Xor => ("^", Binding::Bits),
            BitAnd => ("&", Binding::Bits),
            BitOr => ("|", Binding::Bits),
            Equal => ("==", Binding::Comparison),
            Unequal => ("!=", Binding::Comparison),
            Less => ("<", Binding::Comparison),
            AtMost => ("<=", Binding::Comparison),
            Greater => (">", Binding::Comparison),
            AtLeast => (">=", Binding::Comparison),
            And => (if python { "and" } else { "&&" }, Binding::And),
            Or => (if python { "or" } else { "||" }, Binding::Or),
        };
        // Bit operations and mixed conditions get brackets that no reader has to look up.
        let chained = left.op == Op::Binary(operator);
        let (left, right) = match binding {
            Binding::Atom => return (self.call(symbol, &[left.clone(), right.clone()]), binding),
            Binding::And | Binding::Or => {
                let side = |side: &Expr| if side.op == Op::Binary(operator) { binding } else { Binding::Not };
                (self.condition(left, side(left)), self.condition(right, side(right)))
            }
            Binding::Bits => {
                (self.number(left, if chained { binding } else { Binding::Atom }), self.number(right, Binding::Atom))
            }
            Binding::Comparison => (self.number(left, Binding::Sum), self.number(right, Binding::Sum)),
            Binding::Sum => (self.number(left, Binding::Sum), self.number(right, Binding::Product)),
            _ => (self.number(left, Binding::Product), self.number(right, Binding::Atom)),
        };
        (format!("{left} {symbol} {right}"), binding)
    }
}

fn unary_name(function: Unary, language: Language) -> &'static str {
    match function {
        Unary::Not => "not",
        Unary::Absolute if language == Cpp => "absolute",
        Unary::Absolute => "abs",
        Unary::SquareRoot => "isqrt",
        Unary::TrailingZeros => "trailing_zeros",
        Unary::BitLength => "bit_length",
        Unary::BitCount => "bit_count",
        Unary::LowestBit => "lowest_bit",
        Unary::HighestBit => "highest_bit",
        Unary::OddPart => "odd_part",
        Unary::LowestFibonacci => "lowest_fibonacci",
        Unary::DigitSum => "digit_sum",
        Unary::LeastFactor => "least_factor",
        Unary::GreatestFactor => "greatest_factor",
        Unary::FactorCount => "factor_count",
        Unary::DistinctFactorCount => "distinct_factor_count",
        Unary::DivisorCount => "divisor_count",
        Unary::PrimeCount => "prime_count",
    }
}

fn step_name(step: Step) -> &'static str {
    match step {
        Step::Sorted => "sorted",
        Step::Reversed => "backwards",
        Step::Alternate => "alternate",
        Step::Rest => "rest",
        Step::ButLast => "but_last",
        Step::Differences => "differences",
        Step::Distinct => "distinct",
        Step::NonZero => "non_zero",
        Step::Places => "places",
        Step::Counts => "counts",
        Step::Map => "each",
        Step::Filter => "only",
        Step::Zip => "each_pair",
        Step::Beside => "each_with",
        Step::Gaps => "gaps",
        Step::Runs => "run_lengths",
        Step::Stretches => "stretch_lengths",
        Step::Merged => "one_of_each_run",
        Step::Scan(Binary::Xor) => "running_xors",
        Step::Scan(Binary::Min) => "running_minima",
        Step::Scan(Binary::Max) => "running_maxima",
        Step::Scan(_) => "running_sums",
        Step::Indices => "indices_of",
        Step::Take => "first_few",
        Step::Drop => "without_first",
        Step::Every => "every_nth",
        Step::SortedBy => "sorted_by",
        Step::Joined => "concatenated",
        Step::DigitColumns => "each_digit_column",
        Step::Grouped => "each_group",
        Step::Visited => "visiting_order",
        Step::Parents => "parents_of",
        Step::Depths => "depths_of",
        Step::Upward => "from_children",
    }
}

fn reducer_name(reducer: Reducer) -> &'static str {
    match reducer {
        Reducer::Fold(Binary::Xor) => "xor_of",
        Reducer::Fold(Binary::BitOr) => "or_of",
        Reducer::Fold(Binary::Gcd) => "gcd_of",
        Reducer::Fold(Binary::Min) => "smallest",
        Reducer::Fold(Binary::Max) => "largest",
        Reducer::Fold(_) => "sum",
        Reducer::Length => "len",
        Reducer::First => "first",
        Reducer::Last => "last",
        Reducer::Leading => "leading",
        Reducer::CountOfFirst => "count_of_first",
        Reducer::PlaceOfMin => "place_of_min",
        Reducer::UnbalancedColumns => "unbalanced_columns",
        Reducer::AlternatingSum => "alternating_sum",
        Reducer::Mex => "mex_of",
        Reducer::At => "item_at",
        Reducer::Occurrences => "occurrences",
        Reducer::Inversions => "inversions",
    }
}
