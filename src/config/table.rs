//! The table of settings that drives validation, the file formats and `inspect`.

use bytemuck::{NoUninit, pod_read_unaligned};

use super::EmitterMode;
use crate::Result;
use crate::error::check_range;

/// How a setting's components are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `f32`.
    Real,
    /// `u32`.
    Count,
    /// `i32`.
    Integer,
    /// `bool`, read and written as 0 or 1.
    Flag,
    /// An enum, read and written as an index into these names.
    Choice(&'static [&'static str]),
}

/// One row of the table: a field of `T`.
#[derive(Debug)]
pub struct Setting<T> {
    /// The field's name in Rust and C, which errors use.
    pub field: &'static str,
    /// Its name in cocos2d-x and in `inspect`.
    pub name: &'static str,
    /// Its unit, or nothing.
    pub unit: &'static str,
    /// How it is stored.
    pub kind: Kind,
    /// 1 for a scalar, 2 for a vector, 4 for a colour.
    pub components: usize,
    /// The least value of a component.
    pub min: f64,
    /// The greatest value of a component.
    pub max: f64,
    /// The one emitter mode that uses it, if only one does.
    pub mode: Option<EmitterMode>,
    /// The plist key of each component; none if a plist does not hold it as it stands.
    pub plist_keys: &'static [&'static str],
    /// How the editor presents it. Only what people do not set, such as a list's count, has none.
    #[cfg(feature = "editor")]
    pub guide: Option<super::Guide>,
    pub(crate) allows_nan: bool,
    pub(crate) offset: usize,
    pub(crate) store: fn(&mut T, usize, f64),
}

impl<T: NoUninit> Setting<T> {
    /// Reads one component.
    pub fn get(&self, settings: &T, component: usize) -> f64 {
        assert!(component < self.components);
        self.read(bytemuck::bytes_of(settings), component)
    }

    /// Writes one component, unless it is out of range. Whole-number kinds truncate.
    pub fn set(&self, settings: &mut T, component: usize, value: f64) -> Result<()> {
        assert!(component < self.components);
        self.check(if self.kind == Kind::Real { value } else { value.trunc() })?;
        (self.store)(settings, component, value);
        Ok(())
    }

    #[inline(always)]
    fn read(&self, bytes: &[u8], component: usize) -> f64 {
        let word = || &bytes[self.offset + 4 * component..][..4];
        match self.kind {
            Kind::Real => pod_read_unaligned::<f32>(word()).into(),
            Kind::Count | Kind::Choice(_) => pod_read_unaligned::<u32>(word()).into(),
            Kind::Integer => pod_read_unaligned::<i32>(word()).into(),
            Kind::Flag => bytes[self.offset].into(),
        }
    }

    fn check_bytes(&self, bytes: &[u8]) -> Result<()> {
        (0..self.components).try_for_each(|component| self.check(self.read(bytes, component)))
    }

    #[inline(always)]
    pub(crate) fn accepts(&self, bytes: &[u8], listed_only: bool) -> bool {
        let mut accepted = true;
        if !listed_only || matches!(self.kind, Kind::Flag | Kind::Choice(_)) {
            for component in 0..self.components {
                accepted &= self.allows(self.read(bytes, component));
            }
        }
        accepted
    }

    #[inline(always)]
    fn allows(&self, value: f64) -> bool {
        ((value >= self.min) & (value <= self.max)) | (self.allows_nan & value.is_nan())
    }

    fn check(&self, value: f64) -> Result<()> {
        if self.allows(value) { Ok(()) } else { check_range(self.field, value, self.min, self.max) }
    }
}

/// A struct of settings that a table describes.
pub trait Settings: NoUninit {
    /// A row for each field.
    const TABLE: &'static [Setting<Self>];

    /// Finds a row by its `name`.
    fn setting(name: &str) -> Option<&'static Setting<Self>> {
        Self::TABLE.iter().find(|setting| setting.name == name)
    }

    /// Checks every field against its range.
    #[inline]
    fn check_ranges(&self) -> Result<()> {
        let bytes = bytemuck::bytes_of(self);
        if Self::is_in_range(bytes, false) { Ok(()) } else { find_fault(Self::TABLE, bytes) }
    }

    /// The quick form of the check, unrolled from the table. `listed_only` limits it to enums and flags.
    #[doc(hidden)]
    fn is_in_range(bytes: &[u8], listed_only: bool) -> bool;

    /// Zeroes the values too small to matter that editors leave behind. As denormals they would slow every frame.
    #[doc(hidden)]
    #[inline]
    fn without_specks(mut self) -> Self {
        self.for_each_real(|value| *value = if value.abs() < 1e-18 { 0.0 } else { *value });
        self
    }

    /// Visits every `f32`.
    #[doc(hidden)]
    fn for_each_real(&mut self, visit: impl Fn(&mut f32));
}

/// Names the first field that is out of range.
#[cold]
pub(crate) fn find_fault<T: NoUninit>(table: &[Setting<T>], bytes: &[u8]) -> Result<()> {
    table.iter().try_for_each(|setting| setting.check_bytes(bytes))
}

/// The range of an enum or a flag, which its type narrows.
pub(crate) const LISTED: (f64, f64) = (0.0, f64::INFINITY);

/// A type that a setting can have.
pub(crate) trait Value {
    const KIND: Kind;
    const COMPONENTS: usize = 1;
    /// The greatest value that the type itself allows.
    const MAX: f64 = f64::INFINITY;
    fn store(&mut self, component: usize, value: f64);
    fn for_each_real(&mut self, _visit: &impl Fn(&mut f32)) {}
}

macro_rules! number {
    ($($type:ty: $kind:ident),*) => {$(
        impl Value for $type {
            const KIND: Kind = Kind::$kind;
            fn store(&mut self, _: usize, value: f64) {
                *self = value as $type;
            }
        }
    )*};
}
number!(u32: Count, i32: Integer);

impl Value for f32 {
    const KIND: Kind = Kind::Real;
    fn store(&mut self, _: usize, value: f64) {
        *self = value as f32;
    }

    fn for_each_real(&mut self, visit: &impl Fn(&mut f32)) {
        visit(self);
    }
}

impl Value for bool {
    const KIND: Kind = Kind::Flag;
    const MAX: f64 = 1.0;
    fn store(&mut self, _: usize, value: f64) {
        *self = value >= 1.0;
    }
}

impl<V: Value, const N: usize> Value for [V; N] {
    const KIND: Kind = V::KIND;
    const MAX: f64 = V::MAX;
    const COMPONENTS: usize = N * V::COMPONENTS;
    fn store(&mut self, component: usize, value: f64) {
        self[component / V::COMPONENTS].store(component % V::COMPONENTS, value);
    }

    fn for_each_real(&mut self, visit: &impl Fn(&mut f32)) {
        self.iter_mut().for_each(|item| item.for_each_real(visit));
    }
}

/// Makes an enum usable as a setting. List its variants in order, each with its name.
macro_rules! choice {
    ($type:ident: $($variant:ident $name:literal),*) => {
        impl $crate::config::table::Value for $type {
            const KIND: $crate::config::Kind = $crate::config::Kind::Choice(&[$($name),*]);
            const MAX: f64 = ([$($name),*].len() - 1) as f64;
            fn store(&mut self, _: usize, value: f64) {
                *self = [$(Self::$variant),*][value as usize];
            }
        }
    };
}
pub(crate) use choice;

/// The kind, components and greatest value of whichever field `_field` picks.
pub(crate) const fn shape<T, V: Value>(_field: fn(&T) -> &V) -> (Kind, usize, f64) {
    (V::KIND, V::COMPONENTS, V::MAX)
}

/// Builds a struct's table from rows of: field, name, unit, range, mode, plist keys, and after `=>` the guide.
macro_rules! settings {
    ($type:ident: $(
        $field:ident, $name:expr, $unit:literal, $range:expr, $mode:expr, $keys:expr $(, $nan:ident)?
        $(=> about $about:tt $(.$detail:ident $arguments:tt)*)?;
    )*) => {
        impl $crate::config::Settings for $type {
            const TABLE: &'static [$crate::config::Setting<Self>] = &[$({
                let (kind, components, type_max) = $crate::config::table::shape(|settings: &Self| &settings.$field);
                $crate::config::Setting {
                    field: stringify!($field),
                    name: $name,
                    unit: $unit,
                    kind,
                    components,
                    min: $range.0,
                    max: type_max.min($range.1),
                    mode: $mode,
                    plist_keys: &$keys,
                    #[cfg(feature = "editor")]
                    guide: [$(Some($crate::config::Guide::new $about $(.$detail $arguments)*),)? None][0],
                    allows_nan: !concat!($(stringify!($nan))?).is_empty(),
                    offset: std::mem::offset_of!(Self, $field),
                    store: |settings, component, value| {
                        $crate::config::table::Value::store(&mut settings.$field, component, value)
                    },
                }
            }),*];

            #[inline]
            fn is_in_range(bytes: &[u8], listed_only: bool) -> bool {
                let bytes = &bytes[..size_of::<Self>()];
                let mut rows = Self::TABLE.iter();
                true $(& rows.next().is_some_and(#[inline(always)] |$field| $field.accepts(bytes, listed_only)))*
            }

            #[inline]
            fn for_each_real(&mut self, visit: impl Fn(&mut f32)) {
                $($crate::config::table::Value::for_each_real(&mut self.$field, &visit);)*
            }
        }
    };
}
pub(crate) use settings;

/// Builds the table of a struct that no file holds, from its fields and their ranges.
macro_rules! ranges {
    ($type:ident: $($field:ident $range:expr $(=> $nan:ident)?),*) => {
        $crate::config::table::settings! { $type: $($field, stringify!($field), "", $range, None, [] $(, $nan)?;)* }
    };
}
pub(crate) use ranges;
