//! [`Geometry::cut`] and [`difficulty`], compiled for each family of instructions.
#![allow(unsafe_code)]

use super::difficulty::difficulty;
use super::geometry::{BATCH, Cuts, Geometry};
use super::lattice::Piece;
use super::word::Word;
use crate::theory::Instructions;

/// The best builds that both this processor and the family asked for allow.
pub(super) struct Kernel<W> {
    cut: unsafe fn(&Geometry<W>, &[W; BATCH], &mut Cuts<W>),
    difficulty: unsafe fn(&Geometry<W>, Piece, W) -> u64,
}

impl<W: Word> Kernel<W> {
    pub(super) fn new(instructions: Instructions) -> Self {
        // No vector has lanes of 128 bits.
        #[cfg(target_arch = "x86_64")]
        let vectors = W::BITS == 64;
        match instructions.min(Instructions::best()) {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 if vectors && is_x86_feature_detected!("avx512cd") => {
                Self { cut: avx512, difficulty: with_bit_counts }
            }
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 | Instructions::Avx2 => {
                Self { cut: if vectors { avx2::<W, 8> } else { avx2::<W, 1> }, difficulty: with_bit_counts }
            }
            _ => Self { cut: Geometry::cut::<1>, difficulty },
        }
    }

    #[inline]
    pub(super) fn cut(&self, geometry: &Geometry<W>, sets: &[W; BATCH], cuts: &mut Cuts<W>) {
        // SAFETY: `new` chose a function whose instructions this processor has, and it asks nothing else.
        unsafe { (self.cut)(geometry, sets, cuts) }
    }

    #[inline]
    pub(super) fn difficulty(&self, geometry: &Geometry<W>, piece: Piece, shape: W) -> u64 {
        // SAFETY: as for `cut`.
        unsafe { (self.difficulty)(geometry, piece, shape) }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "bmi1,bmi2,lzcnt,popcnt")]
fn with_bit_counts<W: Word>(geometry: &Geometry<W>, piece: Piece, shape: W) -> u64 {
    difficulty(geometry, piece, shape)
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
