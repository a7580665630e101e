//! Encodes an instance and all below it, edited or not.

use super::bits::BitWriter;
use super::wrappers::Wrapper;
use crate::error::{Error, Printable, Result, error, fail};
use crate::model::typed::{
    Checked, Plans, Property, PropertyType, Slot, Step, Store, TypeList, View, Wire,
};
use crate::model::{Kind, Node};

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
    node: &'a Node<'a>,
    view: View<'a>,
    next: usize,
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
        let Some(instance) = node.instance() else {
            self.null();
            return Ok(());
        };
        let view = instance.view();
        let (header, class) = (view.identity.header, view.class());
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
        let (steps, cursor) =
            (class.map_or(&[][..], |class| plans.of(class.index)), Cursor { node, view, next: 0 });
        if self.wire.shallow { self.shallow(steps, cursor) } else { self.deep(steps, cursor) }
    }

    fn null(&mut self) {
        self.output.number(0, if self.wire.core { 6 } else { 4 });
    }

    fn shallow(&mut self, steps: &[Step], mut cursor: Cursor) -> Result<()> {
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
        for step in steps {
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

    fn deep(&mut self, steps: &[Step], mut cursor: Cursor) -> Result<()> {
        let (view, start) = (cursor.view, self.output.at());
        let size = self.output.number(0, 4);
        let had_all_deltas = view.table.wire.is_some_and(|wire| wire.has(Wire::ALL_DELTAS));
        let all_deltas = self.wire.has(Wire::ALL_DELTAS);
        let as_read =
            view.identity.deep_mask == Some(self.wire.mask) && (had_all_deltas || !all_deltas);
        for step in steps.iter().filter(|step| !as_read && step.value_type != PropertyType::Opaque)
        {
            let position = cursor.find(step.property);
            if !step.is_delta
                || all_deltas
                || position.is_some_and(|position| !is_default(&cursor, position))
            {
                self.sized(step.hash, |body| body.property(step, position, &cursor))?;
            }
        }
        for (position, slot) in view.slots.iter().enumerate() {
            match slot.as_raw() {
                Some((hash, flags)) => {
                    self.sized(hash, |body| body.raw(hash, flags, slot, view.store))?
                }
                None if as_read => {
                    let step = Step::of(view.types(), slot.property);
                    self.sized(step.hash, |body| body.property(&step, Some(position), &cursor))?;
                }
                None => {}
            }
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

    fn raw(&mut self, hash: u32, flags: u32, slot: &Slot, store: &Store) -> Result<()> {
        if flags != self.wire.value_flags() {
            fail!(
                UnknownType,
                "property {hash} is not in the type list, so it can only be written with flags 2 and 4 as they were ({flags})"
            );
        }
        self.output.raw(store.bytes(slot), slot.len);
        Ok(())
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
        self.output.length(count, self.wire.has(Wire::COMPACT_LENGTHS), 4)
    }

    fn objects(&mut self, step: &Step, position: Option<usize>, cursor: &Cursor) -> Result<()> {
        let children = cursor.node.children();
        let child = position
            .and_then(|position| children.as_ref()?.get(cursor.view.children_before(position)));
        match (&child, step.is_list) {
            (Some(child), false) => self.object(child),
            (None, false) => {
                self.null();
                Ok(())
            }
            (_, true) => {
                let Some(elements) = child.as_ref().and_then(Node::children) else {
                    return self.count(0);
                };
                self.count(elements.len())?;
                elements.iter().enumerate().try_for_each(|(index, element)| {
                    self.object(&element).map_err(|error| error.under(index))
                })
            }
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
        let children = cursor.node.children();
        let child =
            children.as_ref().and_then(|children| children.get(view.children_before(position)));
        return child.is_none_or(|child| {
            child.kind() != Kind::Instance && child.children().is_none_or(|all| all.len() == 0)
        });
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
