//! A static web page of a batch's pictures, grouped by input, with snippets to paste into a post.
//!
//! The page is meant to be published. So it names inputs and fonts without their paths, and leaves out
//! error messages, which quote paths and inputs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use octoviz::{Preset, Report, Theme};

use super::job::Job;
use super::snippet::{self, Variant, html};
use crate::cli::console::measures;
use crate::cli::input::digest;
use crate::cli::output::{folder, identity};
use crate::cli::request::Request;
use crate::cli::{names, shell};

const HEAD: &str = include_str!("gallery.html");

/// The gallery's HTML, with links relative to `path`, where it will be written. A failed job has no report.
pub fn page<'a>(path: &Path, jobs: impl Iterator<Item = (&'a Job, Option<&'a Report>)>) -> String {
    let page_folder = identity(folder(path));
    let cards = Vec::from_iter(jobs.map(|(job, report)| Card::new(job, report, &page_folder)));
    let mut by_subject: HashMap<u64, Vec<&Variant>> = HashMap::new();
    for card in &cards {
        by_subject.entry(card.subject).or_default().extend(&card.variant);
    }
    let (mut links, mut body) = (String::new(), String::new());
    for (number, ((_, name), cards)) in (1..).zip(sections(&cards)) {
        let cards: String =
            cards.iter().map(|card| card.html(&by_subject[&card.subject])).collect();
        links += &format!("<a href=\"#{number}\">{name}</a>\n");
        body += &format!("<section id=\"{number}\">\n<h2>{name}</h2>\n{cards}</section>\n");
    }
    let resizer = if body.contains("<iframe") { snippet::FRAME_RESIZER } else { "" };
    format!("{HEAD}{resizer}<nav>\n{links}</nav>\n{body}</html>\n")
}

/// The cards under each heading. Comparisons come first, and the rest in alphabetical order.
fn sections<'a>(cards: &'a [Card]) -> BTreeMap<(bool, String), Vec<&'a Card<'a>>> {
    let inputs = cards.iter().filter_map(|card| card.job.request.files.input.as_deref());
    let inputs = Vec::from_iter(BTreeSet::from_iter(inputs));
    let name_of: HashMap<_, _> = inputs.iter().copied().zip(names::distinct(&inputs)).collect();
    let mut sections: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for card in cards {
        let Request { settings, files } = &card.job.request;
        let noun = settings.kind().about().puzzle.noun();
        let heading = match files.input.as_deref() {
            _ if !files.compared.is_empty() => "Comparisons".into(),
            Some(input) => html(&name_of[input]),
            None if settings.has_source() => format!("Other {noun}s"),
            None => format!("The embedded {noun}"),
        };
        sections.entry((files.compared.is_empty(), heading)).or_default().push(card);
    }
    sections
}

/// One job on the page.
struct Card<'a> {
    job: &'a Job,
    report: Option<&'a Report>,
    /// `None` if the job failed, or wrote only frames.
    variant: Option<Variant<'a>>,
    /// Equal for cards that show the same picture in different themes or widths.
    subject: u64,
}

impl<'a> Card<'a> {
    fn new(job: &'a Job, report: Option<&'a Report>, page_folder: &Path) -> Self {
        let Request { settings, files } = &job.request;
        let variant = report.filter(|_| files.has_picture_file()).map(|report| {
            let file = identity(folder(&files.output)).join(file_name(&files.output));
            let path = pathdiff::diff_paths(&file, page_folder).unwrap_or(file);
            Variant::new(&path, settings.look().theme.or(settings.defaults().look().theme), report)
        });
        Self { job, report, variant, subject: subject(job) }
    }

    /// The card's HTML. `siblings` are the files of all the cards that have the same `subject`.
    fn html(&self, siblings: &[&Variant]) -> String {
        let Request { settings, files } = &self.job.request;
        let name = file_name(&files.output);
        let Some(report) = self.report else {
            let failure = warning(&format!("Not made: {}", name.display()));
            return format!("<figure style=\"--width: 0px\">\n{failure}\n</figure>\n");
        };
        let mut visible = self.variant.as_ref().map(Variant::preview).unwrap_or_default();
        let (title, measures) = (html(&name.to_string_lossy()), measures(report, " × "));
        let mut details = format!("<summary><strong>{title}</strong>: {measures}</summary>");
        // `--no-answer` hides the command and the warnings, which can quote the program or the answer's digits.
        if !settings.look().no_answer {
            visible.extend(report.warnings.iter().map(|text| warning(&format!("Warning: {text}"))));
            let output =
                self.variant.as_ref().map(|_| shell::quote_path(&name)).unwrap_or_default();
            let command = self.job.command(file_name);
            details += &selectable("Command", &format!("octoviz {command} {output}"));
        }
        if let Some(variant) = &self.variant {
            details.extend(variant.markdown().map(|text| selectable("Markdown", &text)));
            details += &selectable("HTML", &snippet::figure(variant, siblings));
        }
        let width = self.variant.as_ref().map_or(0, Variant::width);
        format!(
            "<figure style=\"--width: {width}px\">\n{visible}<details>{details}</details>\n</figure>\n"
        )
    }
}

fn file_name(path: &Path) -> PathBuf {
    path.file_name().unwrap_or_default().into()
}

/// A hash of a job's settings and input files, ignoring its theme and width. `phone` counts as `blog`.
fn subject(job: &Job) -> u64 {
    let mut settings = job.request.settings.clone();
    let preset = settings.look().preset.or(settings.defaults().look().preset);
    let look = settings.look_mut();
    look.preset = if preset == Some(Preset::Phone) { Some(Preset::Blog) } else { preset };
    // The theme `auto` adapts by itself, so it is not grouped with the other themes.
    look.theme = look.theme.filter(|&theme| theme == Theme::Auto);
    settings.clear("width");
    settings.file_mut().threads = None;
    digest((settings.words(), Vec::from_iter(job.request.files.sources())))
}

fn warning(text: &str) -> String {
    format!("<p class=\"warning\">{}</p>", html(text))
}

/// A labelled block of `text`, which one click selects.
fn selectable(label: &str, text: &str) -> String {
    let lines: Vec<_> = text.lines().map(html).collect();
    format!("\n<h3>{label}</h3><pre>{}</pre>", lines.join("\n"))
}
