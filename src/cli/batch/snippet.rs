//! The HTML and Markdown snippets that embed a batch's pictures in a blog post.

use std::cmp::Reverse;
use std::path::Path;

use octoviz::{Report, Theme, escape_markdown};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::cli::shell::visible;

/// The characters to percent-encode in a URL, so that it is safe in HTML and in Markdown.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// Gives each `<iframe>` the height that its live figure reports. It has no `&&`, which WordPress rewrites.
pub const FRAME_RESIZER: &str = "<script>addEventListener('message', ({ source, data }) => { \
    for (const frame of document.querySelectorAll('iframe')) if (frame.contentWindow === source) \
    if (data?.octovizHeight) frame.height = data.octovizHeight; });</script>";
/// The extra height of an `<iframe>`, for margins and controls, until [`FRAME_RESIZER`] resizes it.
const FRAME_ALLOWANCE: u32 = 120;
const DARK: &str = "(prefers-color-scheme: dark)";

/// One file that shows a picture, in one theme and at one width.
pub struct Variant<'a> {
    address: String,
    theme: Option<Theme>,
    report: &'a Report,
}

impl<'a> Variant<'a> {
    pub fn new(path: &Path, theme: Option<Theme>, report: &'a Report) -> Self {
        let parts =
            path.iter().map(|part| percent_encode(part.as_encoded_bytes(), ENCODED).to_string());
        Self { address: parts.collect::<Vec<_>>().join("/"), theme, report }
    }

    fn is_dark(&self) -> bool {
        !matches!(self.theme, Some(Theme::Light | Theme::Paper | Theme::Auto))
    }

    /// Whether a media query can choose between `self` and `other`, by width or by colour scheme.
    fn complements(&self, other: &Self) -> bool {
        let differs_in_width = self.theme == other.theme && self.width() != other.width();
        !self.report.format.is_live() && (self.is_dark() != other.is_dark() || differs_in_width)
    }

    /// The picture's width in points (CSS pixels).
    pub fn width(&self) -> u32 {
        self.report.points.0
    }

    /// Its element and caption for the gallery. An image links to its file.
    pub fn preview(&self) -> String {
        let (element, caption) = (self.element(&[]), self.caption());
        match self.markdown() {
            Some(_) => format!("<a href=\"{}\">{element}</a>\n{caption}", self.address),
            None => format!("{element}\n{caption}"),
        }
    }

    /// A `<figcaption>` of the first two sentences of its caption, if it has one.
    fn caption(&self) -> String {
        let text = &self.report.caption;
        let end = text.match_indices(". ").nth(1).map_or(text.len(), |(at, _)| at + 1);
        if end == 0 {
            String::new()
        } else {
            format!("<figcaption>{}</figcaption>\n", html(&text[..end]))
        }
    }

    /// The Markdown that shows this file, or `None` if it is not an image, as Markdown can embed only images.
    pub fn markdown(&self) -> Option<String> {
        let is_image = self.report.format.media_type().starts_with("image/");
        is_image.then(|| format!("![{}]({})", escape_markdown(&self.report.alt), self.address))
    }

    /// The element that shows this file, unless the media query of one of the `others` matches.
    fn element(&self, others: &[(&Self, String)]) -> String {
        let Self { address, report, .. } = self;
        let (size, alt) = (self.size(), html(&report.alt));
        if report.format.is_live() {
            let (width, height) = report.points;
            let height = height + FRAME_ALLOWANCE;
            return format!(
                "<iframe src=\"{address}\" title=\"{alt}\" width=\"{width}\" height=\"{height}\" loading=\"lazy\" style=\"max-width: 100%; border: 0\"></iframe>"
            );
        }
        let style = "style=\"max-width: 100%; height: auto\"";
        let mut sources = String::new();
        if report.format.is_video() {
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
        let (width, height) = self.report.points;
        format!("width=\"{width}\" height=\"{height}\"")
    }
}

/// A `<figure>` that offers `own` and its `siblings`, so that the browser can choose by width and
/// colour scheme. It has no blank line, because that would end an HTML block in Markdown.
pub fn figure(own: &Variant, siblings: &[&Variant]) -> String {
    let mut variants = vec![own];
    for sibling in siblings {
        if variants.iter().all(|variant| variant.complements(sibling)) {
            variants.push(sibling);
        }
    }
    let has_light = variants.iter().any(|variant| !variant.is_dark());
    let (mut dark, mut usual): (Vec<&Variant>, Vec<&Variant>) =
        variants.iter().partition(|variant| variant.is_dark() && has_light);
    // A browser takes the first source that matches. GitHub drops the width from a query that names a
    // scheme, so the widest dark picture must come first.
    dark.sort_by_key(|variant| Reverse(variant.width()));
    usual.sort_by_key(|variant| variant.width());

    let mut sources = Vec::new();
    for pair in dark.windows(2) {
        sources.push((pair[0], format!("(min-width: {}px) and {DARK}", pair[0].width())));
    }
    sources.extend(dark.last().map(|&narrowest| (narrowest, DARK.into())));
    for pair in usual.windows(2) {
        sources.push((pair[0], format!("(max-width: {}px)", pair[1].width() - 1)));
    }
    let widest = usual.last().expect("a figure has a variant");
    let resizer = if widest.report.format.is_live() { FRAME_RESIZER } else { "" };
    format!("<figure>\n{resizer}{}\n{}</figure>", widest.element(&sources), widest.caption())
}

/// Escapes text for an element or an attribute. `{` is escaped too, as site builders read it as a template.
pub fn html(text: &str) -> String {
    quick_xml::escape::escape(visible(text)).replace('{', "&#123;")
}
