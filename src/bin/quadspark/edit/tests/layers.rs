//! Adding, linking, ordering and muting layers.

use quadspark::Trigger;

use super::*;

fn links(window: &Window) -> Vec<(String, Option<usize>)> {
    window.effect().all_layers().map(|layer| (layer.name.clone(), layer.as_layer().source())).collect()
}

#[test]
fn a_sub_emitter_keeps_its_source_through_moves_and_is_freed_by_its_removal() {
    let mut window = Window::start(None);
    window.click("Preset fire");
    window.enter("Name of the layer", "flame");
    window.click("Add a layer");
    window.click("Preset smoke");
    window.enter("Name of the layer", "smoke");
    window.click("Sub-emitter tab");
    window.pick("Born on", "death");
    assert_eq!(window.effect().layers[0].features.sub_emitter.trigger, Trigger::Death);
    assert!(window.shows("on death of flame"));

    window.click("Move the layer back");
    assert_eq!(links(&window), [("smoke".into(), Some(1)), ("flame".into(), None)]);
    window.click("Select flame");
    window.pick("Born on", "birth");
    assert!(window.shows("cycle"));
    window.click("Remove the layer");
    assert_eq!(links(&window), [("smoke".into(), None)]);
    window.click("Undo");
    assert_eq!(links(&window), [("smoke".into(), Some(1)), ("flame".into(), None)]);
}

#[test]
fn added_layers_keep_their_links_to_each_other() {
    let showcase = links(&Window::open(FIREWORKS));
    let mut window = Window::open(FIRE);
    window.click("Add a layer");
    window.click("Showcase fireworks");
    let moved_up = showcase.into_iter().map(|(name, source)| (name, source.map(|source| source + 1)));
    assert_eq!(links(&window)[1..], Vec::from_iter(moved_up));
}

#[test]
fn a_muted_layer_is_not_drawn_but_still_sets_off_its_sub_emitters() {
    let mut window = Window::open(FIREWORKS);
    (0..5).for_each(|_| window.click("Step forward"));
    let picture = window.quads();
    let drawn = |window: &Window| window.editor().preview.batches(&window.editor().document).len();
    let before = drawn(&window);
    window.click(&format!("Show {}", window.editor().document.layer_name(0)));
    assert!(before > 1 && drawn(&window) == before - 1 && window.quads() == picture);
    assert!(!window.editor().document.is_changed());

    window.click("As stock cocos2d-x");
    assert_eq!(window.editor().preview.cost.counts.len(), 1);
}
