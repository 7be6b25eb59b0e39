//! What a system has only once it uses a feature.

use std::sync::Arc;

use crate::config::{Extras, FeatureSettings};
use crate::error::Result;
use crate::features::Features;
use crate::heap::{try_box, try_hold, try_share};
use crate::sim::{Log, Member, Needs, Obstacle, Timing};

/// In order of need.
#[repr(C)]
pub(crate) struct Extension {
    /// Only the emitters of a world share one.
    pub setup: Arc<Setup>,
    pub needs: Needs,
    pub log: Log,
    /// The game's colliders, in the world.
    pub obstacles: Vec<Obstacle>,
    /// Empty, unless the system is a cohort.
    pub members: Vec<Member>,
    pub timing: Timing,
}

/// The part that no step changes.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Setup {
    pub features: Features,
    /// As they were set. No step reads these.
    pub extras: Extras,
    pub settings: FeatureSettings,
}

impl Default for Setup {
    fn default() -> Self {
        let mut setup = Self { features: Features::default(), extras: Extras::default(), settings: Default::default() };
        setup.features.configure(&setup.extras, &setup.settings);
        setup
    }
}

impl Extension {
    pub fn new(setup: Arc<Setup>) -> Self {
        let mut timing = Timing::default();
        timing.configure(&setup.extras, &setup.settings);
        Self { setup, needs: Needs::NOTHING, log: Log::default(), obstacles: Vec::new(), members: Vec::new(), timing }
    }

    /// One that changes nothing.
    pub fn blank() -> Result<Box<Self>> {
        try_box(Self::new(try_share(Setup::default())?))
    }

    /// For a system outside a world.
    pub fn own_setup(&mut self) -> &mut Setup {
        Arc::make_mut(&mut self.setup)
    }

    /// Becomes a copy of `other`, or blank, for a system of `slots`. It changes nothing unless `prepare` succeeds too.
    pub fn copy_from(
        &mut self,
        other: Option<&Self>,
        slots: usize,
        prepare: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let no_log = Log::default();
        let (log, obstacles) = other.map_or((&no_log, &[][..]), |other| (&other.log, &other.obstacles));
        self.log.reserve(log.room().max(Log::lines(log.kinds, slots)))?;
        try_hold(&mut self.obstacles, obstacles.len())?;
        prepare()?;
        self.log.copy_from(log);
        self.obstacles.clear();
        self.obstacles.extend_from_slice(obstacles);
        *self.own_setup() = other.map_or_else(Setup::default, |other| Setup::clone(&other.setup));
        (self.needs, self.timing) =
            other.map_or((Needs::NOTHING, Timing::default()), |other| (other.needs, other.timing));
        self.timing.configure(&self.setup.extras, &self.setup.settings);
        Ok(())
    }

    /// Forgets what past updates have left.
    pub fn reset(&mut self) {
        (self.timing.saved, self.timing.skips_prewarm) = (0.0, false);
        self.log.clear();
    }
}

/// The one fork between systems with features and without: it evaluates `body` with the hooks and timing that apply.
/// `obstacles`, if there are any, stand in for those that the system was given.
macro_rules! with_features {
    ($system:expr, $obstacles:expr, |$features:ident, $timing:pat_param| $body:expr) => {
        // Known at compile time without the Cargo feature, so that the features' code is left out.
        match $system.extension.as_deref_mut().filter(|_| cfg!(feature = "extras")) {
            None => {
                let ($features, $timing) = ($crate::sim::NoFeatures, None::<&mut $crate::sim::Timing>);
                $body
            }
            Some($crate::emitter::extension::Extension { setup, needs, log, obstacles, members, timing }) => {
                let obstacles = Option::unwrap_or($obstacles, obstacles.as_slice());
                let surroundings = $crate::sim::Surroundings { obstacles, log, members };
                let $features = &$crate::features::Active { features: &setup.features, needs, surroundings };
                let $timing = Some(timing);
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
