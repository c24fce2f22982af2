//! A live figure: finished pages as one `<figure>` of HTML, with the player from `player/`.
//!
//! Each layout is an inline SVG that shows the still by itself. The player only switches between what
//! is written here: shapes that list their steps (`steps`), or a cavern's cells (`cavern`). Nothing has
//! an id, and the styles are scoped by a class that is a hash of them, so figures cannot collide.

mod cavern;
mod colours;
mod fonts;
mod markup;
mod steps;

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io;
use std::ops::ControlFlow;

pub use cavern::{CavernDrawing, CavernSteps, CellLayer, CellLook, check_cavern_size};
use colours::Colours;
pub use colours::themes;
use markup::{decimal, escaped, tenths};
use serde_json::{Value, json};

use crate::page::{CardWords, Drawn, Hotspot, PageBuilder, PageOptions};
use crate::words::grouped;
use crate::{Cause, Preset, Refusal};

const PLAYER: &str = include_str!("player/player.js");
const STYLES: &str = include_str!("player/figure.css");
const CONTROLS: &str = include_str!("player/controls.html");

/// A post should not make its reader wait for more than this.
const MAX_BYTES: usize = 10_000_000;
const MAX_STEPS: u64 = 10_000;
/// A layout is shrunk this far before the phone's takes over, and stretched no further than the second.
const LEAST_ZOOM: f32 = 0.85;
const MOST_ZOOM: f32 = 1.15;

/// The options of the second layout, unless the first already suits a phone.
pub fn phone_layout(options: &PageOptions) -> Option<PageOptions> {
    let phone = PageOptions { preset: Preset::Phone, width: None, ..options.clone() };
    (options.size().0 * LEAST_ZOOM > phone.size().0).then_some(phone)
}

/// Writes a finished figure, and returns its size.
pub fn write(html: &str, out: &mut dyn io::Write) -> io::Result<ControlFlow<(), u64>> {
    out.write_all(html.as_bytes())?;
    out.flush()?;
    Ok(ControlFlow::Continue(html.len() as u64))
}

/// A live figure that is being put together, a layout at a time.
pub struct LiveFigure<'a> {
    options: &'a PageOptions,
    colours: Colours,
    title: String,
    /// What the still shows, for a reader with no script and so no controls.
    opening_label: Option<String>,
    svgs: String,
    widths: Vec<f32>,
    /// These are the fields of `Data` in the player.
    tips: HashMap<String, usize>,
    layouts: Vec<Value>,
    cavern: Value,
    autoplay: bool,
}

impl<'a> LiveFigure<'a> {
    pub fn new(options: &'a PageOptions) -> Self {
        Self {
            options,
            colours: Colours::new(options),
            title: String::new(),
            opening_label: None,
            svgs: String::new(),
            widths: Vec::new(),
            tips: HashMap::new(),
            layouts: Vec::new(),
            cavern: Value::Null,
            autoplay: false,
        }
    }

    /// Adds a page that was drawn with `options`. It opens finished.
    pub fn add(&mut self, drawn: &Drawn, options: &PageOptions) -> Result<(), Refusal> {
        let (mut labels, mut delays, mut moving) = (Vec::new(), Vec::new(), String::new());
        if let Some(motion) = drawn.motion.as_deref() {
            check_steps(motion.frames())?;
            let frames = (0..motion.frames()).map(|frame| motion.groups(frame));
            moving = steps::markup(frames, motion.frames() as usize - 1, &mut self.colours);
            for frame in 0..motion.frames() {
                labels.push(motion.label(frame).unwrap_or_default());
                delays.push(motion.delay_ms(frame).unwrap_or(options.encoding.delay_ms));
            }
        }
        self.add_svg(drawn, options, "", &moving);
        let spots = self.spots(&drawn.hotspots);
        let opening = labels.len().saturating_sub(1);
        self.layouts
            .push(json!({"spots": spots, "labels": labels, "delays": delays, "opening": opening}));
        Ok(())
    }

    /// The whole file.
    pub fn finish(self) -> Result<String, Refusal> {
        let styles = self.styles();
        let class = format!("octoviz-{:08x}", zlib_rs::crc32::crc32(0, styles.as_bytes()));
        let mut tips = Vec::from_iter(self.tips.keys());
        tips.sort_by_key(|&tip| self.tips[tip]);
        let data = json!({
            "tips": tips, "layouts": self.layouts, "cavern": self.cavern, "autoplay": self.autoplay,
        });
        let html = format!(
            "<figure class='octoviz {class}' aria-label='{title}' data-live='{data}'>\n\
             <style>\n{styles}\n</style>\n\
             <div class='ov-stage'>\n{svgs}</div>\n{label}\
             <template>\n{controls}\n</template>\n\
             <script>\n(() => {{\n{player}\n}})();\n</script>\n\
             </figure>\n",
            title = escaped(&self.title),
            data = escaped(&data.to_string()),
            styles = styles.replace("octoviz-figure", &class),
            svgs = self.svgs,
            label = self.opening_label.as_deref().map_or(String::new(), |label| format!(
                "<div class='ov-still'>{}</div>\n",
                escaped(label)
            )),
            controls = condensed(CONTROLS),
            player = condensed(PLAYER),
        );
        if html.len() > MAX_BYTES {
            return Err(too_large(html.len() as u64, MAX_BYTES as u64, "bytes"));
        }
        Ok(html)
    }

    /// Adds the page's own items, between the markup that goes `under` and `over` them.
    fn add_svg(&mut self, drawn: &Drawn, options: &PageOptions, under: &str, over: &str) {
        // With no page of its own, a figure needs no margin, and lines up with the post's text.
        let look = options.look(options.theme);
        let margin = PageBuilder::new(&look, options, CardWords::Above).room().left;
        let cut = if self.has_own_page() { 0.0 } else { margin };
        let (width, height) = (drawn.scene.width - 2.0 * cut, drawn.scene.height - 1.5 * cut);
        let number = self.widths.len();
        _ = write!(
            self.svgs,
            "<svg class='ov-layout-{number}'{hidden} viewBox='{cut} {cut} {width} {height}' role='img' \
             aria-label='{alt}' text-anchor='middle' stroke-linecap='round' stroke-linejoin='round'>\n\
             <desc>{caption}</desc>\n",
            hidden = if number > 0 { " display='none'" } else { "" },
            height = decimal(tenths(height)),
            alt = escaped(&drawn.alt),
            caption = escaped(&drawn.caption),
        );
        if self.has_own_page() {
            let fill = self.colours.css(look.inks.page);
            _ = writeln!(self.svgs, "<rect width='100%' height='100%' fill='{fill}'/>");
        }
        let items = markup::batched(&drawn.scene.items, &mut self.colours);
        _ = writeln!(self.svgs, "{under}{items}{over}</svg>");
        self.widths.push(width);
        self.title.clone_from(&drawn.title);
    }

    fn has_own_page(&self) -> bool {
        !self.colours.follow_the_host && !self.options.transparent
    }

    /// A list for each field, of differences: those repeat along a row, and so compress.
    fn spots(&mut self, hotspots: &[Hotspot]) -> [Vec<i32>; 6] {
        let mut lists = [const { Vec::new() }; 6];
        let mut before = [0; 6];
        for Hotspot { x, y, width, height, first_frame, details, .. } in hotspots {
            let unused = self.tips.len();
            let tip = *self.tips.entry(details.join("\n")).or_insert(unused);
            let [x, y, width, height] =
                [x + width / 2.0, y + height / 2.0, *width, *height].map(tenths);
            let fields = [x, y, width, height, *first_frame as i32, tip as i32];
            for (field, list) in lists.iter_mut().enumerate() {
                list.push(fields[field] - before[field]);
            }
            before = fields;
        }
        lists
    }

    fn styles(&self) -> String {
        let widest = |layout: usize| (self.widths[layout] * MOST_ZOOM).round();
        let mut styles = format!(
            "{}\n{}\n.octoviz{{--ov-widest:{}px;--ov-margin:{}px}}",
            condensed(STYLES),
            self.colours.rules(),
            widest(0),
            if self.has_own_page() { 12 } else { 0 },
        );
        if self.widths.len() > 1 {
            _ = write!(
                styles,
                "\n@container (width < {}px){{\n.octoviz>div{{--ov-widest:{}px}}\n\
                 .octoviz .ov-layout-0{{display:none}}\n.octoviz .ov-layout-1{{display:block}}\n}}",
                (self.widths[0] * LEAST_ZOOM).round(),
                widest(1),
            );
        }
        if let Some(typeface) = &self.options.brand.font {
            _ = write!(styles, "\n{}", fonts::rules(typeface).trim_end());
        }
        styles.replace(".octoviz", ".octoviz-figure")
    }
}

/// A source file without its indentation, its blank lines and its lines of comment.
fn condensed(source: &str) -> String {
    let is_code = |line: &&str| {
        !line.is_empty() && !["//", "/*", "*"].iter().any(|start| line.starts_with(start))
    };
    source.lines().map(str::trim).filter(is_code).collect::<Vec<_>>().join("\n")
}

fn check_steps(steps: u64) -> Result<(), Refusal> {
    if steps > MAX_STEPS { Err(too_large(steps, MAX_STEPS, "steps")) } else { Ok(()) }
}

fn too_large(amount: u64, limit: u64, unit: &str) -> Refusal {
    Refusal::new(
        Cause::Limit,
        format!(
            "a live figure holds at most {} {unit}, and this one needs {}: show less, or write .mp4 or .webp (.png for a still)",
            grouped(limit),
            grouped(amount)
        ),
    )
}
