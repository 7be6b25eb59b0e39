//! The plist keys that hold a layer's extras and other features.

use plist::{Dictionary, Value};

use super::keyed_values;
use super::plist::of_kind;
use crate::Effect;
use crate::config::extra_keys::{List, SpawnPoint};
use crate::config::{Kind, ListInfo, Settings, ShortList, Visitor};

/// Only what differs from the defaults, so an effect without extras has none.
pub(super) fn keys(effect: &Effect) -> impl Iterator<Item = (String, Value)> {
    let (extras, mut features, mut keys) = (&effect.extras, effect.features, Keys::default());
    keys.add_changed(extras);
    keys.add_list(List::ColorStops.key(), extras.color_stops());
    keys.add_list(List::SizeStops.key(), extras.size_stops());
    keys.add_list(List::Bursts.key(), extras.bursts());
    keys.add_list(List::Attractors.key(), extras.attractors());
    keys.add_list::<SpawnPoint>(List::SpawnPoints.key(), bytemuck::cast_slice(&effect.spawn_points));
    features.visit(&mut keys);
    keys.0.into_iter().map(|(key, value)| (key.into(), value))
}

#[derive(Default)]
struct Keys(Vec<(&'static str, Value)>);

impl Keys {
    fn add_changed<T: Settings + Default>(&mut self, settings: &T) {
        let defaults = T::default();
        let changed = entries(settings).zip(entries(&defaults)).filter(|(own, default)| own != default);
        self.0.extend(changed.map(|(own, _)| own));
    }

    fn add_list<T: Settings>(&mut self, key: &'static str, items: &[T]) {
        let dictionary = |item| Value::Dictionary(entries(item).collect::<Dictionary>());
        self.0.extend((!items.is_empty()).then(|| (key, Value::Array(items.iter().map(dictionary).collect()))));
    }
}

impl Visitor for Keys {
    fn settings<T: Settings + Default>(&mut self, _: &str, settings: &mut T) {
        self.add_changed(settings);
    }

    fn list<T: Settings + Default, const N: usize>(&mut self, _: &str, info: ListInfo<T>, items: &mut ShortList<T, N>) {
        self.add_list(info.key, items);
    }
}

fn entries<T: Settings>(settings: &T) -> impl Iterator<Item = (&'static str, Value)> {
    keyed_values(settings).map(|(key, setting, value)| match setting.kind {
        Kind::Choice(names) => (key, names[value as usize].into()),
        kind => (key, of_kind(kind, value)),
    })
}
