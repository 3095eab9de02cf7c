//! The functions and methods that are written in Rust.

use crate::rules::integer::{Binary, Unary};
use crate::rules::question::QuestionKind;

/// A function written in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules) enum Builtin {
    Unary(Unary),
    Binary(Binary),
    /// A method that is named through its type, as in `map(str.lower, words)`.
    Method(Method),
    Request(Request),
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
    Deque,
    Divmod,
    Pow,
    Round,
    Int,
    Float,
    Str,
    Repr,
    Format,
    /// The digits of an integer in this base, with Python's prefix.
    Digits(u8),
    Ord,
    Chr,
    IsInstance,
    Type,
    Iter,
    Reversed,
    Copy,
    DeepCopy,
    Heap(HeapOperation),
    Bisect(Side),
    Split,
    Gain,
    Again,
    Divisors,
    Factors,
    /// Only a rule that has a callback names it.
    CallBack,

    // Only the compiler and the prelude name the rest.
    /// The operator `is`.
    Is,
    /// Makes a function of a method and its receiver.
    Bind,
    /// Joins strings.
    Concatenate,
    /// The dictionary of a function under `@cache`.
    Memo,
    /// Says whether a generator is that of a `yield from` which is waiting for its own reader.
    Lend,
    /// Takes what a finished generator returned.
    Returned,
    /// Sorts a list by a list of keys, perhaps in reverse.
    SortBy,
    Choices(Selection),
    /// `zip`, `chain` and `accumulate` over containers.
    Zip,
    Chain,
    Sums,
    /// Whether a tuple or a list has an item that is true, or one that is false.
    Truths,
}

/// What `main` wants from outside the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules) enum Request {
    Read,
    ReadList,
    ReadWord,
    ReadTree,
    ReadEdges,
    More,
    Ask(QuestionKind),
    /// Its arguments are pairs of a place among the settable names and a value.
    Constants,
    Print,
    Write,
    Exit,
    FailedAssert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules) enum HeapOperation {
    Push,
    Pop,
    Heapify,
    Replace,
    PushPop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules) enum Side {
    Left,
    Right,
}

/// The ways in which `itertools` chooses items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules) enum Selection {
    Product,
    Combinations,
    WithReplacement,
    Permutations,
}

impl Builtin {
    /// Whether it reads an iterable to the end.
    pub(in crate::rules) fn consumes(self) -> bool {
        use Builtin::*;
        matches!(self, Binary(_) | Sum | Sorted | Tuple | List | Set | FrozenSet | Dict | Counter)
    }
}

/// The parameters of a [`Request`].
pub(in crate::rules) struct Signature {
    pub(in crate::rules) names: &'static [&'static str],
    pub(in crate::rules) required: usize,
    /// Whether only keywords reach the names, and any other arguments follow them.
    pub(in crate::rules) is_starred: bool,
}

impl Request {
    pub(in crate::rules) fn signature(self) -> Signature {
        let plain = |names, required| Signature { names, required, is_starred: false };
        let starred = |names| Signature { names, required: 0, is_starred: true };
        match self {
            Self::Read => plain(&["low", "high", "total", "end"], 2),
            Self::ReadList => plain(&["n", "low", "high", "distinct", "ascending", "end"], 3),
            Self::ReadWord => plain(&["alphabet", "shortest", "longest", "total", "end"], 2),
            Self::ReadTree => plain(&["n", "first"], 1),
            Self::ReadEdges => plain(&["n", "m", "acyclic", "first"], 2),
            Self::More => plain(&["until", "most"], 0),
            Self::Ask(_) => starred(&["player", "misere"]),
            Self::Print => starred(&["sep", "end", "flush"]),
            Self::Write => plain(&["text"], 1),
            Self::Exit => plain(&["code"], 0),
            Self::Constants | Self::FailedAssert => starred(&[]),
        }
    }

    pub(in crate::rules) fn reads(self) -> bool {
        matches!(self, Self::Read | Self::ReadList | Self::ReadWord | Self::ReadTree | Self::ReadEdges | Self::More)
    }
}

macro_rules! methods {
    ($($method:ident $name:literal)*) => {
        /// A method of a container or a string.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(in crate::rules) enum Method { $($method),* }

        pub(in crate::rules) const METHODS: &[(&str, Method)] = &[$(($name, Method::$method)),*];
    };
}

methods! {
    Append "append" Extend "extend" Insert "insert" Pop "pop" Remove "remove" Clear "clear" Copy "copy"
    Index "index" Count "count" Sort "sort" Reverse "reverse" GetItem "__getitem__"
    Add "add" Discard "discard" Update "update"
    Union "union" Intersection "intersection" Difference "difference" SymmetricDifference "symmetric_difference"
    IntersectionUpdate "intersection_update" DifferenceUpdate "difference_update"
    SymmetricDifferenceUpdate "symmetric_difference_update" IsSubset "issubset" IsSuperset "issuperset"
    IsDisjoint "isdisjoint"
    Get "get" SetDefault "setdefault" Keys "keys" Values "values" Items "items" PopItem "popitem"
    MostCommon "most_common" Elements "elements" Subtract "subtract" Total "total"
    AppendLeft "appendleft" PopLeft "popleft" ExtendLeft "extendleft" Rotate "rotate"
    Join "join" Split "split" SplitRight "rsplit" SplitLines "splitlines" Partition "partition"
    PartitionRight "rpartition" Strip "strip" StripLeft "lstrip" StripRight "rstrip" RemovePrefix "removeprefix"
    RemoveSuffix "removesuffix" StartsWith "startswith" EndsWith "endswith" Find "find" FindRight "rfind"
    IndexRight "rindex" Replace "replace" Translate "translate" Format "format" FormatMap "format_map"
    Lower "lower" Upper "upper" SwapCase "swapcase" Capitalize "capitalize" Title "title"
    IsDigit "isdigit" IsDecimal "isdecimal" IsNumeric "isnumeric" IsAlpha "isalpha" IsAlphanumeric "isalnum"
    IsLower "islower" IsUpper "isupper" IsSpace "isspace"
    JustifyLeft "ljust" JustifyRight "rjust" Center "center" ZeroFill "zfill"
    CacheClear "cache_clear"
}

impl Method {
    pub(in crate::rules) fn named(name: &str) -> Option<Self> {
        METHODS.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    pub(in crate::rules) fn name(self) -> &'static str {
        METHODS[self as usize].0
    }

    /// Whether it reads its arguments to the end.
    pub(in crate::rules) fn consumes(self) -> bool {
        use Method::*;
        !matches!(self, Append | AppendLeft | Insert | Add | Get | SetDefault | Pop | Remove | Discard | Index | Count)
    }

    /// Whether it may change its receiver.
    pub(in crate::rules) fn mutates(self) -> bool {
        use Method::*;
        matches!(self, Append | Extend | Insert | Pop | Remove | Clear | Sort | Reverse | Add | Discard | Update)
            || matches!(self, IntersectionUpdate | DifferenceUpdate | SymmetricDifferenceUpdate | SetDefault | PopItem)
            || matches!(self, Subtract | AppendLeft | PopLeft | ExtendLeft | Rotate)
    }
}

macro_rules! helpers {
    ($($helper:ident $name:literal)*) => {
        /// A function of the prelude to which the machine hands work that has to call back into the rule. These are the
        /// first globals, in this order.
        #[derive(Clone, Copy, Debug)]
        pub(in crate::rules) enum Helper { $($helper),* }

        pub(in crate::rules) const HELPERS: &[&str] = &[$($name),*];
    };
}

helpers! {
    Contains "_contains" Sum "_sum" Min "_min" Max "_max" Extend "_extend" Concatenate "_concatenate"
    Update "_update" IsDisjoint "_isdisjoint" Fill "_fill"
}
