//! Reading goes in two steps: a syntax turns bytes into [`Fields`], and a format turns those into an [`Effect`].

mod binary_plist;
mod cocos;
mod egret;
pub(super) mod extras;
mod fields;
mod json;
mod layers;
pub(super) mod readings;
mod xml;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use fields::Fields;

use super::error::{FileError, Result};
use super::source::{BinaryPlist, SyntaxFault};
use super::value::Value;
use super::{Effect, Format};
use crate::simd::DefaultFloatMode;
use crate::{Blend, Config};

pub(super) const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_NESTING: usize = 64;
/// Real files have stray text before the first tag.
const MAX_LEADING_JUNK: usize = 64;

/// What a reader fills in. An effect is some kilobytes, so it is not handed from one step to the next.
#[inline]
pub(super) fn blank() -> Effect {
    Effect::new(Config::blank(), Blend::NORMAL)
}

pub(super) fn effect(bytes: &[u8], effect: &mut Effect) -> Result<()> {
    let _mode = DefaultFloatMode::enter();
    check_size(bytes.len() as u64, MAX_FILE_BYTES)?;
    if bytes.starts_with(b"bplist") { from_binary(bytes, effect) } else { from_text(bytes, effect) }?;
    let is_plain = effect.layers.is_empty() && effect.as_layer().source().is_none();
    if is_plain && effect.features.quads_per_particle() == 1 { Ok(()) } else { effect.check_layers_together() }
}

fn from_binary(bytes: &[u8], effect: &mut Effect) -> Result<()> {
    layers::read(binary_plist::parse(bytes)?, Format::Plist, effect)?;
    effect.source.syntax_faults.push(SyntaxFault::Binary);
    let mut file = None;
    for number in 0..=effect.layers.len() {
        if let Some(Effect { source, .. }) = effect.layer_mut(number)
            && source.other_keys.iter().any(|(_, value)| matches!(value, Value::Bytes(_) | Value::Other))
        {
            let file = file.get_or_insert_with(|| Arc::new(BinaryPlist { bytes: bytes.into(), tree: OnceLock::new() }));
            source.binary_plist = Some((file.clone(), number));
        }
    }
    Ok(())
}

fn from_text(bytes: &[u8], effect: &mut Effect) -> Result<()> {
    // A byte order mark overrides UTF-8.
    let (text, encoding, had_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
    let start = text.trim_start();
    let opening = &start.as_bytes()[..start.len().min(MAX_LEADING_JUNK)];
    if start.is_empty() {
        return Err(FileError::not_an_effect("the file is empty"));
    } else if opening.contains(&0) {
        return Err(FileError::not_an_effect("it is binary data, or UTF-16 text without a byte order mark"));
    } else if start.starts_with(['{', '[', '/']) {
        from_json(json::parse(&text)?, effect)?;
    } else if opening.contains(&b'<') {
        let (mut fields, format) = xml::parse(&text)?;
        fields.syntax_faults.extend((!start.starts_with('<')).then_some(SyntaxFault::LeadingText));
        layers::read(fields, format, effect)?;
    } else {
        return Err(FileError::not_an_effect("it is neither a plist, XML nor JSON"));
    }
    if encoding != encoding_rs::UTF_8 {
        effect.source.syntax_faults.push(SyntaxFault::Utf16);
    }
    if had_bad_bytes {
        effect.value_warnings.push("the file is not valid UTF-8, so names in it may be misread".into());
    }
    Ok(())
}

fn from_json(fields: Fields, effect: &mut Effect) -> Result<()> {
    let has_any = |keys: &[&str]| keys.iter().any(|key| fields.has(key));
    if has_any(&["particleLifespan", "startParticleSize"]) {
        cocos::read(fields, Format::DesignerJson, effect)
    } else if fields.has("maxParticles") && has_any(&["lifespan", "emitAngle", "emitter.x"])
        || fields.has("lifespan") && fields.has("emitAngle")
    {
        egret::read(fields, effect)
    } else {
        Err(fields.not_an_effect("it is JSON with neither Egret's keys nor Particle Designer's"))
    }
}

/// Reads a whole file, unless it is longer than `limit`.
pub(super) fn file(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_size(length, limit)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize).map_err(std::io::Error::from)?;
    // Stopping at a known length saves a system call. A pipe has none, and is checked afterwards.
    file.take(if length > 0 { length } else { limit as u64 + 1 }).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, limit)?;
    Ok(bytes)
}

fn check_size(length: u64, limit: usize) -> Result<()> {
    if length > limit as u64 {
        return Err(FileError::too_large(format_args!("the file is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

fn check_nesting(depth: usize) -> Result<()> {
    if depth > MAX_NESTING {
        return Err(FileError::invalid(format_args!("nesting is deeper than the limit of {MAX_NESTING} levels")));
    }
    Ok(())
}

fn line_at(text: &str, offset: usize) -> String {
    format!("line {}", 1 + line_breaks(text, 0, offset))
}

fn line_breaks(text: &str, start: usize, end: usize) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes().get(start..end.min(text.len())).unwrap_or_default()).count()
}
