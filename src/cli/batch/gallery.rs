//! A static web page of a batch's pictures, grouped by input, with snippets to paste into a post.
//!
//! The page is meant to be published. So it names inputs and fonts without their paths, and leaves out
//! error messages, which quote paths and inputs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use octoviz::{Preset, Report, Theme};

use super::job::Job;
use super::record::digest;
use super::snippet::{self, Variant, html};
use crate::cli::console::measures;
use crate::cli::output::{folder, identity};
use crate::cli::{names, shell};

const HEAD: &str = include_str!("gallery.html");
const COMPARISONS: &str = "Comparisons";

/// What the page shows of one job.
struct Card {
    /// The card goes in the section of its `input`. Without one, it goes under `heading`.
    input: Option<PathBuf>,
    heading: String,
    /// HTML for the picture, its caption and its warnings.
    visible: String,
    /// HTML for the summary and the command. `None` if the job failed.
    details: Option<String>,
    theme: Option<Theme>,
    /// `None` if the job failed, or wrote only frames.
    variant: Option<Variant>,
    /// Equal for cards that show the same picture in different themes or widths.
    subject: u64,
}

impl Card {
    /// Whether a media query can choose between the two, by width or by light and dark.
    fn complements(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (&self.variant, &other.variant) else { return false };
        let differs_in_width = self.theme == other.theme && ours.width() != theirs.width();
        !ours.report.format.is_live() && (ours.is_dark != theirs.is_dark || differs_in_width)
    }

    /// Its HTML snippet also offers those of its `siblings` that a media query can choose between.
    fn html(&self, siblings: &[&Self]) -> String {
        let mut snippets = String::new();
        if let Some(variant) = &self.variant {
            let mut family = vec![self];
            for sibling in siblings {
                if family.iter().all(|member| member.complements(sibling)) {
                    family.push(sibling);
                }
            }
            let variants = Vec::from_iter(family.iter().flat_map(|member| &member.variant));
            snippets.extend(variant.markdown().map(|text| selectable("Markdown", &text)));
            snippets += &selectable("HTML", &snippet::figure(&variants));
        }
        let details =
            self.details.as_ref().map(|start| format!("<details>{start}{snippets}</details>"));
        let (visible, details) = (&self.visible, details.unwrap_or_default());
        let width = self.variant.as_ref().map_or(0, Variant::width);
        format!("<figure style=\"--width: {width}px\">\n{visible}{details}\n</figure>\n")
    }
}

pub struct Gallery {
    folder: PathBuf,
    cards: Vec<Card>,
}

impl Gallery {
    pub fn new(path: &Path) -> Self {
        Self { folder: identity(folder(path)), cards: Vec::new() }
    }

    /// `report` is `None` if the job failed.
    pub fn add(&mut self, job: &Job, report: Option<&Report>) {
        self.cards.push(self.card(job, report));
    }

    fn card(&self, job: &Job, report: Option<&Report>) -> Card {
        let (settings, files) = (&job.request.settings, &job.request.files);
        let noun = settings.kind().about().puzzle.noun();
        let (input, heading) = match &files.input {
            _ if !files.compared.is_empty() => (None, COMPARISONS.into()),
            None if settings.has_source() => (None, format!("Other {noun}s")),
            input => (input.clone(), format!("The embedded {noun}")),
        };
        let file_name = |path: &Path| PathBuf::from(path.file_name().unwrap_or_default());
        let name = file_name(&files.output);
        let theme = settings.look().theme.or(settings.defaults().look().theme);
        let visible = warning(&format!("Not made: {}", name.display()));
        let mut card = Card {
            input,
            heading,
            visible,
            details: None,
            theme,
            variant: None,
            subject: subject(job),
        };
        let Some(report) = report else { return card };

        let file = identity(folder(&files.output)).join(&name);
        let path = pathdiff::diff_paths(&file, &self.folder).unwrap_or(file);
        let is_dark = !matches!(theme, Some(Theme::Light | Theme::Paper | Theme::Auto));
        card.variant =
            files.has_picture_file().then(|| Variant::new(&path, is_dark, report.clone()));
        card.visible = card.variant.as_ref().map(Variant::preview).unwrap_or_default();
        let output =
            if files.has_picture_file() { shell::quote_path(&name) } else { String::new() };
        let name = html(&name.to_string_lossy());
        let mut details =
            format!("<summary><strong>{name}</strong>: {}</summary>", measures(report, " × "));
        // Flags, and warnings that quote them, can hold the program or digits of the answer.
        if !settings.look().no_answer {
            card.visible
                .extend(report.warnings.iter().map(|text| warning(&format!("Warning: {text}"))));
            details +=
                &selectable("Command", &format!("octoviz {} {output}", job.command(file_name)));
        }
        card.details = Some(details);
        card
    }

    pub fn html(&self) -> String {
        let mut by_subject: HashMap<u64, Vec<&Card>> = HashMap::new();
        for card in &self.cards {
            by_subject.entry(card.subject).or_default().push(card);
        }
        let (mut links, mut sections) = (String::new(), String::new());
        for (number, ((_, name), cards)) in (1..).zip(self.sections()) {
            let cards: String =
                cards.iter().map(|card| card.html(&by_subject[&card.subject])).collect();
            links += &format!("<a href=\"#{number}\">{name}</a>\n");
            sections += &format!("<section id=\"{number}\">\n<h2>{name}</h2>\n{cards}</section>\n");
        }
        let resizer = if sections.contains("<iframe") { snippet::FRAME_RESIZER } else { "" };
        format!("{HEAD}{resizer}<nav>\n{links}</nav>\n{sections}</html>\n")
    }

    /// The cards under each heading. Comparisons come first, and the rest in alphabetical order.
    fn sections(&self) -> BTreeMap<(bool, String), Vec<&Card>> {
        let inputs = self.cards.iter().filter_map(|card| card.input.as_deref());
        let inputs = Vec::from_iter(BTreeSet::from_iter(inputs));
        let name_of: HashMap<_, _> = inputs.iter().copied().zip(names::distinct(&inputs)).collect();
        let mut sections: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for card in &self.cards {
            let name = card.input.as_deref().map_or(&card.heading, |input| &name_of[input]);
            sections.entry((name != COMPARISONS, html(name))).or_default().push(card);
        }
        sections
    }
}

/// A hash of all the settings and files of a job, except its theme and width.
fn subject(job: &Job) -> u64 {
    let mut settings = job.request.settings.clone();
    let preset = settings.look().preset.or(settings.defaults().look().preset);
    let look = settings.look_mut();
    look.preset = if preset == Some(Preset::Phone) { Some(Preset::Blog) } else { preset };
    // A picture that follows the reader's scheme needs no partner in another theme.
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
