//! The comparison of an output with its answer.

use super::sequence::format_sequence;
use crate::{rng::Rng, text::normalize_text, verdict::diff};

fn compare_texts(output: &str, answer: &str, tolerance: Option<f64>) -> Option<String> {
    diff::compare_output(&normalize_text(answer.into()), &normalize_text(output.into()), tolerance)
}

#[test]
fn diff_ignores_only_newline_style_and_trailing_whitespace() {
    let long_line = "7 ".repeat(5_000) + "7";
    for (output, answer) in [
        ("1\r\n2\r\n\r", "1\n2\n"),
        ("1\r2", "1\n2\n"),
        ("1\n2\n", "1\r2\r"),
        ("1 \n2\t \n", "1\n2"),
        ("1\n\n \n", "1\n"),
        ("\u{feff}1\n", "1\n"),
        ("1\n", "\u{feff}1\r\n\r\n"),
        (&format!("{long_line} \n"), &format!("{long_line}\r\n")),
        ("12\0 3 ", "12\0 3"),
        ("", "\n"),
    ] {
        assert_eq!(compare_texts(output, answer, None), None, "{output:?}");
    }
    for (output, answer) in [
        ("1 2\n", "1\n2\n"),
        ("1  2\n", "1 2\n"),
        ("1\t2\n", "1 2\n"),
        ("1\n\n2\n", "1\n2\n"),
        ("1\r\r\n2\n", "1\n2\n"),
        ("\n1\n", "1\n"),
        (" 1\n", "1\n"),
        ("", "1\n"),
        ("1\n", ""),
        ("1\n", "*\n"),
        ("1.0\n", "1.00\n"),
        ("01\n", "1\n"),
        ("1\0\n", "1\n"),
        ("1\n\0 2", "1\n\0 3"),
        ("1\u{1}\n", "1\n"),
        ("1\u{a0}\n", "1\n"),
        ("a<TAB>b\n", "a\tb\n"),
        (&format!("{long_line}8\n"), &format!("{long_line}9\n")),
        (&"7\n".repeat(999), &"7\n".repeat(1_000)),
    ] {
        assert!(compare_texts(output, answer, None).is_some(), "{output:?}");
    }
    assert!(
        diff::compare_output(b"\xFE", b"\xFF", None).is_some(),
        "invalid UTF-8 must be compared as bytes"
    );
}

#[test]
fn diff_matches_naive_comparison_on_random_texts() {
    let normalize_naively = |text: &str| {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        text.lines().map(str::trim_end).collect::<Vec<&str>>().join("\n").trim_end().to_string()
    };
    let mut rng = Rng(8);
    let mut generate_text = || -> String {
        (0..rng.below(7)).map(|_| ['1', 'é', ' ', '\t', '\r', '\n'][rng.below(6)]).collect()
    };
    let mut match_count = 0;
    for _ in 0..50_000 {
        let (output, answer) = (generate_text(), generate_text());
        let is_equal = normalize_naively(&output) == normalize_naively(&answer);
        assert_eq!(
            compare_texts(&output, &answer, None).is_none(),
            is_equal,
            "{output:?} {answer:?}"
        );
        match_count += usize::from(is_equal);
    }
    assert!((1_000..49_000).contains(&match_count), "the texts must reach both outcomes");
}

#[test]
fn tolerance_is_absolute_or_relative_and_only_for_numbers() {
    for (output, answer) in [
        ("1.00 -0.0 5e-1", "1 0 .5"),
        ("0.500001", "0.5"),
        ("area\t-1000000.9", "area\t-1000000"),
        ("NaN 1.0", "NaN 1"),
    ] {
        assert_eq!(compare_texts(output, answer, Some(1e-6)), None, "{output:?}");
    }
    for (output, answer) in [
        ("1.0000001 0.5000011", "1 0.5"),
        ("-1000001.1", "-1000000"),
        ("0.4999989", "0.5"),
        ("NaN", "0"),
        ("0", "nan"),
        ("inf", "1e299"),
        ("1", "inf"),
        ("1", "1e999"),
        ("1e999", "1"),
        ("0x10", "16"),
        ("1.0x", "1.0"),
        ("yes 1", "YES 1"),
        ("1 0", "1"),
        ("1", "1\n0"),
        ("1  2", "1 2"),
        ("1.0\t2", "1 2"),
    ] {
        assert!(compare_texts(output, answer, Some(1e-6)).is_some(), "{output:?}");
    }
    let report = compare_texts("1.0000001 0.5000011", "1 0.5", Some(1e-6)).unwrap();
    assert!(report.contains("line 1, token 2  - 1 0.5\n"), "{report}");
}

#[test]
fn tolerance_requires_equal_integers_below_2_pow_53() {
    for (output, answer, is_accepted) in [
        ("998244000 0.5", "998244352 0.5", false),
        ("-998244353", "-998244352", false),
        ("+998244353", "998244352", false),
        ("9007199254740992", "9007199254740991", false),
        ("-0 +7 007", "0 7 7", true),
        ("998244000.0", "998244352", true),
        ("998244000", "998244352.0", true),
        ("998244e3 998244E3", "998244352 998244352", true),
        ("9007199254740000", "9007199254740992", true),
        ("-100000000000000010000000", "-100000000000000000000000", true),
        ("9007299254740992", "9007199254740992", false),
    ] {
        assert_eq!(compare_texts(output, answer, Some(1e-6)).is_none(), is_accepted, "{output}");
    }
}

#[test]
fn tolerance_is_relative_to_the_answer() {
    assert!(compare_texts("19.0", "10", Some(0.5)).is_some());
    assert_eq!(compare_texts("10.0", "19", Some(0.5)), None);
}

#[test]
fn diff_reports_first_mismatches_and_counts_all() {
    let (tokens, lines, long_line) =
        (format_sequence(50_000, " "), format_sequence(100_000, "\n"), "가나다".repeat(99));
    for (output, answer, substrings) in [
        (
            format_sequence(40, "0\n"),
            format_sequence(40, "\n"),
            ["mismatched lines: 40 of 40 ", "    line 1  - 1\n            + 10\n    line 2  - 2\n"],
        ),
        (
            tokens.replace(" 25000 ", " oops "),
            tokens.clone(),
            [
                "line 1, token 25000  - ...24996 24997 24998 24999 25000 25001 ",
                "+ ...24996 24997 24998 24999 oops 25001 ",
            ],
        ),
        (lines.replace('\n', "0\n"), lines.clone(), ["100000 of 100000 ", "line 3  - 3\n"]),
        (
            "1\n\n".into(),
            "1\n2\n3\n".into(),
            [
                "mismatched lines: 2; line count: expected 3, actual 1",
                "+ (blank line)\n    line 3  - 3\n            + (end of file)\n",
            ],
        ),
        ("a".repeat(999) + "b", "a".repeat(1_000), ["line 1, byte 1000  - ...aaa", "aab\n"]),
        (
            format!("{long_line}라{long_line}"),
            format!("{long_line}마{long_line}"),
            ["가나다라가나다", "가나다마가나다"],
        ),
    ] {
        let report = compare_texts(&output, &answer, None).unwrap();
        assert!(substrings.iter().all(|substring| report.contains(substring)), "{report}");
        assert!(
            report.len() < 300 && !report.contains("<0x"),
            "truncation must not split a character: {report}"
        );
    }
}
