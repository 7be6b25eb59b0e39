//! Binary plists, which Xcode makes of the XML ones in an app bundle.

use std::io::Cursor;

use plist::stream::{BinaryReader, Event};

use super::extras::not_a_list;
use super::{Fields, check_nesting};
use crate::formats::error::{FileError, Result};
use crate::formats::value::Value;

/// Objects can be shared, so a small file can unfold into a huge tree. Real ones stay far below this many times
/// their size.
const MAX_EXPANSION: usize = 64;

pub(super) fn parse(bytes: &[u8]) -> Result<Fields<'static>> {
    let mut fields = Fields::default();
    let mut allowance = bytes.len().saturating_mul(MAX_EXPANSION).min(2 * super::MAX_FILE_BYTES);
    let (mut depth, mut key) = (0, None);
    // The list of extras that is open, and its items so far.
    let mut list = None;
    for event in BinaryReader::new(Cursor::new(bytes)) {
        let event = event
            .map_err(|error| FileError::invalid(format_args!("the binary plist is truncated or damaged: {error}")))?;
        if depth == 0 && !matches!(event, Event::StartDictionary(_)) {
            return Err(FileError::not_an_effect("it is a plist that holds no dictionary"));
        }
        allowance = allowance
            .checked_sub(unfolded_size(&event))
            .ok_or_else(|| FileError::invalid("the binary plist's shared objects unfold past the size limit"))?;

        let holds_keys = depth == if list.is_some() { 3 } else { 1 };
        match (&event, depth, &mut list) {
            (Event::StartArray(_), 1, _) => {
                list = fields.start_list(key.as_deref().unwrap_or_default())?.map(|list| (list, 0));
                if list.is_some() {
                    (depth, key) = (2, None);
                    continue;
                }
            }
            (Event::StartDictionary(_), 2, Some((list, count))) => {
                fields.item = Some((*list, *count));
                *count += 1;
            }
            (Event::EndCollection, 2, Some(_)) => (list, fields.item) = (None, None),
            (_, 2, Some((list, _))) => return Err(not_a_list(*list)),
            _ => {}
        }
        let value = match event {
            Event::EndCollection => {
                depth -= 1;
                continue;
            }
            Event::StartArray(_) | Event::StartDictionary(_) => {
                depth += 1;
                check_nesting(depth)?;
                Value::Other
            }
            Event::Boolean(flag) => Value::Flag(flag),
            Event::Integer(number) => Value::Number(number.as_signed().map_or(u64::MAX as f64, |whole| whole as f64)),
            Event::Real(number) => Value::Number(number),
            Event::String(text) => Value::Text(text),
            Event::Data(data) => Value::Bytes(data.into_owned()),
            _ => Value::Other,
        };
        if holds_keys {
            match (key.take(), value) {
                (Some(key), value) => fields.push(key, value, 0)?,
                (None, Value::Text(text)) => key = Some(text),
                (None, _) => return Err(FileError::invalid("the binary plist is damaged: a key is not text")),
            }
        }
    }
    Ok(fields)
}

/// The bytes that the library allocates to give an event.
fn unfolded_size(event: &Event) -> usize {
    match event {
        Event::String(text) => text.len(),
        Event::Data(data) => data.len(),
        Event::StartArray(Some(length)) => (*length as usize).saturating_mul(8),
        Event::StartDictionary(Some(length)) => (*length as usize).saturating_mul(16),
        _ => 0,
    }
}
