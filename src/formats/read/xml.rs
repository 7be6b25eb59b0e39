//! XML plists and `.pex` files, in one pass that is as forgiving as the engines' own.

use std::borrow::Cow;
use std::fmt::Display;
use std::mem::{discriminant, take};

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::extras::not_a_list;
use super::{Fields, check_nesting, line_at};
use crate::config::extra_keys::{List, parse_number};
use crate::formats::Format;
use crate::formats::error::{FileError, Result, quoted};
use crate::formats::layers::LAYERS_KEY;
use crate::formats::source::{Respelling, SyntaxFault};
use crate::formats::value::Value;

/// No `.pex` setting has a longer name. Each attribute's key repeats the name, so this bounds memory.
const MAX_PEX_NAME: usize = 64;

pub(super) fn parse(text: &str) -> Result<(Fields<'_>, Format)> {
    let mut parser = Parser {
        reader: Reader::from_str(text),
        text,
        depth: 0,
        wrappers: 0,
        bypassed: 0,
        fields: Fields::in_text(text),
    };
    let config = parser.reader.config_mut();
    config.allow_dangling_amp = true;
    config.expand_empty_elements = true;

    let root = parser.child()?.ok_or_else(|| FileError::not_an_effect("it has no XML element"))?;
    let format = match root.name().0 {
        "dict" => parser.dictionary().map(|()| Format::Plist),
        "plist" => parser.plist().map(|()| Format::Plist),
        name if name.eq_ignore_ascii_case("particleEmitterConfig") => parser.pex().map(|()| Format::Pex),
        name => Err(FileError::not_an_effect(format_args!("it is XML whose root element is {}", quoted(name)))),
    }?;
    // Whatever follows the root element is never read: real files have junk there.
    Ok((parser.fields, format))
}

struct Parser<'a> {
    reader: Reader<&'a [u8]>,
    text: &'a str,
    depth: usize,
    /// 1 inside `<plist>`, which is no level of the data.
    wrappers: usize,
    /// The bytes taken from under the library, which its positions leave out.
    bypassed: usize,
    fields: Fields<'a>,
}

impl<'a> Parser<'a> {
    fn plist(&mut self) -> Result<()> {
        self.wrappers = 1;
        if self.child()?.is_none_or(|element| element.name().0 != "dict") {
            return Err(FileError::not_an_effect("it is a plist that holds no dictionary"));
        }
        self.dictionary()?;
        self.skip()
    }

    fn dictionary(&mut self) -> Result<()> {
        let mut key = None;
        loop {
            if key.is_none() {
                self.plain_entries()?;
            }
            let Some(element) = self.child()? else { break };
            let offset = self.offset();
            let value = match element.name().0 {
                "key" => {
                    if let Some(unanswered) = key.replace(self.content()?) {
                        self.fields.push(unanswered, Value::Other, offset)?;
                    }
                    continue;
                }
                "real" => number(self.content()?),
                "integer" => self.integer(key.as_deref())?,
                "string" => Value::Text(self.content()?),
                "data" if key.as_deref() == Some("textureImageData") => {
                    self.note(SyntaxFault::ImageAsData);
                    Value::Text(self.content()?)
                }
                name @ ("true" | "false") => self.skip().map(|()| Value::Flag(name == "true"))?,
                "array" if self.fields.start_layers(key.as_deref().unwrap_or_default())? => {
                    key = None;
                    self.layers()?;
                    continue;
                }
                "array" => match self.fields.start_list(key.as_deref().unwrap_or_default())? {
                    Some(list) => {
                        key = None;
                        self.list(list)?;
                        continue;
                    }
                    None => self.markup("array")?,
                },
                name => self.markup(name)?,
            };
            if let Some(key) = key.take() {
                self.fields.push(key, value, offset)?;
            }
        }
        key.map_or(Ok(()), |unanswered| self.fields.push(unanswered, Value::Other, self.offset()))
    }

    /// Keeps any decimals, and notes that cocos2d-x stops reading at them.
    fn integer(&mut self, key: Option<&str>) -> Result<Value<'a>> {
        let text = self.content()?;
        let digits = text.trim().split(['.', 'e', 'E']).next().and_then(parse_number).unwrap_or(0.0);
        let value = number(text);
        if let (Value::Number(number), Some(key), None) = (&value, key, self.fields.item)
            && *number != digits
        {
            self.note(SyntaxFault::Decimals(key.into()));
            self.fields.respellings.push(Respelling { key: key.into(), read: *number as f32, written: digits as f32 });
        }
        Ok(value)
    }

    /// Keeps the first fault of each kind.
    fn note(&mut self, fault: SyntaxFault) {
        if self.fields.syntax_faults.iter().all(|known| discriminant(known) != discriminant(&fault)) {
            self.fields.syntax_faults.push(fault);
        }
    }

    /// Leaves the current element, and gives it as it stands in the file.
    fn markup(&mut self, name: &str) -> Result<Value<'a>> {
        let start = self.offset();
        self.skip()?;
        Ok(Value::Markup(match &self.text[start..self.offset()] {
            "" => format!("<{name}/>"),
            rest => format!("<{name}>{rest}"),
        }))
    }

    fn list(&mut self, list: List) -> Result<()> {
        let mut index = 0;
        while self.enter_item(list.key())? {
            self.fields.item = Some((list, index));
            self.dictionary()?;
            index += 1;
        }
        self.fields.item = None;
        Ok(())
    }

    fn layers(&mut self) -> Result<()> {
        let mut top = take(&mut self.fields);
        while self.enter_item(LAYERS_KEY)? {
            top.add_layer(self.offset(), |layer| {
                self.fields = layer;
                self.dictionary().map(|()| take(&mut self.fields))
            })?;
        }
        self.fields = top;
        Ok(())
    }

    /// Enters the next dictionary of the array under `key`, or leaves the array.
    fn enter_item(&mut self, key: &str) -> Result<bool> {
        match self.child()? {
            Some(element) if element.name().0 != "dict" => Err(self.error(not_a_list(key))),
            element => Ok(element.is_some()),
        }
    }

    /// Takes the entries that need no parser straight from the text, which is several times faster. Nearly all are so.
    fn plain_entries(&mut self) -> Result<()> {
        let (read, mut rest) = self.text.split_at(self.offset());
        // After an empty element the library may still owe its end.
        while !read.ends_with("/>")
            && let Some((key, value, after)) = plain_entry(rest)
        {
            rest = after;
            self.fields.push(key.into(), value, self.text.len() - rest.len())?;
        }
        self.bypassed += self.text.len() - read.len() - rest.len();
        *self.reader.get_mut() = rest.as_bytes();
        Ok(())
    }

    /// An element's name joined to an attribute's is the plist key: `<gravity x>` holds `gravityx`.
    fn pex(&mut self) -> Result<()> {
        self.fields.ignores_case = true;
        while let Some(element) = self.child()? {
            let name = element.name().0;
            let name = &name[..name.floor_char_boundary(MAX_PEX_NAME)];
            if element.attributes_raw().trim().is_empty() {
                self.fields.push(name.to_owned().into(), Value::Other, self.offset())?;
            }
            for attribute in element.attributes().with_checks(false) {
                let attribute = attribute.map_err(|error| self.error(error))?;
                let suffix = if attribute.key.0.eq_ignore_ascii_case("value") { "" } else { attribute.key.0 };
                // A bare ampersand is taken as it stands.
                let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value);
                let value = Value::Text(value.into_owned().into());
                self.fields.push([name, suffix].concat().into(), value, self.offset())?;
            }
            self.skip()?;
        }
        Ok(())
    }

    /// Enters the current element's next child, or leaves the element if it has no more.
    fn child(&mut self) -> Result<Option<BytesStart<'a>>> {
        self.reader.config_mut().trim_text_start = true;
        loop {
            match self.event()? {
                Event::Start(element) => return Ok(Some(element)),
                Event::End(_) | Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// Leaves the current element.
    fn skip(&mut self) -> Result<()> {
        let depth = self.depth;
        while self.depth >= depth {
            self.child()?;
        }
        Ok(())
    }

    /// Leaves the current element, and gives its text.
    fn content(&mut self) -> Result<Cow<'a, str>> {
        self.reader.config_mut().trim_text_start = false;
        let mut content = Cow::Borrowed("");
        loop {
            match self.event()? {
                Event::Text(text) => content += text.into_inner(),
                Event::CData(text) => {
                    self.note(SyntaxFault::Cdata);
                    content += text.into_inner();
                }
                Event::GeneralRef(name) => match (name.resolve_char_ref(), resolve_xml_entity(&name)) {
                    (Ok(Some(character)), _) => content.to_mut().push(character),
                    (_, Some(text)) => content += text,
                    _ => content.to_mut().extend(["&", &name, ";"]),
                },
                Event::Start(_) => return Err(self.error("a key or value is not closed")),
                Event::End(_) => return Ok(content),
                _ => {}
            }
        }
    }

    #[inline]
    fn event(&mut self) -> Result<Event<'a>> {
        let event = match self.reader.read_event() {
            Ok(Event::Eof) if self.depth > 0 => return Err(self.error("the file is truncated")),
            // Each syntax error is a tag, comment or the like that is still open at the end of the file.
            Err(quick_xml::Error::Syntax(error)) => {
                let line = line_at(self.text, self.bypassed + self.reader.error_position() as usize);
                return Err(FileError::invalid(format_args!("the file is truncated or damaged: {error}")).about(line));
            }
            event => event.map_err(|error| self.error(error))?,
        };
        match event {
            Event::Start(_) => {
                self.depth += 1;
                check_nesting(self.depth - self.wrappers).map_err(|error| self.error(error))?;
            }
            Event::End(_) => self.depth -= 1,
            _ => {}
        }
        Ok(event)
    }

    fn offset(&self) -> usize {
        self.text.floor_char_boundary(self.text.len() - self.reader.get_ref().len())
    }

    #[cold]
    fn error(&self, cause: impl Display) -> FileError {
        // The library's messages quote names from the file, of any length.
        let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(200).collect();
        FileError::invalid(cause).about(line_at(self.text, self.offset()))
    }
}

fn number(text: Cow<'_, str>) -> Value<'_> {
    let text = Value::Text(text);
    text.number().map_or(text, Value::Number)
}

/// Splits a key and a number or string off the text, if there is no markup inside or between them.
#[inline]
fn plain_entry(text: &str) -> Option<(&str, Value<'_>, &str)> {
    let (key, rest) = plain_element(text, "<key>", "</key>")?;
    let is_whole = |(text, _): &(&str, _)| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let integer = || plain_element(rest, "<integer>", "</integer>").filter(is_whole);
    match plain_element(rest, "<real>", "</real>").or_else(integer) {
        Some((text, rest)) => Some((key, number(text.into()), rest)),
        None => plain_element(rest, "<string>", "</string>").map(|(text, rest)| (key, Value::Text(text.into()), rest)),
    }
}

#[inline(always)]
fn plain_element<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, &'a str)> {
    let inside = text.trim_ascii_start().strip_prefix(open)?;
    let (content, rest) = inside.split_at(memchr::memchr2(b'<', b'&', inside.as_bytes())?);
    Some((content, rest.strip_prefix(close)?))
}
