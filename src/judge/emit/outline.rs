//! What the text of a problem file binds and mentions, statement by statement.

use std::collections::BTreeSet;
use std::ops::Range;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use crate::theory::{Error, Result};

pub(super) const QUESTIONS: [&str; 5] = ["wins", "outcome", "value", "score", "winning_moves"];

/// The methods that change their container.
const CHANGES: &str = "append appendleft extend extendleft insert pop popleft popitem remove clear sort reverse rotate \
    add discard update setdefault subtract intersection_update difference_update symmetric_difference_update";

type Names = BTreeSet<String>;

/// A statement of the module.
#[derive(Default)]
pub(super) struct Item {
    pub(super) range: Range<usize>,
    /// The name of the function that it defines.
    pub(super) function: Option<String>,
    /// Whether it does more than to import, or to define a function with no cache and no computed default.
    pub(super) computes: bool,
    /// The globals that it binds when the module runs.
    pub(super) binds: Names,
    /// The globals that it, or the function that it defines, assigns or changes in place.
    pub(super) changes: Names,
    /// The globals, the names of libraries and the methods (behind a dot) that it mentions.
    pub(super) mentions: Names,
    /// Whether a function within it is called.
    calls_inner_function: bool,
    /// Its integers, with powers and products worked out.
    pub(super) numbers: BTreeSet<i64>,
}

pub(super) struct Outline {
    pub(super) text: String,
    pub(super) module: Vec<Stmt>,
    /// The statements that run, which leaves out a call of `main`, with or without its guard.
    pub(super) items: Vec<Item>,
    /// The names that `constants` sets.
    pub(super) constants: Names,
    /// Whether some question may be under normal play, and whether some may be under misère play.
    pub(super) conventions: [bool; 2],
    /// Whether some call of `more` sets no bound on the cases.
    pub(super) has_endless_input: bool,
}

impl Outline {
    pub(super) fn new(text: &str) -> Result<Self> {
        let parsed = ruff_python_parser::parse_module(text).map_err(|error| Error::input(error.to_string()))?;
        let module: Vec<Stmt> = parsed.into_syntax().body.into_iter().collect();
        let (mut items, mut constants, mut conventions) = (Vec::new(), Names::new(), [false; 2]);
        let mut has_endless_input = false;
        for statement in module.iter().filter(|statement| !starts_main(statement)) {
            let mut scan = Scan::default();
            scan.visit_stmt(statement);
            constants.append(&mut scan.constants);
            conventions = [0, 1].map(|at| conventions[at] || scan.conventions[at]);
            has_endless_input |= scan.has_endless_input;
            items.push(scan.into_item(statement));
        }
        Ok(Self { text: text.to_owned(), module, items, constants, conventions, has_endless_input })
    }

    /// Whether the file has a global of this name.
    pub(super) fn binds(&self, name: &str) -> bool {
        self.constants.contains(name)
            || self.items.iter().any(|item| item.binds.contains(name) || item.changes.contains(name))
    }

    pub(super) fn defines(&self, function: &str) -> bool {
        self.items.iter().any(|item| item.function.as_deref() == Some(function))
    }

    /// The statements that running `entries` rests on.
    pub(super) fn needed_by(&self, entries: &[&str]) -> Vec<&Item> {
        let mut names: Names = entries.iter().map(|&name| name.to_owned()).collect();
        loop {
            let gives = |item: &&Item| {
                !item.binds.is_disjoint(&names) || item.function.is_none() && !item.changes.is_disjoint(&names)
            };
            let needed: Vec<&Item> = self.items.iter().filter(gives).collect();
            let count = names.len();
            names.extend(needed.iter().flat_map(|item| item.mentions.iter().cloned()));
            if names.len() == count {
                return needed;
            }
        }
    }

    /// The names of libraries, and the methods, that running `entries` may use.
    pub(super) fn library_names(&self, entries: &[&str]) -> BTreeSet<&str> {
        let mentions = self.needed_by(entries).into_iter().flat_map(|item| &item.mentions);
        mentions.map(String::as_str).filter(|name| !self.binds(name)).collect()
    }

    /// Whether some function may call itself, perhaps through others.
    pub(super) fn may_recur(&self) -> bool {
        self.items.iter().filter(|item| item.function.is_some()).any(|item| {
            let callees = self.needed_by(&Vec::from_iter(item.mentions.iter().map(String::as_str)));
            item.calls_inner_function || callees.iter().any(|callee| callee.range == item.range)
        })
    }

    /// Whether a function outside the rule changes a global that the rule mentions.
    pub(super) fn shares_globals(&self) -> bool {
        let rule = self.needed_by(&["moves", "start"]);
        let is_outside = |item: &&Item| item.function.is_some() && rule.iter().all(|own| own.range != item.range);
        self.items.iter().filter(is_outside).any(|item| rule.iter().any(|own| !own.mentions.is_disjoint(&item.changes)))
    }

    /// The statements to run again after `constants`, because what they compute or remember depends on one.
    pub(super) fn derived(&self) -> Vec<&Item> {
        let (rule, mut stale) = (self.needed_by(&["moves", "start"]), self.constants.clone());
        let is_stale = |item: &Item, stale: &Names| {
            let is_given = item.function.is_none() && item.binds.is_subset(&self.constants) && item.changes.is_empty();
            !item.mentions.is_disjoint(stale) || !is_given && !item.binds.is_disjoint(stale)
        };
        loop {
            let count = stale.len();
            for item in &self.items {
                if is_stale(item, &stale) {
                    stale.extend(item.binds.iter().cloned());
                    // What `main` keeps in a global is its own business, but a memo of the rule is void.
                    if item.function.is_none() || rule.iter().any(|own| own.range == item.range) {
                        stale.extend(item.changes.iter().cloned());
                    }
                }
            }
            if stale.len() == count {
                return self.items.iter().filter(|item| item.computes && is_stale(item, &stale)).collect();
            }
        }
    }
}

/// Whether it is `main()`, or stands under `if __name__ == "__main__":`.
pub(super) fn starts_main(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(alone) => alone.value.as_call_expr().is_some_and(|call| name_of(&call.func) == Some("main")),
        Stmt::If(branch) => branch.test.as_compare_expr().is_some_and(|test| name_of(&test.left) == Some("__name__")),
        _ => false,
    }
}

pub(super) fn name_of(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(member) if name_of(&member.value) == Some("grundy") => Some(&member.attr),
        _ => None,
    }
}

/// The variable whose container an assignment to `target`, or a method of it, would change.
fn container(target: &Expr) -> Option<&str> {
    match target {
        Expr::Subscript(item) => container(&item.value),
        _ => name_of(target),
    }
}

fn number(expression: &Expr) -> Option<i64> {
    match expression {
        Expr::NumberLiteral(literal) => literal.value.as_int()?.as_i64(),
        Expr::BinOp(both) => {
            let (left, right) = (number(&both.left)?, number(&both.right)?);
            match both.op {
                ast::Operator::Add => left.checked_add(right),
                ast::Operator::Sub => left.checked_sub(right),
                ast::Operator::Mult => left.checked_mul(right),
                ast::Operator::Pow => left.checked_pow(right.try_into().ok()?),
                ast::Operator::LShift => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The names in one statement of the module, with all of its inner scopes taken as one.
#[derive(Default)]
struct Scan {
    stored: Names,
    /// Those that only a comprehension or a lambda binds.
    inner: Names,
    functions: Names,
    globals: Names,
    loaded: Names,
    called: Names,
    changed: Names,
    constants: Names,
    numbers: BTreeSet<i64>,
    conventions: [bool; 2],
    has_endless_input: bool,
}

impl Scan {
    fn into_item(mut self, statement: &Stmt) -> Item {
        let function = statement.as_function_def_stmt();
        let mut hidden = self.inner;
        let is_inner = |name: &String| function.is_none_or(|function| function.name.as_str() != name);
        let calls_inner_function = self.functions.intersection(&self.called).any(is_inner);
        let (binds, computes) = match function {
            Some(function) => {
                self.changed.extend(self.globals.iter().cloned());
                hidden.extend(self.stored.difference(&self.globals).cloned());
                self.functions.remove(function.name.as_str());
                self.called.retain(|name| !self.functions.contains(name));
                let mut defaults = function.parameters.iter().filter_map(|parameter| parameter.default());
                let is_computed = defaults.any(|default| !default.is_literal_expr());
                (Names::from([function.name.to_string()]), is_computed || !function.decorator_list.is_empty())
            }
            None => (self.stored, !statement.is_import_stmt() && !statement.is_import_from_stmt()),
        };
        Item {
            range: statement.range().into(),
            function: function.map(|function| function.name.to_string()),
            computes,
            binds,
            changes: &self.changed - &hidden,
            mentions: &(&self.loaded - &hidden) | &self.called,
            calls_inner_function,
            numbers: self.numbers,
        }
    }

    fn visit_call(&mut self, call: &ast::ExprCall) {
        let keywords = &call.arguments.keywords;
        let name = name_of(&call.func).unwrap_or_default();
        self.called.insert(name.to_owned());
        self.has_endless_input |= name == "more" && call.arguments.find_argument_value("most", 1).is_none();
        if name == "constants" {
            self.constants.extend(keywords.iter().filter_map(|keyword| Some(keyword.arg.as_ref()?.to_string())));
        }
        if ["wins", "outcome", "winning_moves"].contains(&name) {
            let given = keywords.iter().find(|keyword| keyword.arg.as_ref().is_none_or(|arg| arg == "misere"));
            match given.map(|keyword| &keyword.value) {
                None => self.conventions[0] = true,
                Some(Expr::BooleanLiteral(truth)) => self.conventions[usize::from(truth.value)] = true,
                Some(_) => self.conventions = [true; 2],
            }
        }
        if let Expr::Attribute(method) = &*call.func
            && CHANGES.split_whitespace().any(|change| method.attr.as_str() == change)
        {
            self.changed.extend(container(&method.value).map(String::from));
        }
    }
}

impl<'a> Visitor<'a> for Scan {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                self.functions.insert(function.name.to_string());
                self.stored.insert(function.name.to_string());
            }
            Stmt::Global(global) => self.globals.extend(global.names.iter().map(ToString::to_string)),
            Stmt::AugAssign(change) => self.loaded.extend(container(&change.target).map(String::from)),
            Stmt::ImportFrom(import) => {
                for alias in &import.names {
                    if let Some(other) = &alias.asname {
                        self.stored.insert(other.to_string());
                        self.called.insert(alias.name.to_string());
                        self.conventions = [QUESTIONS.contains(&alias.name.as_str()) || self.conventions[0]; 2];
                    }
                }
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_parameter(&mut self, parameter: &'a ast::Parameter) {
        self.inner.insert(parameter.name.to_string());
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        let outer = std::mem::take(&mut self.stored);
        visitor::walk_comprehension(self, clause);
        self.inner.append(&mut std::mem::replace(&mut self.stored, outer));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let Some(number) = number(expression) {
            self.numbers.insert(number);
            return;
        }
        match expression {
            Expr::Name(name) if name.ctx.is_store() => drop(self.stored.insert(name.id.to_string())),
            Expr::Subscript(item) if !item.ctx.is_load() => {
                self.changed.extend(container(expression).map(String::from))
            }
            Expr::Attribute(member) => drop(self.loaded.insert(format!(".{}", member.attr))),
            Expr::Call(call) => self.visit_call(call),
            _ => {}
        }
        if !matches!(expression, Expr::Name(name) if name.ctx.is_store()) {
            self.loaded.extend(name_of(expression).map(String::from));
        }
        visitor::walk_expr(self, expression);
    }
}
