//! A static web page of a batch's results, each with its alt text and a snippet to paste.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use octoviz::Format;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::job::Job;
use crate::cli::failure::advice;
use crate::cli::output::{folder, identity};
use crate::cli::rendered::Rendered;
use crate::cli::shell::visible;

/// All but these are encoded in an address, so that it is safe in HTML and in Markdown.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// What Markdown would read as markup in an image's description.
const MARKUP: &str = "\\[]<>`*_&";
const HEAD: &str = include_str!("gallery.html");

pub struct Page {
    folder: PathBuf,
    figures: String,
}

impl Page {
    pub fn new(path: &Path) -> Self {
        Self { folder: identity(folder(path)), figures: String::new() }
    }

    pub fn add(&mut self, job: &Job, result: Result<&Rendered, &anyhow::Error>) {
        let files = &job.request.files;
        let path = self.relative(&files.output);
        let mut picture = String::new();
        let mut caption = format!("<h2>{}</h2>", html(&path.to_string_lossy()));
        match result {
            Ok(rendered) => {
                let command = job.command(|path| self.relative(path));
                let words: Vec<_> =
                    command.iter().map(|word| format!("<span>{}</span>", html(word))).collect();
                caption += &format!(
                    "<p>{}</p><p><code>{}</code></p>",
                    rendered.measures(" × "),
                    words.join(" ")
                );
                for warning in &rendered.warnings {
                    caption += &format!("<p class=\"warning\">Warning: {}</p>", html(warning));
                }
                if files.has_picture_file() {
                    let address = address(&path);
                    picture = preview(&address, rendered);
                    caption += &format!("\n<pre>{}</pre>", html(&snippet(&address, rendered)));
                }
            }
            Err(error) => {
                caption += &format!("<p class=\"warning\">Not made: {}</p>", html(&advice(error)))
            }
        }
        self.figures +=
            &format!("<figure>\n{picture}\n<figcaption>{caption}</figcaption>\n</figure>\n");
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{HEAD}<main>\n{}</main>\n</html>\n", self.figures)
    }

    fn relative(&self, path: &Path) -> PathBuf {
        let file = identity(folder(path)).join(path.file_name().unwrap_or_default());
        pathdiff::diff_paths(&file, &self.folder).unwrap_or(file)
    }
}

/// Any text, as the content of an element or of an attribute.
fn html(text: &str) -> String {
    quick_xml::escape::escape(visible(text)).into_owned()
}

fn address(path: &Path) -> String {
    let parts =
        path.iter().map(|part| percent_encode(part.as_encoded_bytes(), ENCODED).to_string());
    parts.collect::<Vec<_>>().join("/")
}

fn preview(address: &str, rendered: &Rendered) -> String {
    if rendered.format == Format::Mp4 {
        return format!("<div>{}</div>", video(address, rendered));
    }
    let Rendered { width, height, alt, .. } = rendered;
    let alt = html(alt);
    format!(
        "<a href=\"{address}\"><img src=\"{address}\" alt=\"{alt}\" width=\"{width}\" height=\"{height}\" loading=\"lazy\"></a>"
    )
}

fn video(address: &str, rendered: &Rendered) -> String {
    let alt = html(&rendered.alt);
    format!(
        "<video src=\"{address}\" aria-label=\"{alt}\" controls loop muted playsinline></video>"
    )
}

/// What to paste into a post in Markdown, which has no syntax of its own for a video.
fn snippet(address: &str, rendered: &Rendered) -> String {
    if rendered.format == Format::Mp4 {
        return video(address, rendered);
    }
    let mut description = String::new();
    for character in rendered.alt.chars() {
        if MARKUP.contains(character) {
            description.push('\\');
        }
        description.push(character);
    }
    format!("![{description}]({address})")
}
