//! What an effect remembers of its file beyond the settings: enough to find its image and to write it back whole.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::texture::Embedded;
use super::value::Value;
use crate::Config;

#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    /// Not so for an effect that was made in code.
    pub(super) is_plist: bool,
    pub(super) path: Option<PathBuf>,
    /// The search root, with its links resolved.
    pub(super) root: Option<PathBuf>,
    /// The image's name, exactly as the file has it.
    pub(super) texture_path: String,
    /// Layers may share it.
    pub(super) embedded_image: Option<Arc<Embedded>>,
    pub(super) supplied_image: Option<Vec<u8>>,
    /// Whether a key gave the emission rate.
    pub(super) states_rate: bool,
    /// Keys that no setting uses.
    pub(super) other_keys: Vec<(String, Value<'static>)>,
    /// The binary plist that holds the nested values of those keys, and this layer's number in it.
    pub(super) binary_plist: Option<(Arc<BinaryPlist>, usize)>,
    pub(super) respellings: Vec<Respelling>,
    /// What cocos2d-x cannot parse in the file.
    pub(super) syntax_faults: Vec<SyntaxFault>,
    /// The settings and node position of JSON that may not be Solar2D's, with y up.
    pub(super) y_up_reading: Option<Box<(Config, [f32; 2])>>,
}

#[derive(Debug)]
pub(super) struct BinaryPlist {
    pub(super) bytes: Vec<u8>,
    /// Parsed for the first layer that is written.
    pub(super) tree: OnceLock<Option<plist::Value>>,
}

/// A number that some engine takes differently from us. While the setting is as `read`, a plist gets `written`, so
/// that every engine goes on playing what it did.
#[derive(Clone, Debug)]
pub(super) struct Respelling {
    pub(super) key: String,
    pub(super) read: f32,
    pub(super) written: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum SyntaxFault {
    Binary,
    Utf16,
    LeadingText,
    Cdata,
    /// The image is in a `<data>` element, where a `<string>` belongs.
    ImageAsData,
    /// The first key whose `<integer>` holds more than a whole number.
    Decimals(String),
}
