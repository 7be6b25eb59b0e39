//! The keys that start with "qs", and what to say when one is wrong.

use crate::config::extra_keys::{Entry, KeyedExtras, List, Refusal};
use crate::config::{Kind, ListInfo, Settings, ShortList, Visitor};
use crate::formats::Effect;
use crate::formats::error::{FileError, FileErrorKind, Result, quoted};
use crate::formats::layers::LAYERS_KEY;
use crate::formats::value::Value;
use crate::{Config, Error, Extras, FeatureSettings, Shape};

/// In any letter case, so that a slip there is noticed.
#[inline]
pub(super) fn is_meant_as_extra(key: &str) -> bool {
    matches!(key.as_bytes(), [b'q' | b'Q', b's' | b'S', ..])
}

/// A key as messages name it.
pub(super) fn place(item: Option<(List, usize)>, key: &str) -> String {
    item.map_or_else(|| key.into(), |(list, index)| format!("{key} in item {} of {}", index + 1, list.key()))
}

pub(super) fn not_a_list(key: &str) -> FileError {
    FileError::invalid(format_args!("{key} must be an array of dictionaries"))
}

/// Takes one value, and tells whether its key is known.
pub(super) fn take(keyed: &mut KeyedExtras, item: Option<(List, usize)>, key: &str, value: &Value) -> Result<bool> {
    if item.is_none() && (key == LAYERS_KEY || List::with_key(key).is_some()) {
        return Err(not_a_list(key));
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
    keyed
        .extras
        .validate()
        .and(keyed.features.validate())
        .map_err(|error| FileError::invalid(with_plist_keys(error)))?;
    if keyed.extras.shape == Shape::Points && keyed.spawn_points.is_empty() {
        effect.value_warnings.push("qsShape is points, but the file has no qsSpawnPoints".into());
    }
    if let Some(rate) = keyed.emission_rate {
        (effect.config.emission_rate, effect.source.states_rate) = (rate, true);
    }
    (effect.extras, effect.features, effect.spawn_points) = (keyed.extras, keyed.features, keyed.spawn_points);
    Ok(())
}

/// The kernel's message, with plist keys in place of the fields that it names.
pub(in crate::formats) fn with_plist_keys(error: Error) -> String {
    let message = error.to_string();
    // After the first word, a field with a plain word for its name cannot be told from that word.
    let words = message.split(' ').enumerate();
    let words = words.map(|(index, word)| if index == 0 || word.contains('_') { key_of_field(word) } else { word });
    words.collect::<Vec<_>>().join(" ")
}

/// Any other word stays as it is.
fn key_of_field(field: &str) -> &str {
    let key = match field {
        "color_stops" => Some(List::ColorStops.key()),
        "size_stops" => Some(List::SizeStops.key()),
        "layers" => Some(LAYERS_KEY),
        _ => key_in::<Extras>(field).or(key_in::<Config>(field)),
    };
    let mut search = KeySearch { field, key };
    FeatureSettings::default().visit(&mut search);
    search.key.unwrap_or(field)
}

fn key_in<T: Settings>(field: &str) -> Option<&'static str> {
    T::TABLE.iter().find(|setting| setting.field == field)?.plist_keys.first().copied()
}

struct KeySearch<'a> {
    field: &'a str,
    key: Option<&'static str>,
}

impl Visitor for KeySearch<'_> {
    fn settings<T: Settings>(&mut self, _: &str, _: &mut T) {
        self.key = self.key.or(key_in::<T>(self.field));
    }

    fn list<T: Default, const N: usize>(&mut self, _: &str, info: ListInfo<T>, _: &mut ShortList<T, N>) {
        self.key = self.key.or((info.field == self.field).then_some(info.key));
    }
}
