//! What Axmol's node holds besides the arrays of cocos2d-x.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::slice;

use super::animation::Animator;
use super::looks::Looks;

/// What Axmol's `ParticleData` adds, and the node's random stream.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AxmolArrays {
    /// Its `staticRotation`. That joins the spin as a particle comes in, and is 0 when it goes back.
    pub spawn_spins: *mut f32,
    /// Its `totalTimeToLive`.
    pub lifetimes: *mut f32,
    /// Null unless it has HSV, fade-in, scale-in or animation.
    pub looks: *const AxmolLooks,
    /// Writes the next `count` values, in 0..1, of the node's random `stream`.
    pub random: Option<unsafe extern "C" fn(stream: *mut c_void, values: *mut f32, count: usize)>,
    /// What `random` is called with.
    pub stream: *mut c_void,
}

/// What chooses the cell that a particle shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum AxmolAnimationMode {
    /// Nothing: it shows the texture rectangle.
    Off,
    /// Chance, anew each time that its timer runs out.
    Emitter,
    /// Its age.
    Life,
    /// Its timer, over and over.
    Loop,
}

/// A part of the texture.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AxmolCell {
    /// The number that the game gave it.
    pub number: u16,
    /// Left u, top v, right u and bottom v.
    pub texture_rect: [f32; 4],
}

/// A sequence of cells.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AxmolAnimation {
    /// The number that the game gave it.
    pub number: u16,
    /// Whether it plays from the end.
    pub is_reversed: bool,
    /// The cells' numbers.
    pub cells: *const u16,
    /// How many there are.
    pub cell_count: usize,
}

/// Axmol's optional arrays, each null if the node has none, and its animations.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AxmolLooks {
    /// The length of each array.
    pub slots: usize,
    /// The hue shift, saturation and value.
    pub hsv: [*mut f32; 3],
    /// The seconds gone and the seconds in all.
    pub fade_in: [*mut f32; 2],
    /// The same.
    pub scale_in: [*mut f32; 2],
    /// The same, for the animation.
    pub timer: [*mut f32; 2],
    /// The number of each particle's animation, and of the cell that it shows.
    pub numbers: [*mut u16; 2],
    /// A `qs_mirror_animation_mode`.
    pub mode: u32,
    /// Whether animation over life plays from the end.
    pub is_reversed: bool,
    /// In order of number.
    pub cells: *const AxmolCell,
    /// How many there are.
    pub cell_count: usize,
    /// In order of number.
    pub animations: *const AxmolAnimation,
    /// How many there are.
    pub animation_count: usize,
}

/// Empty for null.
unsafe fn column<'a, T>(start: *mut T, length: usize) -> &'a mut [T] {
    // SAFETY: the caller's.
    if start.is_null() { &mut [] } else { unsafe { slice::from_raw_parts_mut(start, length) } }
}

/// Empty for null.
unsafe fn list<'a, T>(start: *const T, length: usize) -> &'a [T] {
    // SAFETY: the caller's.
    if start.is_null() { &[] } else { unsafe { slice::from_raw_parts(start, length) } }
}

impl AxmolArrays {
    /// # Safety
    ///
    /// `random` and `stream` are as their comments say.
    #[inline(always)]
    pub(crate) unsafe fn stream(&self) -> Stream<'_> {
        Stream(self)
    }

    /// `colors` are the node's four channels and their rates.
    ///
    /// # Safety
    ///
    /// Each pointer is as its comment says, to memory that nothing else uses meanwhile. The node's other arrays have
    /// `slots` floats.
    pub(crate) unsafe fn open(&self, colors: &[*mut f32], slots: usize) -> Option<Looks<'_>> {
        use AxmolAnimationMode::{Emitter, Life, Loop, Off};
        // SAFETY: see above.
        unsafe {
            let looks = self.looks.as_ref()?;
            let slots = slots.min(looks.slots);
            let floats = |start| column(start, slots);
            let animator = Animator {
                mode: [Emitter, Life, Loop].into_iter().find(|mode| *mode as u32 == looks.mode).unwrap_or(Off),
                is_reversed: looks.is_reversed,
                timer: looks.timer.map(floats),
                numbers: looks.numbers.map(|start| column(start, slots)),
                cells: list(looks.cells, looks.cell_count),
                animations: Animations(list(looks.animations, looks.animation_count)),
                random: self.stream(),
            };
            Some(Looks {
                colors: std::array::from_fn(|index| floats(colors[index])),
                lifetimes: floats(self.lifetimes),
                hsv: looks.hsv.map(floats),
                fade_in: looks.fade_in.map(floats),
                scale_in: looks.scale_in.map(floats),
                animator,
            })
        }
    }
}

/// Animations whose pointers are good.
#[derive(Clone, Copy)]
pub(super) struct Animations<'a>(&'a [AxmolAnimation]);

impl<'a> Animations<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Its cells, and whether it is reversed.
    #[inline(always)]
    pub fn find(self, number: u16) -> Option<(&'a [u16], bool)> {
        let found = super::animation::numbered(self.0, number, |animation| animation.number)?;
        // SAFETY: see `open`.
        Some((unsafe { list(found.cells, found.cell_count) }, found.is_reversed))
    }
}

/// A random stream whose pointers are good.
pub(crate) struct Stream<'a>(&'a AxmolArrays);

impl Stream<'_> {
    /// Draws the first `count` of `values`, and sets the others to 0.
    #[inline(always)]
    pub fn fill<'v>(&self, values: &'v mut [MaybeUninit<f32>], count: usize) -> &'v [f32] {
        let count = if self.0.random.is_some() { count } else { 0 };
        values[count..].fill(MaybeUninit::new(0.0));
        // SAFETY: see `stream`. The function writes all `count`.
        unsafe {
            self.0.random.inspect(|random| random(self.0.stream, values.as_mut_ptr().cast(), count));
            slice::from_raw_parts(values.as_ptr().cast(), values.len())
        }
    }

    pub fn draw(&self) -> f32 {
        self.fill(&mut [MaybeUninit::uninit()], 1)[0]
    }
}
