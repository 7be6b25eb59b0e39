//! What an OpenGL context can do, from its version and its extensions.

use std::ffi::CStr;

/// The suffixes of the functions for each ability, if the context has it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct GlAbilities {
    /// `glDrawArraysInstanced` and `glVertexAttribDivisor`.
    pub instancing: Option<&'static CStr>,
    /// `glMapBufferRange` and `glUnmapBuffer`.
    pub mapping: Option<[&'static CStr; 2]>,
}

impl GlAbilities {
    /// Takes `GL_VERSION` and `GL_EXTENSIONS`.
    pub fn of(version: &str, extensions: &str) -> Self {
        let has = |name| extensions.split(' ').any(|listed| listed.strip_prefix("GL_") == Some(name));
        let es_version = version.strip_prefix("OpenGL ES ");
        let mut numbers = es_version.unwrap_or(version).split(['.', ' ']).map(|number| number.parse().unwrap_or(0));
        let version: [u32; 2] = [numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)];
        let is_es = es_version.is_some();
        let instancing = [
            (version >= if is_es { [3, 0] } else { [3, 3] }, c""),
            (has("ARB_instanced_arrays") && has("ARB_draw_instanced"), c"ARB"),
            (has("EXT_instanced_arrays"), c"EXT"),
            (has("ANGLE_instanced_arrays"), c"ANGLE"),
            (has("NV_instanced_arrays") && has("NV_draw_instanced"), c"NV"),
        ];
        let mapping = [
            (version >= [3, 0] || has("ARB_map_buffer_range"), [c"", c""]),
            (has("EXT_map_buffer_range"), [c"EXT", c"OES"]),
        ];
        Self { instancing: first(instancing), mapping: first(mapping) }
    }
}

fn first<T, const N: usize>(choices: [(bool, T); N]) -> Option<T> {
    choices.into_iter().find_map(|(is_there, choice)| is_there.then_some(choice))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abilities_follow_the_version_or_an_extension() {
        let (core, ext) = (Some([c""; 2]), Some([c"EXT", c"OES"]));
        for (version, extensions, instancing, mapping) in [
            ("4.6.0 NVIDIA 535.54", "", Some(c""), core),
            ("3.1 Mesa 22.3.6", "GL_ARB_draw_instanced", None, core),
            ("2.1 Metal - 88", "GL_ARB_draw_instanced GL_ARB_instanced_arrays ", Some(c"ARB"), None),
            ("2.1.0 - Build 8.15", "GL_ARB_map_buffer_range", None, core),
            ("OpenGL ES 3.0 V@0502.0", "", Some(c""), core),
            ("OpenGL ES 2.0 Apple A8", "GL_EXT_instanced_arrays GL_EXT_map_buffer_range", Some(c"EXT"), ext),
            ("OpenGL ES 2.0 (ANGLE 2.1)", "GL_ANGLE_instanced_arrays", Some(c"ANGLE"), None),
            ("OpenGL ES 2.0", "GL_NV_instanced_arrays GL_EXT_instanced_arrays_2 GL_OES_mapbuffer", None, None),
            ("", "", None, None),
        ] {
            assert_eq!(GlAbilities::of(version, extensions), GlAbilities { instancing, mapping }, "{version}");
        }
    }
}
