//! Opacity, tint and time scale, which act on the whole effect when a game changes them.

use super::Layers;
use crate::{Extras, Result, System};

/// Red, green, blue, opacity and time scale.
pub(super) type Look = [f32; 5];

pub(super) fn look_of(system: &System) -> Look {
    system.extras_ref().map_or([1.0; 5], |&Extras { tint: [red, green, blue], opacity, time_scale, .. }| {
        [red, green, blue, opacity, time_scale]
    })
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fading {
    /// What the game last gave the first layer.
    wanted: Look,
    /// What that layer has, with the node's colour.
    applied: Look,
    /// The node's colour and opacity, unless the layers have yet to be given them.
    color: Option<[u8; 4]>,
}

impl Fading {
    pub fn new(first: Look) -> Self {
        Self { wanted: first, applied: first, color: Some([u8::MAX; 4]) }
    }

    /// For when the first layer's extras have been replaced.
    pub fn replace(&mut self, first: Look) {
        *self = Self { color: None, ..Self::new(first) };
    }
}

impl Layers {
    #[inline(always)]
    pub(super) fn follow_fading(&mut self, first: &mut System, color: [u8; 4]) -> Result<()> {
        let is_same = self.fading.color == Some(color) && self.fading.applied == look_of(first);
        if is_same { Ok(()) } else { self.fade(first, color) }
    }

    /// Every layer changes by the factor that the first one has.
    fn fade(&mut self, first: &mut System, color: [u8; 4]) -> Result<()> {
        let (Fading { wanted, applied, .. }, now, loaded) = (self.fading, look_of(first), self.roles[0].look);
        let wanted: Look = std::array::from_fn(|at| if now[at] == applied[at] { wanted[at] } else { now[at] });
        for (number, (system, role)) in self.systems(first).enumerate() {
            let [red, green, blue, opacity, time_scale] = std::array::from_fn(|at| {
                let own = match number {
                    0 => wanted[at],
                    _ if wanted[at] == loaded[at] => role.look[at],
                    _ => role.look[at] * if loaded[at] > 0.0 { wanted[at] / loaded[at] } else { wanted[at] },
                };
                let most = role.look[at].max(wanted[at]).max(1.0);
                own.min(most) * color.get(at).map_or(1.0, |&channel| f32::from(channel) / 255.0)
            });
            if look_of(system) != [red, green, blue, opacity, time_scale] {
                system.set_extras(&Extras { tint: [red, green, blue], opacity, time_scale, ..system.extras() })?;
            }
        }
        self.fading = Fading { wanted, applied: look_of(first), color: Some(color) };
        Ok(())
    }
}
