use super::portable::Portable;
use super::{Register, apart};
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

/// An instruction set that the kernel can run on. They all give the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Isa {
    /// SSE2, NEON or WebAssembly SIMD, whichever the target has. Always available.
    Portable,
    /// x86-64 with AVX2.
    Avx2,
    /// x86-64 with AVX-512.
    Avx512,
}

impl Isa {
    /// Every instruction set, slowest first.
    pub fn all() -> [Self; 3] {
        [Self::Portable, Self::Avx2, Self::Avx512]
    }

    /// The fastest one that this processor has, which new systems use.
    pub fn best() -> Self {
        Self::all().into_iter().rfind(|isa| isa.is_available()).unwrap_or(Self::Portable)
    }

    /// Whether this processor has it.
    pub fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx512::is_available(),
            _ => self == Self::Portable,
        }
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["portable", "avx2", "avx512"][self as usize]
    }
}

/// Work that is generic over the lane type.
pub(crate) trait Task {
    type Output;
    fn run<L: Register>(&mut self) -> Self::Output;
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AvailableIsa(Isa);

impl AvailableIsa {
    pub fn best() -> Self {
        Self(Isa::best())
    }

    pub fn new(isa: Isa) -> crate::Result<Self> {
        let missing = crate::Error::Invalid { field: "isa", reason: "is not available on this processor" };
        isa.is_available().then_some(Self(isa)).ok_or(missing)
    }

    pub fn get(self) -> Isa {
        self.0
    }

    #[inline(always)]
    pub fn run<T: Task>(self, mut task: T) -> T::Output {
        // By reference: copying a struct that was just written field by field stalls the processor.
        let task = &mut task;
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512 => run_on::<Avx512, T>(task),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 => run_on::<Avx2, T>(task),
            _ => run_on::<Portable, T>(task),
        }
    }
}

#[inline(always)]
fn run_on<L: Register, T: Task>(task: &mut T) -> T::Output {
    apart!(L, task.run::<L>())
}
