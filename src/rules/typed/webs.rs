//! Splits each name of a function into webs, so that a name may be used afresh at another type.
//!
//! A web is a set of assignments and uses that are joined by "may reach" (Muchnick, *Advanced Compiler Design and
//! Implementation*, on register allocation). The reaching assignments are found by walking the tree, and each loop
//! until nothing more reaches its head.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Parameters, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::syntax::{Body, FreeNames, comprehension, last_name, parameter_names, target_names};
use crate::rules::compile::survey::{is_main_guard, only_imports};

/// Functions and methods that have finished with a generator or a `lambda` when they return.
const CONSUMERS: [&str; 18] = [
    "all",
    "any",
    "Counter",
    "deque",
    "dict",
    "extend",
    "frozenset",
    "join",
    "list",
    "max",
    "min",
    "next",
    "reduce",
    "set",
    "sort",
    "sorted",
    "sum",
    "tuple",
];

#[derive(Clone, Copy)]
pub(super) struct Web {
    /// Whether it has one assignment, which comes before each use and within the same turn of any `for`.
    pub(super) is_fixed: bool,
    /// Whether each value is used at most once, as an iterator must be.
    pub(super) is_used_once: bool,
    pub(super) may_be_unset: bool,
    /// Covers its assignments and uses.
    pub(super) extent: TextRange,
}

#[derive(Default)]
pub(super) struct Webs<'a> {
    pub(super) webs: Vec<Web>,
    pub(super) locals: HashSet<&'a str>,
    pub(super) globals: HashSet<&'a str>,
    by_place: HashMap<TextSize, usize>,
    /// A name that code uses at some later time is one web.
    by_name: HashMap<&'a str, usize>,
    pub(super) yields: bool,
}

/// Stands among the assignments that reach a use for a path with none.
const UNSET: TextSize = TextSize::new(u32::MAX);

/// The assignments of each name that reach a point, unless nothing reaches it.
type Reaching<'a> = Option<BTreeMap<&'a str, BTreeSet<TextSize>>>;

fn merge<'a>(into: &mut Reaching<'a>, other: Reaching<'a>) {
    match (into.as_mut(), other) {
        (Some(into), Some(other)) => {
            other.into_iter().for_each(|(name, all)| into.entry(name).or_default().extend(all))
        }
        (None, other) => *into = other,
        _ => {}
    }
}

/// The innermost `for` around a point, and the innermost code that may be repeated.
#[derive(Clone, Copy, Default)]
struct Around {
    turn: Option<TextRange>,
    repeated: Option<TextRange>,
}

struct Mention<'a> {
    name: &'a str,
    around: Around,
    reached_by: BTreeSet<TextSize>,
    /// Whether it may be run at some later time.
    is_deferred: bool,
}

#[derive(Default)]
struct Walk<'a> {
    locals: HashSet<&'a str>,
    reaching: Reaching<'a>,
    assignments: BTreeMap<TextSize, (&'a str, Around)>,
    uses: BTreeMap<(TextSize, &'a str), Mention<'a>>,
    /// Names that are assigned at times that the walk does not follow.
    volatile: HashSet<&'a str>,
    heads: HashMap<TextSize, Reaching<'a>>,
    /// What reaches the `break` and the `continue` of each open loop.
    jumps: Vec<[Reaching<'a>; 2]>,
    hidden: Vec<&'a str>,
    around: Around,
    is_conditional: bool,
    is_consumed: bool,
    is_deferred: bool,
}

impl<'a> Webs<'a> {
    /// `globals` are further names that are not the function's own.
    pub(super) fn new(parameters: Option<&'a Parameters>, body: Body<'a>, globals: &HashSet<&'a str>) -> Self {
        let (bindings, parameters) = (body.bindings(), parameter_names(parameters));
        let globals = &bindings.global | globals;
        let names = bindings.assigned.iter().copied().chain(parameters.iter().map(|name| name.as_str()));
        let locals: HashSet<&str> =
            names.filter(|name| !globals.contains(name) && !bindings.nonlocal.contains(name)).collect();
        let reaching = Some(locals.iter().map(|&name| (name, BTreeSet::from([UNSET]))).collect());
        let mut walk = Walk { locals: locals.clone(), reaching, ..Walk::default() };
        parameters.iter().for_each(|name| walk.assign(name, name.start()));
        body.visit(&mut walk);
        let mut webs = Self { locals, globals, yields: bindings.yields, ..Self::default() };
        webs.gather(&walk);
        webs
    }

    /// The web of a name that is written at `place`, unless no assignment reaches it.
    pub(super) fn find(&self, name: &str, place: TextSize) -> Option<usize> {
        self.by_name.get(name).or(self.by_place.get(&place)).copied()
    }

    fn gather(&mut self, walk: &Walk<'a>) {
        let whole: HashSet<&str> = walk
            .uses
            .values()
            .filter(|each| each.is_deferred)
            .map(|each| each.name)
            .chain(walk.volatile.clone())
            .collect();
        let mut of_name: HashMap<&str, BTreeSet<TextSize>> = HashMap::new();
        for (&place, &(name, _)) in &walk.assignments {
            of_name.entry(name).or_default().insert(place);
        }
        let mut leaders: HashMap<TextSize, TextSize> = HashMap::new();
        let leader = |leaders: &HashMap<TextSize, TextSize>, mut place: TextSize| {
            while let Some(&next) = leaders.get(&place) {
                place = next;
            }
            place
        };
        let sources = |each: &Mention<'a>| -> Vec<TextSize> {
            let all = of_name.get(each.name).filter(|_| whole.contains(each.name)).unwrap_or(&each.reached_by);
            all.iter().copied().filter(|&place| place != UNSET).collect()
        };
        for (&(place, name), each) in &walk.uses {
            // The target of `+=` is a use and an assignment at one place.
            let own = walk.assignments.get(&place).filter(|assignment| assignment.0 == name).map(|_| place);
            let group: BTreeSet<TextSize> =
                sources(each).into_iter().chain(own).map(|it| leader(&leaders, it)).collect();
            leaders.extend(group.iter().skip(1).filter_map(|&other| Some((other, *group.first()?))));
        }
        let mut used = HashSet::new();
        for (&place, &(name, _)) in &walk.assignments {
            let first = leader(&leaders, place);
            if first == place {
                let is_fixed = !walk.volatile.contains(name);
                self.by_place.insert(place, self.webs.len());
                self.webs.push(Web {
                    is_fixed,
                    is_used_once: true,
                    may_be_unset: false,
                    extent: TextRange::empty(place),
                });
            }
            let index = self.by_place[&first];
            self.by_place.insert(place, index);
            self.webs[index].is_fixed &= first == place;
            self.webs[index].extent = self.webs[index].extent.cover_offset(place);
            if whole.contains(name) {
                self.by_name.insert(name, index);
            }
        }
        for (&(place, _), each) in &walk.uses {
            let Some(&source) = sources(each).first() else { continue };
            let (index, around) = (self.by_place[&source], walk.assignments[&source].1);
            if !each.is_deferred {
                self.by_place.insert(place, index);
            }
            let web = &mut self.webs[index];
            let is_early = each.reached_by.contains(&UNSET);
            web.may_be_unset |= is_early && !each.is_deferred;
            // An inner function may name what is assigned below it, such as itself.
            web.is_fixed &= !is_early || each.is_deferred && around.repeated.is_none();
            web.is_fixed &= around.turn.is_none_or(|turn| turn.contains(place));
            web.is_used_once &= used.insert(index) && each.around.repeated == around.repeated;
            web.extent = web.extent.cover_offset(place);
        }
    }
}

impl<'a> Walk<'a> {
    fn is_own(&self, name: &str) -> bool {
        self.locals.contains(name) && !self.hidden.contains(&name)
    }

    fn assign(&mut self, name: &'a str, place: TextSize) {
        if let (true, Some(reaching)) = (self.is_own(name), &mut self.reaching) {
            self.assignments.insert(place, (name, self.around));
            let all = reaching.entry(name).or_default();
            if !self.is_conditional {
                all.clear();
            }
            all.insert(place);
        }
    }

    fn mention(&mut self, name: &'a str, place: TextSize) {
        if let (true, Some(reaching)) = (self.is_own(name), &self.reaching) {
            let new = Mention { name, around: self.around, reached_by: BTreeSet::new(), is_deferred: self.is_deferred };
            self.uses.entry((place, name)).or_insert(new).reached_by.extend(&reaching[name]);
        }
    }

    fn conditionally(&mut self, work: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_conditional, true);
        work(self);
        self.is_conditional = outer;
    }

    /// Walks a comprehension or a `lambda`, which hides some names.
    fn inside(&mut self, node: &'a Expr, hidden: Vec<&'a str>, work: impl FnOnce(&mut Self)) {
        let outer = (self.hidden.len(), self.around, self.is_deferred);
        self.hidden.extend(hidden);
        self.around.repeated = Some(node.range());
        self.is_deferred |= matches!(node, Expr::Generator(_) | Expr::Lambda(_)) && !self.is_consumed;
        self.conditionally(work);
        self.hidden.truncate(outer.0);
        (self.around, self.is_deferred) = (outer.1, outer.2);
    }

    /// `head` returns what reaches the end of the loop when it is not left by `break`.
    fn repeat(
        &mut self,
        range: TextRange,
        head: &dyn Fn(&mut Self) -> Reaching<'a>,
        body: &'a [Stmt],
        after: &'a [Stmt],
    ) {
        let outer = self.around;
        self.around.repeated = Some(range);
        merge(&mut self.reaching, self.heads.remove(&range.start()).flatten());
        loop {
            let before = self.reaching.clone();
            let finished = head(self);
            self.jumps.push([None, None]);
            self.visit_body(body);
            let [broken, continued] = self.jumps.pop().unwrap_or_default();
            merge(&mut self.reaching, continued);
            merge(&mut self.reaching, before.clone());
            if self.reaching == before {
                self.heads.insert(range.start(), before);
                (self.reaching, self.around) = (finished, outer);
                self.visit_body(after);
                return merge(&mut self.reaching, broken);
            }
        }
    }

    fn branches(&mut self, branch: &'a ast::StmtIf) {
        let first = (!is_main_guard(&branch.test)).then_some((Some(&*branch.test), &branch.body));
        let clauses = branch.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        let mut after = None;
        for (test, body) in first.into_iter().chain(clauses) {
            test.inspect(|test| self.visit_expr(test));
            let otherwise = test.and_then(|_| self.reaching.clone());
            self.visit_body(body);
            merge(&mut after, std::mem::replace(&mut self.reaching, otherwise));
        }
        merge(&mut self.reaching, after);
    }
}

impl<'a> Visitor<'a> for Walk<'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => {
                let free = FreeNames::of_statement(statement);
                let outer = (self.is_deferred, self.around);
                (self.is_deferred, self.around.repeated) = (true, Some(function.range));
                free.names.iter().for_each(|name| self.mention(name, function.name.start()));
                (self.is_deferred, self.around) = outer;
                self.volatile.extend(free.shared);
                self.assign(&function.name, function.start());
                // So that a recursive function counts as assigned before it names itself.
                if let Some(own) = self.uses.get_mut(&(function.name.start(), function.name.as_str())) {
                    own.reached_by = BTreeSet::from([function.start()]);
                }
            }
            Stmt::AugAssign(assignment) => {
                assignment.target.as_name_expr().inspect(|name| self.mention(&name.id, name.start()));
                visitor::walk_stmt(self, statement);
            }
            Stmt::AnnAssign(assignment) if assignment.value.is_none() => {}
            Stmt::If(branch) => self.branches(branch),
            Stmt::While(it) => {
                let is_endless = matches!(&*it.test, Expr::BooleanLiteral(literal) if literal.value);
                let head = |walk: &mut Self| {
                    walk.visit_expr(&it.test);
                    walk.reaching.clone().filter(|_| !is_endless)
                };
                self.repeat(it.range, &head, &it.body, &it.orelse);
            }
            Stmt::For(it) => {
                self.visit_expr(&it.iter);
                let turn = TextRange::new(it.iter.end(), it.body.last().map_or(it.end(), Ranged::end));
                let head = |walk: &mut Self| {
                    let finished = walk.reaching.clone();
                    walk.around.turn = Some(turn);
                    walk.visit_expr(&it.target);
                    finished
                };
                self.repeat(it.range, &head, &it.body, &it.orelse);
            }
            Stmt::Break(_) | Stmt::Continue(_) => {
                if let Some(jumps) = self.jumps.last_mut() {
                    merge(&mut jumps[usize::from(statement.is_continue_stmt())], self.reaching.take());
                }
            }
            Stmt::Return(_) | Stmt::Raise(_) => {
                visitor::walk_stmt(self, statement);
                self.reaching = None;
            }
            Stmt::Try(attempt) if only_imports(attempt) => {}
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match (expression, comprehension(expression)) {
            (Expr::Name(name), _) if name.ctx.is_store() => self.assign(&name.id, name.start()),
            (Expr::Name(name), _) => self.mention(&name.id, name.start()),
            (Expr::Named(named), _) => {
                if !self.hidden.is_empty() {
                    self.volatile.extend(target_names(&named.target));
                }
                visitor::walk_expr(self, expression);
            }
            (Expr::BoolOp(ast::ExprBoolOp { values, .. }), _) => {
                self.visit_expr(&values[0]);
                self.conditionally(|walk| values[1..].iter().for_each(|value| walk.visit_expr(value)));
            }
            (Expr::Compare(chain), _) if chain.ops.len() > 1 => {
                self.conditionally(|walk| visitor::walk_expr(walk, expression))
            }
            (Expr::If(choice), _) => {
                self.visit_expr(&choice.test);
                self.conditionally(|walk| {
                    [&choice.body, &choice.orelse].into_iter().for_each(|it| walk.visit_expr(it))
                });
            }
            (Expr::Lambda(lambda), _) => {
                let parameters = lambda.parameters.as_deref();
                let mut own = Body::Expression(&lambda.body).bindings().assigned;
                own.extend(parameter_names(parameters).into_iter().map(ast::Identifier::as_str));
                self.inside(expression, Vec::new(), |walk| {
                    parameters.into_iter().for_each(|it| walk.visit_parameters(it))
                });
                self.inside(expression, own, |walk| walk.visit_expr(&lambda.body));
            }
            (_, Some((clauses, elements))) => {
                self.visit_expr(&clauses[0].iter);
                let own = clauses.iter().flat_map(|clause| target_names(&clause.target)).collect();
                let rest =
                    clauses.iter().skip(1).map(|clause| &clause.iter).chain(clauses.iter().flat_map(|it| &it.ifs));
                self.inside(expression, own, |walk| rest.chain(elements).for_each(|it| walk.visit_expr(it)));
            }
            _ => {
                let consumes = expression.is_starred_expr()
                    || expression
                        .as_call_expr()
                        .and_then(|call| last_name(&call.func))
                        .is_some_and(|it| CONSUMERS.contains(&it));
                let outer = self.is_consumed;
                self.is_consumed |= consumes;
                visitor::walk_expr(self, expression);
                self.is_consumed = outer;
            }
        }
    }
}
