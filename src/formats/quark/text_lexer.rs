//! Splits QuArK text into items. Reading and splicing share it.

use std::ops::Range;

use super::{BYTE_ORDER_MARK, TEXT_MAGIC};
use crate::error::{Error, Position, Printable, Result, error};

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

/// The index of the first `stop` or line end. Most runs are a few bytes long, where a word at a
/// time beats setting up a vector search.
#[inline]
fn run_until(text: &[u8], mut at: usize, stop: u8) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let matching = |word: u64, byte: u8| {
        let differences = word ^ (ONES * u64::from(byte));
        differences.wrapping_sub(ONES) & !differences & (ONES << 7)
    };
    while let Some(&word) = text[at..].first_chunk() {
        let word = u64::from_le_bytes(word);
        match matching(word, stop) | matching(word, b'\r') | matching(word, b'\n') {
            0 => at += 8,
            found => return at + found.trailing_zeros() as usize / 8,
        }
    }
    text[at..]
        .iter()
        .position(|&byte| byte == stop || is_line_end(byte))
        .map_or(text.len(), |found| at + found)
}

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
    #[inline]
    pub fn gap(&mut self) -> Option<u8> {
        loop {
            match *self.text.get(self.at)? {
                b' ' => {
                    // Indentation is most of a file.
                    let word =
                        self.text[self.at..].first_chunk().map(|&word| u64::from_le_bytes(word));
                    self.at += word.map_or(1, |word| {
                        (word ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() as usize / 8
                    });
                }
                b'\t' | b'\r' | b'\n' => self.at += 1,
                b'/' if self.text.get(self.at + 1) == Some(&b'/') => {
                    self.at = run_until(self.text, self.at, b'\n')
                }
                other => return Some(other),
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
    #[inline]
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

    #[inline]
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

    #[inline]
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
        let digit =
            |at: usize, radix| self.text.get(at).and_then(|&byte| char::from(byte).to_digit(radix));
        while let Some(high) = digit(self.at, 16) {
            let low = digit(self.at + 1, 36)
                .ok_or_else(|| self.expected("a second hex digit", self.at + 1))?;
            self.scratch.push((high << 4 | low) as u8);
            self.at += 2;
            self.value_end = self.at;
        }
        Ok(())
    }

    #[inline]
    fn string(&mut self) -> Result<&[u8]> {
        let first = if self.text[self.at] == b'"' { self.quoted()? } else { &[] };
        if !matches!(self.gap(), Some(b'"' | b'$')) {
            return Ok(first);
        }
        self.scratch.clear();
        self.scratch.extend_from_slice(first);
        loop {
            match self.gap() {
                Some(b'"') => {
                    let piece = self.quoted()?;
                    self.scratch.extend_from_slice(piece);
                }
                Some(b'$') => self.hex()?,
                _ => return Ok(&self.scratch),
            }
        }
    }

    fn floats(&mut self) -> Result<&[u8]> {
        self.scratch.clear();
        self.at += 1;
        while !self.take(b'\'') {
            let rest = &self.text[self.at..];
            let ends = |len: usize| {
                rest.get(len)
                    .is_some_and(|&byte| is_blank(byte) || is_line_end(byte) || byte == b'\'')
            };
            match fast_float2::parse_partial::<f32, _>(rest) {
                Ok((number, len)) if number.is_finite() && ends(len) => {
                    self.scratch.extend_from_slice(&number.to_le_bytes());
                    self.at += len;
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
