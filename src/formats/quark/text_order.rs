//! Interleaves a block's specifics and children. The model leaves that order free, but the grammar
//! does not: after a string, a name that starts with `$` or `"` would be read as more of it.

use super::text_print;
use crate::error::{Result, fail};
use crate::model::{Kind, Node, Specifics};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Member {
    Specific(usize),
    Child(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub member: Member,
    /// Which of the old block's items it was.
    pub old: Option<usize>,
    pub is_string: bool,
    pub is_include: bool,
    /// Whether its name would continue a string.
    pub continues_string: bool,
}

/// What a block holds now.
pub(super) struct Members<'a> {
    pub specifics: Specifics<'a>,
    pub children: &'a [Node<'a>],
    /// As [`Node::include_positions`] gives them.
    pub includes: Vec<(usize, usize)>,
}

impl Members<'_> {
    /// The specifics and the children as items, each with the old index that `old` gives it.
    pub fn items(&self, mut old: impl FnMut(Member) -> Option<usize>) -> [Vec<Item>; 2] {
        let mut item = |member, name: &[u8], is_string, is_include| {
            let continues_string = matches!(name, [b'$' | b'"', ..]);
            Item { member, old: old(member), is_string, is_include, continues_string }
        };
        let specifics = self.specifics.iter().enumerate().map(|(index, specific)| {
            item(
                Member::Specific(index),
                &text_print::spelled_name(&specific),
                !text_print::is_decimal(&specific),
                false,
            )
        });
        let specifics = specifics.collect();
        let children = self.children.iter().enumerate();
        let child = |(index, child): (_, &Node)| {
            item(Member::Child(index), &child.name(), false, child.kind() == Kind::Include)
        };
        [specifics, children.map(child).collect()]
    }
}

fn swallowed(order: &[Item]) -> bool {
    order.windows(2).any(|pair| pair[0].is_string && pair[1].continues_string)
}

/// Merges the two lists. Items with an `old` index keep their order among each other. A new
/// specific follows the one before it; a new child goes before the next old one, or last.
///
/// Above all that, each of `includes`, an index into `children`, follows just so many specifics.
pub(super) fn merge(
    specifics: &[Item],
    children: &[Item],
    mut includes: &[(usize, usize)],
) -> Vec<Item> {
    let mut order = Vec::with_capacity(specifics.len() + children.len());
    let (mut earlier, mut taken) = (0, 0);
    for run in children.split_inclusive(|child| child.old.is_some()) {
        let limit = run[run.len() - 1].old.unwrap_or(usize::MAX);
        earlier +=
            specifics[earlier..].iter().take_while(|specific| specific.old <= Some(limit)).count();
        for child in run {
            let due = match includes.first() {
                Some(&(index, count)) if child.member == Member::Child(index) => {
                    includes = &includes[1..];
                    count
                }
                Some(&(_, count)) => earlier.min(count),
                None => earlier,
            };
            order.extend_from_slice(specifics.get(taken..due).unwrap_or_default());
            order.push(*child);
            taken = taken.max(due);
        }
    }
    order.extend_from_slice(&specifics[taken..]);
    order
}

/// Moves as little as it can so that no name is swallowed.
pub(super) fn untangle(order: &mut Vec<Item>) -> Result<()> {
    if !swallowed(order) {
        return Ok(());
    }
    for at in 0..order.len() {
        if order[at].continues_string
            && matches!(order[at].member, Member::Child(_))
            && !order[at].is_include
        {
            let strings = order[..at].iter().rev().take_while(|item| item.is_string).count();
            order[at - strings..=at].rotate_right(1);
        }
    }
    if !swallowed(order) {
        return Ok(());
    }
    // Spend the children as separators. An include means something else in another place.
    let (specifics, children): (Vec<Item>, Vec<Item>) =
        order.iter().partition(|item| matches!(item.member, Member::Specific(_)));
    let mut children = children.into_iter().filter(|child| !child.is_include).peekable();
    let mut untangled: Vec<Item> = Vec::new();
    for specific in specifics {
        if specific.continues_string && untangled.last().is_some_and(|last| last.is_string) {
            untangled.extend(children.next());
        }
        if !untangled.last().is_some_and(|last| last.is_string) {
            untangled
                .extend(std::iter::from_fn(|| children.next_if(|child| child.continues_string)));
        }
        untangled.push(specific);
    }
    untangled.extend(children);
    if untangled.len() < order.len() || swallowed(&untangled) {
        fail!(
            DoesNotFit,
            "the text form cannot hold a name that starts with `$` or `\"` right after a string"
        );
    }
    *order = untangled;
    Ok(())
}
