//! Builds `Features` from a list: a field for each, and hooks that call theirs in turn.

macro_rules! features {
    ($($field:ident: $type:ty,)*) => {
        /// All of one system's features.
        #[derive(Clone)]
        pub(crate) struct Features {
            needs: $crate::sim::Needs,
            $(pub $field: $type,)*
        }

        const _: () = {
            use $crate::config::Extras;
            use $crate::sim::{Births, HookSet, Hooks, Needs, Placed, Rules, Seconds, Shade, Tile};
            use $crate::simd::{Lanes, Register};

            impl Default for Features {
                fn default() -> Self {
                    Self { needs: Needs::NOTHING, $($field: Default::default(),)* }
                }
            }

            impl Features {
                /// Must follow any change to a feature's settings or to the config.
                pub fn gather_needs(&mut self, rules: &Rules) {
                    let mut needs = Needs::NOTHING;
                    self.declare(&mut needs, rules);
                    self.needs = needs;
                }
            }

            impl HookSet for &Features {
                type Hooks = Features;
                const IS_EMPTY: bool = false;

                #[inline(always)]
                fn hooks(&self) -> &Features {
                    self
                }

                #[inline(always)]
                fn needs(&self) -> &Needs {
                    &self.needs
                }
            }

            impl Feature for Features {
                fn configure(&mut self, extras: &Extras) {
                    $(self.$field.configure(extras);)*
                }

                fn declare(&self, needs: &mut Needs, rules: &Rules) {
                    $(self.$field.declare(needs, rules);)*
                }

                fn claim_columns(&mut self, added: &mut u8) {
                    $(self.$field.claim_columns(added);)*
                }

                fn adopt(&self, column: usize, first: usize, values: &mut [f32], rules: &Rules) {
                    $(self.$field.adopt(column, first, values, rules);)*
                }
            }

            impl Hooks for Features {
                #[inline(always)]
                fn begin_update(&self) {
                    $(self.$field.begin_update();)*
                }

                #[inline(always)]
                fn birth<L: Register>(&self, births: &Births) {
                    $(self.$field.birth::<L>(births);)*
                }

                #[inline(always)]
                fn delay<L: Lanes>(&self, tile: Tile<L>, vector: usize, seconds: &mut L) {
                    $(self.$field.delay(tile, vector, seconds);)*
                }

                #[inline(always)]
                fn force<L: Lanes>(&self, tile: Tile<L>, seconds: Seconds) {
                    $(self.$field.force(tile, seconds);)*
                }

                #[inline(always)]
                fn collide<L: Lanes>(&self, tile: Tile<L>, seconds: Seconds) {
                    $(self.$field.collide(tile, seconds);)*
                }

                #[inline(always)]
                fn shade<L: Lanes>(&self, tile: Tile<L>, vector: usize, shade: &mut Shade<L>) {
                    $(self.$field.shade(tile, vector, shade);)*
                }

                #[inline(always)]
                fn spin<L: Lanes>(&self, tile: Tile<L>, vector: usize, spin: &mut L) {
                    $(self.$field.spin(tile, vector, spin);)*
                }

                #[inline(always)]
                fn place<L: Lanes>(&self, tile: Tile<L>, vector: usize, placed: &mut Placed<L>) {
                    $(self.$field.place(tile, vector, placed);)*
                }

                #[inline(always)]
                fn frame<L: Lanes>(&self, tile: Tile<L>, vector: usize, frame: &mut L) {
                    $(self.$field.frame(tile, vector, frame);)*
                }

                #[inline(always)]
                fn crop<L: Lanes>(&self, frame: L, rect: &mut [L; 4]) {
                    $(self.$field.crop(frame, rect);)*
                }
            }
        };
    };
}
pub(super) use features;
