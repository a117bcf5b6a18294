//! Long test data in which every position is distinguishable.

/// Formats the integers `1..=count`, each followed by `separator`.
pub fn format_sequence(count: usize, separator: &str) -> String {
    (1..=count).map(|number| format!("{number}{separator}")).collect()
}
