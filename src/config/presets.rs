use super::{Blend, Config};

/// The effects built into cocos2d-x. Snow and rain span a window 960 points wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum Preset {
    Fire,
    Fireworks,
    Sun,
    Galaxy,
    Flower,
    Meteor,
    Spiral,
    Explosion,
    Smoke,
    Snow,
    Rain,
}

impl Preset {
    /// Every preset, in the order of their numbers.
    pub fn all() -> [Self; 11] {
        [
            Self::Fire,
            Self::Fireworks,
            Self::Sun,
            Self::Galaxy,
            Self::Flower,
            Self::Meteor,
            Self::Spiral,
            Self::Explosion,
            Self::Smoke,
            Self::Snow,
            Self::Rain,
        ]
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["fire", "fireworks", "sun", "galaxy", "flower", "meteor", "spiral", "explosion", "smoke", "snow", "rain"]
            [self as usize]
    }

    /// The blend factors that the engine draws it with, on a premultiplied texture.
    pub fn blend(self) -> Blend {
        match self {
            Self::Fire | Self::Sun | Self::Galaxy | Self::Flower | Self::Meteor => Blend::ADDITIVE,
            _ => Blend::NORMAL,
        }
    }

    /// Its settings.
    pub fn config(self) -> Config {
        let common = Config {
            duration: Config::ENDLESS,
            angle: 90.0,
            end_size: Config::SAME_AS_START,
            end_color: [0.0, 0.0, 0.0, 1.0],
            opacity_modify_rgb: true,
            ..Config::blank()
        };
        match self {
            Self::Fire => Config {
                total_particles: 250,
                emission_rate: 250.0 / 3.0,
                life: 3.0,
                life_var: 0.25,
                angle_var: 10.0,
                start_size: 54.0,
                start_size_var: 10.0,
                speed: 60.0,
                speed_var: 20.0,
                pos_var: [40.0, 20.0],
                start_color: [0.76, 0.25, 0.12, 1.0],
                ..common
            },
            Self::Fireworks => Config {
                total_particles: 1500,
                emission_rate: 1500.0 / 3.5,
                life: 3.5,
                life_var: 1.0,
                angle_var: 20.0,
                start_size: 8.0,
                start_size_var: 2.0,
                speed: 180.0,
                speed_var: 50.0,
                gravity: [0.0, -90.0],
                start_color: [0.5, 0.5, 0.5, 1.0],
                start_color_var: [0.5, 0.5, 0.5, 0.1],
                end_color: [0.1, 0.1, 0.1, 0.2],
                end_color_var: [0.1, 0.1, 0.1, 0.2],
                ..common
            },
            Self::Sun => Config {
                total_particles: 350,
                emission_rate: 350.0 / 1.0,
                life: 1.0,
                life_var: 0.5,
                angle_var: 360.0,
                start_size: 30.0,
                start_size_var: 10.0,
                speed: 20.0,
                speed_var: 5.0,
                start_color: [0.76, 0.25, 0.12, 1.0],
                opacity_modify_rgb: false,
                ..common
            },
            Self::Galaxy => Config {
                total_particles: 200,
                emission_rate: 200.0 / 4.0,
                life: 4.0,
                life_var: 1.0,
                angle_var: 360.0,
                start_size: 37.0,
                start_size_var: 10.0,
                speed: 60.0,
                speed_var: 10.0,
                radial_accel: -80.0,
                tangential_accel: 80.0,
                start_color: [0.12, 0.25, 0.76, 1.0],
                ..common
            },
            Self::Flower => Config {
                total_particles: 250,
                emission_rate: 250.0 / 4.0,
                life: 4.0,
                life_var: 1.0,
                angle_var: 360.0,
                start_size: 30.0,
                start_size_var: 10.0,
                speed: 80.0,
                speed_var: 10.0,
                radial_accel: -60.0,
                tangential_accel: 15.0,
                start_color: [0.5, 0.5, 0.5, 1.0],
                start_color_var: [0.5, 0.5, 0.5, 0.5],
                ..common
            },
            Self::Meteor => Config {
                total_particles: 150,
                emission_rate: 150.0 / 2.0,
                life: 2.0,
                life_var: 1.0,
                angle_var: 360.0,
                start_size: 60.0,
                start_size_var: 10.0,
                speed: 15.0,
                speed_var: 5.0,
                gravity: [-200.0, 200.0],
                start_color: [0.2, 0.4, 0.7, 1.0],
                start_color_var: [0.0, 0.0, 0.2, 0.1],
                ..common
            },
            Self::Spiral => Config {
                total_particles: 500,
                emission_rate: 500.0 / 12.0,
                life: 12.0,
                start_size: 20.0,
                speed: 150.0,
                radial_accel: -380.0,
                tangential_accel: 45.0,
                start_color: [0.5, 0.5, 0.5, 1.0],
                start_color_var: [0.5, 0.5, 0.5, 0.0],
                end_color: [0.5, 0.5, 0.5, 1.0],
                end_color_var: [0.5, 0.5, 0.5, 0.0],
                ..common
            },
            Self::Explosion => Config {
                total_particles: 700,
                duration: 0.1,
                emission_rate: 700.0 / 0.1,
                life: 5.0,
                life_var: 2.0,
                angle_var: 360.0,
                start_size: 15.0,
                start_size_var: 10.0,
                speed: 70.0,
                speed_var: 40.0,
                start_color: [0.7, 0.1, 0.2, 1.0],
                start_color_var: [0.5, 0.5, 0.5, 0.0],
                end_color: [0.5, 0.5, 0.5, 0.0],
                end_color_var: [0.5, 0.5, 0.5, 0.0],
                ..common
            },
            Self::Smoke => Config {
                total_particles: 200,
                emission_rate: 200.0 / 4.0,
                life: 4.0,
                life_var: 1.0,
                angle_var: 5.0,
                start_size: 60.0,
                start_size_var: 10.0,
                speed: 25.0,
                speed_var: 10.0,
                pos_var: [20.0, 0.0],
                start_color: [0.8, 0.8, 0.8, 1.0],
                start_color_var: [0.02, 0.02, 0.02, 0.0],
                ..common
            },
            Self::Snow => Config {
                total_particles: 700,
                emission_rate: 10.0,
                life: 45.0,
                life_var: 15.0,
                angle: -90.0,
                angle_var: 5.0,
                start_size: 10.0,
                start_size_var: 5.0,
                speed: 5.0,
                speed_var: 1.0,
                radial_accel_var: 1.0,
                tangential_accel_var: 1.0,
                gravity: [0.0, -1.0],
                pos_var: [480.0, 0.0],
                start_color: [1.0, 1.0, 1.0, 1.0],
                end_color: [1.0, 1.0, 1.0, 0.0],
                ..common
            },
            Self::Rain => Config {
                total_particles: 1000,
                emission_rate: 20.0,
                life: 4.5,
                angle: -90.0,
                angle_var: 5.0,
                start_size: 4.0,
                start_size_var: 2.0,
                speed: 130.0,
                speed_var: 30.0,
                radial_accel_var: 1.0,
                tangential_accel_var: 1.0,
                gravity: [10.0, -10.0],
                pos_var: [480.0, 0.0],
                start_color: [0.7, 0.8, 1.0, 1.0],
                end_color: [0.7, 0.8, 1.0, 0.5],
                ..common
            },
        }
    }
}
