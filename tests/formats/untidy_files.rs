//! Files as people and their tools really save them.

use serde_json::json;

use crate::support::*;

#[track_caller]
fn assert_like_clean(bytes: impl AsRef<[u8]>) {
    let (effect, clean) = (read(bytes), read(PLIST));
    assert_eq!((effect.config, effect.blend, effect.node_position), (clean.config, clean.blend, clean.node_position));
    assert_eq!((effect.texture_name, effect.value_warnings), (clean.texture_name, Vec::new()));
}

#[test]
fn encodings_and_line_ends() {
    for sample in SAMPLES {
        let marked = format!("\u{feff}{sample}");
        assert_like_clean(&marked);
        assert_like_clean(format!("\n\n{}", sample.replace('\n', "\r\n")));
        assert_like_clean(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert_like_clean(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    }
}

#[test]
fn numbers_under_any_tag() {
    assert_like_clean(PLIST.replace("real>", "string>"));
    assert_like_clean(PLIST.replace("real>", "integer>"));
    assert_like_clean(PLIST.replace("<real>", "<real>\n\t").replace("</real>", " </real>"));
    assert_like_clean(plist_with(&[("finishColorBlue", "<real/>"), ("speed", "<real>+1.205E2</real>")]));
    assert_like_clean(plist_with(&[("speed", "<real><!-- fast --><![CDATA[120]]>&#46;5</real>")]));
    assert_like_clean(json_with(EGRET, json!({ "speed": "120.5", "gravity": { "x": "7", "y": "90" } })));
}

#[test]
fn junk_around_a_plist() {
    assert_like_clean(format!("max{PLIST}"));
    assert_like_clean(format!("{PLIST}>"));
    assert_like_clean(format!("{PLIST}eal>\n</dict>\n</plist>\0\0"));
}

#[test]
fn pex_names_in_any_case() {
    assert_like_clean(PEX.to_lowercase());
    assert_like_clean(edit(&PEX.to_uppercase(), "SPARK.PNG", "spark.png"));
}

#[test]
fn names_with_any_characters() {
    let name = |text: &str| read(text).texture_name;
    assert_eq!(name(&edit(PLIST, "spark.png", "火花 &amp; &#233;.png")), "火花 & é.png");
    assert_eq!(name(&edit(PLIST, "spark.png", "R&D.png")), "R&D.png");
    assert_eq!(name(&edit(PEX, "spark.png", "a&lt;b.png")), "a<b.png");
    assert_eq!(name(&edit(EGRET, "spark.png", r"\u706b.png")), "火.png");
    assert_eq!(name(&edit(PLIST, "spark.png", r"art\\fx\\spark.png")), "spark.png");

    let latin1: Vec<_> = edit(PLIST, "spark.png", "é.png").chars().map(|character| character as u8).collect();
    assert_says(&read(latin1).value_warnings[0], "not valid UTF-8");
}

#[test]
fn text_in_a_number_is_read_as_the_engine_does_with_a_warning() {
    for (text, number) in [("1,5", 1.0), ("fast", 0.0), ("NaN", 0.0), ("2.5px", 2.5)] {
        let effect = read(plist_with(&[("speed", &format!("<real>{text}</real>"))]));
        assert_eq!(effect.config.speed, number);
        let warning = format!("line 12: speed is {text:?}, which is not a number; it is read as {number}");
        assert_eq!(effect.value_warnings, [warning]);
    }
    assert_says(&read(json_with(EGRET, json!({ "lifespan": "1,5" }))).value_warnings[0], "lifespan is \"1,5\"");
    assert_says(&read(json_with(EGRET, json!({ "speed": [1] }))).value_warnings[0], "speed is a null or a list");
    assert_says(&read(json_with(EGRET, json!({ "speed": { "min": 1 } }))).value_warnings[0], "speed is missing");
    assert_says(&read(edit(PLIST, ">speed<", ">Speed<")).value_warnings[0], r#"speed is missing, and "Speed""#);
    assert_says(&read(json_with(EGRET, json!({ "gravity": [7, 90] }))).value_warnings[0], "gravity");
    assert_says(&read(edit(PEX, r#"y="-90""#, r#"y="-9,5""#)).value_warnings[0], "gravityy");
    assert_says(&read(edit(PEX, r#"<speed value="120.5"/>"#, "<speed>120.5</speed>")).value_warnings[0], "speed");
}

#[test]
fn the_other_modes_keys_can_hold_anything() {
    let changes = [("maxRadius", "<real>__maxRadius__</real>"), ("minRadius", "<real>1e30</real>")];
    let effect = read(plist_with(&changes));
    assert_eq!((effect.config.start_radius, effect.value_warnings.len()), (0.0, 0));
    assert_says(&read(plist_with(&[changes[0], ("emitterType", "<real>1</real>")])).value_warnings[0], "maxRadius");
}

#[test]
fn the_last_of_two_values_counts() {
    let effect = read(edit(PLIST, "</dict>", "<key>speed</key><real>3</real></dict>"));
    assert_eq!(effect.config.speed, 3.0);
    assert_says(&effect.value_warnings[0], "speed is given more than once");
}
