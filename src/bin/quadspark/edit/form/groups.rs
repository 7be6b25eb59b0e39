//! Going through all of a layer's settings and lists, and finding the groups that they fall into.

use quadspark::config::{Guide, ListInfo, Setting, Settings, ShortList, Visitor};
use quadspark::config::{MAX_ATTRACTORS, MAX_BURSTS, MAX_STOPS};
use quadspark::{Attractor, Burst, ColorStop, SizeStop};

use crate::edit::document::{Values, has_engine_rate};

/// The image and the blend factors, which no table holds.
pub const IMAGE: &str = "Image";
const IMAGE_WORDS: &str = "image texture blend additive";

/// Shows the visitor every struct and list of a layer.
pub fn visit(Values { config, extras, features, .. }: &mut Values, visitor: &mut impl Visitor) {
    fn list<T: Settings + Default, const N: usize>(
        visitor: &mut impl Visitor,
        info: ListInfo<T>,
        items: &mut [T; N],
        count: &mut u32,
    ) {
        let mut list = ShortList::from_array_len(*items, *count as usize);
        visitor.list("Other", info, &mut list);
        *items = std::array::from_fn(|index| list.get(index).copied().unwrap_or_default());
        *count = list.len() as u32;
    }
    fn info<T>(field: &'static str, key: &'static str, blank: T) -> ListInfo<T> {
        ListInfo { field, key, blank }
    }
    visitor.settings("Other", config);
    visitor.settings("Other", extras);
    let (bursts, attractors) =
        (info("bursts", "qsBursts", Burst::default()), info("attractors", "qsAttractors", Attractor::default()));
    let (colors, sizes) =
        (info("color_stops", "qsColorStops", ColorStop::WHITE), info("size_stops", "qsSizeStops", SizeStop::default()));
    list::<_, MAX_BURSTS>(visitor, bursts, &mut extras.bursts, &mut extras.burst_count);
    list::<_, MAX_ATTRACTORS>(visitor, attractors, &mut extras.attractors, &mut extras.attractor_count);
    list::<_, MAX_STOPS>(visitor, colors, &mut extras.color_stops, &mut extras.color_stop_count);
    list::<_, MAX_STOPS>(visitor, sizes, &mut extras.size_stops, &mut extras.size_stop_count);
    features.visit(visitor);
}

/// A row that files hold is shown even before anyone has written its guide.
pub fn guide_to<T>(setting: &Setting<T>) -> Option<Guide> {
    setting.guide.or((!setting.plist_keys.is_empty()).then_some(Guide::new(setting.name, "")))
}

pub fn guide_to_list<T>(info: &ListInfo<T>) -> Guide {
    Guide::of_list(info.key).unwrap_or(Guide::new(info.field, ""))
}

pub fn is_extra<T>(setting: &Setting<T>) -> bool {
    setting.plist_keys.first().is_some_and(|key| key.starts_with("qs"))
}

pub fn differs<T: Settings + Default>(setting: &Setting<T>, settings: &T) -> bool {
    (0..setting.components).any(|component| setting.get(settings, component) != setting.get(&T::default(), component))
}

/// Whether a search, in lower case, finds a setting by its label, its help, its group or a name that files give it.
pub fn is_match(search: &str, guide: &Guide, group: &str, names: &[&str]) -> bool {
    [guide.label, guide.help, group].iter().chain(names).any(|text| text.to_lowercase().contains(search))
}

pub struct Group {
    pub name: &'static str,
    /// Whether it has something in use that the stock engine ignores.
    pub uses_extras: bool,
    pub has_match: bool,
}

pub fn groups_of(values: &mut Values, search: &str) -> Vec<Group> {
    let groups = Guide::GROUPS.map(|name| Group { name, uses_extras: false, has_match: false }).into();
    let mut census = Census { groups, search };
    census.count(IMAGE, false, IMAGE_WORDS.contains(search));
    census.count("Emission", !has_engine_rate(&values.config), false);
    visit(values, &mut census);
    census.groups
}

struct Census<'a> {
    groups: Vec<Group>,
    search: &'a str,
}

impl Census<'_> {
    fn count(&mut self, name: &'static str, uses_extras: bool, has_match: bool) {
        match self.groups.iter_mut().find(|group| group.name == name) {
            Some(group) => {
                (group.uses_extras, group.has_match) = (group.uses_extras | uses_extras, group.has_match | has_match)
            }
            None => self.groups.push(Group { name, uses_extras, has_match }),
        }
    }
}

impl Visitor for Census<'_> {
    fn settings<T: Settings + Default>(&mut self, feature: &'static str, settings: &mut T) {
        for (setting, guide) in T::TABLE.iter().filter_map(|setting| Some((setting, guide_to(setting)?))) {
            let group = guide.group.unwrap_or(feature);
            let has_match = !self.search.is_empty() && is_match(self.search, &guide, group, setting.plist_keys);
            self.count(group, is_extra(setting) && differs(setting, settings), has_match);
        }
    }

    fn list<T: Default, const N: usize>(
        &mut self,
        feature: &'static str,
        info: ListInfo<T>,
        items: &mut ShortList<T, N>,
    ) {
        let guide = guide_to_list(&info);
        let group = guide.group.unwrap_or(feature);
        self.count(group, !items.is_empty(), is_match(self.search, &guide, group, &[info.key]));
    }
}
