//! Reads a file in QuArK's order, since an include sees only what came before it.

use std::cell::Cell;

use super::Resolver;
use super::links::{Identity, identity, linked_file};
use crate::archive::Object;
use crate::error::{Printable, Result, error, fail};
use crate::formats::Format;
use crate::model::{
    Kind, MAX_DEPTH, Open, SpecificName, TreeBuilder, check_depth, folded_hash, has_suffix,
};

/// Makes the effective tree of `file` the builder's one body.
pub(super) fn expand(resolver: &Resolver, file: &Object, builder: &mut TreeBuilder) -> Result<()> {
    let mut reader = Reader {
        resolver,
        nodes: Vec::new(),
        templates: Default::default(),
        budget: resolver.max_expansion.into(),
        nesting: 0,
    };
    let set = reader.add(None, file, b"".into());
    for name in &resolver.add_ons {
        let link = reader.add(Some(set), file, name.clone());
        (reader.nodes[link].state, reader.nodes[link].is_add_on) = (State::Unread, true);
    }
    let root = reader.add(None, file, file.name().into());
    reader.nodes[root].file = Some(identity(file));
    reader.read(root, file)?;
    let open = builder.open_body(0, 0);
    reader.build(root, open, builder, 1, false).map_err(|error| file.locate(error))
}

/// The add-on set is the first node.
const SET: usize = 0;
/// What an object or a specific is taken to cost, besides its bytes.
const ITEM_COST: u64 = 48;

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// A link that nothing has needed yet.
    Unread,
    Reading,
    Read,
    /// A link or an include that stays one.
    Unresolved,
}

struct Node {
    name: Vec<u8>,
    /// The raw object; for a link, the link.
    raw: Object,
    parent: Option<usize>,
    state: State,
    is_add_on: bool,
    file: Option<Identity>,
    /// Runs of specifics, each of some raw object.
    specifics: Vec<(Object, std::ops::Range<usize>)>,
    /// Includes share the children of their templates.
    children: Vec<usize>,
    /// The positions of the children that have templates in them, or may turn out to.
    groups: Vec<usize>,
    has_templates: bool,
}

struct Reader<'a> {
    resolver: &'a Resolver,
    nodes: Vec<Node>,
    /// The positions of each node's templates, by the folded hash of their name.
    templates: foldhash::HashMap<(usize, u64), Vec<usize>>,
    budget: Cell<u64>,
    /// Reading one add-on can need another, so this grows beyond the depth of any tree.
    nesting: usize,
}

fn is_entered(name: &[u8]) -> bool {
    [":incl", ".qrk", ".qctx", ".fctx"].iter().any(|suffix| has_suffix(name, suffix))
}

impl Node {
    fn may_have_templates(&self) -> bool {
        is_entered(&self.name)
            && (self.state != State::Read || self.has_templates || !self.groups.is_empty())
    }
}

impl Reader<'_> {
    fn add(&mut self, parent: Option<usize>, raw: &Object, name: Vec<u8>) -> usize {
        let (index, raw) = (self.nodes.len(), raw.clone());
        let (specifics, children, groups, has_templates) = Default::default();
        self.nodes.push(Node {
            name,
            raw,
            parent,
            state: State::Reading,
            is_add_on: false,
            file: None,
            specifics,
            children,
            groups,
            has_templates,
        });
        parent.inspect(|&parent| self.adopt(parent, index));
        index
    }

    fn adopt(&mut self, parent: usize, child: usize) {
        let (own, position) = (&self.nodes[child], self.nodes[parent].children.len());
        let (is_group, is_template) = (own.may_have_templates(), has_suffix(&own.name, ":incl"));
        if is_template {
            self.templates.entry((parent, folded_hash(&own.name))).or_default().push(position);
        }
        let parent = &mut self.nodes[parent];
        parent.children.push(child);
        parent.groups.extend(is_group.then_some(position));
        parent.has_templates |= is_template;
    }

    fn spend(&self, cost: u64) -> Result<()> {
        let limit = self.resolver.max_expansion;
        let left = self.budget.get().checked_sub(cost).ok_or_else(|| {
            error!(Limit, "includes and links expand to more than the limit of {limit} bytes")
        })?;
        self.budget.set(left);
        Ok(())
    }

    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting > MAX_DEPTH {
            fail!(Limit, "includes and links are nested deeper than the limit of {MAX_DEPTH}");
        }
        self.nesting += 1;
        let result = work(self);
        self.nesting -= 1;
        result
    }

    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    fn read(&mut self, node: usize, raw: &Object) -> Result<()> {
        let (children, count) = (raw.children()?, raw.specifics()?.len());
        let (mut includes, mut taken) = (raw.node().include_positions().into_iter(), 0);
        for child in children {
            if child.kind() == Kind::Include {
                let before = includes.next().map_or(taken, |include| include.1);
                self.nodes[node]
                    .specifics
                    .push((raw.clone(), std::mem::replace(&mut taken, before)..before));
                self.include(node, &child).map_err(|error| child.locate(error))?;
                continue;
            }
            let added = self.add(Some(node), &child, child.name().into());
            if child.kind() == Kind::Link {
                self.nodes[added].state = State::Unread;
            } else {
                self.nested(|reader| reader.read(added, &child))?;
                if !self.nodes[added].may_have_templates() {
                    let Node { groups, children, .. } = &mut self.nodes[node];
                    groups.pop_if(|last| children[*last] == added);
                }
            }
        }
        self.nodes[node].specifics.push((raw.clone(), taken..count));
        self.nodes[node].state = State::Read;
        Ok(())
    }

    fn include(&mut self, target: usize, include: &Object) -> Result<()> {
        let name = include.name();
        let exact = name.strip_prefix(b"(").and_then(|rest| rest.strip_suffix(b")"));
        let wanted = exact.map_or_else(|| [&name[..], b":incl"].concat(), Vec::from);
        let (mut found, mut place) = (None, Some(target));
        while let (None, Some(here)) = (found, place) {
            found = self.search(here, &wanted, exact.is_some())?;
            place = self.nodes[here].parent.or((here != SET).then_some(SET));
        }
        let Some(template) = found else {
            if !self.resolver.keep_unresolved {
                let advice = if self.resolver.add_ons.is_empty() {
                    "; if another add-on has it, name QuArK's folder and the game"
                } else {
                    ""
                };
                fail!(
                    Unresolved,
                    "no template `{}` comes before this include{advice}",
                    Printable(&wanted)
                );
            }
            let kept = self.add(Some(target), include, name.into());
            self.nodes[kept].state = State::Unresolved;
            return Ok(());
        };
        let (specifics, children) =
            (self.nodes[template].specifics.clone(), self.nodes[template].children.clone());
        self.spend((specifics.len() + children.len()) as u64 * ITEM_COST)?;
        self.nodes[target].specifics.extend(specifics.into_iter().filter(|run| !run.1.is_empty()));
        children.into_iter().for_each(|child| self.adopt(target, child));
        Ok(())
    }

    /// The last child before position `end` that could be, or hold, the template with this hash.
    fn candidate(&self, place: usize, end: usize, hash: u64) -> Option<usize> {
        let last = |all: &Vec<usize>| all[..all.partition_point(|&at| at < end)].last().copied();
        last(&self.nodes[place].groups).max(self.templates.get(&(place, hash)).and_then(last))
    }

    /// From the last child to the first, entering groups.
    fn search(&mut self, place: usize, wanted: &[u8], any_class: bool) -> Result<Option<usize>> {
        let (mut end, hash) = (self.nodes[place].children.len(), folded_hash(wanted));
        while let Some(position) =
            if any_class { end.checked_sub(1) } else { self.candidate(place, end, hash) }
        {
            end = position;
            let child = self.nodes[place].children[position];
            let matches = self.nodes[child].name.eq_ignore_ascii_case(wanted);
            if matches || is_entered(&self.nodes[child].name) {
                self.follow(child)?;
                // What is still being read holds the include, and would be copied into itself.
                if matches && self.nodes[child].state == State::Read {
                    return Ok(Some(child));
                }
                // Templates shared by templates can make a search take as long as their expansion.
                self.spend(u64::from(self.nodes[child].parent != Some(place)))?;
                let has_more = any_class || self.nodes[child].may_have_templates();
                if has_more
                    && let found @ Some(_) =
                        self.nested(|reader| reader.search(child, wanted, any_class))?
                {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// Reads a link's file. One that is missing matters only if its tree was asked for.
    fn follow(&mut self, link: usize) -> Result<()> {
        if self.nodes[link].state != State::Unread {
            return Ok(());
        }
        self.nodes[link].state = State::Unresolved;
        let (raw, name) = (self.nodes[link].raw.clone(), self.nodes[link].name.clone());
        let found =
            linked_file(self.resolver, &raw, &name, self.nodes[link].is_add_on).and_then(|file| {
                file.ok_or_else(|| {
                    error!(Unresolved, "the linked file `{}` was not found", Printable(&name))
                })
            });
        let is_needed = (self.resolver.follow_links || self.nodes[link].is_add_on)
            && !self.resolver.keep_unresolved;
        let file = match found {
            Err(error) if is_needed || error.kind() != crate::ErrorKind::Unresolved => {
                return Err(raw.locate(error));
            }
            Ok(file) if Format::QuarkText.suits(&name) => file,
            _ => return Ok(()),
        };
        let identity = Some(identity(&file));
        if self.lineage(link).any(|above| self.nodes[above].file == identity) {
            return raw.here(|| {
                fail!(
                    Unresolved,
                    "the link `{}` leads back to a file that has it",
                    Printable(&name)
                )
            });
        }
        (self.nodes[link].file, self.nodes[link].state) = (identity, State::Reading);
        raw.here(|| self.spend(file.content_size()? + 4096))?;
        file.load_all()?;
        self.nested(|reader| reader.read(link, &file))?;
        // All of it is in memory, and a set can have more files than there are descriptors.
        file.archive()
            .filter(|_| file.parent().is_none())
            .inspect(|archive| archive.keep_open(false));
        Ok(())
    }

    /// `is_copy` once inside what an include brought, which counts against the limit.
    fn build(
        &mut self,
        node: usize,
        open: Open,
        builder: &mut TreeBuilder,
        depth: usize,
        is_copy: bool,
    ) -> Result<()> {
        check_depth(depth)?;
        for (raw, range) in self.nodes[node].specifics.iter().filter(|run| !run.1.is_empty()) {
            let (all, is_copy) = (
                raw.specifics()?,
                is_copy || self.nodes[node].specifics.last().is_some_and(|own| own.0 != *raw),
            );
            for specific in range.clone().filter_map(|index| all.get(index)) {
                let value = specific.value.bytes().unwrap_or_default();
                self.spend(if is_copy {
                    ITEM_COST + (specific.name.len() + value.len()) as u64
                } else {
                    0
                })?;
                builder.make_room()?;
                builder.specific(SpecificName::of(&specific), value);
            }
        }
        for position in 0..self.nodes[node].children.len() {
            let child = self.nodes[node].children[position];
            let is_copy = is_copy || self.nodes[child].parent != Some(node);
            self.spend(if is_copy { ITEM_COST + self.nodes[child].name.len() as u64 } else { 0 })?;
            builder.make_room()?;
            if self.resolver.follow_links {
                self.follow(child)?;
            }
            let Node { name, raw, state, .. } = &self.nodes[child];
            match raw.kind() {
                Kind::Include => builder.include(name, &open),
                Kind::Link if !self.resolver.follow_links || *state != State::Read => {
                    builder.link(name)
                }
                _ => {
                    let open = builder.open(name, 0);
                    self.build(child, open, builder, depth + 1, is_copy)?;
                }
            }
        }
        builder.close(open, 0);
        Ok(())
    }
}
