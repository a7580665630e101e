//! Writes QuArK text. A block that was read from text is spliced, so that an edit changes only its
//! own lines; any other is laid out as QuArK would.

use std::ops::Range;

use super::text_lexer::{is_blank, is_line_end};
use super::text_old::{OldBlock, OldItem};
use super::text_order::{self, Member, Members};
use super::text_print::{self, Style};
use super::{TEXT_MAGIC, Text};
use crate::error::{Printable, Result};
use crate::formats::{FileFormat, Output, Writer};
use crate::model::{Kind, Node, QuarkForm, Specifics};
use crate::source::{Rope, Splice};

pub(super) fn file(root: &Node, writer: &mut dyn Writer) -> Result<Output> {
    let mut text = TextWriter { writer, rope: Rope::default() };
    let body = root.body();
    match body.as_ref().map_or(Ok(None), OldBlock::of)?.filter(|old| Text.claims(&old.text)) {
        Some(old) => {
            let span = old.table.span(old.body.index);
            text.rope.copy(old.origin.slice(0..span.start));
            text.block(root, &old.style_at(span.start as usize))?;
            text.rope.copy(old.origin.slice(span.end..old.origin.len()));
        }
        None => text.new_file(|text, style| text.block(root, style))?,
    }
    Ok(Output { rope: text.rope, placed: Vec::new() })
}

pub(super) fn list(objects: &[Node], writer: &mut dyn Writer) -> Result<Output> {
    let mut text = TextWriter { writer, rope: Rope::default() };
    let members = Members {
        specifics: Specifics::fields(Default::default()),
        children: objects,
        includes: Vec::new(),
    };
    text.new_file(|text, style| text.new_block(&members, style))?;
    Ok(Output { rope: text.rope, placed: Vec::new() })
}

struct TextWriter<'a> {
    writer: &'a mut dyn Writer,
    rope: Rope,
}

impl TextWriter<'_> {
    fn new_file(&mut self, root: impl FnOnce(&mut Self, &Style) -> Result<()>) -> Result<()> {
        let style = Style { line_end: b"\r\n", indent: Vec::new() };
        self.rope.write(TEXT_MAGIC);
        style.new_line(self.rope.tail());
        root(self, &style)?;
        style.new_line(self.rope.tail());
        Ok(())
    }

    /// Writes `{` to `}`, for an item that is indented by `style`.
    fn block(&mut self, node: &Node, style: &Style) -> Result<()> {
        if let Some(extent) = node.copyable_as(QuarkForm::Text)? {
            self.rope.copy(extent);
            return Ok(());
        }
        self.writer.load(node)?;
        let (Some(body), Some(specifics), Some(children)) =
            (node.body(), node.specifics(), node.children())
        else {
            unreachable!("loaded under the edit lock");
        };
        let members = Members {
            specifics,
            children: &children.iter().collect::<Vec<_>>(),
            includes: node.include_positions(),
        };
        match OldBlock::of(&body)? {
            Some(old) => self.splice(&members, &old),
            None => self.new_block(&members, style),
        }
    }

    fn new_block(&mut self, members: &Members, style: &Style) -> Result<()> {
        let [specifics, children] = members.items(|_| None);
        let mut order = text_order::merge(&specifics, &children, &members.includes);
        text_order::untangle(&mut order)?;
        let inner = style.nested();
        self.rope.write(b"{");
        for item in order {
            inner.new_line(self.rope.tail());
            self.new_item(members, item.member, &inner)?;
        }
        style.new_line(self.rope.tail());
        self.rope.write(b"}");
        Ok(())
    }

    fn new_item(&mut self, members: &Members, member: Member, style: &Style) -> Result<()> {
        match member {
            Member::Specific(index) => {
                let Some(specific) = members.specifics.get(index) else { return Ok(()) };
                let name = text_print::spelled_name(&specific);
                self.name(&name)?;
                self.rope.write(b" = ");
                text_print::value(
                    &specific,
                    style,
                    style.indent.len() + name.len() + 3,
                    self.rope.tail(),
                )?;
            }
            Member::Child(index) => {
                let child = &members.children[index];
                self.name(&child.name())?;
                match child.kind() {
                    Kind::Link => self.rope.write(b" = @"),
                    Kind::Include => self.rope.write(b" = !"),
                    _ => {
                        self.rope.write(b" =");
                        style.new_line(self.rope.tail());
                        self.child_block(child, style)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn name(&mut self, name: &[u8]) -> Result<()> {
        text_print::check_name(name).and_then(|()| self.rope.try_write(name))
    }

    fn child_block(&mut self, child: &Node, style: &Style) -> Result<()> {
        self.block(child, style).map_err(|error| error.under(Printable(&child.name())))
    }

    fn splice(&mut self, members: &Members, old: &OldBlock) -> Result<()> {
        let (items, order) = old.match_up(members)?;
        let span = old.table.span(old.body.index);
        let mut editor =
            Editor { old, splice: Splice::new(old.origin, span.start), items: &items, next: 0 };
        let mut anchor = (span.start as usize + 1, None);
        for item in order {
            if let Some(index) = item.old {
                editor.drop_items_before(index, &mut self.rope);
                self.kept_item(members, item.member, &items[index], &mut editor)?;
                (anchor, editor.next) = ((items[index].value.end, Some(index)), index + 1);
                continue;
            }
            // It gets a line of its own if the item before it ends one.
            let style = match anchor
                .1
                .or((!items.is_empty()).then_some(0))
                .map(|near| items[near].name.start)
            {
                Some(near) if old.starts_line(near) => old.style_at(near),
                _ => old.style_at(span.start as usize).nested(),
            };
            let line_end = old.end_of_line(anchor.0);
            editor.replace(line_end.map_or(anchor.0..anchor.0, |end| end..end), &mut self.rope);
            if line_end.is_some() {
                style.new_line(self.rope.tail())
            } else {
                self.rope.write(b" ")
            }
            self.new_item(members, item.member, &style)?;
            if line_end.is_none() {
                editor.separate(anchor.0, &mut self.rope);
            }
        }
        editor.drop_items_before(items.len(), &mut self.rope);
        editor.splice.skip(span.end..span.end, &mut self.rope);
        Ok(())
    }

    /// Rewrites the name or the value of an item that stays in its place, where they differ.
    fn kept_item(
        &mut self,
        members: &Members,
        member: Member,
        item: &OldItem,
        editor: &mut Editor,
    ) -> Result<()> {
        let old = editor.old;
        let mut rename = |text: &mut Self, name: &[u8]| {
            if name == &old.text[item.name.clone()] {
                return Ok(());
            }
            editor.replace(item.name.clone(), &mut text.rope);
            editor.separate(item.name.start - 1, &mut text.rope);
            text.name(name)
        };
        match member {
            Member::Specific(index) => {
                let Some(specific) =
                    members.specifics.get(index).filter(|now| !old.spells(item, now))
                else {
                    return Ok(());
                };
                rename(self, &text_print::spelled_name(&specific))?;
                editor.replace(item.value.clone(), &mut self.rope);
                let column = item.value.start - old.line_start(item.value.start);
                text_print::value(
                    &specific,
                    &old.style_at(item.name.start),
                    column,
                    self.rope.tail(),
                )?;
                if self.rope.tail().last().is_some_and(u8::is_ascii_hexdigit) {
                    editor.separate(item.value.end, &mut self.rope);
                }
            }
            Member::Child(index) => {
                let child = &members.children[index];
                rename(self, &child.name())?;
                if child.has_state() && !matches!(child.kind(), Kind::Link | Kind::Include) {
                    editor.replace(item.value.clone(), &mut self.rope);
                    self.child_block(child, &old.style_at(item.name.start))?;
                }
            }
        }
        Ok(())
    }
}

/// Goes through an old block's text once, copying what stays.
struct Editor<'a> {
    old: &'a OldBlock<'a>,
    splice: Splice<'a>,
    items: &'a [OldItem],
    /// The first old item that has been neither kept nor dropped.
    next: usize,
}

impl Editor<'_> {
    fn replace(&mut self, range: Range<usize>, rope: &mut Rope) {
        self.splice.skip(range.start as u64..range.end as u64, rope);
    }

    /// Writes a blank unless the old text has one at `at`: a name right after hex would join it.
    fn separate(&self, at: usize, rope: &mut Rope) {
        if !self.old.text[at].is_ascii_whitespace() {
            rope.write(b" ");
        }
    }

    fn drop_items_before(&mut self, index: usize, rope: &mut Rope) {
        let (text, old) = (&self.old.text, self.old);
        for item in &self.items[self.next..index] {
            let end = item.value.end
                + text[item.value.end..].iter().take_while(|&&byte| is_blank(byte)).count();
            if old.starts_line(item.name.start) && is_line_end(text[end]) {
                // With the line end before it, which is where a new line after the previous item goes.
                let start = old.line_start(item.name.start);
                self.replace(start - 1 - usize::from(text[..start].ends_with(b"\r\n"))..end, rope);
            } else {
                self.replace(item.name.start..end, rope);
                self.separate(item.name.start - 1, rope);
            }
        }
    }
}
