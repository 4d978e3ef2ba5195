use super::*;
use crate::games::GameKind;

/// Each position's line number, and its FEN or error.
fn read(game: &str, file: impl AsRef<[u8]>) -> Vec<(usize, Result<String, PositionError>)> {
    let start = game.parse::<GameKind>().unwrap().new_game();
    let summary =
        |line: PositionLine| (line.number, line.game.map(|game| game.setup().to_string()));
    PositionFile::new(file.as_ref(), start).map(Result::unwrap).map(summary).collect()
}

fn assert_alike(game: &str, clean: &str, forms: &[&str]) {
    let expected = read(game, clean);
    assert!(expected[0].1.is_ok(), "{clean}");
    for form in forms {
        assert_eq!(read(game, form), expected, "{form}");
    }
}

#[test]
fn every_form_of_a_line_gives_the_same_position() {
    let forms = [
        "position startpos moves b1b4 c2e4",
        "\"1. B1-B4\tc2e4 \" # a note",
        "1.b1b4 1...c2e4",
        "position fen startpos moves b1b4 moves c2e4",
        "1o1o1/2x2/5/2o2/1x1x1 x 0 1 moves b1b4 c2e4",
        "FEN 1o1o1/1xx1o/5/5/3x1 x",
    ];
    assert_alike("neutreeko", "b1b4 c2e4", &forms);
    assert_alike("neutron", "b1b4 c3c2,a5a2", &["b1b4 c3c2, a5a2"]);
    assert_alike("mnk:1,5,3", "a1 c1", &["x1o2 x"]);
}

#[test]
fn gomocup_openings_are_read() {
    assert_alike("gomoku", "h8 i10", &["h8i10", "0,0, 1,-2", "0,0,1,-2", " 0, 0 \t1,-2,"]);
    assert_alike("mnk:4,6,4", "d2 a4", &["0,0, -3,-2"]);
    assert!(matches!(read("gomoku", "8,0")[0].1, Err(PositionError::OffsetOffBoard(8, 0, _))));
    assert!(matches!(read("gomoku", "0,0, 1")[0].1, Err(PositionError::Offsets(_))));
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let clean = "# Ċ\nh8\n\nh8 h9\n";
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_alike("gomoku", clean, &[&marked, &clean.replace('\n', "\r"), clean.trim_end()]);
    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = marked.encode_utf16().flat_map(encode).collect();
        assert_eq!(read("gomoku", bytes), read("gomoku", clean));
    }
    assert_eq!(read("gomoku", b"#\xff\0z\nh8\n\nh8 h9"), read("gomoku", clean));
}

#[test]
fn a_bad_line_spoils_only_itself() {
    let long = "a".repeat(2 * text::LONGEST_LINE);
    let lines = read("neutreeko", format!("c4c1\n{long}\n#{long}\nposition\nstartpos"));
    assert_eq!(lines[0].1.as_ref().unwrap_err().to_string(), "move 1, c4c1: c2 is in the way");
    assert_eq!(lines[1..3], [(2, Err(PositionError::TooLong)), (4, Err(PositionError::Missing))]);
    assert_eq!(lines[3], (5, Ok("1o1o1/2x2/5/2o2/1x1x1 x".into())));
}
