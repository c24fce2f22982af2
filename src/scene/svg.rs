//! Writes a scene as SVG. Text becomes reused glyph outlines, so it needs no font.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::BytesText;
use tiny_skia::{Path, PathSegment, Point};

use super::{Item, Scene, Shape};
use crate::color::Rgb;
use crate::text::{Glyph, place};

type Attributes = Vec<(&'static str, String)>;

/// Swaps the two pages. A viewer that knows no CSS shows the light one.
const SCHEME: &str = "@media (prefers-color-scheme: dark) { .octoviz-light { display: none } .octoviz-dark { display: inline } }";

/// A scene as a document.
pub struct Svg<'a> {
    pub scene: &'a Scene,
    /// What a reader who prefers a dark scheme sees instead.
    pub dark: Option<&'a Scene>,
    /// The width and height that it asks to be shown at.
    pub size: (u32, u32),
    pub title: &'a str,
    pub alt: &'a str,
}

impl Svg<'_> {
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let (width, height) = self.size;
        let root = [
            ("xmlns", "http://www.w3.org/2000/svg"),
            ("xmlns:xlink", "http://www.w3.org/1999/xlink"),
            ("width", &width.to_string()),
            ("height", &height.to_string()),
            ("viewBox", &format!("0 0 {} {}", number(self.scene.width), number(self.scene.height))),
            ("role", "img"),
            ("stroke-linecap", "round"),
            ("stroke-linejoin", "round"),
        ];
        let mut svg = Writer::new_with_indent(Vec::new(), ' ', 0);
        svg.create_element("svg")
            .with_attributes(root)
            .write_inner_content(|svg| self.content(svg))?;
        out.write_all(&svg.into_inner())?;
        out.write_all(b"\n")
    }

    fn content(&self, svg: &mut Writer<Vec<u8>>) -> io::Result<()> {
        svg.create_element("title").write_text_content(BytesText::new(self.title))?;
        svg.create_element("desc").write_text_content(BytesText::new(self.alt))?;
        let scenes = [Some(self.scene), self.dark].into_iter().flatten();
        svg.create_element("defs").write_inner_content(|svg| glyphs(scenes, svg))?;
        let Some(dark) = self.dark else { return page(svg, self.scene) };
        svg.create_element("style").write_text_content(BytesText::new(SCHEME))?;
        group(svg, vec![("class", "octoviz-light".into())], |svg| page(svg, self.scene))?;
        let hidden = vec![("class", "octoviz-dark".into()), ("display", "none".into())];
        group(svg, hidden, |svg| page(svg, dark))
    }
}

fn page(svg: &mut Writer<Vec<u8>>, scene: &Scene) -> io::Result<()> {
    if let Some(background) = scene.background {
        let (width, height) = (number(scene.width), number(scene.height));
        element(
            svg,
            "rect",
            vec![("width", width), ("height", height), ("fill", hex(background))],
        )?;
    }
    for drawn in &scene.items {
        item(svg, drawn)?;
    }
    Ok(())
}

/// Defines each glyph that is used, once.
fn glyphs<'a>(
    scenes: impl Iterator<Item = &'a Scene>,
    svg: &mut Writer<Vec<u8>>,
) -> io::Result<()> {
    let mut used = BTreeMap::new();
    for glyph in scenes.flat_map(|scene| &scene.items).flat_map(Item::glyphs) {
        used.insert((glyph.face, glyph.character), glyph);
    }
    for glyph in used.values() {
        if let Some(outline) = &glyph.outline {
            element(svg, "path", vec![("id", glyph_id(glyph)), ("d", path_data(outline))])?;
        }
    }
    Ok(())
}

fn item(svg: &mut Writer<Vec<u8>>, item: &Item) -> io::Result<()> {
    let mut attributes = match item.line {
        None => vec![("fill", hex(item.colour))],
        Some(line) => vec![
            ("fill", "none".into()),
            ("stroke", hex(item.colour)),
            ("stroke-width", number(line.width)),
        ],
    };
    if let Some(dashes) = item.line.and_then(|line| line.dashes()) {
        attributes.push(("stroke-dasharray", dashes.map(number).join(" ")));
    }
    match &item.shape {
        Shape::Box { rect, radius } => {
            let sizes = [
                ("x", rect.x()),
                ("y", rect.y()),
                ("width", rect.width()),
                ("height", rect.height()),
                ("rx", *radius),
            ];
            attributes.extend(sizes.map(|(name, size)| (name, number(size))));
            element(svg, "rect", attributes)
        }
        Shape::Path(path) => {
            attributes.push(("d", path_data(path)));
            element(svg, "path", attributes)
        }
        Shape::Text { glyphs, size, x, baseline } => {
            let mut letters = Vec::new();
            let mut scale = 1.0;
            for (glyph, transform) in place(glyphs, *size, (0.0, 0.0)) {
                if glyph.outline.is_some() {
                    scale = transform.sx;
                    let offset = number((transform.tx / scale).round());
                    letters
                        .push(vec![("xlink:href", format!("#{}", glyph_id(glyph))), ("x", offset)]);
                }
            }
            let transform =
                format!("translate({} {}) scale({scale})", number(*x), number(*baseline));
            attributes.push(("transform", transform));
            group(svg, attributes, |svg| {
                for letter in letters {
                    element(svg, "use", letter)?;
                }
                Ok(())
            })
        }
    }
}

fn group(
    svg: &mut Writer<Vec<u8>>,
    attributes: Attributes,
    fill: impl FnOnce(&mut Writer<Vec<u8>>) -> io::Result<()>,
) -> io::Result<()> {
    let attributes = attributes.iter().map(|(name, value)| (*name, value.as_str()));
    svg.create_element("g").with_attributes(attributes).write_inner_content(fill)?;
    Ok(())
}

fn element(svg: &mut Writer<Vec<u8>>, name: &str, attributes: Attributes) -> io::Result<()> {
    svg.create_element(name)
        .with_attributes(attributes.iter().map(|(name, value)| (*name, value.as_str())))
        .write_empty()
        .map(drop)
}

fn glyph_id(glyph: &Glyph) -> String {
    format!("g{}-{:x}", glyph.face, u32::from(glyph.character))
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

/// A hundredth of a point is far below what shows.
fn number(value: f32) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

fn hex(colour: Rgb) -> String {
    format!("#{colour:x}")
}
