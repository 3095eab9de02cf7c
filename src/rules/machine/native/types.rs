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

/// Whether each register is an integer wherever it is read, if the parameters have the types of those in `entry`.
pub(super) fn integers(code: &Code, entry: &[Value]) -> Vec<bool> {
    let written: Vec<Vec<Register>> = code.instructions.iter().map(|instruction| operands(instruction).1).collect();
    // Start from the best case, and give registers up until every instruction agrees.
    let mut integers: Vec<bool> = entry.iter().map(|value| matches!(value, Value::Int(_))).collect();
    for &register in written.iter().flatten() {
        integers[register as usize] |= entry[register as usize] == Value::Unset;
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (instruction, written) in code.instructions.iter().zip(&written) {
            let boxed = match instruction {
                // Only a tag can tell that a variable has no value yet.
                Instruction::Check { variable } => std::slice::from_ref(variable),
                Instruction::Next { to, .. } => std::slice::from_ref(to),
                _ if gives_integers(instruction, |register| integers[register as usize]) => &[],
                _ => &written[..],
            };
            boxed.iter().for_each(|&register| changed |= std::mem::take(&mut integers[register as usize]));
        }
    }
    integers
}

/// Whether all that an instruction writes is an integer, unless it fails.
fn gives_integers(instruction: &Instruction, is_integer: impl Fn(Register) -> bool) -> bool {
    match *instruction {
        Instruction::Move { from, .. } => is_integer(from),
        Instruction::Binary { operator, left, right, .. } => match operator {
            Binary::Multiply => is_integer(left) && is_integer(right),
            // These also apply to two containers, but never to one and an integer.
            Binary::Add | Binary::Subtract | Binary::And | Binary::Or | Binary::Xor | Binary::Min | Binary::Max => {
                is_integer(left) || is_integer(right)
            }
            _ => true,
        },
        Instruction::Builtin { builtin, .. } => builtin == crate::rules::library::Builtin::Len,
        Instruction::Unary { .. }
        | Instruction::Contains { .. }
        | Instruction::Count { .. }
        | Instruction::Pick { .. } => true,
        _ => false,
    }
}
