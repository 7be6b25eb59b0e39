//! A font for Chinese, Japanese and Korean names, which egui's own lack.

use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{Context, FontData, FontFamily};
use fontdb::{Database, Family, Query};

const FAMILIES: [&str; 7] = [
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "Droid Sans Fallback",
    "Microsoft YaHei",
    "Hiragino Sans GB",
    "Arial Unicode MS",
];

/// Adds the first that the system has. It is slow, since it looks through all the system's fonts.
pub fn add_fallback(context: &Context) {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let found = fonts.query(&Query { families: &FAMILIES.map(Family::Name), ..Query::default() });
    let read = |bytes: &[u8], index| FontData { index, ..FontData::from_owned(bytes.to_vec()) };
    if let Some(data) = found.and_then(|font| fonts.with_face_data(font, read)) {
        let family = InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
        context.add_font(FontInsert::new("fallback", data, vec![family]));
    }
}
