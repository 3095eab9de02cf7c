//! [`Geometry::cut`], compiled for each family of instructions.
#![allow(unsafe_code)]

use super::geometry::{BATCH, Cuts, Geometry};
use super::word::Word;
use crate::theory::Instructions;

/// The best build of the cut that both this processor and the family asked for allow.
pub(super) struct Kernel<W>(unsafe fn(&Geometry<W>, &[W; BATCH], &mut Cuts<W>));

impl<W: Word> Kernel<W> {
    pub(super) fn new(instructions: Instructions) -> Self {
        // No vector has lanes of 128 bits.
        #[cfg(target_arch = "x86_64")]
        let vectors = W::BITS == 64;
        match instructions.min(Instructions::best()) {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 if vectors && is_x86_feature_detected!("avx512cd") => Self(avx512),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 | Instructions::Avx2 => Self(if vectors { avx2::<W, 8> } else { avx2::<W, 1> }),
            _ => Self(Geometry::cut::<1>),
        }
    }

    #[inline]
    pub(super) fn cut(&self, geometry: &Geometry<W>, sets: &[W; BATCH], cuts: &mut Cuts<W>) {
        // SAFETY: `new` chose a function whose instructions this processor has, and it asks nothing else.
        unsafe { self.0(geometry, sets, cuts) }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn avx2<W: Word, const LANES: usize>(geometry: &Geometry<W>, sets: &[W; BATCH], cuts: &mut Cuts<W>) {
    geometry.cut::<LANES>(sets, cuts);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512cd")]
fn avx512<W: Word>(geometry: &Geometry<W>, sets: &[W; BATCH], cuts: &mut Cuts<W>) {
    geometry.cut::<8>(sets, cuts);
}
