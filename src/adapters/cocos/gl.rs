//! What an OpenGL context can do, and whether our shaders can stand in for the engine's.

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
        let has = |name| is_listed(name, extensions);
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

/// Whether a shader's `main` is that of either stage of the engine's plain program, which games sometimes edit.
pub(crate) fn is_plain_shader(source: &str) -> bool {
    // In 4.0 and in Axmol, whose compiler words it differently for each profile, and in 3.x.
    const NAMES: [(&str, &str); 7] = [
        ("u_MVPMatrix", "CC_PMatrix"),
        ("u_texture", "CC_Texture0"),
        ("u_tex0", "CC_Texture0"),
        ("v_color", "v_fragmentColor"),
        ("texture(", "texture2D("),
        ("{FragColor", "{gl_FragColor"),
        ("gl_FragData[0]", "gl_FragColor"),
    ];
    let code =
        NAMES.iter().fold(source.split_whitespace().collect(), |code: String, (from, to)| code.replace(from, to));
    // Axmol's matrix is in a block, which its compiler names.
    let is_name = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let vertex = code.strip_suffix("CC_PMatrix*a_position;v_fragmentColor=a_color;v_texCoord=a_texCoord;}");
    vertex.is_some_and(|start| start.trim_end_matches(is_name).ends_with("main(){gl_Position="))
        || code.ends_with("main(){gl_FragColor=v_fragmentColor*texture2D(CC_Texture0,v_texCoord);}")
}

#[inline(never)]
fn is_listed(name: &str, extensions: &str) -> bool {
    extensions.split(' ').any(|listed| listed.strip_prefix("GL_") == Some(name))
}

fn first<T, const N: usize>(choices: [(bool, T); N]) -> Option<T> {
    choices.into_iter().find_map(|(is_there, choice)| is_there.then_some(choice))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edited_shader_is_not_plain() {
        let shader = |color| format!("varying vec2 v_texCoord;\r\nvoid main()\n{{\n\tgl_FragColor = {color};\n}}\n");
        assert!(is_plain_shader(&shader("v_fragmentColor * texture2D(u_texture, v_texCoord)")));
        assert!(!is_plain_shader(&shader("v_fragmentColor * texture2D(u_texture, v_texCoord).rrra")));
    }

    #[test]
    fn axmols_shaders_are_plain_in_any_profile() {
        let vertex =
            |matrix| format!("main(){{gl_Position={matrix}*a_position;v_color=a_color;v_texCoord=a_texCoord;}}");
        assert!(is_plain_shader(&vertex("_16.u_MVPMatrix")) && is_plain_shader(&vertex("u_MVPMatrix")));
        assert!(!is_plain_shader(&vertex("u_shake * _16.u_MVPMatrix")));
        assert!(is_plain_shader("main() { FragColor = v_color * texture(u_tex0, v_texCoord); }"));
        assert!(is_plain_shader("main() { gl_FragData[0] = v_color * texture2D(u_tex0, v_texCoord); }"));
    }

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
