//! A file's keys and values, whatever its syntax, and the rules for reading settings out of them.

use std::borrow::Cow;

use memchr::{memchr_iter, memrchr_iter};

use super::{extras, line_breaks};
use crate::config::extra_keys::{KeyedExtras, List, parse_number};
use crate::config::{Kind, MAX_MAGNITUDE, Settings};
use crate::formats::effect::POSITION_KEYS;
use crate::formats::error::{FileError, Result, quoted};
use crate::formats::layers::NAME_KEY;
use crate::formats::source::{Respelling, SyntaxFault};
use crate::formats::texture::file_name;
use crate::formats::value::Value;
use crate::formats::{Effect, Format};
use crate::{Config, EmitterMode};

const MAX_KEYS: usize = 1 << 20;
/// Each warning costs a search for its line.
const MAX_UNKNOWN_EXTRAS: usize = 20;

/// Gives a format's key for a plist key, and how many of its units make one of the plist's.
pub(super) type Naming<'a> = &'a dyn Fn(&'static str) -> Option<(&'static str, f64)>;

struct Field<'a> {
    key: Cow<'a, str>,
    value: Value<'a>,
    offset: usize,
    taken: bool,
}

#[derive(Default)]
pub(super) struct Fields<'a> {
    fields: Vec<Field<'a>>,
    /// Each field's `fingerprint`, so that one scan of bytes finds a key.
    fingerprints: Vec<u8>,
    /// The text that offsets point into, if the syntax gives offsets.
    text: Option<&'a str>,
    /// The offset of a layer's dictionary, and the line breaks before it.
    start: [usize; 2],
    /// The offset of the field taken last, which messages are about.
    offset: usize,
    pub(super) ignores_case: bool,
    warnings: Vec<String>,
    /// The item of a list that is being parsed. Its values go straight to `extras`, as there may be millions.
    pub(super) item: Option<(List, usize)>,
    lists: Vec<List>,
    extras: Option<Box<KeyedExtras>>,
    unknown_extras: usize,
    pub(super) respellings: Vec<Respelling>,
    pub(super) syntax_faults: Vec<SyntaxFault>,
    /// The top dictionary's layers, if it has their key.
    pub(super) layers: Option<Vec<Self>>,
    pub(super) is_later_layer: bool,
    /// The keys of the file's other dictionaries so far, which count towards the limit.
    pub(super) keys_elsewhere: usize,
}

impl<'a> Fields<'a> {
    pub(super) fn in_text(text: &'a str) -> Self {
        let (fields, fingerprints) = (Vec::with_capacity(64), Vec::with_capacity(64));
        Self { fields, fingerprints, text: Some(text), ..Self::default() }
    }

    /// Empty fields for a layer that starts at `offset` in the same file.
    pub(super) fn for_layer(&self, offset: usize) -> Self {
        let start = [offset, self.text.map_or(0, |text| line_breaks(text, 0, offset))];
        let keys_elsewhere = self.keys_elsewhere + self.key_count();
        Self { text: self.text, start, offset, is_later_layer: true, keys_elsewhere, ..Self::default() }
    }

    pub(super) fn key_count(&self) -> usize {
        self.fields.len()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: Cow<'a, str>, value: Value<'a>, offset: usize) -> Result<()> {
        if self.item.is_some() {
            self.offset = offset;
            return self.take_extra(&key, &value).map(drop);
        }
        if self.fields.len() + self.keys_elsewhere >= MAX_KEYS {
            return Err(FileError::invalid(format_args!("the file has more keys than the limit of {MAX_KEYS}")));
        }
        self.fingerprints.push(fingerprint(&key));
        self.fields.push(Field { key, value, offset, taken: false });
        Ok(())
    }

    /// Gives the list that an array under `key` is, if it is one.
    pub(super) fn start_list(&mut self, key: &str) -> Result<Option<List>> {
        let Some(list) = List::with_key(key).filter(|_| self.item.is_none()) else { return Ok(None) };
        if self.lists.contains(&list) {
            return Err(FileError::invalid(format_args!("{key} is given more than once")));
        }
        self.lists.push(list);
        Ok(Some(list))
    }

    /// Tells whether the key is known.
    #[inline(never)]
    fn take_extra(&mut self, key: &str, value: &Value) -> Result<bool> {
        let is_known = extras::take(self.extras.get_or_insert_default(), self.item, key, value)
            .map_err(|error| FileError::new(error.kind, self.with_line(error.to_string())))?;
        if !is_known {
            self.warn_of_extra(key, "is no key that quadspark knows, and is ignored");
        }
        Ok(is_known)
    }

    fn warn_of_extra(&mut self, key: &str, trouble: &str) {
        self.unknown_extras += 1;
        if self.unknown_extras <= MAX_UNKNOWN_EXTRAS {
            self.warn(format!("{} {trouble}", extras::place(self.item, &quoted(key))));
        }
    }

    fn read_extras(&mut self, effect: &mut Effect) -> Result<()> {
        // From the end, since the last of a repeated key counts.
        for index in (0..self.fields.len()).rev() {
            let field = &self.fields[index];
            if field.taken || !extras::is_meant_as_extra(&field.key) {
                continue;
            }
            let (key, value) = (field.key.clone(), field.value.clone());
            self.offset = field.offset;
            if effect.format != Format::Plist {
                self.warn_of_extra(&key, "is ignored, since only a plist holds extras");
            } else if key == NAME_KEY {
                effect.name = self.text(NAME_KEY).unwrap_or_default().into_owned();
            } else if self.take_extra(&key, &value)? {
                self.take(&key);
            }
        }
        Ok(())
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.peek(key).is_some()
    }

    /// A key's value, which stays among the keys that no setting uses.
    pub(super) fn peek(&self, key: &str) -> Option<&Value<'a>> {
        let mut alike = memrchr_iter(fingerprint(key), &self.fingerprints).map(|index| &self.fields[index]);
        alike.find(|field| field.is(key, self.ignores_case)).map(|field| &field.value)
    }

    /// Removes a key's value. If the key is repeated the last one counts, as in the engines.
    #[inline(always)]
    pub(super) fn take(&mut self, key: &str) -> Option<Value<'a>> {
        let (mut found, mut conflicts) = (None, false);
        for index in memchr_iter(fingerprint(key), &self.fingerprints) {
            let field = &mut self.fields[index];
            if !field.is(key, self.ignores_case) {
                continue;
            }
            let value = std::mem::replace(&mut field.value, Value::Other);
            conflicts |= found.is_some_and(|earlier| earlier != value);
            (found, field.taken, self.offset) = (Some(value), true, field.offset);
        }
        if conflicts {
            self.warn(format!("{key} is given more than once, and the last value is used"));
        }
        found
    }

    pub(super) fn text(&mut self, key: &str) -> Option<Cow<'a, str>> {
        match self.take(key)? {
            Value::Text(text) => Some(text),
            _ => {
                self.warn(format!("{key} is not text, and is ignored"));
                None
            }
        }
    }

    pub(super) fn number(&mut self, key: &str) -> Option<f64> {
        self.number_of_kind(key, Kind::Real, true)
    }

    /// What is no number is read as cocos2d-x reads it, with a warning if it `matters`.
    fn number_of_kind(&mut self, key: &str, kind: Kind, matters: bool) -> Option<f64> {
        let Some(value) = self.take(key) else {
            if matters && let Some(field) = self.fields.iter().find(|field| !field.taken && field.is_misshapen(key)) {
                let message = format!("{key} is missing, and {} cannot stand for it", quoted(&field.key));
                self.offset = field.offset;
                self.warn(message);
            }
            return None;
        };
        let (number, shown) = match (value.number(), &value) {
            (Some(number), _) if kind == Kind::Flag => return Some(f64::from(number != 0.0)),
            (Some(number), _) => return Some(number),
            (None, Value::Text(text)) if kind == Kind::Flag => match text.trim().parse::<bool>() {
                Ok(flag) => return Some(flag.into()),
                Err(_) => (1.0, quoted(text)),
            },
            (None, Value::Text(text)) => (leading_number(text), quoted(text)),
            (None, Value::Number(_)) => (0.0, "NaN".into()),
            (None, _) => (0.0, "a null or a list".into()),
        };
        if matters {
            self.warn(format!("{key} is {shown}, which is not a number; it is read as {number}"));
        }
        Some(number)
    }

    /// Fills in each setting that the file has. `mode` gives the emitter mode from the settings read so far.
    pub(super) fn read_settings<T: Settings>(
        &mut self,
        settings: &mut T,
        naming: Naming,
        mode: impl Fn(&T) -> EmitterMode,
    ) -> Result<()> {
        for setting in T::TABLE {
            let matters = setting.mode.is_none_or(|only| only == mode(settings));
            for (component, plist_key) in setting.plist_keys.iter().enumerate() {
                let Some((key, scale)) = naming(plist_key) else { continue };
                let Some(number) = self.number_of_kind(key, setting.kind, matters) else { continue };
                if setting.set(settings, component, number / scale).is_err() && matters {
                    return Err(self.out_of_range(key, number, setting.min * scale, setting.max * scale));
                }
            }
        }
        Ok(())
    }

    /// Reads what every format has: the settings and the emitter's position.
    pub(super) fn read_emitter(&mut self, effect: &mut Effect, naming: Naming) -> Result<()> {
        self.read_settings(&mut effect.config, naming, |config: &Config| config.emitter_mode)?;
        for (coordinate, (key, _)) in effect.node_position.iter_mut().zip(POSITION_KEYS.into_iter().flat_map(naming)) {
            let number = self.number(key).unwrap_or(0.0);
            if number.abs() > MAX_MAGNITUDE {
                return Err(self.out_of_range(key, number, -MAX_MAGNITUDE, MAX_MAGNITUDE));
            }
            *coordinate = number as f32;
        }
        Ok(())
    }

    pub(super) fn read_texture_name(&mut self, key: &str, effect: &mut Effect) {
        let path = self.text(key).unwrap_or_default();
        (effect.texture_name, effect.source.texture_path) = (file_name(&path).into(), path.into_owned());
    }

    /// Hands the extras, the warnings and the keys that were never taken over to the effect.
    pub(super) fn finish(mut self, effect: &mut Effect) -> Result<()> {
        self.read_extras(effect)?;
        let untaken = self.fields.into_iter().filter(|field| !field.taken);
        (effect.source.respellings, effect.source.syntax_faults) = (self.respellings, self.syntax_faults);
        effect.source.other_keys = untaken.map(|field| (field.key.into_owned(), field.value.into_owned())).collect();
        effect.value_warnings = self.warnings;
        self.extras.map_or(Ok(()), |keyed| extras::finish(*keyed, effect))
    }

    pub(super) fn not_an_effect(&self, reason: &str) -> FileError {
        let is_sprite_sheet = self.fields.iter().any(|field| field.key.split('.').next() == Some("frames"));
        FileError::not_an_effect(if is_sprite_sheet { "it is a sprite sheet" } else { reason })
    }

    /// Adds a warning about the field taken last.
    #[cold]
    pub(super) fn warn(&mut self, message: String) {
        self.warnings.push(self.with_line(message));
    }

    fn out_of_range(&self, key: &str, number: f64, min: f64, max: f64) -> FileError {
        let number = if number.abs() < 1e15 { number.to_string() } else { format!("{number:e}") };
        FileError::invalid(self.with_line(format!("{key} is {number}, but must be from {min} to {max}")))
    }

    fn with_line(&self, message: String) -> String {
        match self.text {
            Some(text) => {
                format!("line {}: {message}", 1 + self.start[1] + line_breaks(text, self.start[0], self.offset))
            }
            None => message,
        }
    }
}

impl Field<'_> {
    #[inline]
    fn is(&self, key: &str, ignores_case: bool) -> bool {
        self.key == key || ignores_case && self.key.eq_ignore_ascii_case(key)
    }

    /// Whether it was surely meant for `key`: one value where parts belong, parts where one belongs, or another case.
    fn is_misshapen(&self, key: &str) -> bool {
        let own = &*self.key;
        let (shorter, longer) = if own.len() < key.len() { (own, key) } else { (key, own) };
        longer.split_at_checked(shorter.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(shorter)
                && (rest.starts_with('.') || ["", "x", "y", "Red", "Green", "Blue", "Alpha"].contains(&rest))
        })
    }
}

/// A byte that is the same for a key in any letter case, and seldom the same for two keys.
#[inline]
fn fingerprint(key: &str) -> u8 {
    let [first, .., last] = *key.as_bytes() else { return 0 };
    (key.len() as u8).wrapping_mul(37) ^ (first & 0x1f) << 3 ^ last & 0x1f
}

/// The number that text starts with, or 0, as C's `atof` gives it.
fn leading_number(text: &str) -> f64 {
    let text = text.trim_start();
    let numeric = text.bytes().take(64).take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
    (1..=numeric).rev().find_map(|end| parse_number(&text[..end])).unwrap_or(0.0) + 0.0
}
