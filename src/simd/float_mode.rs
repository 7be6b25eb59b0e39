//! Shields the kernel from a host thread's floating-point mode.

/// While this lives, the thread rounds to nearest, keeps denormals and traps nothing, as Rust code assumes.
/// Game threads often flush denormals to zero, which would change our bytes.
pub(crate) struct DefaultFloatMode {
    host_mode: Option<register::Mode>,
}

impl DefaultFloatMode {
    #[inline(always)]
    pub fn enter() -> Self {
        let mode = register::read();
        let default = (mode & !register::CONTROL_BITS) | register::DEFAULT;
        if mode == default {
            return Self { host_mode: None };
        }
        register::write(default);
        Self { host_mode: Some(mode) }
    }
}

impl Drop for DefaultFloatMode {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(mode) = self.host_mode {
            register::write(mode);
        }
    }
}

#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse"))]
mod mxcsr {
    use std::arch::asm;

    pub type Mode = u32;
    pub const CONTROL_BITS: Mode = 0xffc0;
    pub const DEFAULT: Mode = 0x1f80;

    #[inline(always)]
    pub fn read() -> Mode {
        let mut mode = 0;
        // SAFETY: stores MXCSR in `mode`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack, preserves_flags)) };
        mode
    }

    #[inline(always)]
    pub fn write(mode: Mode) {
        // SAFETY: the mode is the default, or the one that the host called us with.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
use mxcsr as register;

/// 32-bit code also uses the x87 unit, for 64-bit integers and in the C library. Its control word is the upper half.
#[cfg(all(target_arch = "x86", target_feature = "sse"))]
mod register {
    use std::arch::asm;

    use super::mxcsr;

    pub type Mode = u32;
    pub const CONTROL_BITS: Mode = (0x0f3f << 16) | mxcsr::CONTROL_BITS;
    pub const DEFAULT: Mode = (0x033f << 16) | mxcsr::DEFAULT;

    #[inline(always)]
    pub fn read() -> Mode {
        let mut x87 = 0_u16;
        // SAFETY: stores the control word in `x87`.
        unsafe { asm!("fnstcw [{}]", in(reg) &raw mut x87, options(nostack, preserves_flags)) };
        (Mode::from(x87) << 16) | mxcsr::read()
    }

    #[inline(always)]
    pub fn write(mode: Mode) {
        let x87 = (mode >> 16) as u16;
        // SAFETY: as for MXCSR. Exceptions that we raised are cleared first, or unmasking them would trap in the host.
        unsafe { asm!("fnclex", "fldcw [{}]", in(reg) &raw const x87, options(nostack)) };
        mxcsr::write(mode & 0xffff);
    }
}

/// Android passes floats in integer registers, but has the same unit.
#[cfg(all(target_arch = "arm", any(target_abi = "eabihf", target_os = "android")))]
mod register {
    use std::arch::asm;

    pub type Mode = u32;
    /// Default NaN, flush-to-zero, the rounding mode and the traps.
    pub const CONTROL_BITS: Mode = 0x03c0_9f00;
    pub const DEFAULT: Mode = 0;

    #[inline(always)]
    pub fn read() -> Mode {
        let mode;
        // SAFETY: reads FPSCR.
        unsafe { asm!("vmrs {}, fpscr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    #[inline(always)]
    pub fn write(mode: Mode) {
        // SAFETY: the mode is the default, or the one that the host called us with.
        unsafe { asm!("vmsr fpscr, {}", in(reg) mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Mode = u64;
    /// Default NaN, flush-to-zero in its old and new forms, the rounding mode and the traps.
    pub const CONTROL_BITS: Mode = 0x03c0_9f03;
    pub const DEFAULT: Mode = 0;

    #[inline(always)]
    pub fn read() -> Mode {
        let mode;
        // SAFETY: reads FPCR.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    #[inline(always)]
    pub fn write(mode: Mode) {
        // SAFETY: the mode is the default, or the one that the host called us with.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

#[cfg(not(any(
    all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse"),
    all(target_arch = "arm", any(target_abi = "eabihf", target_os = "android")),
    target_arch = "aarch64"
)))]
mod register {
    pub type Mode = u32;
    pub const CONTROL_BITS: Mode = 0;
    pub const DEFAULT: Mode = 0;

    pub fn read() -> Mode {
        DEFAULT
    }

    pub fn write(_: Mode) {}
}
