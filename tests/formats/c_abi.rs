//! Effects through the C functions.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::ffi::{CStr, c_char};
use std::sync::Barrier;
use std::{ptr, slice, thread};

use quadspark::ffi::*;
use quadspark::formats::{Alpha, Format, LayerImage, TextureSource};
use quadspark::{Blend, Placement, Quad, World, WorldSettings};

use crate::support::*;

fn text(pointer: *const c_char) -> String {
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().into()
}

fn get<T>(mut value: T, call: impl FnOnce(*mut T) -> Status) -> T {
    assert_eq!(call(&mut value), Status::Ok, "{}", text(qs_last_error()));
    value
}

#[test]
fn an_effect_from_an_archive_is_given_its_image() {
    unsafe {
        let effect = get(ptr::null_mut(), |out| qs_effect_load_bytes(EGRET.as_ptr().cast(), EGRET.len(), out));
        assert_eq!(get(Format::Pex, |out| qs_effect_format(effect, out)), Format::Egret);
        assert_eq!(text(get(ptr::null(), |out| qs_effect_texture_name(effect, out))), "spark.png");
        assert_eq!(get([0.0f32; 2], |out| qs_effect_node_position(effect, out.cast())), [160.0, -240.0]);
        assert_eq!(
            get(qs_image_default().blend, |out| qs_effect_blend(effect, out)),
            Blend { source: 770, destination: 1 }
        );
        assert_eq!(get(0, |out| qs_effect_warning_count(effect, out)), 1);
        assert_says(text(get(ptr::null(), |out| qs_effect_warning(effect, 0, out))), "texture is missing");
        assert_eq!(qs_effect_texture(effect, &mut qs_image_default()), Status::Io);

        let file = png(1, 2);
        assert_eq!(qs_effect_supply_texture(effect, file.as_ptr().cast(), file.len()), Status::Ok);
        assert_eq!(get(1, |out| qs_effect_warning_count(effect, out)), 0);
        assert_eq!(get(qs_config_default(), |out| qs_effect_config(effect, out)).aspect_ratio, 2.0);
        let image = get(qs_image_default(), |out| qs_effect_texture(effect, out));
        assert_eq!((slice::from_raw_parts(image.bytes, image.length), image.source), (&*file, TextureSource::Supplied));
        let image = get(qs_image_default(), |out| qs_effect_pixels(effect, Alpha::Straight as u32, out));
        assert_eq!((image.width, image.height, image.premultiplied), (1, 2, false));
        assert_eq!(slice::from_raw_parts(image.bytes, image.length), ORANGE.repeat(2));
        qs_effect_free(effect);
    }
}

#[test]
fn misuse_gives_a_status_and_a_message() {
    let refused = |status, expected, words| {
        assert_eq!(status, expected);
        assert_says(text(qs_last_error()), words);
    };
    unsafe {
        let mut effect = ptr::dangling_mut();
        refused(qs_effect_load(c"no such.plist".as_ptr(), &mut effect), Status::Io, "no such.plist");
        assert!(effect.is_null());
        refused(qs_effect_load(ptr::null(), &mut effect), Status::NullPointer, "path");
        refused(qs_effect_load_bytes(ptr::null(), 0, &mut effect), Status::BadFile, "empty");
        refused(qs_effect_config(effect, &mut qs_config_default()), Status::NullPointer, "effect");
        qs_effect_free(effect);

        let effect = get(ptr::null_mut(), |out| qs_effect_load(c"tests/formats/samples/sparks.pex".as_ptr(), out));
        assert_eq!(qs_effect_read_as_starling(effect), Status::Ok);
        assert_eq!(get(qs_config_default(), |out| qs_effect_config(effect, out)).angle, -60.0);
        refused(qs_effect_config(effect, ptr::null_mut()), Status::NullPointer, "out");
        refused(qs_effect_warning(effect, 9, &mut ptr::null()), Status::InvalidValue, "index");
        refused(qs_effect_pixels(effect, 3, &mut qs_image_default()), Status::InvalidValue, "alpha");
        let mut unsized_image = Image { struct_size: 0, ..qs_image_default() };
        refused(qs_effect_texture(effect, &mut unsized_image), Status::InvalidValue, "struct_size");
        qs_effect_free(effect);
    }
}

#[test]
fn a_system_made_from_an_effect_has_its_extras() {
    let point = "<array><dict><key>x</key><real>3</real><key>y</key><real>4</real></dict></array>";
    let file = plist_with(&[("qsDrag", "<real>2</real>"), ("qsSpawnPoints", point)]);
    unsafe {
        let effect = get(ptr::null_mut(), |out| qs_effect_load_bytes(file.as_ptr().cast(), file.len(), out));
        assert_eq!(get(qs_extras_default(), |out| qs_effect_extras(effect, out)).drag, 2.0);
        let mut points = ptr::null();
        let count = get(0, |count| qs_effect_spawn_points(effect, &mut points, count));
        assert_eq!(slice::from_raw_parts(points, 2 * count), [3.0, 4.0]);
        assert_eq!(qs_effect_spawn_points(effect, &mut points, ptr::null_mut()), Status::NullPointer);
        assert_eq!(qs_system_from_effect(effect, ptr::null_mut()), Status::NullPointer);
        let system = get(ptr::null_mut(), |out| qs_system_from_effect(effect, out));
        qs_effect_free(effect);
        assert_eq!(((*system).extras().drag, (*system).spawn_points()), (2.0, &[[3.0, 4.0]][..]));
        qs_system_free(system);
    }
}

#[test]
fn threads_share_an_effect() {
    const THREADS: usize = 4;
    for _ in 0..50 {
        let effect = get(ptr::null_mut(), |out| unsafe { qs_effect_load_bytes(PEX.as_ptr().cast(), PEX.len(), out) });
        let (shared, start) = (unsafe { &*effect }, Barrier::new(THREADS));
        let use_it = || unsafe {
            start.wait();
            assert_eq!(get(0, |out| qs_effect_warning_count(shared, out)), 1);
            qs_system_free(get(ptr::null_mut(), |out| qs_system_from_effect(shared, out)));
            CStr::from_ptr(get(ptr::null(), |out| qs_effect_warning(shared, 0, out)))
        };
        let warnings = thread::scope(|scope| [(); THREADS].map(|()| scope.spawn(use_it)).map(|t| t.join().unwrap()));
        // No thread's string was replaced by another's.
        assert!(warnings.iter().all(|warning| warning.as_ptr() == warnings[0].as_ptr()));
        assert_says(text(warnings[0].as_ptr()), "texture is missing");
        unsafe { qs_effect_free(effect) };
    }
}

#[test]
fn other_readings_and_a_root_change_the_settings_and_the_warnings() {
    let creator = naming(&plist_with(&[("emissionRate", "<real>10</real>")]), "art/spark.png");
    let unflagged = json_with(DESIGNER, serde_json::json!({ "yCoordFlipped": null }));
    let folder = folder_with(&[("art/spark.png", &png(1, 1))]);
    let root = std::ffi::CString::new(folder.path().to_str().unwrap()).unwrap();
    unsafe {
        let [plist, json] = [creator, unflagged]
            .map(|file| get(ptr::null_mut(), |out| qs_effect_load_bytes(file.as_ptr().cast(), file.len(), out)));
        let config = |effect| get(qs_config_default(), |out| qs_effect_config(effect, out));
        let warning_count = |effect| get(9, |out| qs_effect_warning_count(effect, out));
        assert_eq!(text(get(ptr::null(), |out| qs_effect_texture_path(plist, out))), "art/spark.png");
        let first_warning = get(ptr::null(), |out| qs_effect_warning(plist, 0, out));
        assert_eq!((warning_count(plist), qs_effect_read_as_creator(plist)), (2, Status::Ok));
        assert_eq!((warning_count(plist), config(plist).emission_rate), (1, 10.0));
        assert_eq!(qs_effect_set_search_root(plist, c"no such folder".as_ptr()), Status::Io);
        assert_eq!(qs_effect_set_search_root(plist, ptr::null()), Status::NullPointer);
        assert_eq!((qs_effect_set_search_root(plist, root.as_ptr()), warning_count(plist)), (Status::Ok, 0));
        assert_says(text(first_warning), "Cocos Creator 10");

        assert_eq!((config(json).angle, qs_effect_read_as_y_up(json), config(json).angle), (60.0, Status::Ok, -60.0));
        [plist, json].into_iter().for_each(|effect| qs_effect_free(effect));
    }
}

#[test]
fn layers_give_their_images_and_make_a_prefab() {
    let colour = "<key>startColorRed</key><real>1</real><key>startColorAlpha</key><real>0.5</real>";
    let image = format!("<key>textureImageData</key><string>{}</string>", base64(&gzip(&png(3, 1))));
    let layer = |name: &str, image: &str| {
        format!(
            "<dict><key>qsName</key><string>{name}</string><key>maxParticles</key><real>9000</real>{colour}{image}\
             <key>particleLifespan</key><real>90</real><key>textureFileName</key><string>a.png</string>\
             <key>blendFuncSource</key><real>1</real><key>blendFuncDestination</key><real>771</real></dict>"
        )
    };
    let file = plist_with(&[("qsLayers", &format!("<array>{}{}</array>", layer("one", &image), layer("two", "")))]);
    unsafe {
        let effect = get(ptr::null_mut(), |out| qs_effect_load_bytes(file.as_ptr().cast(), file.len(), out));
        assert_eq!(get(0, |out| qs_effect_layer_count(effect, out)), 3);
        assert_eq!([0, 1, 2].map(|layer| get(9, |out| qs_effect_image_number(effect, layer, out))), [0, 1, 1]);
        assert_eq!(qs_system_from_effect(effect, &mut ptr::null_mut()), Status::InvalidValue);
        assert_says(text(qs_last_error()), "several layers");
        assert_eq!(qs_effect_copy_layer(effect, 3, &mut ptr::null_mut()), Status::InvalidValue);

        let layer = get(ptr::null_mut(), |out| qs_effect_copy_layer(effect, 2, out));
        assert_eq!(text(get(ptr::null(), |out| qs_effect_name(layer, out))), "two");
        let Image { width, blend, opacity_modify_rgb, .. } =
            get(qs_image_default(), |out| qs_effect_pixels(layer, Alpha::Straight as u32, out));
        assert_eq!((width, blend), (3, Blend { source: 770, destination: 771 }));
        qs_effect_free(layer);

        let images = [10, 11, 12].map(|id| LayerImage { id, blend, opacity_modify_rgb });
        assert_eq!(qs_prefab_from_effect(effect, images.as_ptr(), 2, &mut ptr::null_mut()), Status::InvalidValue);
        // The last range's image and blend, and the red of its last quad.
        for (count, expected) in [(3, (12, blend, 255)), (0, (1, Blend { source: 1, ..blend }, 127))] {
            let prefab = get(ptr::null_mut(), |out| qs_prefab_from_effect(effect, images.as_ptr(), count, out));
            let mut world = World::new(&WorldSettings::default()).unwrap();
            world.play(&*prefab, &Placement::default()).unwrap();
            qs_prefab_free(prefab);
            let mut quads = vec![Quad::default(); world.capacity()];
            let count = world.update(0.05, &mut quads).unwrap();
            let range = world.ranges().last().unwrap();
            assert_eq!((range.image, range.blend), (expected.0, expected.1));
            assert!(quads[count - 1].vertices[0].color[0].abs_diff(expected.2) <= 1);
        }
        qs_effect_free(effect);
    }
}
