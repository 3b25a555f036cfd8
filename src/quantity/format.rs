//! Numbers and names as they appear in sentences.

/// `value` with exactly this many decimals, and a true minus sign.
pub fn fixed(value: f64, decimals: usize) -> String {
    // Whole-number arithmetic, because the standard float formatter would cost the widget 7 kB.
    let scaled = (value.abs() * 10_f64.powi(decimals as i32)).round();
    let sign = if value < 0.0 && scaled > 0.0 { "−" } else { "" };
    if !value.is_finite() {
        return if value.is_nan() { "NaN".into() } else { format!("{sign}Infinity") };
    }
    if scaled >= 1e19 {
        let power = libm::log10(value.abs()).floor();
        return format!("{}e{}", fixed(value / 10_f64.powi(power as i32), 3), power as i32);
    }
    let digits = format!("{:01$}", scaled as u64, decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    [sign, whole, if decimals > 0 { "." } else { "" }, fraction].concat()
}

/// The decimals that show `value` to this many significant digits.
pub fn decimals_for(value: f64, digits: i32) -> usize {
    let magnitude = if value == 0.0 { 0 } else { libm::log10(value.abs()).floor() as i32 };
    digits.saturating_sub(1).saturating_sub(magnitude).clamp(0, 12) as usize
}

/// `value` to this many significant digits, without trailing zeros. Whole numbers are never rounded off.
pub fn significant(value: f64, digits: i32) -> String {
    let text = fixed(value, decimals_for(value, digits));
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        text
    }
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
