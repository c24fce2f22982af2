//! The settings of `trace`, and the choice of register A's starting value for the traced run.

use octoviz_sim::Puzzle;
use octoviz_sim::computer::{Computer, Outcome, Register};

use super::about::ALL_FORMATS;
use super::key::{TIMING, settings, slider};
use super::unused::{Unused, unused};
use super::{
    About, File, Look, Page, PictureSettings, Program, PuzzleKind, Refusal, Seconds, Settings,
};
use crate::Picture;
use crate::page::PageOptions;
use crate::pictures::trace::{self, ChoiceOfA, Pace, TraceOptions, TraceView, TracedRun};

/// How long the last frame is shown by default. A short `--duration` lowers it.
const HOLD_MS: u16 = 3000;
/// Example values of A. With `--no-answer`, the second is used if the first makes the program print the target.
const EXAMPLES: [u128; 2] = [0o7654_3210, 0o1234_5671];

settings! {
    /// One run of a program, a pass at a time.
    pub struct Trace {
        /// What is drawn. A GIF, APNG, WebP or MP4 shows the machine by default.
        ///
        /// passes: a row for each pass, with the bits of A that it reads
        /// machine: the program running, an instruction at a time
        /// listing: the instructions, each with its result as a formula
        /// answer: A's digits, over the output for each
        #[key(value_name = "WHAT", is_common)]
        pub show: Option<TraceView>,
        /// The A to run from, in decimal or as 0o17 [default: the smallest answer].
        #[key(value_name = "N", example = "729", is_common)]
        pub register_a: Option<Register>,
        /// Add the listing under the drawing.
        #[key(is_common)]
        pub listing: bool,

        /// The look.
        pub look: Look,
        /// The size.
        pub page: Page,
        /// The length of a trace that moves [default: what its steps need, under a minute].
        #[key(value_name = "SECONDS", example = "30", slider = slider(1, 120, 1), heading = TIMING)]
        #[key(excludes = ["delay", "fps"])]
        pub duration: Option<Seconds>,
        /// The format and timing.
        pub file: File,
        /// The program, where there is no input, and what to search it for.
        pub program: Program,
    }
}

impl Trace {
    pub(super) const ABOUT: About = About {
        summary: "Draw a program's run a pass at a time, or the machine running",
        puzzle: PuzzleKind::Computer,
        formats: ALL_FORMATS,
        examples: &[
            "day17.txt trace.png",
            "--show listing day17.txt listing.svg",
            "--show answer day17.txt answer.png",
            "--register-a 729 day17.txt given.png",
            "day17.txt machine.gif",
            "--show machine day17.txt machine.html",
        ],
    };

    fn options(&self) -> TraceOptions {
        let mut usual = usual_page();
        let pace = match self.duration {
            Some(seconds) => {
                seconds.limit_hold(&mut usual.encoding);
                Pace::Lasting(seconds.duration())
            }
            None if self.file.delay.is_some() || self.file.fps.is_some() => Pace::Even,
            None => Pace::Default,
        };
        let page = self.page.options(&self.look, &self.file, usual);
        let is_video = page.moves() && !page.is_live();
        let view = if is_video { TraceView::Machine } else { TraceView::Passes };
        TraceOptions { page, view: self.show.unwrap_or(view), listing: self.listing, pace }
    }

    /// Runs the program. A is `--register-a`, or else the smallest answer (unless `--no-answer`), or an example.
    fn run(&self, computer: &Computer, warnings: &mut Vec<String>) -> Result<TracedRun, Refusal> {
        let run =
            |a, choice| TracedRun::new(computer.clone(), a, choice, self.program.target.clone());
        if self.show == Some(TraceView::Listing) {
            return Ok(run(Register::from(0u128), ChoiceOfA::Example));
        }
        if self.look.no_answer {
            let hides_answer = |run: &TracedRun| !run.prints_target();
            let run = match &self.register_a {
                Some(a) => Some(run(a.clone(), ChoiceOfA::Given)).filter(hides_answer),
                // The input's own A would give away the answer to part 1.
                None => {
                    EXAMPLES.iter().map(|&a| run(a.into(), ChoiceOfA::Example)).find(hides_answer)
                }
            };
            return run.ok_or(Refusal::contradiction(
                "register-a",
                "that A prints the target, and a trace would spell the answer out: give another --register-a, or drop --no-answer",
            ));
        }
        if let Some(a) = &self.register_a {
            let run = run(a.clone(), ChoiceOfA::Given);
            if self.program.target.is_some() && !run.prints_target() {
                warnings.push("that A does not print the target".into());
            }
            return Ok(run);
        }

        let search = computer.search(&self.program.search_options());
        let example = computer.a().cloned().unwrap_or(EXAMPLES[0].into());
        Ok(match search.outcome() {
            Outcome::Found(answer) => run(answer.clone(), ChoiceOfA::Answer),
            Outcome::NoneExists => {
                let why =
                    "no A prints the target, so an example is traced; --register-a chooses it";
                warnings.push(why.into());
                run(example, ChoiceOfA::NoneExists)
            }
            Outcome::GaveUp(limit) => {
                warnings
                    .push(format!("an example is traced, as the search {}", Refusal::from(*limit)));
                run(example, ChoiceOfA::GaveUp)
            }
        })
    }
}

fn usual_page() -> PageOptions {
    let mut page = PageOptions::default();
    page.encoding.hold_ms = Some(HOLD_MS);
    page
}

impl PictureSettings for Trace {
    fn defaults(&self) -> Settings {
        let page = usual_page();
        Settings::from(Self {
            show: Some(self.options().view),
            look: Look::of(&page),
            page: Page::of(&self.options().page),
            // There is no default delay to show, because steps take different times unless a delay is given.
            file: File { delay: None, ..File::of(&page.encoding) },
            program: Program::defaults(),
            ..Self::default()
        })
    }

    fn moves(&self) -> bool {
        self.options().page.moves()
    }

    fn unused(&self) -> Vec<Unused> {
        let mut all = unused(&["unit"], "a program has no generations");
        if self.show == Some(TraceView::Listing) {
            all.extend(unused(
                &["listing", "register-a", "target", "max-candidates"],
                "the listing is of the program alone",
            ));
        } else if self.register_a.is_some() || self.look.no_answer {
            all.extend(unused(
                &["max-candidates"],
                "with --register-a or --no-answer there is no search",
            ));
        }
        all
    }

    fn check(&self) -> Result<(), Refusal> {
        self.options().check()
    }

    fn plan(&self, input: Option<&Puzzle>) -> Result<Picture, Refusal> {
        let mut warnings = Vec::new();
        let run = self.run(&self.program.computer(input)?, &mut warnings)?;
        if self.show != Some(TraceView::Listing) {
            warnings.extend(run.trace.fault.as_ref().map(ToString::to_string));
        }
        Ok(trace::picture(&run, &self.options())?.with_warnings(warnings))
    }
}
