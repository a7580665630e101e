//! Spells names and values in QuArK's own layout, but without losing a bit.

use std::borrow::Cow;
use std::io::Write;

use super::text_lexer::{is_blank, is_line_end};
use crate::error::{Printable, Result, fail};
use crate::model::{Specific, Value, as_small_integer};

const WRAP_AT: usize = 78;

/// Where a new item goes.
#[derive(Clone)]
pub(super) struct Style {
    pub line_end: &'static [u8],
    pub indent: Vec<u8>,
}

impl Style {
    pub fn new_line(&self, output: &mut Vec<u8>) {
        output.extend_from_slice(self.line_end);
        output.extend_from_slice(&self.indent);
    }

    pub fn nested(&self) -> Self {
        let step: &[u8] = if self.indent.ends_with(b"\t") { b"\t" } else { b"  " };
        Self { line_end: self.line_end, indent: [&self.indent, step].concat() }
    }
}

/// Why a name would not read back, if it would not.
fn fault(name: &[u8]) -> Option<&'static str> {
    Some(match name {
        [] => "is empty",
        [b'}', ..] | [b'/', b'/', ..] => "starts with `}` or `//`",
        [first, ..] if is_blank(*first) => "starts with a blank",
        [.., last] if is_blank(*last) => "ends with a blank",
        _ if name.iter().any(|&byte| byte == 0 || is_line_end(byte)) => "has a line end or a NUL",
        [_, rest @ ..] if rest.contains(&b'=') => "has a `=`",
        _ => return None,
    })
}

pub(super) fn check_name(name: &[u8]) -> Result<()> {
    match fault(name) {
        Some(fault) => fail!(
            DoesNotFit,
            "the text form cannot hold the name `{}`, which {fault}",
            Printable(name)
        ),
        None => Ok(()),
    }
}

/// Whether it is spelled as `'1 2 3'`. Other float arrays go as hex under their marked name.
pub(super) fn is_decimal(specific: &Specific) -> bool {
    let Value::Numbers(numbers) = specific.value else { return false };
    let (floats, rest) = numbers.bytes.as_chunks();
    rest.is_empty()
        && floats.iter().all(|&float| f32::from_le_bytes(float).is_finite())
        && fault(specific.name).is_none()
}

pub(super) fn spelled_name<'a>(specific: &Specific<'a>) -> Cow<'a, [u8]> {
    if is_decimal(specific) { specific.name.into() } else { specific.stored_name() }
}

/// Appends a specific's value. The line has `column` bytes so far.
pub(super) fn value(
    specific: &Specific,
    style: &Style,
    column: usize,
    output: &mut Vec<u8>,
) -> Result<()> {
    let bytes = specific.value.bytes().unwrap_or_default();
    let mut line = Line { end: (output.len() + WRAP_AT).saturating_sub(column), style, output };
    line.make_room()?;
    if is_decimal(specific) { line.floats(bytes) } else { line.string(bytes, specific.is_floats()) }
}

struct Line<'a> {
    output: &'a mut Vec<u8>,
    style: &'a Style,
    /// The length of `output` at which the line is full.
    end: usize,
}

impl Line<'_> {
    fn is_full(&self) -> bool {
        self.output.len() >= self.end
    }

    /// For this line and the few that may come before the next value, so that a lack of memory is
    /// an error and no abort.
    fn make_room(&mut self) -> Result<()> {
        Ok(self.output.try_reserve(1024 + 16 * self.style.indent.len())?)
    }

    fn wrap(&mut self) -> Result<()> {
        self.make_room()?;
        self.style.new_line(self.output);
        self.output.push(b' ');
        // However deep the indentation, a line takes a fair amount.
        self.end = self.output.len() + WRAP_AT.saturating_sub(self.style.indent.len() + 1).max(24);
        Ok(())
    }

    fn floats(&mut self, bytes: &[u8]) -> Result<()> {
        self.output.push(b'\'');
        for (index, &float) in bytes.as_chunks().0.iter().enumerate() {
            if index > 0 {
                if self.is_full() {
                    self.wrap()?;
                }
                self.output.push(b' ');
            }
            let float = f32::from_le_bytes(float);
            match as_small_integer(float) {
                Some(whole) => {
                    self.output.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes())
                }
                None => write!(self.output, "{float}")?,
            }
        }
        self.output.push(b'\'');
        Ok(())
    }

    fn string(&mut self, bytes: &[u8], all_hex: bool) -> Result<()> {
        let is_control = |&byte: &u8| byte < b' ' && byte != b'\t' && !is_line_end(byte);
        let all_hex = all_hex || bytes.strip_suffix(&[0]).unwrap_or(bytes).iter().any(is_control);
        // The byte that opened the piece being written.
        let mut piece = None;
        for &byte in bytes {
            let wanted =
                if all_hex || !(b' '..=b'~').contains(&byte) || byte == b'"' { b'$' } else { b'"' };
            let wraps = piece.is_some() && self.is_full();
            if wraps || piece != Some(wanted) {
                self.output.extend(piece.filter(|&opened| opened == b'"'));
                if wraps {
                    self.wrap()?;
                }
                self.output.push(*piece.insert(wanted));
            }
            match wanted {
                b'$' => self.output.extend(
                    [byte >> 4, byte & 15].map(|digit| b"0123456789ABCDEF"[usize::from(digit)]),
                ),
                _ => self.output.push(byte),
            }
        }
        match piece {
            None => self.output.extend(b"\"\""),
            Some(opened) => self.output.extend((opened == b'"').then_some(opened)),
        }
        Ok(())
    }
}
