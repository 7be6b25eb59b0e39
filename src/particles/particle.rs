use bytemuck::{Pod, Zeroable};

/// A live particle as cocos2d-x holds one: present values, and their rates per second.
///
/// The fields of the emitter mode that is not in use are ignored, and exported as 0. So is all of a particle whose
/// `life` is not above 0. An overwritten particle keeps its atlas frame and its orientation in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// Seconds left.
    pub life: f32,
    /// Seconds from birth to death. Less than `life` means that the particle is newborn.
    pub lifetime: f32,
    /// Where the emitter was at the birth: in the world if free, in its parent if relative.
    pub origin: [f32; 2],
    /// Red, green, blue and alpha, 0..1.
    pub color: [f32; 4],
    /// Per second. One that would leave 0..1 before the death is slowed to arrive just then.
    pub color_rate: [f32; 4],
    /// Points.
    pub size: f32,
    /// Points per second.
    pub size_rate: f32,
    /// Degrees clockwise.
    pub spin: f32,
    /// Degrees per second.
    pub spin_rate: f32,
    /// Gravity mode: points from `origin`, along the node's axes with y up.
    pub position: [f32; 2],
    /// Gravity mode: points per second.
    pub velocity: [f32; 2],
    /// Gravity mode: points per second squared.
    pub radial_accel: f32,
    /// Gravity mode: points per second squared.
    pub tangential_accel: f32,
    /// Radius mode: radians.
    pub angle: f32,
    /// Radius mode: radians per second.
    pub angle_rate: f32,
    /// Radius mode: points.
    pub radius: f32,
    /// Radius mode: points per second.
    pub radius_rate: f32,
}
