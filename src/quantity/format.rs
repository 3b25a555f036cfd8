//! Numbers and names as they appear in sentences.

/// `value` with exactly this many decimals, and a true minus sign.
pub fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let is_zero = digits.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    if value < 0.0 && !is_zero { format!("−{digits}") } else { digits }
}

/// The decimals that show `value` to this many significant digits.
pub fn decimals_for(value: f64, digits: i32) -> usize {
    let magnitude = if value == 0.0 { 0 } else { libm::log10(value.abs()).floor() as i32 };
    digits.saturating_sub(1).saturating_sub(magnitude).clamp(0, 12) as usize
}

/// `value` to this many significant digits, without trailing zeros. Whole numbers are never rounded off.
pub fn significant(value: f64, digits: i32) -> String {
    if value.abs() >= 1e12 {
        let power = libm::log10(value.abs()).floor();
        return format!("{}e{}", fixed(value / libm::pow(10.0, power), 1), fixed(power, 0));
    }
    let text = fixed(value, decimals_for(value, digits));
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// `2.65 g/cm³`, to as many digits as anyone measures.
pub fn measure(value: f64, unit: &str) -> String {
    with_unit(&significant(value, 5), unit)
}

pub fn with_unit(number: &str, unit: &str) -> String {
    if unit.is_empty() { number.into() } else { format!("{number} {unit}") }
}

/// `a, b and c`, with `and` or another word before the last.
pub fn list<S: AsRef<str>>(items: &[S], last_joint: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        match items.len() - index {
            _ if index == 0 => {}
            1 => text.extend([" ", last_joint, " "]),
            _ => text.push_str(", "),
        }
        text.push_str(item.as_ref());
    }
    text
}

/// A user's text in quotation marks, cut short if it would swamp the sentence.
pub fn quoted(text: &str) -> String {
    const MAX_LETTERS: usize = 40;
    let text = text.trim();
    match text.char_indices().nth(MAX_LETTERS) {
        Some((cut, _)) => format!("“{}…”", &text[..cut]),
        None => format!("“{text}”"),
    }
}
