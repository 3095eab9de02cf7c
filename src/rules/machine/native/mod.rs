//! Runs `moves` as machine code, made from the typed form of a rule.
//!
//! The code has no messages of its own. Whenever it meets an error, or something that it does not do, it halts, and
//! the interpreter takes the position from its beginning. So a rule has one meaning, however it is run.
#![allow(unsafe_code)]

mod runtime;
#[cfg(test)]
mod tests;
mod translate;

use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::default_libcall_names;

pub(in crate::rules) use self::runtime::Halt;
use self::runtime::{Caller, Context, FAILED, Memory, Schema};
use self::translate::Translation;
use super::host::{Host, Marks};
use super::run::Fuel;
use crate::rules::datum::Datum;
use crate::rules::encoding::Shape;
use crate::rules::typed::{Program, Untyped};

/// The words of memory at first, and at most.
const FIRST_MEMORY: usize = 1 << 12;
const MOST_MEMORY: usize = 1 << 26;

type Entry = unsafe extern "C" fn(*mut Context, usize) -> i64;

/// Owns the pages that machine code is in.
struct Pages(Option<JITModule>);

impl Drop for Pages {
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: the only pointer into the module is the `entry` of the `Native` that is being dropped.
            unsafe { module.free_memory() }
        }
    }
}

/// Whether the process, which may be a Python, has Apple's hardened runtime. That may let a page be made executable, and
/// then kill the process that enters it. Other systems refuse the page, which is an ordinary error.
#[cfg(target_vendor = "apple")]
fn is_hardened() -> bool {
    // From XNU's `sys/codesign.h` and `kern/cs_blobs.h`.
    const CS_OPS_STATUS: u32 = 0;
    const CS_RUNTIME: u32 = 0x0001_0000;
    unsafe extern "C" {
        fn csops(process: libc::pid_t, operation: u32, result: *mut libc::c_void, size: usize) -> libc::c_int;
    }
    let mut flags = 0_u32;
    // SAFETY: this operation writes the 32 bits of the flags, and the pointer is to a local of that size.
    let status = unsafe { csops(libc::getpid(), CS_OPS_STATUS, (&raw mut flags).cast(), size_of::<u32>()) };
    status != 0 || flags & CS_RUNTIME != 0
}

#[cfg(not(target_vendor = "apple"))]
fn is_hardened() -> bool {
    false
}

pub(super) struct Native {
    entry: Entry,
    _pages: Pages,
    pub(super) is_narrow: bool,
    /// What memory starts with.
    image: Vec<i64>,
    context: Context,
}

impl Native {
    /// Compiles a game. Narrow code is faster, but fails on numbers beyond 32 bits and on negative divisors.
    pub(super) fn new(program: &Program, shape: Shape, is_narrow: bool) -> Result<Self, Untyped> {
        let game = program.game.as_ref().expect("the program was inferred as a game");
        let refusal = |reason: &str| Untyped { span: program.functions[game.moves].span, reason: reason.to_owned() };
        let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
        let flags = [
            ("opt_level", "speed"),
            ("enable_verifier", verifies),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ];
        let builder = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"))
            .then(|| JITBuilder::with_flags(&flags, default_libcall_names()).ok())
            .flatten()
            .ok_or_else(|| refusal("there is no compiler for this processor"))?;
        if is_hardened() {
            return Err(refusal("this program is signed in a way that forbids new machine code"));
        }
        let mut pages = Pages(None);
        let module = pages.0.insert(JITModule::new(builder));
        let state = game.state.iter().map(|field| field.1.clone()).collect();
        // A position must be written as the interpreter writes it, or the search would not know it again.
        let written_fields =
            game.written_fields.ok_or_else(|| refusal("some moves leave out a parameter that others give"))?;
        let schema = Schema { shape, state, written_fields, is_starred: game.is_starred, ..Schema::default() };
        let Translation { entry, schema, image } =
            translate::translate(module, program, game.moves, schema, is_narrow)?;
        // SAFETY: `translate` gives `moves` two word parameters and a word result, in the platform's C convention.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(entry)) };
        let memory = Memory { words: vec![0; FIRST_MEMORY + image.len()], ..Memory::default() };
        Ok(Self { entry, _pages: pages, is_narrow, image, context: Context::new(schema, memory) })
    }

    /// Empties the memory, and lays out in it the value of each global of `program`, from which this was made.
    /// `defaults` are the encoded defaults of the fields of a state.
    pub(super) fn load(
        &mut self,
        program: &Program,
        values: &[Datum],
        defaults: Vec<Vec<i64>>,
        room: u64,
    ) -> Result<(), Halt> {
        (self.context.schema.defaults, self.context.memory.floor) = (defaults, 0);
        if self.is_narrow && !values.iter().filter_map(Datum::integer).all(translate::is_narrow) {
            return Err(Halt::Failed);
        }
        loop {
            let memory = &mut self.context.memory;
            memory.words[..self.image.len()].copy_from_slice(&self.image);
            (memory.top, memory.is_full) = (self.image.len(), false);
            let loaded = program.globals.iter().zip(values).zip(1..).try_for_each(|((global, value), place)| {
                memory.constant(value, &global.ty, 0).map(|word| memory.words[place] = word)
            });
            if loaded.is_some() {
                memory.floor = memory.top;
                return Ok(());
            } else if !memory.is_full {
                return Err(Halt::Mismatch);
            } else if !self.grow(room) {
                return Err(Halt::Full);
            }
        }
    }

    /// The words that the constants and the caches take.
    pub(super) fn loaded_words(&self) -> usize {
        self.context.memory.floor
    }

    /// Makes the memory larger, if that fits `room` bytes.
    pub(super) fn grow(&mut self, room: u64) -> bool {
        let words = &mut self.context.memory.words;
        let size = (2 * words.len()).min(MOST_MEMORY).min(usize::try_from(room / 8).unwrap_or(usize::MAX));
        let grows = size > words.len() && words.try_reserve_exact(size - words.len()).is_ok();
        if grows {
            words.resize(size, 0);
        }
        grows
    }

    /// Hands `host` the moves from an encoded position, or some of them if it halts.
    #[inline]
    pub(super) fn run(
        &mut self,
        position: &[i64],
        player: u8,
        host: &mut dyn Host,
        marks: Option<&Marks<'_>>,
        fuel: &Fuel,
    ) -> Result<(), Halt> {
        let unless_full = |memory: &Memory, halt| if memory.is_full { Halt::Full } else { halt };
        let Context { memory, output, schema, .. } = &mut self.context;
        if memory.floor == 0 {
            return Err(Halt::Mismatch);
        }
        (memory.top, memory.is_full, memory.steps, output.written) = (memory.floor, false, fuel.left.get(), 0);
        let Some(arguments) = memory.arguments(position, player, schema) else {
            return Err(unless_full(memory, Halt::Mismatch));
        };
        let marks = marks.unwrap_or(&Marks { values: &[], reached: &[], stamp: 0 });
        let is_done = self.context.lend(Caller { host, marks, fuel }, |context| {
            // SAFETY: the pages are alive, and the globals and the arguments have been laid out at the types that the
            // code was made for. It allocates only below `size`, checks every index, and takes memory back only where
            // nothing can refer to it, so it stays within `memory`, which nothing resizes meanwhile. It writes at most
            // `LONGEST_MOVE` words to `output` before it flushes. It indexes the slices of `marks` only below their
            // lengths, and `reached` is made of cells.
            let result = unsafe { (self.entry)(context, arguments) };
            result != FAILED && context.flush().is_some()
        });
        let Context { memory, halt, .. } = &mut self.context;
        fuel.left.set(memory.steps);
        if is_done { Ok(()) } else { Err(halt.take().unwrap_or_else(|| unless_full(memory, Halt::Failed))) }
    }
}
