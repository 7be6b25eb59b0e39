//! JSON, flattened as it is parsed: `{"gravity": {"x": 1}}` holds the key `gravity.x`. Deeper values are skipped.

use std::borrow::Cow;
use std::fmt;

use serde_core::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{Fields, check_nesting};
use crate::formats::egret_keys::is_egret_key;
use crate::formats::error::{FileError, Result, quoted};
use crate::formats::value::Value;

/// No object of settings has a longer name. Each member's key repeats the name, so this bounds memory.
const MAX_GROUP_NAME: usize = 64;

pub(super) fn parse(text: &str) -> Result<Fields<'_>> {
    let mut fields = Fields::default();
    let mut parser = serde_json::Deserializer::from_str(text);
    let root = Node { fields: &mut fields, depth: 1, prefix: Some("") };
    root.deserialize(&mut parser).and_then(|_| parser.end()).map_err(|error| {
        if error.is_eof() {
            return FileError::invalid(format_args!("the file is truncated: {error}"));
        }
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let around = line[line.floor_char_boundary(error.column().saturating_sub(40))..].trim();
        FileError::invalid(format_args!("the JSON cannot be read: {error}, in {}", quoted(around)))
    })?;
    Ok(fields)
}

/// Reads one value. It gives nothing for an object whose members became fields.
struct Node<'a, 'text> {
    fields: &'a mut Fields<'text>,
    depth: usize,
    /// What to put before its members' keys, if they are to be fields.
    prefix: Option<&'a str>,
}

impl<'text> Node<'_, 'text> {
    fn child<'a>(&'a mut self, prefix: Option<&'a str>) -> Node<'a, 'text> {
        Node { fields: self.fields, depth: self.depth + 1, prefix }
    }
}

impl<'text> DeserializeSeed<'text> for Node<'_, 'text> {
    type Value = Option<Value<'text>>;

    fn deserialize<D: Deserializer<'text>>(self, parser: D) -> std::result::Result<Self::Value, D::Error> {
        parser.deserialize_any(self)
    }
}

type Visited<'text, E> = std::result::Result<Option<Value<'text>>, E>;

impl<'text> Visitor<'text> for Node<'_, 'text> {
    type Value = Option<Value<'text>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Visited<'text, E> {
        Ok(Some(Value::Other))
    }

    fn visit_bool<E>(self, flag: bool) -> Visited<'text, E> {
        Ok(Some(Value::Flag(flag)))
    }

    fn visit_i64<E>(self, number: i64) -> Visited<'text, E> {
        Ok(Some(Value::Number(number as f64)))
    }

    fn visit_u64<E>(self, number: u64) -> Visited<'text, E> {
        Ok(Some(Value::Number(number as f64)))
    }

    fn visit_f64<E>(self, number: f64) -> Visited<'text, E> {
        Ok(Some(Value::Number(number)))
    }

    fn visit_borrowed_str<E>(self, text: &'text str) -> Visited<'text, E> {
        Ok(Some(Value::Text(text.into())))
    }

    fn visit_str<E>(self, text: &str) -> Visited<'text, E> {
        Ok(Some(Value::Text(Cow::Owned(text.into()))))
    }

    fn visit_seq<A: SeqAccess<'text>>(mut self, mut items: A) -> Visited<'text, A::Error> {
        check_nesting(self.depth).map_err(A::Error::custom)?;
        while items.next_element_seed(self.child(None))?.is_some() {}
        Ok(Some(Value::Other))
    }

    fn visit_map<A: MapAccess<'text>>(mut self, mut members: A) -> Visited<'text, A::Error> {
        check_nesting(self.depth).map_err(A::Error::custom)?;
        let (is_root, mut is_empty) = (self.depth == 1, true);
        while let Some(Some(Value::Text(key))) = members.next_key_seed(self.child(None))? {
            let has_own_dot = is_root && key.contains('.');
            let group = (is_root && !has_own_dot && key.len() <= MAX_GROUP_NAME).then_some(&*key);
            let mut value = members.next_value_seed(self.child(group))?;
            if has_own_dot && !is_egret_key(&key) {
                // It would be written back as a member of an object.
                value = Some(Value::Other);
            }
            is_empty = false;
            if let (Some(prefix), Some(value)) = (self.prefix, value) {
                let key = if is_root { key } else { [prefix, ".", &key].concat().into() };
                self.fields.push(key, value, 0).map_err(A::Error::custom)?;
            }
        }
        Ok((self.prefix.is_none() || is_empty).then_some(Value::Other))
    }
}
