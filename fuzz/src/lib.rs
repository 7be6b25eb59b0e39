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
    if bytes.len() % 2 == 1 {
        effect.read_as_starling();
    }
    check(&effect);
    Corpus::Keep
}

/// An effect's settings are valid, and it converts to files that load with the same capacity.
fn check(effect: &Effect) {
    effect.config.validate().unwrap();
    effect.warnings();
    for (target, place) in [(Target::Plist, ImagePlace::Embedded), (Target::Egret, ImagePlace::Beside)] {
        let conversion = match effect.convert(target) {
            // Folding a flip into an angle at the very limit can take it past.
            Err(error) if error.to_string().contains("but must be from") => continue,
            Err(error) if error.kind == FileErrorKind::TooLarge => continue,
            conversion => conversion.unwrap(),
        };
        let written = Effect::from_bytes(&conversion.to_bytes(place).unwrap()).unwrap();
        assert_eq!(written.config.total_particles, effect.config.total_particles);
        assert_eq!(written.texture().is_ok(), conversion.image.is_some() && place == ImagePlace::Embedded);
    }
}
