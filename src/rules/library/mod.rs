//! The names that a rule may use without defining them, and advice on those that it may not.

mod advice;
mod builtin;

pub(super) use self::advice::{READERS, TWO_PLAYERS, advice};
pub(super) use self::builtin::{Builtin, HELPERS, HeapOperation, Helper, METHODS, Method, Request, Selection, Side};
use super::integer::{Binary, Unary};
use super::question::QuestionKind;
use crate::theory::Outcome;

/// The part of the library that calls back into a rule or is lazy. It is written in the subset itself, so the
/// machine never re-enters itself.
pub(super) const PRELUDE: &str = concat!(include_str!("prelude.py"), include_str!("iterators.py"));

/// What a name of the library stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Member {
    Builtin(Builtin),
    /// A function of the prelude.
    Prelude(&'static str),
    /// `functools.cache` or `lru_cache`.
    Cache,
    Ending(Outcome),
    Integer(i64),
    Infinity,
    Text(&'static str),
    Module(&'static str),
}

const fn unary(operator: Unary) -> Member {
    Member::Builtin(Builtin::Unary(operator))
}

const fn binary(operator: Binary) -> Member {
    Member::Builtin(Builtin::Binary(operator))
}

const fn builtin(builtin: Builtin) -> Member {
    Member::Builtin(builtin)
}

const fn request(request: Request) -> Member {
    Member::Builtin(Builtin::Request(request))
}

/// The module of the names that only the prelude sees.
pub(super) const INTERNAL: &str = "<internal>";

/// The module of the names that need no import.
pub(super) const BUILTINS: &str = "builtins";

/// Modules whose names appear only in annotations, which are ignored.
pub(super) const IGNORED_MODULES: [&str; 3] = ["typing", "__future__", "collections.abc"];

/// Each name with its module.
pub(super) const MEMBERS: &[(&str, &str, Member)] = &[
    (BUILTINS, "range", builtin(Builtin::Range)),
    (BUILTINS, "len", builtin(Builtin::Len)),
    (BUILTINS, "min", binary(Binary::Min)),
    (BUILTINS, "max", binary(Binary::Max)),
    (BUILTINS, "abs", unary(Unary::Abs)),
    (BUILTINS, "bool", unary(Unary::Truth)),
    (BUILTINS, "sum", builtin(Builtin::Sum)),
    (BUILTINS, "sorted", builtin(Builtin::Sorted)),
    (BUILTINS, "tuple", builtin(Builtin::Tuple)),
    (BUILTINS, "list", builtin(Builtin::List)),
    (BUILTINS, "set", builtin(Builtin::Set)),
    (BUILTINS, "frozenset", builtin(Builtin::FrozenSet)),
    (BUILTINS, "dict", builtin(Builtin::Dict)),
    (BUILTINS, "divmod", builtin(Builtin::Divmod)),
    (BUILTINS, "pow", builtin(Builtin::Pow)),
    (BUILTINS, "int", builtin(Builtin::Int)),
    (BUILTINS, "str", builtin(Builtin::Str)),
    (BUILTINS, "bin", builtin(Builtin::Digits(2))),
    (BUILTINS, "isinstance", builtin(Builtin::IsInstance)),
    (BUILTINS, "any", Member::Prelude("any")),
    (BUILTINS, "all", Member::Prelude("all")),
    (BUILTINS, "enumerate", Member::Prelude("enumerate")),
    (BUILTINS, "zip", Member::Prelude("zip")),
    (BUILTINS, "reversed", builtin(Builtin::Reversed)),
    (BUILTINS, "map", Member::Prelude("map")),
    (BUILTINS, "filter", Member::Prelude("filter")),
    (BUILTINS, "iter", builtin(Builtin::Iter)),
    (BUILTINS, "next", Member::Prelude("next")),
    (BUILTINS, "round", builtin(Builtin::Round)),
    (BUILTINS, "float", builtin(Builtin::Float)),
    (BUILTINS, "repr", builtin(Builtin::Repr)),
    (BUILTINS, "format", builtin(Builtin::Format)),
    (BUILTINS, "oct", builtin(Builtin::Digits(8))),
    (BUILTINS, "hex", builtin(Builtin::Digits(16))),
    (BUILTINS, "ord", builtin(Builtin::Ord)),
    (BUILTINS, "chr", builtin(Builtin::Chr)),
    (BUILTINS, "type", builtin(Builtin::Type)),
    (BUILTINS, "print", request(Request::Print)),
    (BUILTINS, "exit", request(Request::Exit)),
    (BUILTINS, "quit", request(Request::Exit)),
    ("grundy", "split", builtin(Builtin::Split)),
    ("grundy", "gain", builtin(Builtin::Gain)),
    ("grundy", "again", builtin(Builtin::Again)),
    ("grundy", "WIN", Member::Ending(Outcome::Win)),
    ("grundy", "LOSS", Member::Ending(Outcome::Loss)),
    ("grundy", "DRAW", Member::Ending(Outcome::Draw)),
    ("grundy", "divisors", builtin(Builtin::Divisors)),
    ("grundy", "factors", builtin(Builtin::Factors)),
    ("grundy", "is_prime", unary(Unary::IsPrime)),
    ("grundy", "read", request(Request::Read)),
    ("grundy", "read_list", request(Request::ReadList)),
    ("grundy", "read_word", request(Request::ReadWord)),
    ("grundy", "read_tree", request(Request::ReadTree)),
    ("grundy", "read_edges", request(Request::ReadEdges)),
    ("grundy", "more", request(Request::More)),
    ("grundy", "wins", request(Request::Ask(QuestionKind::Wins))),
    ("grundy", "outcome", request(Request::Ask(QuestionKind::Outcome))),
    ("grundy", "value", request(Request::Ask(QuestionKind::Value))),
    ("grundy", "score", request(Request::Ask(QuestionKind::Score))),
    ("grundy", "winning_moves", request(Request::Ask(QuestionKind::WinningMoves))),
    ("grundy", "constants", request(Request::Constants)),
    ("math", "gcd", binary(Binary::Gcd)),
    ("math", "lcm", binary(Binary::Lcm)),
    ("math", "comb", binary(Binary::Choose)),
    ("math", "isqrt", unary(Unary::SquareRoot)),
    ("math", "factorial", unary(Unary::Factorial)),
    ("math", "prod", Member::Prelude("prod")),
    ("math", "perm", Member::Prelude("perm")),
    ("math", "inf", Member::Infinity),
    ("itertools", "product", Member::Prelude("product")),
    ("itertools", "combinations", Member::Prelude("combinations")),
    ("itertools", "combinations_with_replacement", Member::Prelude("combinations_with_replacement")),
    ("itertools", "permutations", Member::Prelude("permutations")),
    ("itertools", "chain", Member::Prelude("chain")),
    ("itertools", "count", Member::Prelude("count")),
    ("itertools", "accumulate", Member::Prelude("accumulate")),
    ("itertools", "pairwise", Member::Prelude("pairwise")),
    ("itertools", "takewhile", Member::Prelude("takewhile")),
    ("itertools", "dropwhile", Member::Prelude("dropwhile")),
    ("itertools", "filterfalse", Member::Prelude("filterfalse")),
    ("itertools", "compress", Member::Prelude("compress")),
    ("itertools", "starmap", Member::Prelude("starmap")),
    ("itertools", "groupby", Member::Prelude("groupby")),
    ("itertools", "islice", Member::Prelude("islice")),
    ("itertools", "repeat", Member::Prelude("repeat")),
    ("itertools", "cycle", Member::Prelude("cycle")),
    ("itertools", "zip_longest", Member::Prelude("zip_longest")),
    ("itertools", "tee", Member::Prelude("tee")),
    ("functools", "cache", Member::Cache),
    ("functools", "lru_cache", Member::Cache),
    ("functools", "reduce", Member::Prelude("reduce")),
    ("functools", "partial", Member::Prelude("partial")),
    ("functools", "cmp_to_key", Member::Prelude("cmp_to_key")),
    ("collections", "Counter", builtin(Builtin::Counter)),
    ("collections", "defaultdict", builtin(Builtin::DefaultDict)),
    ("collections", "deque", builtin(Builtin::Deque)),
    ("bisect", "bisect_left", builtin(Builtin::Bisect(Side::Left))),
    ("bisect", "bisect_right", builtin(Builtin::Bisect(Side::Right))),
    ("bisect", "bisect", builtin(Builtin::Bisect(Side::Right))),
    ("bisect", "insort_left", Member::Prelude("insort_left")),
    ("bisect", "insort_right", Member::Prelude("insort_right")),
    ("bisect", "insort", Member::Prelude("insort_right")),
    ("heapq", "heappush", builtin(Builtin::Heap(HeapOperation::Push))),
    ("heapq", "heappop", builtin(Builtin::Heap(HeapOperation::Pop))),
    ("heapq", "heapify", builtin(Builtin::Heap(HeapOperation::Heapify))),
    ("heapq", "heapreplace", builtin(Builtin::Heap(HeapOperation::Replace))),
    ("heapq", "heappushpop", builtin(Builtin::Heap(HeapOperation::PushPop))),
    ("heapq", "nsmallest", Member::Prelude("nsmallest")),
    ("heapq", "nlargest", Member::Prelude("nlargest")),
    ("copy", "copy", builtin(Builtin::Copy)),
    ("copy", "deepcopy", builtin(Builtin::DeepCopy)),
    ("operator", "add", binary(Binary::Add)),
    ("operator", "sub", binary(Binary::Subtract)),
    ("operator", "mul", binary(Binary::Multiply)),
    ("operator", "and_", binary(Binary::And)),
    ("operator", "or_", binary(Binary::Or)),
    ("operator", "xor", binary(Binary::Xor)),
    ("operator", "floordiv", binary(Binary::Divide)),
    ("operator", "mod", binary(Binary::Remainder)),
    ("operator", "lshift", binary(Binary::ShiftLeft)),
    ("operator", "rshift", binary(Binary::ShiftRight)),
    ("operator", "eq", binary(Binary::Equal)),
    ("operator", "ne", binary(Binary::NotEqual)),
    ("operator", "lt", binary(Binary::Less)),
    ("operator", "le", binary(Binary::LessOrEqual)),
    ("operator", "gt", binary(Binary::Greater)),
    ("operator", "ge", binary(Binary::GreaterOrEqual)),
    ("operator", "neg", unary(Unary::Negate)),
    ("operator", "not_", unary(Unary::Not)),
    ("operator", "itemgetter", Member::Prelude("itemgetter")),
    ("string", "ascii_lowercase", Member::Text("abcdefghijklmnopqrstuvwxyz")),
    ("string", "ascii_uppercase", Member::Text("ABCDEFGHIJKLMNOPQRSTUVWXYZ")),
    ("string", "ascii_letters", Member::Text("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")),
    ("string", "digits", Member::Text("0123456789")),
    ("sys", "setrecursionlimit", Member::Prelude("setrecursionlimit")),
    ("sys", "maxsize", Member::Integer(i64::MAX)),
    ("sys", "stdout", Member::Module("sys.stdout")),
    ("sys", "exit", request(Request::Exit)),
    ("sys.stdout", "write", request(Request::Write)),
    ("sys.stdout", "flush", Member::Prelude("flush")),
    (INTERNAL, "_call_back", builtin(Builtin::CallBack)),
    (INTERNAL, "_zip", builtin(Builtin::Zip)),
    (INTERNAL, "_chain", builtin(Builtin::Chain)),
    (INTERNAL, "_sums", builtin(Builtin::Sums)),
    (INTERNAL, "_has_truth", builtin(Builtin::Truths)),
    (INTERNAL, "_sort_by", builtin(Builtin::SortBy)),
    (INTERNAL, "_product", builtin(Builtin::Choices(Selection::Product))),
    (INTERNAL, "_combinations", builtin(Builtin::Choices(Selection::Combinations))),
    (INTERNAL, "_with_replacement", builtin(Builtin::Choices(Selection::WithReplacement))),
    (INTERNAL, "_permutations", builtin(Builtin::Choices(Selection::Permutations))),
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

/// A function that is named through a type, as in `reduce(set.union, sets)` or `chain.from_iterable(rows)`.
pub(super) fn attribute(owner: Member, name: &str) -> Option<Member> {
    use Builtin::*;
    match (owner, name) {
        (Member::Prelude("chain"), "from_iterable") => Some(Member::Prelude("_from_iterable")),
        (Member::Builtin(Dict), "fromkeys") => Some(Member::Prelude("_fromkeys")),
        (Member::Builtin(Str), "maketrans") => Some(Member::Prelude("_maketrans")),
        (Member::Builtin(Set | FrozenSet | Str | List | Tuple | Dict), _) => {
            self::Method::named(name).map(|method| builtin(Method(method)))
        }
        _ => None,
    }
}

/// Whether a file may use this name for something of its own even though it imports `*`.
pub(super) fn gives_way(name: &str) -> bool {
    let is_first_release = ["split", "divisors", "factors", "is_prime"].contains(&name);
    member("grundy", name).is_some() && !is_first_release
}

/// Whether an expression on the command line means the library by this name, even where it does not call it. Any
/// other name is free to be a number of the position.
pub(super) fn is_reserved(name: &str) -> bool {
    const RESERVED: &str = "range len min max abs bool sum sorted tuple list set frozenset dict divmod pow int str bin \
        isinstance any all enumerate zip reversed map filter iter next split divisors factors is_prime gcd lcm comb isqrt \
        factorial prod product combinations combinations_with_replacement permutations chain count accumulate pairwise \
        takewhile cache lru_cache reduce defaultdict bisect_left bisect_right bisect add sub mul and_ or_ xor \
        setrecursionlimit builtins grundy math itertools functools collections operator sys ord chr heapq";
    RESERVED.split(' ').any(|reserved| reserved == name)
}

/// The names that need no import.
pub(super) fn predefined() -> impl Iterator<Item = (&'static str, Member)> {
    members(BUILTINS).chain(members("grundy"))
}

impl Builtin {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Method(method) => method.name(),
            _ => MEMBERS.iter().find(|row| row.2 == Member::Builtin(self)).map_or("this function", |row| row.1),
        }
    }

    /// The function of the prelude that stands in for it when it is given keywords.
    pub(super) fn stand_in(self) -> Option<&'static str> {
        Some(match self {
            Self::Binary(Binary::Min) => "_min",
            Self::Binary(Binary::Max) => "_max",
            Self::Sum => "_sum",
            Self::Sorted => "_sorted",
            Self::Pow => "_pow",
            Self::Int => "_int",
            Self::Deque => "_deque",
            Self::Bisect(Side::Left) => "_bisect_left",
            Self::Bisect(Side::Right) => "_bisect_right",
            Self::Method(Method::Sort) => "_sort",
            Self::Method(Method::Split) => "_split",
            Self::Method(Method::SplitRight) => "_rsplit",
            _ => return None,
        })
    }
}

/// A built-in function that is used as a value: its place among the members, the methods, and the methods of integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct BuiltinNumber(usize);

impl BuiltinNumber {
    pub(super) fn of(builtin: Builtin) -> Self {
        match builtin {
            Builtin::Method(method) => Self(MEMBERS.len() + method as usize),
            Builtin::Unary(Unary::BitLength) => Self(MEMBERS.len() + METHODS.len()),
            _ => {
                let place = MEMBERS.iter().position(|row| row.2 == Member::Builtin(builtin));
                Self(place.unwrap_or(MEMBERS.len() + METHODS.len() + 1))
            }
        }
    }

    #[inline]
    pub(super) fn builtin(self) -> Builtin {
        match MEMBERS.get(self.0) {
            Some(&(_, _, Member::Builtin(builtin))) => builtin,
            _ => match METHODS.get(self.0 - MEMBERS.len()) {
                Some(&(_, method)) => Builtin::Method(method),
                None if self.0 == MEMBERS.len() + METHODS.len() => Builtin::Unary(Unary::BitLength),
                None => Builtin::Unary(Unary::BitCount),
            },
        }
    }
}
