//! Settings, curves, gradients, handles and undoing.

use eframe::egui::vec2;
use quadspark::config::{Guide, Kind, ListInfo, Settings, ShortList, Visitor};
use quadspark::{EmitterMode, Shape};

use super::*;
use crate::edit::form;

#[test]
fn a_typed_number_reaches_the_preview_and_is_one_step_to_undo() {
    let mut window = Window::open(FIRE);
    let before = window.effect().config;
    (0..5).for_each(|_| window.click("Step forward"));
    let picture = window.quads();
    window.click("Size tab");
    window.enter("Start size", "123.5");
    assert_eq!(window.effect().config, quadspark::Config { start_size: 123.5, ..before });
    assert!(window.quads() != picture && window.shows("not saved"));

    window.click("Undo");
    assert_eq!(window.effect().config, before);
    assert!(window.quads() == picture && !window.shows("not saved"));
    window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.effect().config.start_size, 123.5);
}

#[test]
fn each_drag_is_one_step_to_undo() {
    let mut window = Window::open(FIRE);
    let mut lives = vec![window.effect().config.life];
    for _ in 0..2 {
        window.drag("Life", vec2(40.0, 0.0));
        lives.push(window.effect().config.life);
    }
    assert!(lives[0] < lives[1] && lives[1] < lives[2], "{lives:?}");
    for life in [lives[1], lives[0]] {
        window.keys(Modifiers::COMMAND, Key::Z);
        assert_eq!(window.effect().config.life, life);
    }
}

#[test]
fn entering_and_leaving_a_field_keeps_the_digits_that_it_does_not_show() {
    let mut window = Window::open("fire");
    assert_eq!(window.effect().config.emission_rate, 250.0 / 3.0);
    window.click("Rate");
    window.keys(Modifiers::NONE, Key::Enter);
    assert!(!window.editor().document.is_changed());
}

#[test]
fn the_rate_follows_the_life_until_it_is_set() {
    let mut window = Window::open("fire");
    window.enter("Life", "0.5");
    assert_eq!(window.effect().config.emission_rate, 500.0);
    window.enter("Rate", "125");
    // On the way, a life of 2 happens to give this rate.
    window.enter("Life", "2.5");
    assert_eq!(window.effect().config.emission_rate, 125.0);
    window.click("auto");
    assert_eq!(window.effect().config.emission_rate, 100.0);
    for (name, text) in [("Life", "0"), ("Max particles", "0"), ("Life", "2"), ("Max particles", "8")] {
        window.enter(name, text);
    }
    assert_eq!(window.effect().config.emission_rate, 4.0);
}

#[test]
fn what_the_kernel_refuses_is_explained_and_not_kept() {
    let mut window = Window::open(FIRE);
    window.click("Shape tab");
    window.pick("Shape", "circle");
    window.enter("Inner radius", "5");
    assert!(window.shows("is more than shape_radius"));
    assert_eq!((window.effect().extras.shape, window.effect().extras.shape_inner_radius), (Shape::Circle, 0.0));
}

#[test]
fn a_curve_gains_moves_and_loses_points() {
    let mut window = Window::open(FIRE);
    let curve =
        |window: &Window| Vec::from_iter(window.effect().extras.size_stops().iter().map(|own| [own.at, own.scale]));
    window.click("Size tab");
    window.click("Add Size over life");
    assert_eq!(curve(&window), [[0.0, 1.0], [1.0, 1.0]]);
    let middle = window.place("Size over life point 1").lerp(window.place("Size over life point 2"), 0.5);
    window.click_at(middle, PointerButton::Primary);
    assert_eq!(curve(&window)[1], [0.5, 1.0]);
    window.drag("Size over life point 2", vec2(400.0, -80.0));
    assert_eq!(curve(&window)[1], [1.0, 2.0]);
    window.click_at(window.place("Size over life point 1"), PointerButton::Secondary);
    assert_eq!(curve(&window), [[1.0, 2.0], [1.0, 1.0]]);
}

#[test]
fn a_gradients_new_point_takes_the_colour_that_was_there() {
    let mut window = Window::open(FIRE);
    window.click("Colour tab");
    window.click("Add Colour over life");
    window.enter("Colour over life Colour red", "0");
    window.click("Colour over life gradient");
    let stops = window.effect().extras.color_stops().to_vec();
    assert_eq!((stops.len(), stops[1].at, stops[1].color), (3, 0.5, [0.5, 1.0, 1.0, 1.0]));
}

#[test]
fn handles_move_what_they_stand_for() {
    let mut window = Window::open(FIRE);
    window.until(|own| own.editor().preview.is_studied());
    window.harness.state_mut().preview.camera.view = crate::render::framing::View { center: [0.0; 2], scale: 1.0 };
    window.click("Shape tab");
    window.pick("Shape", "circle");
    window.enter("Radius", "60");
    window.drag("Shape radius handle", vec2(30.0, 0.0));
    window.click("Attractors tab");
    window.click("Add attractor");
    window.drag("Attractor 1 handle", vec2(20.0, -30.0));
    window.click("Collisions tab");
    window.click("Add collider");
    window.drag("Collider 1 end handle", vec2(-50.0, 20.0));
    let effect = window.effect();
    assert_eq!(effect.extras.shape_radius, 90.0);
    assert_eq!(effect.extras.attractors[0].position, [120.0, 130.0]);
    assert_eq!(effect.features.colliders[0].end, [100.0, -120.0]);

    let revision = window.editor().document.revision();
    window.drag("Emitter handle", vec2(-40.0, 20.0));
    assert_eq!(window.editor().preview.emitter.round(), vec2(-40.0, -20.0));
    assert_eq!(window.editor().document.revision(), revision);
}

/// Each guide, with its group and its mode.
#[derive(Default)]
struct Guides(Vec<(Guide, &'static str, Option<EmitterMode>)>);

fn check_table<T: Settings>() {
    for setting in T::TABLE.iter().filter(|setting| !setting.plist_keys.is_empty()) {
        let guide = setting.guide.unwrap_or_else(|| panic!("{} has no guide", setting.name));
        let (low, high) = guide.usual.unwrap_or((setting.min, setting.max));
        let mut values = [low, high].into_iter().chain(guide.first.iter().copied());
        assert!(values.all(|value| (setting.min..=setting.max).contains(&value)), "{}", setting.name);
        if let Some((needed, choices)) = guide.needs {
            let names = if let Kind::Choice(names) = T::setting(needed).unwrap().kind { names } else { &[] };
            assert!(choices.iter().all(|choice| names.contains(choice)), "{}", setting.name);
        }
    }
}

impl Visitor for Guides {
    fn settings<T: Settings>(&mut self, feature: &'static str, _: &mut T) {
        check_table::<T>();
        let rows = T::TABLE.iter().filter_map(|setting| Some((setting.guide?, setting.mode)));
        self.0.extend(rows.map(|(guide, mode)| (guide, guide.group.unwrap_or(feature), mode)));
    }

    fn list<T: Settings + Default, const N: usize>(
        &mut self,
        feature: &'static str,
        info: ListInfo<T>,
        _: &mut ShortList<T, N>,
    ) {
        check_table::<T>();
        let guide = Guide::of_list(info.key).unwrap_or_else(|| panic!("{} has no guide", info.key));
        self.0.push((guide, guide.group.unwrap_or(feature), T::TABLE[0].mode));
    }
}

#[test]
fn every_setting_of_the_table_has_a_control_in_its_group() {
    let (mut window, mut guides) = (Window::open(FIRE), Guides::default());
    form::visit(&mut window.editor().document.values(), &mut guides);
    assert!(guides.0.len() > 100);
    guides.0.sort_by_key(|(_, group, _)| *group);
    for (mode, name) in [(EmitterMode::Gravity, "gravity"), (EmitterMode::Radius, "radius")] {
        window.click("Motion tab");
        window.pick("Mode", name);
        for rows in guides.0.chunk_by(|one, other| one.1 == other.1) {
            window.click(&format!("{} tab", rows[0].1));
            for (guide, ..) in rows.iter().filter(|(.., only)| only.is_none_or(|only| only == mode)) {
                window.place(guide.label);
            }
        }
    }
}

#[test]
fn a_search_finds_a_setting_by_its_key_and_pointing_at_it_gives_its_help() {
    let mut window = Window::open(FIRE);
    window.enter("Find a setting", "qsdrag");
    assert!(!window.shows("Max particles"));
    window.enter("Drag", "2");
    assert_eq!(window.effect().extras.drag, 2.0);
    assert!(window.shows("Drag: Slows particles.") && window.shows("Usually 0 to 10 /s, and at most 0 to 1000 /s."));
}

#[test]
fn warnings_follow_the_edits() {
    let mut window = Window::open(FIRE);
    window.enter("Max particles", "0");
    window.until(|own| own.editor().preview.is_studied());
    assert!(window.shows("maxParticles is 0"));
    window.click("Undo");
    window.until(|own| own.editor().preview.is_studied());
    assert!(!window.shows("maxParticles is 0"));
}
