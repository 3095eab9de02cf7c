//! Translates expressions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value as Word};

use super::bounds::Bounds;
use super::builder::{Local, Translator, library};
use crate::rules::integer;
use crate::rules::typed::{Binary, Comparison, Expression, FunctionId, Term, Type, Unary, VariableId};

/// Whether the values of two types are laid out alike.
fn is_alike(from: &Type, to: &Type) -> bool {
    let (inner, others) = (from.children(), to.children());
    let is_same_kind = std::mem::discriminant(from) == std::mem::discriminant(to) && inner.len() == others.len();
    (is_same_kind && inner.iter().zip(others).all(|(from, to)| is_alike(from, to)))
        || matches!((from, to), (Type::Bool | Type::Char, Type::Int) | (Type::None, Type::Optional(_) | Type::Nested))
}

fn condition_code(comparison: Comparison) -> IntCC {
    match comparison {
        Comparison::Equal => IntCC::Equal,
        Comparison::NotEqual => IntCC::NotEqual,
        Comparison::Less => IntCC::SignedLessThan,
        Comparison::LessOrEqual => IntCC::SignedLessThanOrEqual,
        Comparison::Greater => IntCC::SignedGreaterThan,
        Comparison::GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
    }
}

/// The numbers of some expressions, if all are written out.
pub(super) fn literals<'a>(items: impl IntoIterator<Item = &'a Expression>) -> Option<Vec<i64>> {
    items.into_iter().map(|item| if let Term::Integer(number) = item.term { Some(number) } else { None }).collect()
}

impl Translator<'_, '_> {
    pub(super) fn values(&mut self, expressions: &[Expression]) -> Vec<Word> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    pub(super) fn value(&mut self, expression: &Expression) -> Word {
        match &expression.term {
            Term::Integer(number) => self.constant(*number),
            Term::None => self.constant(0),
            Term::Variable(variable) => self.get(*variable),
            Term::Global(global) => {
                let base = self.base();
                let word = self.load_fixed(base, 8 * (1 + global));
                let is_narrow = self.unit.is_narrow && expression.ty == Type::Int;
                self.bounded(word, if is_narrow { Bounds::NARROW } else { Bounds::ANY })
            }
            Term::Unary(operator, operand) => self.unary(*operator, operand),
            Term::Binary(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                match &expression.ty {
                    Type::Set(_, item) => self.combine(*operator, left, right, item),
                    _ => self.arithmetic(*operator, left, right),
                }
            }
            Term::Compare(comparison, left, right) if left.ty.is_scalar() => {
                let (left, right) = (self.value(left), self.value(right));
                self.holds(left, condition_code(*comparison), right)
            }
            Term::Compare(..) | Term::And(..) | Term::Or(..) | Term::Contains(..) => {
                self.choose(expression, |this, holds| this.constant(holds.into()))
            }
            Term::Choice(condition, yes, no) => {
                self.choose(condition, |this, holds| this.value(if holds { yes } else { no }))
            }
            Term::Tuple(fields) | Term::State(fields) => match literals(fields) {
                Some(numbers) => self.literal(&numbers),
                None => {
                    let fields = self.values(fields);
                    self.boxed(&fields)
                }
            },
            Term::Field(tuple, index) => {
                let tuple = self.value(tuple);
                self.read(tuple, *index)
            }
            Term::Build(pieces) => self.build(pieces, &expression.ty),
            Term::Text(_) | Term::Slice(..) => self.copy(expression),
            Term::Repeat(items, times) => {
                let ((items, count), times) = (self.view(items), self.value(times));
                self.call(library!(memory.repeat(items, count, times)))
            }
            Term::Index(container, index) => self.index(container, index),
            Term::Convert(inner) => {
                let word = self.value(inner);
                self.convert(word, &inner.ty, &expression.ty)
            }
            Term::Call(callee, arguments) => self.call_function(*callee, arguments),
            Term::Move(step) => {
                let fields = self.move_fields(step);
                self.boxed(&fields)
            }
            Term::Read(..) | Term::Ask(_) => self.refuse("input and questions"),
        }
    }

    pub(super) fn get(&mut self, variable: VariableId) -> Word {
        let local = self.locals[variable];
        if let Some(is_set) = local.is_set {
            let is_set = self.builder.use_var(is_set);
            self.fail_when(is_set, IntCC::Equal, 0);
        }
        let word = self.builder.use_var(local.word);
        if self.function.variables[variable].is_shared {
            return self.load(word, 0);
        }
        // The bounds of a variable hold only once it has been assigned, so they go on a copy of the word.
        let copy = self.plus(word, 0);
        let own = self.bounds(word);
        self.bounded(copy, Bounds { low: own.low.max(local.bounds.low), high: own.high.min(local.bounds.high) })
    }

    pub(super) fn set(&mut self, variable: VariableId, word: Word) {
        let local = self.locals[variable];
        if self.function.variables[variable].is_shared {
            let pointer = self.builder.use_var(local.word);
            return self.store(word, pointer, 0);
        }
        self.confine(word, local.bounds);
        if local.awaits_bounds {
            self.locals[variable] = Local { bounds: self.bounds(word), awaits_bounds: false, ..local };
        }
        self.builder.def_var(local.word, word);
        if let Some(is_set) = local.is_set {
            let truth = self.constant(1);
            self.builder.def_var(is_set, truth);
        }
    }

    fn holds(&mut self, left: Word, comparison: IntCC, right: Word) -> Word {
        let holds = self.builder.ins().icmp(comparison, left, right);
        let holds = self.builder.ins().uextend(I64, holds);
        self.bounded(holds, Bounds { low: 0, high: 1 })
    }

    /// The value that `make` gives for the truth of `condition`.
    fn choose(&mut self, condition: &Expression, mut make: impl FnMut(&mut Self, bool) -> Word) -> Word {
        let (yes, no, after) = (self.block(), self.block(), self.block());
        let result = self.builder.append_block_param(after, I64);
        self.branch(condition, yes, no);
        let [first, second] = [(yes, true), (no, false)].map(|(block, holds)| {
            self.builder.switch_to_block(block);
            let word = make(self, holds);
            self.builder.ins().jump(after, &[word.into()]);
            self.bounds(word)
        });
        self.builder.switch_to_block(after);
        self.bounded(result, first.join(second))
    }

    /// Ends the present block with a jump to `yes` or `no`.
    pub(super) fn branch(&mut self, condition: &Expression, yes: Block, no: Block) {
        let holds = match &condition.term {
            Term::Unary(Unary::Not, inner) => return self.branch(inner, no, yes),
            Term::And(left, right) | Term::Or(left, right) => {
                let open = self.block();
                let (if_so, if_not) = if matches!(condition.term, Term::And(..)) { (open, no) } else { (yes, open) };
                self.branch(left, if_so, if_not);
                self.builder.switch_to_block(open);
                return self.branch(right, yes, no);
            }
            Term::Contains(container, item) => self.contains(container, item, yes),
            Term::Compare(Comparison::Equal, left, right) if !left.ty.is_scalar() => self.equals(left, right, no),
            Term::Compare(Comparison::NotEqual, left, right) if !left.ty.is_scalar() => {
                let equals = self.equals(left, right, yes);
                self.builder.ins().bxor_imm_u(equals, 1)
            }
            Term::Compare(comparison, left, right) if !left.ty.is_scalar() => self.is_ordered(*comparison, left, right),
            _ => self.value(condition),
        };
        self.builder.ins().brif(holds, yes, &[], no, &[]);
    }

    fn is_ordered(&mut self, comparison: Comparison, left: &Expression, right: &Expression) -> Word {
        let (first, second) = (self.value(left), self.value(right));
        if let Type::Set(_, item) = &left.ty {
            let is_less = matches!(comparison, Comparison::Less | Comparison::LessOrEqual);
            let (part, whole) = if is_less { (first, second) } else { (second, first) };
            let spare = self.constant(matches!(comparison, Comparison::Less | Comparison::Greater).into());
            let ty = self.type_word(item);
            return self.call(library!(memory.is_subset(part, whole, spare, ty)));
        }
        let (ty, zero) = (self.type_word(&left.ty), self.constant(0));
        let sign = self.call(library!(memory.sign(first, second, ty)));
        self.holds(sign, condition_code(comparison), zero)
    }

    fn combine(&mut self, operator: Binary, left: Word, right: Word, item: &Type) -> Word {
        let keep = self.constant(match operator {
            Binary::And => 0b010,
            Binary::Or => 0b111,
            Binary::Xor => 0b101,
            _ => 0b001,
        });
        let ty = self.type_word(item);
        self.call(library!(memory.combine(left, right, keep, ty)))
    }

    fn unary(&mut self, operator: Unary, operand: &Expression) -> Word {
        match operator {
            Unary::Length => return self.view(operand).1,
            Unary::Keys => return self.copy(operand),
            _ => {}
        }
        let (word, zero) = (self.value(operand), self.constant(0));
        match operator {
            Unary::Negate => self.negated(word),
            Unary::Invert => {
                let minus_one = self.constant(-1);
                self.arithmetic(Binary::Xor, word, minus_one)
            }
            Unary::Abs => self.absolute(word),
            Unary::BitLength | Unary::BitCount => {
                let size = self.builder.ins().iabs(word);
                let (zeros, all) = (self.builder.ins().clz(size), self.constant(64));
                let is_count = operator == Unary::BitCount;
                let bits = if is_count { self.builder.ins().popcnt(size) } else { self.builder.ins().isub(all, zeros) };
                self.bounded(bits, Bounds { low: 0, high: 64 })
            }
            Unary::SquareRoot => {
                let root = self.call(library!(unary([integer::Unary::SquareRoot], word)));
                self.bounded(root, Bounds { low: 0, high: self.bounds(word).high.max(0).isqrt() })
            }
            Unary::Factorial => self.call(library!(unary([integer::Unary::Factorial], word))),
            Unary::IsPrime => self.call(library!(unary([integer::Unary::IsPrime], word))),
            Unary::Divisors => self.call(library!(memory.divisors(word))),
            Unary::Factors => self.call(library!(memory.factors(word))),
            Unary::Digits => self.call(library!(memory.digits(word))),
            Unary::Not | Unary::IsNone => self.holds(word, IntCC::Equal, zero),
            // The word at the address 0, which stands for `None`, is 0 too.
            Unary::IsTuple => self.read(word, 0),
            _ => self.refuse("taking a move apart"),
        }
    }

    fn convert(&mut self, word: Word, from: &Type, to: &Type) -> Word {
        match (from, to) {
            _ if is_alike(from, to) => word,
            (Type::Int, Type::Char) => {
                self.confine(word, Bounds { low: 0, high: 0xD7FF });
                word
            }
            (_, Type::Optional(value)) if is_alike(from, value) => self.boxed(&[word]),
            (Type::Optional(value), _) if is_alike(value, to) => {
                self.fail_when(word, IntCC::Equal, 0);
                self.read(word, 0)
            }
            (Type::Int | Type::Sequence(..), Type::Nested) if from.item().is_none_or(|item| item == Type::Nested) => {
                let tag = self.constant((*from != Type::Int).into());
                self.boxed(&[tag, word])
            }
            (Type::Nested, Type::Int | Type::Sequence(..)) if to.item().is_none_or(|item| item == Type::Nested) => {
                self.fail_when(word, IntCC::Equal, 0);
                let tag = self.read(word, 0);
                self.fail_when(tag, IntCC::NotEqual, (*to != Type::Int).into());
                self.read(word, 1)
            }
            _ => self.refuse(&format!("turning {from} into {to}")),
        }
    }

    fn call_function(&mut self, callee: FunctionId, arguments: &[Expression]) -> Word {
        let (mut words, mut lent) = (vec![self.context], Vec::new());
        for (argument, parameter) in arguments.iter().zip(&self.unit.program.functions[callee].variables) {
            words.push(match argument.term {
                _ if !parameter.is_shared => self.value(argument),
                Term::Variable(own) if self.function.variables[own].is_shared => {
                    self.builder.use_var(self.locals[own].word)
                }
                Term::Variable(own) => {
                    let (word, pointer) = (self.get(own), self.stack_word());
                    self.store(word, pointer, 0);
                    lent.push((own, pointer));
                    pointer
                }
                _ => self.refuse("this use of `nonlocal`"),
            });
        }
        self.save_steps();
        let call = self.builder.ins().call(self.callees[callee], &words);
        let result = self.returned(self.builder.inst_results(call)[0]);
        for (variable, pointer) in lent {
            let word = self.load(pointer, 0);
            self.set(variable, word);
        }
        result
    }
}
