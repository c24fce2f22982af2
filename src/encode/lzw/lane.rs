//! A *lane* is the LZW table and output of one frame of cells. It takes a whole run of one colour per lookup.
//!
//! LZW extends a phrase by one pixel each time it is written. So for a given phrase and colour, only
//! the longest known extension matters. We call it the *link*. If the link covers the next run, the
//! phrase continues. Otherwise the link is written and grows by one pixel, and the rest of the run
//! starts the next phrase. A link stops growing at one cell, so it is never longer than a run.
//!
//! A full table is *frozen*: it stays in use without learning, up to [`CLEAR_BY`].

use std::hint::select_unpredictable as select;

use super::bits::{CLEAR_BY, CODES, Packer, first_free};

/// The most colours that a lane supports.
pub const COLOURS: usize = 16;
const FIRST: usize = first_free(COLOURS.ilog2());
const SLOTS: usize = CODES * COLOURS;

/// A run of one colour: its length in pixels times [`COLOURS`], plus the colour.
pub type Run = u32;
/// A code times [`COLOURS`]. Adding a colour gives the index of a link, called its slot.
type Phrase = u16;
/// The sentinel for a run that is not in the table.
const UNKNOWN: Phrase = Phrase::MAX;
/// The phrase of an idle lane, which one cell of colour 0 leaves unchanged. Its code is the clear code.
const IDLE: Phrase = phrase(COLOURS);

pub const fn run(pixels: usize, colour: u8) -> Run {
    (pixels * COLOURS) as Run + colour as Run
}

const fn phrase(code: usize) -> Phrase {
    (code * COLOURS) as Phrase
}

/// The high 16 bits are the extended phrase. The low 16 bits are the pixels added, as a [`Run`] of colour 0.
#[derive(Clone, Copy, Debug)]
struct Link(u32);

impl Link {
    /// A link that adds no pixel. Its phrase keeps the colour in the spare low bits, and so equals its slot.
    /// `flush` can therefore find the changed slots among the phrases written since the last clear.
    fn unextended(slot: u16) -> Self {
        Self::new(slot, 0)
    }

    fn new(phrase: Phrase, added: Run) -> Self {
        Self(u32::from(phrase) << 16 | added)
    }

    fn phrase(self) -> Phrase {
        (self.0 >> 16) as Phrase
    }

    fn added(self) -> Run {
        self.0 & 0xffff
    }

    fn grown(self, code: usize) -> Self {
        Self(((code * COLOURS) << 16) as u32 + self.added() + run(1, 0))
    }
}

/// The part of a lane that changes with every run. It is kept apart so that it can stay in registers.
#[derive(Clone, Copy)]
pub struct State {
    phrase: Phrase,
    /// The next free code. It keeps counting after the table is full.
    next: usize,
}

impl State {
    /// The state of a lane that has no frame. A step with one cell of colour 0 leaves this state unchanged.
    pub const IDLE: Self = Self { phrase: IDLE, next: 0 };
}

pub struct Lane {
    /// Indexed by slot.
    links: Box<[Link; SLOTS]>,
    /// Indexed by [`Run`]: the phrase that is just that run, or [`UNKNOWN`].
    runs: Box<[Phrase; SLOTS]>,
    /// For each colour, the length of its longest known run. All shorter ones are known too.
    longest: [usize; COLOURS],
    /// The phrases written since the last clear, each indexed by the value of [`State::next`] at the time.
    written: [Phrase; CLEAR_BY],
    /// The next free code. It is up to date only between phrases; within one, [`State::next`] is used.
    next: usize,
    /// The last value of `next` before the table is frozen or cleared.
    last_code: usize,
    mark: Option<usize>,
    /// One cell of colour 0.
    cell: Run,
    /// Only a link shorter than this limit grows when written. The limit is one cell, or 0 in a frozen table.
    grow_below: Run,
    packer: Packer,
}

impl Lane {
    pub fn new(scale: usize) -> Self {
        let mut links: Vec<_> = (0..SLOTS).map(|slot| Link::unextended(slot as u16)).collect();
        links[usize::from(IDLE)] = Link::new(IDLE, run(scale, 0));
        let mut runs = vec![UNKNOWN; SLOTS];
        for colour in 0..COLOURS {
            // An empty run's phrase is never used, but it must not send a step to the slow path.
            runs[colour] = IDLE;
            runs[COLOURS + colour] = phrase(colour);
        }
        Self {
            links: links.try_into().expect("the length is SLOTS"),
            runs: runs.try_into().expect("the length is SLOTS"),
            longest: [1; COLOURS],
            written: [0; CLEAR_BY],
            next: FIRST,
            last_code: CODES - 1,
            mark: None,
            cell: run(scale, 0),
            grow_below: run(scale, 0),
            packer: Packer::new(COLOURS.ilog2()),
        }
    }

    /// Adds a run of whole cells to the current phrase.
    ///
    /// Whether a link covers the run is unpredictable, so this computes both outcomes and selects one.
    #[inline(always)]
    pub fn step(&mut self, State { phrase, next }: State, run: Run) -> State {
        let slot = usize::from(phrase | (run % COLOURS as Run) as u16);
        let link = self.links[slot];
        let rest = (run - link.added()) as usize;
        if next >= self.last_code || rest >= SLOTS {
            return self.slow_step(slot, rest, next);
        }
        let restart = self.runs[rest];
        if restart == UNKNOWN {
            return self.slow_step(slot, rest, next);
        }
        self.written[next % CLEAR_BY] = link.phrase();
        self.links[slot] = select(link.added() < self.grow_below, link.grown(next), link);
        let ends = rest >= COLOURS;
        State { phrase: select(ends, restart, link.phrase()), next: next + usize::from(ends) }
    }

    /// Does the work of `step` in the rare cases: an unknown run, or a table about to be frozen or cleared.
    #[cold]
    #[inline(never)]
    fn slow_step(&mut self, slot: usize, rest: usize, next: usize) -> State {
        let link = self.links[slot];
        if rest < COLOURS {
            return State { phrase: link.phrase(), next };
        }
        if link.added() < self.grow_below {
            self.links[slot] = link.grown(next);
        }
        self.end_phrase(State { phrase: link.phrase(), next });
        self.start_phrase(rest as Run)
    }

    /// Starts a phrase with `run`. Writes the longest known run repeatedly, until the pixels that remain form
    /// a known run, and makes that remainder the current phrase.
    #[inline(always)]
    pub fn start_phrase(&mut self, run: Run) -> State {
        let (mut pixels, colour) = (run as usize / COLOURS, run as usize % COLOURS);
        while pixels > self.longest[colour] {
            let longest = self.longest[colour] * COLOURS + colour;
            pixels -= self.longest[colour];
            if !self.is_frozen() {
                self.runs[longest + COLOURS] = phrase(self.next);
                self.longest[colour] += 1;
            }
            self.end_phrase(State { phrase: self.runs[longest], next: self.next });
        }
        State { phrase: self.runs[pixels * COLOURS + colour], next: self.next }
    }

    /// Writes the current phrase.
    #[inline(always)]
    pub fn end_phrase(&mut self, State { phrase, next }: State) {
        self.written[next] = phrase;
        self.next = next + 1;
        if self.next == CODES {
            self.grow_below = 0;
            self.last_code = CLEAR_BY - 1;
        } else if self.next == CLEAR_BY {
            self.clear();
        }
    }

    pub fn is_frozen(&self) -> bool {
        self.next >= CODES
    }

    /// Starts counting the codes that are written.
    pub fn mark(&mut self) {
        self.mark = Some(self.next);
    }

    /// The number of codes since the mark, unless the table has been cleared since. Removes the mark.
    pub fn take_codes_since_mark(&mut self) -> Option<usize> {
        self.mark.take().map(|mark| self.next - mark)
    }

    /// Repeats the last `count` codes up to `most` times, or until a clear is due. Returns how many times.
    pub fn repeat(&mut self, count: usize, most: usize) -> usize {
        let times = most.min((CLEAR_BY - 1 - self.next) / count);
        for _ in 0..times {
            self.written.copy_within(self.next - count..self.next, self.next);
            self.next += count;
        }
        times
    }

    /// Writes a clear code.
    #[inline(never)]
    pub fn clear(&mut self) {
        self.flush();
        self.packer.clear();
    }

    /// Ends the frame, and returns its image data.
    pub fn finish(&mut self) -> Vec<u8> {
        self.flush();
        self.packer.finish()
    }

    /// Packs the written phrases, and empties the table.
    fn flush(&mut self) {
        for &slot in &self.written[FIRST..self.next.min(CODES)] {
            self.links[usize::from(slot)] = Link::unextended(slot);
        }
        let longest = self.longest.into_iter().max().unwrap_or(1);
        self.runs[2 * COLOURS..(longest + 1) * COLOURS].fill(UNKNOWN);
        self.longest.fill(1);

        let written = &mut self.written[FIRST..self.next];
        for phrase in &mut *written {
            *phrase /= COLOURS as u16;
        }
        self.packer.write(written);
        self.next = FIRST;
        self.mark = None;
        self.last_code = CODES - 1;
        self.grow_below = self.cell;
    }
}
