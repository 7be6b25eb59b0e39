//! Extras from the dictionary that the engine has already parsed a plist into.

use bytemuck::Zeroable;

use crate::config::{Kind, MAX_SPAWN_POINTS, Settings};
use crate::error::check_range;
use crate::{Error, Extras, Result, System};

/// One value of the dictionary, or of a dictionary in one of its arrays.
pub(crate) struct Entry<'a> {
    /// The array's key, or nothing.
    pub list: &'a str,
    /// The place in the array.
    pub index: usize,
    pub key: &'a str,
    /// The value, unless it is `text`.
    pub number: f64,
    pub text: Option<&'a str>,
}

impl Entry<'_> {
    /// NaN, which every range refuses, if the text stands for nothing.
    fn value(&self, kind: Kind) -> f64 {
        let number = match (self.text.map(str::trim), kind) {
            (None, _) => self.number,
            (Some(text), Kind::Choice(names)) if names.contains(&text) => {
                names.iter().take_while(|name| **name != text).count() as f64
            }
            (Some("true"), Kind::Flag) => 1.0,
            (Some(""), _) | (Some("false"), Kind::Flag) => 0.0,
            (Some(text), _) => text.parse().unwrap_or(f64::NAN),
        };
        if kind == Kind::Flag && !number.is_nan() { f64::from(number != 0.0) } else { number }
    }

    /// Sets the setting that has this key, if any does.
    fn apply<T: Settings>(&self, settings: &mut T) -> Result<()> {
        for setting in T::TABLE {
            if let Some(component) = setting.plist_keys.iter().position(|key| *key == self.key) {
                return setting.set(settings, component, self.value(setting.kind));
            }
        }
        Ok(())
    }

    fn apply_to_item<T: Settings>(&self, items: &mut [T], count: &mut u32, name: &'static str) -> Result<()> {
        check_range(name, self.index as f64 + 1.0, 0.0, items.len() as f64)?;
        *count = (*count).max(self.index as u32 + 1);
        self.apply(&mut items[self.index])
    }

    fn apply_to_point(&self, points: &mut Vec<[f32; 2]>) -> Result<()> {
        check_range("the number of spawn points", self.index as f64 + 1.0, 0.0, MAX_SPAWN_POINTS as f64)?;
        let length = points.len().max(self.index + 1);
        points.try_reserve(length - points.len()).map_err(|_| Error::OutOfMemory)?;
        points.resize(length, Zeroable::zeroed());
        if let Some(axis) = ["x", "y"].iter().position(|key| *key == self.key) {
            points[self.index][axis] = self.value(Kind::Real) as f32;
        }
        Ok(())
    }
}

/// Replaces the system's extras and spawn points, unless an entry is unusable.
pub(crate) fn load_extras<'a>(system: &mut System, entries: impl Iterator<Item = Entry<'a>>) -> Result<()> {
    let (mut extras, mut points) = (Extras::default(), Vec::new());
    for entry in entries {
        let e = &mut extras;
        match entry.list {
            "" => entry.apply(e),
            "qsColorStops" => entry.apply_to_item(&mut e.color_stops, &mut e.color_stop_count, "color_stop_count"),
            "qsSizeStops" => entry.apply_to_item(&mut e.size_stops, &mut e.size_stop_count, "size_stop_count"),
            "qsBursts" => entry.apply_to_item(&mut e.bursts, &mut e.burst_count, "burst_count"),
            "qsAttractors" => entry.apply_to_item(&mut e.attractors, &mut e.attractor_count, "attractor_count"),
            "qsSpawnPoints" => entry.apply_to_point(&mut points),
            _ => Ok(()),
        }?;
    }
    extras.validate()?;
    system.set_spawn_points(&points)?;
    system.set_extras(&extras)
}
