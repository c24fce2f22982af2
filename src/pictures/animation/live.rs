//! The cavern as a live (interactive HTML) figure: a step for each frame, and pages for wide and phone screens.

use std::cmp::max_by_key;

use octoviz_sim::cavern::{Cavern, Octopus};

use super::body::Bodies;
use super::cavern_page::{CavernLimits, CavernPage};
use super::layout::Arranger;
use super::options::{AnimationOptions, CellSize, Length};
use super::plan::{Plan, Shot, Stage};
use super::renderer::Renderer;
use super::timeline::Timeline;
use super::tones::Tones;
use super::{cell, fit, glow, words};
use crate::live::{self, CavernDrawing, CavernSteps, CellLayer, CellLook, LiveFigure};
use crate::page::PageOptions;
use crate::pictures::bars::BarColours;
use crate::scene::Item;
use crate::{Refusal, Theme};

/// These limits let the cavern, its chart and the controls appear together on a laptop's screen.
const LIMITS: CavernLimits = CavernLimits { cell: 64.0, height: Some(440.0) };
/// A glow is drawn as concentric translucent discs. These are their number and their opacity.
const WASH_DISCS: (usize, f32) = (9, 0.07);
const BLOOM_DISCS: (usize, f32) = (4, 0.2);

/// Returns a renderer for the frames as images, and the HTML.
pub(super) fn plan(
    cavern: &Cavern,
    options: &AnimationOptions,
) -> Result<(Renderer, String), Refusal> {
    if let Length::Generations(length) = options.length {
        live::check_cavern_size(cavern.energies().len(), length / options.every + 1)?;
    }
    // The host page decides the size of the cells, so there is no scale to set or to fit.
    let page = PageOptions { max_bytes: None, ..options.page.clone() };
    let unscaled = AnimationOptions { cell_size: CellSize::Fill, page, ..options.clone() };
    let (mut renderer, _) = fit::renderer(cavern, &unscaled)?;
    live::check_cavern_size(renderer.plan.cells(), renderer.plan.frames)?;
    let page = &unscaled.page;
    let tones = live::themes(page).map(|theme| Tones::new(page.look(theme), page));
    if page.theme == Theme::Auto {
        // The reader may see the light or the dark theme, so the timing must be safe in the dark one too.
        let layout = Arranger { plan: &renderer.plan, tones: &tones[1] }.requested()?;
        let verdicts = [renderer.verdict(), Renderer::new(&renderer.plan, layout).verdict()];
        renderer.verdict = max_by_key(verdicts[0], verdicts[1], |it| it.safe_delay_ms).into();
    }
    let html = html(&renderer, &tones)?;
    match (html.len() as u64, options.page.max_bytes) {
        (bytes, Some(max_bytes)) if bytes > max_bytes => Err(fit::too_large(options, max_bytes)),
        _ => Ok((renderer, html)),
    }
}

fn html(renderer: &Renderer, tones: &[Tones; 2]) -> Result<String, Refusal> {
    let (plan, encoding) = (&*renderer.plan, renderer.encoding());
    let options = &plan.options.page;
    let mut figure = LiveFigure::new(options);

    let mut steps = CavernSteps::new(plan.first().columns(), plan.first().rows());
    // The shots are kept without their cells, which `steps` stores compressed.
    let mut shots = Vec::new();
    let mut timeline = Timeline::new(plan);
    let poster = plan.poster.as_ref().and_then(|_| timeline.next());
    for shot in timeline {
        let delay_ms = shot.pause_ms.unwrap_or(encoding.delay_ms);
        steps.push(&shot.cells, words::frame_label(plan, &shot), delay_ms)?;
        if matches!(shot.stage, Stage::Settled | Stage::Skip { .. }) {
            steps.mark_stop();
        }
        // Until it is played, the figure shows its poster, or its first frame if there is none.
        let is_poster =
            |poster: &Shot| (poster.generation, poster.stage) == (shot.generation, shot.stage);
        if shots.is_empty() || poster.as_ref().is_some_and(is_poster) {
            steps.mark_opening();
        }
        shots.push(Shot { cells: Vec::new(), ..shot });
    }

    for options in [Some(options.clone()), live::phone_layout(options)].into_iter().flatten() {
        add_layout(&mut figure, plan, tones, &options, &steps, &shots)?;
    }
    let is_safe = renderer.verdict().safe_delay_ms.is_none() || !encoding.is_timing_given;
    figure.add_cells(steps, describe, is_safe)?;
    figure.finish()
}

fn add_layout(
    figure: &mut LiveFigure,
    plan: &Plan,
    [tones, dark_tones]: &[Tones; 2],
    options: &PageOptions,
    steps: &CavernSteps,
    shots: &[Shot],
) -> Result<(), Refusal> {
    let mut page = CavernPage::new(plan, tones, options, LIMITS);
    page.drawn.check()?;
    let margin = if page.bodies.glows() { page.cell / 2.0 } else { 0.0 };
    let grid = page.cavern.inset(margin, margin).expect("the cavern has a cell");
    let cells = if page.bodies.is_flat {
        let colour = |kind| (kind, tones.of_cell(cell::kind(kind)));
        // Hidden cells are left clear, for the notice of a skip to show through.
        let shown = steps.kinds().into_iter().filter(|&kind| kind != cell::HIDDEN);
        CellLook::Flat(shown.map(colour).collect())
    } else {
        let layers = |bodies| layers(bodies, page.cell, &steps.kinds());
        // Flashes glow only on a dark page, so a figure that follows the site's theme needs both versions.
        let dark = Bodies::new(dark_tones, &plan.options, page.cell);
        let gains_glow = dark.glows() && !page.bodies.glows() && !dark.numbers;
        let dark = if gains_glow { layers(&dark) } else { Vec::new() };
        CellLook::Layers { usual: layers(&page.bodies), dark }
    };
    let chart = page.chart.as_ref().map(|chart| {
        let span = |shot: &Shot| chart.bars.span(shot.generation);
        let places = shots.iter().map(|shot| span(shot).map(|span| span.start.midpoint(span.end)));
        (chart.bars.area, places.map(|place| place.unwrap_or(chart.bars.area.right())).collect())
    });
    let moving_items = |shot| {
        let notice = words::skip_notice(plan, shot, &tones.look, grid);
        page.rule_outline(plan, shot).into_iter().chain(notice).collect()
    };
    let moving = shots.iter().map(moving_items).collect();
    if let Some(chart) = &page.chart {
        page.drawn.scene.items.splice(..0, chart.items(BarColours::shown(&tones.look)));
    }
    figure.add_cavern(&page.drawn, options, CavernDrawing { grid, cells, chart, moving }, steps);
    Ok(())
}

/// The layers from the bottom up: the glow, then each kind's first item, each kind's second, and so on.
fn layers(bodies: &Bodies, cell: f32, kinds: &[u8]) -> Vec<CellLayer> {
    let mut layers = if bodies.glows() { light(bodies, cell, kinds) } else { Vec::new() };
    let bodies: Vec<_> = kinds.iter().map(|&kind| bodies.items(kind, (0.0, 0.0), cell)).collect();
    for depth in 0..bodies.iter().map(Vec::len).max().unwrap_or(0) {
        let first = layers.len();
        for (&kind, items) in kinds.iter().zip(&bodies) {
            let Some(item) = items.get(depth) else { continue };
            match layers[first..].iter_mut().find(|layer| layer.item == *item) {
                Some(layer) => layer.kinds.push(kind),
                None => {
                    layers.push(CellLayer { item: item.clone(), opacity: 1.0, kinds: vec![kind] })
                }
            }
        }
    }
    layers
}

/// The two parts of the [`glow`], as one layer for each level of brightness. Overlapping discs in a layer do
/// not add up, so the glows of neighbouring flashes merge evenly, as they do in a GIF.
fn light(bodies: &Bodies, cell: f32, kinds: &[u8]) -> Vec<CellLayer> {
    let Tones { halo, rim, .. } = bodies.tones;
    let body = bodies.flash_radius(cell);
    let shining: Vec<_> = kinds.iter().copied().filter(|&kind| cell::shines(kind)).collect();
    let mut layers = Vec::new();
    let mut add = |(count, opacity), colour, kinds: &[u8], strength: &dyn Fn(f32) -> f32| {
        for contour in 0..count {
            let level = strength(body) * (contour as f32 + 0.5) / count as f32;
            let mut radii = (0..=100).rev().map(|hundredths| hundredths as f32 / 100.0);
            let radius = radii.find(|&radius| strength(radius) >= level).unwrap_or(body);
            let side = 2.0 * radius * cell;
            let item = Item::rounded((0.0, 0.0), (side, side), side, colour);
            layers.push(CellLayer { item, opacity, kinds: kinds.into() });
        }
    };
    add(WASH_DISCS, halo, &shining, &|radius| glow::wash(radius, 0.0));
    add(BLOOM_DISCS, rim, &[cell::FLASH, cell::FLASHING], &|radius| glow::bloom(radius, body));
    layers
}

/// The tooltip for a kind of cell.
fn describe(kind: u8) -> String {
    match cell::kind(kind) {
        cell::HIDDEN => "Not shown".into(),
        cell::FLASH | cell::RESET => "Flashed, and reset to 0".into(),
        kind => match cell::octopus(kind) {
            Octopus::Resting(energy) => format!("Energy {energy}"),
            Octopus::Charged(energy) => format!("Energy {energy}: flashes next"),
            Octopus::Flashing => "Flashes in this wave".into(),
            Octopus::Flashed => "Has flashed".into(),
        },
    }
}
