//! A static web page of a batch's results, each with its alt text and a Markdown snippet.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::DecimalBytes;
use octoviz::Report;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use quick_xml::escape::escape;

use super::plan::Job;
use crate::cli::console::Rendered;
use crate::cli::failure::advice;
use crate::cli::output::{folder, identity};

/// All but these are encoded in an address, so that it is safe in HTML and in Markdown.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const HEAD: &str = include_str!("gallery.html");

pub struct Page {
    folder: PathBuf,
    figures: String,
}

impl Page {
    pub fn new(path: &Path) -> Self {
        Self { folder: identity(folder(path)), figures: String::new() }
    }

    pub fn add(&mut self, job: &Job, result: &Result<Rendered>) {
        let path = self.relative(&job.request.files.output);
        let name = escape(path.to_string_lossy());
        self.figures += &match result {
            Ok(rendered) => {
                let command = job.command(|input| self.relative(input));
                figure(&name, &address(&path), &command, rendered)
            }
            Err(error) => format!(
                "<figure><figcaption><h2>{name}</h2><p class=\"warning\">Not made: {}</p></figcaption></figure>\n",
                escape(advice(error))
            ),
        };
    }

    fn relative(&self, path: &Path) -> PathBuf {
        let file = identity(folder(path)).join(path.file_name().unwrap_or_default());
        pathdiff::diff_paths(&file, &self.folder).unwrap_or(file)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{HEAD}<main>\n{}</main>\n</html>\n", self.figures)
    }
}

/// `name` and `address` are escaped already.
fn figure(name: &str, address: &str, command: &[String], rendered: &Rendered) -> String {
    let Report { width, height, frames, bytes, alt, .. } = &rendered.report;
    let markdown = format!(
        "![{}]({address})",
        alt.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")
    );
    let frames = if *frames > 1 { format!(", {frames} frames") } else { String::new() };
    let warnings: String = rendered
        .warnings
        .iter()
        .map(|warning| format!("<p class=\"warning\">Warning: {}</p>", escape(warning)))
        .collect();
    let command: Vec<_> =
        command.iter().map(|word| format!("<span>{}</span>", escape(word))).collect();
    let (alt, command, markdown, size) =
        (escape(alt), command.join(" "), escape(markdown), DecimalBytes(*bytes));
    format!(
        "<figure>\n<a href=\"{address}\"><img src=\"{address}\" alt=\"{alt}\" width=\"{width}\" height=\"{height}\" loading=\"lazy\"></a>\n\
         <figcaption><h2>{name}</h2><p>{width} × {height}{frames}, {size}</p><p><code>{command}</code></p>{warnings}\n\
         <pre>{markdown}</pre></figcaption>\n</figure>\n"
    )
}

fn address(path: &Path) -> String {
    let parts =
        path.iter().map(|part| percent_encode(part.as_encoded_bytes(), ENCODED).to_string());
    parts.collect::<Vec<_>>().join("/")
}
