//! Translates statements and loops.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value as Word};

use super::bounds::Bounds;
use super::builder::Translator;
use super::usage::Usage;
use crate::rules::machine::native::runtime::Context;
use crate::rules::typed::{Action, Binary, Expression, Label, Source, Statement, Term, VariableId};

/// The size of the largest body of a loop that is written out several times.
const LARGEST_UNROLLED: usize = 24;

/// Python's `range(start, stop, step)`.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) start: Word,
    pub(super) stop: Word,
    pub(super) step: Word,
}

impl Translator<'_, '_> {
    pub(super) fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.span = statement.span;
            self.action(&statement.action);
        }
    }

    /// Jumps to `block`. What follows cannot be reached.
    fn leave(&mut self, block: Block) {
        let rest = self.block();
        self.jump(block, rest);
    }

    pub(super) fn give(&mut self, result: Word) {
        self.save_steps();
        self.builder.ins().return_(&[result]);
        let rest = self.block();
        self.builder.switch_to_block(rest);
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Assign(place, value) => {
                let value = self.value(value);
                match &place.term {
                    Term::Variable(variable) => self.set(*variable, value),
                    Term::Index(container, index) => self.set_item(container, index, value),
                    _ => _ = self.refuse("assigning a variable of the file"),
                }
            }
            Action::Change(place, change) => self.change(place, change),
            Action::Evaluate(value) => _ = self.value(value),
            Action::If(condition, if_so, if_not) => {
                let (yes, no, after) = (self.block(), self.block(), self.block());
                self.branch(condition, yes, no);
                self.builder.switch_to_block(yes);
                self.statements(if_so);
                self.jump(after, no);
                self.statements(if_not);
                self.jump(after, after);
            }
            Action::While(label, condition, body) => {
                self.mark_first_turns(condition, body);
                self.repeat(*label, condition, body);
            }
            Action::For(label, variable, Source::Range(start, stop, step), body) => {
                let [start, stop, step] = [start, stop, step].map(|each| self.value(each));
                let range = self.mark_progression(*variable, Range { start, stop, step }, body);
                self.count(*label, range, body, |this, number| this.set(*variable, number));
            }
            Action::For(label, variable, Source::Items(items), body) => self.visit(*label, *variable, items, body),
            Action::Block(label, body) => {
                let after = self.block();
                self.labels.insert(*label, (after, after));
                self.statements(body);
                self.jump(after, after);
            }
            Action::Continue(label) => self.leave(self.labels[label].0),
            Action::Break(label) => self.leave(self.labels[label].1),
            Action::Return(value) => {
                let value = self.value(value);
                self.give(value);
            }
            Action::Yield(step) => self.emit(step),
            Action::Fail(_) => self.leave(self.failure),
            Action::Print(_) | Action::Forget => _ = self.refuse("output and `constants`"),
        }
    }

    /// Begins a loop, and gives the block of its head and the top of the memory before it.
    fn begin_loop(&mut self) -> (Block, (Word, usize)) {
        let (head, top) = (self.block(), self.load(self.context, offset_of!(Context, memory.top)));
        self.jump(head, head);
        (head, (top, self.allocations))
    }

    /// How many turns of a loop are written out between two looks at the budget.
    fn copies(&self, body: &[Statement]) -> i64 {
        let usage = Usage::of(body, self.function, self.unit.program);
        if usage.size <= LARGEST_UNROLLED && usage.is_plain { 4 } else { 1 }
    }

    /// One turn of a loop, after which the memory that it took is given back if it can be.
    fn turn(&mut self, label: Label, body: &[Statement], after: Block, (mut top, allocations): (Word, usize)) {
        let next = self.block();
        self.labels.insert(label, (next, after));
        self.statements(body);
        self.jump(next, next);
        if self.allocations > allocations
            && Usage::of(body, self.function, self.unit.program).leaves_only_garbage(&self.usage, self.function)
        {
            if self.unit.has_caches {
                let floor = self.load(self.context, offset_of!(Context, memory.floor));
                top = self.builder.ins().umax(top, floor);
            }
            self.store(top, self.context, offset_of!(Context, memory.top));
        }
    }

    fn repeat(&mut self, label: Label, condition: &Expression, body: &[Statement]) {
        let (after, copies) = (self.block(), self.copies(body));
        let (head, before) = self.begin_loop();
        for _ in 0..copies {
            let inside = self.block();
            self.branch(condition, inside, after);
            self.builder.switch_to_block(inside);
            self.turn(label, body, after, before);
        }
        self.tick(copies);
        self.jump(head, after);
    }

    fn visit(&mut self, label: Label, variable: VariableId, items: &Expression, body: &[Statement]) {
        // The body may change the list that a slice was taken from.
        let (start, count) = if items.ty.holds_mutable() && matches!(items.term, Term::Slice(..)) {
            let copy = self.copy(items);
            self.view_at(copy)
        } else {
            self.view(items)
        };
        let range = Range { start, stop: self.builder.ins().iadd(start, count), step: self.constant(1) };
        self.count(label, range, body, |this, address| {
            let item = this.read(address, 0);
            this.set(variable, item);
        });
    }

    /// Whether `number` has not reached the end of a range.
    pub(super) fn is_within(&mut self, number: Word, Range { stop, step, .. }: Range) -> Word {
        let below = self.builder.ins().icmp(IntCC::SignedLessThan, number, stop);
        let above = self.builder.ins().icmp(IntCC::SignedGreaterThan, number, stop);
        match self.bounds(step) {
            Bounds { low: 1.., .. } => below,
            Bounds { high: ..0, .. } => above,
            _ => {
                let rises = self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThan, step, 0);
                self.builder.ins().select(rises, below, above)
            }
        }
    }

    /// The bounds of the numbers in a range.
    pub(super) fn bounds_within(&self, range: Range) -> Bounds {
        let [start, stop, step] = [range.start, range.stop, range.step].map(|word| self.bounds(word));
        match step {
            Bounds { low: 1.., .. } => Bounds { low: start.low, high: stop.high.saturating_sub(1).max(start.low) },
            Bounds { high: ..0, .. } => Bounds { low: stop.low.saturating_add(1).min(start.high), high: start.high },
            _ => start.join(stop),
        }
    }

    fn count(&mut self, label: Label, range: Range, body: &[Statement], begin: impl Fn(&mut Self, Word)) {
        let (after, counter, copies) = (self.block(), self.variable(range.start), self.copies(body));
        if (self.bounds(range.step).low..=self.bounds(range.step).high).contains(&0) {
            self.fail_when(range.step, IntCC::Equal, 0);
        }
        let (head, before) = self.begin_loop();
        for _ in 0..copies {
            let (inside, next) = (self.block(), self.builder.use_var(counter));
            let has_more = self.is_within(next, range);
            self.builder.ins().brif(has_more, inside, &[], after, &[]);
            self.builder.switch_to_block(inside);
            // The bounds hold only from here on, so they go on a copy of the word.
            let number = self.plus(next, 0);
            self.bounded(number, self.bounds_within(range));
            begin(self, number);
            self.turn(label, body, after, before);
            let next = if self.bounds(number).apply(Binary::Add, self.bounds(range.step)).is_some() {
                self.builder.ins().iadd(number, range.step)
            } else {
                let (next, overflows) = self.builder.ins().sadd_overflow(number, range.step);
                self.leave_if(overflows, after);
                next
            };
            self.builder.def_var(counter, next);
        }
        self.tick(copies);
        self.jump(head, after);
    }
}
