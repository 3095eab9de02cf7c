//! Prints expressions.

use super::code::{Code, Level, listed, quoted};
use super::printer::Printer;
use super::types::{is_array, spelled};
use crate::rules::typed::*;

/// Whether its plain spelling has another C++ type, such as `int` or `const char*`, which converts to its own.
fn is_loose(expression: &Expression) -> bool {
    match &expression.term {
        Term::Integer(integer) => expression.ty == Type::Int && integer.unsigned_abs() != INFINITY.unsigned_abs(),
        Term::Text(_) => true,
        Term::None => matches!(expression.ty, Type::Optional(_)),
        Term::Choice(_, then, otherwise) => is_loose(then) && is_loose(otherwise),
        _ => false,
    }
}

/// Whether it is spelled as the value that it converts.
pub(super) fn unconverted(expression: &Expression) -> &Expression {
    match &expression.term {
        Term::Convert(inner) if spelled(&inner.ty) == spelled(&expression.ty) => unconverted(inner),
        _ => expression,
    }
}

/// The pieces of a container that is made afresh.
pub(super) fn pieces_of(expression: &Expression) -> Option<Vec<Piece>> {
    let items = |set: &Expression| pieces_of(set).unwrap_or_else(|| vec![Piece::Items(set.clone())]);
    match (&unconverted(expression).term, &expression.ty) {
        (Term::Build(pieces), _) => Some(pieces.clone()),
        (Term::Slice(..), _) => Some(vec![Piece::Items(unconverted(expression).clone())]),
        (Term::Binary(Binary::Or, left, right), Type::Set(..)) => Some([items(left), items(right)].concat()),
        (Term::Convert(inner), Type::Set(..)) if matches!(inner.ty, Type::Set(..)) => Some(items(inner)),
        _ => None,
    }
}

fn only_items(pieces: &[Piece]) -> Option<Vec<&Expression>> {
    pieces.iter().map(|piece| if let Piece::Item(item) = piece { Some(item) } else { None }).collect()
}

impl Printer<'_> {
    /// With exactly its own C++ type.
    pub(super) fn exact(&self, expression: &Expression) -> Code {
        let code = self.code(expression);
        match expression.constant() {
            _ if !is_loose(expression) => code,
            Some(integer) if integer != i64::MIN => Code(code.0 + "LL", code.1),
            _ => Code::call(&spelled(&expression.ty), [code]),
        }
    }

    /// Two operands, of which at least one has its own type.
    fn pair(&self, left: &Expression, right: &Expression) -> (Code, Code) {
        (if is_loose(right) { self.exact(left) } else { self.code(left) }, self.code(right))
    }

    /// For a place whose type is known, where braces are enough.
    pub(super) fn initializer(&self, expression: &Expression) -> Code {
        match pieces_of(expression).as_deref() {
            Some([Piece::Items(same)]) if same.place().is_some() && spelled(&same.ty) == spelled(&expression.ty) => {
                self.code(same)
            }
            _ => self.braced(unconverted(expression)).map_or_else(|| self.code(expression), Code::atom),
        }
    }

    fn braced(&self, expression: &Expression) -> Option<String> {
        // Braces within braces are ambiguous for most types.
        let element = |inner: &Expression| match (&inner.ty, &inner.term) {
            (Type::Tuple(fields), Term::Tuple(_)) if is_array(fields) && fields[0] == Type::Int => {
                self.initializer(inner)
            }
            (Type::Int, _) => self.code(inner),
            (Type::Sequence(..), Term::Build(pieces)) if matches!(pieces[..], [Piece::Items(_)]) => {
                let copy = self.initializer(inner);
                if copy.0.starts_with('{') { self.code(inner) } else { copy }
            }
            _ => self.exact(inner),
        };
        let all = |items: Vec<&Expression>| format!("{{{}}}", listed(items.into_iter().map(element)));
        match (&expression.term, &expression.ty) {
            (Term::Tuple(items), Type::Tuple(fields)) if is_array(fields) && !fields[0].is_scalar() => {
                Some(format!("{{{}}}", all(items.iter().collect())))
            }
            (Term::Tuple(items), Type::Tuple(fields)) if !is_array(fields) => {
                Some(format!("{{{}}}", listed(items.iter().map(|item| self.exact(item)))))
            }
            (Term::Tuple(items) | Term::State(items), _) => Some(all(items.iter().collect())),
            (Term::Build(pieces), _) if pieces.is_empty() => Some("{}".to_owned()),
            (Term::Build(pieces), Type::Sequence(..) | Type::Text | Type::Set(Kind::Mutable, _)) => {
                let items = only_items(pieces)?;
                let is_lone_tuple = matches!(items[..], [Expression { ty: Type::Tuple(_), .. }]);
                Some(if is_lone_tuple { format!("{{{}}}", self.exact(items[0])) } else { all(items) })
            }
            _ => None,
        }
    }

    /// Something with `begin`, `end` and `size`, which lasts until the end of the statement.
    pub(super) fn range(&self, items: &Expression) -> Code {
        let Term::Slice(whole, start, stop) = &unconverted(items).term else { return self.exact(items) };
        let start = start.as_ref().map_or(Code::atom("0"), |start| self.code(start));
        Code::call("slice", [self.range(whole), start].into_iter().chain(stop.iter().map(|stop| self.code(stop))))
    }

    pub(super) fn pieces(&self, pieces: &[Piece]) -> Vec<Code> {
        let code = |piece: &Piece| match piece {
            Piece::Item(item) if item.ty == Type::Int => self.code(item),
            Piece::Item(item) => self.exact(item),
            Piece::Items(items) => self.range(items),
        };
        pieces.iter().map(code).collect()
    }

    pub(super) fn code(&self, expression: &Expression) -> Code {
        let ty = || spelled(&expression.ty);
        if let Some(braces) = self.braced(expression) {
            return Code::atom(ty() + &braces);
        }
        if let Some(pieces) = pieces_of(expression) {
            return Code::call(&format!("concat<{}>", ty()), self.pieces(&pieces));
        }
        match &expression.term {
            &Term::Integer(integer) => match expression.ty {
                Type::Bool => Code::atom((integer != 0).to_string()),
                Type::Outcome => Code::atom(["LOSS", "DRAW", "WIN"][integer as usize]),
                Type::Char => Code::atom(quoted(&expression.letters().unwrap_or_default(), '\'')),
                _ if integer == INFINITY => Code::atom("infinity"),
                _ if integer == -INFINITY => Code::atom("infinity").prefixed("-"),
                _ if integer == i64::MIN => Code(format!("{} - 1", integer + 1), Level::Sum),
                _ => Code(integer.to_string(), if integer < 0 { Level::Prefix } else { Level::Atom }),
            },
            Term::Text(text) => Code::atom(quoted(text, '"')),
            Term::None => Code::atom(if is_loose(expression) { "std::nullopt".to_owned() } else { ty() + "()" }),
            // A variable that is always `None` is not declared.
            Term::Variable(_) if expression.ty == Type::None => Code::atom(ty() + "()"),
            Term::Variable(variable) => Code::atom(&self.names[*variable]),
            Term::Global(global) => Code::atom(&self.top.globals[*global]),
            Term::Unary(operator, operand) => self.unary(*operator, operand),
            Term::Binary(operator, left, right) if expression.ty == Type::Int => {
                self.arithmetic(*operator, left, right)
            }
            Term::Binary(operator, left, right) => {
                let name =
                    [(Binary::And, "set_common"), (Binary::Xor, "set_either")].into_iter().find(|it| it.0 == *operator);
                Code::call(name.map_or("set_minus", |it| it.1), [self.code(left), self.code(right)])
            }
            Term::Compare(comparison, left, right) => self.comparison(*comparison, left, right),
            Term::And(left, right) => self.code(left).infix("&&", Level::And, self.code(right)),
            Term::Or(left, right) => self.code(left).infix("||", Level::Or, self.code(right)),
            Term::Choice(test, then, otherwise) => {
                let (then, otherwise) = match expression.ty {
                    Type::Optional(_) => (self.exact(then), self.exact(otherwise)),
                    _ => (self.code(then), self.code(otherwise)),
                };
                let (test, then) = (self.code(test).at(Level::Or), then.at(Level::Or));
                Code(format!("{test} ? {then} : {}", otherwise.at(Level::Choice)), Level::Choice)
            }
            Term::Field(whole, place) => match &whole.ty {
                Type::Tuple(fields) if is_array(fields) => self.code(whole).then(&format!("[{place}]")),
                Type::Tuple(_) => Code::call(&format!("std::get<{place}>"), [self.code(whole)]),
                _ => self.code(whole).then(&format!(".{}", self.top.fields[*place])),
            },
            Term::Repeat(items, times) => match pieces_of(items).as_deref() {
                Some([Piece::Item(item)]) => {
                    let count = if self.facts.is_natural(times) {
                        self.code(times)
                    } else {
                        Code::call("std::max<ll>", [self.code(times), Code::atom("0")])
                    };
                    Code::call(&ty(), [count, self.exact(item)])
                }
                _ => Code::call("repeated", [self.exact(items), self.code(times)]),
            },
            Term::Index(container, index) => {
                let item = self.item(container, index);
                // An item of a `std::vector<bool>` is not a `bool`.
                if expression.ty == Type::Bool { Code::call("bool", [item]) } else { item }
            }
            Term::Contains(container, item) => match container.ty {
                Type::Set(..) | Type::Dict(..) => {
                    let count = self.code(container).then(&format!(".count({})", self.code(item)));
                    if let Type::Set(Kind::Mutable, _) = container.ty {
                        count.infix("!=", Level::Comparison, Code::atom("0"))
                    } else {
                        count
                    }
                }
                _ => Code::call("has_item", [self.range(container), self.exact(item)]),
            },
            Term::Convert(inner) => match (&inner.ty, &expression.ty) {
                _ if spelled(&inner.ty) == ty() => self.code(inner),
                (Type::Optional(_), _) => self.exact(inner).then(".value()"),
                (Type::Nested, Type::Int) => self.code(inner).then(".number()"),
                (Type::Nested, _) => self.code(inner).then(".items()"),
                (_, Type::Char) => Code::call("to_char", [self.code(inner)]),
                _ => Code::call(&ty(), [self.exact(inner)]),
            },
            Term::Call(function, arguments) => {
                let given = arguments.iter().filter(|argument| argument.ty != Type::None);
                Code::call(&self.top.functions[*function], given.map(|argument| self.code(argument)))
            }
            Term::Move(made) => self.move_value(made),
            Term::Read(reader, _) => match &**reader {
                Reader::Integer => Code::call("read_integer", []),
                Reader::Word => Code::call("read_word", []),
                Reader::List(count) => Code::call("read_list", [self.code(count)]),
                Reader::Pairs(count) => Code::call("read_pairs", [self.code(count)]),
                Reader::More(until) => Code::call("more", until.iter().map(|until| Code::atom(quoted(until, '"')))),
            },
            Term::Ask(question) => self.question(question),
            Term::Tuple(_) | Term::State(_) | Term::Build(_) | Term::Slice(..) => unreachable!("these are made above"),
        }
    }

    pub(super) fn item(&self, container: &Expression, index: &Expression) -> Code {
        match (&container.ty, &container.term) {
            (Type::Dict(..), _) => self.code(container).then(&format!(".at({})", self.code(index))),
            _ if self.facts.is_natural(index) => self.code(container).then(&format!("[{}]", self.code(index))),
            _ => Code::call("item_at", [self.exact(container), self.code(index)]),
        }
    }

    fn unary(&self, operator: Unary, operand: &Expression) -> Code {
        let name = match operator {
            Unary::Negate => return self.exact(operand).prefixed("-"),
            Unary::Invert => return self.exact(operand).prefixed("~"),
            Unary::Not => {
                return match &operand.term {
                    Term::Compare(Comparison::Equal, left, right) => self.comparison(Comparison::NotEqual, left, right),
                    Term::Compare(Comparison::NotEqual, left, right) => self.comparison(Comparison::Equal, left, right),
                    Term::Unary(Unary::IsNone, inner) if inner.ty != Type::Nested => {
                        self.exact(inner).then(".has_value()")
                    }
                    Term::Contains(set, item) if matches!(set.ty, Type::Set(..)) => {
                        self.code(set).then(&format!(".count({})", self.code(item))).prefixed("!")
                    }
                    _ => self.code(operand).prefixed("!"),
                };
            }
            Unary::Length => {
                // To count the different items needs no tree.
                let flat = pieces_of(operand).zip(operand.ty.item()).filter(|_| matches!(operand.ty, Type::Set(..)));
                let flat = flat.map(|(pieces, item)| {
                    Code::call(&format!("concat<FrozenSet<{}>>", spelled(&item)), self.pieces(&pieces))
                });
                return Code::call("len", [flat.unwrap_or_else(|| self.range(operand))]);
            }
            Unary::Keys => return self.code(operand).then(".keys()"),
            Unary::Parts => return self.code(operand).then(".parts"),
            Unary::Ending => return self.code(operand).then(".result()"),
            Unary::IsNone if operand.ty != Type::Nested => {
                return self.exact(operand).then(".has_value()").prefixed("!");
            }
            Unary::IsNone | Unary::IsTuple => {
                let kind = if operator == Unary::IsNone { "Nested::NONE" } else { "Nested::TUPLE" };
                return self.code(operand).then(".kind").infix("==", Level::Comparison, Code::atom(kind));
            }
            Unary::Abs => "std::llabs",
            Unary::BitLength => "bit_length",
            Unary::BitCount => "bit_count",
            Unary::SquareRoot => "isqrt",
            Unary::Factorial => "factorial",
            Unary::IsPrime => "is_prime",
            Unary::Divisors => "divisors",
            Unary::Factors => "factors",
            Unary::Digits => "std::to_string",
        };
        Code::call(name, [self.code(operand)])
    }

    /// The C++ operator for one of Python's, where the two agree on these operands.
    pub(super) fn operator(
        &self,
        operator: Binary,
        left: &Expression,
        right: &Expression,
    ) -> Option<(&'static str, Level)> {
        let divides_alike =
            || self.facts.is_natural(left) && self.facts.is_natural(right) && right.constant() != Some(0);
        let is_short = right.constant().is_some_and(|count| (0..63).contains(&count));
        Some(match operator {
            Binary::Add => ("+", Level::Sum),
            Binary::Subtract => ("-", Level::Sum),
            Binary::Multiply => ("*", Level::Product),
            Binary::Divide if divides_alike() => ("/", Level::Product),
            Binary::Remainder if divides_alike() => ("%", Level::Product),
            Binary::And => ("&", Level::Bits),
            Binary::Or => ("|", Level::Bits),
            Binary::Xor => ("^", Level::Bits),
            Binary::ShiftLeft
                if left.constant() == Some(1) && right.constant().is_none()
                    || is_short && self.facts.is_natural(left) =>
            {
                ("<<", Level::Bits)
            }
            Binary::ShiftRight if is_short => (">>", Level::Bits),
            _ => return None,
        })
    }

    fn arithmetic(&self, operator: Binary, left: &Expression, right: &Expression) -> Code {
        if let Some((sign, level)) = self.operator(operator, left, right) {
            let is_shift = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
            let (left, right) = if is_shift { (self.exact(left), self.code(right)) } else { self.pair(left, right) };
            return left.infix(sign, level, right);
        }
        let name = match operator {
            Binary::Divide => "floor_div",
            Binary::Remainder => "floor_mod",
            Binary::Power => "int_power",
            Binary::ShiftLeft => "shift_left",
            Binary::ShiftRight => "shift_right",
            Binary::Choose => "comb",
            Binary::Min => "std::min<ll>",
            Binary::Max => "std::max<ll>",
            _ => {
                return Code::call(
                    if operator == Binary::Gcd { "std::gcd" } else { "std::lcm" },
                    [self.exact(left), self.exact(right)],
                );
            }
        };
        Code::call(name, [self.code(left), self.code(right)])
    }

    fn comparison(&self, comparison: Comparison, left: &Expression, right: &Expression) -> Code {
        use Comparison::*;
        let sign = ["==", "!=", "<", "<=", ">", ">="][comparison as usize];
        let is_equality = matches!(comparison, Equal | NotEqual);
        let holding = |code: Code| if comparison == Equal { code } else { code.prefixed("!") };
        let is_slice = |side: &Expression| matches!(unconverted(side).term, Term::Slice(..));
        match (&left.ty, &left.term) {
            // Compilers warn of a comparison of something with itself.
            _ if left == right => Code::atom(matches!(comparison, Equal | LessOrEqual | GreaterOrEqual).to_string()),
            (Type::Set(..), _) if !is_equality => {
                let sides = if matches!(comparison, Less | LessOrEqual) { [left, right] } else { [right, left] };
                Code::call(
                    if matches!(comparison, Less | Greater) { "is_proper_subset" } else { "is_subset" },
                    sides.map(|it| self.code(it)),
                )
            }
            _ if is_equality && (is_slice(left) || is_slice(right)) => {
                holding(Code::call("same_items", [self.range(left), self.range(right)]))
            }
            (_, Term::Unary(Unary::Length, items))
                if is_equality && right.constant() == Some(0) && items.place().is_some() =>
            {
                holding(self.code(items).then(".empty()"))
            }
            // Whether a remainder is 0 does not depend on how the quotient is rounded.
            (_, Term::Binary(Binary::Remainder, number, divisor))
                if is_equality && right.constant() == Some(0) && divisor.constant() != Some(0) =>
            {
                let (number, divisor) = self.pair(number, divisor);
                number.infix("%", Level::Product, divisor).infix(sign, Level::Comparison, self.code(right))
            }
            (Type::Int, _) => self.code(left).infix(sign, Level::Comparison, self.code(right)),
            _ => {
                let (left, right) = self.pair(left, right);
                left.infix(sign, Level::Comparison, right)
            }
        }
    }
}
