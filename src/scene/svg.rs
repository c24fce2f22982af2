//! Writes a scene as SVG. Text becomes reused glyph outlines, so it needs no font.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::BytesText;
use tiny_skia::{Path, PathSegment, Point};
use zlib_rs::crc32::crc32;

use super::{Item, Scene, Shape};
use crate::color::Rgb;
use crate::text::{EM, Outline};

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
        let glyphs = &Definitions::new(self);
        svg.create_element("defs").write_inner_content(|svg| glyphs.write(svg))?;
        let Some(dark) = self.dark else { return page(svg, self.scene, glyphs) };
        svg.create_element("style").write_text_content(BytesText::new(SCHEME))?;
        group(svg, vec![("class", "octoviz-light".into())], |svg| page(svg, self.scene, glyphs))?;
        let hidden = vec![("class", "octoviz-dark".into()), ("display", "none".into())];
        group(svg, hidden, |svg| page(svg, dark, glyphs))
    }
}

fn page(svg: &mut Writer<Vec<u8>>, scene: &Scene, glyphs: &Definitions) -> io::Result<()> {
    if let Some(background) = scene.background {
        let (width, height) = (number(scene.width), number(scene.height));
        element(
            svg,
            "rect",
            vec![("width", width), ("height", height), ("fill", hex(background))],
        )?;
    }
    for drawn in &scene.items {
        item(svg, drawn, glyphs)?;
    }
    Ok(())
}

/// The glyphs that a document uses, each defined once.
struct Definitions {
    /// The path data of each.
    paths: Vec<String>,
    /// From an outline's id to its place in `paths`.
    places: HashMap<u64, usize>,
    /// Starts every id. Ids are shared by all the SVGs that are inlined in a page, so it is a
    /// checksum of this document's glyphs and description.
    prefix: String,
}

impl Definitions {
    fn new(document: &Svg) -> Self {
        let (mut paths, mut places) = (Vec::new(), HashMap::new());
        let scenes = [Some(document.scene), document.dark].into_iter().flatten();
        for glyph in scenes.flat_map(|scene| &scene.items).flat_map(Item::glyphs) {
            let Some(outline) = &glyph.outline else { continue };
            places.entry(outline.id).or_insert_with(|| {
                paths.push(path_data(&outline.path));
                paths.len() - 1
            });
        }
        let page = document.scene.background.map(hex);
        let content = format!("{paths:?} {} {:?} {page:?}", document.alt, document.size);
        Self { paths, places, prefix: format!("g{:08x}", crc32(0, content.as_bytes())) }
    }

    fn write(&self, svg: &mut Writer<Vec<u8>>) -> io::Result<()> {
        for (place, path) in self.paths.iter().enumerate() {
            element(
                svg,
                "path",
                vec![("id", format!("{}{place}", self.prefix)), ("d", path.clone())],
            )?;
        }
        Ok(())
    }

    fn link(&self, outline: &Outline) -> String {
        format!("#{}{}", self.prefix, self.places[&outline.id])
    }
}

fn item(svg: &mut Writer<Vec<u8>>, item: &Item, glyphs: &Definitions) -> io::Result<()> {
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
        Shape::Text { run, size, x, baseline, .. } => {
            let mut letters = Vec::new();
            for (outline, place) in run.outlines(EM, (0.0, 0.0)) {
                let mut letter =
                    vec![("xlink:href", glyphs.link(outline)), ("x", number(place.tx))];
                if place.ty != 0.0 {
                    letter.push(("y", number(place.ty)));
                }
                letters.push(letter);
            }
            let scale = size / EM;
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

pub fn path_data(path: &Path) -> String {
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
pub fn number(value: f32) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

fn hex(colour: Rgb) -> String {
    format!("#{colour:x}")
}
