//! Extras from the dictionary that the engine has already parsed a plist into.

use std::fmt;

use crate::config::Kind;
use crate::config::extra_keys::{Entry, KeyedExtras, NAME_KEY, Refusal};
use crate::{Error, System};

/// Why an entry is unusable.
pub(crate) enum EntryFault<'a> {
    /// Its text stands for no value of this kind.
    Text {
        key: &'a str,
        text: &'a str,
        kind: Kind,
    },
    Value(Error),
}

impl fmt::Display for EntryFault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (key, text, kind) = match self {
            Self::Text { key, text, kind } => (key, text, kind),
            Self::Value(error) => return error.fmt(f),
        };
        write!(f, "{key} is \"{text:.40}\", but must be ")?;
        match kind {
            Kind::Choice([others @ .., last]) => {
                others.iter().try_for_each(|name| write!(f, "{name}, "))?;
                write!(f, "or {last}")
            }
            Kind::Flag => f.write_str("true or false"),
            _ => f.write_str("a number"),
        }
    }
}

/// Returns whether the key is one of ours.
pub(crate) fn judge_entry<'a>(entry: &Entry<'a>, outcome: Result<(), Refusal>) -> Result<bool, EntryFault<'a>> {
    match (outcome, entry.text) {
        (Ok(()), _) => Ok(true),
        (Err(Refusal::UnknownKey), _) => Ok(entry.item.is_none() && entry.key == NAME_KEY),
        (Err(Refusal::Value(kind, Error::OutOfRange { value, .. })), Some(text)) if value.is_nan() => {
            Err(EntryFault::Text { key: entry.key, text, kind })
        }
        (Err(Refusal::Value(_, error)), _) => Err(EntryFault::Value(error)),
        (Err(Refusal::TooMany(list, most)), _) => {
            let value = entry.item.map_or(0.0, |(_, index)| index as f64 + 1.0);
            Err(EntryFault::Value(Error::OutOfRange { field: list.count_name(), value, min: 0.0, max: most as f64 }))
        }
    }
}

/// Replaces the system's extras, features and spawn points, unless they are unusable.
pub(crate) fn load_extras(system: &mut System, keyed: &KeyedExtras) -> Result<(), Error> {
    keyed.extras.validate()?;
    system.set_features(&keyed.features)?;
    system.set_spawn_points(&keyed.spawn_points)?;
    system.set_extras(&keyed.extras)
}
