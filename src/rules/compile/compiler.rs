//! What the compiler knows while it works.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextRange};

use super::builder::Builder;
use super::definition::Definition;
use super::effects::Effects;
use super::survey::Mentions;
use crate::rules::code::{Code, Known, Program};
use crate::rules::library::Member;
use crate::rules::source::Source;
use crate::theory::Error;

pub(in crate::rules) struct Compiler<'a> {
    pub(super) source: &'a Source,
    pub(in crate::rules) program: Program,
    /// The syntax of each function of the file, by its code.
    pub(super) definitions: HashMap<u32, Definition<'a>>,
    pub(super) slots: HashMap<&'a str, u32>,
    /// Imported names that the module binds in no other way.
    pub(super) imports: HashMap<&'a str, Member>,
    pub(super) mentions: Mentions<'a>,
    /// The names that only ignored code uses, so that their imports are ignored too.
    pub(super) unreached: HashSet<&'a str>,
    /// The values that `--set` gives.
    pub(super) settings: Vec<(&'a str, &'a Expr)>,
    /// Whether `main` is compiled too.
    pub(super) is_problem: bool,
    /// Whether it puts any question.
    pub(in crate::rules) asks: bool,
    /// What the definitions of the game depend on, and whether the code in hand is part of that.
    pub(super) rule: Effects<'a>,
    pub(super) is_in_rule: bool,
    /// The names that `constants` sets.
    pub(super) settable: Vec<&'a str>,
    /// The place of each string constant.
    pub(super) texts: HashMap<Arc<str>, usize>,
    pub(super) known: Vec<Known>,
    /// The variables that inner functions share, each with the span of its scope.
    pub(super) shared: HashSet<(TextRange, &'a str)>,
    pub(super) function: Builder<'a>,
    pub(super) enclosing: Vec<Builder<'a>>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(source: &'a Source, program: Program) -> Self {
        Self {
            source,
            program,
            definitions: HashMap::new(),
            slots: HashMap::new(),
            imports: HashMap::new(),
            mentions: Mentions::default(),
            unreached: HashSet::new(),
            settings: Vec::new(),
            is_problem: false,
            asks: false,
            rule: Effects::default(),
            is_in_rule: true,
            settable: Vec::new(),
            texts: HashMap::new(),
            known: Vec::new(),
            shared: HashSet::new(),
            function: Builder::default(),
            enclosing: Vec::new(),
        }
    }

    pub(super) fn is_library(&self) -> bool {
        self.program.library_globals == 0
    }

    pub(super) fn add(&mut self, code: Code) -> u32 {
        self.program.codes.push(Arc::new(Code { is_library: self.is_library(), ..code }));
        self.program.codes.len() as u32 - 1
    }

    pub(super) fn refuse(&self, node: impl Ranged, message: impl AsRef<str>, hint: impl Into<String>) -> Error {
        self.source.error(node.range(), message).with_hint(hint)
    }

    /// Refuses a part of Python that the subset lacks.
    pub(super) fn lacks(&self, node: impl Ranged, what: &str, hint: impl Into<String>) -> Error {
        self.refuse(node, format!("a rule cannot use {what}"), hint)
    }

    /// Runs `compile` with its instructions attributed to `node`.
    pub(super) fn at<T>(&mut self, node: impl Ranged, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.function.span, node.range());
        let result = compile(self);
        self.function.span = outer;
        result
    }
}
