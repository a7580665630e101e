//! Keeps the host's floating-point traps and rounding out of the library. Delphi unmasks traps.

/// Masks traps while it lives, and then gives the host its settings back.
pub(super) struct Masked(imp::Settings);

impl Masked {
    #[inline]
    pub fn new() -> Self {
        Self(imp::mask())
    }
}

impl Drop for Masked {
    #[inline]
    fn drop(&mut self) {
        imp::restore(&self.0);
    }
}

/// Runs a host callback, which may unmask traps again as Delphi's exception handlers do.
pub(super) fn in_host<T>(callback: impl FnOnce() -> T) -> T {
    let result = callback();
    imp::mask();
    result
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod imp {
    use std::arch::asm;

    /// All traps masked, rounding to nearest, and denormals kept.
    const DEFAULT: u32 = 0x1F80;
    /// The bits of MXCSR that are settings. The others record what has happened.
    const CONTROL: u32 = 0xFFC0;

    pub struct Settings {
        sse: u32,
        /// 32-bit code passes floats, and its C library computes, on the x87.
        #[cfg(target_arch = "x86")]
        x87: u16,
    }

    #[inline]
    fn set_sse(value: u32) {
        // SAFETY: the value is the default, or one that was read from the register.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &value, options(nostack)) };
    }

    #[cfg(target_arch = "x86")]
    fn swap_x87(value: u16) -> u16 {
        let mut old = 0u16;
        // SAFETY: both pointers are to live words. Pending exceptions are cleared first, or they
        // would fire when the host's word unmasks them.
        unsafe {
            asm!("fnstcw [{}]", "fnclex", "fldcw [{}]", in(reg) &mut old, in(reg) &value, options(nostack))
        };
        old
    }

    #[inline]
    pub fn mask() -> Settings {
        let mut sse = 0u32;
        // SAFETY: it stores four bytes to a live `u32`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &mut sse, options(nostack, preserves_flags)) };
        if sse & CONTROL != DEFAULT {
            set_sse(DEFAULT);
        }
        Settings {
            sse,
            #[cfg(target_arch = "x86")]
            x87: swap_x87(0x037F),
        }
    }

    #[inline]
    pub fn restore(settings: &Settings) {
        if settings.sse & CONTROL != DEFAULT {
            set_sse(settings.sse);
        }
        #[cfg(target_arch = "x86")]
        swap_x87(settings.x87);
    }
}

/// Other processors seldom implement traps, and no host of ours enables them.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
mod imp {
    pub struct Settings;

    pub fn mask() -> Settings {
        Settings
    }

    pub fn restore(_: &Settings) {}
}
