//! The keys that start with "qs", and what to say when one is wrong.

use crate::config::extra_keys::{Entry, KeyedExtras, List, Refusal};
use crate::config::{Kind, Settings};
use crate::formats::Effect;
use crate::formats::error::{FileError, FileErrorKind, Result, quoted};
use crate::formats::value::Value;
use crate::{Error, Extras, Shape};

/// In any letter case, so that a slip there is noticed.
#[inline]
pub(super) fn is_meant_as_extra(key: &str) -> bool {
    matches!(key.as_bytes(), [b'q' | b'Q', b's' | b'S', ..])
}

/// A key as messages name it.
pub(super) fn place(item: Option<(List, usize)>, key: &str) -> String {
    item.map_or_else(|| key.into(), |(list, index)| format!("{key} in item {} of {}", index + 1, list.key()))
}

pub(super) fn not_a_list(list: List) -> FileError {
    FileError::invalid(format_args!("{} must be an array of dictionaries", list.key()))
}

/// Takes one value, and tells whether its key is known.
pub(super) fn take(keyed: &mut KeyedExtras, item: Option<(List, usize)>, key: &str, value: &Value) -> Result<bool> {
    if let (None, Some(list)) = (item, List::with_key(key)) {
        return Err(not_a_list(list));
    }
    let text = if let Value::Text(text) = value { Some(&**text) } else { None };
    let number = value.number().unwrap_or(f64::NAN);
    let wanted = match keyed.take(&Entry { item, key, number, text }) {
        Ok(()) => return Ok(true),
        Err(Refusal::UnknownKey) => return Ok(false),
        Err(Refusal::TooMany(list, most)) => {
            return Err(FileError::invalid(format_args!("{} has more items than the limit of {most}", list.key())));
        }
        Err(Refusal::Value(Kind::Choice(names), _)) => format!("one of {}", names.join(", ")),
        Err(Refusal::Value(Kind::Flag, _)) => "true or false".into(),
        Err(Refusal::Value(_, Error::OutOfRange { min, max, .. })) => format!("a number from {min} to {max}"),
        Err(Refusal::Value(_, error)) => return Err(FileError::new(FileErrorKind::OutOfMemory, error)),
    };
    let shown = match value {
        Value::Text(text) => quoted(text),
        Value::Number(number) => format!("{number:?}"),
        Value::Flag(flag) => flag.to_string(),
        Value::Bytes(_) | Value::Markup(_) | Value::Other => "neither a number nor text".into(),
    };
    Err(FileError::invalid(format_args!("{} is {shown}, but must be {wanted}", place(item, key))))
}

/// Checks the extras against each other, and hands them to the effect.
pub(super) fn finish(keyed: KeyedExtras, effect: &mut Effect) -> Result<()> {
    keyed.extras.validate().map_err(|error| {
        FileError::invalid(error.to_string().split(' ').map(key_of_field).collect::<Vec<_>>().join(" "))
    })?;
    if keyed.extras.shape == Shape::Points && keyed.spawn_points.is_empty() {
        effect.value_warnings.push("qsShape is points, but the file has no qsSpawnPoints".into());
    }
    if let Some(rate) = keyed.emission_rate {
        (effect.config.emission_rate, effect.source.states_rate) = (rate, true);
    }
    (effect.extras, effect.spawn_points) = (keyed.extras, keyed.spawn_points);
    Ok(())
}

/// Any other word stays as it is.
fn key_of_field(word: &str) -> &str {
    match word {
        "color_stops" => List::ColorStops.key(),
        "size_stops" => List::SizeStops.key(),
        _ => {
            let setting = Extras::TABLE.iter().find(|setting| setting.field == word);
            setting.and_then(|setting| setting.plist_keys.first()).map_or(word, |key| key)
        }
    }
}
