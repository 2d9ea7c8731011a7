//! The picture of right, wrong and huge sets of links.

const EXAMPLE: &str = "3\n3\n1.2\n...\n..1\n";
const RING: &str = "<circle";

fn picture(input: &str, output: impl AsRef<[u8]>) -> String {
    crate::draw(input, output.as_ref()).unwrap().to_string()
}

#[test]
fn a_solution_has_no_mark_of_a_fault() {
    let svg = picture(EXAMPLE, "0 0 2 0 1\n2 0 2 2 1\n");
    assert!(svg.contains("Valid: all islands are joined, by 2 links.") && !svg.contains(RING));
}

#[test]
fn a_crossing_is_named_and_marked() {
    let svg = picture("3\n3\n.1.\n1.1\n.1.\n", "1 0 1 2 1\n0 1 2 1 1\n");
    assert!(svg.contains("Fault: links (0,1)-(2,1) and (1,0)-(1,2) cross.") && svg.contains(RING));
    let red_links = format!(r#"stroke="{}" stroke-width="3" d="M"#, crate::RED);
    assert!(svg.contains(&red_links));
}

#[test]
fn islands_that_are_cut_off_are_counted() {
    let svg = picture("2\n2\n22\n22\n", "0 0 1 0 2\n0 1 1 1 2\n");
    assert!(svg.contains("2 islands") && svg.contains(RING));
}

#[test]
fn a_bad_line_stays_text_and_the_links_after_it_are_drawn() {
    let svg = picture(EXAMPLE, "<b>& 0 2 0 1\n0 0 2 0 1\n");
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
    assert!(svg.contains("h112\""), "a link across two cells of 56");
}

#[test]
fn bad_lines_are_counted_and_the_picture_says_where_it_stops_reading() {
    let after = |count| picture(EXAMPLE, "x\n".repeat(count) + "0 0 2 0 1\n");
    let svg = after(999);
    assert!(svg.contains("The output has 999 bad lines.") && svg.contains("h112\""));
    let svg = after(1000);
    assert!(svg.contains("Reading stopped after 1,000 bad lines") && !svg.contains("h112\""));
}

#[test]
fn minus_one_is_neither_valid_nor_a_fault() {
    let svg = picture(EXAMPLE, "-1\n");
    assert!(svg.contains("The output is -1") && !svg.contains("Valid") && !svg.contains("Fault"));
}

#[test]
fn the_fullest_boards_give_small_pictures() {
    // Every link is the most for a whole board, and every other link the most for a map.
    for (side, stride) in [(30, 1), (100, 2)] {
        let input = format!("{side}\n{side}\n{}", ("8".repeat(side) + "\n").repeat(side));
        let mut output = String::new();
        for a in 0..side {
            for b in (1..side).step_by(stride) {
                output += &format!("{a} {0} {a} {b} 2\n{0} {a} {b} {a} 2\n", b - 1);
            }
        }
        let svg = picture(&input, output);
        assert!(svg.contains("(0,0) has 4 link(s), not 8") && svg.len() < 100_000);
    }
}
