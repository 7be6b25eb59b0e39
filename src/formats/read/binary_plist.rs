//! Binary plists, which Xcode makes of the XML ones in an app bundle.

use std::io::Cursor;

use plist::stream::{BinaryReader, Event, OwnedEvent};

use super::extras::not_a_list;
use super::{Fields, check_nesting};
use crate::config::extra_keys::List;
use crate::formats::error::{FileError, Result};
use crate::formats::layers::LAYERS_KEY;
use crate::formats::value::Value;

/// Objects can be shared, so a small file can unfold into a huge tree. Real ones stay far below this many times
/// their size.
const MAX_EXPANSION: usize = 64;

pub(super) fn parse(bytes: &[u8]) -> Result<Fields<'static>> {
    let allowance = bytes.len().saturating_mul(MAX_EXPANSION).min(2 * super::MAX_FILE_BYTES);
    let mut parser = Parser { events: BinaryReader::new(Cursor::new(bytes)), allowance, depth: 0 };
    if !matches!(parser.event()?, Event::StartDictionary(_)) {
        return Err(FileError::not_an_effect("it is a plist that holds no dictionary"));
    }
    let mut fields = Fields::default();
    parser.dictionary(&mut fields)?;
    Ok(fields)
}

struct Parser<'a> {
    events: BinaryReader<Cursor<&'a [u8]>>,
    /// The bytes that the file may still unfold to.
    allowance: usize,
    depth: usize,
}

impl Parser<'_> {
    fn dictionary(&mut self, fields: &mut Fields<'static>) -> Result<()> {
        loop {
            let key = match self.event()? {
                Event::EndCollection => return Ok(()),
                Event::String(key) => key,
                _ => return Err(FileError::invalid("the binary plist is damaged: a key is not text")),
            };
            let value = match self.event()? {
                Event::StartArray(_) if fields.start_layers(&key)? => {
                    while self.enter_item(LAYERS_KEY)? {
                        fields.add_layer(0, |mut layer| self.dictionary(&mut layer).map(|()| layer))?;
                    }
                    continue;
                }
                Event::StartArray(_) => match fields.start_list(&key)? {
                    Some(list) => {
                        self.list(list, fields)?;
                        continue;
                    }
                    None => self.skip()?,
                },
                Event::StartDictionary(_) => self.skip()?,
                Event::Boolean(flag) => Value::Flag(flag),
                Event::Integer(number) => {
                    Value::Number(number.as_signed().map_or(u64::MAX as f64, |whole| whole as f64))
                }
                Event::Real(number) => Value::Number(number),
                Event::String(text) => Value::Text(text),
                Event::Data(data) => Value::Bytes(data.into_owned()),
                _ => Value::Other,
            };
            fields.push(key, value, 0)?;
        }
    }

    fn list(&mut self, list: List, fields: &mut Fields<'static>) -> Result<()> {
        let mut index = 0;
        while self.enter_item(list.key())? {
            fields.item = Some((list, index));
            self.dictionary(fields)?;
            index += 1;
        }
        fields.item = None;
        Ok(())
    }

    /// Enters the next dictionary of the array under `key`, or leaves the array.
    fn enter_item(&mut self, key: &str) -> Result<bool> {
        match self.event()? {
            Event::StartDictionary(_) => Ok(true),
            Event::EndCollection => Ok(false),
            _ => Err(not_a_list(key)),
        }
    }

    /// Leaves the current array or dictionary.
    fn skip(&mut self) -> Result<Value<'static>> {
        let depth = self.depth;
        while self.depth >= depth {
            self.event()?;
        }
        Ok(Value::Other)
    }

    fn event(&mut self) -> Result<OwnedEvent> {
        const DAMAGED: &str = "the binary plist is truncated or damaged";
        let event = self.events.next().ok_or_else(|| FileError::invalid(DAMAGED))?;
        let event = event.map_err(|error| FileError::invalid(error).about(DAMAGED))?;
        self.allowance = (self.allowance.checked_sub(unfolded_size(&event)))
            .ok_or_else(|| FileError::invalid("the binary plist's shared objects unfold past the size limit"))?;
        match event {
            Event::StartArray(_) | Event::StartDictionary(_) => self.depth += 1,
            Event::EndCollection => self.depth -= 1,
            _ => {}
        }
        check_nesting(self.depth).map(|()| event)
    }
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
