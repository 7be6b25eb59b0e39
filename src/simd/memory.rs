//! Hints to the memory system. Where a target has none, the plain way is taken.

/// Whether the target has stores that go past the caches.
pub(crate) const HAS_STREAMS: bool = cfg!(target_arch = "x86_64");

/// 32-bit ARM's float stores need aligned addresses. Going round that would cost an instruction for each.
#[inline(always)]
pub(crate) fn can_store_floats(to: *mut u8) -> bool {
    !cfg!(target_arch = "arm") || to.addr().is_multiple_of(4)
}

/// Whether `stream` can write runs of 16 bytes at `to`.
#[inline(always)]
pub(crate) fn can_stream(to: *mut u8) -> bool {
    HAS_STREAMS && to.addr().is_multiple_of(16)
}

/// Copies past the caches, so that the old bytes need not be fetched first. Follow a run of calls with `end_stream`.
///
/// # Safety
/// As for `copy_nonoverlapping`, and where there are streams, `can_stream(to)` must be true.
#[inline(always)]
pub(crate) unsafe fn stream(from: *const u8, to: *mut u8, bytes: usize) {
    let streamed = if HAS_STREAMS { bytes / 16 * 16 } else { 0 };
    #[cfg(target_arch = "x86_64")]
    for offset in (0..streamed).step_by(16) {
        use std::arch::x86_64::{_mm_loadu_ps, _mm_stream_ps};
        // SAFETY: see above.
        unsafe { _mm_stream_ps(to.add(offset).cast(), _mm_loadu_ps(from.add(offset).cast())) };
    }
    // SAFETY: see above.
    unsafe { std::ptr::copy_nonoverlapping(from.add(streamed), to.add(streamed), bytes - streamed) };
}

/// Orders streamed bytes before this thread's later stores.
#[inline(always)]
pub(crate) fn end_stream() {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE.
    unsafe {
        std::arch::x86_64::_mm_sfence();
    }
}

/// Starts fetching the cache line at `address`, which may be anywhere.
///
/// On x86 it goes to the second cache, because Zen 4 drops a burst of fetches into the first.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse"))]
    // SAFETY: a prefetch never faults.
    unsafe {
        #[cfg(target_arch = "x86")]
        use std::arch::x86::{_MM_HINT_T1, _mm_prefetch};
        #[cfg(target_arch = "x86_64")]
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
    #[cfg(target_arch = "arm")]
    // SAFETY: as above.
    unsafe {
        std::arch::asm!("pld [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
    let _ = address;
}

/// Starts fetching a line for every 64 of `bytes`, from `start` on.
#[inline(always)]
pub(crate) fn prefetch_bytes<T>(start: *const T, bytes: usize) {
    let (lines, first) = (bytes.div_ceil(64), |line| start.wrapping_byte_add(64 * line));
    // An operand of `asm!` cannot hold an offset, so on ARM each line would cost an addition too.
    let runs = if cfg!(any(target_arch = "arm", target_arch = "aarch64")) { lines / 3 } else { 0 };
    for _address in (0..runs).map(|run| first(3 * run)) {
        #[cfg(target_arch = "aarch64")]
        // SAFETY: a prefetch never faults.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{0}]", "prfm pldl1keep, [{0}, 64]", "prfm pldl1keep, [{0}, 128]",
                in(reg) _address, options(readonly, nostack, preserves_flags));
        }
        #[cfg(target_arch = "arm")]
        // SAFETY: as above.
        unsafe {
            std::arch::asm!("pld [{0}]", "pld [{0}, 64]", "pld [{0}, 128]",
                in(reg) _address, options(readonly, nostack, preserves_flags));
        }
    }
    (3 * runs..lines).for_each(|line| prefetch(first(line)));
}
