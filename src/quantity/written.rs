//! A value as someone typed it into a field or a cell.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Written {
    NotMeasured,
    Number(Number),
    /// Below the detection limit, where that is stated.
    Below(Option<Number>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// The other reading of text such as `1,020`, whose mark may separate thousands.
    pub as_thousands: Option<f64>,
    /// The decimal mark that `value` takes the text to use, where the text shows one.
    pub mark: Option<DecimalMark>,
    /// Whatever follows the number; empty if nothing does.
    pub unit: String,
}

/// Each message completes a sentence that begins with the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WrittenError {
    #[error("is not a number")]
    NotANumber,
    #[error("is not a finite number")]
    NotFinite,
    #[error("is a range or a list, not one measured value")]
    Several,
    #[error("is a bound, not a measured value")]
    Bound,
    #[error("is a declared category, not a measurement")]
    Category,
}

/// Longer text is no number, however it goes on.
const MAX_LENGTH: usize = 100;
/// Without points or spaces, in the languages that headers may be in.
const NOT_MEASURED: &str = "- -- --- ? * • na n/a #n/a nr nm nt null notmeasured nottested notdetermined ka nb ng nichtbestimmt \
                            nonmesuré s/d sindatos brak yok";
const NOT_DETECTED: [&str; 14] =
    ["nd", "nn", "bd", "bdl", "bld", "tr", "trace", "traces", "<dl", "<ld", "<lod", "<lld", "<loq", "<mdl"];

impl Number {
    /// The value, given the decimal mark that the rest of its column uses.
    pub fn settled(&self, mark: DecimalMark) -> f64 {
        self.as_thousands.filter(|_| self.mark != Some(mark)).unwrap_or(self.value)
    }

    /// The value, unless it is in doubt and no mark is known to settle it.
    pub fn resolved(&self, mark: Option<DecimalMark>) -> Option<f64> {
        mark.map(|mark| self.settled(mark)).or(self.as_thousands.is_none().then_some(self.value))
    }
}

impl Written {
    pub fn parse(text: &str) -> Result<Self, WrittenError> {
        if let Some(number) = bare_number(text.as_bytes()) {
            return Ok(Self::Number(number));
        }
        if text.trim().len() > MAX_LENGTH {
            return Err(WrittenError::NotANumber);
        }
        let plain: String = text.chars().filter_map(plain_letter).collect();
        let plain = plain.trim();
        if plain.contains(|letter: char| letter.is_ascii_digit()) {
            return match plain.strip_prefix('<') {
                Some(limit) => Ok(Self::Below(Some(number(limit.trim_start_matches(['=', ' ']))?))),
                None => number(plain).map(Self::Number),
            };
        }
        let word: String =
            plain.chars().filter(|letter| !". ".contains(*letter)).map(|c| c.to_ascii_lowercase()).collect();
        match word.trim_start_matches(['-', '+']) {
            "nan" | "inf" | "infinity" | "∞" => Err(WrittenError::NotFinite),
            _ if word.is_empty() || NOT_MEASURED.split(' ').any(|known| known == word) => {
                Ok(Self::NotMeasured)
            }
            _ if NOT_DETECTED.contains(&word.as_str()) => Ok(Self::Below(None)),
            _ => Err(WrittenError::NotANumber),
        }
    }
}

/// A short cut for nearly every cell of a file: up to 15 digits and one mark. Such a whole number and its power of
/// ten are both exact, so one division rounds as a parser would.
fn bare_number(text: &[u8]) -> Option<Number> {
    let (mut digits, mut scale, mut mark) = (0.0, 1.0, None);
    for &byte in text.iter().take(16) {
        match (byte, mark) {
            (b'0'..=b'9', _) => {
                digits = 10.0 * digits + f64::from(byte - b'0');
                scale *= if mark.is_some() { 10.0 } else { 1.0 };
            }
            (b'.', None) => mark = Some(DecimalMark::Point),
            (b',', None) => mark = Some(DecimalMark::Comma),
            _ => return None,
        }
    }
    let is_short = text.len() <= 15 && text.first()?.is_ascii_digit();
    let may_be_thousands = scale == 1000.0 && text.len() <= 7 && text[0] != b'0';
    let as_thousands = may_be_thousands.then_some(digits);
    is_short.then(|| Number { value: digits / scale, as_thousands, mark, unit: String::new() })
}

/// Maps what other keyboards and word processors produce to ASCII.
fn plain_letter(letter: char) -> Option<char> {
    let digit = |zero: char| char::from_digit(letter as u32 - zero as u32, 10);
    match letter {
        '٠'..='٩' => digit('٠'),
        '۰'..='۹' => digit('۰'),
        '０'..='９' => digit('０'),
        '٫' | '．' => Some('.'),
        '，' => Some(','),
        '−' | '–' | '—' | '‐' | '‑' => Some('-'),
        '≤' | '＜' => Some('<'),
        '≥' => Some('>'),
        '％' => Some('%'),
        '’' => Some('\''),
        '\u{200b}'..='\u{200f}' | '\u{feff}' => None,
        _ => Some(if letter.is_whitespace() { ' ' } else { letter }),
    }
}

fn number(text: &str) -> Result<Number, WrittenError> {
    let (sign, unsigned) = match text.strip_prefix('-') {
        Some(rest) => ("-", rest.trim_start()),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (digits, rest) = split_digits(unsigned);
    if !digits.contains(|letter: char| letter.is_ascii_digit()) {
        let code = text.trim_end_matches(|letter: char| letter.is_ascii_digit() || " _-.,".contains(letter));
        let is_category =
            (1..=4).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphabetic());
        return Err(match text.as_bytes()[0] {
            b'>' => WrittenError::Bound,
            _ if is_category && code != "ca" => WrittenError::Category,
            _ => WrittenError::NotANumber,
        });
    }
    let (exponent, rest) = split_exponent(rest);
    let Mantissa { plain, mark, may_be_thousands } = mantissa(digits)?;
    // The widget carries serde_json's number parser anyway, and the standard one would add 12 kB to it.
    let read = |mantissa: &str| {
        let (whole, fraction) = mantissa.trim_start_matches('0').split_once('.').unwrap_or((mantissa, ""));
        let json = [sign, if whole.is_empty() { "0" } else { whole }, ".", fraction, "0", exponent].concat();
        let parsed = serde_json::from_str::<serde_json::Value>(&json).ok();
        parsed.and_then(|number| number.as_f64()).ok_or(WrittenError::NotFinite)
    };
    let doubtful = may_be_thousands && exponent.is_empty();
    let as_thousands = doubtful.then(|| read(&plain.replace('.', ""))).transpose()?;
    Ok(Number { value: read(&plain)?, as_thousands, mark, unit: unit(rest)?.into() })
}

/// Splits off the leading digits, with the marks and group spaces among them.
fn split_digits(text: &str) -> (&str, &str) {
    let end = text.find(|letter: char| !letter.is_ascii_digit() && !"., '".contains(letter));
    let digits = text[..end.unwrap_or(text.len())].trim_end();
    text.split_at(if digits.starts_with([' ', '\'']) { 0 } else { digits.len() })
}

fn split_exponent(text: &str) -> (&str, &str) {
    let Some(power) = text.strip_prefix(['e', 'E']) else { return ("", text) };
    let unsigned = power.strip_prefix(['+', '-']).unwrap_or(power);
    let rest = unsigned.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.len() == unsigned.len() { ("", text) } else { text.split_at(text.len() - rest.len()) }
}

/// What follows the number, less a stated tolerance such as `± 0.02`.
fn unit(rest: &str) -> Result<&str, WrittenError> {
    let rest = rest.trim();
    if let Some(tolerance) = rest.strip_prefix('±').or_else(|| rest.strip_prefix("+/-")) {
        return Ok(split_digits(tolerance.trim_start()).1.trim());
    }
    let joint =
        ["-", "/", "÷", "~", ";", "…", "to ", "bis "].iter().find_map(|joint| rest.strip_prefix(joint));
    match joint {
        Some(other) if !split_digits(other.trim_start()).0.is_empty() => Err(WrittenError::Several),
        _ => Ok(rest),
    }
}

struct Mantissa {
    /// Digits with at most a decimal point.
    plain: String,
    mark: Option<DecimalMark>,
    may_be_thousands: bool,
}

fn mantissa(digits: &str) -> Result<Mantissa, WrittenError> {
    let mark_of = |letter: char| if letter == '.' { DecimalMark::Point } else { DecimalMark::Comma };
    let other = |letter: char| if letter == '.' { ',' } else { '.' };
    // The last mark is the decimal one, unless it comes more than once.
    let last = digits.chars().rfind(|letter| ".,".contains(*letter));
    let decimal = last.map(|last| if digits.matches(last).count() == 1 { last } else { other(last) });
    let (whole, fraction) = match decimal.filter(|&decimal| Some(decimal) == last) {
        Some(decimal) => digits.split_once(decimal).unwrap_or((digits, "")),
        None => (digits, ""),
    };
    let all_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let leads_groups = |text: &str| (1..=3).contains(&text.len()) && !text.starts_with('0');
    let mut groups = whole.split(['.', ',', ' ', '\'']);
    let grouped = groups.next().is_some_and(leads_groups) && groups.all(|group| group.len() == 3);
    if !all_digits(fraction) || !(all_digits(whole) || grouped) {
        let several = digits.contains(' ') || digits.contains("..");
        return Err(if several { WrittenError::Several } else { WrittenError::NotANumber });
    }
    Ok(Mantissa {
        plain: whole.chars().filter(char::is_ascii_digit).chain(['.']).chain(fraction.chars()).collect(),
        mark: decimal.map(mark_of),
        may_be_thousands: all_digits(whole) && leads_groups(whole) && fraction.len() == 3,
    })
}
