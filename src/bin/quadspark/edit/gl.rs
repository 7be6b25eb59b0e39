//! The kernel's quads drawn by OpenGL with their own blend factors, which egui's meshes cannot have.
#![allow(unsafe_code)]

use std::mem::offset_of;
use std::sync::Arc;

use eframe::egui::{self, PaintCallback, TextureId, Vec2};
use eframe::egui_glow::{CallbackFn, ShaderVersion};
use eframe::glow::{self, HasContext};
use quadspark::config::blend_factor::{ONE, ONE_MINUS_DST_COLOR, SRC_ALPHA_SATURATE, SRC_COLOR, ZERO};
use quadspark::{Blend, Quad, Vertex};

use super::camera::Camera;

/// As many as 16-bit indices reach.
const QUADS_PER_CALL: usize = 16_384;
const VERTEX_SHADER: &str = "
    uniform vec4 view;
    in vec2 position; in vec4 color; in vec2 uv;
    out vec4 tint; out vec2 place;
    void main() { gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0); tint = color; place = uv; }";
const FRAGMENT_SHADER: &str = "
    precision highp float;
    uniform sampler2D picture;
    in vec4 tint; in vec2 place;
    out vec4 result;
    void main() { result = tint * texture(picture, place); }";

pub struct Batch {
    pub quads: Vec<Quad>,
    pub texture: TextureId,
    pub blend: Blend,
}

/// Its objects last as long as the window's context.
#[derive(Clone, Copy)]
pub struct Renderer {
    program: glow::Program,
    array: glow::VertexArray,
    vertices: glow::Buffer,
}

impl Renderer {
    pub fn new(gl: &glow::Context) -> Result<Self, String> {
        let version = ShaderVersion::get(gl);
        if !version.is_new_shader_interface() {
            return Err(format!("this machine has only {version:?}"));
        }
        let attributes = [
            ("position", 2, glow::FLOAT, offset_of!(Vertex, position)),
            ("color", 4, glow::UNSIGNED_BYTE, offset_of!(Vertex, color)),
            ("uv", 2, glow::FLOAT, offset_of!(Vertex, uv)),
        ];
        let indices = (0..QUADS_PER_CALL as u16).flat_map(|quad| [0, 1, 2, 3, 2, 1].map(|corner| 4 * quad + corner));
        let indices = Vec::from_iter(indices);
        // SAFETY: the context is current while the window is being made, and every object is one that it has just given.
        unsafe {
            let (program, array, vertices) = (gl.create_program()?, gl.create_vertex_array()?, gl.create_buffer()?);
            for (kind, source) in [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, FRAGMENT_SHADER)] {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &format!("{}{source}", version.version_declaration()));
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(vertices));
            for (index, (name, size, kind, offset)) in (0..).zip(attributes) {
                gl.bind_attrib_location(program, index, name);
                gl.enable_vertex_attrib_array(index);
                let (is_byte, stride) = (kind == glow::UNSIGNED_BYTE, size_of::<Vertex>() as i32);
                gl.vertex_attrib_pointer_f32(index, size, kind, is_byte, stride, offset as i32);
            }
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&indices), glow::STATIC_DRAW);
            gl.bind_vertex_array(None);
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program));
            }
            Ok(Self { program, array, vertices })
        }
    }

    /// Draws over what the painter has drawn, within its clip.
    pub fn paint(self, painter: &egui::Painter, camera: Camera, batches: Vec<Batch>) {
        let callback = CallbackFn::new(move |info, painter| {
            let (gl, [width, height]) = (painter.gl(), info.screen_size_px);
            let to_clip = Vec2::new(2.0 / width as f32, -2.0 / height as f32) * info.pixels_per_point;
            let (scale, origin) = (camera.axes() * to_clip, camera.on_screen(Vec2::ZERO).to_vec2() * to_clip);
            // SAFETY: egui calls this with the context current, and restores its own state afterwards. Each call draws
            // only the quads that were uploaded for it, and the indices cover those.
            unsafe {
                gl.viewport(0, 0, width as i32, height as i32);
                gl.use_program(Some(self.program));
                let view = gl.get_uniform_location(self.program, "view");
                gl.uniform_4_f32(view.as_ref(), scale.x, scale.y, origin.x - 1.0, origin.y + 1.0);
                gl.bind_vertex_array(Some(self.array));
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
                for Batch { quads, texture, blend } in &batches {
                    gl.bind_texture(glow::TEXTURE_2D, painter.texture(*texture));
                    let (source, destination) = (blend.source, blend.destination);
                    gl.blend_func(valid(source, SRC_ALPHA_SATURATE), valid(destination, ONE_MINUS_DST_COLOR));
                    for quads in quads.chunks(QUADS_PER_CALL) {
                        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(quads), glow::STREAM_DRAW);
                        gl.draw_elements(glow::TRIANGLES, 6 * quads.len() as i32, glow::UNSIGNED_SHORT, 0);
                    }
                }
                gl.bind_vertex_array(None);
                // Some blends lower the alpha, and the desktop must not show through.
                gl.color_mask(false, false, false, true);
                gl.clear_color(0.0, 0.0, 0.0, 1.0);
                gl.clear(glow::COLOR_BUFFER_BIT);
                gl.color_mask(true, true, true, true);
            }
        });
        painter.add(PaintCallback { rect: camera.rect, callback: Arc::new(callback) });
    }
}

/// An invalid factor, which has had its warning, counts as 1, as in `render`.
fn valid(factor: u32, last: u32) -> u32 {
    if factor == ZERO || (SRC_COLOR..=last).contains(&factor) { factor } else { ONE }
}
