//! `quadspark edit`: a window in which to make and tune effects.

mod app;
mod camera;
mod commands;
mod cost;
mod dialogs;
mod document;
mod file;
mod fonts;
mod form;
mod gallery;
mod gl;
mod handles;
mod images;
mod layer_list;
mod menu;
mod player;
mod preview;
mod shots;
mod stage;
mod starters;
mod study;
mod task;
#[cfg(all(test, feature = "editor-tests"))]
mod tests;
mod theme;
mod timeline;

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use eframe::egui::ViewportBuilder;

use crate::input::ReadOptions;
use app::Editor;
use document::Document;

/// Make or tune an effect in a window
#[derive(Args)]
pub struct Edit {
    /// An effect file or a preset's name [default: choose from a gallery]
    file: Option<PathBuf>,
    #[command(flatten)]
    read: ReadOptions,
}

impl Edit {
    pub fn run(self) -> Result<()> {
        let document = self.file.map(|file| Document::open(&file, &self.read)).transpose()?;
        let mut editor = Editor::new(document, self.read)?;
        let viewport = ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_min_inner_size([1100.0, 560.0]);
        let options = eframe::NativeOptions { viewport, ..Default::default() };
        let start: eframe::AppCreator = Box::new(|window| {
            editor.renderer = Some(gl::Renderer::new(window.gl.as_ref().ok_or("there is no OpenGL context")?)?);
            let context = window.egui_ctx.clone();
            std::thread::spawn(move || fonts::add_fallback(&context));
            Ok(Box::new(editor))
        });
        eframe::run_native("quadspark", options, start).map_err(|error| match error {
            // Its text names a source file of the window library.
            eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_) => {
                let text = error.to_string();
                let cause = text.rsplit(": ").next().unwrap_or(&text);
                anyhow!("the editor cannot reach a display ({cause}); `quadspark render` draws an effect without one")
            }
            error => anyhow!("the editor needs OpenGL 3.1 or OpenGL ES 3: {error}"),
        })
    }
}
