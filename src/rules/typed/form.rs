//! The typed form: a tree of loops and assignments in the user's own names.
//!
//! What its readers may rely on:
//!
//! - Every expression has exactly the type that its place wants. Conversions are spelled out.
//! - Expressions have no effect, so their operands may be computed in any order. A `Read`, and a `Call` of a function
//!   with effects, is always the whole value of an `Assign` or an `Evaluate`.
//! - An expression may fail: an overflow, a division by zero, an index out of range, a `Convert` that does not fit.
//!   Python then fails too, unless it would have left a generator unfinished.
//! - Comprehensions, generators, closures, unpacking and most of the library are gone. Generators are inlined, or
//!   return a list if they are recursive. The variables that an inner function shares are its last parameters.
//! - Containers may be kept by reference, as in Python, or by value. The two agree, provided that a variable marked
//!   `is_reference` refers to its container and does not copy it.

use ruff_text_size::TextRange;

use super::types::Type;

/// Stands for infinity, and its negation for minus infinity. The form spells out what follows from that.
pub(crate) const INFINITY: i64 = i64::MAX - 1;

/// A place in [`Program::functions`].
pub(crate) type FunctionId = usize;
/// A place in [`Program::globals`].
pub(crate) type GlobalId = usize;
/// A place in [`Function::variables`].
pub(crate) type VariableId = usize;
/// Names a loop or a block within its function.
pub(crate) type Label = usize;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// One for each function that is reached and each list of argument types.
    pub(crate) functions: Vec<Function>,
    pub(crate) globals: Vec<Global>,
    /// Absent only from a problem whose `main` asks nothing.
    pub(crate) game: Option<Game>,
    /// The rest of a whole problem file.
    pub(crate) problem: Option<Problem>,
    /// The first place where a result may depend on the order of the items of a set.
    pub(crate) set_order: Option<TextRange>,
    /// The first place where that order decides the order of the moves, and nothing else.
    pub(crate) move_order: Option<TextRange>,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    /// Its parameters are the fields of the state, and then `player` if the game is partizan. It is the only function
    /// that yields, and it is never called.
    pub(crate) moves: FunctionId,
    /// The names and types of the fields of a `State`. A starred parameter is the last of them, as one sequence.
    pub(crate) state: Vec<(String, Type)>,
    pub(crate) is_starred: bool,
    /// How many fields the rule writes out in the positions that it yields, if that is always the same. The others
    /// have their defaults.
    #[cfg_attr(not(feature = "native"), expect(dead_code, reason = "only machine code reads it"))]
    pub(crate) written_fields: Option<usize>,
    pub(crate) features: Features,
}

/// What the moves of a game use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features {
    pub(crate) partizan: bool,
    pub(crate) splits: bool,
    pub(crate) gains: bool,
    pub(crate) again: bool,
    /// `WIN`, `LOSS` or `DRAW`.
    pub(crate) endings: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    /// Runs the module's own statements, which give the globals their first values.
    pub(crate) setup: FunctionId,
    pub(crate) main: FunctionId,
}

#[derive(Clone, Debug)]
pub(crate) struct Global {
    pub(crate) name: String,
    pub(crate) ty: Type,
    /// Whether `constants(...)` sets it.
    pub(crate) is_set: bool,
    /// Whether a function assigns it or changes it in place.
    pub(crate) changes: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// Not unique: a function has one version for each list of argument types.
    pub(crate) name: String,
    pub(crate) span: TextRange,
    /// The first `parameters` variables receive the arguments.
    pub(crate) parameters: usize,
    pub(crate) variables: Vec<Variable>,
    pub(crate) result: Type,
    /// Control never runs off its end, unless the result is `None`.
    pub(crate) body: Vec<Statement>,
    /// Whether it reads, prints, or changes a global or an argument.
    pub(crate) has_effects: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// Not unique: a name that is bound afresh, perhaps at another type, is another variable.
    pub(crate) name: String,
    pub(crate) ty: Type,
    /// Whether the translation made it up.
    pub(crate) is_temporary: bool,
    /// Whether changes to its container must reach the container that it was given. Such a parameter is never
    /// assigned, unless it is `is_shared`; any other such variable is assigned in one place.
    pub(crate) is_reference: bool,
    /// Whether this parameter is a `nonlocal`: its argument is a variable, which sees what is assigned to it.
    pub(crate) is_shared: bool,
    /// Whether some path may read it before it is assigned, which is an error in Python.
    pub(crate) may_be_unset: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    /// Code from the library has the span of the user's call.
    pub(crate) span: TextRange,
    pub(crate) action: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// The target is a place: a `Variable`, a `Global`, or an `Index` of a container that is a place, where `Field`
    /// and `Convert` may come in between. An `Index` of a dictionary adds its key if need be.
    Assign(Expression, Expression),
    /// Changes the container at a place. A temporary of any kind, or a string, is built in this way too.
    Change(Expression, Change),
    Evaluate(Expression),
    If(Expression, Vec<Statement>, Vec<Statement>),
    While(Label, Expression, Vec<Statement>),
    /// The variable is never assigned, and is used only in the body. The source is computed once.
    For(Label, VariableId, Source, Vec<Statement>),
    /// Runs once. A `Break` leaves it.
    Block(Label, Vec<Statement>),
    /// Leaves a loop or a block, not always the innermost.
    Break(Label),
    Continue(Label),
    /// In `moves` the value is `None`.
    Return(Expression),
    /// The value is of type `Move`, and nearly always a `Term::Move`.
    Yield(Expression),
    /// Writes each `Int`, `Char` or `Text` with nothing in between. Spaces and line ends are among them.
    Print(Vec<Expression>),
    /// A global that the rule reads has just changed, so remembered answers no longer hold.
    Forget,
    /// A failed `assert`, a `raise`, or another error, with its reason.
    Fail(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    /// Python's `range(start, stop, step)`. The step is not 0.
    Range(Expression, Expression, Expression),
    /// The items of a string, a sequence, a set (in no promised order) or a tuple whose fields have one type. The
    /// body neither assigns nor resizes it.
    Items(Expression),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Appends an item to a sequence or string, or adds it to a set.
    Push(Expression),
    /// The same for all the items of what `Source::Items` allows, which is not the container itself.
    Extend(Expression),
    /// Python's `insert(index, item)`.
    Insert(Expression, Expression),
    /// Removes an index from a sequence (which fails out of range, and counts from the end if negative), or an item
    /// from a set or a key from a dictionary (if it is there).
    Remove(Expression),
    /// Sorts a sequence in ascending order.
    Sort,
    Reverse,
    Clear,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expression {
    pub(crate) ty: Type,
    pub(crate) term: Term,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    /// An `Int`, a `Bool`, the code of a `Char`, or an `Outcome`: 0 for `LOSS`, 1 for `DRAW` and 2 for `WIN`.
    Integer(i64),
    Text(String),
    /// Of type `None`, `Optional` or `Nested`.
    None,
    Variable(VariableId),
    Global(GlobalId),
    Unary(Unary, Box<Expression>),
    /// On two integers; or `And`, `Or`, `Xor` and `Subtract` on two sets of the result's type.
    Binary(Binary, Box<Expression>, Box<Expression>),
    /// On two values of one type. Sequences are ordered as words are, and sets by inclusion.
    Compare(Comparison, Box<Expression>, Box<Expression>),
    /// On `Bool`. The right side is computed only if it is needed.
    And(Box<Expression>, Box<Expression>),
    Or(Box<Expression>, Box<Expression>),
    /// A condition, the value if it holds, and the value if not. Only one of them is computed.
    Choice(Box<Expression>, Box<Expression>, Box<Expression>),
    Tuple(Vec<Expression>),
    /// All the fields of a state, with defaults filled in.
    State(Vec<Expression>),
    /// Of a tuple or a state.
    Field(Box<Expression>, usize),
    /// A new sequence, string or set, or with no pieces an empty dictionary. Displays, `+` and copies all come to this.
    Build(Vec<Piece>),
    /// A sequence or string, so many times over.
    Repeat(Box<Expression>, Box<Expression>),
    /// An item of a sequence, a string or a tuple whose fields have one type, counted from the end if the index is
    /// negative; or the value of a key in a dictionary.
    Index(Box<Expression>, Box<Expression>),
    /// Python's `items[start:stop]` of a sequence or string.
    Slice(Box<Expression>, Option<Box<Expression>>, Option<Box<Expression>>),
    /// Whether a container, which comes first, has this item or key.
    Contains(Box<Expression>, Box<Expression>),
    /// The same value at another type. Either way between `Int` and `Char` (its code); from `Bool` to `Int`; either way
    /// between `T` and `Optional(T)`; either way between `Nested` and `Int` or a frozen sequence of `Nested`; and
    /// between containers that differ only in their `Kind`, without a copy.
    Convert(Box<Expression>),
    Call(FunctionId, Vec<Expression>),
    Move(Box<Move>),
    Read(Box<Reader>, TextRange),
    Ask(Box<Question>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Item(Expression),
    /// All the items of what `Source::Items` allows.
    Items(Expression),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Invert,
    Abs,
    BitLength,
    BitCount,
    SquareRoot,
    Factorial,
    IsPrime,
    /// A new list.
    Divisors,
    /// A new list.
    Factors,
    /// An integer as a string, in decimal.
    Digits,
    /// On `Bool`.
    Not,
    /// Of a string, sequence, set or dictionary.
    Length,
    /// The keys of a dictionary, as a new list.
    Keys,
    /// On `Optional` or `Nested`.
    IsNone,
    /// On `Nested`.
    IsTuple,
    /// The states that a `Move` leaves, as a sequence.
    Parts,
    /// The `Optional` outcome with which a `Move` ends the game.
    Ending,
}

/// As in Python: `Divide` and `Remainder` round down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Gcd,
    Lcm,
    Choose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    /// What `gain` scores.
    pub(crate) points: Option<Expression>,
    pub(crate) again: bool,
    pub(crate) target: Target,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    /// The states that are left.
    Parts(Parts),
    /// The whole game ends with this `Outcome`.
    Ending(Expression),
    /// `gain(points)` alone, which ends the game.
    Stop,
}

/// Independent components, of type `State`. Those that are written out are nearly always a `Term::State`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Parts {
    One(Expression),
    /// `split(a, b)`.
    Listed(Vec<Expression>),
    /// `split(*parts)`, as a sequence.
    Spread(Expression),
}

/// A reader, without its bounds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reader {
    Integer,
    /// A list of so many integers.
    List(Expression),
    Word,
    /// A list of so many pairs, for `read_tree` and `read_edges`.
    Pairs(Expression),
    /// With the tokens that end the input, if there are any.
    More(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Question {
    pub(crate) span: TextRange,
    pub(crate) asks: Asks,
    /// They have been through `start`.
    pub(crate) parts: Parts,
    /// An `Int`.
    pub(crate) player: Expression,
    /// A `Bool`.
    pub(crate) misere: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Asks {
    Wins,
    Outcome,
    Value,
    Score,
    /// A list of `Move`.
    WinningMoves,
}

/// Why a rule has no typed form.
#[derive(Clone, Debug)]
pub(crate) struct Untyped {
    pub(crate) span: TextRange,
    pub(crate) reason: String,
}
