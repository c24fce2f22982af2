use std::sync::Arc;

use super::*;

const INTER: &[u8] = include_bytes!("fonts/Inter-Regular.ttf");
const INTER_BOLD: &[u8] = include_bytes!("fonts/Inter-SemiBold.ttf");
const MONO: &[u8] = include_bytes!("fonts/JetBrainsMono-Regular.ttf");
/// Each has only the letters of "AVID 01".
const WOFF: &[u8] = include_bytes!("fonts/sample.woff");
const WOFF2: &[u8] = include_bytes!("fonts/sample.woff2");

const REGULAR: TextStyle = TextStyle { bold: false, mono: false, tabular: false };
const BOLD: TextStyle = TextStyle { bold: true, ..REGULAR };
const CODE: TextStyle = TextStyle { mono: true, ..REGULAR };
const SANS: Font = Font { typeface: None, style: REGULAR, size: 10.0 };

fn typeface(files: &[&[u8]]) -> Typeface {
    let each = files.iter().map(|file| Typeface::new(file.to_vec()).unwrap());
    each.reduce(Typeface::with).unwrap()
}

fn shape(typeface: &Typeface, style: TextStyle, line: &str) -> Arc<TextRun> {
    Font { typeface: Some(typeface), style, size: 1.0 }.shape(line)
}

fn paths(run: &TextRun) -> Vec<tiny_skia::Path> {
    run.outlines(1.0, (0.0, 0.0)).map(|(outline, _)| outline.path.clone()).collect()
}

fn coverage(run: &TextRun) -> [String; 2] {
    let mut coverage = Coverage::default();
    coverage.add(run);
    [coverage.missing, coverage.borrowed]
}

/// A seeded generator of numbers below its argument.
fn seeded() -> impl FnMut(usize) -> usize {
    let mut state = 1u64;
    move |below| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    }
}

fn left_to_right(line: &str) -> String {
    SANS.shape(line)
        .glyphs
        .iter()
        .map(|glyph| line[glyph.cluster..].chars().next().unwrap())
        .collect()
}

#[test]
fn letters_are_kerned_and_tabular_digits_are_equally_wide() {
    assert!(SANS.width("AV") < SANS.width("A") + SANS.width("V") - 0.3);
    assert!(SANS.width("111") < SANS.width("408"));
    assert_eq!(SANS.tabular().width("1, 11"), SANS.tabular().width("7, 40"));
    assert_eq!(SANS.tabular().width(", "), SANS.width(", "));
}

#[test]
fn hebrew_runs_from_the_right_and_arabic_is_joined() {
    assert_eq!(left_to_right("Day אבג 12 דה!"), "Day הד 12 גבא!");
    assert_eq!(left_to_right("אב (12) Day!"), "!Day )12( בא");
    let [alone, joined] = ["ب", "ببب"].map(|word| paths(&SANS.shape(word)));
    assert!(joined.len() == 3 && !joined.contains(&alone[0]));
}

#[test]
fn a_soft_hyphen_shows_only_where_a_line_breaks() {
    assert_eq!(SANS.width("octo\u{ad}pus"), SANS.width("octopus"));
    assert_eq!(wrap("an octo\u{ad}pus", SANS, SANS.width("an octop")), ["an octo-", "pus"]);
}

#[test]
fn emoji_and_symbols_are_set_in_every_style_and_only_a_box_counts_as_missing() {
    for style in [REGULAR, BOLD, CODE, TextStyle { bold: true, ..CODE }] {
        let run = Font { style, ..SANS }.shape("🐙⭐\u{fe0f}🎄💻✨ →←×…≡−–’ ☕∰ Ωж 漢 कि");
        assert_eq!(coverage(&run), ["漢कि", ""]);
    }
}

#[test]
fn every_character_of_dejavu_sans_bold_can_be_set() {
    let font = harfrust::Font::new(dejavu::sans::bold(), 0).unwrap();
    let all: Vec<_> =
        font.charmap().unicodes().filter_map(|(code, _)| char::from_u32(code)).collect();
    assert!(all.len() > 5000);
    for some in all.chunks(64) {
        let run = Font { style: BOLD, ..SANS }.shape(&String::from_iter(some));
        assert_eq!(coverage(&run), ["", ""]);
    }
}

#[test]
fn lines_fit_lose_nothing_and_keep_their_paragraphs_direction() {
    let text = "A well-known word, 2,4,1,3,7,5,0,3,1,5,4,4,5,5,3,0 and é\u{301} 🐙 שלום עולם.";
    for width in (45..300).step_by(17) {
        let lines = wrap(text, SANS, width as f32);
        assert!(lines.iter().all(|line| SANS.width(line) <= width as f32), "{lines:?}");
        assert!(!lines.iter().any(|line| is_right_to_left(line)), "{lines:?}");
        assert_eq!(lines.concat().replace([' ', '\u{200e}'], ""), text.replace(' ', ""));
    }
    let cut = wrap(&"word ".repeat(99), SANS, 60.0);
    assert!(cut.len() == 12 && cut[11].ends_with('…') && SANS.width(&cut[11]) <= 60.0);
}

#[test]
fn japanese_may_break_anywhere_and_gets_an_em_for_each_character() {
    assert_eq!((SANS.width("日本語"), longest_word("日本語", SANS)), (30.0, 10.0));
}

#[test]
fn any_mixture_of_scripts_and_controls_is_wrapped_without_a_panic() {
    let alphabet: Vec<_> =
        "a1 (-\u{ad}\u{200d}\u{301}\u{fe0f}\u{202e}\u{2067}\u{2069}\u{2029}\nאَبकि्漢🐙🏽"
            .chars()
            .collect();
    let mut random = seeded();
    for _ in 0..300 {
        let text: String = (0..random(9)).map(|_| alphabet[random(alphabet.len())]).collect();
        assert!(wrap(&text, SANS, random(30) as f32).len() <= text.chars().count(), "{text:?}");
    }
}

#[test]
fn woff_and_woff2_are_read_and_what_they_lack_is_named() {
    for file in [WOFF, WOFF2] {
        let run = shape(&typeface(&[file]), REGULAR, "AVID 2");
        assert_eq!(paths(&run), paths(&SANS.shape("AVID 2")));
        assert_eq!(coverage(&run), ["", "2"]);
    }
}

#[test]
fn files_take_their_roles_from_weight_and_pitch_in_any_order() {
    let (serif, mono) = (dejavu::serif::regular(), dejavu::sans_mono::regular());
    for files in [[serif, INTER_BOLD, mono], [mono, INTER_BOLD, serif]] {
        let all = typeface(&files);
        for (style, file) in [(REGULAR, serif), (BOLD, INTER_BOLD), (CODE, mono)] {
            assert_eq!(
                paths(&shape(&all, style, "a1")),
                paths(&shape(&typeface(&[file]), REGULAR, "a1"))
            );
        }
    }
    let with_fallback = shape(&typeface(&[WOFF2, serif]), REGULAR, "A2");
    assert_eq!(paths(&with_fallback)[0], paths(&SANS.shape("A"))[0]);
    assert_eq!(paths(&with_fallback)[1], paths(&shape(&typeface(&[serif]), REGULAR, "2"))[0]);
}

#[test]
fn a_static_font_is_thickened_for_bold_and_a_monospace_keeps_its_width() {
    let [regular, bold] = [REGULAR, BOLD].map(|style| shape(&typeface(&[INTER]), style, "I"));
    let [thin, thick] = [&regular, &bold].map(|run| paths(run)[0].bounds().width());
    assert!(thick > 1.35 * thin && bold.width > regular.width);
    let mono = typeface(&[MONO]);
    assert_eq!(
        shape(&mono, TextStyle { bold: true, ..CODE }, "01").width,
        shape(&mono, CODE, "01").width
    );
}

/// Where a table starts in a TrueType file.
fn table(file: &[u8], tag: &[u8; 4]) -> usize {
    let font = read_fonts::FontRef::new(file).unwrap();
    let mut tables = font.table_directory().table_records().iter();
    tables.find(|table| table.tag() == harfrust::Tag::new(tag)).unwrap().offset() as usize
}

#[test]
fn an_empty_outline_as_in_a_colour_font_is_replaced_with_a_warning() {
    let mut file = INTER.to_vec();
    let seven = harfrust::Font::new(INTER, 0).unwrap().charmap().map_unicode('7').unwrap();
    let offset = read_fonts::TableProvider::loca(&read_fonts::FontRef::new(INTER).unwrap(), None);
    let start =
        table(INTER, b"glyf") + offset.unwrap().get_raw(seven.to_u32() as usize).unwrap() as usize;
    // No contours, a box of no size, and no instructions.
    file[start..start + 12].fill(0);
    let run = shape(&typeface(&[&file]), REGULAR, "8 7");
    assert_eq!(paths(&run).len(), 2);
    assert_eq!(coverage(&run), ["", "7"]);
}

#[test]
fn a_font_whose_licence_forbids_embedding_is_refused_by_name() {
    for (flags, may_embed) in
        [(0, true), (2, false), (4, true), (6, true), (8, true), (0x200, false)]
    {
        let mut file = INTER.to_vec();
        file[table(INTER, b"OS/2") + 8..][..2].copy_from_slice(&u16::to_be_bytes(flags));
        let result = typeface(&[MONO, &file]).check_embedding();
        assert_eq!(result.is_ok(), may_embed, "{flags}");
        assert!(result.err().is_none_or(|refusal| refusal.to_string().contains("Inter")));
    }
    assert_eq!(typeface(&[dejavu::serif::regular()]).file_name(), "DejaVuSerif.ttf");
}

#[test]
fn a_font_that_is_cut_short_is_refused() {
    for file in [INTER, WOFF, WOFF2] {
        for twentieths in 0..20 {
            assert!(Typeface::new(file[..file.len() * twentieths / 20].to_vec()).is_err());
        }
    }
}

#[test]
fn a_corrupted_font_is_refused_or_sets_a_line_of_a_sane_width() {
    let mut random = seeded();
    let unpacked = wuff::decompress_woff2(WOFF2).unwrap();
    let mut refused = 0;
    for file in [&unpacked, WOFF, WOFF2].repeat(300) {
        let mut damaged = file.to_vec();
        for _ in 0..4 {
            damaged[random(file.len())] = [0, 0x7f, 0xff, random(256) as u8][random(4)];
        }
        match Typeface::new(damaged) {
            Ok(typeface) => {
                let run = shape(&typeface, TextStyle { tabular: true, ..BOLD }, "AVID 01");
                assert!((0.0..100.0).contains(&run.width) && run.ink.height() < 100.0);
            }
            Err(_) => refused += 1,
        }
    }
    assert!((1..900).contains(&refused));
}
