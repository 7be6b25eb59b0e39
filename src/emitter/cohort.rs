//! One system for the particles of several emitters of one layer, which have no more to emit.
//!
//! Each system has a cost of its own, which is most of a small one's. A cohort pays it once, and fills its lanes. It
//! writes the bytes that its members would, one after the other.

use std::ops::Range;

use super::extension::Extension;
use super::pool::Pool;
use super::system::System;
use crate::config::{Config, DrawOrder};
use crate::error::Result;
use crate::heap::{try_box, try_with_capacity};
use crate::particles::deaths_among;
use crate::sim::{EventKinds, History, Member, Needs, Placement, Rules, View};
use crate::simd::DefaultFloatMode;
use crate::simd::geometry::IDENTITY;

pub(crate) struct Cohort {
    /// Its extension lists the members.
    pub system: System,
}

impl System {
    /// Whether its particles would do the same in a cohort. No update may be half done.
    pub(crate) fn can_join_cohort(&self) -> bool {
        let features_allow = |Extension { needs, log, timing, .. }: &Extension| {
            !(needs.one_emitter
                || needs.order == DrawOrder::NewestFirst
                || timing.has_fixed_step()
                || timing.is_sub_emitter)
                && log.kinds == EventKinds::default()
        };
        self.has_emitted_all()
            && !self.particles().columns().per_particle_origin()
            && self.particles().added_columns() <= Cohort::ADDED_COLUMNS
            && self.extension().is_none_or(features_allow)
    }

    /// Between the halves of a cohort's update, closes the gaps that deaths have left, as each member would by itself.
    pub(crate) fn close_members_gaps(&mut self) {
        let Self { state, extension: Some(extension), .. } = self else { return };
        if extension.members.is_empty() || state.particles.marks().is_empty() {
            return;
        }
        if extension.needs.order == DrawOrder::Engine {
            state.particles.fill_gaps_in_runs(extension.members.iter().map(|member| member.end as usize));
        }
        let (mut start, mut deaths) = (0, 0);
        for Member { end, .. } in &mut extension.members {
            deaths += deaths_among(state.particles.marks(), start..*end as usize) as u32;
            (start, *end) = (*end as usize, *end - deaths);
        }
        state.particles.compact(state.rules.isa);
    }
}

impl Cohort {
    pub const PARTICLES: usize = 1024;
    pub const MEMBERS: usize = 128;
    /// Random atlas frames and smooth births have one each.
    const ADDED_COLUMNS: u8 = 2;

    pub fn new(pool: &Pool) -> Result<Self> {
        let mut system = System::new(&Config::blank())?;
        system.state.particles.reserve(Self::PARTICLES, Self::ADDED_COLUMNS)?;
        let members = try_with_capacity(Self::MEMBERS)?;
        system.extension = Some(try_box(Extension { members, ..Extension::new(pool.blank.clone()) })?);
        system.stop();
        Ok(Self { system })
    }

    fn members(&self) -> &[Member] {
        self.system.extension().map_or(&[], |extension| &extension.members)
    }

    fn members_mut(&mut self) -> &mut Vec<Member> {
        &mut self.system.extension.as_mut().expect("a cohort has an extension").members
    }

    /// Empties it, and gives it the settings of `model`, or none.
    pub fn reset(&mut self, model: Option<&System>, pool: &Pool) {
        let (System { state, extension, needs_quads, .. }, theirs) =
            (&mut self.system, model.and_then(System::extension));
        if let Some(own) = extension {
            own.setup = theirs.map_or(&pool.blank, |theirs| &theirs.setup).clone();
            own.needs = theirs.map_or(Needs::NOTHING, |theirs| theirs.needs);
            own.timing.configure(&own.setup.extras, &own.setup.settings);
            own.members.clear();
        }
        if let Some(model) = model {
            state.particles.reuse(model.particles().added_columns());
            (state.rules, state.history) = (Rules { view: View::default(), ..model.state.rules }, History::default());
            *needs_quads = model.needs_quads;
        }
    }

    /// Takes the particles of a system that `can_join_cohort`, as its last member's.
    pub fn admit(&mut self, system: &mut System) {
        self.system.state.particles.append(&mut system.state.particles);
        let head_start = system.state.history.time - self.system.state.history.time;
        let (view, origin) = (&system.state.rules.view, system.particles().shared_origin());
        let member = member_at(view, origin, self.system.count() as u32, head_start);
        self.members_mut().push(member);
    }

    /// Takes all the members of another.
    pub fn append(&mut self, other: &mut Self) {
        let (first, lead) =
            (self.system.count() as u32, other.system.state.history.time - self.system.state.history.time);
        self.system.state.particles.append(&mut other.system.state.particles);
        let moved = |member: Member| Member { end: first + member.end, head_start: lead + member.head_start, ..member };
        self.members_mut().extend(other.members_mut().drain(..).map(moved));
    }

    /// The numbers of a member's particles.
    pub fn particles_of(&self, member: usize) -> Range<usize> {
        let members = self.members();
        members[..member].last().map_or(0, |before| before.end as usize)..members[member].end as usize
    }

    /// Moves a member, whose particles were born at `origin`. The placement must be valid.
    pub fn place(&mut self, member: usize, origin: [f32; 2], placement: &Placement) {
        let (_float_mode, view) = (DefaultFloatMode::enter(), self.system.view_from(placement));
        let member = &mut self.members_mut()[member];
        *member = member_at(&view, origin, member.end, member.head_start);
    }

    /// With its particles.
    pub fn remove(&mut self, member: usize) {
        let particles = self.particles_of(member);
        self.members_mut().remove(member);
        if !particles.is_empty() {
            self.members_mut()[member..].iter_mut().for_each(|later| later.end -= particles.len() as u32);
            self.system.state.particles.remove(particles);
        }
    }
}

/// For particles that were all born at `origin`.
fn member_at(view: &View, origin: [f32; 2], end: u32, head_start: f64) -> Member {
    let (shift, axes) = (view.shift(origin), view.node_to_output.unwrap_or(IDENTITY));
    let up = if view.y_down { -1.0 } else { 1.0 };
    Member { end, up, head_start, shift, axes, translation: view.translation_after(shift) }
}
