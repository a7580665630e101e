//! A block's old text, and which of its items are still what they were.

use std::ops::Range;

use bytes::Bytes;

use super::text_lexer::{Lexer, Token, is_blank, is_line_end};
use super::text_order::{self, Item, Member, Members};
use super::text_print::Style;
use crate::error::Result;
use crate::formats::output::keep_longest_rising;
use crate::model::{Node, Specific, TreeTable};
use crate::source::Extent;

/// A block as it stands in the text that it was read from.
pub(super) struct OldBlock<'a> {
    pub body: &'a Node<'a>,
    pub table: &'a TreeTable,
    pub origin: &'a Extent,
    pub text: Bytes,
}

pub(super) struct OldItem {
    pub name: Range<usize>,
    pub value: Range<usize>,
    /// The specifics that it gave, as positions in the table. A choice list gives one or two.
    specifics: Range<usize>,
    is_choices: bool,
}

impl<'a> OldBlock<'a> {
    pub fn of(body: &'a Node<'a>) -> Result<Option<Self>> {
        let Some(table) = body.tree() else { return Ok(None) };
        table
            .kept_text()?
            .map(|origin| Ok(Self { body, table, origin, text: origin.read()? }))
            .transpose()
    }

    /// Lines are looked at no further back than this, so that one endless line stays linear.
    const LOOK_BACK: usize = 512;

    pub fn line_start(&self, at: usize) -> usize {
        let from = at.saturating_sub(Self::LOOK_BACK);
        memchr::memrchr2(b'\r', b'\n', &self.text[from..at]).map_or(from, |end| from + end + 1)
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.text[..at]
            .iter()
            .rfind(|&&byte| !is_blank(byte))
            .is_some_and(|&byte| is_line_end(byte))
    }

    /// Where the line ends, if only blanks and a comment follow `at` on it.
    pub fn end_of_line(&self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let next = &rest[rest.iter().position(|&byte| !is_blank(byte))?..];
        (is_line_end(next[0]) || next.starts_with(b"//"))
            .then(|| Some(at + memchr::memchr2(b'\r', b'\n', rest)?))?
    }

    pub fn style_at(&self, at: usize) -> Style {
        let start = self.line_start(at);
        let indent =
            self.text[start..at].iter().copied().take_while(|&byte| is_blank(byte)).collect();
        let line_end: &[u8] = match self.text[..start] {
            [.., b'\r', b'\n'] => b"\r\n",
            [.., b'\n'] => b"\n",
            [.., b'\r'] => b"\r",
            _ => match memchr::memchr2(b'\r', b'\n', &self.text[..self.text.len().min(4096)])
                .map(|end| &self.text[end..])
            {
                Some([b'\n', ..]) => b"\n",
                Some([b'\r', b'\n', ..]) | None => b"\r\n",
                Some(_) => b"\r",
            },
        };
        Style { line_end, indent }
    }

    /// Whether the item's text can stay for this specific. A bare `$` would take a new name for hex.
    pub fn spells(&self, item: &OldItem, now: &Specific) -> bool {
        item.is_choices
            || self.table.specific(item.specifics.start) == *now
                && self.text[item.value.end - 1] != b'$'
    }

    /// The old items, and for each old specific and child the item that it came from.
    fn items(&self) -> Result<(Vec<OldItem>, Vec<usize>, Vec<usize>)> {
        let opened = self.table.span(self.body.index).start as usize;
        let mut lexer = Lexer::new(&self.text, opened + 1);
        let (mut items, mut of_specific, mut of_child) = (Vec::new(), Vec::new(), Vec::new());
        let first = self.table.specific_range(self.body.index).start;
        while let Some(name) = lexer.name(opened)? {
            let (start, before) = (lexer.at, of_specific.len());
            let (count, is_choices) = match lexer.value()? {
                Token::String(_) | Token::Floats(_) => (1, false),
                Token::Choices(_, values) => (1 + usize::from(values.is_some()), true),
                Token::Link | Token::Include => (0, false),
                Token::Block => {
                    lexer.at =
                        self.table.span(self.table.children(self.body.index)[of_child.len()]).end
                            as usize;
                    lexer.value_end = lexer.at;
                    (0, false)
                }
            };
            of_specific.resize(before + count, items.len());
            of_child.extend((count == 0).then_some(items.len()));
            items.push(OldItem {
                name,
                value: start..lexer.value_end,
                specifics: first + before..first + before + count,
                is_choices,
            });
        }
        Ok((items, of_specific, of_child))
    }

    /// The old items, and the new order, in which `old` marks those that stay where they are.
    pub fn match_up(&self, members: &Members) -> Result<(Vec<OldItem>, Vec<Item>)> {
        let (items, of_specific, of_child) = self.items()?;
        let [mut specifics, mut children] = members.items(|member| match member {
            Member::Specific(index) => {
                members.specifics.origin(index).map(|origin| of_specific[origin as usize])
            }
            Member::Child(index) => {
                self.body.born_position(&members.children[index]).map(|position| of_child[position])
            }
        });
        // A choice list stays only if all that it gave is unchanged and still together.
        let mut lists = Vec::new();
        for run in specifics.chunk_by_mut(|a, b| a.old.is_some() && a.old == b.old) {
            let (Some(old), Member::Specific(first)) = (run[0].old, run[0].member) else {
                continue;
            };
            let (item, now) =
                (&items[old], (first..first + run.len()).map(|index| members.specifics.get(index)));
            if !item.is_choices {
                // Unchanged text keeps its spelling, which may not be the one that we would choose.
                if members.specifics.get(first).is_some_and(|now| self.spells(item, &now)) {
                    run[0].is_string |= self.text[item.value.start] != b'\'';
                }
            } else if now
                .eq(item.specifics.clone().map(|position| Some(self.table.specific(position))))
            {
                run[0].continues_string = matches!(self.text[item.name.start], b'$' | b'"');
                lists.push((first, run.len()));
            } else {
                run.iter_mut().for_each(|item| item.old = None);
            }
        }
        keep_longest_rising(&mut children, |item| &mut item.old);
        let mut order = text_order::merge(&specifics, &children, &members.includes);
        text_order::untangle(&mut order)?;
        let merged = order.clone();
        keep_longest_rising(&mut order, |item| &mut item.old);
        // One item stands for both specifics of a list that stays; one that moved is spelled out.
        let staying: Vec<_> = order.iter().filter_map(|item| item.old).collect();
        let doubles: foldhash::HashSet<_> = lists
            .iter()
            .filter(|list| list.1 == 2)
            .filter_map(|list| specifics[list.0].old)
            .filter(|old| staying.binary_search(old).is_ok())
            .collect();
        let covered = |(now, was): &(&Item, &Item)| {
            now.old.is_none() && was.old.is_some_and(|old| doubles.contains(&old))
        };
        let order =
            order.iter().zip(&merged).filter(|pair| !covered(pair)).map(|pair| *pair.0).collect();
        Ok((items, order))
    }
}
