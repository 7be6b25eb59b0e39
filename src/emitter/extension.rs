//! What a system has only once it uses a feature.

use crate::config::Extras;
use crate::features::{Feature, Features};
use crate::sim::{Hooks, Timing};

#[derive(Clone)]
#[repr(C)]
pub(super) struct Extension {
    pub timing: Timing,
    pub features: Features,
    /// As they were set. No step reads them.
    pub extras: Extras,
}

impl Extension {
    pub fn configure(&mut self, extras: Extras) {
        self.timing.configure(&extras);
        self.features.configure(&extras);
        self.extras = extras;
    }

    /// Forgets what past updates have left.
    pub fn reset(&mut self) {
        (self.timing.saved, self.timing.skips_prewarm) = (0.0, false);
        self.features.begin_update();
    }
}

impl Default for Extension {
    fn default() -> Self {
        let mut extension =
            Self { timing: Timing::default(), features: Features::default(), extras: Extras::default() };
        extension.configure(extension.extras);
        extension
    }
}

/// The one fork between systems with features and without: it evaluates `body` with the hooks and timing that apply.
macro_rules! with_features {
    ($system:expr, |$features:ident, $timing:pat_param| $body:expr) => {
        // Known at compile time without the Cargo feature, so that the features' code is left out.
        match $system.extension.as_deref_mut().filter(|_| cfg!(feature = "extras")) {
            None => {
                let ($features, $timing) = ($crate::sim::NoFeatures, None::<&mut $crate::sim::Timing>);
                $body
            }
            Some(extension) => {
                let ($features, $timing) = (&extension.features, Some(&mut extension.timing));
                // Out of line, so that systems without features do not fetch its code.
                <$crate::simd::Portable as $crate::simd::Register>::scope(
                    #[inline(always)]
                    || $body,
                )
            }
        }
    };
}
pub(super) use with_features;
