//! What the editor tells people about each setting. Games are built without it.

/// How a setting or a list is presented.
#[derive(Clone, Copy, Debug)]
pub struct Guide {
    /// Its name for people.
    pub label: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    /// Its heading. Without one, it goes with its feature or its list.
    pub group: Option<&'static str>,
    /// The values that a slider spans, if they are fewer than those allowed.
    pub usual: Option<(f64, f64)>,
    /// The name of a setting in the same table, and those of its choices that give this one an effect. With no
    /// choices, it is any value but the default.
    pub needs: Option<(&'static str, &'static [&'static str])>,
    /// A value with a meaning of its own, and that meaning.
    pub special: Option<(f64, &'static str)>,
    /// Whether its components are red, green, blue and perhaps alpha.
    pub is_color: bool,
    /// The components that a list's new item starts with, where a blank one would do nothing.
    pub first: &'static [f64],
}

impl Guide {
    /// The headings, in the order in which they are shown. Any other comes after them.
    pub const GROUPS: [&str; 18] = [
        "Emission",
        "Sub-emitter",
        "Motion",
        "Size",
        "Colour",
        "Image",
        "Spin",
        "Shape",
        "Layer",
        "Attractors",
        "Turbulence",
        "Wind",
        "Collisions",
        "Sprite",
        "Atlas",
        "Ribbon",
        "Time",
        "Set by the game",
    ];

    /// A guide with only a label and help.
    pub const fn new(label: &'static str, help: &'static str) -> Self {
        Self { label, help, group: None, usual: None, needs: None, special: None, is_color: false, first: &[] }
    }

    pub(crate) const fn under(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }

    pub(crate) const fn usually(self, min: f64, max: f64) -> Self {
        Self { usual: Some((min, max)), ..self }
    }

    pub(crate) const fn when(self, setting: &'static str, choices: &'static [&'static str]) -> Self {
        Self { needs: Some((setting, choices)), ..self }
    }

    pub(crate) const fn with(self, setting: &'static str) -> Self {
        self.when(setting, &[])
    }

    pub(crate) const fn or(self, value: f64, meaning: &'static str) -> Self {
        Self { special: Some((value, meaning)), ..self }
    }

    pub(crate) const fn color(self) -> Self {
        Self { is_color: true, ..self }
    }

    pub(crate) const fn at_first(self, first: &'static [f64]) -> Self {
        Self { first, ..self }
    }

    /// The guide to the list that has this plist key.
    pub fn of_list(key: &str) -> Option<Self> {
        let about = Self::new;
        Some(match key {
            "qsColorStops" => about("Colour over life", "A gradient that multiplies the colour.").under("Colour"),
            "qsSizeStops" => about("Size over life", "A curve that multiplies the size.").under("Size"),
            "qsBursts" => about("Bursts", "Particles born all at once, besides those of the rate.").under("Emission"),
            "qsAttractors" => about("Attractors", "Points that pull particles, or push them.").under("Attractors"),
            "qsSpawnPoints" => about("Spawn points", "The places that the points shape picks from.").under("Shape"),
            "qsSpeedStops" => about("Speed over life", "A curve that multiplies the speed."),
            "qsColliders" => about("Colliders", "Lines, circles and boxes that particles run into."),
            "qsWidthStops" => about("Width over life", "A curve that multiplies the width. Below 0 it mirrors."),
            "qsHeightStops" => about("Height over life", "A curve that multiplies the height. Below 0 it mirrors."),
            "qsRibbonWidthStops" => about("Width along it", "Multiplies a ribbon's width, from head to tail."),
            "qsRibbonColorStops" => about("Colour along it", "Multiplies a ribbon's colour, from head to tail."),
            _ => return None,
        })
    }
}
