//! What particles run into, and what they then do.

use bytemuck::NoUninit;

use crate::config::table::{LISTED, choice, settings};
use crate::config::{ANY, GRAVITY, LENGTH, SHARE};

/// The most colliders of a layer's own.
pub const MAX_COLLIDERS: usize = 16;
/// The most colliders that a game can set in its world.
pub const MAX_WORLD_COLLIDERS: usize = 256;

/// A collider's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum ColliderShape {
    /// From `position` to `end`. It has no inside, and acts on whatever crosses it from either side.
    Line,
    /// Of `radius`, about `position`.
    Circle,
    /// Of `size`, about `position`, turned by `angle`.
    Box,
}
choice!(ColliderShape: Line "line", Circle "circle", Box "box");

/// What a collider does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum ColliderRole {
    /// Keeps particles out. One that finds itself inside is put on the surface.
    Solid,
    /// Keeps particles in. One that finds itself outside is put on the surface.
    Container,
    /// Kills particles that enter it.
    KillInside,
    /// Kills particles that leave it, or are born outside it.
    KillOutside,
}
choice!(ColliderRole: Solid "solid", Container "container", KillInside "killInside", KillOutside "killOutside");

/// Something that particles' centres run into. Lengths are in points.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Collider {
    /// Its outline.
    pub shape: ColliderShape,
    /// What it does.
    pub role: ColliderRole,
    /// A circle's or a box's centre, or where a line starts.
    pub position: [f32; 2],
    /// Where a line ends.
    pub end: [f32; 2],
    /// A circle's radius.
    pub radius: f32,
    /// A box's width and height.
    pub size: [f32; 2],
    /// Degrees that a box is turned, from +x towards +y.
    pub angle: f32,
}

impl Default for Collider {
    fn default() -> Self {
        let (shape, role) = (ColliderShape::Line, ColliderRole::Solid);
        Self { shape, role, position: [0.0; 2], end: [0.0; 2], radius: 0.0, size: [0.0; 2], angle: 0.0 }
    }
}

impl Collider {
    /// A solid line.
    pub fn line(position: [f32; 2], end: [f32; 2]) -> Self {
        Self { position, end, ..Self::default() }
    }

    /// A solid circle.
    pub fn circle(position: [f32; 2], radius: f32) -> Self {
        Self { shape: ColliderShape::Circle, position, radius, ..Self::default() }
    }

    /// A solid, unturned box about `position`.
    pub fn rectangle(position: [f32; 2], size: [f32; 2]) -> Self {
        Self { shape: ColliderShape::Box, position, size, ..Self::default() }
    }
}

settings! { Collider:
    shape, "shape", "", LISTED, GRAVITY, ["shape"]
        => about("Outline", "A line, a circle or a box.");
    role, "role", "", LISTED, GRAVITY, ["role"]
        => about("Role", "Whether it keeps particles out, keeps them in or kills them.");
    position, "position", "pt", ANY, GRAVITY, ["x", "y"]
        => about("Position", "Its centre, or where a line starts, from the effect's origin.").usually(-500.0, 500.0)
            .at_first(&[-150.0, -100.0]);
    end, "end", "pt", ANY, GRAVITY, ["endX", "endY"]
        => about("End", "Where the line ends.").usually(-500.0, 500.0).when("shape", &["line"])
            .at_first(&[150.0, -100.0]);
    radius, "radius", "pt", LENGTH, GRAVITY, ["radius"]
        => about("Radius", "The circle's radius.").usually(0.0, 400.0).when("shape", &["circle"]).at_first(&[50.0]);
    size, "size", "pt", LENGTH, GRAVITY, ["width", "height"]
        => about("Size", "The box's width and height.").usually(0.0, 800.0).when("shape", &["box"])
            .at_first(&[120.0, 40.0]);
    angle, "angle", "deg", ANY, GRAVITY, ["angle"]
        => about("Turn", "How far the box is turned anticlockwise.").usually(-180.0, 180.0).when("shape", &["box"]);
}

/// What a particle does when it hits a solid or a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum Response {
    /// It bounces, slides and comes to rest.
    Bounce,
    /// It dies there.
    Die,
}
choice!(Response: Bounce "bounce", Die "die");

/// How a layer's particles meet colliders.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Collisions {
    /// Set by the defaults.
    pub struct_size: u32,
    /// What a hit does.
    pub response: Response,
    /// The share of its speed into a surface, 0..1, that a particle leaves with.
    pub bounce: f32,
    /// The speed along a surface that is lost for each unit of speed that the surface gives, as in Coulomb's law.
    pub friction: f32,
    /// Points per second. A touch slower than this, beyond what two steps of gravity give, is no hit and no bounce.
    pub rest_speed: f32,
    /// Whether they meet the colliders that the game sets in its world, besides their own.
    pub with_world: bool,
    /// Unused.
    pub reserved: [u8; 3],
}

impl Default for Collisions {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            response: Response::Bounce,
            bounce: 0.5,
            friction: 0.2,
            rest_speed: 10.0,
            with_world: false,
            reserved: [0; 3],
        }
    }
}

settings! { Collisions:
    response, "response", "", LISTED, GRAVITY, ["qsResponse"]
        => about("On a hit", "Whether a particle bounces or dies.");
    bounce, "bounce", "", SHARE, GRAVITY, ["qsBounce"]
        => about("Bounce", "The share of its speed into a surface that a particle leaves with.")
            .when("response", &["bounce"]);
    friction, "friction", "", (0.0, 100.0), GRAVITY, ["qsFriction"]
        => about("Friction", "How much a surface slows what slides on it.")
            .usually(0.0, 2.0).when("response", &["bounce"]);
    rest_speed, "restSpeed", "pt/s", LENGTH, GRAVITY, ["qsRestSpeed"]
        => about("Rest speed", "A touch slower than this is no hit and no bounce.").usually(0.0, 100.0);
    with_world, "collidesWithWorld", "", LISTED, GRAVITY, ["qsCollidesWithWorld"]
        => about("Hit the world", "Particles also meet the colliders that the game sets.");
}
