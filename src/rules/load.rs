//! From the text of a rule to a machine that is ready to run it.

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{Expr, Operator, Stmt};

use super::code::{Features, Value};
use super::compile::Compiler;
use super::compile::purpose::{Purpose, calls_main, purpose};
use super::compile::survey::Bindings;
use super::encoding::Shape;
use super::hints;
use super::library::{READERS, TWO_PLAYERS};
use super::machine::Machine;
use super::source::{Source, on_large_stack};
use crate::text::{closest, quoted};
use crate::theory::{Budget, Error, Result};

/// Compiles `source` and runs its module. `finish` then sees the machine, the compiler and the module's syntax.
pub(super) fn load<T: Send>(
    source: &Source,
    entries: &[&str],
    constants: &[(String, String)],
    budget: &Budget,
    finish: impl FnOnce(Machine, Compiler<'_>, &[Stmt]) -> Result<T> + Send,
) -> Result<T> {
    on_large_stack(|| {
        let mut module = source.parse()?;
        // It is Grundy that calls the `main` of a problem file.
        if module.body.iter().any(calls_main) && purpose(&module.body) == Purpose::Problem {
            module.body.retain(|statement| !calls_main(statement));
        }
        let values = constants.iter().map(|(name, value)| literal(name, value)).collect::<Result<Vec<_>>>()?;
        let settings = constants.iter().map(|constant| constant.0.as_str()).zip(&values).collect();
        let compiler = Compiler::compile(source, &module.body, entries, settings)?;
        finish(Machine::new(source.clone(), compiler.program.clone(), budget)?, compiler, &module.body)
    })
}

/// What the `main` of a file is for. One that does not parse is left to fail as a rule.
pub(super) fn purpose_of(source: &Source) -> Purpose {
    on_large_stack(|| Ok(purpose(&source.parse()?.body))).unwrap_or(Purpose::Rule)
}

/// The syntax of a value from `--set`.
pub(super) fn literal(name: &str, value: &str) -> Result<Expr> {
    fn is_literal(value: &Expr) -> bool {
        match value {
            Expr::NumberLiteral(number) => number.value.as_int().is_some_and(|integer| integer.as_i64().is_some()),
            Expr::BooleanLiteral(_) | Expr::NoneLiteral(_) | Expr::StringLiteral(_) => true,
            Expr::UnaryOp(unary) => is_literal(&unary.operand),
            Expr::BinOp(binary) => {
                !matches!(binary.op, Operator::Div | Operator::MatMult)
                    && is_literal(&binary.left)
                    && is_literal(&binary.right)
            }
            Expr::Tuple(items) => items.iter().all(is_literal),
            Expr::List(items) => items.iter().all(is_literal),
            Expr::Set(items) => items.iter().all(is_literal),
            _ => false,
        }
    }
    let module = Source::new("", value.trim()).parse().ok();
    match module.as_ref().map(|module| &module.body[..]) {
        Some([Stmt::Expr(statement)]) if is_literal(&statement.value) => Ok((*statement.value).clone()),
        _ => Err(Error::input(format!("the constant {} cannot be set to {}", quoted(name), quoted(value))).with_hint(
            "give a 64-bit integer, a quoted string, or a tuple, list or set of them, such as 5, 10**9 or (1,3,4)",
        )),
    }
}

/// A game's rule, ready to run.
pub(super) struct Loaded {
    pub(super) machine: Machine,
    pub(super) valid: Option<Value>,
    pub(super) start: Option<Value>,
    /// The numbers that a user names.
    pub(super) named: Shape,
    /// Their names; a starred one is last, with its star.
    pub(super) parameters: Vec<String>,
    /// The names of the positional parameters of `moves`, with those that have defaults; a starred one as above.
    pub(super) state_parameters: Vec<String>,
    pub(super) features: Features,
    /// Whether `moves` has a parameter `player` that is not told who moves.
    pub(super) has_idle_player: bool,
}

pub(super) const ENTRIES: [&str; 3] = ["moves", "valid", "start"];

impl Loaded {
    pub(super) fn new(source: &Source, constants: &[(String, String)], budget: &Budget) -> Result<Self> {
        Self::with_entries(source, &ENTRIES, constants, budget)
    }

    /// The rule of a problem file, with its `main`.
    pub(super) fn with_main(source: &Source, constants: &[(String, String)], budget: &Budget) -> Result<Self> {
        let loaded = Self::with_entries(source, &[&ENTRIES[..], &["main"]].concat(), constants, budget)?;
        match loaded.machine.global("main").and_then(|main| loaded.machine.function(main)) {
            Some((_, code, 0)) if !code.is_generator => Ok(loaded),
            Some((_, code, _)) => {
                Err(source.error(code.span, "`main` takes no parameters, and does not yield").with_hint(READERS))
            }
            None => {
                Err(Error::input(format!("{}:1: the file defines no function `main`", source.name)).with_hint(READERS))
            }
        }
    }

    fn with_entries(
        source: &Source,
        entries: &[&str],
        constants: &[(String, String)],
        budget: &Budget,
    ) -> Result<Self> {
        load(source, entries, constants, budget, |mut machine, mut compiler, module| {
            let moves = machine.global("moves").and_then(|moves| Some((moves, machine.function(moves)?.0)));
            if moves.is_none() && entries.contains(&"main") && !compiler.asks {
                let (named, parameters, state_parameters, features) = Default::default();
                return Ok(Self {
                    machine,
                    valid: None,
                    start: None,
                    named,
                    parameters,
                    state_parameters,
                    features,
                    has_idle_player: false,
                });
            }
            let (moves, code) = moves.ok_or_else(|| no_moves(source, module))?;
            // A variable that merely has one of these names is not a definition.
            let [valid, start] =
                ["valid", "start"].map(|name| machine.global(name).filter(|&value| machine.function(value).is_some()));
            let (named, parameters) = signature(&machine, start.unwrap_or(moves));
            check(&machine, start.unwrap_or(moves), valid, start)?;

            let mut shape = signature(&machine, moves).0;
            // A guess, which the search takes back when it meets anything but integers.
            shape.fixed = shape.least == shape.most && (1..=2).contains(&shape.most);
            let own = &machine.program.codes[code as usize];
            let starred = own.starred.iter().map(|name| format!("*{name}"));
            let state_parameters = own.parameters[..own.positional].iter().cloned().chain(starred).collect();
            compiler.program.features.partizan = machine.required_keywords(moves).any(|name| name == "player");
            let features = compiler.program.features;
            let has_idle_player = !features.partizan && own.parameters.iter().any(|name| name == "player");
            machine.suspicion = hints::examine(source, module, features.partizan, start.is_some())?;
            let emitter = compiler.emitter(code, machine.known())?;
            machine.set_emitter(compiler.program, moves, emitter, shape);
            Ok(Self { machine, valid, start, named, parameters, state_parameters, features, has_idle_player })
        })
    }
}

fn signature(machine: &Machine, function: Value) -> (Shape, Vec<String>) {
    let Some((_, code, least)) = machine.function(function) else { return Default::default() };
    let most = if code.starred.is_some() { usize::MAX } else { code.positional };
    let names = code.parameters[..least].iter().cloned().chain(code.starred.iter().map(|name| format!("*{name}")));
    (Shape { least, most, fixed: false }, names.collect())
}

/// Refuses definitions that do not fit `named`, the function that takes what a user names.
fn check(machine: &Machine, named: Value, valid: Option<Value>, start: Option<Value>) -> Result<()> {
    let (shape, parameters) = signature(machine, named);
    let refuse = |function: Value, message: &str, hint: &str| {
        let span = machine.function(function).map(|(_, code, _)| code.span).unwrap_or_default();
        Err(machine.source.error(span, message).with_hint(hint))
    };
    if shape.most == 0 && start.is_none() {
        return refuse(named, "`moves` takes no position", "write `moves(n)`, `moves(a, b)` or `moves(*piles)`");
    }
    if let Some(&function) = [valid, start]
        .iter()
        .flatten()
        .find(|&&function| machine.function(function).is_some_and(|found| found.1.is_generator))
    {
        return refuse(function, "only `moves` may yield", "use `return` here");
    }
    match valid.map(|valid| (valid, signature(machine, valid).0)) {
        Some((valid, own)) if own.most < shape.least || own.least > shape.most => {
            let hint = format!("it takes what a user names: `valid({})`", parameters.join(", "));
            refuse(valid, "`valid` takes the wrong number of parameters", &hint)
        }
        _ => Ok(()),
    }
}

fn no_moves(source: &Source, module: &[Stmt]) -> Error {
    let functions = || module.iter().filter_map(Stmt::as_function_def_stmt).map(|function| &function.name);
    let near = closest("moves", functions().map(|name| name.as_str()));
    let mut bindings = Bindings::default();
    bindings.visit_body(module);
    let message = "the rule defines no function `moves`";
    if let [one, _] = functions().filter(|name| hints::is_of_a_player(name)).collect::<Vec<_>>()[..] {
        return source.error(one.range, message).with_hint(TWO_PLAYERS);
    }
    match functions().find(|name| Some(name.as_str()) == near || name.contains("move")) {
        Some(name) if !bindings.assigned.contains(&"moves") => {
            source.error(name.range, message).with_hint("call this function `moves`")
        }
        _ => Error::input(format!("{}:1: {message}", source.name))
            .with_hint("`def moves(n):` yields the positions one move away; `grundy new NAME` writes a starting file"),
    }
}
