//! Prints statements.

use super::code::{Code, listed, quoted};
use super::expression::{pieces_of, unconverted};
use super::printer::{Enclosing, Printer};
use super::types::{is_flat, spelled};
use crate::rules::typed::walk::{Root, any_statement};
use crate::rules::typed::*;

impl Printer<'_> {
    pub(super) fn statements(&mut self, block: &[Statement]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    /// The statements of a block, one step further in.
    fn indented(&mut self, block: &[Statement]) {
        let scope = self.scope.len();
        self.depth += 1;
        self.statements(block);
        self.depth -= 1;
        self.scope.truncate(scope);
    }

    fn has_effects(&self, value: &Expression) -> bool {
        match value.term {
            Term::Call(function, _) => self.program.functions[function].has_effects,
            _ => matches!(value.term, Term::Read(..)),
        }
    }

    fn type_of(&self, id: VariableId) -> String {
        let ty = spelled(&self.function.variables[id].ty);
        if self.facts.usage[id].is_queue { ty.replacen("vector", "deque", 1) } else { ty }
    }

    pub(super) fn attribute(&self, id: VariableId) -> &'static str {
        if self.facts.usage[id].reads == 0 || self.function.variables[id].ty == Type::None {
            "[[maybe_unused]] "
        } else {
            ""
        }
    }

    /// Whether a place keeps its value for as long as a variable that is declared now.
    fn is_lasting(&self, value: &Expression) -> bool {
        match (value.place(), &value.term) {
            (_, Term::Choice(_, then, otherwise)) => self.is_lasting(then) && self.is_lasting(otherwise),
            (Some((Root::Global(global), _)), _) => !self.program.globals[global].changes && !self.function.has_effects,
            (Some((Root::Variable(id), _)), _) => {
                let (usage, variable) = (&self.facts.usage[id], &self.function.variables[id]);
                let is_parameter = id < self.function.parameters;
                let is_read_only = !variable.ty.holds_mutable() || is_parameter && !variable.is_reference;
                is_read_only && !usage.is_changed && usage.assignments <= usize::from(!is_parameter)
            }
            _ => false,
        }
    }

    fn declare(&mut self, id: VariableId, value: Option<&Expression>) {
        let (variable, usage) = (&self.function.variables[id], self.facts.usage[id].clone());
        let mut ty = self.type_of(id);
        let code = match value {
            Some(value) if usage.is_queue => {
                let pieces = pieces_of(value).unwrap_or_else(|| vec![Piece::Items(value.clone())]);
                Some(Code::call(&format!("concat<{ty}>"), self.pieces(&pieces)))
            }
            Some(value) => {
                let is_kept = usage.assignments == 1 && !usage.is_changed && !variable.ty.holds_mutable();
                if variable.is_reference {
                    ty = "auto&".to_owned();
                } else if is_kept && !is_flat(&variable.ty) && self.is_lasting(value) {
                    ty = "const auto&".to_owned();
                }
                let code = self.initializer(value);
                if code.0.starts_with(&format!("{ty}(")) && !is_flat(&variable.ty)
                    || code.0.starts_with(&format!("concat<{ty}>("))
                {
                    ty = "auto".to_owned();
                }
                Some(code).filter(|code| code.0 != "{}" || is_flat(&variable.ty))
            }
            None => (is_flat(&variable.ty) || matches!(variable.ty, Type::State | Type::Move))
                .then(|| Code::atom(if variable.ty == Type::Int { "0" } else { "{}" })),
        };
        let (attribute, name) = (self.attribute(id), self.introduce(id));
        self.line(format!("{attribute}{ty} {name}{};", code.map(|code| format!(" = {code}")).unwrap_or_default()));
    }

    fn statement(&mut self, statement: &Statement) {
        let mut declared = self.facts.declared_at(statement);
        declared.retain(|&id| self.function.variables[id].ty != Type::None);
        if let Action::Assign(Expression { term: Term::Variable(id), .. }, value) = &statement.action {
            let is_first = declared.contains(id) && !value.mentions(Root::Variable(*id));
            declared.retain(|other| !is_first || other != id);
            declared.drain(..).for_each(|other| self.declare(other, None));
            let usage = &self.facts.usage[*id];
            if is_first && usage.reads == 0 && usage.assignments == 1 && self.has_effects(value) {
                return self.line(format!("{};", self.code(value)));
            } else if is_first {
                return self.declare(*id, Some(value));
            }
        }
        declared.into_iter().for_each(|id| self.declare(id, None));
        match &statement.action {
            Action::Assign(Expression { ty: Type::None, term: Term::Variable(_) }, _) => {}
            Action::Assign(target, value) => self.assign(target, value),
            Action::Change(container, change) => self.line(format!("{};", self.change(container, change))),
            Action::Evaluate(value) if self.has_effects(value) => self.line(format!("{};", self.code(value))),
            Action::Evaluate(value) => self.line(format!("static_cast<void>({});", self.code(value))),
            Action::If(test, then, otherwise) => self.conditional("if", test, then, otherwise),
            Action::While(label, test, body) => self.enclose(format!("while ({}) {{", self.code(test)), *label, body),
            Action::For(label, variable, source, body) => {
                let scope = self.scope.len();
                let head = match source {
                    Source::Range(start, stop, step) => self.counting(*variable, [start, stop, step], body),
                    Source::Items(items) => self.going_through(*variable, items, body),
                };
                self.enclose(format!("for ({head}) {{"), *label, body);
                self.scope.truncate(scope);
            }
            Action::Block(label, body) => self.enclose("{".to_owned(), *label, body),
            Action::Break(label) => self.jump(*label, 0),
            Action::Continue(label) => self.jump(*label, 1),
            Action::Return(value) if value.ty == Type::None => self.line("return;"),
            Action::Return(value) => self.line(format!("return {};", self.initializer(value))),
            Action::Yield(made) => self.hand_over(made),
            Action::Print(pieces) => {
                let code =
                    |piece: &Expression| if piece.ty == Type::Int { self.exact(piece) } else { self.code(piece) };
                self.line(format!("print({});", listed(pieces.iter().map(code))));
            }
            Action::Forget => self.line("forget();"),
            Action::Fail(reason) => self.line(format!("fail({});", quoted(reason, '"'))),
        }
    }

    fn conditional(&mut self, keyword: &str, test: &Expression, then: &[Statement], otherwise: &[Statement]) {
        let (head, start) = (format!("{keyword} ({})", self.code(test)), self.lines.len());
        self.line(format!("{head} {{"));
        self.indented(then);
        match otherwise {
            [] if keyword == "if" && self.lines.len() == start + 2 && then[0].leaves() => {
                let only = self.lines.split_off(start).remove(1);
                return self.line(format!("{head} {}", only.trim_start()));
            }
            [] => {}
            [next @ Statement { action: Action::If(test, then, otherwise), .. }]
                if self.facts.declared_at(next).is_empty() =>
            {
                return self.conditional("} else if", test, then, otherwise);
            }
            _ => {
                self.line("} else {");
                self.indented(otherwise);
            }
        }
        self.line("}");
    }

    fn enclose(&mut self, head: String, label: Label, body: &[Statement]) {
        self.enclosing.push(Enclosing { label, is_loop: head != "{", targets: [false; 2] });
        self.line(head);
        let start = self.lines.len();
        self.indented(body);
        let [is_left, is_continued] = self.enclosing.pop().map_or([false; 2], |it| it.targets);
        if is_continued {
            // A jump may not pass a declaration, so the body gets a scope of its own.
            let inner = self.lines.split_off(start);
            self.line("    {");
            self.lines.extend(inner.into_iter().map(|line| format!("    {line}")));
            self.line("    }");
            self.line(format!("next_{label}:;"));
        }
        self.line("}");
        if is_left {
            self.line(format!("done_{label}:;"));
        }
    }

    /// `target` is 0 to leave, and 1 to go round again.
    fn jump(&mut self, label: Label, target: usize) {
        if self.enclosing.iter().rfind(|it| it.is_loop).is_some_and(|innermost| innermost.label == label) {
            return self.line(["break;", "continue;"][target]);
        }
        self.enclosing.iter_mut().filter(|it| it.label == label).for_each(|it| it.targets[target] = true);
        self.line(format!("goto {}_{label};", ["done", "next"][target]));
    }

    /// Whether a block may give an expression another value.
    fn may_disturb(&self, block: &[Statement], value: &Expression) -> bool {
        let is_exposed = value.any(&|inner| match inner.term {
            Term::Variable(id) => inner.ty.holds_mutable() || self.facts.usage[id].is_changed,
            Term::Global(global) => {
                self.program.globals[global].changes || self.program.globals[global].is_set || self.function.has_effects
            }
            _ => false,
        });
        let is_reference = |root: Root| matches!(root, Root::Variable(id) if self.function.variables[id].is_reference);
        let has_reference = value.any(&|inner| inner.as_root().is_some_and(is_reference));
        any_statement(block, &|statement| {
            let written = match &statement.action {
                Action::Assign(place, _) | Action::Change(place, _) => place.place(),
                _ => None,
            };
            let is_change = written.is_some_and(|it| it.1 > 0) || matches!(statement.action, Action::Change(..));
            written.is_some_and(|(root, _)| {
                value.mentions(root) || is_change && is_exposed && (has_reference || is_reference(root))
            }) || is_exposed
                && statement
                    .expressions()
                    .into_iter()
                    .any(|each| matches!(each.term, Term::Call(..)) && self.has_effects(each))
        })
    }

    fn counting(&mut self, variable: VariableId, [start, stop, step]: [&Expression; 3], body: &[Statement]) -> String {
        let (first, name) = (self.code(start), self.introduce(variable));
        let mut head = format!("ll {name} = {first}");
        // Python computes the bounds once.
        let mut once = |this: &mut Self, bound: &Expression, wanted: &str| {
            let is_costly = bound.any(&|inner| {
                !inner.is_plain()
                    && !matches!(
                        inner.term,
                        Term::Unary(Unary::Length, _)
                            | Term::Binary(Binary::Add | Binary::Subtract | Binary::Multiply, ..)
                    )
            });
            if !is_costly && !this.may_disturb(body, bound) {
                return this.code(bound);
            }
            let (code, own) = (this.code(bound), this.own_name(wanted));
            head += &format!(", {own} = {code}");
            Code::atom(own)
        };
        let (below, stop) = match &stop.term {
            Term::Binary(Binary::Add, last, one) if one.constant() == Some(1) && step.constant() > Some(0) => {
                ("<=", once(self, last, "last"))
            }
            _ => ("<", once(self, stop, "stop")),
        };
        let stop = stop.at(super::code::Level::Sum);
        let rest = match step.constant() {
            Some(1) => format!("{name} {below} {stop}; ++{name}"),
            Some(-1) => format!("{name} > {stop}; --{name}"),
            Some(step @ 2..) => format!("{name} {below} {stop}; {name} += {step}"),
            _ => {
                let step = once(self, step, "step").at(super::code::Level::Sum);
                format!("{step} > 0 ? {name} < {stop} : {name} > {stop}; {name} += {step}")
            }
        };
        format!("{head}; {rest}")
    }

    fn going_through(&mut self, variable: VariableId, items: &Expression, body: &[Statement]) -> String {
        let items = unconverted(items);
        let source = match &items.term {
            Term::Tuple(fields)
                if fields.iter().all(|it| it.constant().is_some_and(|it| it.unsigned_abs() < 1 << 31)) =>
            {
                self.initializer(items)
            }
            Term::Slice(whole, ..) if whole.place().is_some() && !self.may_disturb(body, whole) => self.range(items),
            _ if items.place().is_some() || pieces_of(items).is_some() => self.code(items),
            // These may refer to something that does not last through the loop.
            Term::Index(..) | Term::Field(..) | Term::Convert(_) | Term::Choice(..) | Term::Unary(Unary::Parts, _) => {
                if self.is_lasting(items) {
                    self.code(items)
                } else {
                    Code::call(&spelled(&items.ty), [self.code(items)])
                }
            }
            _ => self.exact(items),
        };
        let ty = match &self.function.variables[variable] {
            own if own.is_reference => "auto&".to_owned(),
            own if own.ty.is_scalar() => spelled(&own.ty),
            _ => "const auto&".to_owned(),
        };
        format!("{}{ty} {} : {source}", self.attribute(variable), self.introduce(variable))
    }

    /// Gives a container that has memory of its own a value that does not depend on it.
    pub(super) fn fill(&mut self, target: Code, value: &Expression) {
        match pieces_of(value) {
            Some(pieces) if pieces.is_empty() => self.line(format!("{};", target.then(".clear()"))),
            Some(pieces) => {
                self.line(format!("{};", Code::call("refill", std::iter::once(target).chain(self.pieces(&pieces)))))
            }
            None if matches!(value.term, Term::Tuple(_)) && !is_flat(&value.ty) => {
                self.line(format!("{target} = {};", self.code(value)))
            }
            None => self.line(format!("{target} = {};", self.initializer(value))),
        }
    }

    fn assign(&mut self, target: &Expression, value: &Expression) {
        let Some((root, depth)) = target.place() else { return };
        let place = match &target.term {
            Term::Index(table, key) if matches!(table.ty, Type::Dict(..)) => {
                self.code(table).then(&format!("[{}]", self.code(key)))
            }
            Term::Index(items, index) => self.item(items, index),
            _ => self.code(target),
        };
        let is_entry = matches!(&target.term, Term::Index(table, _) if matches!(table.ty, Type::Dict(..)));
        if let Term::Binary(operator, left, right) = &value.term
            && (**left == *target && target.ty == Type::Int && !is_entry)
            && let Some((sign, _)) = self.operator(*operator, left, right)
        {
            return self.line(format!("{place} {sign}= {};", self.code(right)));
        }
        let depends = |part: &Expression| {
            part.any(&|inner| match inner.term {
                Term::Variable(id) if self.function.variables[id].is_reference => true,
                Term::Call(..) | Term::Ask(_) => matches!(root, Root::Global(_)) || self.function.has_effects,
                _ => inner.as_root() == Some(root),
            })
        };
        let is_queue = matches!(target.term, Term::Variable(id) if self.facts.usage[id].is_queue);
        let pieces = pieces_of(value).or_else(|| is_queue.then(|| vec![Piece::Items(value.clone())]));
        match pieces.as_deref() {
            Some([Piece::Items(first), rest @ ..])
                if first == target && !is_entry && !rest.iter().any(|it| depends(it.expression())) =>
            {
                self.line(format!("{};", Code::call("append", std::iter::once(place).chain(self.pieces(rest)))));
            }
            Some(pieces) if let (Root::Variable(id), true) = (root, is_queue) => {
                self.line(format!(
                    "{place} = {};",
                    Code::call(&format!("concat<{}>", self.type_of(id)), self.pieces(pieces))
                ));
            }
            _ if depth == 0 && !depends(value) => self.fill(place, value),
            // The new value may lie within the old one.
            _ if value.ty.any(&|inner| *inner == Type::Nested) => {
                self.line(format!("{place} = {}({});", spelled(&value.ty), self.code(value)))
            }
            _ => self.line(format!("{place} = {};", self.code(value))),
        }
    }

    fn change(&self, container: &Expression, change: &Change) -> Code {
        let code = self.code(container);
        let method =
            |name: &str, argument: &Expression| self.code(container).then(&format!(".{name}({})", self.code(argument)));
        let whole = |name: &str| Code::call(name, [".begin()", ".end()"].map(|end| self.code(container).then(end)));
        match (change, &container.ty) {
            (Change::Push(item), Type::Set(Kind::Mutable, _)) => method("insert", item),
            (Change::Push(item), Type::Set(..)) => Code::call("append", [code, self.exact(item)]),
            (Change::Push(item), _) => method("push_back", item),
            (Change::Extend(items), _) => Code::call("append", [code, self.range(items)]),
            (Change::Insert(index, item), _) => Code::call("insert_at", [code, self.code(index), self.code(item)]),
            (Change::Remove(key), Type::Set(..) | Type::Dict(..)) => method("erase", key),
            (Change::Remove(index), _) if index.constant() == Some(-1) => code.then(".pop_back()"),
            (Change::Remove(index), _) => Code::call("erase_at", [code, self.code(index)]),
            (Change::Sort, _) => whole("std::sort"),
            (Change::Reverse, _) => whole("std::reverse"),
            (Change::Clear, _) => code.then(".clear()"),
        }
    }
}
