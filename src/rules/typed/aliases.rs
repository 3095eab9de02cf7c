//! Proves that a program means the same whether containers are copied or shared, or finds where it may not.
//!
//! A forward analysis keeps the pairs of places that Python would have share a container. A change to one makes the
//! variable of the other *stale*, and to read a stale variable is refused. A variable that merely names a place for a
//! while becomes a reference, and so shares nothing; it goes stale if that place may have moved. Functions are
//! summarised, and loops and recursion are run until nothing grows.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ruff_text_size::TextRange;

use super::form::*;
use super::references::{can_copy, propose_references};
use super::sharing::{Location, Owner, Sharing, Step, merge};
use super::types::Type;
use super::walk::Root;

/// What a function does to its parameters and to the globals.
#[derive(Clone, Default, PartialEq)]
struct Summary {
    changed: BTreeSet<Location>,
    assigned: BTreeSet<Root>,
    globals: BTreeSet<GlobalId>,
    pairs: BTreeSet<(Location, Location)>,
}

/// A stale variable is read.
struct Conflict(TextRange, Owner);

fn is_tracked(ty: &Type) -> bool {
    ty.holds_mutable() || ty.any(&|inner| matches!(inner, Type::Move | Type::State))
}

struct Analysis<'p> {
    program: &'p Program,
    function: &'p Function,
    summaries: &'p [Summary],
    is_setup: bool,
    references: BTreeMap<VariableId, Location>,
    summary: Summary,
    now: Sharing,
    /// What reaches the end and the head of each label.
    jumps: HashMap<(Label, bool), Option<Sharing>>,
    span: TextRange,
}

/// Marks the references of a program. The error is where it may matter that a container is shared, and its name.
pub(super) fn resolve(program: &mut Program) -> Result<(), (TextRange, String)> {
    program.functions.iter_mut().for_each(propose_references);
    let mut summaries = vec![Summary::default(); program.functions.len()];
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for id in (0..summaries.len()).rev() {
            match Analysis::new(program, id, &summaries).run() {
                Ok(summary) => is_settled &= std::mem::replace(&mut summaries[id], summary) == summaries[id],
                Err(Conflict(_, Owner::Named(Root::Variable(variable))))
                    if can_copy(&program.functions[id], variable) =>
                {
                    program.functions[id].variables[variable].is_reference = false;
                    summaries.fill(Summary::default());
                    is_settled = false;
                }
                Err(Conflict(span, owner)) => return Err((span, name(program, id, owner))),
            }
        }
    }
    if let Some(problem) = &program.problem {
        let mut whole = Analysis::new(program, problem.main, &summaries);
        let ran = [problem.setup, problem.main].into_iter().try_for_each(|function| whole.call(function, &[]));
        ran.map_err(|Conflict(span, owner)| (span, name(program, problem.main, owner)))?;
    }
    for (function, summary) in program.functions.iter_mut().zip(summaries) {
        for Location(owner, _) in summary.changed {
            if let Owner::Named(Root::Variable(parameter)) = owner {
                function.variables[parameter].is_reference = true;
            }
        }
    }
    Ok(())
}

fn name(program: &Program, function: FunctionId, owner: Owner) -> String {
    let variables = &program.functions[function].variables;
    match owner {
        Owner::Named(Root::Variable(id)) if !variables[id].is_temporary => format!("`{}`", variables[id].name),
        Owner::Named(Root::Global(id)) => format!("`{}`", program.globals[id].name),
        _ => "a value here".to_owned(),
    }
}

impl<'p> Analysis<'p> {
    fn new(program: &'p Program, id: FunctionId, summaries: &'p [Summary]) -> Self {
        let function = &program.functions[id];
        Self {
            program,
            function,
            summaries,
            is_setup: program.problem.as_ref().is_some_and(|problem| problem.setup == id),
            references: BTreeMap::new(),
            summary: Summary::default(),
            now: Sharing::default(),
            jumps: HashMap::new(),
            span: function.span,
        }
    }

    fn run(mut self) -> Result<Summary, Conflict> {
        if self.block(&self.function.body)? {
            self.leave()?;
        }
        Ok(self.summary)
    }

    fn is_outside(&self, owner: Owner) -> bool {
        match owner {
            Owner::Named(Root::Variable(variable)) => variable < self.function.parameters,
            _ => matches!(owner, Owner::Named(_)),
        }
    }

    fn leave(&mut self) -> Result<(), Conflict> {
        if let Some(&owner) = self.now.stale.iter().find(|&&owner| self.is_outside(owner)) {
            return Err(Conflict(self.span, owner));
        }
        let lasts = |location: &Location| self.is_outside(location.0) || location.0 == Owner::Value;
        let pairs: Vec<_> = self.now.pairs.iter().filter(|(one, other)| lasts(one) && lasts(other)).cloned().collect();
        self.summary.pairs.extend(pairs);
        Ok(())
    }

    fn locate(&self, place: &Expression) -> Option<Location> {
        place.place()?;
        match &place.term {
            Term::Index(container, _) => Some(self.locate(container)?.then(&[Step::Item])),
            Term::Field(tuple, field) => Some(self.locate(tuple)?.then(&[Step::Field(*field)])),
            Term::Convert(inner) => self.locate(inner),
            Term::Variable(variable) if self.references.contains_key(variable) => {
                self.references.get(variable).cloned()
            }
            _ => place.as_root().map(|root| Location::whole(Owner::Named(root))),
        }
    }

    fn require_fresh(&self, owner: Owner) -> Result<(), Conflict> {
        if self.now.stale.contains(&owner) { Err(Conflict(self.span, owner)) } else { Ok(()) }
    }

    fn read(&mut self, expression: &Expression) -> Result<(), Conflict> {
        if let Some(root) = expression.as_root() {
            self.require_fresh(Owner::Named(root))?;
            self.locate(expression).map_or(Ok(()), |location| self.require_fresh(location.0))?;
        }
        let called = match expression.term {
            Term::Global(global) => {
                self.summary.globals.insert(global);
                None
            }
            Term::Call(function, _) => Some(function),
            Term::Ask(_) => self.program.game.as_ref().map(|game| game.moves),
            _ => None,
        };
        for &global in called.iter().flat_map(|&function| &self.summaries[function].globals) {
            self.summary.globals.insert(global);
            self.require_fresh(Owner::Named(Root::Global(global)))?;
        }
        expression.operands().into_iter().try_for_each(|operand| self.read(operand))
    }

    /// Notes that `to` holds the part of a value that `path` leads to.
    fn flow(&mut self, to: &Location, value: &Expression, path: &[Step]) {
        if !is_tracked(&value.ty) {
            return;
        }
        if let Some(from) = self.locate(value) {
            return self.now.link(to, &from.then(path));
        }
        let below = |step: Step| [&[step], path].concat();
        let (inside, rest) = if path.is_empty() { (to.then(&[Step::Item]), path) } else { (to.clone(), &path[1..]) };
        let of_items = [&[Step::Item], rest].concat();
        let has_tracked_items = |items: &Expression| items.ty.children().into_iter().any(is_tracked);
        match &value.term {
            Term::Index(container, _) => self.flow(to, container, &below(Step::Item)),
            Term::Field(tuple, field) => self.flow(to, tuple, &below(Step::Field(*field))),
            Term::Convert(inner) => self.flow(to, inner, path),
            Term::Choice(_, then, otherwise) => [then, otherwise].into_iter().for_each(|it| self.flow(to, it, path)),
            Term::Tuple(fields) => {
                for (place, field) in fields.iter().enumerate() {
                    match path.first() {
                        None => self.flow(&to.then(&[Step::Field(place)]), field, path),
                        Some(&step) if step == Step::Item || step == Step::Field(place) => self.flow(to, field, rest),
                        Some(_) => {}
                    }
                }
            }
            Term::Build(pieces) => {
                for piece in pieces {
                    match piece {
                        Piece::Item(item) => self.flow(&inside, item, rest),
                        Piece::Items(items) if has_tracked_items(items) => self.flow(&inside, items, &of_items),
                        Piece::Items(_) => {}
                    }
                }
            }
            Term::Slice(items, ..) | Term::Repeat(items, _) if has_tracked_items(items) => {
                self.flow(&inside, items, &of_items);
                if matches!(value.term, Term::Repeat(..)) {
                    self.now.pair(inside.clone(), inside);
                }
            }
            Term::Call(function, arguments) => {
                let result = Location::whole(Owner::Scratch(value as *const Expression as usize));
                self.share_as(*function, arguments, &result);
                self.now.link(to, &result.then(path));
                self.now.forget(result.0);
            }
            // A move holds on to the lists that it was made of, though its type says that they are frozen.
            Term::Move(_) | Term::State(_) => {
                for operand in value.operands() {
                    let operand = if let Term::Convert(inner) = &operand.term { inner } else { operand };
                    self.flow(&inside, operand, &[]);
                }
            }
            _ => {}
        }
    }

    /// Adds the pairs that a call leaves.
    fn share_as(&mut self, function: FunctionId, arguments: &[Expression], result: &Location) {
        for (one, other) in self.summaries[function].pairs.iter().filter(|(one, other)| one >= other) {
            let Some(to) = self.in_caller(one, arguments, result) else { continue };
            match (other.0, self.in_caller(other, arguments, result)) {
                (_, Some(from)) if one.0 == other.0 => self.now.pair(to, from),
                (Owner::Named(Root::Variable(parameter)), None) => self.flow(&to, &arguments[parameter], &other.1),
                (_, from) => from.into_iter().for_each(|from| {
                    let before = self.now.clone();
                    self.now.link(&to, &from);
                    let linked = std::mem::replace(&mut self.now, before);
                    self.now.link(&from, &to);
                    self.now.pairs.extend(linked.pairs);
                }),
            }
        }
    }

    fn in_caller(&self, location: &Location, arguments: &[Expression], result: &Location) -> Option<Location> {
        match location.0 {
            Owner::Named(Root::Variable(parameter)) => Some(self.locate(arguments.get(parameter)?)?.then(&location.1)),
            Owner::Value => Some(result.then(&location.1)),
            _ => Some(location.clone()),
        }
    }

    /// The references to what `location` holds go stale, and with `itself` those to it.
    fn unsettle(&mut self, location: &Location, itself: bool) {
        for (&variable, target) in &self.references {
            if location.down_to(target).is_some_and(|steps| itself || !steps.is_empty()) {
                self.now.stale.insert(Owner::Named(Root::Variable(variable)));
            }
        }
    }

    fn change(&mut self, container: &Location) {
        let sharers = self.now.pairs.iter().filter(|(one, _)| one.down_to(container).is_some()).map(|pair| pair.1.0);
        self.now.stale.extend(sharers);
        self.unsettle(container, false);
        if self.is_outside(container.0) {
            self.summary.changed.insert(container.clone());
        }
    }

    fn replace(&mut self, root: Root) {
        self.unsettle(&Location::whole(Owner::Named(root)), true);
        if !matches!(root, Root::Variable(variable) if !self.function.variables[variable].is_shared) {
            self.summary.assigned.insert(root);
        }
    }

    /// Does what a call does, apart from giving its result.
    fn call(&mut self, function: FunctionId, arguments: &[Expression]) -> Result<(), Conflict> {
        let (summary, nowhere) = (&self.summaries[function], Location::whole(Owner::Scratch(0)));
        let assigned = summary.assigned.iter().map(|&root| Location::whole(Owner::Named(root)));
        for (inner, is_changed) in
            summary.changed.iter().map(|it| (it.clone(), true)).chain(assigned.map(|it| (it, false)))
        {
            let Some(outer) = self.in_caller(&inner, arguments, &nowhere) else { continue };
            // The function was analysed as if each container had one name in it.
            let others = (0..arguments.len()).filter(|&place| inner.0 != Owner::Named(Root::Variable(place)));
            let others =
                others.filter(|&it| !arguments[it].ty.is_scalar()).filter_map(|it| self.locate(&arguments[it]));
            let globals = summary.globals.iter().map(|&global| Location::whole(Owner::Named(Root::Global(global))));
            let mut others = others.chain(globals.filter(|global| global.0 != inner.0));
            if others.any(|other| other.down_to(&outer).or(outer.down_to(&other)).is_some()) {
                return Err(Conflict(self.span, outer.0));
            }
            match outer.0 {
                Owner::Named(root) if !is_changed => self.replace(root),
                _ => self.change(&outer),
            }
        }
        arguments.iter().try_for_each(|argument| self.read(argument))?;
        summary.globals.iter().try_for_each(|&global| self.require_fresh(Owner::Named(Root::Global(global))))?;
        if summary.pairs.iter().any(|(one, other)| one.0 != Owner::Value && other.0 != Owner::Value) {
            self.share_as(function, arguments, &nowhere);
            self.now.forget(nowhere.0);
        }
        Ok(())
    }

    /// Gives a variable the part of `value` that `path` leads to.
    fn bind(&mut self, root: Root, value: &Expression, path: &[Step]) {
        let (own, scratch) = (Location::whole(Owner::Named(root)), Location::whole(Owner::Value));
        match root {
            Root::Variable(id) if self.function.variables[id].is_reference => {
                self.references.extend(self.locate(value).map(|location| (id, location.then(path))));
                self.now.stale.remove(&own.0);
                return;
            }
            // `constants` makes a deep copy.
            Root::Global(id) if self.program.globals[id].is_set && !self.is_setup => {}
            _ => self.flow(&scratch, value, path),
        }
        self.now.forget(own.0);
        self.replace(root);
        if is_tracked(&value.ty) {
            self.now.link(&own, &scratch);
            self.now.forget(scratch.0);
        }
    }

    /// Whether control goes on after the block.
    fn block(&mut self, block: &[Statement]) -> Result<bool, Conflict> {
        for (place, statement) in block.iter().enumerate() {
            if !self.statement(statement)? {
                return Ok(false);
            }
            // An item that has been popped is no longer in its container.
            if let Action::Change(container, Change::Remove(removed)) = &statement.action
                && let Some(Action::Assign(target, item)) = block[..place].last().map(|before| &before.action)
                && matches!(&item.term, Term::Index(items, index) if **items == *container && **index == *removed)
                && let Some((root, items)) = target.as_root().zip(self.locate(item))
            {
                self.now.separate(Owner::Named(root), &items);
            }
        }
        Ok(true)
    }

    /// Goes on from wherever control may be: here if `is_live`, and at `other`.
    fn join(&mut self, is_live: bool, mut other: Option<Sharing>) -> bool {
        merge(&mut other, is_live.then(|| std::mem::take(&mut self.now)));
        other.map(|sharing| self.now = sharing).is_some()
    }

    fn statement(&mut self, statement: &Statement) -> Result<bool, Conflict> {
        self.span = statement.span;
        let is_bound = matches!(&statement.action, Action::Assign(target, _) if target.as_root().is_some());
        statement.expressions().into_iter().skip(is_bound.into()).try_for_each(|each| self.read(each))?;
        if let Action::Assign(_, value) | Action::Evaluate(value) = &statement.action
            && let Term::Call(function, arguments) = &value.term
        {
            self.call(*function, arguments)?;
        }
        match &statement.action {
            Action::Assign(Expression { term: Term::Index(container, _), .. }, item) => {
                self.store(container, item, &[])
            }
            Action::Assign(target, value) => target.as_root().into_iter().for_each(|root| self.bind(root, value, &[])),
            Action::Change(container, Change::Push(item) | Change::Insert(_, item)) => self.store(container, item, &[]),
            Action::Change(container, Change::Extend(items)) if items.ty.children().into_iter().any(is_tracked) => {
                self.store(container, items, &[Step::Item]);
            }
            Action::Change(container, _) => self.locate(container).into_iter().for_each(|it| self.change(&it)),
            Action::If(_, then, otherwise) => {
                let before = self.now.clone();
                let is_live = self.block(then)?;
                let first = Some(std::mem::replace(&mut self.now, before)).filter(|_| is_live);
                let is_live = self.block(otherwise)?;
                return Ok(self.join(is_live, first));
            }
            Action::While(label, _, body) | Action::For(label, _, _, body) => self.repeat(statement, *label, body)?,
            Action::Block(label, body) => {
                let is_live = self.block(body)?;
                let broken = self.jumps.remove(&(*label, false)).flatten();
                return Ok(self.join(is_live, broken));
            }
            Action::Break(label) | Action::Continue(label) => {
                let target = (*label, matches!(statement.action, Action::Continue(_)));
                merge(self.jumps.entry(target).or_default(), Some(self.now.clone()));
            }
            Action::Return(value) => {
                self.flow(&Location::whole(Owner::Value), value, &[]);
                self.leave()?;
            }
            _ => {}
        }
        Ok(!statement.leaves())
    }

    fn store(&mut self, container: &Expression, value: &Expression, path: &[Step]) {
        if let Some(location) = self.locate(container) {
            self.change(&location);
            self.flow(&location.then(&[Step::Item]), value, path);
        }
    }

    fn repeat(&mut self, statement: &Statement, label: Label, body: &[Statement]) -> Result<(), Conflict> {
        loop {
            let before = self.now.clone();
            self.span = statement.span;
            match &statement.action {
                Action::While(_, test, _) => self.read(test)?,
                Action::For(_, variable, Source::Items(items), _) if is_tracked(&items.ty) => {
                    // The items of a fresh container are as they were when it was made.
                    if items.place().is_some() || items.ty.children().into_iter().any(is_tracked) {
                        self.read(items)?;
                    }
                    if is_tracked(&self.function.variables[*variable].ty) {
                        self.bind(Root::Variable(*variable), items, &[Step::Item]);
                    }
                }
                _ => {}
            }
            let is_live = self.block(body)?;
            let mut head = self.jumps.remove(&(label, true)).flatten();
            merge(&mut head, Some(before.clone()));
            self.join(is_live, head);
            if self.now == before {
                let broken = self.jumps.remove(&(label, false)).flatten();
                self.join(true, broken);
                return Ok(());
            }
        }
    }
}
