//! The details of the limit parser: variants of a format, error messages, and a row for each
//! condition of the rules that no example in `limit_examples.rs` depends on. A new case belongs
//! here, unless it is a new kind of comment.

use crate::{rng::Rng, solution::limits::parser::parse_limits};

pub fn parse_and_format(source: &str) -> Result<String, String> {
    parse_limits(source.into(), "a.rs").map(|limits| limits.to_string())
}

#[test]
fn limit_parser_accepts_common_formats() {
    for comment in [
        "// Time limit: 2.00 s Memory limit: 256 MB",
        "// time limit per test 2 seconds\r// memory limit per test: 256 megabytes\r",
        "// 시간 제한: 2 초\n// 메모리 제한 : 256MB",
        "/*\n時間制限 : 2秒 / メモリ制限 : 256MB\n*/",
        "// 実行時間制限：2 sec / メモリ制限：256 MiB",
        "// CPU Time limit 2 seconds\n// Memory limit 256 MB",
        "// 时间限制：2s\n// 空间限制：256MB",
        "// 时间限制 2.00s 内存限制 256.00MB",
        "// 时间限制：2秒，内存限制：256",
        "// 总时间限制: 2000ms\n// 内存限制: 262144kB",
        "// 【时间限制】2s\n// 【空间限制】\n// 256MB",
        "// 时间限制\u{3000}2000毫秒\n// 内存限制：２５６MB",
        "// **Time limit**: 2 s\n// **Memory limit:** 256 MB",
        "// 【时间限制】：２．０ｓ\n// **Memory** **limit** - 256 MB",
        "// 单个测试点时间限制: 2000ms 内存限制: 262144kB",
        "// Time  limit 2\n// Memory\u{2009}limit 256",
        "// Time limit: 2 s - 256 MB\n// Memory limit: 256 MB",
        r##"let quotes = ('"', '\"', "\"", "\\", r"\", r#"""#);
            // Time limit: 2 s / Memory limit: 256 MB"##,
        "// time-limit: 2000\n// memory-limit: 256",
        "// Time limit: 2 memory limit: 256",
        "// Memory limit: 0.25 GB, time limit: 2.",
        "//! - Time limit: 2 s\n//! - Memory limit: 262144 KB",
        "// Time limit: 2 seconds.\n\t/// Memory limit: 256 MB (the stack included)",
        "// Time limit: 2 s (no extra time)\n// Time limit: 2000 ms\n// Memory limit: 256 MB",
        "\u{feff}//! TIME LIMIT:\u{a0}2s\r\n/* Memory limit = 256 MB */\r\n",
        "/*\nTime limit: 2 s\n/* nested */\n * Memory limit 256 MB\n*/",
    ] {
        assert_eq!(parse_and_format(comment).as_deref(), Ok("2 s, 256 MB"), "{comment}");
    }
    for (comment, expected) in [
        ("// Time limit: 99", "99 s, 1024 MB"),
        ("// Time limit: 100", "0.1 s, 1024 MB"),
        ("// Memory limit: 64", "1 s, 64 MB"),
        ("// Time limit: 2 s (exceeded by the first idea)", "2 s, 1024 MB"),
        ("// Time limit: .5 sec", "0.5 s, 1024 MB"),
        ("// Time limit: 1.001 s\n// Time limit: 1001 ms", "1.001 s, 1024 MB"),
        ("// Tolerance: 1E-6", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance: 10^{-6}", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Time limit: 2 s / Tolerance: 10^{-6}", "2 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance:\n// 10^{-6}", "1 s, 1024 MB, tolerance 1e-6"),
        ("// tolerance 1e-6", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance 0.000001", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance 1e-6 (absolute or relative)", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Time limit: 2 s; Tolerance: 1e-6;", "2 s, 1024 MB, tolerance 1e-6"),
        ("// time limit: 2 s; tolerance: 1e-6;", "2 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance: 1e–6", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance: 1e-6;", "1 s, 1024 MB, tolerance 1e-6"),
        (r"// Tolerance = \(10^{-6}\)", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance: 0.000001", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance: 10^-6 (absolute or relative)", "1 s, 1024 MB, tolerance 1e-6"),
    ] {
        assert_eq!(parse_and_format(comment).as_deref(), Ok(expected), "{comment}");
    }
}

#[test]
fn limit_parser_accepts_values_below_labels() {
    for comment in [
        "// time limit per test\n// 0.5 seconds\n// memory limit per test\n// 128 megabytes",
        "/*\r\ntime limit per test\r\n0.5 seconds\r\nmemory limit per test\r\n128 megabytes\r\n*/",
        "// Time limit:\n// 500 ms (no extra time)\n// Memory limit:\n// 128 MB",
        "// time limit per test\n\n// 0.5 seconds\n//\n// memory limit per test\n//\n// 128 MB",
        "// 시간 제한\t메모리 제한\n// 0.5초\t128MB",
        "// CPU Time limit\n// 0.5 seconds\n// Memory limit\n// 128 MB",
        "// | 시간 제한 | 메모리 제한 |\n// | :--- | ---: |\n// | 0.5 초 | 128 MB |",
        "// 时间限制\n// 500ms\n// 内存限制：\n// 128.00MB",
    ] {
        assert_eq!(parse_and_format(comment).as_deref(), Ok("0.5 s, 128 MB"), "{comment}");
    }
    for separator in ["\t", " ", "    "] {
        for remark in ["", " (추가 시간 없음)", " (추가 시간 없음) (Java: 2 초)"] {
            let heading = ["시간 제한", "메모리 제한", "제출", "정답", "정답 비율"].join(separator);
            let values =
                [&format!("0.5 초{remark}"), &format!("128 MB{remark}"), "1200", "600", "50.000%"]
                    .join(separator);
            let table = format!("/**\n * {heading}\n * {values}\n */");
            assert_eq!(parse_and_format(&table).as_deref(), Ok("0.5 s, 128 MB"), "{table}");
        }
    }
}

#[test]
fn limit_parser_accepts_long_label_line_far_above_value() {
    let (colons, newlines) = (":".repeat(100_000), "\n".repeat(100_000));
    assert_eq!(
        parse_and_format(&format!("// Time limit{colons}{newlines}// 2 s")).unwrap(),
        "2 s, 1024 MB"
    );
}

#[test]
fn limit_parser_ignores_prose_and_code() {
    for text in [
        "",
        "// The time limit is loose, and there is no tolerance for slow input.",
        "// Time limit exceeded after 2 s",
        "// Time limit exceeded\n// 9 s on the largest case",
        "// Memory limit exceeded with 300 MB of tables",
        "// Time limit is no concern here.\n// It runs in 20 ms.",
        "// The time limit allows 3 sorts.",
        "// let tolerance = 1e-9",
        "let text = \"\n// Time limit: 9 s\n\";",
        "// Time limit: exceeded with the naive DP",
        "// Time limit: exceeded after 2 s",
        "// Time limit 1 / 2",
        "// Time limit for 2 players",
        "// Time limit for the second subtask: see line 40",
        "// Tolerance near 0.5 is too loose: see below",
        "fn main() {\n// Time limit for this phase: 2 s\n}",
        "// Time limit 2 times that of the easy version",
        "// Time limit exceeded by the first idea:\n// 9 s on the largest case",
        "// Time limit exceeded by the first idea:\n// 9 s",
        "// The tolerance is 10^{-9}.",
        "fn main() { /*\n\nThe time limit is 3 s */ }",
        "let limit = 1900; // The time limit is 2 s.",
        "let limit = 2; // time limit\n// 9 s",
        "/// tolerance: f64",
        "/* tolerance: 1e-9, */",
        "// let tolerance: f64 = 1e-9;",
        "// Time limit:\n// 2. Sort the input",
        "// Time limit:\nfn main() {}\n// 9 s",
        "/// Time limit per test\n/// 0 means none",
        "/// tolerance: how far apart two points may be",
        "/// 时间限制（以 ms 为单位）",
        "// CPU time limit exceeded on 3 cases",
        "// tolerance 0.5 is too loose",
        "// tolerance = 0.5",
        "// tolerance: 1e-9;",
        "// tolerance: 1e-9}",
        "// tolerance: 1e-9 }",
        "// time_limit = 5;",
        "*time_limit = 5;",
        "Solver { tolerance: 1e-9 }",
        "Solver {\n    tolerance: 1e-9\n}",
        "/* Solver {\n    tolerance: 1e-9,\n} */",
        "/* ended */\ntolerance: 0.5",
        "let text = \"/*\";\ntolerance: 0.5",
        "let text = \"// Time limit: 9 s\";",
    ] {
        assert_eq!(parse_and_format(text).as_deref(), Ok("1 s, 1024 MB"), "{text}");
    }
}

#[test]
fn limit_parser_rejects_invalid_value_with_line_and_format() {
    for (label, values) in [
        ("Time limit", ["2 min", "1,5 s", "0 s", "-1 s", "2-3 s", "3601 s"]),
        ("Memory limit", ["1 TB", "1,024 MB", "0 MB", "-1", "64 KB", "262144"]),
        ("Tolerance", ["1e6", "0", "-1e-6", "1", "1e-6 or so", "0.1%"]),
    ] {
        for value in values {
            let comment = format!("// {label}: {value}");
            let error = parse_and_format(&format!("\n{comment}")).expect_err(value);
            assert!(
                error.starts_with(&format!("a.rs:2: {} '{value}' is ", label.to_lowercase())),
                "{error}"
            );
            assert!(
                error.contains(&format!("'// {label}: ")) && error.ends_with(&comment),
                "{error}"
            );
        }
    }
    for (comment, message) in [
        ("// time limit per test\n// 2 minutes", "time limit '2 minutes' is malformed"),
        ("// 시간 제한\t메모리 제한\n// 2 분\t128 MB", "time limit '2 분"),
        ("// 시간 제한\t메모리 제한\n// 2 초\t1 TB", "memory limit '1 TB' is malformed"),
        ("// Time limit\tMemory limit\n// 2 s\t1,024 MB", "memory limit '1,024 MB' is malformed"),
        ("// Time limit:\n// 0 s", "time limit '0 s' is out of range"),
        ("\n// 时间限制：2分钟", "time limit '2分钟' is malformed"),
        ("\n// Time limit 1-3 s", "time limit '1-3 s' is malformed"),
        ("\n// Time limit 1 hour", "time limit '1 hour' is malformed"),
        ("\n// Time limit: 2 (min)", "time limit '2 (min' is malformed"),
        ("\n// Time limit: 2 min\n// Time limit: 3 min", "time limit '2 min' is malformed"),
        ("\n// Tolerance: 1e9", "tolerance '1e9' is out of range; expected 1e-15 <= tolerance < 1"),
        ("// Time limit:\n// 2 pointers", "time limit '2 pointers' is malformed"),
        ("// Time limit: Memory limit:\n// 2 pointers", "time limit '2 pointers' is malformed"),
        ("// Time limit:\n// 14939", "time limit '14939' is malformed"),
        ("// Tolerance:\n// 14939", "tolerance '14939' is out of range"),
        ("\n// Tolerance: $10^{6}$", "tolerance '10^{6}' is out of range"),
        (
            "// Time limit: 1 s\n// Time limit: 2 s",
            "time limit '2 s' conflicts with line 1, which sets '1 s'; delete one value",
        ),
    ] {
        let error = parse_and_format(comment).expect_err(comment);
        assert!(error.starts_with(&format!("a.rs:2: {message}")), "{error}");
    }
}

#[test]
fn limit_parser_rejects_unparsed_limit_until_a_comment_sets_it() {
    let time_comments = [
        "// The time limit is 3 seconds",
        "// 时间限制 1.00s ~ 3.00s",
        "// Time limit: 1 s-3 s",
        r"// Time limit: \(1\) s to \(3\) s",
        "// ★2 / 実行時間制限 : 1ケース 3.000秒",
        "// この問題の時間制限は3秒です",
        "// The time limit: 5 s would be loose",
        "// The time limit: for C++ 2 s",
        "// The time limit here: 2 s",
        "// Time limit:\n// 9 s on the largest case",
        "// Time limit exceeded, although the time limit is 3 s",
        "/* The time limit is 3 s */",
    ];
    let memory_comments =
        ["// 空间限制：C/C++ 262144K，其他语言524288K", "// A memory limit of 1,024 MB"];
    let tolerance_comments =
        ["// Tolerance: absolute or relative error of 10^{-9}", "// Tolerance is 1e-9"];
    for (comments, example, expected) in [
        (&time_comments[..], "// Time limit: 2 s", "2 s, 1024 MB"),
        (&memory_comments, "// Memory limit: 256 MB", "1 s, 256 MB"),
        (&tolerance_comments, "// Tolerance: 1e-6", "1 s, 1024 MB, tolerance 1e-6"),
    ] {
        let add = format!("add a top-level line such as '{example}'");
        let reword = "reword the comment if it is not the problem's limit";
        let remedies = match example.contains("Tolerance") {
            true => format!("{reword}, or {add}"),
            false => format!("{add}, or {reword}"),
        };
        for comment in comments {
            let error = parse_and_format(comment).expect_err(comment);
            let location = format!("a.rs:{}: cannot parse the ", comment.lines().count());
            let ending = format!("; {remedies}\n    {}", comment.replace('\n', "\n    "));
            assert!(error.starts_with(&location) && error.ends_with(&ending), "{error}");
            for source in [format!("{example}\n{comment}"), format!("{comment}\n{example}")] {
                assert_eq!(parse_and_format(&source).as_deref(), Ok(expected), "{source}");
            }
        }
    }
}

#[test]
fn limit_parser_rejects_limit_inside_code_or_in_incomplete_table() {
    for (source, name) in [
        ("\n\nfn main() { // Time limit: 3 s\n}", "time limit"),
        ("fn main() {\n// time limit per test\n// 3 seconds\n}", "time limit"),
        ("\nfn main() {\n// Time limit 1-3 s\n}", "time limit"),
        ("\nfn main() {\n// Tolerance: 1e-6 (relative)\n}", "tolerance"),
        ("\n// 시간 제한\t메모리 제한\n// 3 초\n// 128 MB", "time limit"),
        ("\n// 时间限制 内存限制\n// 1.00s ~ 3.00s 128MB", "time limit"),
        ("// Time limit: 3 s\n// Time limit | Memory limit\n// 3 s", "memory limit"),
    ] {
        let error = parse_and_format(source).expect_err(source);
        assert!(error.starts_with(&format!("a.rs:3: cannot parse the {name}")), "{error}");
    }
}

#[test]
fn limit_parser_counts_only_the_braces_of_code() {
    for code in [
        "fn flip(c: char) -> char { if c == 'a'{'b'}else{'c'} }",
        r"const CHARS: [char; 5] = ['{', '\'', '\\', '\u{7b}', '가'];",
        "impl<'a, 'b> Pair<'a, 'b> { fn skip(&'a self) { 'outer: loop { break 'outer } } }",
        r##"const TEXT: (&str, &str, u8) = ("{", r#"{"{"#, b'{'); /* { */"##,
    ] {
        let top_level = parse_and_format(&format!("{code}\n// Tolerance: 1e-6"));
        assert_eq!(top_level.as_deref(), Ok("1 s, 1024 MB, tolerance 1e-6"), "{code}");
        let nested = parse_and_format(&format!("mod a {{\n{code}\n// Tolerance: 1e-6\n}}"));
        assert!(nested.is_err(), "{code}");
    }
}

/// Returns four random comments, some of them trailing or nested.
fn generate_source(rng: &mut Rng) -> String {
    let mut choose = |options: &'static str| rng.sample(options.split('|'), 1)[0];
    let labels = "Time limit|time limit per test|Memory limit|tolerance|时间限制|메모리 제한";
    let fragments = ":|:|,|(|)|=|~|}|\\|is|exceeded|for|2|500|1e-6|10^{-6}|1,5|2 s|3秒|64 MB|min";
    let mut source = String::new();
    for _ in 0..4 {
        source += choose("// |// |// |// |fn f() {\n// |}\n// |f(); // ");
        for options in [labels, fragments, fragments, fragments, labels, fragments] {
            if choose("omit|include") == "include" {
                source += &format!("{} ", choose(options));
            }
        }
        source += "\n";
    }
    source
}

/// A file may need one line for each limit. A conflict has another remedy, so it ends a trial.
#[test]
fn limit_parser_accepts_rejected_file_with_suggested_line() {
    let (mut rng, mut accepted_count) = (Rng(2027), 0);
    for _ in 0..20_000 {
        let (mut source, mut added_lines) = (generate_source(&mut rng), Vec::new());
        while let Err(error) = parse_and_format(&source)
            && !error.contains(" conflicts with ")
        {
            let suggestion = error.split_once("such as '").expect(&error).1;
            let line = suggestion.split('\'').next().unwrap().to_string();
            assert!(!added_lines.contains(&line), "{error}\n{source}");
            source = format!("{line}\n{source}");
            added_lines.push(line);
        }
        match parse_and_format(&source) {
            Ok(_) => accepted_count += usize::from(!added_lines.is_empty()),
            Err(error) => {
                let is_added = |n: usize| error.contains(&format!(" conflicts with line {n},"));
                assert!(!(1..=added_lines.len()).any(is_added), "{error}\n{source}");
            }
        }
    }
    assert!(accepted_count > 5_000, "only {accepted_count} files needed a line");
}
