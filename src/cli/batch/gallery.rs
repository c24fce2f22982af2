//! A static web page of a batch's results, with snippets to paste into a post.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use octoviz::Report;
use octoviz::{Preset, Theme};

use super::job::Job;
use super::snippet::{self, Variant, html};
use crate::cli::output::{folder, identity};
use crate::cli::rendered::measures;

const HEAD: &str = include_str!("gallery.html");

/// What the variants of one picture have in common: all their settings and files but theme and width.
#[derive(PartialEq, Eq, Hash)]
struct Subject {
    words: Vec<String>,
    sources: Vec<PathBuf>,
}

impl Subject {
    fn of(job: &Job) -> Self {
        let mut settings = job.request.settings.clone();
        let preset = settings.look().preset.or(settings.defaults().look().preset);
        let look = settings.look_mut();
        look.preset = if preset == Some(Preset::Phone) { Some(Preset::Blog) } else { preset };
        // A picture that follows the reader's scheme needs no partner in another theme.
        look.theme = look.theme.filter(|&theme| theme == Theme::Auto);
        settings.clear("width");
        settings.file_mut().threads = None;
        let sources = job.request.files.sources().map(PathBuf::from).collect();
        Self { words: settings.words(), sources }
    }
}

/// What the page shows of one job.
struct Card {
    /// Its name, command and warnings, as HTML.
    facts: String,
    theme: Option<Theme>,
    /// `None` if the job failed, or wrote only frames.
    variant: Option<Variant>,
}

impl Card {
    /// Whether a media query can choose between the two. It knows one light theme and one dark.
    fn complements(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (&self.variant, &other.variant) else { return false };
        let differs_in_width = self.theme == other.theme && ours.width() != theirs.width();
        !ours.rendered.format.is_live() && (ours.is_dark != theirs.is_dark || differs_in_width)
    }

    /// `snippet` is HTML to show under it.
    fn write(&self, snippet: &str, out: &mut dyn Write) -> io::Result<()> {
        let Self { facts, variant, .. } = self;
        let preview = variant.as_ref().map(Variant::preview).unwrap_or_default();
        let markdown = variant.as_ref().and_then(Variant::markdown);
        let markdown = markdown.map(|text| selectable("Markdown", &text)).unwrap_or_default();
        writeln!(
            out,
            "<figure>\n{preview}\n<figcaption>{facts}{markdown}{snippet}</figcaption>\n</figure>"
        )
    }
}

pub struct Gallery {
    folder: PathBuf,
    /// The cards of a group share one snippet.
    groups: Vec<Vec<Card>>,
    /// Indexes into `groups`.
    groups_of: HashMap<Subject, Vec<usize>>,
}

impl Gallery {
    pub fn new(path: &Path) -> Self {
        Self { folder: identity(folder(path)), groups: Vec::new(), groups_of: HashMap::new() }
    }

    pub fn add(&mut self, job: &Job, result: Result<&Report, &anyhow::Error>) {
        let card = self.card(job, result);
        let candidates = self.groups_of.entry(Subject::of(job)).or_default();
        let fits =
            |&&group: &&usize| self.groups[group].iter().all(|other| card.complements(other));
        match candidates.iter().find(fits) {
            Some(&group) => self.groups[group].push(card),
            None => {
                candidates.push(self.groups.len());
                self.groups.push(vec![card]);
            }
        }
    }

    fn card(&self, job: &Job, result: Result<&Report, &anyhow::Error>) -> Card {
        let (settings, files) = (&job.request.settings, &job.request.files);
        let theme = settings.look().theme.or(settings.defaults().look().theme);
        let path = self.relative(&files.output);
        let mut facts = format!("<h2>{}</h2>", html(&path.to_string_lossy()));
        let rendered = match result {
            Ok(rendered) => rendered,
            Err(error) => {
                facts +=
                    &format!("<p class=\"warning\">Not made: {}</p>", html(&format!("{error:#}")));
                return Card { facts, theme, variant: None };
            }
        };

        let command = job.command(|path| self.relative(path));
        let words: Vec<_> =
            command.iter().map(|word| format!("<span>{}</span>", html(word))).collect();
        facts +=
            &format!("<p>{}</p><p><code>{}</code></p>", measures(rendered, " × "), words.join(" "));
        for warning in &rendered.warnings {
            facts += &format!("<p class=\"warning\">Warning: {}</p>", html(warning));
        }
        if rendered.format.is_live() {
            facts += "<p>Include the file's contents in a post, and it takes the post's colours and \
                      font. Where that cannot be done, use the frame below.</p>";
        }
        let is_dark = !matches!(theme, Some(Theme::Light | Theme::Paper | Theme::Auto));
        let variant =
            files.has_picture_file().then(|| Variant::new(&path, is_dark, rendered.clone()));
        Card { facts, theme, variant }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{HEAD}<main>")?;
        for group in &self.groups {
            let variants: Vec<_> = group.iter().filter_map(|card| card.variant.as_ref()).collect();
            match (group.as_slice(), variants.len()) {
                ([card], 0) => card.write("", out)?,
                ([card], _) => card.write(&selectable("HTML", &snippet::figure(&variants)), out)?,
                (cards, count) => {
                    writeln!(out, "<section>")?;
                    for card in cards {
                        card.write("", out)?;
                    }
                    let label =
                        format!("HTML that chooses among these {count} by the reader's screen");
                    let snippet = selectable(&label, &snippet::figure(&variants));
                    writeln!(out, "<footer>{snippet}</footer>\n</section>")?;
                }
            }
        }
        writeln!(out, "</main>\n</html>")
    }

    fn relative(&self, path: &Path) -> PathBuf {
        let file = identity(folder(path)).join(path.file_name().unwrap_or_default());
        pathdiff::diff_paths(&file, &self.folder).unwrap_or(file)
    }
}

/// A labelled block of `text`, which one click selects.
fn selectable(label: &str, text: &str) -> String {
    let lines: Vec<_> = text.lines().map(html).collect();
    format!("\n<h3>{label}</h3><pre>{}</pre>", lines.join("\n"))
}
