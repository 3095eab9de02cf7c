//! Which loops of a rule may have turns left out.
//!
//! The turns of a loop are independent if none of them leaves it, changes an older object, or assigns a variable that
//! is read before its next assignment. Leaving some out then drops their moves and changes nothing else, so every move
//! that remains is a real one. Whatever is not understood counts as a dependence. A loop takes quadratic time at most.

use smallvec::{SmallVec, smallvec};

use crate::rules::code::{Binary, Code, Instruction, Part, Program, Register, Value};
use crate::rules::library::{Builtin, Method};

/// Longer functions are not examined.
const LONGEST: usize = 2000;

type Registers = SmallVec<[Register; 4]>;

/// What an instruction reads, and what it assigns.
fn operands(instruction: &Instruction) -> (Registers, Registers) {
    use Instruction::*;
    let list = Registers::from_slice;
    match *instruction {
        Move { to, from } | Unary { to, from, .. } | NewCell { to, from } => (smallvec![from], smallvec![to]),
        Pick { to, index: from, .. } | LoadCell { to, cell: from } => (smallvec![from], smallvec![to]),
        Check { variable: from } | Branch { condition: from, .. } => (smallvec![from], smallvec![]),
        StoreGlobal { from, .. } | Return { from } | Yield { from } => (smallvec![from], smallvec![]),
        Binary { to, left, right, .. }
        | Contains { to, item: left, container: right }
        | Index { to, container: left, index: right } => (smallvec![left, right], smallvec![to]),
        Jump { .. } | Repeat { .. } | Fail { .. } => Default::default(),
        Count { to, counter, stop, step, .. } => (smallvec![counter, stop, step], smallvec![to, counter]),
        Next { to, source, cursor, .. } => (smallvec![source, cursor], smallvec![to, cursor]),
        LoadGlobal { to, .. } => (smallvec![], smallvec![to]),
        StoreCell { from: item, cell: container } | Append { container, item } | Extend { container, items: item } => {
            (smallvec![container, item], smallvec![])
        }
        Build { to, ref items, .. }
        | Function { to, values: ref items, .. }
        | Builtin { to, arguments: ref items, .. }
        | Method { to, arguments: ref items, .. } => (list(items), smallvec![to]),
        Unpack { from, ref targets, .. } => (smallvec![from], list(targets)),
        SetIndex { from, container, index } => (smallvec![container, index, from], smallvec![]),
        Slice { to, container, bounds: [a, b, c] } => (smallvec![container, a, b, c], smallvec![to]),
        SetSlice { from, container, bounds: [a, b, c] } => (smallvec![container, from, a, b, c], smallvec![]),
        Call(ref call) => {
            let named = call.keywords.iter().map(|keyword| keyword.1);
            (call.arguments.iter().copied().chain(named).chain([call.callee]).collect(), smallvec![call.to])
        }
        Emit { points, ref parts, .. } => {
            let fields = |part: &Part| match part {
                Part::Whole(register) => smallvec![*register],
                Part::Fields(registers) => list(registers),
            };
            (parts.iter().flat_map(fields).chain(points).collect(), smallvec![])
        }
    }
}

fn jump(instruction: &Instruction) -> Option<usize> {
    use Instruction::*;
    match *instruction {
        Jump { target } | Repeat { target } | Branch { target, .. } => Some(target as usize),
        Count { exit, .. } | Next { exit, .. } => Some(exit as usize),
        _ => None,
    }
}

/// A function with the operands of its instructions.
struct Flow<'a> {
    program: &'a Program,
    code: &'a Code,
    operands: Vec<(Registers, Registers)>,
}

impl<'a> Flow<'a> {
    fn new(program: &'a Program, code: &'a Code) -> Self {
        Self { program, code, operands: code.instructions.iter().map(operands).collect() }
    }

    /// Whether some path from `start` reads `register` before it assigns it.
    fn is_live(&self, register: Register, start: usize) -> bool {
        let (mut visited, mut open) = (vec![false; self.operands.len()], vec![start]);
        while let Some(at) = open.pop() {
            if visited.get_mut(at).is_none_or(|visited| std::mem::replace(visited, true)) {
                continue;
            }
            let (instruction, (reads, writes)) = (&self.code.instructions[at], &self.operands[at]);
            if reads.contains(&register) {
                return true;
            }
            // A loop that ends assigns nothing.
            open.extend(jump(instruction));
            let ends = matches!(instruction, Instruction::Jump { .. } | Instruction::Repeat { .. });
            if !ends && !writes.contains(&register) {
                open.push(at + 1);
            }
        }
        false
    }

    /// Whether `register` is assigned within `part`, and only by instructions that pass `test`, or by copies of them.
    fn comes_from(&self, register: Register, part: &Span, depth: u32, test: fn(&Instruction) -> bool) -> bool {
        let mut sources = part.clone().filter(|&at| self.operands[at].1.contains(&register)).peekable();
        let is_inherited = part.start == 0 && self.is_inherited(register);
        // `x += y` gives what `x` was, which is then copied back to it.
        let is_update = |result: Register| {
            let updates = |instruction: &Instruction| matches!(*instruction, Instruction::Binary { in_place: true, to, left, .. } if (to, left) == (result, register));
            self.code.instructions[part.clone()].iter().any(updates)
        };
        let passes = |at: usize| match self.code.instructions[at] {
            Instruction::Move { from, .. } | Instruction::Binary { in_place: true, left: from, .. } => {
                from == register || is_update(from) || depth < 4 && self.comes_from(from, part, depth + 1, test)
            }
            ref instruction => test(instruction),
        };
        !is_inherited && sources.peek().is_some() && sources.all(passes)
    }

    fn is_fresh(&self, register: Register, part: &Span) -> bool {
        self.comes_from(register, part, 0, |instruction| match instruction {
            Instruction::Builtin { builtin, .. } => {
                use Builtin::*;
                matches!(builtin, List | Sorted | Set | Dict | Counter | DefaultDict | Deque | Copy | DeepCopy | Memo)
            }
            Instruction::Method { method, .. } => *method == Method::Copy,
            Instruction::Binary { operator, .. } => !matches!(operator, Binary::Min | Binary::Max),
            Instruction::Build { .. } | Instruction::Slice { .. } | Instruction::NewCell { .. } => true,
            _ => false,
        })
    }

    fn is_number(&self, register: Register, depth: u32) -> bool {
        let is_number = |operand: Register| depth < 4 && self.is_number(operand, depth + 1);
        let gives_number = |instruction: &Instruction| match *instruction {
            Instruction::Move { from, .. } => is_number(from),
            Instruction::Binary { operator, left, right, .. } => match operator {
                Binary::Multiply | Binary::Min | Binary::Max => is_number(left) && is_number(right),
                Binary::Add | Binary::Subtract | Binary::And | Binary::Or | Binary::Xor => {
                    is_number(right) || is_number(left)
                }
                _ => true,
            },
            Instruction::Count { .. } | Instruction::Pick { .. } | Instruction::Unary { .. } => true,
            _ => false,
        };
        let assignments = self.operands.iter().zip(&self.code.instructions).filter(|pair| pair.0.1.contains(&register));
        let mut sources = assignments.map(|pair| pair.1).peekable();
        matches!(self.code.registers[register as usize], Value::Int(_) | Value::Bool(_))
            || !self.is_inherited(register) && sources.peek().is_some() && sources.all(gives_number)
    }

    /// Whether `register` has its first value from the caller.
    fn is_inherited(&self, register: Register) -> bool {
        (register as usize) < self.code.parameters.len() + usize::from(self.code.starred.is_some())
            || self.code.captures.contains(&register)
    }

    /// Whether all that happens to the container in `register` is that it gains items, and that these become moves.
    fn only_gathers_moves(&self, register: Register, depth: u32) -> bool {
        let only_emitted = |item: Register| {
            let mut uses = self.operands.iter().zip(&self.code.instructions).filter(|pair| pair.0.0.contains(&item));
            uses.all(|(_, instruction)| matches!(instruction, Instruction::Emit { .. }))
        };
        let mut uses = self.operands.iter().zip(&self.code.instructions).filter(|pair| pair.0.0.contains(&register));
        uses.all(|((reads, _), instruction)| match *instruction {
            Instruction::Check { .. } => true,
            Instruction::Append { .. }
            | Instruction::Extend { .. }
            | Instruction::Method { method: Method::Append | Method::Add | Method::Extend, .. } => {
                !reads[1..].contains(&register)
            }
            Instruction::Move { to, .. }
            | Instruction::Builtin {
                builtin: Builtin::List | Builtin::Tuple | Builtin::Set | Builtin::Sorted,
                to,
                ..
            } => depth < 4 && self.only_gathers_moves(to, depth + 1),
            Instruction::Next { to, .. } => only_emitted(to),
            _ => false,
        })
    }

    /// Whether the instruction at `at` changes nothing that is older than `part`, calls apart.
    fn is_harmless(&self, at: usize, part: &Span) -> bool {
        let may_change = |container: Register| {
            let is_own = || self.is_fresh(container, &(0..self.operands.len()));
            self.is_fresh(container, part) || is_own() && self.only_gathers_moves(container, 0)
        };
        let first = || self.operands[at].0[0];
        match self.code.instructions[at] {
            Instruction::StoreGlobal { .. } | Instruction::Builtin { builtin: Builtin::Bind, .. } => false,
            Instruction::LoadGlobal { slot, .. } => Some(slot) != self.program.library_slot("next"),
            // The variable of the loop, where an inner function shares it.
            Instruction::StoreCell { .. } if at == part.start + 1 && part.start > 0 => true,
            Instruction::Binary { in_place: true, operator, left, right, .. } => {
                self.is_number(left, 0) || self.is_number(right, 0) && operator != Binary::Multiply || may_change(left)
            }
            Instruction::Method { method, .. } => !method.mutates() || may_change(first()),
            Instruction::StoreCell { .. }
            | Instruction::Append { .. }
            | Instruction::Extend { .. }
            | Instruction::SetIndex { .. }
            | Instruction::SetSlice { .. }
            | Instruction::Builtin { builtin: Builtin::Heap(_), .. } => may_change(first()),
            _ => true,
        }
    }
}

type Span = std::ops::Range<usize>;

/// Whether no function of the file changes what it did not make itself. Then no call does.
fn calls_are_harmless(program: &Program) -> bool {
    let functions =
        (0..).zip(&program.codes).filter(|(index, code)| !code.is_library && !program.modules.contains(index));
    functions.into_iter().all(|(_, code)| {
        let (flow, whole) = (Flow::new(program, code), 0..code.instructions.len());
        whole.len() <= LONGEST && whole.clone().all(|at| flow.is_harmless(at, &whole))
    })
}

/// Whether the turns of the loop whose first instruction is at `head` are independent.
pub(super) fn is_independent(program: &Program, code: &Code, head: usize) -> bool {
    let (own, exit) = match code.instructions[head] {
        Instruction::Count { counter: own, exit, .. } | Instruction::Next { cursor: own, exit, .. } => {
            (own, exit as usize)
        }
        _ => return false,
    };
    let comes_back = matches!(code.instructions[exit - 1], Instruction::Repeat { target } if target as usize == head);
    if !comes_back || code.instructions.len() > LONGEST {
        return false;
    }
    let (flow, turn) = (Flow::new(program, code), head..exit);
    let leaves_nothing =
        |at: usize| flow.operands[at].1.iter().all(|&assigned| assigned == own || !flow.is_live(assigned, head));
    let is_local = |at: usize| {
        let instruction = &code.instructions[at];
        !matches!(instruction, Instruction::Return { .. })
            && jump(instruction).is_none_or(|target| turn.contains(&target))
            && leaves_nothing(at)
            && flow.is_harmless(at, &turn)
    };
    // A generator runs code of the file just as a call does.
    let may_call =
        |instruction: &Instruction| matches!(instruction, Instruction::Call(_) | Instruction::Function { .. });
    leaves_nothing(head)
        && (head + 1..exit).all(is_local)
        && (!code.instructions[turn.clone()].iter().any(may_call) || calls_are_harmless(program))
}
