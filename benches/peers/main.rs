//! Times the binary beside its peers, and prints the tables of `docs/performance.md`.
//!
//!     cargo bench --bench peers -- [SECTION...]
//!
//! The sections are `gif`, `scaling`, `others`, `optimize`, `stills` and `pillow`. Each takes a minute
//! or two, and `pillow` needs 2 GB of memory. They use GNU time, ffmpeg, gifsicle, Graphviz and Pillow.

mod measure;

use std::fmt::Write as _;
use std::{env, fs};

use measure::{Cost, beside, best, once, table};
use octoviz::sim::cavern::{Cavern, Simulation};
use octoviz::sim::computer::{Computer, SearchOptions};

const FFMPEG: &str = "ffmpeg -nostdin -v error";

#[derive(Clone, Copy)]
struct Workload {
    name: &'static str,
    side: usize,
    generations: usize,
    scale: usize,
}

const DEFAULT: Workload = Workload { name: "default", side: 10, generations: 600, scale: 8 };
const BLOG: Workload = Workload { name: "blog", scale: 64, ..DEFAULT };
const LARGE: Workload = Workload { name: "large", side: 100, ..DEFAULT };
const DENSE: Workload = Workload { name: "dense", side: 500, generations: 100, scale: 2 };
const WORKLOADS: [Workload; 4] = [DEFAULT, BLOG, LARGE, DENSE];

impl Workload {
    /// Writes the grid, and the simulated cells as raw grey pixels for the peers that only encode.
    fn prepare(self) {
        let cavern = if self.side == 10 {
            Cavern::default()
        } else {
            Cavern::random(self.side, self.side, 1).unwrap()
        };
        let (mut simulation, mut greys) = (Simulation::new(&cavern.transposed()), Vec::new());
        for _ in 0..=self.generations {
            greys.extend(simulation.cavern().energies().iter().map(|&energy| grey(energy)));
            simulation.advance();
        }
        fs::write(format!("{}.txt", self.name), cavern.to_string()).unwrap();
        fs::write(format!("{}.raw", self.name), greys).unwrap();
    }

    fn ours(self, flags: &str, output: &str) -> String {
        format!(
            "./octoviz animate -q --generations {} --scale {} {flags} {}.txt {output}",
            self.generations, self.scale, self.name
        )
    }

    fn ffmpeg(self, output: &str) -> String {
        let Self { name, side, scale, .. } = self;
        format!(
            "{FFMPEG} -f rawvideo -pix_fmt gray -s {side}x{side} -i {name}.raw -vf scale=iw*{scale}:ih*{scale}:flags=neighbor -pix_fmt gray {output}"
        )
    }

    /// The plain `gif` crate, given frames of palette indices.
    fn gif_crate(self, output: &str) {
        let (cells, side) =
            (fs::read(format!("{}.raw", self.name)).unwrap(), (self.side * self.scale) as u16);
        let palette: Vec<_> = (0..10).flat_map(|energy| [grey(energy); 3]).collect();
        let mut encoder = gif::Encoder::new(
            std::io::BufWriter::new(fs::File::create(output).unwrap()),
            side,
            side,
            &palette,
        )
        .unwrap();
        for frame in cells.chunks(self.side * self.side) {
            let line = |row: &[u8]| {
                row.iter()
                    .flat_map(|grey| std::iter::repeat_n(grey / 25, self.scale))
                    .collect::<Vec<_>>()
                    .repeat(self.scale)
            };
            let pixels = frame.chunks(self.side).map(line).collect::<Vec<_>>().concat();
            encoder
                .write_frame(&gif::Frame {
                    delay: 4,
                    ..gif::Frame::from_indexed_pixels(side, side, pixels, None)
                })
                .unwrap();
        }
    }
}

fn grey(energy: u8) -> u8 {
    (255 * u32::from(energy) / 10) as u8
}

fn gif() {
    table("The plain GIF", "Workload | octoviz | ffmpeg | `gif` crate | Size | ffmpeg's size");
    for work @ Workload { name, .. } in WORKLOADS {
        let [ours, ffmpeg] =
            best(5, [&work.ours("", "ours.gif"), &work.ffmpeg("-gifflags 0 ffmpeg.gif")]);
        let plain = once(&format!("./peers gif-crate {name} plain.gif"));
        let [by_ffmpeg, by_crate] = [ffmpeg, plain].map(|peer| beside(peer, ours));
        println!(
            "| {name} | {:.1} ms | {by_ffmpeg} | {by_crate} | {:.0} kB | {:.0} kB |",
            ours.ms, ours.kb, ffmpeg.kb
        );
    }
}

fn scaling() {
    table(
        "Threads and memory",
        "Workload | One thread | Two | Peak memory | At ten times the generations",
    );
    for work in WORKLOADS {
        let longer = Workload { generations: 10 * work.generations, ..work };
        let [one, two] =
            best(15, [&work.ours("--threads 1", "a.gif"), &work.ours("--threads 2", "a.gif")]);
        let longer = once(&longer.ours("--threads 2", "a.gif"));
        println!(
            "| {} | {:.1} ms | {:.1} ms | {:.0} MiB | {:.0} MiB |",
            work.name, one.ms, two.ms, two.mib, longer.mib
        );
    }
    let long = Workload { generations: 1_000_000, ..DEFAULT };
    let [ours, copy] = best(9, [&long.ours("", "long.gif"), "cp long.gif copy.gif"]);
    println!(
        "\nA million generations: {:.0} ms and {:.0} MiB, and {:.0} ms for `cp`.",
        ours.ms, ours.mib, copy.ms
    );
}

/// Other pictures and formats, each beside the closest peer.
fn others() {
    table("Other pictures", "Request | octoviz | Size | Memory | Peer | Its time | Its size");
    let row = |request: &str, peer: &str, [ours, theirs]: [Cost; 2]| {
        let Cost { ms, kb, mib } = ours;
        let time = beside(theirs, ours);
        println!(
            "| {request} | {ms:.0} ms | {kb:.0} kB | {mib:.0} MiB | {peer} | {time} | {:.0} kB |",
            theirs.kb
        );
    };
    for (request, ours, ffmpeg) in [
        ("blog, APNG", BLOG.ours("", "a.apng"), BLOG.ffmpeg("b.apng")),
        ("blog, WebP", BLOG.ours("", "a.webp"), BLOG.ffmpeg("-lossless 1 b.webp")),
    ] {
        row(request, "ffmpeg", [best(3, [&ours])[0], once(&ffmpeg)]);
    }

    fs::write("cavern.txt", include_str!("../../examples/inputs/cavern.txt")).unwrap();
    let story = |output| format!("./octoviz animate -q --preset blog cavern.txt {output}");
    once(&story("story.gif"));
    // ffmpeg is given raw pixels, so that it spends no time on decoding.
    once(&format!("{FFMPEG} -i story.gif -vsync passthrough -c:v rawvideo story.nut"));
    let filter = "split[a][b];[a]palettegen[p];[b][p]paletteuse";
    let ffmpeg = format!("{FFMPEG} -i story.nut -vf {filter} b.gif");
    row("`--preset blog`, GIF", "ffmpeg", best(3, [&story("a.gif"), &ffmpeg]));
    let ffmpeg = format!("{FFMPEG} -i story.gif -pix_fmt yuv420p b.mp4");
    row("`--preset blog`, MP4", "ffmpeg", best(3, [&story("a.mp4"), &ffmpeg]));

    row("`tree`, PNG", "Graphviz", tree());
    let [ours, xargs] = batch();
    println!(
        "\nA batch of 1,000: {:.0} ms and {:.0} MiB, and {} for `xargs -P2`.",
        ours.ms,
        ours.mib,
        beside(xargs, ours)
    );
}

/// Graphviz is given the finished search, draws only its matches, and is scaled to as many pixels.
fn tree() -> [Cost; 2] {
    let search = Computer::default().search(&SearchOptions::default());
    let mut graph = String::from("digraph { node [shape=circle]; root [label=A];\n");
    for (index, candidate) in
        search.candidates().iter().enumerate().filter(|(_, candidate)| candidate.matched())
    {
        let parent = candidate.parent().map_or("root".into(), |parent| parent.to_string());
        writeln!(graph, "{index} [label={}]; {parent} -> {index};", candidate.digit()).unwrap();
    }
    fs::write("tree.dot", graph + "}").unwrap();
    let pixels = |file: &str| {
        let (width, height) = image::image_dimensions(file).unwrap();
        f64::from(width * height)
    };
    let ours = "./octoviz tree -q ours.png";
    let dot = |dpi: f64| format!("dot -Tpng -Gdpi={dpi:.0} tree.dot -o dot.png");
    best(1, [ours, &dot(96.0)]);
    best(9, [ours, &dot(96.0 * (pixels("ours.png") / pixels("dot.png")).sqrt())])
}

/// A batch of 1,000 default animations, and the same jobs as separate processes.
fn batch() -> [Cost; 2] {
    fs::create_dir("in").unwrap();
    let mut jobs = String::new();
    for job in 0..1000 {
        fs::copy("default.txt", format!("in/{job}.txt")).unwrap();
        writeln!(jobs, "in/{job}.txt out/{job}.gif").unwrap();
    }
    fs::write("jobs", jobs).unwrap();
    fs::write("jobs.toml", "[[animate]]\ninput = 'in/*.txt'\noutput = 'out/{input}.gif'").unwrap();
    ["./octoviz batch -q jobs.toml", "xargs -a jobs -P2 -L1 ./octoviz animate -q"].map(|command| {
        let runs = (0..3).map(|_| {
            _ = fs::remove_dir_all("out");
            fs::create_dir("out").unwrap();
            once(command)
        });
        runs.reduce(Cost::faster).unwrap()
    })
}

/// gifsicle is given our ordinary file.
fn optimize() {
    table("`--optimize`", "Request | Ordinary | `--optimize` | `gifsicle -O3`");
    for request in ["animate --scale 40", "animate --preset blog", "tree"] {
        let [ordinary, small, gifsicle] = [
            format!("./octoviz {request} -q a.gif"),
            format!("./octoviz {request} -q --optimize b.gif"),
            "gifsicle -w -O3 a.gif -o c.gif".into(),
        ]
        .map(|command| once(&command))
        .map(|cost| format!("{:.0} kB, {:.0} ms", cost.kb, cost.ms));
        println!("| `{request}` | {ordinary} | {small} | {gifsicle} |");
    }
}

fn stills() {
    fs::write("pillow_still.py", include_str!("pillow_still.py")).unwrap();
    table("Still PNGs", "Picture | Size | Times Pillow's | With `--transparent`");
    for picture in ["filmstrip", "chart", "trace", "tree"] {
        let [(size, opaque), (_, transparent)] = ["", "--transparent"].map(|flags| {
            let ours = once(&format!("./octoviz {picture} -q {flags} ours.png")).kb;
            (ours, ours / once("python3 pillow_still.py ours.png pillow.png").kb)
        });
        println!("| `{picture}` | {size:.0} kB | {opaque:.2} | {transparent:.2} |");
    }
}

fn pillow() {
    fs::write("pillow_cavern.py", include_str!("pillow_cavern.py")).unwrap();
    table("The PIL version", "Workload | Pillow | Its memory");
    for work @ Workload { name, generations, scale, .. } in WORKLOADS {
        let [ours] = best(5, [&work.ours("", "a.gif")]);
        let pillow =
            once(&format!("python3 pillow_cavern.py {name}.txt {generations} {scale} b.gif"));
        println!("| {name} | {} | {:.0} MiB |", beside(pillow, ours), pillow.mib);
    }
}

fn main() {
    let words: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if let [mode, name, output] = &words[..]
        && mode == "gif-crate"
    {
        return WORKLOADS.iter().find(|work| work.name == name).unwrap().gif_crate(output);
    }

    let folder = tempfile::tempdir().unwrap();
    fs::copy(env::current_exe().unwrap(), folder.path().join("peers")).unwrap();
    fs::copy(env!("CARGO_BIN_EXE_octoviz"), folder.path().join("octoviz")).unwrap();
    env::set_current_dir(&folder).unwrap();
    for work in WORKLOADS {
        work.prepare();
    }
    let sections: [(&str, fn()); _] = [
        ("gif", gif),
        ("scaling", scaling),
        ("others", others),
        ("optimize", optimize),
        ("stills", stills),
        ("pillow", pillow),
    ];
    for word in &words {
        assert!(sections.iter().any(|(name, _)| name == word), "there is no section {word}");
    }
    for (name, section) in sections {
        if words.is_empty() || words.iter().any(|word| word == name) {
            section();
        }
    }
}
