//! Writes a scene as SVG. Text becomes reused glyph outlines, so it needs no font.

use std::collections::HashMap;
use std::fmt::{self, Write as _};

use quick_xml::escape::escape;
use tiny_skia::{Path, PathSegment, Point};
use zlib_rs::crc32::crc32;

use super::{Item, Scene, Shape};
use crate::text::EM;

/// CSS that shows the dark scene to a reader who prefers it. A viewer without CSS shows the light scene.
const SCHEME: &str = "@media (prefers-color-scheme: dark) { .octoviz-light { display: none } .octoviz-dark { display: inline } }";

/// A scene as an SVG document.
pub struct Svg<'a> {
    pub scene: &'a Scene,
    /// What a reader who prefers a dark scheme sees instead.
    pub dark: Option<&'a Scene>,
    /// The width and height attributes, in CSS pixels.
    pub size: (u32, u32),
    pub title: &'a str,
    pub alt: &'a str,
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scene, size: (width, height), title, alt, .. } = *self;
        let view = format!("0 0 {} {}", number(scene.width), number(scene.height));
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"{view}\" role=\"img\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        )?;
        writeln!(f, "<title>{}</title>\n<desc>{}</desc>\n<defs>", escape(title), escape(alt))?;
        let glyphs = Glyphs::new(self);
        for (index, path) in glyphs.paths.iter().enumerate() {
            writeln!(f, r#"<path id="{}{index}" d="{path}"/>"#, glyphs.prefix)?;
        }
        writeln!(f, "</defs>")?;
        if let Some(dark) = self.dark {
            writeln!(f, "<style>{SCHEME}</style>\n<g class=\"octoviz-light\">")?;
            write_page(f, scene, &glyphs)?;
            writeln!(f, "</g>\n<g class=\"octoviz-dark\" display=\"none\">")?;
            write_page(f, dark, &glyphs)?;
            writeln!(f, "</g>")?;
        } else {
            write_page(f, scene, &glyphs)?;
        }
        writeln!(f, "</svg>")
    }
}

/// The glyphs that a document uses, each defined once.
struct Glyphs {
    paths: Vec<String>,
    /// Maps an outline's id to its index in `paths`.
    indices: HashMap<u64, usize>,
    /// The prefix of every id: a checksum of the document, so that SVGs inlined in one page do not collide.
    prefix: String,
}

impl Glyphs {
    fn new(document: &Svg) -> Self {
        let (mut paths, mut indices) = (Vec::new(), HashMap::new());
        let scenes = [Some(document.scene), document.dark].into_iter().flatten();
        let runs = scenes.flat_map(|scene| &scene.items).filter_map(Item::run);
        for (outline, _) in runs.flat_map(|run| run.outlines(EM, (0.0, 0.0))) {
            indices.entry(outline.id).or_insert_with(|| {
                paths.push(path_data(&outline.path));
                paths.len() - 1
            });
        }
        let page = document.scene.background.map(|page| format!("#{page:x}"));
        let content = format!("{paths:?} {} {:?} {page:?}", document.alt, document.size);
        Self { paths, indices, prefix: format!("g{:08x}", crc32(0, content.as_bytes())) }
    }
}

fn write_page(f: &mut fmt::Formatter<'_>, scene: &Scene, glyphs: &Glyphs) -> fmt::Result {
    if let Some(page) = scene.background {
        let (width, height) = (number(scene.width), number(scene.height));
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#{page:x}"/>"##)?;
    }
    scene.items.iter().try_for_each(|item| write_item(f, item, glyphs))
}

fn write_item(f: &mut fmt::Formatter<'_>, item: &Item, glyphs: &Glyphs) -> fmt::Result {
    let colour = format!("#{:x}", item.colour);
    let mut paint = match item.line.map(|line| number(line.width)) {
        None => format!(r#"fill="{colour}""#),
        Some(width) => format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#),
    };
    if let Some(dashes) = item.line.and_then(|line| line.dashes()) {
        write!(paint, r#" stroke-dasharray="{}""#, dashes.map(number).join(" "))?;
    }
    match &item.shape {
        Shape::Box { rect, radius } => {
            let [x, y, width, height, rx] =
                [rect.x(), rect.y(), rect.width(), rect.height(), *radius].map(number);
            writeln!(
                f,
                r#"<rect {paint} x="{x}" y="{y}" width="{width}" height="{height}" rx="{rx}"/>"#
            )
        }
        Shape::Path(path) => writeln!(f, r#"<path {paint} d="{}"/>"#, path_data(path)),
        Shape::Text { run, size, x, baseline, .. } => {
            let (x, y, scale) = (number(*x), number(*baseline), size / EM);
            writeln!(f, r#"<g {paint} transform="translate({x} {y}) scale({scale})">"#)?;
            for (outline, place) in run.outlines(EM, (0.0, 0.0)) {
                let (prefix, index) = (&glyphs.prefix, glyphs.indices[&outline.id]);
                write!(f, r##"<use xlink:href="#{prefix}{index}" x="{}""##, number(place.tx))?;
                if place.ty != 0.0 {
                    write!(f, r#" y="{}""#, number(place.ty))?;
                }
                writeln!(f, "/>")?;
            }
            writeln!(f, "</g>")
        }
    }
}

fn path_data(path: &Path) -> String {
    let mut data = String::new();
    let mut put = |command: char, points: &[Point]| {
        let numbers: Vec<_> =
            points.iter().flat_map(|point| [number(point.x), number(point.y)]).collect();
        _ = write!(data, "{command}{}", numbers.join(" "));
    };
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => put('M', &[to]),
            PathSegment::LineTo(to) => put('L', &[to]),
            PathSegment::QuadTo(control, to) => put('Q', &[control, to]),
            PathSegment::CubicTo(first, second, to) => put('C', &[first, second, to]),
            PathSegment::Close => put('Z', &[]),
        }
    }
    data
}

/// Rounds to hundredths of a point. Adding zero turns -0 into 0.
fn number(value: f32) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}
