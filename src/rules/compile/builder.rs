//! One function while its code is being written.

use std::collections::{HashMap, HashSet};

use ruff_text_size::TextRange;

use crate::rules::code::{Address, Binary, Code, Instruction, Kind, Register, Unary, Value};
use crate::rules::library::Builtin;

/// A place to jump to. Jumps hold labels until the function is finished, and addresses after that.
pub(super) type Label = u32;

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub(super) register: Register,
    /// Whether the register holds a cell, which holds the value.
    pub(super) shared: bool,
    pub(super) volatile: bool,
    /// Whether a `del` may have taken its value away.
    pub(super) is_deleted: bool,
}

/// The variables of a function or a comprehension.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub(super) span: TextRange,
    pub(super) variables: HashMap<&'a str, Variable>,
    pub(super) globals: HashSet<&'a str>,
    /// The scope of an inlined function hides those around it.
    pub(super) opaque: bool,
}

/// What `return` does.
#[derive(Clone, Copy, Default)]
pub(super) enum Exit {
    #[default]
    Forbidden,
    Return,
    /// Stores the result in the dictionary `memo` first.
    Remember {
        memo: Register,
        key: Register,
    },
    Inline {
        to: Register,
        end: Label,
    },
    /// Emits the moves that it returns, unless it has yielded them.
    Emit {
        yields: bool,
        end: Label,
    },
}

#[derive(Default)]
pub(super) struct Builder<'a> {
    pub(super) code: Code,
    pub(super) span: TextRange,
    pub(super) scopes: Vec<Scope<'a>>,
    /// The name of each of `code.captures`.
    pub(super) captures: Vec<&'a str>,
    /// Variables that have a value on every path to here.
    pub(super) assigned: Vec<Register>,
    /// Where `continue` and `break` go.
    pub(super) loops: Vec<(Label, Label)>,
    pub(super) exit: Exit,
    /// The functions that are being inlined.
    pub(super) inlining: Vec<u32>,
    /// The register that the last instruction was the first to write, while nothing can jump in after that.
    fresh: Option<Register>,
    labels: Vec<Address>,
    constants: HashMap<Value, Register>,
}

impl Builder<'_> {
    pub(super) fn register(&mut self) -> Register {
        self.code.registers.push(Value::Unset);
        self.code.registers.len() as Register - 1
    }

    pub(super) fn constant(&mut self, value: Value) -> Register {
        *self.constants.entry(value).or_insert_with(|| {
            self.code.registers.push(value);
            self.code.registers.len() as Register - 1
        })
    }

    pub(super) fn integer(&mut self, integer: i64) -> Register {
        self.constant(Value::Int(integer))
    }

    /// The value of a register that is an integer constant.
    pub(super) fn known(&self, register: Register) -> Option<i64> {
        if let Value::Int(integer) = self.code.registers[register as usize] { Some(integer) } else { None }
    }

    pub(super) fn push(&mut self, instruction: Instruction) {
        self.fresh = None;
        self.code.instructions.push(instruction);
        self.code.spans.push(self.span);
    }

    /// Appends an instruction that writes a new register.
    pub(super) fn produce(&mut self, instruction: impl FnOnce(Register) -> Instruction) -> Register {
        let to = self.register();
        self.push(instruction(to));
        self.fresh = Some(to);
        to
    }

    /// Has the last instruction write `variable` in place of `temporary`, which nothing else reads, if it can.
    pub(super) fn redirect(&mut self, temporary: Register, variable: Register) -> bool {
        use Instruction::*;
        let to = match self.code.instructions.last_mut().filter(|_| self.fresh == Some(temporary)) {
            Some(Binary { to, .. } | Unary { to, .. } | Index { to, .. } | Slice { to, .. } | Build { to, .. }) => to,
            Some(Count { to, .. } | Next { to, .. } | Pick { to, .. } | Builtin { to, .. } | Method { to, .. }) => to,
            _ => return false,
        };
        (*to, self.fresh) = (variable, None);
        true
    }

    pub(super) fn copy(&mut self, from: Register) -> Register {
        self.produce(|to| Instruction::Move { to, from })
    }

    /// A register with the present value of `from` that later assignments leave alone.
    pub(super) fn snapshot(&mut self, from: Register) -> Register {
        if self.known(from).is_some() { from } else { self.copy(from) }
    }

    pub(super) fn unary(&mut self, operator: Unary, from: Register) -> Register {
        match self.known(from).filter(|_| operator != Unary::IsPrime).and_then(|integer| operator.apply(integer)) {
            Some(result) => self.constant(Value::of_unary(operator, result)),
            None => self.produce(|to| Instruction::Unary { operator, to, from }),
        }
    }

    pub(super) fn binary(&mut self, operator: Binary, left: Register, right: Register) -> Register {
        match self.known(left).zip(self.known(right)).and_then(|(left, right)| operator.apply(left, right)) {
            Some(result) => self.constant(Value::of_binary(operator, result)),
            None => self.produce(|to| Instruction::Binary { operator, in_place: false, to, left, right }),
        }
    }

    pub(super) fn build(&mut self, kind: Kind, items: &[Register]) -> Register {
        self.produce(|to| Instruction::Build { kind, to, items: items.into() })
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Register]) -> Register {
        self.produce(|to| Instruction::Builtin { builtin, to, arguments: arguments.into() })
    }

    pub(super) fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    /// Makes `label` stand for the next instruction.
    pub(super) fn place(&mut self, label: Label) {
        self.fresh = None;
        self.labels[label as usize] = self.code.instructions.len() as Address;
    }

    pub(super) fn jump(&mut self, target: Label) {
        self.push(Instruction::Jump { target });
    }

    pub(super) fn finish(mut self) -> Code {
        for target in self.code.instructions.iter_mut().filter_map(Instruction::target) {
            *target = self.labels[*target as usize];
        }
        self.code
    }
}
