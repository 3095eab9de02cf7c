//! Calls of functions and methods.

use ruff_python_ast::{self as ast, Expr};

use super::compiler::Compiler;
use crate::rules::code::{Binary, Call, Instruction, Kind, Register, Unary};
use crate::rules::library::{Builtin, METHODS, Member, Method};
use crate::text::{closest, quoted};
use crate::theory::Result;

/// Whether a call has neither keywords nor `*`.
pub(super) fn is_plain(call: &ast::ExprCall) -> bool {
    call.arguments.keywords.is_empty() && !call.arguments.args.iter().any(Expr::is_starred_expr)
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

    /// Compiles a call of the library in place, unless it is an ordinary call of the prelude.
    fn library_call(&mut self, member: Member, arguments: &'a [Expr]) -> Result<Option<Register>> {
        if let [Expr::Generator(generator)] = arguments
            && let Some(result) = self.consume(member, generator)?
        {
            return Ok(Some(result));
        }
        let Member::Builtin(builtin) = member else { return Ok(None) };
        self.note(member);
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

    /// Compiles a function that reads a generator expression as a loop, so that no generator is made.
    fn consume(&mut self, member: Member, generator: &'a ast::ExprGenerator) -> Result<Option<Register>> {
        let (item, clauses) = (&*generator.elt, &generator.generators[..]);
        let container = match member {
            Member::Prelude(name @ ("any" | "all")) => {
                let [decided, undecided] =
                    [name == "any", name != "any"].map(|truth| self.function.constant(truth.into()));
                let (to, end) = (self.function.copy(decided), self.function.label());
                self.comprehension(clauses, &mut |this| this.branch(item, name == "any", end))?;
                self.function.push(Instruction::Move { to, from: undecided });
                self.function.place(end);
                return Ok(Some(to));
            }
            Member::Builtin(Builtin::Sum) => {
                let zero = self.function.integer(0);
                let to = self.function.copy(zero);
                self.comprehension(clauses, &mut |this| {
                    let right = this.expression(item)?;
                    this.function.push(Instruction::Binary {
                        operator: Binary::Add,
                        in_place: false,
                        to,
                        left: to,
                        right,
                    });
                    Ok(())
                })?;
                return Ok(Some(to));
            }
            Member::Builtin(Builtin::Tuple) => self.function.build(Kind::Tuple, &[]),
            Member::Builtin(builtin) if builtin.consumes() => self.function.build(Kind::List, &[]),
            _ => return Ok(None),
        };
        self.collect(container, item, clauses)?;
        Ok(Some(match member {
            Member::Builtin(builtin) if !matches!(builtin, Builtin::Tuple | Builtin::List) => {
                self.function.builtin(builtin, &[container])
            }
            _ => container,
        }))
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
        let Some(&(_, method)) = METHODS.iter().find(|row| row.0 == name) else {
            let names = METHODS.iter().map(|row| row.0).chain(["bit_length", "bit_count"]);
            let hint = match (name, closest(name, names)) {
                ("push" | "push_back", _) => "Python calls it `append`".to_owned(),
                ("size" | "length", _) => "Python writes `len(items)`".to_owned(),
                (_, Some(near)) => format!("did you mean `{near}`?"),
                _ => "it has the usual methods of lists, sets and dictionaries".to_owned(),
            };
            return Err(self.lacks(&attribute.attr, &format!("the method {}", quoted(name)), hint));
        };
        if method == Method::Sort && given.args.is_empty() && !given.keywords.is_empty() {
            let callee = self.load_member(Member::Prelude("_sort"))?;
            return self.general_call(callee, Some(receiver), given);
        }
        if let Some(keyword) = given.keywords.first() {
            return Err(self.refuse(keyword, format!("{name}() takes no keywords"), "give the value alone"));
        }
        let spread = !is_plain(call);
        let arguments =
            if spread { vec![self.sequence(Kind::List, &given.args)?] } else { self.expressions(&given.args)? };
        let arguments = [receiver].into_iter().chain(arguments).collect();
        Ok(self.function.produce(|to| Instruction::Method { method, spread, to, arguments }))
    }
}
