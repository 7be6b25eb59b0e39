//! What `quadspark/cocos2dx.hpp` calls to load the keys that start with "qs".

use std::ffi::{CStr, c_char};

use super::cocos::array_mut;
use super::pointers::{array, exclusive, output, report, settings};
use super::status::{Status, fail, guard};
use crate::adapters::cocos::{Adapter, EntryFault, KeyedLayer, judge_entry};
use crate::config::extra_keys::{Entry, KeyedExtras, LAYERS_KEY, List, Refusal};
use crate::config::{Collider, LayerError};
use crate::heap::try_with_capacity;
use crate::{Blend, Config, Error};

/// One value of the dictionary that the engine parsed a plist into.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct DictionaryEntry {
    /// The key of the array whose dictionary holds it, or null at the top level.
    pub list: *const c_char,
    /// That dictionary's place in the array.
    pub index: usize,
    /// Its own key, or null if the entry stands for the array itself.
    pub key: *const c_char,
    /// The value, if it is a number or a flag.
    pub number: f64,
    /// The value if it is text, or else null.
    pub text: *const c_char,
    /// Receives whether it was left out because quadspark has no such key.
    pub is_unknown: bool,
}

/// One layer's dictionary.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct DictionaryLayer {
    /// Whether the engine could load it. If not, the rest is not read.
    pub is_loaded: bool,
    /// What the engine made of its own keys.
    pub config: Config,
    /// The blend function that it chose.
    pub blend: Blend,
    /// The other keys. The first layer has an entry for the array `qsLayers`, and none for what that holds.
    pub entries: *mut DictionaryEntry,
    /// How many those are.
    pub entry_count: usize,
}

/// Names the layer, if it is one of several.
#[cold]
fn refuse(layer: Option<usize>, fault: &EntryFault) -> Status {
    let status = if let EntryFault::Value(error) = fault { (*error).into() } else { Status::InvalidValue };
    match layer {
        Some(layer) => fail(status, &format_args!("layer {layer}: {fault}")),
        None => fail(status, fault),
    }
}

/// Offers each entry to `take`, and marks those that it does not know.
unsafe fn read_entries(
    entries: *mut DictionaryEntry,
    count: usize,
    layer: Option<usize>,
    take: &mut dyn FnMut(&Entry) -> Result<(), Refusal>,
) -> Result<(), Status> {
    // Text that is not UTF-8 is no key, name or number.
    let text = |start: *const c_char| (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_str().unwrap_or("?"));
    let mut outcome = Ok(());
    for entry in unsafe { array_mut(entries, count, "entries") }? {
        let known = match (text(entry.list).map(List::with_key), text(entry.key)) {
            // An unknown array is named once, by its own entry.
            (Some(None), key) => Ok(key.is_some() || (layer.unwrap_or(0) == 0 && text(entry.list) == Some(LAYERS_KEY))),
            (_, None) => Ok(true),
            (list, Some(key)) => {
                let item = list.flatten().map(|list| (list, entry.index));
                let entry = Entry { item, key, number: entry.number, text: text(entry.text) };
                judge_entry(&entry, take(&entry))
            }
        };
        entry.is_unknown = matches!(known, Ok(false));
        outcome = outcome.and(known.map(drop));
    }
    outcome.map_err(|fault| refuse(layer, &fault))
}

/// Replaces the first layer's extras, features and spawn points by those that `count` entries give, in any order.
///
/// `emission_rate`, unless null, receives the rate that they give, or NaN if they give none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_load_extras(
    mirror: *mut Adapter,
    entries: *mut DictionaryEntry,
    count: usize,
    emission_rate: *mut f32,
) -> Status {
    guard(|| unsafe {
        let mut keyed = KeyedExtras::default();
        read_entries(entries, count, None, &mut |entry| keyed.take(entry))?;
        let rate = keyed.emission_rate.unwrap_or(f32::NAN);
        exclusive(mirror, "mirror")?.load_first_layer(keyed).map_err(|fault| fault.error)?;
        report(emission_rate, rate);
        Ok(())
    })
}

/// Replaces the whole effect by `count` layers, of which the first is the node's own. The game's colliders and its choice
/// of events go too. `emission_rate` is as for `qs_mirror_load_extras`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_load_layers(
    mirror: *mut Adapter,
    layers: *const DictionaryLayer,
    count: usize,
    emission_rate: *mut f32,
) -> Status {
    guard(|| unsafe {
        let (mirror, given) = (exclusive(mirror, "mirror")?, array(layers, count, "layers")?);
        let name = |layer| (count > 1).then_some(layer);
        let refuse = |LayerError { layer, error }| refuse(name(layer), &EntryFault::Value(error));
        let mut loaded = try_with_capacity(count)?;
        for (layer, dictionary) in given.iter().enumerate() {
            if !dictionary.is_loaded {
                let error = Error::Invalid { field: LAYERS_KEY, reason: "holds what the engine cannot load" };
                return Err(refuse(LayerError { layer, error }));
            }
            let (config, mut keyed) = (*settings(&raw const dictionary.config, "config")?, KeyedExtras::default());
            read_entries(dictionary.entries, dictionary.entry_count, name(layer), &mut |entry| keyed.take(entry))?;
            loaded.push(KeyedLayer::new(config, dictionary.blend, keyed));
        }
        mirror.load_layers(&loaded).map_err(refuse)?;
        report(emission_rate, loaded.first().and_then(|first| first.keyed.emission_rate).unwrap_or(f32::NAN));
        Ok(())
    })
}

/// Reads a collider from the `count` entries of its dictionary, which has the keys of an item of `qsColliders`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_read_collider(
    entries: *mut DictionaryEntry,
    count: usize,
    collider: *mut Collider,
) -> Status {
    guard(|| unsafe {
        let mut read = Collider::default();
        read_entries(entries, count, None, &mut |entry| entry.apply(&mut read))?;
        output(collider, "collider")?.write(read);
        Ok(())
    })
}
