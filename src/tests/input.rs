//! The input formats that the submissions accept or reject, and their handling of I/O errors.

use crate::support::*;
use puzzles::{Puzzle, card_pairs::CardBoard, format_answers, light_out::LightBoard, rng::Rng};
use std::io::{BufRead, BufReader, Write};
use std::os::{fd::OwnedFd, unix::net::UnixDatagram};
use std::process::{Command, Stdio};

const LIGHT_SAMPLE: &str = include_str!("../../inputs/1.txt");
const CARD_SAMPLE: &str = "1 0 0 3\n2 0 0 0\n0 0 0 2\n3 0 1 0\n1 0\n";
/// Each binary, its statement's first sample, and the statement's answer.
const SAMPLES: [(&str, &str, &str); 2] =
    [(LIGHT_OUT, LIGHT_SAMPLE, "4\n"), (CARD_PAIRS, CARD_SAMPLE, "14\n")];

/// Asserts exit status 1, `expected_stdout`, and one line on stderr that contains `cause`.
#[track_caller]
fn assert_rejected(binary: &str, input: impl AsRef<[u8]>, expected_stdout: &str, cause: &str) {
    let result = run_binary(binary, input);
    assert_eq!((result.status.code(), result.stdout.as_str()), (Some(1), expected_stdout));
    assert_eq!(result.stderr.lines().count(), 1, "{result:?}");
    assert!(result.stderr.contains(cause), "no {cause:?} in {result:?}");
}

#[test]
fn parsers_accept_whitespace_variants_and_bom() {
    for (binary, sample, answer) in SAMPLES {
        let separators =
            ["\r\n", "\r", "\n\n", "\n  ", "\n\t", " \t\n", "\u{a0}\n\u{a0}", " ", "\t"];
        let mut variants = separators.map(|separator| sample.replace('\n', separator)).to_vec();
        variants.extend([
            sample.trim_end().into(),
            format!("\u{feff}{sample}"),
            format!("\n {sample}"),
        ]);
        for variant in &variants {
            assert_eq!(solve_input(binary, variant), answer, "{variant:?}");
        }
        assert_eq!(solve_input(binary, variants.join("\n")), answer.repeat(variants.len()));
    }
}

#[test]
fn light_out_accepts_lowercase_o() {
    assert_eq!(solve_input(LIGHT_OUT, LIGHT_SAMPLE.to_lowercase()), "4\n");
}

#[test]
fn card_pairs_accepts_any_layout_and_list_punctuation() {
    let call_args = "[[1,0,0,3],[2,0,0,0],[0,0,0,2],[3,0,1,0]], 1, 0";
    let mut variants = vec![call_args.to_string(), call_args.replace('[', "{").replace(']', "}")];
    variants.push(format!("({call_args});"));
    variants.extend(
        "\n\u{a0},;[](){}"
            .chars()
            .map(|delimiter| CARD_SAMPLE.replace(' ', &delimiter.to_string())),
    );
    for variant in variants {
        assert_eq!(solve_input(CARD_PAIRS, &variant), "14\n", "{variant:?}");
    }
}

#[test]
fn parsers_reject_missing_or_incomplete_board() {
    for (binary, sample, answer) in SAMPLES {
        for blank_input in ["", " \r\n\t", "\u{feff}"] {
            assert_rejected(binary, blank_input, "", "no board");
        }
        for length in 1..sample.trim_end().len() {
            let input = sample.to_string() + &sample[..length];
            let ends_inside_row =
                input.ends_with(['#', 'O']) && !sample[length..].starts_with('\n');
            let cause = if ends_inside_row { "row length is" } else { "input ends after" };
            let line = input.matches('\n').count() + 1;
            assert_rejected(binary, input, answer, &format!("line {line}: {cause}"));
        }
    }
}

#[test]
fn parsers_reject_and_quote_unexpected_byte() {
    for (binary, sample, answer) in SAMPLES {
        let encode_utf16 =
            |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_rejected(binary, format!("Board 1\n{sample}"), "", "line 1: unexpected byte 'B'");
        assert_rejected(
            binary,
            encode_utf16(&format!("\u{feff}{sample}")),
            "",
            r"unexpected byte '\xff'",
        );
        assert_rejected(binary, encode_utf16(sample), "", r"line 1: unexpected byte '\x00'");
        assert_rejected(binary, sample.trim_end().to_string() + "x", "", "unexpected byte 'x'");
        assert_rejected(binary, [sample.as_bytes(), b"\xC2"].concat(), answer, r"'\xc2'");
        assert_rejected(binary, [sample.as_bytes(), b"\xEF\xBB"].concat(), answer, r"'\xbb'");
        assert_rejected(binary, [b"\xEF", sample.as_bytes()].concat(), "", r"'\xef'");
    }
}

#[test]
fn parsers_count_lines_for_every_newline_style() {
    for (binary, sample, answer) in SAMPLES {
        let cause = format!("line {}: unexpected byte '?'", sample.lines().count() + 2);
        for newline in ["\n", "\r\n", "\r"] {
            assert_rejected(
                binary,
                format!("{sample}\n?\n").replace('\n', newline),
                answer,
                &cause,
            );
        }
    }
}

#[test]
fn light_out_rejects_invalid_row() {
    for (row, cause) in [
        ("#########", "row length is 9; expected 10"),
        ("###########", "row length is 11; expected 10"),
        ("####################", "row length is 20; expected 10"),
        ("##### #####", "row length is 5; expected 10"),
        ("####0#####", "ambiguous cell '0'"),
        ("##########0", "ambiguous cell '0'"),
    ] {
        for line in [1, 4, 10] {
            let mut rows: Vec<&str> = LIGHT_SAMPLE.lines().collect();
            rows[line - 1] = row;
            for newline in ["\n", ""] {
                assert_rejected(
                    LIGHT_OUT,
                    rows.join("\n") + newline,
                    "",
                    &format!("line {line}: {cause}"),
                );
            }
        }
    }
}

#[test]
fn card_pairs_rejects_invalid_number() {
    for (line, text, cause) in [
        (2, "2 0 7 0", "line 2: label 7 is out of range; expected 0 to 6"),
        (2, "2 0 6x 0", "line 2: unexpected byte 'x'"),
        (5, "1 3x", "line 5: unexpected byte 'x'"),
        (2, "2 0 00", "line 2: adjacent digits '00'"),
        (5, "1 01", "line 5: adjacent digits '01'"),
        (3, "0 -1 0 2", "line 3: unexpected byte '-'"),
        (5, "-1 0", "line 5: unexpected byte '-'"),
        (3, "0 0 .5 2", "line 3: unexpected byte '.'"),
        (5, "1 0.5", "line 5: unexpected byte '.'"),
        (2, "0 0 0 0", "line 5: label 2 has a count of 1"),
        (2, "2 3 0 0", "line 5: label 3 has a count of 3"),
        (2, "2 1 1 0", "line 5: label 1 has a count of 4"),
        (5, "4 0", "line 5: cursor coordinate 4 is out of range; expected 0 to 3"),
        (5, "0 4", "line 5: cursor coordinate 4 is out of range; expected 0 to 3"),
    ] {
        let mut lines: Vec<&str> = CARD_SAMPLE.lines().collect();
        lines[line - 1] = text;
        assert_rejected(CARD_PAIRS, lines.join("\n"), "", cause);
    }
}

#[test]
fn card_pairs_rejects_group_that_is_not_row_aligned() {
    let (cells, one_line) =
        (CARD_SAMPLE.strip_suffix("1 0\n").unwrap(), CARD_SAMPLE.replace('\n', " "));
    for (input, line, offset) in [
        ("3 3\n6 0 0 0\n0 6 0 0\n0 0 0 0\n0 0 0 0\n".to_string(), 1, 2),
        ("[[1,0,0],[1,0,0,0,0],[0,0,0,0],[0,0,0,0]],0,0".to_string(), 1, 3),
        (format!("{cells}0 0 2 2\n{}", "0 0 0 0\n".repeat(3)), 5, 2),
        ((cells.replace('\n', " ") + "\n").repeat(9), 2, 14),
        (one_line.replacen(' ', "\n", 1), 2, 1),
        (one_line.repeat(3).replacen(' ', "\n", 1), 2, 1),
        (one_line.clone() + "1\n", 1, 1),
    ] {
        let cause = format!("line {line}: newline or bracket after number {offset};");
        assert_rejected(CARD_PAIRS, &input, "", &cause);
        assert_rejected(CARD_PAIRS, CARD_SAMPLE.replace('\n', "()") + &input, "14\n", &cause);
        assert!(
            CardBoard::parse_boards(&input).unwrap_err().contains("is not row-aligned"),
            "{input}"
        );
    }
    assert_eq!(solve_input(CARD_PAIRS, one_line.repeat(3)), "14\n".repeat(3));
    assert_rejected(
        CARD_PAIRS,
        one_line.repeat(2) + "1\n",
        "14\n",
        "newline or bracket after number 1;",
    );
}

#[test]
fn solvers_answer_each_board_before_eof() {
    for (binary, sample, answer) in SAMPLES {
        let mut child = spawn_piped(&mut Command::new(binary));
        let mut stdin = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        run_with_timeout(20, move || {
            for newline in ["\n", "\r\n", "\r"] {
                stdin.write_all(sample.replace('\n', newline).as_bytes()).unwrap();
                assert_eq!(lines.next().unwrap().unwrap() + "\n", answer);
            }
        });
        assert!(child.wait().unwrap().success());
    }
}

/// Runs `binary` so that each of the `chunks` arrives in a separate read. A datagram socket
/// guarantees that, and an empty datagram reads as EOF.
fn run_binary_in_chunks<'a>(binary: &str, chunks: impl Iterator<Item = &'a [u8]>) -> ProcessOutput {
    let (sender, receiver) = UnixDatagram::pair().unwrap();
    let mut command = Command::new(binary);
    command.stdin(OwnedFd::from(receiver)).stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    drop(command); // After the program exits, a send then fails instead of blocking.
    for chunk in chunks.chain([&b""[..]]) {
        let _ = sender.send(chunk);
    }
    wait_for_output(child)
}

#[test]
fn parsers_are_independent_of_chunk_boundaries() {
    for (binary, sample, answer) in SAMPLES {
        let [crlf, padded] = ["\r\n", "\u{a0}\r"].map(|newline| sample.replace('\n', newline));
        let valid_input = format!("{sample}\u{feff}{crlf}{padded}");
        for suffix in ["", "\n00", "##########O\n", "1 0 0\n", "\u{a1}"] {
            let input = (valid_input.clone() + suffix).into_bytes();
            let expected = run_binary(binary, &input);
            assert_eq!(
                (&expected.stdout, expected.status.success()),
                (&answer.repeat(3), suffix.is_empty())
            );
            for offset in 1..input.len() {
                let halves = [&input[..offset], &input[offset..]].into_iter();
                assert_eq!(
                    run_binary_in_chunks(binary, halves),
                    expected,
                    "{suffix:?}, at {offset}"
                );
            }
            if cfg!(target_os = "linux") {
                // On other systems, a full socket drops a datagram instead of blocking.
                assert_eq!(run_binary_in_chunks(binary, input.chunks(1)), expected, "{suffix:?}");
            }
        }
    }
}

#[test]
fn parsers_have_no_input_size_limit() {
    for (binary, sample, answer) in SAMPLES {
        assert_eq!(solve_input(binary, " ".repeat(17 << 20) + sample), answer);
    }
}

#[test]
fn solvers_ignore_broken_pipe() {
    for (binary, sample, _) in SAMPLES {
        let mut child = spawn_piped(&mut Command::new(binary));
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(sample.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn solvers_report_read_and_write_errors() {
    let mut scripts = vec![(r#""$0" </"#, "cannot read")];
    if cfg!(target_os = "linux") {
        scripts.push((r#""$0" >/dev/full"#, "cannot write"));
    }
    for (binary, sample, _) in SAMPLES {
        for (script, cause) in &scripts {
            let result =
                run_command(Command::new("bash").args(["-c", script, binary]), sample.as_bytes());
            assert!(result.status.code() == Some(1) && result.stderr.contains(cause), "{result:?}");
        }
    }
}

/// A mutated input is either valid and solved correctly, or rejected with one line. The oracle is
/// the parser of `explain`, so both parsers accept the same boards.
fn assert_mutations_are_handled<P: Puzzle>(binary: &str) {
    const BYTES: &[u8] = b"#Oo0123456789 \t\r\n\x0B\x0C,[]-.x\x00\xC2\xA0\xEF\xBB\xBF\xFF";
    let mut rng = Rng(4);
    let mut rejection_count = 0;
    for size in P::SIZE_RANGE.cycle().take(1_000) {
        let mut input = P::generate(&mut rng, size).to_string().into_bytes();
        for _ in 0..=rng.below(2) {
            let offset = rng.below(input.len());
            let insert_count = rng.below(2);
            let inserted = rng.sample(BYTES.iter().copied(), insert_count);
            input.splice(offset..offset + rng.below(2), inserted);
        }
        let text = String::from_utf8_lossy(&input);
        if let Ok(boards) = P::parse_boards(&text) {
            assert_eq!(solve_input(binary, &input), format_answers(&boards), "{text:?}");
        } else {
            let result = run_binary(binary, &input);
            assert_eq!(
                (result.status.code(), result.stderr.lines().count()),
                (Some(1), 1),
                "{text:?}"
            );
            rejection_count += 1;
        }
    }
    assert!((100..900).contains(&rejection_count), "the mutations must reach both outcomes");
}

#[test]
fn parsers_never_panic_or_guess_on_mutated_input() {
    assert_mutations_are_handled::<LightBoard>(LIGHT_OUT);
    assert_mutations_are_handled::<CardBoard>(CARD_PAIRS);
}
