//! The particle model, written once for every lane type. `step.rs` is the whole update, from top to bottom.
//!
//! It knows no file format, no C and no engine, and it knows features only as [`Hooks`].

mod bursts;
mod canvas;
#[cfg(feature = "cocos2dx")]
mod drawn;
mod event;
mod history;
mod hooks;
mod integrate;
mod interpolate;
mod log;
mod members;
mod obstacle;
mod path;
mod placement;
mod progress;
mod random;
mod rules;
mod schedule;
mod shade;
mod spawn;
mod sprite;
mod step;
mod tile;

pub(crate) use canvas::{Canvas, look};
#[cfg(feature = "cocos2dx")]
pub(crate) use drawn::Drawn;
pub(crate) use event::Sample;
pub use event::{EventKind, EventKinds};
pub(crate) use history::History;
pub(crate) use hooks::{HookSet, Hooks, Needs, NoFeatures, Outline, Placed, Shade, Step, Surroundings};
pub(crate) use log::{Log, Record};
pub(crate) use members::{ByMember, Member};
pub(crate) use obstacle::{Contact, Move, Obstacle};
pub use placement::Placement;
pub(crate) use placement::View;
pub(crate) use progress::{Progress, free_slots};
pub(crate) use random::{Random, next_seed};
pub use rules::Behavior;
pub(crate) use rules::Rules;
pub use schedule::Plan;
pub(crate) use schedule::{Timing, checked_step};
pub(crate) use shade::to_words;
pub(crate) use spawn::{Births, Parent, Parents, spin_towards};
pub(crate) use step::{Cause, State};
#[cfg(feature = "cocos2dx")]
pub(crate) use tile::orbit_position;
pub(crate) use tile::{NodeFrame, Tile};
