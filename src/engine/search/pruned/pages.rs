//! Memory on huge pages. A table is read at random, and on small pages finding the page costs more than the read.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

const HUGE_PAGE: usize = 2 << 20;

/// Half a cache line. To look through a whole one costs more than the extra room saves.
#[repr(align(32))]
pub(super) struct Bucket(pub(super) [AtomicU64; 4]);

/// A power of two of buckets. Each block but the first is as large as all before it, so doubling copies nothing.
pub(super) struct Buckets {
    blocks: Vec<Block>,
    count: usize,
    /// For each place of the highest bit of an index, where bucket 0 would be if the block of that index held it.
    origins: [*const Bucket; usize::BITS as usize],
}

// SAFETY: it owns its buckets as a box would, and they hold only atomics.
unsafe impl Send for Buckets {}
// SAFETY: as for `Send`.
unsafe impl Sync for Buckets {}

impl Default for Buckets {
    fn default() -> Self {
        Self { blocks: Vec::new(), count: 0, origins: [std::ptr::null(); usize::BITS as usize] }
    }
}

impl Buckets {
    /// The size of the first block.
    pub(super) const FEWEST: usize = 1 << 14;

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The bucket that the low bits of `key` choose. There must be one.
    #[inline(always)]
    pub(super) fn at(&self, key: usize) -> &Bucket {
        let index = key & self.count.checked_sub(1).expect("a table with buckets");
        // SAFETY: the index is below the count, so `double` has set this origin for the block that holds it.
        unsafe { &*self.origins[(index | 1).ilog2() as usize].wrapping_add(index) }
    }

    /// Adds as many empty buckets as there are, or the first block. It is false if the system has no memory for them.
    pub(super) fn double(&mut self) -> bool {
        let Some(block) = Block::new(self.count.max(Self::FEWEST)) else { return false };
        let count = (2 * self.count).max(Self::FEWEST);
        let highest_bits = self.count.max(1).ilog2() as usize..count.ilog2() as usize;
        self.origins[highest_bits].fill(block.start.as_ptr().wrapping_sub(self.count));
        self.blocks.push(block);
        self.count = count;
        true
    }
}

/// An array of buckets.
struct Block {
    start: NonNull<Bucket>,
    layout: Layout,
}

impl Block {
    /// This many buckets of zeros, unless that is none or the system has no memory for them.
    fn new(buckets: usize) -> Option<Self> {
        let layout = Layout::array::<Bucket>(buckets).ok().filter(|layout| layout.size() > 0)?;
        let huge = layout.size() >= HUGE_PAGE;
        let layout = if huge { layout.align_to(HUGE_PAGE).ok()? } else { layout };
        // SAFETY: the size is not zero.
        let start = NonNull::new(unsafe { alloc::alloc(layout) })?;
        #[cfg(target_os = "linux")]
        if huge {
            // SAFETY: the range is this allocation, and the advice changes no contents. It does not matter if it fails.
            unsafe { libc::madvise(start.as_ptr().cast(), layout.size(), libc::MADV_HUGEPAGE) };
        }
        // SAFETY: the range is this allocation.
        unsafe { start.write_bytes(0, layout.size()) };
        Some(Self { start: start.cast(), layout })
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it with this layout, and no borrow outlives `self`.
        unsafe { alloc::dealloc(self.start.as_ptr().cast(), self.layout) }
    }
}
