//! Loading effect files: each format, the image, and files of growing size.

use std::ffi::CString;
use std::hint::black_box;
use std::ptr;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use quadspark::formats::{Alpha, ImagePlace, Target};
use quadspark::{Effect, ffi};

const FIRE: &str = "examples/effects/fire.plist";

fn formats(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("settings");
    for name in ["sparks.plist", "sparks-egret.json", "sparks.pex", "sparks-designer.json"] {
        let bytes = std::fs::read(format!("tests/formats/samples/{name}")).unwrap();
        group.bench_function(name, |bencher| bencher.iter(|| Effect::from_bytes(black_box(&bytes)).unwrap()));
    }
}

#[allow(unsafe_code)]
fn from_disk(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("fire.plist");
    group.bench_function("settings", |bencher| bencher.iter(|| Effect::load(FIRE).unwrap()));
    group.bench_function("pixels", |bencher| bencher.iter(|| Effect::load(FIRE).unwrap().pixels(Alpha::Premultiplied)));
    let path = CString::new(FIRE).unwrap();
    group.bench_function("settings from C", |bencher| {
        // SAFETY: the path is a C string, and the effect is freed once.
        bencher.iter(|| unsafe {
            let mut effect = ptr::null_mut();
            assert_eq!(ffi::qs_effect_load(path.as_ptr(), &mut effect), ffi::Status::Ok);
            ffi::qs_effect_free(effect);
        })
    });
}

/// The fire effect with an image of noise, which does not compress.
fn with_image(side: u32) -> Vec<u8> {
    let mut noise = image::RgbaImage::new(side, side);
    fastrand::Rng::with_seed(1).fill(&mut noise);
    let mut png = std::io::Cursor::new(Vec::new());
    noise.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut effect = Effect::load(FIRE).unwrap();
    effect.supply_texture(png.into_inner()).unwrap();
    effect.convert(Target::Plist).unwrap().to_bytes(ImagePlace::Embedded).unwrap()
}

fn with_keys(count: usize) -> Vec<u8> {
    let keys: String = (0..count).map(|index| format!("<key>extra{index:06}</key><real>0.5</real>\n")).collect();
    std::fs::read_to_string(FIRE).unwrap().replace("</dict>", &(keys + "</dict>")).into()
}

/// Equal throughputs mean that time grows in step with size.
fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("growth");
    let images = [94, 297, 940].map(|side| ("image", with_image(side)));
    for (kind, bytes) in images.into_iter().chain([1_200, 12_000, 120_000].map(|count| ("keys", with_keys(count)))) {
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        group.bench_function(BenchmarkId::new(kind, format!("{} kB", bytes.len() / 1000)), |bencher| {
            bencher.iter(|| Effect::from_bytes(&bytes).unwrap().pixels(Alpha::Premultiplied).unwrap())
        });
    }
}

criterion_group!(benches, formats, from_disk, growth);
criterion_main!(benches);
