//! The extras and features that a layer uses.

use quadspark::config::{ListInfo, Setting, Settings, ShortList, Visitor};
use quadspark::{Effect, EmitterMode};

/// The settings that differ from their defaults. The lists' counts have no keys, and are left out.
pub fn changed<T: Settings + Default>(settings: &T) -> impl Iterator<Item = &'static Setting<T>> {
    let defaults = T::default();
    T::TABLE.iter().filter(move |setting| {
        (0..setting.plist_keys.len()).any(|part| setting.get(settings, part) != setting.get(&defaults, part))
    })
}

/// A list's name in reports: `qsSpeedStops` is `speedStops`.
pub fn list_name(key: &str) -> String {
    let (initial, rest) = key.trim_start_matches("qs").split_at(1);
    initial.to_lowercase() + rest
}

/// The names of what a layer sets, but its emitter mode does not use.
pub fn idle_in_mode(layer: &Effect) -> Vec<String> {
    let mut idle = Idle { mode: layer.config.emitter_mode, names: Vec::new() };
    idle.add_settings(&layer.extras);
    idle.add_list("qsAttractors", layer.extras.attractors());
    { layer.features }.visit(&mut idle);
    idle.names
}

struct Idle {
    mode: EmitterMode,
    names: Vec<String>,
}

impl Idle {
    fn add_settings<T: Settings + Default>(&mut self, settings: &T) {
        let idle = changed(settings).filter(|setting| setting.mode.is_some_and(|only| only != self.mode));
        self.names.extend(idle.map(|setting| setting.name.into()));
    }

    fn add_list<T: Settings>(&mut self, key: &str, items: &[T]) {
        if !items.is_empty() && T::TABLE.iter().all(|setting| setting.mode.is_some_and(|only| only != self.mode)) {
            self.names.push(list_name(key));
        }
    }
}

impl Visitor for Idle {
    fn settings<T: Settings + Default>(&mut self, _: &str, settings: &mut T) {
        self.add_settings(settings);
    }

    fn list<T: Settings + Default, const N: usize>(&mut self, _: &str, info: ListInfo<T>, items: &mut ShortList<T, N>) {
        self.add_list(info.key, items);
    }
}
