//! Encodes an instance and all below it, edited or not.

use super::bits::BitWriter;
use super::wrappers::Wrapper;
use crate::error::{Error, Printable, Result, error, fail};
use crate::model::typed::{
    Checked, Plans, Property, PropertyType, Slot, Step, Store, TypeList, TypedTable, View, Wire,
};
use crate::model::{Children, Kind, Node, Table};

/// Keeps its compressors, so that encoding again allocates nothing.
#[derive(Default)]
pub(crate) struct Encoder(Wrapper);

impl Encoder {
    /// Appends `object` to `output`.
    pub fn encode(&mut self, object: &Node, wire: Wire, output: &mut Vec<u8>) -> Result<()> {
        let Some(root) = object.instance() else {
            fail!(WrongType, "only an instance of a property class can be encoded")
        };
        let wire = wire.completed();
        self.0.wrap(wire, output, |output| {
            let plans = plans(root.view().types(), wire);
            Body { output: BitWriter::new(output), wire, plans }.object(object)
        })
    }
}

/// The raw form of a value, for a class that the type list lacks: its bytes and its length in bits.
pub(crate) fn write_raw(
    types: &TypeList,
    property: u32,
    flags: u32,
    value: &Checked,
) -> Result<(Vec<u8>, u32)> {
    let (mut bytes, mut store, wire) = (Vec::new(), Store::default(), Wire { flags, ..Wire::DEEP });
    let slot = value.put(property, &mut store);
    let mut body = Body { output: BitWriter::new(&mut bytes), wire, plans: plans(types, wire) };
    body.values(&Step::of(types, property), types, &slot, &store)?;
    let Ok(bits) = body.output.at().try_into() else {
        fail!(DoesNotFit, "a deep property is limited to 512 MiB")
    };
    Ok((bytes, bits))
}

#[cold]
pub(super) fn opaque(types: &TypeList, step: &Step) -> Error {
    let type_name = &types.properties[step.property as usize].type_name;
    error!(Unsupported, "the layout of {type_name} is not known, so only deep data can carry it")
}

fn plans(types: &TypeList, wire: Wire) -> Plans<'_> {
    types.plans(wire.mask, wire.shallow && !wire.skip_deprecated)
}

struct Body<'a> {
    output: BitWriter<'a>,
    wire: Wire,
    /// Those of the root's type list, which is nearly always everyone's.
    plans: Plans<'a>,
}

/// Finds an instance's slots and children, fastest when they are asked for in order.
struct Cursor<'a> {
    nested: Nested<'a>,
    view: View<'a>,
    next: usize,
}

#[derive(Clone, Copy)]
enum Nested<'a> {
    /// Nodes of the view's table.
    Born(&'a [u32]),
    Edited(&'a Children<'a>),
}

impl Cursor<'_> {
    #[inline]
    fn find(&mut self, property: u32) -> Option<usize> {
        let slots = self.view.slots;
        let found = (self.next..slots.len())
            .chain(0..self.next)
            .find(|&position| slots[position].property == property)?;
        self.next = found + 1;
        Some(found)
    }
}

impl Body<'_> {
    fn object(&mut self, node: &Node) -> Result<()> {
        if let (Table::Typed(table), false) = (&node.block.table, node.has_state()) {
            return self.unedited(table, node.index);
        }
        let children = node.children();
        match (node.instance(), children) {
            (Some(instance), Some(children)) => {
                self.instance(instance.view(), Nested::Edited(&children))
            }
            (None, Some(elements)) if node.kind() == Kind::List => {
                self.elements(elements.len(), elements.iter(), |body, element| {
                    body.object(&element)
                })
            }
            _ => self.null(),
        }
    }

    /// An edit marks all above it, so below a node without a state there are only records.
    fn unedited(&mut self, table: &TypedTable, index: u32) -> Result<()> {
        let node = &table.nodes[index as usize];
        let children = &table.children[node.children.range()];
        match node.kind {
            Kind::Instance => self.instance(View::born(table, node), Nested::Born(children)),
            Kind::List => self.elements(children.len(), children.iter(), |body, &element| {
                body.unedited(table, element)
            }),
            _ => self.null(),
        }
    }

    #[inline]
    fn elements<T>(
        &mut self,
        count: usize,
        all: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.count(count)?;
        all.enumerate().try_for_each(|(index, element)| {
            write(self, element).map_err(|error| error.under(index))
        })
    }

    #[inline(always)]
    fn instance(&mut self, view: View, nested: Nested) -> Result<()> {
        let (header, class) = (view.identity.header, view.class());
        self.output.make_room(0)?;
        if self.wire.core {
            self.output.number(
                u64::from(header.core_id)
                    | u64::from(header.namespace_id) << 8
                    | u64::from(header.template_id) << 16,
                6,
            );
        } else {
            self.output.number(class.map_or(header.template_id, |class| class.hash()).into(), 4);
        }
        let plans = if self.plans.are_for(view.types()) {
            self.plans
        } else {
            plans(view.types(), self.wire)
        };
        let (steps, cursor) = (
            class.map_or(&[][..], |class| plans.of(class.index)),
            Cursor { nested, view, next: 0 },
        );
        if self.wire.shallow { self.shallow(steps, cursor) } else { self.deep(steps, cursor) }
    }

    fn null(&mut self) -> Result<()> {
        self.output.number(0, if self.wire.core { 6 } else { 4 });
        Ok(())
    }

    #[inline(always)]
    fn shallow(&mut self, mut steps: &[Step], mut cursor: Cursor) -> Result<()> {
        let identity = cursor.view.identity;
        if identity.class.is_none()
            || identity.deep_mask.is_some()
                && cursor.view.slots.iter().any(|slot| slot.as_raw().is_some())
        {
            let cause = error!(
                UnknownType,
                "shallow data cannot carry a class or property that the type list lacks"
            );
            return Err(cause.with_advice(cursor.view.types().advice()));
        }
        while let Some(step) = self.after_plain_numbers::<false>(&mut steps, &mut cursor) {
            let position = cursor.find(step.property);
            if step.is_delta {
                // In deep data, absent meant "the default". Here it would mean "unchanged".
                let present = position.is_some()
                    || identity.deep_mask.is_some()
                    || self.wire.has(Wire::ALL_DELTAS);
                self.output.bits(present.into(), 1);
                if !present {
                    continue;
                }
            }
            self.property(step, position, &cursor)?;
        }
        Ok(())
    }

    /// Writes the run of plain numbers that comes next, and takes the step after it.
    #[inline(always)]
    fn after_plain_numbers<'s, const DEEP: bool>(
        &mut self,
        steps: &mut &'s [Step],
        cursor: &mut Cursor,
    ) -> Option<&'s Step> {
        let count = self.output.plain_numbers::<DEEP>(steps, &cursor.view.slots[cursor.next..]);
        (*steps, cursor.next) = (&steps[count..], cursor.next + count);
        steps.split_off_first()
    }

    fn deep(&mut self, mut steps: &[Step], mut cursor: Cursor) -> Result<()> {
        let (view, start) = (cursor.view, self.output.at());
        let size = self.output.number(0, 4);
        let had_all_deltas = view.table.wire.is_some_and(|wire| wire.has(Wire::ALL_DELTAS));
        let all_deltas = self.wire.has(Wire::ALL_DELTAS);
        let as_read =
            view.identity.deep_mask == Some(self.wire.mask) && (had_all_deltas || !all_deltas);
        if as_read {
            loop {
                let step = self.after_plain_numbers::<true>(&mut steps, &mut cursor);
                let Some(slot) = view.slots.get(cursor.next) else { break };
                match (slot.as_raw(), step.filter(|step| step.property == slot.property)) {
                    (Some(raw), _) => self.raw(raw, slot, view.store)?,
                    (None, step) => {
                        let step =
                            step.copied().unwrap_or_else(|| Step::of(view.types(), slot.property));
                        self.sized(step.hash, |body| {
                            body.property(&step, Some(cursor.next), &cursor)
                        })?;
                    }
                }
                cursor.next += 1;
            }
        } else {
            while let Some(step) = self.after_plain_numbers::<true>(&mut steps, &mut cursor) {
                let position = cursor.find(step.property);
                let is_due = !step.is_delta
                    || all_deltas
                    || position.is_some_and(|position| !is_default(&cursor, position));
                if is_due && step.value_type != PropertyType::Opaque {
                    self.sized(step.hash, |body| body.property(step, position, &cursor))?;
                }
            }
            view.slots.iter().try_for_each(|slot| {
                slot.as_raw().map_or(Ok(()), |raw| self.raw(raw, slot, view.store))
            })?;
        }
        self.output.patch_size(size, start)
    }

    /// A deep property's size counts the padding before it.
    #[inline]
    fn sized(&mut self, hash: u32, value: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let start = self.output.at();
        let size = self.output.number(u64::from(hash) << 32, 8);
        value(self)?;
        self.output.patch_size(size, start)
    }

    fn raw(&mut self, (hash, flags): (u32, u32), slot: &Slot, store: &Store) -> Result<()> {
        if flags != self.wire.value_flags() {
            fail!(
                UnknownType,
                "property {hash} is not in the type list, so it can only be written with flags 2 and 4 as they were ({flags})"
            );
        }
        self.sized(hash, |body| {
            body.output.make_room(store.bytes(slot).len())?;
            body.output.raw(store.bytes(slot), slot.len);
            Ok(())
        })
    }

    /// Writes the slot at `position`, or else the default.
    #[inline(always)]
    fn property(&mut self, step: &Step, position: Option<usize>, cursor: &Cursor) -> Result<()> {
        let view = &cursor.view;
        let written = match position {
            _ if step.value_type == PropertyType::Object => self.objects(step, position, cursor),
            Some(position) => self.values(step, view.types(), &view.slots[position], view.store),
            None => self.default(step, view.types()),
        };
        written.map_err(|error| error.under(&view.types().properties[step.property as usize].name))
    }

    fn default(&mut self, step: &Step, types: &TypeList) -> Result<()> {
        let property = &types.properties[step.property as usize];
        match Checked::default_of(property) {
            Checked::Number(number) => self.number(step, types, number),
            Checked::Bytes(bytes) => self.bytes(step, types, &bytes),
            Checked::List(_) => self.count(0),
        }
    }

    fn count(&mut self, count: usize) -> Result<()> {
        self.output.make_room(8 * count)?;
        self.output.length(count, self.wire.has(Wire::COMPACT_LENGTHS), 4)
    }

    fn objects(&mut self, step: &Step, position: Option<usize>, cursor: &Cursor) -> Result<()> {
        let index = position.map(|position| cursor.view.children_before(position));
        match cursor.nested {
            Nested::Born(children)
                if let Some(&child) = index.and_then(|index| children.get(index)) =>
            {
                self.unedited(cursor.view.table, child)
            }
            Nested::Edited(children)
                if let Some(child) = index.and_then(|index| children.get(index)) =>
            {
                self.object(&child)
            }
            _ if step.is_list => self.count(0),
            _ => self.null(),
        }
    }

    #[inline(always)]
    fn values(&mut self, step: &Step, types: &TypeList, slot: &Slot, store: &Store) -> Result<()> {
        if step.is_list {
            self.list(step, types, store.list(slot), store)
        } else {
            self.value(step, types, slot, store)
        }
    }

    fn list(
        &mut self,
        step: &Step,
        types: &TypeList,
        elements: &[Slot],
        store: &Store,
    ) -> Result<()> {
        self.count(elements.len())?;
        elements.iter().try_for_each(|element| self.value(step, types, element, store))
    }

    #[inline(always)]
    fn value(&mut self, step: &Step, types: &TypeList, slot: &Slot, store: &Store) -> Result<()> {
        if slot.len == Slot::NUMBER {
            self.number(step, types, slot.bits)
        } else {
            self.bytes(step, types, store.bytes(slot))
        }
    }

    #[inline(always)]
    fn number(&mut self, step: &Step, types: &TypeList, number: u64) -> Result<()> {
        match step.value_type {
            PropertyType::Bool => self.output.bits(number, 1),
            PropertyType::Bits { bits, .. } => self.output.bits(number, bits.into()),
            PropertyType::Int { bytes, .. } => drop(self.output.number(number, bytes.into())),
            PropertyType::Double => drop(self.output.number(number, 8)),
            PropertyType::Enum if self.wire.has(Wire::TEXT_ENUMS) => {
                return self.string(
                    types.properties[step.property as usize].enum_text(number as u32).as_bytes(),
                    1,
                );
            }
            PropertyType::Enum | PropertyType::Float => drop(self.output.number(number, 4)),
            _ => return Err(opaque(types, step)),
        }
        Ok(())
    }

    #[inline]
    fn bytes(&mut self, step: &Step, types: &TypeList, bytes: &[u8]) -> Result<()> {
        match step.value_type {
            PropertyType::Numbers { .. } => self.output.bytes(bytes),
            PropertyType::Wide => return self.string(bytes, 2),
            PropertyType::Enum if !self.wire.has(Wire::TEXT_ENUMS) => {
                self.output.number(
                    enum_number(&types.properties[step.property as usize], bytes)?.into(),
                    4,
                );
            }
            _ => return self.string(bytes, 1),
        }
        Ok(())
    }

    #[inline]
    fn string(&mut self, bytes: &[u8], unit: usize) -> Result<()> {
        self.output.make_room(bytes.len())?;
        self.output.length(bytes.len() / unit, self.wire.has(Wire::COMPACT_LENGTHS), 2)?;
        self.output.bytes(bytes);
        Ok(())
    }
}

fn enum_number(property: &Property, text: &[u8]) -> Result<u32> {
    let unknown = || {
        error!(
            UnknownType,
            "`{}` is not an option of {} in the type list",
            Printable(text),
            property.type_name
        )
    };
    property.enum_value(text).ok_or_else(unknown)
}

fn is_default(cursor: &Cursor, position: usize) -> bool {
    let (view, slot) = (&cursor.view, &cursor.view.slots[position]);
    let Some(property) = view.property(slot) else { return false };
    if property.value_type == PropertyType::Object {
        let index = view.children_before(position);
        let is_empty = |kind, children| kind != Kind::Instance && children == 0;
        return match cursor.nested {
            Nested::Born(children) => children
                .get(index)
                .map(|&child| &view.table.nodes[child as usize])
                .is_none_or(|child| is_empty(child.kind, child.children.len as usize)),
            Nested::Edited(children) => children.get(index).is_none_or(|child| {
                is_empty(child.kind(), child.children().map_or(0, |all| all.len()))
            }),
        };
    }
    match Checked::default_of(property) {
        Checked::List(_) => view.store.list(slot).is_empty(),
        Checked::Number(default) if slot.len == Slot::NUMBER => slot.bits == default,
        Checked::Number(default) => {
            property.enum_value(view.store.bytes(slot)) == Some(default as u32)
        }
        Checked::Bytes(default) => *default == *view.store.bytes(slot),
    }
}
