#![no_main]

use libfuzzer_sys::fuzz_target;
use quadspark::formats::{Alpha, Encoding, Target};
use quadspark::{Effect, Preset};

fuzz_target!(|bytes: &[u8]| {
    let mut effect = Effect::from(Preset::Fire);
    // An image near the limit is legal, but would take seconds of every run.
    let is_small = |[width, height]: [u32; 2]| width * height <= 1 << 18;
    if effect.supply_texture(bytes.to_vec()).is_ok()
        && is_small(effect.texture().unwrap().size)
        && let Ok(pixels) = effect.pixels(Alpha::Premultiplied)
    {
        assert_eq!(pixels.rgba.len(), 4 * (pixels.size[0] * pixels.size[1]) as usize);
        assert!(pixels.rgba.chunks(4).all(|pixel| pixel[..3].iter().all(|channel| *channel <= pixel[3])));
        // Whatever a conversion makes of the image, cocos2d-x gets the same texture.
        let converted = effect.convert(Target::Plist).unwrap().image.unwrap();
        let before = effect.pixels(Alpha::AsCocos).unwrap();
        effect.supply_texture(converted).unwrap();
        assert!(before.encoding == Encoding::Tga || effect.pixels(Alpha::AsCocos).unwrap().rgba == before.rgba);
    }
});
