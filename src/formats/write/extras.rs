//! The plist keys that hold an effect's extras.

use plist::{Dictionary, Value};

use super::keyed_values;
use super::plist::{insert_settings, of_kind};
use crate::config::extra_keys::{List, SpawnPoint};
use crate::config::{Kind, Settings};
use crate::{Effect, Extras};

/// Only what differs from the defaults, so an effect without extras has none.
pub(super) fn keys(effect: &Effect) -> impl Iterator<Item = (String, Value)> {
    let extras = &effect.extras;
    let defaults: Vec<_> = keyed_values(&Extras::default()).map(|(_, _, value)| value).collect();
    let changed = keyed_values(extras).zip(defaults).filter(|((_, _, value), default)| value != default);
    let settings = changed.map(|((key, setting, value), _)| match setting.kind {
        Kind::Choice(names) => (key, names[value as usize].into()),
        kind => (key, of_kind(kind, value)),
    });
    let lists = [
        list(List::ColorStops, extras.color_stops()),
        list(List::SizeStops, extras.size_stops()),
        list(List::Bursts, extras.bursts()),
        list(List::Attractors, extras.attractors()),
        list::<SpawnPoint>(List::SpawnPoints, bytemuck::cast_slice(&effect.spawn_points)),
    ];
    settings.chain(lists.into_iter().flatten()).map(|(key, value)| (key.into(), value))
}

fn list<T: Settings>(list: List, items: &[T]) -> Option<(&'static str, Value)> {
    let dictionary = |item| {
        let mut keys = Dictionary::new();
        insert_settings(&mut keys, item);
        Value::Dictionary(keys)
    };
    (!items.is_empty()).then(|| (list.key(), Value::Array(items.iter().map(dictionary).collect())))
}
