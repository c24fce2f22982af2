//! A *live figure*: an interactive picture, written as one HTML element that can be pasted into a blog post.
//!
//! It has an inline SVG for each *layout* (wide, and perhaps one for phones). Without scripts, the SVG shows one
//! frame, the *still*. The script in `player/` only switches between the frames, or *steps*, that are written here:
//! either shapes that list the steps at which they are shown (`steps`), or a cavern's cells (`cavern`).
//!
//! The file is one line, so that Markdown and WordPress have no line break to turn into markup. The outer
//! element is a `div`, because those two would wrap a custom element in a paragraph, and because many sites have
//! styles that shrink a `figure` element.

mod cavern;
mod colours;
mod fonts;
mod markup;
mod steps;

use std::collections::HashMap;
use std::fmt::Write as _;
use std::num::NonZeroU16;

pub use cavern::{CavernDrawing, CavernSteps, CellLayer, CellLook, check_cavern_size};
use colours::Colours;
pub use colours::themes;
use markup::{Markup, decimal, escaped, tenths};
use serde::Serialize;
use serde_json::{Value, json};

use crate::page::{CardWords, Drawn, Hotspot, PageBuilder, PageOptions};
use crate::words::grouped;
use crate::{Cause, Preset, Refusal};

/// Browsers do not run a script that was inserted as `innerHTML`, but they do fire a `<style>`'s load event.
/// This handler for that event runs a copy of the script, unless the custom element is already defined.
const RUN_INSERTED_SCRIPT: &str = "const host = this.parentNode, inert = host.querySelector(\"script\"); \
    if (inert) if (!host.matches(\":defined\")) \
    host.appendChild(document.createElement(\"script\")).text = inert.text";

/// A larger figure would make its post slow to load.
const MAX_BYTES: usize = 10_000_000;
const MAX_STEPS: u64 = 10_000;
/// The scale below which the phone layout replaces the wide one, and the greatest scale of any layout.
const LEAST_ZOOM: f32 = 0.85;
const MOST_ZOOM: f32 = 1.15;
/// If a site drops the styles, the drawing is scaled by this factor to leave a margin on its background.
const INSET_SCALE: f32 = 0.95;

/// The options for a second layout, for phones, or `None` if the first layout is already narrow enough.
pub fn phone_layout(options: &PageOptions) -> Option<PageOptions> {
    let phone = PageOptions { preset: Preset::Phone, width: None, ..options.clone() };
    (options.size().0 * LEAST_ZOOM > phone.size().0).then_some(phone)
}

/// Builds a live figure, one layout at a time.
pub struct LiveFigure<'a> {
    options: &'a PageOptions,
    markup: Markup,
    title: String,
    svgs: String,
    widths: Vec<f32>,
    data: Data,
}

/// What the player is given. `player/types.d.ts` describes each field.
#[derive(Default, Serialize)]
struct Data {
    words: Vec<String>,
    labels: Vec<String>,
    delays: Vec<u16>,
    opening: usize,
    plays: Option<NonZeroU16>,
    autoplay: bool,
    layouts: Vec<Value>,
    cavern: Option<Value>,
}

impl<'a> LiveFigure<'a> {
    pub fn new(options: &'a PageOptions) -> Self {
        Self {
            options,
            markup: Markup { colours: Colours::new(options), words: HashMap::new() },
            title: String::new(),
            svgs: String::new(),
            widths: Vec::new(),
            data: Data { plays: Some(NonZeroU16::MIN), ..Data::default() },
        }
    }

    /// Adds a layout, from a page that was drawn with `options`. A moving figure first shows its last frame.
    pub fn add(&mut self, drawn: &Drawn, options: &PageOptions) -> Result<(), Refusal> {
        let mut moving = String::new();
        if let Some(motion) = drawn.motion.as_deref() {
            check_limit(motion.frames(), MAX_STEPS, "steps")?;
            let frames = || 0..motion.frames();
            let delay = |frame| motion.delay_ms(frame).unwrap_or(options.encoding.delay_ms);
            // All layouts must have the same steps, so that rotating a phone keeps the current step.
            let labels = Vec::from_iter(frames().map(|at| motion.label(at).unwrap_or_default()));
            debug_assert!(self.widths.is_empty() || labels == self.data.labels);
            self.data.opening = labels.len() - 1;
            self.data.labels = labels;
            self.data.delays = frames().map(delay).collect();
            let groups = frames().map(|frame| motion.groups(frame));
            moving = steps::markup(groups, self.data.opening, &mut self.markup);
        }
        self.add_svg(drawn, options, "", &moving);
        let spots = self.spots(&drawn.hotspots);
        self.data.layouts.push(json!({"spots": spots}));
        Ok(())
    }

    /// Returns the figure's HTML, or an error if it is larger than [`MAX_BYTES`].
    pub fn finish(mut self) -> Result<String, Refusal> {
        let styles = self.styles();
        let class = format!("octoviz-{:08x}", checksum(&styles));
        let (element, script) = player(self.data.labels.len() > 1);
        let mut words = Vec::from_iter(self.markup.words);
        words.sort_by_key(|&(_, index)| index);
        self.data.words = words.into_iter().map(|(words, _)| words).collect();
        // A cavern's SVG does not name its generation, so add a label for readers without scripts.
        let label = self.data.cavern.as_ref().map_or(String::new(), |_| {
            let words = escaped(&self.data.labels[self.data.opening]);
            format!("<span class='ov-still'>{words}</span>")
        });
        let html = format!(
            "<div class='octoviz' role='figure' aria-label='{title}'>\
             <{element} class='{class}' data-live='{data}'>\
             <style onload='{RUN_INSERTED_SCRIPT}'>{styles}</style>{svgs}{label}\
             <script>{script}</script></{element}></div>\n",
            title = escaped(&self.title),
            data = escaped(&json!(self.data).to_string()),
            styles = styles.replace("ov-figure", &class),
            svgs = self.svgs,
        );
        check_limit(html.len() as u64, MAX_BYTES as u64, "bytes")?;
        Ok(html)
    }

    /// Adds a layout's SVG, with the items of `drawn` between the markup that goes `under` and `over` them.
    fn add_svg(&mut self, drawn: &Drawn, options: &PageOptions, under: &str, over: &str) {
        // Without a background of its own, a figure drops its margins to line up with the post's text.
        let look = options.look(options.theme);
        let margin = PageBuilder::new(&look, options, CardWords::Above).room().left;
        let cut = if self.has_own_page() { 0.0 } else { margin };
        let (width, height) = (drawn.scene.width - 2.0 * cut, drawn.scene.height - 1.5 * cut);
        let [shift_x, shift_y] =
            [width, height].map(|side| ((cut + side / 2.0) * (1.0 - INSET_SCALE)).round());
        let number = self.widths.len();
        _ = write!(
            self.svgs,
            "<svg class='ov-layout-{number}'{hidden} viewBox='{cut} {cut} {width} {height}' role='img' \
             aria-label='{alt}' aria-description='{caption}' text-anchor='middle' \
             font-family='Inter,Arial,sans-serif' stroke-linecap='round' stroke-linejoin='round'>\
             <rect class='ov-sheet' x='{cut}' y='{cut}' width='100%' height='100%' fill='#{page:x}'></rect>\
             <g class='ov-inset' transform='translate({shift_x} {shift_y}) scale({INSET_SCALE})'>\
             {under}{items}{over}</g></svg>",
            hidden = if number > 0 { " display='none'" } else { "" },
            height = decimal(tenths(height)),
            alt = escaped(&drawn.alt),
            caption = escaped(&drawn.caption),
            page = look.inks.page,
            items = self.markup.batched(&drawn.scene.items, true),
        );
        self.widths.push(width);
        self.title.clone_from(&drawn.title);
    }

    fn has_own_page(&self) -> bool {
        !self.markup.colours.follow_the_host && !self.options.transparent
    }

    /// Delta-encodes the hotspots, as one list for each field. The deltas repeat, so they compress well.
    fn spots(&mut self, hotspots: &[Hotspot]) -> [Vec<i32>; 7] {
        let mut lists = [const { Vec::new() }; 7];
        let mut before = [0; 7];
        let mut indices = HashMap::new();
        for (index, spot) in (0..).zip(hotspots) {
            let Hotspot { x, y, width, height, name, .. } = spot;
            let [x, y, width, height] =
                [x + width / 2.0, y + height / 2.0, *width, *height].map(tenths);
            let first_step = spot.first_frame as i32;
            let tip = self.markup.index_of(&spot.details.join("\n")) as i32;
            // A tree's node is named by its digits, so its parent's name is a prefix of its own.
            let parent = name.char_indices().rev().find_map(|(end, _)| indices.get(&name[..end]));
            let fields = [x, y, width, height, first_step, tip, index - parent.unwrap_or(&index)];
            for (field, list) in lists.iter_mut().enumerate() {
                list.push(fields[field] - before[field]);
            }
            before = fields;
            indices.insert(name.as_str(), index);
        }
        lists
    }

    fn styles(&self) -> String {
        let widest = |layout: usize| (self.widths[layout] * MOST_ZOOM).round();
        let mut styles = condensed(include_str!("player/still.css"));
        // Order matters: each set of rules below overrides colours that the earlier ones set.
        styles += &self.markup.colours.rules();
        if self.markup.colours.follow_the_host {
            styles += &condensed(include_str!("player/following.css"));
            if self.options.brand.accent.is_none() {
                styles += &condensed(include_str!("player/brand.css"));
            }
        } else if self.has_own_page() {
            styles +=
                ".ov-figure{--ov-margin:12px;background:var(--ov-page);max-width:var(--ov-widest)}";
        }
        _ = write!(styles, ".ov-figure{{--ov-widest:{}px}}", widest(0));
        if self.widths.len() > 1 {
            _ = write!(
                styles,
                "@container (max-width:{}px){{.ov-figure>*{{max-width:{}px}}\
                 .ov-figure .ov-layout-0{{display:none}}.ov-figure .ov-layout-1{{display:block}}}}",
                (self.widths[0] * LEAST_ZOOM).round(),
                widest(1),
            );
        }
        styles + &self.options.brand.font.as_ref().map(fonts::rules).unwrap_or_default()
    }
}

/// The custom element's name, and the script that defines it. A figure that has no steps leaves out
/// the code for playback.
fn player(has_steps: bool) -> (String, String) {
    let assets = [include_str!("player/controls.html"), include_str!("player/controls.css")];
    let [controls, styles] = assets.map(|source| {
        json!(condensed(source)).to_string().replace('<', "\\x3c").replace('&', "\\x26")
    });
    let files = [
        include_str!("player/dom.js"),
        include_str!("player/views.js"),
        include_str!("player/pointing.js"),
        if has_steps { include_str!("player/controls.js") } else { "" },
        include_str!("player/colours.js"),
        include_str!("player/element.js"),
    ];
    let code = condensed(&files.concat());
    let code = format!("const CONTROLS = {controls}, CONTROL_STYLES = {styles}; {code}");
    let name = format!("octoviz-{:08x}", checksum(&code));
    let script = format!("(() => {{ const NAME = \"{name}\"; {code} }})();");
    (name, script)
}

fn checksum(text: &str) -> u32 {
    zlib_rs::crc32::crc32(0, text.as_bytes())
}

/// A source file as one line, without its comment lines, imports and `export` keywords.
fn condensed(source: &str) -> String {
    let is_code = |line: &&str| {
        !line.is_empty()
            && !["//", "/*", "*", "import "].iter().any(|start| line.starts_with(start))
    };
    let lines = source.lines().map(|line| line.trim().trim_start_matches("export "));
    lines.filter(is_code).collect::<Vec<_>>().join(" ")
}

fn check_limit(amount: u64, limit: u64, unit: &str) -> Result<(), Refusal> {
    if amount <= limit {
        return Ok(());
    }
    let message = format!(
        "a live figure holds at most {} {unit}, and this one needs more: show less, or write .mp4 or .webp (.png for a still)",
        grouped(limit)
    );
    Err(Refusal::new(Cause::Limit, message))
}
