//! The calls that are under way, on a stack of the machine's own.

use ruff_text_size::TextRange;

use super::heap::ITEM;
use crate::rules::code::{Address, Code, Program, Register, Value};
use crate::rules::library::Request;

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
    /// Whether these are the calls of `main`, which alone may make requests.
    pub(super) is_main: bool,
    /// The request that `main` has just made, where its result goes, and its arguments in the order of its signature.
    pub(super) request: Option<Request>,
    pub(super) result: Register,
    pub(super) arguments: Vec<Value>,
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

    /// The code of the file that is running, or that called the part of the prelude that is.
    pub(super) fn span(&self, program: &Program) -> TextRange {
        let frames = self.callers.iter().chain([&self.top]).rev();
        let mut frames = frames.map(|frame| (&program.codes[frame.code as usize], frame.next as usize));
        let found = frames.find(|(code, _)| !code.is_library);
        found.map(|(code, next)| next.checked_sub(1).map_or(code.span, |last| code.spans[last])).unwrap_or_default()
    }

    /// Makes `frame` the only one.
    pub(super) fn start(&mut self, frame: Frame) {
        self.callers.clear();
        self.bytes = 0;
        let old = std::mem::replace(&mut self.top, frame);
        self.recycle(old.registers);
    }

    #[inline(always)]
    pub(super) fn fresh(&mut self, code: &Code) -> Vec<Value> {
        // A much larger spare would hold memory that nothing counts.
        let mut registers =
            self.spares.pop().filter(|spare| spare.capacity() <= 4 * code.registers.len() + 256).unwrap_or_default();
        registers.clear();
        registers.extend_from_slice(&code.registers);
        registers
    }

    #[inline]
    pub(super) fn recycle(&mut self, registers: Vec<Value>) {
        if self.spares.len() < MOST_SPARES {
            self.spares.push(registers);
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Frame {
        let caller = self.callers.pop().expect("only the first frame has no caller");
        self.bytes -= frame_bytes(&caller);
        std::mem::replace(&mut self.top, caller)
    }
}

pub(super) fn frame_bytes(frame: &Frame) -> usize {
    size_of::<Frame>() + frame.registers.capacity() * ITEM
}
