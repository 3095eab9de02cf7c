//! The names that a rule may use without defining them, and advice on those that it may not.

use super::integer::{Binary, Unary};
use crate::theory::Outcome;

/// The part of the library that calls back into a rule or is lazy. It is written in the subset itself, so the
/// machine never re-enters itself.
pub(super) const PRELUDE: &str = include_str!("prelude.py");

/// A function written in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Builtin {
    Unary(Unary),
    Binary(Binary),
    Range,
    Len,
    Sum,
    Sorted,
    Tuple,
    List,
    Set,
    FrozenSet,
    Dict,
    Counter,
    DefaultDict,
    Divmod,
    Pow,
    Int,
    Str,
    Bin,
    IsInstance,
    Split,
    Gain,
    Again,
    Divisors,
    Factors,
}

/// What a name of the library stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Member {
    Builtin(Builtin),
    /// A function of the prelude.
    Prelude(&'static str),
    /// `functools.cache` or `lru_cache`.
    Cache,
    Ending(Outcome),
    Module(&'static str),
}

const fn unary(operator: Unary) -> Member {
    Member::Builtin(Builtin::Unary(operator))
}

const fn binary(operator: Binary) -> Member {
    Member::Builtin(Builtin::Binary(operator))
}

/// The module of the names that need no import.
pub(super) const BUILTINS: &str = "builtins";

/// Modules whose names appear only in annotations, which are ignored.
pub(super) const IGNORED_MODULES: [&str; 3] = ["typing", "__future__", "collections.abc"];

/// Each name with its module.
pub(super) const MEMBERS: &[(&str, &str, Member)] = &[
    (BUILTINS, "range", Member::Builtin(Builtin::Range)),
    (BUILTINS, "len", Member::Builtin(Builtin::Len)),
    (BUILTINS, "min", binary(Binary::Min)),
    (BUILTINS, "max", binary(Binary::Max)),
    (BUILTINS, "abs", unary(Unary::Abs)),
    (BUILTINS, "bool", unary(Unary::Truth)),
    (BUILTINS, "sum", Member::Builtin(Builtin::Sum)),
    (BUILTINS, "sorted", Member::Builtin(Builtin::Sorted)),
    (BUILTINS, "tuple", Member::Builtin(Builtin::Tuple)),
    (BUILTINS, "list", Member::Builtin(Builtin::List)),
    (BUILTINS, "set", Member::Builtin(Builtin::Set)),
    (BUILTINS, "frozenset", Member::Builtin(Builtin::FrozenSet)),
    (BUILTINS, "dict", Member::Builtin(Builtin::Dict)),
    (BUILTINS, "divmod", Member::Builtin(Builtin::Divmod)),
    (BUILTINS, "pow", Member::Builtin(Builtin::Pow)),
    (BUILTINS, "int", Member::Builtin(Builtin::Int)),
    (BUILTINS, "str", Member::Builtin(Builtin::Str)),
    (BUILTINS, "bin", Member::Builtin(Builtin::Bin)),
    (BUILTINS, "isinstance", Member::Builtin(Builtin::IsInstance)),
    (BUILTINS, "any", Member::Prelude("any")),
    (BUILTINS, "all", Member::Prelude("all")),
    (BUILTINS, "enumerate", Member::Prelude("enumerate")),
    (BUILTINS, "zip", Member::Prelude("zip")),
    (BUILTINS, "reversed", Member::Prelude("reversed")),
    (BUILTINS, "map", Member::Prelude("map")),
    (BUILTINS, "filter", Member::Prelude("filter")),
    (BUILTINS, "iter", Member::Prelude("iter")),
    (BUILTINS, "next", Member::Prelude("next")),
    ("grundy", "split", Member::Builtin(Builtin::Split)),
    ("grundy", "gain", Member::Builtin(Builtin::Gain)),
    ("grundy", "again", Member::Builtin(Builtin::Again)),
    ("grundy", "WIN", Member::Ending(Outcome::Win)),
    ("grundy", "LOSS", Member::Ending(Outcome::Loss)),
    ("grundy", "DRAW", Member::Ending(Outcome::Draw)),
    ("grundy", "divisors", Member::Builtin(Builtin::Divisors)),
    ("grundy", "factors", Member::Builtin(Builtin::Factors)),
    ("grundy", "is_prime", unary(Unary::IsPrime)),
    ("math", "gcd", binary(Binary::Gcd)),
    ("math", "lcm", binary(Binary::Lcm)),
    ("math", "comb", binary(Binary::Choose)),
    ("math", "isqrt", unary(Unary::SquareRoot)),
    ("math", "factorial", unary(Unary::Factorial)),
    ("math", "prod", Member::Prelude("prod")),
    ("itertools", "product", Member::Prelude("product")),
    ("itertools", "combinations", Member::Prelude("combinations")),
    ("itertools", "combinations_with_replacement", Member::Prelude("combinations_with_replacement")),
    ("itertools", "permutations", Member::Prelude("permutations")),
    ("itertools", "chain", Member::Prelude("chain")),
    ("itertools", "count", Member::Prelude("count")),
    ("itertools", "accumulate", Member::Prelude("accumulate")),
    ("itertools", "pairwise", Member::Prelude("pairwise")),
    ("itertools", "takewhile", Member::Prelude("takewhile")),
    ("functools", "cache", Member::Cache),
    ("functools", "lru_cache", Member::Cache),
    ("functools", "reduce", Member::Prelude("reduce")),
    ("collections", "Counter", Member::Builtin(Builtin::Counter)),
    ("collections", "defaultdict", Member::Builtin(Builtin::DefaultDict)),
    ("bisect", "bisect_left", Member::Prelude("bisect_left")),
    ("bisect", "bisect_right", Member::Prelude("bisect_right")),
    ("bisect", "bisect", Member::Prelude("bisect_right")),
    ("operator", "add", binary(Binary::Add)),
    ("operator", "sub", binary(Binary::Subtract)),
    ("operator", "mul", binary(Binary::Multiply)),
    ("operator", "and_", binary(Binary::And)),
    ("operator", "or_", binary(Binary::Or)),
    ("operator", "xor", binary(Binary::Xor)),
    ("sys", "setrecursionlimit", Member::Prelude("setrecursionlimit")),
];

pub(super) fn module(name: &str) -> Option<&'static str> {
    MEMBERS.iter().map(|row| row.0).find(|&module| module == name)
}

pub(super) fn members(module: &str) -> impl Iterator<Item = (&'static str, Member)> {
    MEMBERS.iter().filter(move |row| row.0 == module).map(|row| (row.1, row.2))
}

pub(super) fn member(module: &str, name: &str) -> Option<Member> {
    members(module).find(|row| row.0 == name).map(|row| row.1)
}

/// A method of sets that is named through the type, as in `reduce(set.union, sets)`.
pub(super) fn set_function(method: &str) -> Option<Member> {
    let functions = ["_union", "_intersection", "_difference", "_symmetric_difference"];
    functions.into_iter().find(|function| function[1..] == *method).map(Member::Prelude)
}

/// Whether a file may use this name for something of its own even though it imports `*`, or is an expression.
pub(super) fn gives_way(name: &str) -> bool {
    ["gain", "again", "WIN", "LOSS", "DRAW"].contains(&name)
}

/// The names that need no import.
pub(super) fn predefined() -> impl Iterator<Item = (&'static str, Member)> {
    members(BUILTINS).chain(members("grundy"))
}

impl Builtin {
    pub(super) fn name(self) -> &'static str {
        MEMBERS.iter().find(|row| row.2 == Member::Builtin(self)).map_or("this function", |row| row.1)
    }

    /// Whether it reads an iterable to the end.
    pub(super) fn consumes(self) -> bool {
        use Builtin::*;
        matches!(self, Binary(_) | Sum | Sorted | Tuple | List | Set | FrozenSet | Dict | Counter)
    }
}

/// What to write in place of a name that Python has and rule files lack.
pub(super) fn advice(name: &str) -> Option<&'static str> {
    Some(match name {
        "sqrt" => "rules compute with integers: use `math.isqrt(n)`",
        "floor" | "trunc" | "round" | "float" => "rules compute with integers: `a // b` rounds down",
        "ceil" => "rules compute with integers: `-(-a // b)` rounds up",
        "log" | "log2" => "`n.bit_length() - 1` is the logarithm to base 2, rounded down",
        "inf" => "use a large integer such as `10**18`",
        "pow" => "use `a ** b`",
        "print" | "input" | "open" | "stdin" | "stdout" | "exit" => {
            "a rule has no input or output; remove this, or put it under `if __name__ == \"__main__\":`"
        }
        "deque" => "use a list",
        "deepcopy" => "copy each level, as in `[row[:] for row in rows]`",
        "type" => "use `isinstance(x, int)`",
        "true" => "Python spells it `True`",
        "false" => "Python spells it `False`",
        "xrange" => "Python 3 calls it `range`",
        _ => return None,
    })
}

macro_rules! methods {
    ($($method:ident $name:literal)*) => {
        /// A method of a list, tuple, set, dictionary or string.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Method { $($method),* }

        pub(super) const METHODS: &[(&str, Method)] = &[$(($name, Method::$method)),*];
    };
}

methods! {
    Append "append" Extend "extend" Insert "insert" Pop "pop" Remove "remove" Clear "clear" Copy "copy"
    Index "index" Count "count" Sort "sort" Reverse "reverse" Add "add" Discard "discard" Update "update"
    Union "union" Intersection "intersection" Difference "difference" SymmetricDifference "symmetric_difference"
    IntersectionUpdate "intersection_update" DifferenceUpdate "difference_update"
    SymmetricDifferenceUpdate "symmetric_difference_update" IsSubset "issubset" IsSuperset "issuperset"
    IsDisjoint "isdisjoint" Get "get" SetDefault "setdefault" Keys "keys" Values "values" Items "items" Join "join"
}

impl Method {
    pub(super) fn name(self) -> &'static str {
        METHODS[self as usize].0
    }

    /// Whether it reads its arguments to the end.
    pub(super) fn consumes(self) -> bool {
        !matches!(self, Self::Append | Self::Insert | Self::Add | Self::Get | Self::SetDefault | Self::Pop)
    }
}
