//! The calls that are under way, on a stack of the machine's own.

use super::heap::ITEM;
use crate::rules::code::{Address, Code, Register, Value};

/// The most finished frames whose registers are kept for the next calls.
const MOST_SPARES: usize = 32;

/// Who waits for a frame.
#[derive(Clone, Copy, Default)]
pub(super) enum Link {
    #[default]
    Host,
    Call {
        to: Register,
    },
    /// A loop wants the next item of the generator.
    Next {
        generator: usize,
        to: Register,
        exit: Address,
    },
    /// An instruction needs all items of the generator, and runs again when they are ready.
    Drain {
        generator: usize,
    },
}

#[derive(Default)]
pub(super) struct Frame {
    pub(super) code: u32,
    /// The next instruction, which is one past that being run.
    pub(super) next: Address,
    pub(super) registers: Vec<Value>,
    pub(super) link: Link,
}

#[derive(Default)]
pub(super) struct Stack {
    pub(super) top: Frame,
    pub(super) callers: Vec<Frame>,
    spares: Vec<Vec<Value>>,
    /// What the callers take.
    pub(super) bytes: usize,
}

impl Stack {
    pub(super) fn roots(&self) -> impl Iterator<Item = Value> {
        self.callers.iter().chain([&self.top]).flat_map(|frame| {
            let generator = match frame.link {
                Link::Next { generator, .. } | Link::Drain { generator } => Some(Value::Object(generator)),
                _ => None,
            };
            frame.registers.iter().copied().chain(generator)
        })
    }

    /// Makes `frame` the only one.
    pub(super) fn start(&mut self, frame: Frame) {
        self.callers.clear();
        self.bytes = 0;
        let old = std::mem::replace(&mut self.top, frame);
        self.recycle(old.registers);
    }

    pub(super) fn fresh(&mut self, code: &Code) -> Vec<Value> {
        // A much larger spare would hold memory that nothing counts.
        let mut registers =
            self.spares.pop().filter(|spare| spare.capacity() <= 4 * code.registers.len() + 256).unwrap_or_default();
        registers.clear();
        registers.extend_from_slice(&code.registers);
        registers
    }

    pub(super) fn recycle(&mut self, registers: Vec<Value>) {
        if self.spares.len() < MOST_SPARES {
            self.spares.push(registers);
        }
    }

    pub(super) fn pop(&mut self) -> Frame {
        let caller = self.callers.pop().expect("only the first frame has no caller");
        self.bytes -= frame_bytes(&caller);
        std::mem::replace(&mut self.top, caller)
    }
}

pub(super) fn frame_bytes(frame: &Frame) -> usize {
    size_of::<Frame>() + frame.registers.capacity() * ITEM
}
