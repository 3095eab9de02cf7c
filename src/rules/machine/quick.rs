//! The inner loop of the interpreter: the common cases of the common instructions, which neither allocate nor fail.

use super::heap::Object;
use super::run::Run;
use super::work::add;
use crate::rules::code::{ASCII, Address, Binary, Instruction, Kind, Unary, Value};
use crate::rules::library::{Builtin, Method};
use crate::theory::saturated_size;

/// An operator on anything but two integers, where it needs no look at the heap.
#[inline]
pub(super) fn mixed(operator: Binary, left: Value, right: Value) -> Option<Value> {
    if let (Value::Object(left @ ..ASCII), Value::Object(right @ ..ASCII)) = (left, right) {
        return operator.apply(left as i64, right as i64).filter(|_| operator.is_comparison()).map(Value::Bool);
    }
    let (first, second) = (left.integer()?, right.integer()?);
    let result = operator.apply(first, second)?;
    Some(match (operator, left, right) {
        (Binary::Min | Binary::Max, ..) => [right, left][usize::from(result == first)],
        (_, Value::Bool(_), Value::Bool(_)) if operator.is_bitwise() => Value::Bool(result),
        _ => Value::of_binary(operator, result),
    })
}

/// An item of a sequence, unless that takes a new string.
#[inline(always)]
fn item(kind: Kind, item: Value) -> Option<Value> {
    match (kind, item) {
        (Kind::Text, Value::Int(code)) => (code < ASCII as i64).then_some(Value::Object(code as usize)),
        _ => Some(item),
    }
}

/// The place that an index means, which is out of range if the index is.
#[inline(always)]
fn place(index: i64, length: usize) -> usize {
    saturated_size(if index < 0 { index + length as i64 } else { index }.cast_unsigned())
}

impl<'a> Run<'a> {
    /// Runs instructions of the top frame, and gives the first that needs more than this loop has.
    #[inline(always)]
    pub(super) fn quick_instructions(&mut self) -> &'a Instruction {
        let (frame, heap) = (&mut self.stack.top, &mut *self.heap);
        let instructions = &self.program.codes[frame.code as usize].instructions[..];
        let (registers, mut next, mut fuel) = (&mut frame.registers[..], frame.next as usize, self.fuel.left.get());
        let mut steps = 0;
        let other = loop {
            let instruction = &instructions[next];
            next += 1;
            steps += 1;
            macro_rules! get {
                ($register:expr) => {
                    registers[$register as usize]
                };
            }
            macro_rules! or_leave {
                ($option:expr) => {
                    if let Some(value) = $option { value } else { break instruction }
                };
            }
            macro_rules! sequence {
                ($register:expr) => {
                    match heap.get(get!($register)) {
                        Some(Object::Sequence(kind, items)) => (*kind, &items[..]),
                        _ => break instruction,
                    }
                };
            }
            macro_rules! append {
                ($container:expr, $kinds:pat, $item:expr) => {
                    match heap.get_mut(get!($container)) {
                        Some(Object::Sequence($kinds, items)) if items.len() < items.capacity() => {
                            items.push(get!($item));
                        }
                        _ => break instruction,
                    }
                };
            }
            match *instruction {
                Instruction::Move { to, from } => get!(to) = get!(from),
                Instruction::Binary { operator, to, left, right, .. }
                    if let (true, Value::Int(left), Value::Int(right)) =
                        (operator.is_comparison(), get!(left), get!(right)) =>
                {
                    let truth = operator.holds(left, right);
                    get!(to) = truth.into();
                    // A branch on it nearly always follows, and needs no turn of its own.
                    if let Instruction::Branch { condition, when, target } = instructions[next]
                        && condition == to
                    {
                        steps += 1;
                        next = if truth == when { target as usize } else { next + 1 };
                    }
                }
                Instruction::Binary { operator: Binary::Add, to, left, right, .. }
                    if let (Value::Int(left), Value::Int(right)) = (get!(left), get!(right)) =>
                {
                    get!(to) = Value::Int(or_leave!(left.checked_add(right)));
                }
                Instruction::Binary { operator, to, left, right, .. } => {
                    get!(to) = match (get!(left), get!(right)) {
                        (Value::Int(left), Value::Int(right)) => {
                            Value::of_binary(operator, or_leave!(operator.apply(left, right)))
                        }
                        (left, right) => or_leave!(mixed(operator, left, right)),
                    };
                }
                Instruction::Unary { operator: Unary::IsNone, to, from } => {
                    get!(to) = matches!(get!(from), Value::None).into()
                }
                Instruction::Unary { operator, to, from } if operator != Unary::IsPrime => {
                    get!(to) = Value::of_unary(operator, or_leave!(operator.apply(or_leave!(get!(from).integer()))));
                }
                Instruction::Jump { target } => next = target as usize,
                Instruction::Repeat { target } if fuel > 0 => {
                    fuel -= (next - target as usize) as i64;
                    next = target as usize;
                }
                Instruction::Branch { condition, when, target } => {
                    let truth = match get!(condition) {
                        Value::Bool(integer) | Value::Int(integer) => integer != 0,
                        _ => !sequence!(condition).1.is_empty(),
                    };
                    if truth == when {
                        next = target as usize;
                    }
                }
                Instruction::Count { to, counter, stop, step, exit } => {
                    let (value, stop) = (or_leave!(get!(counter).integer()), or_leave!(get!(stop).integer()));
                    match or_leave!(get!(step).integer()) {
                        0 => break instruction,
                        step if (step > 0 && value < stop) || (step < 0 && value > stop) => {
                            get!(to) = Value::Int(value);
                            get!(counter) = Value::Int(value.saturating_add(step));
                        }
                        _ => next = exit as usize,
                    }
                }
                Instruction::Pick { to, index, ref table } => {
                    get!(to) = Value::Int(table[or_leave!(get!(index).integer()) as usize]);
                }
                Instruction::Next { to, source, cursor, exit } => {
                    let ((kind, items), place) = (sequence!(source), or_leave!(get!(cursor).integer()));
                    match items.get(place as usize) {
                        Some(&found) => {
                            (get!(to), get!(cursor)) = (or_leave!(item(kind, found)), Value::Int(place + 1))
                        }
                        None => next = exit as usize,
                    }
                }
                Instruction::Index { to, container, index } => {
                    let ((kind, items), index) = (sequence!(container), or_leave!(get!(index).integer()));
                    get!(to) = or_leave!(item(kind, *or_leave!(items.get(place(index, items.len())))));
                }
                Instruction::SetIndex { from, container, index } if !matches!(get!(from), Value::Unset) => {
                    let Some(Object::Sequence(Kind::List, items)) = heap.get_mut(get!(container)) else {
                        break instruction;
                    };
                    let place = place(or_leave!(get!(index).integer()), items.len());
                    *or_leave!(items.get_mut(place)) = get!(from);
                }
                Instruction::Unpack { from, starred: None, ref targets } => match sequence!(from) {
                    (Kind::Tuple | Kind::List, items) if items.len() == targets.len() => {
                        targets.iter().zip(items).for_each(|(&target, &item)| get!(target) = item);
                    }
                    _ => break instruction,
                },
                Instruction::Append { container, item } => append!(container, _, item),
                Instruction::Method { method: Method::Append, spread: false, to, ref arguments }
                    if arguments.len() == 2 =>
                {
                    append!(arguments[0], Kind::List, arguments[1]);
                    get!(to) = Value::None;
                }
                Instruction::Builtin { builtin: Builtin::Len, to, ref arguments } if arguments.len() == 1 => {
                    get!(to) = Value::Int(sequence!(arguments[0]).1.len() as i64);
                }
                Instruction::Check { variable } if !matches!(get!(variable), Value::Unset) => {}
                Instruction::LoadGlobal { to, slot } => match heap.globals[slot as usize] {
                    Value::Unset => break instruction,
                    value => get!(to) = value,
                },
                Instruction::LoadCell { to, cell } => match heap.get(get!(cell)) {
                    Some(&Object::Cell(value)) if !matches!(value, Value::Unset) => get!(to) = value,
                    _ => break instruction,
                },
                _ => break instruction,
            }
        };
        frame.next = next as Address;
        self.fuel.left.set(fuel);
        add(&self.fuel.counters.steps, steps);
        add(&self.fuel.counters.operations, 1);
        other
    }
}
