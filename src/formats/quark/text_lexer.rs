//! Splits QuArK text into items. Reading and splicing share it.

use std::ops::Range;

use wide::u8x16;

use super::{BYTE_ORDER_MARK, TEXT_MAGIC};
use crate::error::{Error, Position, Printable, Result, error};
use crate::source::append;

/// What follows an item's `=`.
pub(super) enum Token<'a> {
    /// The `{` has been read.
    Block,
    String(&'a [u8]),
    Floats(&'a [u8]),
    Link,
    Include,
    /// The specifics `Items` and, if any entry has a label, `Values`.
    Choices(Vec<u8>, Option<Vec<u8>>),
}

pub(super) struct Lexer<'a> {
    text: &'a [u8],
    pub at: usize,
    /// Where the last value ended. Looking for another piece of a string goes beyond it.
    pub value_end: usize,
    scratch: Vec<u8>,
}

#[inline]
pub(super) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    byte == b'\r' || byte == b'\n'
}

/// A bit for each of the 16 bytes at `at` that is one of `wanted`. Beyond the end they are NUL.
#[inline(always)]
fn matching<const N: usize>(text: &[u8], at: usize, wanted: [u8; N]) -> u32 {
    let padded = || std::array::from_fn(|index| text.get(at + index).copied().unwrap_or(0));
    let bytes = u8x16::from_array(text[at..].first_chunk().copied().unwrap_or_else(padded));
    wanted
        .into_iter()
        .fold(u8x16::splat(0), |found, byte| found | bytes.simd_eq(u8x16::splat(byte)))
        .to_bitmask()
}

/// The index of the first `stop` or line end. Most runs end within one step, where `memchr` would
/// still be setting up.
#[inline(always)]
fn run_until(text: &[u8], mut at: usize, stop: u8) -> usize {
    while at < text.len() {
        match matching(text, at, [stop, b'\r', b'\n']) {
            0 => at += 16,
            found => return at + found.trailing_zeros() as usize,
        }
    }
    text.len()
}

/// A number of up to eight digits and points that ends in a blank or a quote, which most coordinates
/// are, and its length. It is read with no branch on its length or on whether it has a point.
///
/// With a point it has at most seven digits, so both sides of the one division are exact, and the
/// result is rounded correctly.
#[inline(always)]
fn short_number(text: &[u8; 16]) -> Option<(f32, usize)> {
    const ONES: u64 = u64::MAX / 255;
    const POWERS: [f32; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    let (sign, end) =
        (usize::from(text[0] == b'-'), matching(text, 0, *b" '").trailing_zeros() as usize);
    let len = Some(end - sign).filter(|len| (1..=8).contains(len))?;
    // A byte for each digit, the last one highest.
    let bytes =
        (u64::from_le_bytes(*text[sign..].first_chunk()?) ^ (ONES * 0x30)) << (64 - 8 * len);
    let point = ((bytes.wrapping_add(ONES * 0x76) | bytes) >> 7) & ONES;
    let is_one_point =
        (point & point.wrapping_sub(1) == 0) & (bytes & (point * 0xFF) == point * 0x1E);
    if !is_one_point | (len == usize::from(point != 0)) {
        return None;
    }
    let up_to_point = (point << 8).wrapping_sub((point != 0).into());
    let digits = bytes & !up_to_point | (bytes << 8) & up_to_point;
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    let whole = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32 as f32;
    let magnitude = whole / POWERS[point.leading_zeros() as usize / 8 % 8];
    Some((f32::from_bits(magnitude.to_bits() | (sign as u32) << 31), end))
}

/// The value of each letter and digit in base 36, and `u8::MAX` for other bytes.
static DIGITS: [u8; 256] = {
    let (mut all, mut byte) = ([u8::MAX; 256], 0);
    while byte < 128u8 {
        if let Some(digit) = (byte as char).to_digit(36) {
            all[byte as usize] = digit as u8;
        }
        byte += 1;
    }
    all
};

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at, value_end: at, scratch: Vec::new() }
    }

    /// Starts a whole file, after its magic. A NUL ends the input.
    pub fn file(text: &'a [u8]) -> Self {
        let start = TEXT_MAGIC.len()
            + if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        Self::new(crate::formats::until_nul(text), start)
    }

    #[inline]
    pub fn slice(&self, range: Range<usize>) -> &'a [u8] {
        &self.text[range]
    }

    pub fn line(&self, at: usize) -> u64 {
        // The end of the file is on its last line.
        let before = &self.text[..at.min(self.text.len().saturating_sub(1))];
        let ends = memchr::memchr2_iter(b'\r', b'\n', before);
        1 + ends.filter(|&end| !self.text[end..].starts_with(b"\r\n")).count() as u64
    }

    #[cold]
    pub fn error(&self, at: usize, cause: &str) -> Error {
        error!(Corrupt, "{cause}").at(Position::Line(self.line(at)))
    }

    #[cold]
    fn expected(&self, what: &str, at: usize) -> Error {
        let line = &self.text[at..run_until(self.text, at, b'\n').min(at + 40)];
        match line {
            [] if at == self.text.len() => {
                self.error(at, &format!("{what} expected, but the file ends"))
            }
            [] => self.error(at, &format!("{what} expected before the end of the line")),
            _ => self.error(at, &format!("{what} expected at `{}`", Printable(line))),
        }
    }

    /// Skips blanks, line ends and comments, and returns the byte after them.
    #[inline(always)]
    pub fn gap(&mut self) -> Option<u8> {
        loop {
            let blanks = matching(self.text, self.at, *b" \t\r\n").trailing_ones() as usize;
            self.at += blanks;
            match *self.text.get(self.at)? {
                b'/' if self.text.get(self.at + 1) == Some(&b'/') => {
                    self.at = run_until(self.text, self.at, b'\n')
                }
                other if blanks < 16 => return Some(other),
                _ => {}
            }
        }
    }

    #[inline]
    fn take(&mut self, byte: u8) -> bool {
        let found = self.gap() == Some(byte);
        self.at += usize::from(found);
        found
    }

    pub fn open_root(&mut self) -> Result<()> {
        if self.take(b'{') { Ok(()) } else { Err(self.expected("'{'", self.at)) }
    }

    /// The next item's name, stopping at its value; or `None`, after the block's `}`. The block
    /// was opened at `opened`.
    #[inline(always)]
    pub fn name(&mut self, opened: usize) -> Result<Option<Range<usize>>> {
        match self.gap() {
            None => {
                return Err(self.error(
                    self.at,
                    &format!(
                        "'}}' expected: the block of line {} is not closed",
                        self.line(opened)
                    ),
                ));
            }
            Some(b'}') => {
                self.at += 1;
                return Ok(None);
            }
            Some(_) => {}
        }
        let (start, equals) = (self.at, run_until(self.text, self.at + 1, b'='));
        if self.text.get(equals) != Some(&b'=') {
            return Err(self.expected("a name and '='", start));
        }
        let blanks =
            self.text[start..equals].iter().rev().take_while(|&&byte| is_blank(byte)).count();
        self.at = equals + 1;
        self.gap();
        Ok(Some(start..equals - blanks))
    }

    #[inline(always)]
    pub fn value(&mut self) -> Result<Token<'_>> {
        let token = match self.text.get(self.at) {
            Some(b'"' | b'$') => return self.string().map(Token::String),
            Some(b'\'') => return self.floats().map(Token::Floats),
            Some(b'(') => return self.choices(),
            Some(b'{') => Token::Block,
            Some(b'@') => Token::Link,
            Some(b'!') => Token::Include,
            _ => {
                return Err(
                    self.expected("a value (one of { \" $ ' @ ! or a choice list)", self.at)
                );
            }
        };
        self.at += 1;
        self.value_end = self.at;
        Ok(token)
    }

    #[inline(always)]
    fn quoted(&mut self) -> Result<&'a [u8]> {
        let (start, end) = (self.at + 1, run_until(self.text, self.at + 1, b'"'));
        if self.text.get(end) != Some(&b'"') {
            return Err(self.expected("a closing '\"'", end));
        }
        (self.at, self.value_end) = (end + 1, end + 1);
        Ok(&self.text[start..end])
    }

    fn hex(&mut self) -> Result<()> {
        self.at += 1;
        self.value_end = self.at;
        self.gap();
        let digit = |byte: u8| DIGITS[usize::from(byte)];
        let pairs = self.text[self.at..].as_chunks().0;
        let count =
            pairs.iter().take_while(|&&[high, low]| digit(high) < 16 && digit(low) < 36).count();
        self.scratch.try_reserve(count)?;
        self.scratch
            .extend(pairs[..count].iter().map(|&[high, low]| digit(high) << 4 | digit(low)));
        self.at += 2 * count;
        if self.text.get(self.at).is_some_and(|&high| digit(high) < 16) {
            return Err(self.expected("a second hex digit", self.at + 1));
        } else if count > 0 {
            self.value_end = self.at;
        }
        Ok(())
    }

    #[inline(always)]
    fn string(&mut self) -> Result<&[u8]> {
        let first = if self.text[self.at] == b'"' { self.quoted()? } else { &[] };
        if !matches!(self.gap(), Some(b'"' | b'$')) {
            return Ok(first);
        }
        self.more_pieces(first)
    }

    fn more_pieces(&mut self, first: &[u8]) -> Result<&[u8]> {
        self.scratch.clear();
        append(&mut self.scratch, first)?;
        loop {
            match self.gap() {
                Some(b'"') => {
                    let piece = self.quoted()?;
                    append(&mut self.scratch, piece)?;
                }
                Some(b'$') => self.hex()?,
                _ => return Ok(&self.scratch),
            }
        }
    }

    fn floats(&mut self) -> Result<&[u8]> {
        self.scratch.clear();
        self.at += 1;
        loop {
            let (text, mut at) = (self.text, self.at);
            while let Some((number, len)) = text[at..].first_chunk().and_then(short_number) {
                self.scratch.extend_from_slice(&number.to_le_bytes());
                at += len + 1;
                if text[at - 1] == b'\'' {
                    (self.at, self.value_end) = (at, at);
                    return Ok(&self.scratch);
                }
            }
            self.at = at;
            if self.take(b'\'') {
                break;
            }
            let rest = &self.text[self.at..];
            let ends = |len: usize| {
                rest.get(len)
                    .is_some_and(|&byte| is_blank(byte) || is_line_end(byte) || byte == b'\'')
            };
            match fast_float2::parse_partial::<f32, _>(rest) {
                Ok((number, len)) if number.is_finite() && ends(len) => {
                    self.scratch.extend_from_slice(&number.to_le_bytes());
                    self.at += len + usize::from(rest[len] == b' ');
                }
                _ => {
                    return Err(
                        self.expected("a number that fits a float, or a closing \"'\"", self.at)
                    );
                }
            }
        }
        self.value_end = self.at;
        Ok(&self.scratch)
    }

    fn choices(&mut self) -> Result<Token<'_>> {
        let (mut items, mut values, mut labelled) = (Vec::new(), Vec::new(), false);
        let quoted_string = |lexer: &mut Self| match lexer.gap() {
            Some(b'"') => lexer.string().map(<[u8]>::to_vec),
            _ => Err(lexer.expected("a quoted string or ')'", lexer.at)),
        };
        self.at += 1;
        while !self.take(b')') {
            let value = quoted_string(self)?;
            let label = if self.take(b':') { Some(quoted_string(self)?) } else { None };
            labelled |= label.is_some();
            items.extend_from_slice(label.as_ref().unwrap_or(&value));
            values.extend_from_slice(&value);
            if self.take(b',') {
                items.push(b'\r');
                values.push(b'\r');
            }
        }
        self.value_end = self.at;
        Ok(Token::Choices(items, labelled.then_some(values)))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_number_has_the_bits_that_a_full_parser_gives() {
        let (mut random, mut taken) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..1_000_000 {
            let mut text = [b' '; 16];
            let len = random.usize(..12);
            text[..len].fill_with(|| {
                *random.choice(b"01234567890123456789012345678959..-e/:\xAE").unwrap()
            });
            if let Some((number, end)) = super::short_number(&text) {
                let expected = str::from_utf8(&text[..len]).unwrap().parse::<f32>().unwrap();
                assert_eq!((number.to_bits(), end), (expected.to_bits(), len), "{expected}");
                taken += 1;
            }
        }
        assert!(taken > 300_000);
    }
}
