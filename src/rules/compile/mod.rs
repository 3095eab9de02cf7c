//! Compiles the syntax tree of a rule to register code, and refuses what is outside the subset.
//!
//! A file is compiled in two stages. The first translates it as it stands. Once its module has run, the second
//! translates `moves` again, with the constants known, small helpers inlined and each move handed straight to the
//! search.

mod builder;
mod call;
mod expression;
mod function;
mod iteration;
mod names;
mod statement;
pub(super) mod survey;
mod width;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use self::builder::Builder;
use self::function::Definition;
use self::survey::{Bindings, Everywhere, Mentions};
use super::code::{Code, Instruction, Program, Value};
use super::library::{Member, PRELUDE};
use super::source::Source;
use crate::text::{closest, quoted};
use crate::theory::{Error, Result};

static LIBRARY: LazyLock<Program> = LazyLock::new(|| {
    let source = Source::new("prelude", PRELUDE);
    let module = source.parse().expect("the prelude parses");
    let mut compiler = Compiler::new(&source, Program::default());
    compiler.module(&module.body, &[]).expect("the prelude is within the subset");
    Program { library_globals: compiler.program.globals.len(), ..compiler.program }
});

/// What the second stage knows about a global once the module has run.
#[derive(Clone, Debug)]
pub(super) enum Known {
    Int(i64),
    /// A tuple of integers.
    Table(Box<[i64]>),
    Function(u32),
    Nothing,
}

pub(super) struct Compiler<'a> {
    source: &'a Source,
    pub(super) program: Program,
    /// The syntax of each function of the file, by its code.
    definitions: HashMap<u32, Definition<'a>>,
    slots: HashMap<&'a str, u32>,
    /// Imported names that the module binds in no other way.
    imports: HashMap<&'a str, Member>,
    mentions: Mentions<'a>,
    /// The names that only ignored code uses, so that their imports are ignored too.
    unreached: HashSet<&'a str>,
    /// The values that `--set` gives.
    settings: Vec<(&'a str, &'a Expr)>,
    known: Vec<Known>,
    /// The variables that inner functions share, each with the span of its scope.
    shared: HashSet<(TextRange, &'a str)>,
    function: Builder<'a>,
    enclosing: Vec<Builder<'a>>,
}

impl<'a> Compiler<'a> {
    fn new(source: &'a Source, program: Program) -> Self {
        Self {
            source,
            program,
            definitions: HashMap::new(),
            slots: HashMap::new(),
            imports: HashMap::new(),
            mentions: Mentions::default(),
            unreached: HashSet::new(),
            settings: Vec::new(),
            known: Vec::new(),
            shared: HashSet::new(),
            function: Builder::default(),
            enclosing: Vec::new(),
        }
    }

    /// The first stage. Functions that `entries` cannot reach are left out.
    pub(super) fn compile(
        source: &'a Source,
        module: &'a [Stmt],
        entries: &[&'a str],
        settings: Vec<(&'a str, &'a Expr)>,
    ) -> Result<Self> {
        let mut compiler = Self { settings, ..Self::new(source, LIBRARY.clone()) };
        compiler.module(module, entries)?;
        Ok(compiler)
    }

    /// The second stage: a variant of the function `code` that emits its moves.
    pub(super) fn emitter(&mut self, code: u32, mut known: Vec<Known>) -> Result<u32> {
        for slot in self.mentions.changing.iter().filter_map(|name| self.slots.get(name)) {
            known[*slot as usize] = Known::Nothing;
        }
        self.known = known;
        self.shared.clear();
        let definition = self.definitions[&code].clone();
        self.until_stable(|compiler| compiler.function_code(definition.clone(), true))
    }

    /// Whether the function `code` of `module` seems to take nothing but integers.
    pub(super) fn takes_integers(&self, code: u32, module: &'a [Stmt]) -> bool {
        let definition = &self.definitions[&code];
        let positional = definition.named_parameters().take(self.program.codes[code as usize].positional);
        let names: Vec<&str> = positional.map(|named| named.parameter.name.as_str()).collect();
        width::are_integers(module, &names, |uses| definition.visit(uses))
    }

    fn is_library(&self) -> bool {
        self.program.library_globals == 0
    }

    fn module(&mut self, body: &'a [Stmt], entries: &[&'a str]) -> Result<()> {
        let mut bindings = Bindings::default();
        bindings.visit_body(body);
        self.mentions = Mentions::reachable(body, entries);
        let mut everywhere = Everywhere::default();
        everywhere.visit_body(body);
        self.unreached = &everywhere.0 - &self.mentions.names;
        let mut names = bindings.assigned;
        let mut late: Vec<&str> = self.mentions.changing.iter().copied().collect();
        late.sort_unstable();
        names.extend(late);
        self.mentions.changing.extend(bindings.volatile);

        let mut undefined = Vec::new();
        for &(name, value) in &self.settings {
            let is_function =
                |statement: &Stmt| matches!(statement, Stmt::FunctionDef(function) if function.name == *name);
            if body.iter().any(is_function) {
                return Err(Error::input(format!("{} is a function, so --set cannot replace it", quoted(name))));
            }
            if !names.contains(&name) {
                undefined.push((name, value));
            }
        }
        names.extend(undefined.iter().map(|setting| setting.0));
        for name in names {
            self.slots.entry(name).or_insert_with(|| {
                self.program.globals.push(name.to_owned());
                self.program.globals.len() as u32 - 1
            });
        }

        // An import holds for the functions above it too.
        for statement in body {
            self.declare_imports(statement)?;
        }
        let code = self.until_stable(|compiler| {
            compiler.function = Builder::default();
            for &(name, value) in &undefined {
                let from = compiler.setting(value, TextRange::default())?;
                compiler.store(name, from);
            }
            for statement in body {
                let unused = matches!(statement, Stmt::FunctionDef(function)
                    if !compiler.is_library() && !compiler.mentions.names.contains(function.name.as_str()));
                if !unused {
                    compiler.statement(statement)?;
                }
            }
            let from = compiler.function.constant(Value::None);
            compiler.function.push(Instruction::Return { from });
            let code = std::mem::take(&mut compiler.function).finish();
            Ok(compiler.add(code))
        })?;
        self.program.modules.push(code);
        undefined.iter().try_for_each(|setting| self.require_use(setting.0, body))
    }

    /// Refuses `--set` of a name that the file neither defines nor reads as a global.
    fn require_use(&self, name: &str, body: &[Stmt]) -> Result<()> {
        let own = self.program.codes.iter().filter(|code| !code.is_library);
        let wanted = self.slots[name];
        let reads = |any: &Instruction| matches!(*any, Instruction::LoadGlobal { slot, .. } if slot == wanted);
        // A formula is checked against constants that it need not mention.
        let is_formula = self.source.excerpt.is_some() && self.source.name.is_empty();
        if is_formula || own.flat_map(|code| &code.instructions).any(reads) {
            return Ok(());
        }
        let mut bindings = Bindings::default();
        body.iter()
            .filter(|statement| !statement.is_function_def_stmt())
            .for_each(|statement| bindings.visit_stmt(statement));
        let mut constants = bindings.assigned;
        constants.dedup();
        let other_case = constants.iter().copied().find(|constant| constant.eq_ignore_ascii_case(name));
        let hint = match other_case.or_else(|| closest(name, constants.iter().copied())) {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None if constants.is_empty() => "a constant is assigned outside any function, such as `K = 3`".to_owned(),
            None => format!("it has {}", quoted(&constants.join(", "))),
        };
        Err(Error::input(format!("{} has no constant {}", self.source.name, quoted(name))).with_hint(hint))
    }

    /// Compiles again if a variable turned out to be shared only after code that uses it was written.
    fn until_stable(&mut self, mut compile: impl FnMut(&mut Self) -> Result<u32>) -> Result<u32> {
        let codes = self.program.codes.len();
        loop {
            let shared = self.shared.len();
            let code = compile(self)?;
            if self.shared.len() == shared {
                return Ok(code);
            }
            self.program.codes.truncate(codes);
            self.definitions.retain(|&code, _| (code as usize) < codes);
        }
    }

    fn add(&mut self, code: Code) -> u32 {
        self.program.codes.push(Arc::new(Code { is_library: self.is_library(), ..code }));
        self.program.codes.len() as u32 - 1
    }

    fn refuse(&self, node: impl Ranged, message: impl AsRef<str>, hint: impl Into<String>) -> Error {
        self.source.error(node.range(), message).with_hint(hint)
    }

    /// Refuses a part of Python that the subset lacks.
    fn lacks(&self, node: impl Ranged, what: &str, hint: impl Into<String>) -> Error {
        self.refuse(node, format!("a rule cannot use {what}"), hint)
    }

    /// Runs `compile` with its instructions attributed to `node`.
    fn at<T>(&mut self, node: impl Ranged, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.function.span, node.range());
        let result = compile(self);
        self.function.span = outer;
        result
    }
}
