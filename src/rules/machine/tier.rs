//! Chooses between the interpreter and machine code.

use super::host::Marks;
#[cfg(feature = "native")]
use super::native;
use super::run::Run;
use crate::theory::Result;

/// How many refills of fuel it takes to run as long as translation to machine code does.
#[cfg(feature = "native")]
pub(super) const WARM: u32 = 16;

/// How `moves` is run.
#[derive(Default)]
pub(super) enum Tier {
    /// By the interpreter, until that has taken long enough to be worth translating.
    #[default]
    Cold,
    #[cfg(feature = "native")]
    Interpreted,
    #[cfg(feature = "native")]
    Native(Box<native::Native>),
}

impl Tier {
    #[inline]
    #[cfg_attr(not(feature = "native"), expect(unused_variables, reason = "the interpreter marks nothing"))]
    pub(super) fn finish(&mut self, run: &mut Run<'_>, marks: Option<&Marks<'_>>) -> Result<()> {
        #[cfg(feature = "native")]
        {
            if matches!(self, Self::Cold) && run.fuel.refills.get() >= WARM && !run.program.has_infinity {
                let frame = &run.stack.top;
                let native = native::Native::new(&run.program.codes[frame.code as usize], &frame.registers, run.shape);
                *self = native.map_or(Self::Interpreted, |native| Self::Native(Box::new(native)));
            }
            if let Self::Native(native) = self {
                return native.finish(run, marks);
            }
        }
        run.finish().map(drop)
    }
}
