//! The examples that specify the three rules for limits in comments: one for each kind of comment
//! that contestants paste or type, with only its result. Variants, edge cases and error messages
//! belong in `limits.rs`. No comment is in both files.

use super::limits::parse_and_format;

#[test]
fn limit_example_headers_set_their_limits() {
    for (source, expected) in [
        ("// Time Limit: 2000 ms\n// Memory Limit: 256 MB", "2 s, 256 MB"),
        ("// Time Limit: 2 sec / Memory Limit: 256 MiB", "2 s, 256 MB"),
        ("// 実行時間制限: 2 sec / メモリ制限: 256 MiB", "2 s, 256 MB"),
        ("// Time limit: 2.00 s Memory limit: 512 MB", "2 s, 512 MB"),
        ("// time limit per test2 seconds\n// memory limit per test256 megabytes", "2 s, 256 MB"),
        (
            "// time limit per test\n// 2 seconds\n// memory limit per test\n// 256 megabytes",
            "2 s, 256 MB",
        ),
        ("// CPU Time limit 2 seconds\n// Memory limit 512 MB", "2 s, 512 MB"),
        ("// 时间限制：$3\\texttt{s}$\n// 空间限制：$512\\texttt{MB}$", "3 s, 512 MB"),
        ("// 时间限制 2.00s 内存限制 125.00MB", "2 s, 125 MB"),
        ("// 总时间限制: 2000ms 内存限制: 65536kB", "2 s, 64 MB"),
        (
            "// 시간 제한\t메모리 제한\t제출\t정답\n// 0.5 초 (추가 시간 없음)\t128 MB\t1200\t600",
            "0.5 s, 128 MB",
        ),
        ("// 【时间限制】2000毫秒\n// **Memory limit:** 128 MB", "2 s, 128 MB"),
        ("/*\n * Time limit: 2 s (Java: 4 s)\n */", "2 s, 1024 MB"),
        ("// time-limit: 2000", "2 s, 1024 MB"),
        ("// Time limit: 2 s; Memory limit: 256;", "2 s, 256 MB"),
        ("// Time limit: 50 (ms)\n// Memory limit: 2 (GB)", "0.05 s, 2048 MB"),
        ("// Tolerance: $10^{-6}$ (relative)", "1 s, 1024 MB, tolerance 1e-6"),
        ("// tolerance 0.000001", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance: 10^{−9}", "1 s, 1024 MB, tolerance 1e-9"),
        (r"// Tolerance: \(10^{-6}\)", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance = 1e-6", "1 s, 1024 MB, tolerance 1e-6"),
        ("// Tolerance: 1e-6, Time limit: 2 s;", "2 s, 1024 MB, tolerance 1e-6"),
        ("// time limit per test2 secondsmemory limit per test512 megabytes", "2 s, 512 MB"),
        ("fn main() {\n// Memory limit: 32 MB\n}", "1 s, 32 MB"),
        (
            "use std::{fs, io};\nfn get_brace() -> char { '{' }\n// Tolerance: 1e-6",
            "1 s, 1024 MB, tolerance 1e-6",
        ),
    ] {
        assert_eq!(parse_and_format(source).as_deref(), Ok(expected), "{source}");
    }
}

#[test]
fn limit_example_prose_has_no_effect() {
    for source in [
        "/// Returns true if a equals b within a tolerance of 1e-9.",
        "// tolerance 1e-9 so that equal tours do not cycle",
        "// To fit the time limit, count the 1s with popcount",
        "// Memory limit is tight since n = 200k",
        "// Fits the time limit easily: about 20 ms",
        "// Time limit exceeded: 3 s",
        "/// tolerance: how far apart 2 points may be",
        "// tolerance: 1e-9,",
        "// Time limit:\n// Memory limit:\n// 2027-01-04",
        "fn main() {\n// the time limit is 2 s, so 1e8 steps fit\n}",
        "// TL: 2 s",
    ] {
        assert_eq!(parse_and_format(source).as_deref(), Ok("1 s, 1024 MB"), "{source}");
    }
}

#[test]
fn limit_example_that_is_stated_but_not_set_is_rejected() {
    for source in [
        "// 时间限制：C/C++ 2秒，其他语言4秒",
        "// Time Limit: 2000/1000 MS (Java/Others)",
        "// Time limit: 4 s (Java), 2 s (other languages)",
        "// Time limit: 1 s 〜 3 s",
        "// 时间限制\n// 1.00s ~ 3.00s",
        "// 总时间限制: 10000ms 单个测试点时间限制: 1000ms",
        "// Time limit (ms): 2000",
        "// Time limit:\n// 2000",
        "// Time limit 2 min",
        "// Tolerance: 1e6",
        "// The time limit for this problem is 4s",
        "// Absolute tolerance: 1e-9",
        "// Runtime limit: 2 s",
        "// Time limit for each test: 2 s",
        "// Tolerance: about 1e-6 or so",
        "// Tolerance: 10^{ -6 }",
        "fn main() {\n// tolerance 1e-4\n}",
        "fn main() {\n// Time limit: 1.95s to be safe\n}",
    ] {
        assert!(parse_and_format(source).is_err(), "{source}");
    }
}

#[test]
fn limit_example_with_top_level_line_is_accepted() {
    for (source, expected) in [
        ("// Time limit: 1 s\n// Time Limit: 2000/1000 MS (Java/Others)", "1 s, 1024 MB"),
        ("// Time limit: 2 s\nfn main() {\n// time limit 1.9s\n}", "2 s, 1024 MB"),
        (
            "// Time limit: 6 s\n// It takes half of the\n// time limit, 3.1 s at most.",
            "6 s, 1024 MB",
        ),
        ("// Memory limit: 256 MB\n// memory limit: 5000*5000*4 = 100 MB fits", "1 s, 256 MB"),
    ] {
        assert_eq!(parse_and_format(source).as_deref(), Ok(expected), "{source}");
    }
}
