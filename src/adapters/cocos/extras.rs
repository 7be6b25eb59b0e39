//! Extras from the dictionary that the engine has already parsed a plist into.

use crate::config::extra_keys::{Entry, KeyedExtras, Refusal};
use crate::{Error, Result, System};

/// Replaces the system's extras and spawn points, unless an entry is unusable.
pub(crate) fn load_extras<'a>(system: &mut System, entries: impl Iterator<Item = Entry<'a>>) -> Result<()> {
    let mut keyed = KeyedExtras::default();
    for entry in entries {
        match keyed.take(&entry) {
            Ok(()) | Err(Refusal::UnknownKey) => {}
            Err(Refusal::Value(_, error)) => return Err(error),
            Err(Refusal::TooMany(list, most)) => {
                let value = entry.item.map_or(0.0, |(_, index)| index as f64 + 1.0);
                return Err(Error::OutOfRange { field: list.count_name(), value, min: 0.0, max: most as f64 });
            }
        }
    }
    keyed.extras.validate()?;
    system.set_spawn_points(&keyed.spawn_points)?;
    system.set_extras(&keyed.extras)
}
