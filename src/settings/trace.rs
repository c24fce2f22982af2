//! The settings of `trace`, and the choice of the A that it runs from.

use octoviz_sim::Puzzle;
use octoviz_sim::computer::{Computer, Outcome, Register};

use super::effect::{Unused, unused};
use super::key::{TIMING, settings};
use super::{
    About, File, Look, Page, PictureSettings, Program, PuzzleKind, Refusal, Seconds, advice,
};
use crate::page::PageOptions;
use crate::pictures::trace::{self, Options, Origin, Pace, Run};
use crate::{Format, Picture};

/// How long the halted machine shows, unless that is over a fifth of the duration.
const HOLD_MS: u16 = 3000;
/// For an input with no A to fall back on. The second serves if the first is the answer.
const EXAMPLES: [u128; 2] = [0o7654_3210, 0o1234_5670];

settings! {
    /// One run of a program, a pass at a time.
    pub struct Trace {
        /// The A to run from, in decimal or as 0o17 [default: the smallest answer].
        #[key(value = "N", example = "729", common)]
        pub register_a: Option<Register>,
        /// Add the instructions, with A, B and C after each as formulas.
        #[key(common)]
        pub listing: bool,

        /// The look.
        pub look: Look,
        /// The size.
        pub page: Page,
        /// The length of the running machine [default: what its steps need, under a minute].
        #[key(value = "SECONDS", example = "30", slider = (1, 120, 1), heading = TIMING)]
        pub duration: Option<Seconds>,
        /// The format and timing.
        pub file: File,
        /// The program, where there is no input, and what to search it for.
        pub program: Program,
    }
}

impl Trace {
    fn options(&self) -> Result<Options, Refusal> {
        // `choose_a` takes the two that are left out.
        let Self { register_a: _, listing, look, page, duration, file, program: _ } = self;
        let has_delay = file.delay.is_some() || file.fps.is_some();
        let mut usual = usual_page();
        let pace = match duration {
            Some(_) if has_delay => {
                return Err(Refusal::contradiction(
                    "duration",
                    "a duration and a delay or fps both set the machine's pace: give only one",
                ));
            }
            Some(Seconds(seconds)) => {
                let tenths = (seconds * 10.0) as u16;
                usual.encoding.hold_ms = Some(HOLD_MS.min((tenths / 5).saturating_mul(100)));
                Pace::Lasting((seconds * 1000.0).round() as u64)
            }
            None if has_delay => Pace::Even,
            None => Pace::Usual,
        };
        Ok(Options { page: page.options(look, file, usual), listing: *listing, pace })
    }

    /// The A to trace: the one given, or else the smallest answer, or else an example.
    fn choose_a(
        &self,
        computer: &Computer,
        warnings: &mut Vec<String>,
    ) -> Result<(Register, Origin), Refusal> {
        if let Some(a) = &self.register_a
            && !self.look.no_answer
        {
            return Ok((a.clone(), Origin::Given));
        }

        let mut options = self.program.search_options();
        options.smallest_only = true;
        let search = computer.search(&options);
        let is_answer =
            |a: &Register| matches!(search.outcome(), Outcome::Found(answer) if answer == a);
        let mut examples = computer.a().cloned().into_iter().chain(EXAMPLES.map(Register::from));
        let example = examples.find(|a| !is_answer(a)).expect("only one is the answer");
        match (&self.register_a, search.outcome()) {
            (Some(a), _) if is_answer(a) => Err(Refusal::contradiction(
                "register-a",
                "that A is the answer, and a trace spells it out: give another --register-a, or drop --no-answer",
            )),
            (Some(a), _) => Ok((a.clone(), Origin::Given)),
            _ if self.look.no_answer => Ok((example, Origin::Example)),
            (None, Outcome::Found(answer)) => Ok((answer.clone(), Origin::Answer(search.method()))),
            (None, Outcome::NoneExists) => {
                warnings.push(
                    "no A prints the target, so an example is traced; --register-a chooses it"
                        .into(),
                );
                Ok((example, Origin::NoneExists))
            }
            (None, Outcome::GaveUp(limit)) => {
                let advice = advice(limit).unwrap_or("--register-a chooses it");
                warnings.push(format!("an example is traced, as the search {limit}; {advice}"));
                Ok((example, Origin::GaveUp))
            }
        }
    }
}

fn usual_page() -> PageOptions {
    let mut page = PageOptions::default();
    page.encoding.hold_ms = Some(HOLD_MS);
    page
}

impl PictureSettings for Trace {
    const ABOUT: About = About {
        summary: "Draw a program's run a pass at a time, or the machine running",
        puzzle: PuzzleKind::Computer,
        formats: &[
            Format::Png,
            Format::Svg,
            Format::Gif,
            Format::Apng,
            Format::Webp,
            Format::Mp4,
            Format::Html,
        ],
        examples: &[
            "day17.txt trace.png",
            "--listing --register-a 729 day17.txt listing.svg",
            "day17.txt machine.gif",
        ],
    };

    fn defaults(&self) -> Self {
        let page = usual_page();
        Self {
            look: Look::of(&page),
            page: Page::of(&self.page.options(&self.look, &self.file, usual_page())),
            // Steps take different times, unless a delay is given.
            file: File { delay: None, ..File::of(&page.encoding) },
            program: Program::defaults(),
            ..Self::default()
        }
    }

    fn moves(&self) -> bool {
        self.page.options(&self.look, &self.file, usual_page()).moves()
    }

    fn unused(&self) -> Vec<Unused> {
        let mut all = unused(&["unit"], "a program has no generations");
        if self.register_a.is_some() && !self.look.no_answer {
            all.extend(unused(&["max-candidates"], "with --register-a there is no search"));
        }
        all
    }

    fn check(&self) -> Result<(), Refusal> {
        Ok(self.options()?.check()?)
    }

    fn plan(&self, input: Option<&Puzzle>, warnings: &mut Vec<String>) -> Result<Picture, Refusal> {
        let computer = self.program.computer(input)?;
        let (a, origin) = self.choose_a(&computer, warnings)?;
        let run = Run::new(computer, a, origin, self.program.target.clone());
        warnings.extend(run.trace.fault.as_ref().map(ToString::to_string));
        Ok(trace::picture(&run, &self.options()?)?)
    }
}
