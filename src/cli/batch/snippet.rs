//! The HTML and Markdown that show outputs in a post.

use std::path::Path;

use octoviz::Report;
use octoviz::escape_markdown;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::cli::shell::visible;

/// All but these are encoded in an address, so that it is safe in HTML and in Markdown.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// In points: room in an `<iframe>` for a live figure's controls and margins.
const FRAME_ALLOWANCE: u32 = 120;

/// One file that shows a picture, in one theme and at one width.
pub struct Variant {
    address: String,
    pub is_dark: bool,
    pub rendered: Report,
}

impl Variant {
    pub fn new(path: &Path, is_dark: bool, rendered: Report) -> Self {
        let parts =
            path.iter().map(|part| percent_encode(part.as_encoded_bytes(), ENCODED).to_string());
        Self { address: parts.collect::<Vec<_>>().join("/"), is_dark, rendered }
    }

    /// In points.
    pub fn width(&self) -> u32 {
        self.rendered.points.0
    }

    /// Its own element, which for an image links to the file.
    pub fn preview(&self) -> String {
        let element = self.element(&[]);
        match self.markdown() {
            Some(_) => format!("<a href=\"{}\">{element}</a>", self.address),
            None => format!("<div>{element}</div>"),
        }
    }

    /// Markdown has a syntax for images only.
    pub fn markdown(&self) -> Option<String> {
        let is_image = self.rendered.format.media_type().starts_with("image/");
        is_image.then(|| format!("![{}]({})", escape_markdown(&self.rendered.alt), self.address))
    }

    /// The element that shows this file, unless the media query of one of the `others` matches.
    fn element(&self, others: &[(&Self, String)]) -> String {
        let Self { address, rendered, .. } = self;
        let (size, alt) = (self.size(), html(&rendered.alt));
        if rendered.format.is_live() {
            let (width, height) = rendered.points;
            let height = height + FRAME_ALLOWANCE;
            return format!(
                "<iframe src=\"{address}\" title=\"{alt}\" width=\"{width}\" height=\"{height}\" loading=\"lazy\" style=\"max-width: 100%; border: 0\"></iframe>"
            );
        }
        let style = "style=\"max-width: 100%; height: auto\"";
        let mut sources = String::new();
        if rendered.format.is_video() {
            for (other, media) in others {
                sources += &format!("<source media=\"{media}\" src=\"{}\">\n", other.address);
            }
            return format!(
                "<video aria-label=\"{alt}\" {size} {style} controls loop muted playsinline>\n{sources}<source src=\"{address}\">\n</video>"
            );
        }
        for (other, media) in others {
            let (address, size) = (&other.address, other.size());
            sources += &format!("<source media=\"{media}\" srcset=\"{address}\" {size}>\n");
        }
        let image =
            format!("<img src=\"{address}\" alt=\"{alt}\" {size} loading=\"lazy\" {style}>");
        if others.is_empty() { image } else { format!("<picture>\n{sources}{image}\n</picture>") }
    }

    fn size(&self) -> String {
        let (width, height) = self.rendered.points;
        format!("width=\"{width}\" height=\"{height}\"")
    }
}

/// A `<figure>` in which the browser chooses the widest of `variants` that fits, in the reader's
/// scheme. It has no blank line, at which Markdown would end it.
pub fn figure(variants: &[&Variant]) -> String {
    // A browser takes the first source that matches, so narrow comes before wide, and dark before light.
    let mut sorted = variants.to_vec();
    sorted.sort_by_key(|variant| (variant.width(), !variant.is_dark));
    let (fallback, earlier) = sorted.split_last().expect("a figure has a variant");

    let mut others = Vec::new();
    for &variant in earlier {
        let mut conditions = Vec::new();
        if let Some(wider) = sorted.iter().find(|other| other.width() > variant.width()) {
            conditions.push(format!("(max-width: {}px)", wider.width() - 1));
        }
        if variant.is_dark && sorted.iter().any(|other| !other.is_dark) {
            conditions.push("(prefers-color-scheme: dark)".into());
        }
        others.push((variant, conditions.join(" and ")));
    }

    let caption = match html(&fallback.rendered.caption) {
        text if text.is_empty() => text,
        text => format!("<figcaption>{text}</figcaption>\n"),
    };
    format!("<figure>\n{}\n{caption}</figure>", fallback.element(&others))
}

/// Any text, as the content of an element or of an attribute. Site builders would read `{{` and `{%`.
pub fn html(text: &str) -> String {
    quick_xml::escape::escape(visible(text)).replace('{', "&#123;")
}
