//! Calls of functions and methods.

use ruff_python_ast::{self as ast, Expr};

use super::compiler::Compiler;
use crate::rules::code::{Binary, Call, Instruction, Kind, Register, Unary, Value};
use crate::rules::library::{Builtin, METHODS, Member, Method, Request};
use crate::rules::question::QuestionKind;
use crate::text::{closest, quoted};
use crate::theory::Result;

/// Whether a call has neither keywords nor `*`.
pub(super) fn is_plain(call: &ast::ExprCall) -> bool {
    call.arguments.keywords.is_empty() && !call.arguments.args.iter().any(Expr::is_starred_expr)
}

fn goes_to_stderr(call: &ast::ExprCall) -> bool {
    call.arguments.find_keyword("file").is_some_and(|file| match &file.value {
        Expr::Attribute(attribute) => attribute.attr == *"stderr",
        _ => false,
    })
}

fn bit_method(name: &str) -> Option<Unary> {
    match name {
        "bit_length" => Some(Unary::BitLength),
        "bit_count" => Some(Unary::BitCount),
        _ => None,
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn call(&mut self, call: &'a ast::ExprCall) -> Result<Register> {
        match (self.member(&call.func)?, &*call.func) {
            (Some(member @ Member::Builtin(Builtin::Request(Request::Constants))), _) => {
                return self.note(member).and_then(|()| self.set_constants(call));
            }
            (Some(member @ Member::Builtin(ask @ Builtin::Request(Request::Ask(kind)))), _)
                if self.source.skips_positions
                    && kind != QuestionKind::WinningMoves
                    && self.are_inert(&call.arguments) =>
            {
                self.note(member)?;
                let nothing = self.function.build(Kind::Split, &[]);
                return Ok(self.function.builtin(ask, &[nothing]));
            }
            // What is printed for the user's own eyes is no part of the output.
            (Some(member @ Member::Builtin(Builtin::Request(Request::Print))), _) if goes_to_stderr(call) => {
                self.note(member)?;
                self.sequence(Kind::Tuple, &call.arguments.args)?;
                return Ok(self.function.constant(Value::None));
            }
            (Some(Member::Builtin(builtin @ (Builtin::Dict | Builtin::Counter))), _)
                if call.arguments.args.is_empty() && !is_plain(call) =>
            {
                let entries = self.keyword_dictionary(&call.arguments)?;
                return Ok(self.function.builtin(builtin, &[entries]));
            }
            (Some(Member::Builtin(builtin)), _)
                if let Some(name) = builtin.stand_in().filter(|_| !call.arguments.keywords.is_empty()) =>
            {
                let callee = self.load_member(Member::Prelude(name))?;
                return self.general_call(callee, None, &call.arguments);
            }
            (Some(member), _) if is_plain(call) => {
                if let Some(result) = self.library_call(member, &call.arguments.args)? {
                    return Ok(result);
                }
            }
            (None, Expr::Attribute(attribute)) if self.integer_method(attribute)?.is_none() => {
                return self.method_call(attribute, call);
            }
            _ => {
                let to = self.function.register();
                if self.inline(call, Some(to))? {
                    return Ok(to);
                }
            }
        }
        let callee = self.expression(&call.func)?;
        self.general_call(callee, None, &call.arguments)
    }

    /// `int.bit_length` or `int.bit_count`, named as a function.
    pub(super) fn integer_method(&self, attribute: &ast::ExprAttribute) -> Result<Option<Unary>> {
        let on_int = self.member(&attribute.value)? == Some(Member::Builtin(Builtin::Int));
        Ok(bit_method(&attribute.attr).filter(|_| on_int))
    }

    fn general_call(
        &mut self,
        callee: Register,
        receiver: Option<Register>,
        given: &'a ast::Arguments,
    ) -> Result<Register> {
        let spread = given.args.iter().any(Expr::is_starred_expr);
        let arguments =
            if spread { vec![self.sequence(Kind::List, &given.args)?] } else { self.expressions(&given.args)? };
        let arguments = receiver.into_iter().chain(arguments).collect();
        let mut keywords = Vec::new();
        for keyword in &given.keywords {
            let name = keyword.arg.as_ref().ok_or_else(|| self.lacks(keyword, "`**`", "name each argument"))?;
            keywords.push((name.as_str().into(), self.expression(&keyword.value)?));
        }
        let call = |to| Instruction::Call(Box::new(Call { to, callee, arguments, spread, keywords: keywords.into() }));
        Ok(self.function.produce(call))
    }

    fn keyword_dictionary(&mut self, given: &'a ast::Arguments) -> Result<Register> {
        let container = self.function.builtin(Builtin::Dict, &[]);
        for keyword in &given.keywords {
            let name = keyword.arg.as_ref().ok_or_else(|| self.lacks(keyword, "`**`", "name each argument"))?;
            let (index, from) = (self.text(name), self.expression(&keyword.value)?);
            self.function.push(Instruction::SetIndex { from, container, index });
        }
        Ok(container)
    }

    /// Compiles a call of the library in place, unless it is an ordinary call of the prelude.
    fn library_call(&mut self, member: Member, arguments: &'a [Expr]) -> Result<Option<Register>> {
        self.note(member)?;
        if let [iterable] = arguments
            && let Some(result) = self.consume(member, iterable)?
        {
            return Ok(Some(result));
        }
        let Member::Builtin(builtin) = member else { return Ok(None) };
        Ok(Some(match (builtin, &self.expressions(arguments)?[..]) {
            (Builtin::Unary(operator), &[from]) => self.function.unary(operator, from),
            (Builtin::Pow, &[base, exponent]) => self.function.binary(Binary::Power, base, exponent),
            (Builtin::Binary(operator), &[left, right]) => self.function.binary(operator, left, right),
            (Builtin::Binary(operator @ (Binary::Min | Binary::Max)), &[first, ref rest @ ..]) if !rest.is_empty() => {
                rest.iter().fold(first, |left, &right| self.function.binary(operator, left, right))
            }
            (_, arguments) => self.function.builtin(builtin, arguments),
        }))
    }

    /// Compiles a function that reads an iterable as a loop over it, where that saves making a generator.
    fn consume(&mut self, member: Member, iterable: &'a Expr) -> Result<Option<Register>> {
        if let (Member::Prelude(name @ ("any" | "all")), true) = (member, self.is_lazy(iterable)?) {
            let [decided, undecided] = [name == "any", name != "any"].map(|truth| self.function.constant(truth.into()));
            let (to, end, when) = (self.function.copy(decided), self.function.label(), name == "any");
            match iterable {
                Expr::Generator(inner) => {
                    self.comprehension(&inner.generators, &mut |this| this.branch(&inner.elt, when, end))?;
                }
                _ => self.each_value(iterable, &mut |this, condition| {
                    this.function.push(Instruction::Branch { condition, when, target: end });
                })?,
            }
            self.function.push(Instruction::Move { to, from: undecided });
            self.function.place(end);
            return Ok(Some(to));
        }
        let (Member::Builtin(builtin), true) = (member, self.is_lazy(iterable)?) else { return Ok(None) };
        let container = match builtin {
            Builtin::Sum => {
                let zero = self.function.integer(0);
                let to = self.function.copy(zero);
                self.each_value(iterable, &mut |this, right| {
                    let operator = Binary::Add;
                    this.function.push(Instruction::Binary { operator, in_place: false, to, left: to, right });
                })?;
                return Ok(Some(to));
            }
            Builtin::Binary(operator @ (Binary::Min | Binary::Max)) => {
                return self.extreme(operator, iterable).map(Some);
            }
            Builtin::Tuple => self.function.build(Kind::Tuple, &[]),
            Builtin::Set => self.function.builtin(Builtin::Set, &[]),
            Builtin::List | Builtin::Sorted | Builtin::FrozenSet | Builtin::Counter | Builtin::Dict => {
                self.function.build(Kind::List, &[])
            }
            _ => return Ok(None),
        };
        self.each_value(iterable, &mut |this, item| this.function.push(Instruction::Append { container, item }))?;
        let is_built = matches!(builtin, Builtin::Tuple | Builtin::List | Builtin::Set);
        Ok(Some(if is_built { container } else { self.function.builtin(builtin, &[container]) }))
    }

    /// `min` or `max` of an iterable.
    fn extreme(&mut self, operator: Binary, iterable: &'a Expr) -> Result<Register> {
        let [zero, one] = [0, 1].map(|integer| self.function.integer(integer));
        let (to, found) = (self.function.copy(zero), self.function.copy(zero));
        self.each_value(iterable, &mut |this, right| {
            let (later, end) = (this.function.label(), this.function.label());
            this.function.push(Instruction::Branch { condition: found, when: true, target: later });
            this.function.push(Instruction::Move { to, from: right });
            this.function.push(Instruction::Move { to: found, from: one });
            this.function.jump(end);
            this.function.place(later);
            this.function.push(Instruction::Binary { operator, in_place: false, to, left: to, right });
            this.function.place(end);
        })?;
        let end = self.function.label();
        self.function.push(Instruction::Branch { condition: found, when: true, target: end });
        // The function itself says that there is nothing to choose from.
        let nothing = self.function.build(Kind::Tuple, &[]);
        self.function.builtin(Builtin::Binary(operator), &[nothing]);
        self.function.place(end);
        Ok(to)
    }

    pub(super) fn method(&self, name: &ast::Identifier) -> Result<Method> {
        Method::named(name).ok_or_else(|| {
            let names = METHODS.iter().map(|row| row.0).chain(["bit_length", "bit_count"]);
            let hint = match (name.as_str(), closest(name, names)) {
                ("push" | "push_back", _) => "Python calls it `append`".to_owned(),
                ("size" | "length", _) => "Python writes `len(items)`".to_owned(),
                (_, Some(near)) => format!("did you mean `{near}`?"),
                _ => "it has the usual methods of lists, sets, dictionaries and strings".to_owned(),
            };
            self.lacks(name, &format!("the method {}", quoted(name)), hint)
        })
    }

    fn method_call(&mut self, attribute: &'a ast::ExprAttribute, call: &'a ast::ExprCall) -> Result<Register> {
        let receiver = self.expression(&attribute.value)?;
        let (name, given) = (attribute.attr.as_str(), &call.arguments);
        if let Some(operator) = bit_method(name) {
            if !given.is_empty() {
                return Err(self.refuse(given, format!("{name}() takes no arguments"), format!("write `n.{name}()`")));
            }
            return Ok(self.function.unary(operator, receiver));
        }
        let mut method = self.method(&attribute.attr)?;
        let spread = given.args.iter().any(Expr::is_starred_expr);
        let arguments = match (given.keywords.first(), Builtin::Method(method).stand_in()) {
            (Some(_), Some(name)) if !spread => {
                let callee = self.load_member(Member::Prelude(name))?;
                return self.general_call(callee, Some(receiver), given);
            }
            (Some(_), _) if given.args.is_empty() && matches!(method, Method::Format | Method::Update) => {
                method = if method == Method::Format { Method::FormatMap } else { method };
                vec![self.keyword_dictionary(given)?]
            }
            (Some(keyword), _) => {
                return Err(self.refuse(keyword, format!("{name}() takes no keywords here"), "give the value alone"));
            }
            _ if spread => vec![self.sequence(Kind::List, &given.args)?],
            _ if let (Method::Join, [parts]) = (method, &*given.args)
                && let Some(list) = self.consume(Member::Builtin(Builtin::List), parts)? =>
            {
                vec![list]
            }
            _ => self.expressions(&given.args)?,
        };
        let arguments = [receiver].into_iter().chain(arguments).collect();
        Ok(self.function.produce(|to| Instruction::Method { method, spread, to, arguments }))
    }
}
