//! Playing and scrubbing.

use eframe::egui::vec2;

use super::*;

#[test]
fn scrubbing_shows_what_playing_showed_and_another_seed_does_not() {
    let mut window = Window::open(FIREWORKS);
    window.click("Play");
    window.until(|own| own.editor().preview.player.step >= 80);
    window.click("Pause");
    let (step, picture) = (window.editor().preview.player.step, window.quads());
    assert!(picture.len() > 100);

    window.drag("Scrubber", vec2(20.0, 0.0));
    assert!(window.editor().preview.player.step > step && window.quads() != picture);
    window.harness.state_mut().preview.player.step = step + 1;
    window.keys(Modifiers::NONE, Key::ArrowLeft);
    assert!(window.quads() == picture);
    window.enter("Seed", "2");
    assert!(window.quads() != picture);
}

#[test]
fn a_one_shot_loops() {
    let mut window = Window::open("plain");
    window.click("Duration endless");
    window.enter("Duration", "0.1");
    window.enter("Life", "0.2");
    window.until(|own| own.editor().preview.is_studied());
    let end = window.editor().preview.player.end.unwrap();
    assert!((17..=21).contains(&end), "{end}");
    window.keys(Modifiers::NONE, Key::Space);
    window.until(|own| own.editor().preview.player.step == end);
    window.until(|own| own.editor().preview.player.step < end && own.editor().preview.cost.counts[0] > 0);
}

#[test]
fn the_cost_counts_particles_and_their_area() {
    let mut window = Window::open("plain");
    window.enter("Max particles", "2");
    window.enter("Rate", "1000");
    window.click("Size tab");
    window.enter("Start size", "960");
    window.click("Step forward");
    assert!(window.shows("2 particles") && window.shows("2.00 screens"));
}

#[test]
fn an_effect_past_the_previews_limit_can_still_be_edited() {
    let mut window = Window::open("plain");
    window.enter("Max particles", "2e6");
    let refusal = window.editor().preview.stage.as_ref().err().unwrap().to_string();
    assert!(refusal.contains("limit of 1048576") && window.effect().config.total_particles == 2_000_000, "{refusal}");
    window.click("Undo");
    assert!(window.editor().preview.stage.is_ok());
}
