//! The picture of right, wrong and huge tours.

const EXAMPLE: &str = "3 4\n3 2\n";
const RING: &str = "<circle";

fn picture(input: &str, output: impl AsRef<[u8]>) -> String {
    crate::draw(input, output.as_ref()).unwrap().to_string()
}

/// Of a square of the example, under a banner of one line.
fn centre(column: i32, row: i32) -> (i32, i32) {
    (156 + 56 * column, 133 + 56 * row)
}

fn ring(svg: &str) -> (i32, i32) {
    let mut parts = svg.split_once(RING).unwrap().1.split('"');
    let mut number = || parts.nth(1).unwrap().parse().unwrap();
    (number(), number())
}

fn red_arrow_from((x, y): (i32, i32)) -> String {
    format!(r#"stroke="{}" stroke-width="3" d="M{x} {y} "#, crate::RED)
}

#[test]
fn a_tour_has_its_squares_numbered_and_no_fault() {
    let svg = picture(EXAMPLE, "0 0 0 3 6 0 3 6 3 0 6 3");
    assert!(svg.contains("Valid: a tour of 10 moves."));
    assert!(svg.contains(">10</text>") && !svg.contains(">11</text>"));
    assert!(!svg.contains(RING));
}

#[test]
fn a_forbidden_move_is_named_and_marked() {
    let svg = picture(EXAMPLE, "0 0 0 4");
    assert!(svg.contains("Fault: move 2 returns to (0,0)."));
    assert_eq!(ring(&svg), centre(0, 0));
    assert!(svg.contains(&red_arrow_from(centre(2, 1))));
}

#[test]
fn a_jump_off_the_board_is_an_arrow_from_a_ring() {
    let svg = picture(EXAMPLE, "0 0 4");
    assert_eq!(ring(&svg), centre(0, 0));
    // Two left and one up, to 14 beyond the edge of a square of 56.
    let (x, y) = centre(0, 0);
    assert!(svg.contains(&format!("{}{} {}M", red_arrow_from((x, y)), x - 42, y - 21)));
}

#[test]
fn the_legend_speaks_only_of_what_is_drawn() {
    assert!(
        picture(EXAMPLE, "0 0 0").contains("S to E") && !picture(EXAMPLE, "0 0").contains("S to E")
    );
    assert!(picture(EXAMPLE, "0 0 0").contains("Missed"));
    assert!(!picture(EXAMPLE, "0 0 0 3 6 0 3 6 3 0 6 3 extra").contains("Missed"));
}

#[test]
fn minus_one_is_held_against_the_board() {
    assert!(picture("4 4\n1 0\n", "-1").contains("Valid: -1"));
    assert!(picture(EXAMPLE, "-1").contains("Fault: the output is -1"));
}

#[test]
fn garbage_is_a_fault_and_stays_text() {
    for output in [&b""[..], b"3 2", b"99999999999999999999999 0", b"0 0 \xff\0"] {
        assert!(picture(EXAMPLE, output).contains("Fault: "));
    }
    let svg = picture(EXAMPLE, "0 0 <b>&");
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
}

#[test]
fn a_huge_board_gets_a_small_picture_with_a_close_up_of_the_fault() {
    for input in ["1000 1000\n0 0\n", "3 100000\n0 0\n"] {
        let svg = picture(input, "500 0 0 7");
        assert!(svg.contains("Near the fault, at (504,0)") && svg.len() < 100_000);
    }
}
