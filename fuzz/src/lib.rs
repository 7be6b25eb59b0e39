//! What must hold for any bytes that a reader accepts.

use libfuzzer_sys::Corpus;
use quadspark::Effect;
use quadspark::formats::{FileErrorKind, Format, ImagePlace, Target};

/// Reads the bytes, and keeps them in the corpus unless they are an effect in another format.
pub fn read(bytes: &[u8], format: Format) -> Corpus {
    let Ok(mut effect) = Effect::from_bytes(bytes) else { return Corpus::Keep };
    if effect.format != format {
        return Corpus::Reject;
    }
    if bytes.len() % 2 == 1 && !has_cut_decimals(&effect) {
        effect.read_as_starling();
        effect.read_as_creator();
        effect.read_as_y_up();
    }
    check(&effect);
    Corpus::Keep
}

/// Decimals in an `<integer>` are written as cocos2d-x reads them, so such settings change.
fn has_cut_decimals(effect: &Effect) -> bool {
    effect.engine_warnings().concat().contains("<integer>")
}

/// An effect's settings are valid, and it converts to files that load with the same capacity.
pub fn check(effect: &Effect) {
    effect.validate().unwrap();
    effect.warnings();
    effect.engine_warnings();
    for (target, place) in [(Target::Plist, ImagePlace::Embedded), (Target::Egret, ImagePlace::Beside)] {
        let conversion = match effect.convert(target) {
            // Folding a flip into an angle at the very limit can take it past.
            Err(error) if error.to_string().contains("but must be") => continue,
            Err(error) if error.kind == FileErrorKind::TooLarge => continue,
            conversion => conversion.unwrap(),
        };
        let bytes = conversion.to_bytes(place).unwrap();
        let written = Effect::from_bytes(&bytes).unwrap();
        if !has_cut_decimals(effect) {
            assert_eq!(written.config.total_particles, effect.config.total_particles);
            if target == Target::Plist {
                assert_eq!(written.layers.len(), effect.layers.len());
                for (written, own) in written.all_layers().zip(effect.all_layers()) {
                    assert_eq!((written.extras, written.features), (own.extras, own.features));
                    assert_eq!(written.spawn_points, own.spawn_points);
                }
            }
        }
        if target == Target::Plist {
            for (written, own) in written.all_layers().zip(conversion.all_layers()) {
                assert!(written.texture().is_ok() || own.image.is_none());
            }
            let again = written.convert(target).unwrap().to_bytes(place).unwrap();
            assert_eq!(str::from_utf8(&again), str::from_utf8(&bytes), "converting twice is not as converting once");
        }
    }
}
