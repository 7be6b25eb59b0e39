//! What goes wrong when an effect's own engine loads a file that quadspark reads.

use super::error::quoted;
use super::source::SyntaxFault;
use super::texture::portable_name;
use super::{Effect, Format, Texture, TextureSource};

const MEND: &str = "`quadspark convert` mends that";

impl Effect {
    /// Why cocos2d-x would fail to load or misread this plist, or Solar2D this JSON. It repeats none of
    /// [`warnings`](Self::warnings).
    pub fn engine_warnings(&self) -> Vec<String> {
        let mut warnings = self.by_layer(Self::own_engine_warnings);
        warnings.extend(self.namesake_warnings());
        warnings
    }

    /// The engine's texture cache knows an embedded image by its name alone.
    fn namesake_warnings(&self) -> impl Iterator<Item = String> {
        let image = |layer: &Self| layer.source.embedded_image.as_ref()?.unpack().ok();
        self.all_layers().enumerate().filter_map(move |(number, layer)| {
            let (first, namesake) =
                self.all_layers().enumerate().find(|(_, other)| other.texture_name == layer.texture_name)?;
            let differs = !layer.texture_name.is_empty()
                && layer.source.embedded_image != namesake.source.embedded_image
                && image(layer)? != image(namesake)?;
            let name = quoted(&layer.texture_name);
            let message =
                format!("its image and layer {first}'s differ, but cocos2d-x keeps one called {name}; {MEND}");
            differs.then(|| self.about_layer(number, message))
        })
    }

    fn own_engine_warnings(&self) -> Vec<String> {
        match self.format {
            Format::Plist => {
                let syntax = self.source.syntax_faults.iter().filter_map(syntax_warning);
                syntax.chain(self.name_warning()).chain(self.image_warning()).collect()
            }
            Format::DesignerJson if self.texture().is_ok_and(|texture| texture.source == TextureSource::Embedded) => {
                vec!["Solar2D ignores the embedded image, and makes no emitter without the image file".into()]
            }
            _ => Vec::new(),
        }
    }

    fn name_warning(&self) -> Option<String> {
        let name = self.texture_path();
        let fault = if name.contains('\\') {
            "has a backslash, so cocos2d-x finds no such file except on Windows"
        } else {
            "starts or ends with a space, so cocos2d-x finds no such file"
        };
        (portable_name(name) != name && !self.texture_name.is_empty())
            .then(|| format!("the image's name {} {fault}", quoted(name)))
    }

    /// Follows cocos2d-x through the images that it tries.
    fn image_warning(&self) -> Option<String> {
        for candidate in self.candidates() {
            let texture = candidate.bytes.and_then(|bytes| Texture::new(bytes, candidate.source));
            let is_sound = texture.as_ref().map_or_else(|error| error.is_for_engines_only, |_| true);
            if candidate.source == TextureSource::Embedded {
                if let Some(warning) = self.embedded_image_warning(is_sound) {
                    return Some(warning);
                }
            } else if !is_sound {
                continue;
            }
            return match candidate.file {
                _ if texture.is_ok_and(|texture| !texture.is_readable_by_cocos()) => {
                    Some(format!("the texture is a kind of TGA that cocos2d-x cannot read; {MEND}"))
                }
                Some(file) if !file.is_tried_by_engine && self.name_warning().is_none() => Some(format!(
                    "cocos2d-x does not look for the image at {}: it keeps the name's folder for a plist at the search \
                     root, and otherwise looks beside the plist; {MEND}",
                    file.path.display()
                )),
                Some(_) => self.ambiguity_warning(),
                None => None,
            };
        }
        None
    }

    fn embedded_image_warning(&self, is_sound: bool) -> Option<String> {
        let fails = "so cocos2d-x fails to load the effect: `create` returns null";
        if self.source.syntax_faults.contains(&SyntaxFault::ImageAsData) {
            Some(format!("the embedded image is <data>, which cocos2d-x skips, so it has no texture; {MEND}"))
        } else if !is_sound {
            Some(format!("the embedded image is damaged, {fails}"))
        } else {
            let fault = self.source.embedded_image.as_ref()?.packing_fault()?;
            Some(format!("the embedded image {fault}, {fails}; {MEND}"))
        }
    }

    fn ambiguity_warning(&self) -> Option<String> {
        let files = self.image_files();
        let [first, second] = &files[..] else { return None };
        let differ = second.is_tried_by_engine && self.read_image_file(first)? != self.read_image_file(second)?;
        differ.then(|| {
            format!(
                "cocos2d-x draws {} if the plist is at the root of a search path, and otherwise another image, {}; \
                 name the root (--root)",
                quoted(self.texture_path()),
                quoted(&self.texture_name)
            )
        })
    }
}

fn syntax_warning(fault: &SyntaxFault) -> Option<String> {
    let empty_node = "cocos2d-x reads only on Apple systems: elsewhere it makes an empty node";
    Some(match fault {
        SyntaxFault::Binary => format!("it is a binary plist, which {empty_node}; {MEND}"),
        SyntaxFault::Utf16 => format!("it is UTF-16 text, which {empty_node}; {MEND}"),
        SyntaxFault::LeadingText => {
            format!("it has text before its first tag, so cocos2d-x makes an empty node; {MEND}")
        }
        SyntaxFault::Cdata => format!("it has a CDATA section, whose text cocos2d-x skips; {MEND}"),
        SyntaxFault::Decimals(key) => {
            format!("{} is an <integer> with decimals, which cocos2d-x cuts off; make it a <real>", quoted(key))
        }
        // It matters only if the engine gets as far as the embedded image.
        SyntaxFault::ImageAsData => return None,
    })
}
