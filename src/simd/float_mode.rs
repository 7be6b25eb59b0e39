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
mod register {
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

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Mode = u64;
    /// Flush-to-zero, the rounding mode and the traps.
    pub const CONTROL_BITS: Mode = 0x01c0_9f00;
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
