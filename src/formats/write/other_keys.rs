//! Keys that no setting uses may matter to an editor or another engine, so they stay if the format does.

use std::io::{self, Cursor};
use std::ops::RangeInclusive;

use super::{Conversion, fits_in_xml};
use crate::formats::Effect;
use crate::formats::error::quoted;
use crate::formats::layers::LAYERS_KEY;
use crate::formats::source::BinaryPlist;
use crate::formats::value::Value;

/// A file can hold integers of this size, but they lose their last digits as they are read.
const ROUNDED_INTEGERS: RangeInclusive<f64> = (1_u64 << f64::MANTISSA_DIGITS) as f64..=u64::MAX as f64;
const MOST_NAMED: usize = 20;

impl Conversion {
    pub(super) fn take_other_keys(&mut self, source: &Effect) {
        let binary = source.source.binary_plist.as_ref().and_then(|(file, number)| dictionary_of(file, *number));
        let mut dropped = Vec::new();
        for (key, value) in &source.source.other_keys {
            if !self.target.is_format_of(source) || key.is_empty() || !key.chars().all(fits_in_xml) {
                dropped.push(key);
            } else if is_simple(value) {
                self.effect.source.other_keys.push((key.clone(), value.clone()));
            } else if let Some(nested) = nested_value(key, value, binary) {
                self.nested_keys.insert(key.clone(), nested);
            } else {
                dropped.push(key);
            }
        }

        let mut names: Vec<_> = dropped.iter().take(MOST_NAMED).map(|key| quoted(key)).collect();
        if dropped.len() > MOST_NAMED {
            names.push(format!("and {} more", dropped.len() - MOST_NAMED));
        }
        if !names.is_empty() {
            self.notes.push(format!("these keys are left out: {}", names.join(", ")));
        }
    }
}

fn dictionary_of(file: &BinaryPlist, layer: usize) -> Option<&plist::Dictionary> {
    let top = file.tree.get_or_init(|| plist::Value::from_reader(Cursor::new(&file.bytes)).ok()).as_ref()?;
    match layer.checked_sub(1) {
        None => top.as_dictionary(),
        Some(index) => top.as_dictionary()?.get(LAYERS_KEY)?.as_array()?.get(index)?.as_dictionary(),
    }
}

fn is_simple(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.is_finite() && !ROUNDED_INTEGERS.contains(&number.abs()),
        Value::Flag(_) => true,
        Value::Text(text) => text.chars().all(|character| fits_in_xml(character) || "\t\n".contains(character)),
        Value::Bytes(_) | Value::Markup(_) | Value::Other => false,
    }
}

/// A plist's dictionary, array, date or data, if XML can hold it.
fn nested_value(key: &str, value: &Value, binary: Option<&plist::Dictionary>) -> Option<plist::Value> {
    let nested = match value {
        Value::Markup(markup) => plist::Value::from_reader_xml(markup.as_bytes()).ok()?,
        Value::Bytes(_) | Value::Other => binary?.get(key)?.clone(),
        _ => return None,
    };
    nested.to_writer_xml(io::sink()).is_ok().then_some(nested)
}
