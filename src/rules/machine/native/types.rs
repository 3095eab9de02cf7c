//! Infers which registers only ever hold integers, and so need neither a tag nor a place in memory.

use crate::rules::code::{Binary, Code, Instruction, Part, Register, Value};

/// The registers that an instruction reads, and those that it writes.
pub(super) fn operands(instruction: &Instruction) -> (Vec<Register>, Vec<Register>) {
    use Instruction::*;
    match *instruction {
        Jump { .. } | Repeat { .. } | Fail { .. } => (vec![], vec![]),
        Check { variable: from } | Branch { condition: from, .. } | StoreGlobal { from, .. } => (vec![from], vec![]),
        Return { from } | Yield { from } => (vec![from], vec![]),
        LoadGlobal { to, .. } => (vec![], vec![to]),
        Move { to, from } | Unary { to, from, .. } | NewCell { to, from } => (vec![from], vec![to]),
        Pick { to, index: from, .. } | LoadCell { to, cell: from } => (vec![from], vec![to]),
        Binary { to, left, right, .. } => (vec![left, right], vec![to]),
        Contains { to, item, container } | Index { to, container, index: item } => (vec![item, container], vec![to]),
        Count { to, counter, stop, step, .. } => (vec![counter, stop, step], vec![to, counter]),
        Next { to, source, cursor, .. } => (vec![source, cursor], vec![to, cursor]),
        StoreCell { from, cell } => (vec![from, cell], vec![]),
        Append { container, item } | Extend { container, items: item } => (vec![container, item], vec![]),
        Unpack { from, ref targets, .. } => (vec![from], targets.to_vec()),
        SetIndex { from, container, index } => (vec![from, container, index], vec![]),
        Slice { to, container, bounds } => ([&bounds[..], &[container]].concat(), vec![to]),
        SetSlice { from, container, bounds } => ([&bounds[..], &[container, from]].concat(), vec![]),
        Build { to, ref items, .. } | Function { to, values: ref items, .. } => (items.to_vec(), vec![to]),
        Builtin { to, ref arguments, .. } | Method { to, ref arguments, .. } => (arguments.to_vec(), vec![to]),
        Call(ref call) => {
            let keywords = call.keywords.iter().map(|keyword| keyword.1);
            (call.arguments.iter().copied().chain(keywords).chain([call.callee]).collect(), vec![call.to])
        }
        Emit { points, ref parts, .. } => (parts.iter().flat_map(fields).copied().chain(points).collect(), vec![]),
    }
}

/// The registers of a part, taking a whole one for a single number.
pub(super) fn fields(part: &Part) -> &[Register] {
    match part {
        Part::Whole(register) => std::slice::from_ref(register),
        Part::Fields(registers) => registers,
    }
}

/// What a register holds wherever it is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    /// No instruction that writes it has been looked at yet.
    Nothing,
    Integer,
    Boolean,
    Anything,
}

impl Holds {
    pub(super) fn is_unboxed(self) -> bool {
        matches!(self, Self::Integer | Self::Boolean)
    }
}

/// What each register holds, if the parameters have the types of those in `entry`.
pub(super) fn holdings(code: &Code, entry: &[Value]) -> Vec<Holds> {
    let written: Vec<Vec<Register>> = code.instructions.iter().map(|instruction| operands(instruction).1).collect();
    let first = |value: &Value| match value {
        Value::Int(_) => Holds::Integer,
        Value::Bool(_) => Holds::Boolean,
        Value::Unset => Holds::Nothing,
        _ => Holds::Anything,
    };
    // Start from the best case, and give registers up until every instruction agrees.
    let mut holds: Vec<Holds> = entry.iter().map(first).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (instruction, written) in code.instructions.iter().zip(&written) {
            let (registers, new) = match instruction {
                // Only a tag can tell that a variable has no value yet.
                Instruction::Check { variable } => (std::slice::from_ref(variable), Holds::Anything),
                Instruction::Next { to, .. } => (std::slice::from_ref(to), Holds::Anything),
                _ => (&written[..], result(instruction, |register| holds[register as usize])),
            };
            for &register in registers.iter().filter(|_| new != Holds::Nothing) {
                let old = &mut holds[register as usize];
                let joined = if *old == Holds::Nothing || *old == new { new } else { Holds::Anything };
                changed |= std::mem::replace(old, joined) != joined;
            }
        }
    }
    holds
}

/// What an instruction writes, unless it fails.
fn result(instruction: &Instruction, holds: impl Fn(Register) -> Holds) -> Holds {
    use Holds::*;
    match *instruction {
        Instruction::Move { from, .. } => holds(from),
        Instruction::Binary { operator, left, right, .. } => match (operator, holds(left), holds(right)) {
            _ if operator.is_comparison() => Boolean,
            (_, Nothing, _) | (_, _, Nothing) => Nothing,
            (_, Integer, Integer) => Integer,
            (Binary::Min | Binary::Max, ..) | (Binary::Remainder, Anything, _) => Anything,
            (_, Boolean, Boolean) if operator.is_bitwise() => Boolean,
            // These also apply to two containers, but never to one and an integer.
            (_, Integer, _) | (_, _, Integer) if operator.is_bitwise() => Integer,
            (Binary::Multiply, Anything, _) | (Binary::Multiply, _, Anything) => Anything,
            (Binary::Add | Binary::Subtract, Anything, Anything) => Anything,
            _ if operator.is_bitwise() => Anything,
            _ => Integer,
        },
        Instruction::Builtin { builtin: crate::rules::library::Builtin::Len, .. } => Integer,
        Instruction::Unary { operator, .. } if operator.is_test() => Boolean,
        Instruction::Contains { .. } => Boolean,
        Instruction::Unary { .. } | Instruction::Count { .. } | Instruction::Pick { .. } => Integer,
        _ => Anything,
    }
}
