//! Times the binary beside its peers, and prints the tables of `docs/performance.md`.
//!
//!     cargo bench --bench peers -- [SECTION...]
//!
//! The sections are `gif`, `scaling`, `published`, `story`, `formats`, `video`, `optimize`,
//! `stills`, `tree`, `search`, `batch` and `pillow`.
//! Each takes a minute or two at most, but for `pillow`, which takes several and 2 GB of memory.
//! It needs GNU time, ffmpeg, gifsicle, Graphviz and Pillow. `search` builds release aa1ae87 from
//! git, unless `OCTOVIZ_RELEASED` is the path of its binary.

mod measure;

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use measure::{beside, best, once, table};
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
    /// Writes the grid, and for the peers that only encode, the simulated cells in grey.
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
    table(
        "GIF",
        "Workload | octoviz | ffmpeg | `gif` crate | `cp` of the result | Size | ffmpeg's size",
    );
    for work in WORKLOADS {
        let plain = format!("./peers gif-crate {} plain.gif", work.name);
        let [ours, ffmpeg, copy] = best(
            5,
            [
                &work.ours("", "ours.gif"),
                &work.ffmpeg("-gifflags 0 ffmpeg.gif"),
                "cp ours.gif copy.gif",
            ],
        );
        let [plain] = best(1, [&plain]);
        println!(
            "| {} | {:.1} ms | {} | {} | {:.1} ms | {:.0} kB | {:.0} kB |",
            work.name,
            ours.ms,
            beside(ffmpeg, ours),
            beside(plain, ours),
            copy.ms,
            ours.kb,
            ffmpeg.kb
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
        let [one, two, longer] = best(
            15,
            [
                &work.ours("--threads 1", "a.gif"),
                &work.ours("--threads 2", "a.gif"),
                &longer.ours("--threads 2", "a.gif"),
            ],
        );
        println!(
            "| {} | {:.1} ms | {:.1} ms ({:.2}x) | {:.1} MiB | {:.1} MiB |",
            work.name,
            one.ms,
            two.ms,
            one.ms / two.ms,
            two.mib,
            longer.mib
        );
    }
    table("Past the cycle", "Generations | octoviz | `cp` of the result | Size | Peak memory");
    for generations in [100_000, 1_000_000] {
        let [ours, copy] = best(
            15,
            [&Workload { generations, ..DEFAULT }.ours("", "long.gif"), "cp long.gif copy.gif"],
        );
        println!(
            "| {generations} | {:.1} ms | {:.1} ms | {:.0} kB | {:.1} MiB |",
            ours.ms, copy.ms, ours.kb, ours.mib
        );
    }
}

/// What a blog shows, beside ffmpeg's plain GIF of the same cavern.
fn published() {
    const GLOW: &str = "--theme deep-sea --style glow --caption";
    table("At scale 64", "Request | octoviz | ffmpeg's plain GIF | Size | Peak memory");
    let requests = [
        ("Plain, GIF", "", "a.gif"),
        ("Plain, APNG", "", "a.apng"),
        ("Plain, WebP", "", "a.webp"),
        ("Glow with a caption, GIF", GLOW, "b.gif"),
        ("Glow with a caption, APNG", GLOW, "b.apng"),
        ("Glow with a caption, WebP", GLOW, "b.webp"),
    ];
    for (name, flags, output) in requests {
        let [ours, ffmpeg] =
            best(3, [&BLOG.ours(flags, output), &BLOG.ffmpeg("-gifflags 0 ffmpeg.gif")]);
        println!(
            "| {name} | {:.0} ms | {} | {:.0} kB | {:.1} MiB |",
            ours.ms,
            beside(ffmpeg, ours),
            ours.kb,
            ours.mib
        );
    }
}

/// The `blog` preset, beside ffmpeg finding a palette for the same frames and writing them as a GIF.
fn story() {
    table(
        "The `blog` preset as GIF",
        "Request | octoviz | ffmpeg's palettegen | Size | ffmpeg's size | Peak memory",
    );
    fs::write("cavern.txt", include_str!("../../examples/inputs/cavern.txt")).unwrap();
    let ours = "./octoviz animate -q --preset blog cavern.txt story.gif";
    once(ours);
    // ffmpeg is given raw pixels, so that none of its time goes on decoding.
    once(&format!("{FFMPEG} -i story.gif -vsync passthrough -c:v rawvideo story.nut"));
    let filter = "split[a][b];[a]palettegen[p];[b][p]paletteuse";
    let [ours, ffmpeg] = best(5, [ours, &format!("{FFMPEG} -i story.nut -vf {filter} ffmpeg.gif")]);
    println!(
        "| `animate --preset blog` | {:.0} ms | {} | {:.0} kB | {:.0} kB | {:.1} MiB |",
        ours.ms,
        beside(ffmpeg, ours),
        ours.kb,
        ffmpeg.kb,
        ours.mib
    );
}

/// Beside ffmpeg writing the same format.
fn formats() {
    table("Other formats", "Request | octoviz | Size | ffmpeg | ffmpeg's size");
    let requests = [
        ("blog, APNG", BLOG.ours("", "a.apng"), BLOG.ffmpeg("b.apng")),
        ("large, APNG", LARGE.ours("", "a.apng"), LARGE.ffmpeg("b.apng")),
        ("blog, WebP", BLOG.ours("", "a.webp"), BLOG.ffmpeg("-lossless 1 b.webp")),
    ];
    for (name, ours, ffmpeg) in requests {
        let [ours] = best(3, [&ours]);
        let ffmpeg = once(&ffmpeg);
        println!(
            "| {name} | {:.0} ms | {:.0} kB | {} | {:.0} kB |",
            ours.ms,
            ours.kb,
            beside(ffmpeg, ours),
            ffmpeg.kb
        );
    }
}

/// ffmpeg is given our GIF of the same request, with its own defaults.
fn video() {
    fs::write("cavern.txt", include_str!("../../examples/inputs/cavern.txt")).unwrap();
    let ours = |output| format!("./octoviz animate -q --preset blog cavern.txt {output}");
    once(&ours("blog.gif"));
    let ffmpeg = format!("{FFMPEG} -i blog.gif -pix_fmt yuv420p b.mp4");
    let [ours, ffmpeg] = best(3, [&ours("a.mp4"), &ffmpeg]);
    table("`--preset blog` as MP4", "Tool | Time | Size");
    println!("| ffmpeg, from our GIF | {:.0} ms | {:.0} kB |", ffmpeg.ms, ffmpeg.kb);
    println!(
        "| octoviz | {:.0} ms ({:.2} of that) | {:.0} kB |",
        ours.ms,
        ours.ms / ffmpeg.ms,
        ours.kb
    );
}

/// gifsicle is given our ordinary file.
fn optimize() {
    table(
        "`--optimize`",
        "Request | Ordinary | `--optimize` | `gifsicle -O3` | Ours is smaller by",
    );
    for request in [
        "animate --scale 40",
        "animate --scale 40 --caption",
        "animate --scale 40 --style round",
        "animate --scale 40 --style glow",
        "animate --preset blog",
        "animate --preset blog --waves",
        "tree",
    ] {
        let ordinary = once(&format!("./octoviz {request} -q a.gif"));
        let small = once(&format!("./octoviz {request} -q --optimize b.gif"));
        let gifsicle = once("gifsicle -w -O3 a.gif -o c.gif");
        let [first, second, third] =
            [ordinary, small, gifsicle].map(|cost| format!("{:.0} kB, {:.0} ms", cost.kb, cost.ms));
        let saved = 100.0 * (1.0 - small.kb / gifsicle.kb);
        println!("| `{request}` | {first} | {second} | {third} | {saved:.1}% |");
    }
}

fn stills() {
    fs::write("pillow_still.py", include_str!("pillow_still.py")).unwrap();
    table("Still PNGs", "Picture | Ours | Pillow's at 255 colours | Ours, to Pillow's");
    for flags in ["", "--theme dark", "--transparent"] {
        for picture in ["filmstrip", "chart", "trace", "tree"] {
            let ours = once(&format!("./octoviz {picture} -q {flags} ours.png")).kb;
            let pillow = once("python3 pillow_still.py ours.png pillow.png").kb;
            let request = format!("{picture} {flags}");
            println!(
                "| `{}` | {ours:.0} kB | {pillow:.0} kB | {:.2} |",
                request.trim(),
                ours / pillow
            );
        }
    }
}

fn pillow() {
    fs::write("pillow_cavern.py", include_str!("pillow_cavern.py")).unwrap();
    table(
        "Pillow and gifsicle",
        "Workload | Pillow | Its memory | `--optimize` takes | Its size | `gifsicle -O3` on Pillow's",
    );
    for work @ Workload { name, generations, scale, .. } in WORKLOADS {
        let [ours] = best(5, [&work.ours("", "a.gif")]);
        let [pillow, small, gifsicle] = best(
            1,
            [
                &format!("python3 pillow_cavern.py {name}.txt {generations} {scale} pillow.gif"),
                &work.ours("--optimize", "a.gif"),
                "gifsicle -O3 pillow.gif -o b.gif",
            ],
        );
        let saved = 100.0 * (1.0 - small.kb / gifsicle.kb);
        println!(
            "| {name} | {} | {:.0} MiB | {:.0} ms | {:.0} kB ({saved:.1}% less) | {:.0} kB |",
            beside(pillow, ours),
            pillow.mib,
            small.ms,
            small.kb,
            gifsicle.kb
        );
    }
}

/// Graphviz gets only the matches, already found, and is scaled to as many pixels as ours.
fn tree() {
    let search = Computer::default().search(&SearchOptions::default());
    let mut graph = String::from("digraph { node [shape=circle]; root [label=A];\n");
    for (index, candidate) in
        search.candidates().iter().enumerate().filter(|(_, candidate)| candidate.matched())
    {
        let parent = candidate.parent().map_or("root".into(), |parent| parent.to_string());
        writeln!(graph, "{index} [label={}]; {parent} -> {index};", candidate.digit()).unwrap();
    }
    fs::write("tree.dot", graph + "}").unwrap();
    let megapixels = |file: &str| {
        image::image_dimensions(file)
            .map(|(width, height)| f64::from(width * height) / 1e6)
            .unwrap()
    };
    let (ours, dot) = ("./octoviz tree -q ours.png", |dpi: f64| {
        format!("dot -Tpng -Gdpi={dpi:.0} tree.dot -o dot.png")
    });
    best(1, [ours, &dot(96.0)]);
    let [ours, dot] =
        best(9, [ours, &dot(96.0 * (megapixels("ours.png") / megapixels("dot.png")).sqrt())]);
    table("The default tree", "Tool | Time | Megapixels | Size");
    println!("| octoviz | {:.0} ms | {:.1} | {:.0} kB |", ours.ms, megapixels("ours.png"), ours.kb);
    println!(
        "| `dot -Tpng` | {} | {:.1} | {:.0} kB |",
        beside(dot, ours),
        megapixels("dot.png"),
        dot.kb
    );
}

/// The binary of release aa1ae87.
fn released() -> PathBuf {
    if let Some(path) = env::var_os("OCTOVIZ_RELEASED") {
        return Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("aa1ae87");
    fs::create_dir_all(&folder).unwrap();
    let script =
        r#"git -C "$0" archive aa1ae87 | tar x && cargo build -q --release --target-dir target"#;
    let mut build = Command::new("sh");
    build.args(["-c", script, env!("CARGO_MANIFEST_DIR")]).current_dir(&folder);
    assert!(build.status().unwrap().success(), "cannot build the release");
    folder.join("target/release/octoviz")
}

fn search() {
    fs::copy(released(), "released").unwrap();
    let frames = |file: &str| {
        let decoder = gif::Decoder::new(fs::File::open(file).unwrap()).unwrap();
        decoder.into_iter().count() as f64
    };
    let [ours, old] = best(9, ["./octoviz tree -q ours.gif", "./released tree -q old.gif"]);
    let (our_frames, old_frames) = (frames("ours.gif"), frames("old.gif"));
    let (our_ms, old_ms) = (ours.ms / our_frames, old.ms / old_frames);
    table("The default tree's GIF", "Version | Frames | Time for each | Size");
    println!("| octoviz | {our_frames} | {our_ms:.2} ms | {:.0} kB |", ours.kb);
    let ratio = old_ms / our_ms;
    println!("| aa1ae87 | {old_frames} | {old_ms:.2} ms ({ratio:.1}x) | {:.0} kB |", old.kb);
}

fn batch() {
    table("Default animations in a batch", "Jobs | `batch` | Peak memory | `xargs -P2`");
    for jobs in [100, 1000] {
        let folder = format!("in{jobs}");
        fs::create_dir(&folder).unwrap();
        for job in 0..jobs {
            fs::copy("default.txt", format!("{folder}/{job}.txt")).unwrap();
        }
        fs::write(
            "jobs",
            (0..jobs).map(|job| format!("{folder}/{job}.txt out/{job}.gif\n")).collect::<String>(),
        )
        .unwrap();
        fs::write(
            "jobs.toml",
            format!("[[animate]]\ninput = '{folder}/*.txt'\noutput = 'out/{{input}}.gif'"),
        )
        .unwrap();
        let afresh = |command| {
            _ = fs::remove_dir_all("out");
            fs::create_dir("out").unwrap();
            once(command)
        };
        let rounds: Vec<_> = (0..3)
            .map(|_| {
                ["./octoviz batch -q jobs.toml", "xargs -a jobs -P2 -L1 ./octoviz animate -q"]
                    .map(afresh)
            })
            .collect();
        let [ours, xargs] = [0, 1].map(|place| {
            rounds.iter().map(|round| round[place]).min_by(|a, b| a.ms.total_cmp(&b.ms)).unwrap()
        });
        println!("| {jobs} | {:.0} ms | {:.1} MiB | {} |", ours.ms, ours.mib, beside(xargs, ours));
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
        ("published", published),
        ("story", story),
        ("formats", formats),
        ("video", video),
        ("optimize", optimize),
        ("stills", stills),
        ("tree", tree),
        ("search", search),
        ("batch", batch),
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
