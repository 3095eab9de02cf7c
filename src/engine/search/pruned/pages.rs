//! Memory on huge pages. A table is read at random, and on small pages finding the page costs more than the read.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

const HUGE_PAGE: usize = 2 << 20;

/// One cache line.
#[repr(align(64))]
pub(super) struct Bucket(pub(super) [AtomicU64; 8]);

/// An array of buckets.
pub(super) struct Block {
    start: NonNull<Bucket>,
    layout: Layout,
}

// SAFETY: a block owns its buckets as a box would, and they hold only atomics.
unsafe impl Send for Block {}
// SAFETY: as for `Send`.
unsafe impl Sync for Block {}

impl Block {
    /// This many buckets of zeros, unless that is none or the system has no memory for them.
    pub(super) fn new(buckets: usize) -> Option<Self> {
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

impl Deref for Block {
    type Target = [Bucket];

    #[inline]
    fn deref(&self) -> &[Bucket] {
        // SAFETY: the allocation is aligned for this many buckets and lives as long as `self`. Zeros are a bucket.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.layout.size() / size_of::<Bucket>()) }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it with this layout, and no borrow outlives `self`.
        unsafe { alloc::dealloc(self.start.as_ptr().cast(), self.layout) }
    }
}
