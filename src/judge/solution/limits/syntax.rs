//! The labels, units and valid range of each kind of limit. All text is in lowercase.

use std::ops::Range;

pub struct LimitSyntax {
    /// The name in error messages.
    pub name: &'static str,
    pub labels: &'static [&'static str],
    /// The spellings of each unit, and its unit factor.
    pub units: &'static [(&'static [&'static str], f64)],
    /// Converts a number that has no unit.
    pub convert_unitless: fn(f64) -> f64,
    pub range: Range<f64>,
    pub range_text: &'static str,
    pub example: &'static str,
}

/// In milliseconds.
pub const TIME_LIMIT: LimitSyntax = LimitSyntax {
    name: "time limit",
    labels: &[
        "time limit",
        "time-limit",
        "cpu time limit",
        "시간 제한",
        "시간제한",
        "実行時間制限",
        "時間制限",
        "时间限制",
        "总时间限制",
    ],
    units: &[
        (&["ms", "msec", "millisecond", "milliseconds", "毫秒"], 1.0),
        (&["s", "sec", "secs", "second", "seconds", "초", "秒"], 1000.0),
    ],
    convert_unitless: |number| if number < 100.0 { number * 1000.0 } else { number },
    range: 1.0..3_600_001.0,
    range_text: "1 ms <= time limit <= 3600 s",
    example: "// Time limit: 2 s",
};

/// In MiB.
pub const MEMORY_LIMIT: LimitSyntax = LimitSyntax {
    name: "memory limit",
    labels: &[
        "memory limit",
        "memory-limit",
        "메모리 제한",
        "메모리제한",
        "メモリ制限",
        "内存限制",
        "空间限制",
    ],
    units: &[
        (&["k", "kb", "kib", "kilobytes"], 1.0 / 1024.0),
        (&["m", "mb", "mib", "megabytes", "mebibytes"], 1.0),
        (&["g", "gb", "gib", "gigabyte", "gigabytes"], 1024.0),
    ],
    convert_unitless: |number| number,
    range: 1.0..32_769.0,
    range_text: "1 MB <= memory limit <= 32 GB",
    example: "// Memory limit: 256 MB",
};

pub const TOLERANCE: LimitSyntax = LimitSyntax {
    name: "tolerance",
    labels: &["tolerance"],
    units: &[],
    convert_unitless: |number| number,
    range: 1e-15..1.0,
    range_text: "1e-15 <= tolerance < 1",
    example: "// Tolerance: 1e-6",
};

impl LimitSyntax {
    pub fn get_unit_factor(&self, unit: &str) -> Option<f64> {
        self.units
            .iter()
            .find(|(spellings, _)| spellings.contains(&unit))
            .map(|&(_, factor)| factor)
    }

    /// Returns whether `text` starts with a unit. Chinese, Japanese and Korean need no space after
    /// one, so a unit ends anywhere except between two ASCII letters.
    pub fn starts_with_unit(&self, text: &str) -> bool {
        let mut spellings = self.units.iter().flat_map(|&(spellings, _)| spellings);
        spellings.any(|unit| {
            text.strip_prefix(unit).is_some_and(|rest| {
                !unit.is_ascii() || !rest.starts_with(|c: char| c.is_ascii_alphabetic())
            })
        })
    }
}

/// If `text` starts with a label, returns its syntax, the label and the rest of `text`.
pub fn split_label(text: &str) -> Option<(&'static LimitSyntax, &'static str, &str)> {
    [&TIME_LIMIT, &MEMORY_LIMIT, &TOLERANCE].into_iter().find_map(|syntax| {
        let label = *syntax.labels.iter().find(|&label| text.starts_with(label))?;
        Some((syntax, label, text[label.len()..].trim_start()))
    })
}
