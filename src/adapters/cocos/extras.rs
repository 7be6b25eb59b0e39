//! Extras from the dictionary that the engine has already parsed a plist into.

use crate::config::extra_keys::{Entry, KeyedExtras, Refusal};
use crate::{Error, Result, System};

/// Returns whether the key is one of ours.
pub(crate) fn take_entry(keyed: &mut KeyedExtras, entry: &Entry) -> Result<bool> {
    match keyed.take(entry) {
        Ok(()) => Ok(true),
        Err(Refusal::UnknownKey) => Ok(false),
        Err(Refusal::Value(_, error)) => Err(error),
        Err(Refusal::TooMany(list, most)) => {
            let value = entry.item.map_or(0.0, |(_, index)| index as f64 + 1.0);
            Err(Error::OutOfRange { field: list.count_name(), value, min: 0.0, max: most as f64 })
        }
    }
}

/// Replaces the system's extras and spawn points, unless they are unusable.
pub(crate) fn load_extras(system: &mut System, keyed: &KeyedExtras) -> Result<()> {
    keyed.extras.validate()?;
    system.set_spawn_points(&keyed.spawn_points)?;
    system.set_extras(&keyed.extras)
}
