//! A whole file, in the two stages.

use std::collections::HashSet;
use std::sync::LazyLock;

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::TextRange;

use super::builder::Builder;
use super::compiler::Compiler;
use super::effects::Dependencies;
use super::survey::{Bindings, Everywhere, Mentions};
use crate::rules::code::{ASCII, Instruction, Known, Program, Value};
use crate::rules::library::{HELPERS, PRELUDE};
use crate::rules::source::Source;
use crate::text::{closest, quoted};
use crate::theory::{Error, Result};

static LIBRARY: LazyLock<Program> = LazyLock::new(|| {
    let source = Source::new("prelude", PRELUDE);
    let module = source.parse().expect("the prelude parses");
    let texts = (0..ASCII as u8).map(|code| char::from(code).to_string().into()).collect();
    let globals = HELPERS.iter().map(ToString::to_string).collect();
    let mut compiler = Compiler::new(&source, Program { texts, globals, ..Program::default() });
    compiler.slots = HELPERS.iter().copied().zip(0..).collect();
    compiler.module(&module.body, &[]).expect("the prelude is within the subset");
    Program { library_globals: compiler.program.globals.len(), ..compiler.program }
});

impl<'a> Compiler<'a> {
    /// The first stage. Functions that `entries` cannot reach are left out.
    pub(in crate::rules) fn compile(
        source: &'a Source,
        module: &'a [Stmt],
        entries: &[&'a str],
        settings: Vec<(&'a str, &'a Expr)>,
    ) -> Result<Self> {
        let mut compiler =
            Self { settings, is_problem: entries.contains(&"main"), ..Self::new(source, LIBRARY.clone()) };
        compiler.module(module, entries)?;
        Ok(compiler)
    }

    /// The second stage: a variant of the function `code` that emits its moves.
    pub(in crate::rules) fn emitter(&mut self, code: u32, mut known: Vec<Known>) -> Result<u32> {
        for slot in self.mentions.changing.iter().filter_map(|name| self.slots.get(name)) {
            known[*slot as usize] = Known::Nothing;
        }
        (self.known, self.is_in_rule) = (known, true);
        self.shared.clear();
        let definition = self.definitions[&code].clone();
        self.until_stable(|compiler| compiler.function_code(definition.clone(), true))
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

        let dependencies = Dependencies::new(if self.is_library() { &[] } else { body });
        self.rule =
            dependencies.of_calls(&entries.iter().copied().filter(|&entry| entry != "main").collect::<Vec<_>>());
        self.settable = self.settable_names(&dependencies, &names)?;

        let mut undefined = Vec::new();
        for &(name, value) in &self.settings {
            let is_function =
                |statement: &Stmt| matches!(statement, Stmt::FunctionDef(function) if function.name == *name);
            if body.iter().any(is_function) {
                return Err(Error::input(format!("{} is a function, so no value can replace it", quoted(name))));
            }
            if !names.contains(&name) {
                undefined.push((name, value));
            }
        }
        names.extend(undefined.iter().map(|setting| setting.0));
        names.extend(&self.settable);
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
            compiler.begin_plan();
            for &(name, value) in &undefined {
                compiler.planned(&HashSet::new(), &HashSet::from([name]), false, |compiler| {
                    compiler.setting(value, TextRange::default()).map(|from| compiler.store(name, from))
                })?;
            }
            for statement in body {
                match () {
                    () if compiler.mentions.is_unused(statement) && !compiler.is_library() => {}
                    () if compiler.is_problem => compiler.planned_statement(statement, &dependencies)?,
                    () => compiler.statement(statement)?,
                }
            }
            let from = compiler.function.constant(Value::None);
            compiler.function.push(Instruction::Return { from });
            let code = std::mem::take(&mut compiler.function).finish();
            Ok(compiler.add(code))
        })?;
        self.end_plan();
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
}
