//! Builds `Features` from a list: a field for each, and hooks that call those of the active ones in turn.

macro_rules! features {
    ($($field:ident: $type:ty,)*) => {
        /// All of one layer's features. No step changes them, so emitters can share them.
        #[derive(Clone, Default)]
        pub(crate) struct Features {
            $(pub $field: $type,)*
        }

        /// The features as one system's step sees them.
        pub(crate) struct Active<'a> {
            pub features: &'a Features,
            pub needs: &'a $crate::sim::Needs,
            pub surroundings: $crate::sim::Surroundings<'a>,
        }

        const _: () = {
            use $crate::config::{Extras, FeatureSettings};
            use $crate::sim::{Births, Canvas, HookSet, Hooks, Needs, Outline, Placed, Rules, Shade, Step};
            use $crate::sim::{Surroundings, Tile};
            use $crate::simd::{Lanes, Register};

            #[allow(non_camel_case_types)]
            enum Bit {
                $($field,)*
            }

            impl Features {
                pub fn configure(&mut self, extras: &Extras, settings: &FeatureSettings) {
                    $(self.$field.configure(extras, settings);)*
                }

                pub fn claim_columns(&mut self, added: &mut u8) {
                    $(self.$field.claim_columns(added);)*
                }

                /// It must be asked again after any change to a feature's settings or to the config.
                pub fn needs(&self, rules: &Rules) -> Needs {
                    let mut needs = Needs::NOTHING;
                    $(
                        needs.active |= u32::from(self.$field.is_active()) << Bit::$field as u32;
                        self.$field.declare(&mut needs, rules);
                    )*
                    needs
                }

                pub fn adopt(&self, column: usize, first: usize, values: &mut [f32], rules: &Rules) {
                    $(self.$field.adopt(column, first, values, rules);)*
                }

                pub fn original_of(&self, column: usize) -> Option<usize> {
                    None$(.or(self.$field.original_of(column)))*
                }
            }

            impl<'a> HookSet for &Active<'a> {
                type Hooks = Active<'a>;
                const IS_EMPTY: bool = false;

                #[inline(always)]
                fn hooks(&self) -> &Active<'a> {
                    self
                }

                #[inline(always)]
                fn needs(&self) -> &Needs {
                    self.needs
                }

                #[inline(always)]
                fn surroundings(&self) -> Option<Surroundings<'_>> {
                    Some(self.surroundings)
                }
            }

            macro_rules! in_turn {
                ($active:ident, $feature:ident => $call:expr) => {{
                    $(if $active.needs.active >> Bit::$field as u32 & 1 == 1 {
                        let $feature = &$active.features.$field;
                        $call;
                    })*
                }};
            }

            impl Hooks for Active<'_> {
                #[inline(always)]
                fn birth<L: Register>(&self, births: &Births) {
                    in_turn!(self, feature => feature.birth::<L>(births));
                }

                #[inline(always)]
                fn delay<L: Lanes>(&self, tile: Tile<L>, vector: usize, seconds: &mut L) {
                    in_turn!(self, feature => feature.delay(tile, vector, seconds));
                }

                #[inline(always)]
                fn pace<L: Lanes>(&self, tile: Tile<L>, vector: usize, factor: &mut L) {
                    in_turn!(self, feature => feature.pace(tile, vector, factor));
                }

                #[inline(always)]
                fn force<L: Lanes>(&self, tile: Tile<L>, step: Step) {
                    in_turn!(self, feature => feature.force(tile, step));
                }

                #[inline(always)]
                fn collide<L: Lanes>(&self, tile: Tile<L>, step: Step) {
                    in_turn!(self, feature => feature.collide(tile, step));
                }

                #[inline(always)]
                fn shade<L: Lanes>(&self, tile: Tile<L>, vector: usize, shade: &mut Shade<L>) {
                    in_turn!(self, feature => feature.shade(tile, vector, shade));
                }

                #[inline(always)]
                fn spin<L: Lanes>(&self, tile: Tile<L>, vector: usize, spin: &mut L) {
                    in_turn!(self, feature => feature.spin(tile, vector, spin));
                }

                #[inline(always)]
                fn outline<L: Lanes>(&self, tile: Tile<L>, vector: usize, outline: &mut Outline<L>) {
                    in_turn!(self, feature => feature.outline(tile, vector, outline));
                }

                #[inline(always)]
                fn place<L: Lanes>(&self, tile: Tile<L>, vector: usize, placed: &mut Placed<L>) {
                    in_turn!(self, feature => feature.place(tile, vector, placed));
                }

                #[inline(always)]
                fn frame<L: Lanes>(&self, tile: Tile<L>, vector: usize, frame: &mut L) {
                    in_turn!(self, feature => feature.frame(tile, vector, frame));
                }

                #[inline(always)]
                fn crop<L: Lanes>(&self, frame: L, rect: &mut [L; 4]) {
                    in_turn!(self, feature => feature.crop(frame, rect));
                }

                #[inline(always)]
                fn draw<H: HookSet>(&self, canvas: &mut Canvas<H>) {
                    in_turn!(self, feature => feature.draw(canvas));
                }
            }
        };
    };
}
pub(super) use features;
