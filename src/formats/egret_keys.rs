//! Egret's name and unit for each plist key. The y axis is mirrored apart from this.

use super::effect::POSITION_KEYS;
use crate::Config;
use crate::config::Settings;

const MILLISECONDS: f64 = 1000.0;
const BYTE: f64 = 255.0;

/// Egret's editor misspells this key. Other tools write it properly.
pub(super) const END_GREEN_VARIANCE: [&str; 2] = ["engGreenVariance", "endGreenVariance"];

/// The Egret key that holds a plist key's value, and how many of Egret's units make one of the plist's.
pub(super) fn egret_key(plist_key: &'static str) -> Option<(&'static str, f64)> {
    Some(match plist_key {
        "maxParticles" | "emitterType" | "speed" | "speedVariance" | "radialAcceleration" => (plist_key, 1.0),
        "tangentialAcceleration" | "maxRadius" | "maxRadiusVariance" | "minRadius" => (plist_key, 1.0),
        "minRadiusVariance" | "rotatePerSecond" | "rotatePerSecondVariance" => (plist_key, 1.0),
        "duration" => (plist_key, MILLISECONDS),
        "particleLifespan" => ("lifespan", MILLISECONDS),
        "particleLifespanVariance" => ("lifespanVariance", MILLISECONDS),
        "angle" => ("emitAngle", 1.0),
        "angleVariance" => ("emitAngleVariance", 1.0),
        "startParticleSize" => ("startSize", 1.0),
        "startParticleSizeVariance" => ("startSizeVariance", 1.0),
        "finishParticleSize" => ("endSize", 1.0),
        "finishParticleSizeVariance" => ("endSizeVariance", 1.0),
        "rotationStart" => ("startRotation", 1.0),
        "rotationStartVariance" => ("startRotationVariance", 1.0),
        "rotationEnd" => ("endRotation", 1.0),
        "rotationEndVariance" => ("endRotationVariance", 1.0),
        "radialAccelVariance" => ("radialAccelerationVariance", 1.0),
        "tangentialAccelVariance" => ("tangentialAccelerationVariance", 1.0),
        "gravityx" => ("gravity.x", 1.0),
        "gravityy" => ("gravity.y", 1.0),
        "sourcePositionx" => ("emitter.x", 1.0),
        "sourcePositiony" => ("emitter.y", 1.0),
        "sourcePositionVariancex" => ("emitterVariance.x", 1.0),
        "sourcePositionVariancey" => ("emitterVariance.y", 1.0),
        "startColorRed" => ("startRed", BYTE),
        "startColorGreen" => ("startGreen", BYTE),
        "startColorBlue" => ("startBlue", BYTE),
        "startColorAlpha" => ("startAlpha", 1.0),
        "startColorVarianceRed" => ("startRedVariance", BYTE),
        "startColorVarianceGreen" => ("startGreenVariance", BYTE),
        "startColorVarianceBlue" => ("startBlueVariance", BYTE),
        "startColorVarianceAlpha" => ("startAlphaVariance", 1.0),
        "finishColorRed" => ("endRed", BYTE),
        "finishColorGreen" => ("endGreen", BYTE),
        "finishColorBlue" => ("endBlue", BYTE),
        "finishColorAlpha" => ("endAlpha", 1.0),
        "finishColorVarianceRed" => ("endRedVariance", BYTE),
        "finishColorVarianceGreen" => (END_GREEN_VARIANCE[0], BYTE),
        "finishColorVarianceBlue" => ("endBlueVariance", BYTE),
        "finishColorVarianceAlpha" => ("endAlphaVariance", 1.0),
        _ => return None,
    })
}

/// Whether Egret keeps a setting under this key.
pub(super) fn is_egret_key(key: &str) -> bool {
    let plist_keys = Config::TABLE.iter().flat_map(|setting| setting.plist_keys).chain(&POSITION_KEYS);
    plist_keys.filter_map(|plist_key| egret_key(plist_key)).any(|(own, _)| own == key)
}
