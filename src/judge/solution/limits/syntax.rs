//! The labels, units and valid range of each kind of limit. Labels are in lowercase.

use std::ops::Range;

pub struct LimitSyntax {
    /// The name in error messages.
    pub name: &'static str,
    pub labels: &'static [&'static str],
    /// The spellings of each unit, and its unit factor.
    pub units: &'static [(&'static [&'static str], f64)],
    pub range: Range<f64>,
    pub range_text: &'static str,
    pub example: &'static str,
}

/// In milliseconds.
#[rustfmt::skip]
pub const TIME_LIMIT: LimitSyntax = LimitSyntax {
    name: "time limit",
    labels: &[
        "time limit", "time-limit", "cpu time limit", "시간 제한", "시간제한",
        "実行時間制限", "時間制限", "时间限制", "总时间限制", "单个测试点时间限制",
    ],
    units: &[
        (&["ms", "msec", "millisecond", "milliseconds", "毫秒"], 1.0),
        (&["s", "sec", "secs", "second", "seconds", "초", "秒"], 1000.0),
    ],
    range: 1.0..3_600_001.0,
    range_text: "1 ms <= time limit <= 3600 s",
    example: "// Time limit: 2 s",
};

/// In MiB.
#[rustfmt::skip]
pub const MEMORY_LIMIT: LimitSyntax = LimitSyntax {
    name: "memory limit",
    labels: &[
        "memory limit", "memory-limit", "메모리 제한", "메모리제한",
        "メモリ制限", "内存限制", "空间限制",
    ],
    units: &[
        (&["k", "kb", "kib", "kilobytes"], 1.0 / 1024.0),
        (&["m", "mb", "mib", "megabytes", "mebibytes"], 1.0),
        (&["g", "gb", "gib", "gigabyte", "gigabytes"], 1024.0),
    ],
    range: 1.0..32_769.0,
    range_text: "1 MB <= memory limit <= 32 GB",
    example: "// Memory limit: 256 MB",
};

pub const TOLERANCE: LimitSyntax = LimitSyntax {
    name: "tolerance",
    labels: &["tolerance"],
    units: &[],
    range: 1e-15..1.0,
    range_text: "1e-15 <= tolerance < 1",
    example: "// Tolerance: 1e-6",
};

impl LimitSyntax {
    /// Chinese, Japanese and Korean need no space after a unit, so there it may start a `word`.
    pub fn find_unit_factor(&self, word: &str) -> Option<f64> {
        let is_match = |unit: &&str| {
            word.eq_ignore_ascii_case(unit) || (!unit.is_ascii() && word.starts_with(unit))
        };
        self.units.iter().find(|(spellings, _)| spellings.iter().any(is_match)).map(|unit| unit.1)
    }
}

pub fn iterate_labels() -> impl Iterator<Item = (&'static LimitSyntax, &'static str)> {
    let limits = [&TIME_LIMIT, &MEMORY_LIMIT, &TOLERANCE].into_iter();
    limits.flat_map(|syntax| syntax.labels.iter().map(move |&label| (syntax, label)))
}
