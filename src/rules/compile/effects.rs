//! What the statements of a module read, bind and change, through the functions that they mention.

use std::collections::{HashMap, HashSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::survey::{Bindings, is_main_guard};
use crate::rules::library::Method;

/// A place that may change a container.
#[derive(Clone, Copy)]
pub(super) struct Mutation {
    pub(super) span: TextRange,
    /// The name of the innermost function, or the whole of a lambda or a generator expression.
    pub(super) within: Option<TextRange>,
}

#[derive(Clone, Default)]
pub(super) struct Effects<'a> {
    pub(super) reads: HashSet<&'a str>,
    pub(super) binds: HashSet<&'a str>,
    pub(super) mutations: Vec<Mutation>,
    /// The keywords of each call of a function named `constants`.
    pub(super) constants: Vec<&'a ast::Identifier>,
    within: Option<TextRange>,
}

impl<'a> Effects<'a> {
    fn mutation(&mut self, node: impl Ranged) {
        self.mutations.push(Mutation { span: node.range(), within: self.within });
    }

    fn inside(&mut self, function: TextRange, walk: impl FnOnce(&mut Self)) {
        let outer = self.within.replace(function);
        walk(self);
        self.within = outer;
    }

    fn absorb(&mut self, other: &Self) {
        self.reads.extend(&other.reads);
        self.binds.extend(&other.binds);
        self.mutations.extend(&other.mutations);
        self.constants.extend(&other.constants);
    }
}

impl<'a> Visitor<'a> for Effects<'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                return self.inside(function.name.range(), |this| visitor::walk_stmt(this, statement));
            }
            Stmt::If(branch) if is_main_guard(&branch.test) => {
                return branch.elif_else_clauses.iter().for_each(|clause| self.visit_elif_else_clause(clause));
            }
            Stmt::Global(global) => self.binds.extend(global.names.iter().map(ast::Identifier::as_str)),
            // Of the containers, only a list takes a number, and only to repeat itself.
            Stmt::AugAssign(update) if update.op == Operator::Mult || !update.value.is_number_literal_expr() => {
                self.mutation(statement);
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let is_mutator = |name: &str| name.starts_with("heap") || name.starts_with("insort") || name == "next";
        match expression {
            Expr::Lambda(_) | Expr::Generator(_) => {
                return self.inside(expression.range(), |this| visitor::walk_expr(this, expression));
            }
            Expr::Name(name) => {
                self.reads.insert(&name.id);
                if is_mutator(&name.id) {
                    self.mutation(name);
                }
            }
            Expr::Subscript(subscript) if !subscript.ctx.is_load() => self.mutation(subscript),
            Expr::Attribute(attribute)
                if Method::named(&attribute.attr).is_some_and(Method::mutates) || is_mutator(&attribute.attr) =>
            {
                self.mutation(attribute);
            }
            Expr::Call(call) if super::survey::callee(call) == Some("constants") => {
                self.constants.extend(call.arguments.keywords.iter().filter_map(|keyword| keyword.arg.as_ref()));
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}

/// The effects of calling each function of a module, and of running each of its other statements.
pub(super) struct Dependencies<'a> {
    functions: HashMap<&'a str, Effects<'a>>,
    others: Vec<Effects<'a>>,
}

impl<'a> Dependencies<'a> {
    pub(super) fn new(module: &'a [Stmt]) -> Self {
        let (mut functions, mut others) = (HashMap::<&str, Effects>::new(), Vec::new());
        for statement in module {
            match statement {
                Stmt::FunctionDef(function) => functions.entry(&function.name).or_default().visit_stmt(statement),
                Stmt::ClassDef(_) => {}
                _ => others.push(own(statement)),
            }
        }
        Self { functions, others }
    }

    /// Adds the effects of every function that `effects` can reach.
    fn close(&self, mut effects: Effects<'a>) -> Effects<'a> {
        let (mut unvisited, mut visited) = (Vec::from_iter(effects.reads.iter().copied()), HashSet::new());
        while let Some(name) = unvisited.pop() {
            if let Some(function) = self.functions.get(name).filter(|_| visited.insert(name)) {
                effects.absorb(function);
                unvisited.extend(&function.reads);
            }
        }
        effects
    }

    /// What calling these functions may do. The statements that made what they read count too.
    pub(super) fn of_calls(&self, names: &[&'a str]) -> Effects<'a> {
        let mut effects = Effects { reads: names.iter().copied().collect(), ..Effects::default() };
        let mut others: Vec<&Effects> = self.others.iter().collect();
        loop {
            effects = self.close(Effects { reads: effects.reads, ..Effects::default() });
            let before = others.len();
            for other in others.extract_if(.., |other| !other.binds.is_disjoint(&effects.reads)).collect::<Vec<_>>() {
                effects.reads.extend(&other.reads);
            }
            if others.len() == before {
                let needed = self.others.iter().filter(|other| !other.binds.is_disjoint(&effects.reads));
                needed.collect::<Vec<_>>().into_iter().for_each(|other| effects.absorb(other));
                return effects;
            }
        }
    }

    /// What running a statement of the module may do.
    pub(super) fn of_statement(&self, statement: &'a Stmt) -> Effects<'a> {
        let Stmt::FunctionDef(function) = statement else { return self.close(own(statement)) };
        let mut effects = Effects::default();
        effects.visit_parameters(&function.parameters);
        let mut effects = self.close(effects);
        if !function.decorator_list.is_empty() {
            // What a cache holds depends on all that its function reads.
            let reads = HashSet::from([function.name.as_str()]);
            effects.reads.extend(self.close(Effects { reads, ..Effects::default() }).reads);
        }
        effects.binds.insert(&function.name);
        effects
    }
}

fn own(statement: &Stmt) -> Effects<'_> {
    let (mut effects, mut bindings) = (Effects::default(), Bindings::default());
    effects.visit_stmt(statement);
    bindings.visit_stmt(statement);
    effects.binds.extend(bindings.assigned);
    effects
}

/// Whether nothing that a statement of the module binds can be changed in place.
pub(super) fn binds_constants(statement: &Stmt) -> bool {
    fn is_constant(value: &Expr) -> bool {
        match value {
            Expr::BinOp(binary) => is_constant(&binary.left) && is_constant(&binary.right),
            Expr::UnaryOp(unary) => is_constant(&unary.operand),
            Expr::Tuple(items) => items.iter().all(is_constant),
            _ => value.is_literal_expr(),
        }
    }
    match statement {
        Stmt::FunctionDef(function) => {
            function.parameters.iter_non_variadic_params().filter_map(|parameter| parameter.default()).all(is_constant)
        }
        Stmt::Assign(assignment) => is_constant(&assignment.value),
        _ => false,
    }
}
