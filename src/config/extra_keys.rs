//! Extras from a plist's keys, whether we parsed the file or the engine did.

use bytemuck::{Pod, Zeroable};

use super::table::settings;
use super::{ANY, ColorStop, Extras, FeatureSettings, GRAVITY, Kind, ListInfo, MAX_SPAWN_POINTS};
use super::{Settings, ShortList, Visitor};
use crate::Error;
use crate::error::check_range;

/// The engine's rate keeps a system full, which leaves bursts no room. This key replaces it.
pub(crate) const RATE_KEY: &str = "qsEmissionRate";

/// The array of the dictionaries of the layers after the first.
pub(crate) const LAYERS_KEY: &str = "qsLayers";
/// A layer's name, for people.
pub(crate) const NAME_KEY: &str = "qsName";

/// The number that a file's text plainly stands for. No text at all is 0, as in the engines.
#[inline]
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    match text.trim() {
        "" => Some(0.0),
        text => text.parse().ok(),
    }
}

/// An item of [`List::SpawnPoints`].
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpawnPoint {
    position: [f32; 2],
}
settings! { SpawnPoint:
    position, "position", "pt", ANY, GRAVITY, ["x", "y"]
        => about("Position", "Where it is, from the emitter.").usually(-500.0, 500.0);
}

/// A key that holds an array of dictionaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    ColorStops,
    SizeStops,
    Bursts,
    Attractors,
    SpawnPoints,
    /// One of the lists of `FeatureSettings`, by its key.
    OfFeature(&'static str),
}

impl List {
    const OF_EXTRAS: [Self; 5] = [Self::ColorStops, Self::SizeStops, Self::Bursts, Self::Attractors, Self::SpawnPoints];

    pub fn with_key(key: &str) -> Option<Self> {
        let mut search = ListSearch { key, found: Self::OF_EXTRAS.into_iter().find(|list| list.key() == key) };
        if search.found.is_none() && key.starts_with("qs") {
            FeatureSettings::default().visit(&mut search);
        }
        search.found
    }

    pub fn key(self) -> &'static str {
        self.names()[0]
    }

    #[cfg(feature = "cocos2dx")]
    pub fn count_name(self) -> &'static str {
        self.names()[1]
    }

    fn names(self) -> [&'static str; 2] {
        match self {
            Self::ColorStops => ["qsColorStops", "color_stop_count"],
            Self::SizeStops => ["qsSizeStops", "size_stop_count"],
            Self::Bursts => ["qsBursts", "burst_count"],
            Self::Attractors => ["qsAttractors", "attractor_count"],
            Self::SpawnPoints => ["qsSpawnPoints", "the number of spawn points"],
            Self::OfFeature(key) => [key; 2],
        }
    }
}

struct ListSearch<'a> {
    key: &'a str,
    found: Option<List>,
}

impl Visitor for ListSearch<'_> {
    fn settings<T>(&mut self, _: &str, _: &mut T) {}

    fn list<T: Default, const N: usize>(&mut self, _: &str, info: ListInfo<T>, _: &mut ShortList<T, N>) {
        if info.key == self.key {
            self.found = Some(List::OfFeature(info.key));
        }
    }
}

/// One value of the plist's dictionary, or of a dictionary in one of its lists.
pub(crate) struct Entry<'a> {
    /// The list, and the place in it.
    pub item: Option<(List, usize)>,
    pub key: &'a str,
    /// The value, unless it is `text`.
    pub number: f64,
    pub text: Option<&'a str>,
}

/// Why an entry was not taken.
pub(crate) enum Refusal {
    UnknownKey,
    /// The value does not suit a setting of this kind, or there is no memory for it.
    Value(#[cfg_attr(not(feature = "formats"), allow(dead_code))] Kind, Error),
    /// The list holds no more than this.
    TooMany(List, usize),
}

impl Entry<'_> {
    /// NaN, which every range refuses, if the text stands for nothing.
    #[inline(never)]
    fn value(&self, kind: Kind) -> f64 {
        let number = match (self.text.map(str::trim), kind) {
            (None, _) => self.number,
            (Some(text), Kind::Choice(names)) if names.contains(&text) => {
                names.iter().take_while(|name| **name != text).count() as f64
            }
            (Some("true"), Kind::Flag) => 1.0,
            (Some("false"), Kind::Flag) => 0.0,
            (Some(text), _) => parse_number(text).unwrap_or(f64::NAN),
        };
        if kind == Kind::Flag && !number.is_nan() { f64::from(number != 0.0) } else { number }
    }

    pub fn apply<T: Settings>(&self, settings: &mut T) -> Result<(), Refusal> {
        for setting in T::TABLE {
            if let Some(component) = setting.plist_keys.iter().position(|key| *key == self.key) {
                let outcome = setting.set(settings, component, self.value(setting.kind));
                return outcome.map_err(|error| Refusal::Value(setting.kind, error));
            }
        }
        Err(Refusal::UnknownKey)
    }

    /// Items that the list gains start as `blank`.
    fn apply_to_item<T: Settings>(
        &self,
        (list, index): (List, usize),
        items: &mut [T],
        count: &mut u32,
        blank: T,
    ) -> Result<(), Refusal> {
        if index >= items.len() {
            return Err(Refusal::TooMany(list, items.len()));
        }
        items.iter_mut().take(index + 1).skip(*count as usize).for_each(|item| *item = blank);
        *count = (*count).max(index as u32 + 1);
        self.apply(&mut items[index])
    }

    fn apply_to_point(&self, index: usize, points: &mut Vec<[f32; 2]>) -> Result<(), Refusal> {
        if index >= MAX_SPAWN_POINTS {
            return Err(Refusal::TooMany(List::SpawnPoints, MAX_SPAWN_POINTS));
        }
        let length = points.len().max(index + 1);
        points.try_reserve(length - points.len()).map_err(|_| Refusal::Value(Kind::Real, Error::OutOfMemory))?;
        points.resize(length, [0.0; 2]);
        self.apply::<SpawnPoint>(bytemuck::cast_mut(&mut points[index]))
    }
}

/// Offers an entry to each feature, until one knows its key.
struct Offer<'a> {
    entry: &'a Entry<'a>,
    outcome: Result<(), Refusal>,
}

impl Visitor for Offer<'_> {
    fn settings<T: Settings>(&mut self, _: &str, settings: &mut T) {
        if self.entry.item.is_none() && matches!(self.outcome, Err(Refusal::UnknownKey)) {
            self.outcome = self.entry.apply(settings);
        }
    }

    fn list<T: Settings + Default, const N: usize>(&mut self, _: &str, info: ListInfo<T>, items: &mut ShortList<T, N>) {
        if let Some(item) = self.entry.item.filter(|(list, _)| list.key() == info.key) {
            let mut count = items.len() as u32;
            items.set_len(N);
            self.outcome = self.entry.apply_to_item(item, items, &mut count, info.blank);
            items.set_len(count as usize);
        }
    }
}

/// What the entries so far have given. It is yet to be validated as a whole.
#[derive(Default)]
pub(crate) struct KeyedExtras {
    pub extras: Extras,
    pub features: FeatureSettings,
    pub spawn_points: Vec<[f32; 2]>,
    pub emission_rate: Option<f32>,
}

impl KeyedExtras {
    /// Entries may come in any order.
    pub fn take(&mut self, entry: &Entry) -> Result<(), Refusal> {
        if entry.item.is_none() && entry.key == RATE_KEY {
            let rate = entry.value(Kind::Real);
            check_range(RATE_KEY, rate, 0.0, f64::INFINITY).map_err(|error| Refusal::Value(Kind::Real, error))?;
            self.emission_rate = Some(rate as f32 + 0.0);
            return Ok(());
        }
        let e = &mut self.extras;
        let Some(item) = entry.item else {
            return match entry.apply(e) {
                Err(Refusal::UnknownKey) => self.offer_to_features(entry),
                outcome => outcome,
            };
        };
        let white = ColorStop::WHITE;
        match item.0 {
            List::ColorStops => entry.apply_to_item(item, &mut e.color_stops, &mut e.color_stop_count, white),
            List::SizeStops => entry.apply_to_item(item, &mut e.size_stops, &mut e.size_stop_count, <_>::default()),
            List::Bursts => entry.apply_to_item(item, &mut e.bursts, &mut e.burst_count, <_>::default()),
            List::Attractors => entry.apply_to_item(item, &mut e.attractors, &mut e.attractor_count, <_>::default()),
            List::SpawnPoints => entry.apply_to_point(item.1, &mut self.spawn_points),
            List::OfFeature(_) => self.offer_to_features(entry),
        }
    }

    fn offer_to_features(&mut self, entry: &Entry) -> Result<(), Refusal> {
        let mut offer = Offer { entry, outcome: Err(Refusal::UnknownKey) };
        self.features.visit(&mut offer);
        offer.outcome
    }
}
