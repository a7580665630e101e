//! Decodes a body into flat records. Strings are not copied one by one: the body is the pool.

use std::sync::Arc;

use super::bits::Reader;
use super::wrappers;
use crate::error::{Error, ErrorKind, Result, error, fail};
use crate::model::typed::{
    CoreHeader, Identity, Plans, PropertyType, Slot, Step, Store, TypeList, TypedBuilder,
    TypedTable, Wire,
};
use crate::model::{Kind, check_depth};

/// The hash of `m_inactiveBehaviors`, the one list whose classes come from the template.
pub(crate) const BEHAVIOR_SLOTS: u32 = 1_850_812_559;

/// What CoreObject data needs beyond a type list. Classes are indexes into that list.
pub(crate) trait CoreClasses {
    fn of_core_id(&self, core_id: u8) -> Result<u32>;

    /// The class of each behavior slot of a template.
    fn of_slots(&self, template_id: u32) -> Result<Arc<[Option<u32>]>>;

    /// The client's class for the hash of a server's behavior class.
    fn of_alias(&self, hash: u32) -> Option<u32>;
}

pub(crate) fn decode(
    data: &[u8],
    wire: Wire,
    types: &Arc<TypeList>,
    cores: Option<&dyn CoreClasses>,
    max_inflated: u64,
) -> Result<Arc<TypedTable>> {
    let (bytes, start, wire) = wrappers::unwrap(data, wire, max_inflated)?;
    let body = &bytes[start..];
    let slots = body.len() / if wire.shallow { 4 } else { 11 } + 8;
    let mut decoder =
        Decoder::new(body, wire, types, TypedBuilder::with_capacity(slots / 3, slots));
    decoder.cores = cores.filter(|_| wire.core);
    decoder.root().map_err(|error| {
        decoder.explain(error).at_offset((start + decoder.reader.at / 8) as u64)
    })?;
    let Decoder { mut builder, ragged, .. } = decoder;
    builder.store.pool = match bytes {
        std::borrow::Cow::Owned(inflated) if start == 0 => inflated,
        bytes => crate::source::copy_of(&bytes[start..])?,
    };
    for end in ragged {
        builder.store.pool[end / 8] &= (1 << (end % 8)) - 1;
    }
    Ok(builder.finish(types.clone(), Some(wire)))
}

/// Reads a raw property as the one with its hash that another class has, if it fits exactly.
pub(crate) fn read_raw(types: &TypeList, slot: &Slot, store: &Store) -> Option<(Slot, Store)> {
    let (hash, flags) = slot.as_raw()?;
    let step = Step::of(types, types.property_by_hash(hash)?);
    let mut decoder = Decoder::new(
        store.bytes(slot),
        Wire { flags, ..Wire::DEEP },
        types,
        TypedBuilder::default(),
    );
    let read = decoder.values(&step).ok().filter(|_| decoder.reader.at == slot.len as usize)?;
    Some((read, Store { pool: store.bytes(slot).into(), ..decoder.builder.store }))
}

struct Decoder<'a> {
    reader: Reader<'a>,
    wire: Wire,
    types: &'a TypeList,
    plans: Plans<'a>,
    cores: Option<&'a dyn CoreClasses>,
    builder: TypedBuilder,
    /// Where raw values end inside a byte, whose other bits are stale padding.
    ragged: Vec<usize>,
}

/// What a behavior's place says about its class.
enum Expected<'a> {
    ByHash,
    Slot(Result<Option<u32>, &'a Error>),
}

impl<'a> Decoder<'a> {
    fn new(body: &'a [u8], wire: Wire, types: &'a TypeList, builder: TypedBuilder) -> Self {
        let plans = if wire.shallow {
            types.plans(wire.mask, !wire.skip_deprecated)
        } else {
            types.plans(0, true)
        };
        Self {
            reader: Reader::new(body),
            wire,
            types,
            plans,
            cores: None,
            builder,
            ragged: Vec::new(),
        }
    }

    /// Shallow data has no redundancy, so a wrong setting looks just like damage.
    fn explain(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Corrupt if self.wire.shallow => error.with_advice(
                "check the mode, flags and mask, and that the type list is of the client \
                 revision that wrote the data",
            ),
            _ => error,
        }
    }

    fn root(&mut self) -> Result<()> {
        if !self.object(1, Expected::ByHash)? {
            fail!(Corrupt, "the root object is null");
        }
        match self.reader.bits_left() / 8 {
            0 => Ok(()),
            left => fail!(Corrupt, "{left} trailing bytes follow the object"),
        }
    }

    /// False for null.
    fn object(&mut self, depth: usize, expected: Expected) -> Result<bool> {
        check_depth(depth)?;
        self.builder.make_room()?;
        let header = match self.wire.core {
            true => self.reader.number(6).map(|six| CoreHeader {
                core_id: six as u8,
                namespace_id: (six >> 8) as u8,
                template_id: (six >> 16) as u32,
            })?,
            false => {
                CoreHeader { template_id: self.reader.number(4)? as u32, ..CoreHeader::default() }
            }
        };
        if header == CoreHeader::default() {
            self.builder.leaf(Kind::Null, Identity::default());
            return Ok(false);
        }
        let class = self.class(header, expected)?;
        let deep_mask = (!self.wire.shallow).then_some(self.wire.mask);
        let open = self.builder.open(Kind::Instance, Identity { class, header, deep_mask });
        let steps = class.map_or(&[][..], |class| self.plans.of(class));
        if self.wire.shallow {
            self.shallow(steps, header, depth)
        } else {
            self.deep(steps, depth)
        }?;
        self.builder.close(open);
        Ok(true)
    }

    #[inline]
    fn class(&self, header: CoreHeader, expected: Expected) -> Result<Option<u32>> {
        let hash = header.template_id;
        let alias = match (self.cores, &expected) {
            (Some(cores), _) if header.core_id != 0 => {
                return cores.of_core_id(header.core_id).map(Some);
            }
            (_, Expected::Slot(Ok(Some(class)))) => return Ok(Some(*class)),
            (Some(cores), Expected::Slot(_)) => cores.of_alias(hash),
            _ => None,
        };
        let class = alias.or_else(|| self.types.class_by_hash(hash).map(|class| class.index));
        if class.is_none() && (self.wire.shallow || self.wire.strict) {
            let unknown = error!(UnknownType, "unknown class {hash}");
            return Err(match expected {
                Expected::Slot(Err(no_template)) => unknown.with_advice(&format!(
                    "a retail behavior is decoded by its template's slot, but {no_template}"
                )),
                _ => unknown.with_advice(self.types.advice()),
            });
        }
        Ok(class)
    }

    #[cold]
    fn in_property(&self, step: &Step, error: Error) -> Error {
        error.under(&self.types.properties[step.property as usize].name)
    }

    fn shallow(&mut self, mut steps: &[Step], header: CoreHeader, depth: usize) -> Result<()> {
        loop {
            steps = &steps[self.plain_numbers::<false>(steps, usize::MAX)..];
            let Some(step) = steps.split_off_first() else { return Ok(()) };
            let present = if step.is_delta { self.delta_is_present() } else { Ok(true) };
            let read =
                present.and_then(
                    |present| if present { self.property(step, header, depth) } else { Ok(()) },
                );
            read.map_err(|error| self.in_property(step, error))?;
        }
    }

    /// Reads the whole-byte numbers that `steps` start with, for as long as they are just where the
    /// class has them and end by `end`, and returns how many that were. Anything else, errors
    /// included, is left to the general path.
    #[inline(always)]
    fn plain_numbers<const DEEP: bool>(&mut self, steps: &[Step], end: usize) -> usize {
        let (bytes, mut at, mut count) = (self.reader.bytes, self.reader.at, 0);
        for step in steps {
            let (start, width) = (at.div_ceil(8), usize::from(step.width));
            let Some(&window) = bytes[start..].first_chunk::<16>().filter(|_| width > 0) else {
                break;
            };
            let [head, second] = bytemuck::cast::<_, [u64; 2]>(window);
            let next = (start + width + if DEEP { 8 } else { 0 }) * 8;
            if DEEP && (head != u64::from(step.hash) << 32 | (next - at) as u64 || next > end) {
                break;
            }
            self.builder.slot(Slot::number(
                step.property,
                if DEEP { second } else { head } & u64::MAX >> (64 - 8 * width),
            ));
            (at, count) = (next, count + 1);
        }
        self.reader.at = at;
        count
    }

    fn delta_is_present(&mut self) -> Result<bool> {
        let present = self.reader.bits(1)? != 0;
        if !present && self.wire.has(Wire::ALL_DELTAS) {
            fail!(Corrupt, "a delta property is missing, though flag 16 says that all are written");
        }
        Ok(present)
    }

    /// Reads a size that counts from `start`, and returns where what it measures ends.
    #[inline]
    fn sized(&mut self, start: usize, header_rest: usize, limit: usize) -> Result<usize> {
        let size = self.reader.number(4)? as usize;
        if size > limit.saturating_sub(start) {
            fail!(Corrupt, "truncated: a size of {size} bits runs past the end of what holds it");
        } else if start + size < self.reader.at + header_rest {
            fail!(Corrupt, "a size of {size} bits does not cover its own header");
        }
        Ok(start + size)
    }

    fn deep(&mut self, steps: &[Step], depth: usize) -> Result<()> {
        let end = self.sized(self.reader.at, 0, self.reader.at + self.reader.bits_left())?;
        // Properties nearly always come in the class's order.
        let mut next = 0;
        loop {
            next += self.plain_numbers::<true>(&steps[next..], end);
            if self.reader.at >= end {
                return Ok(());
            }
            let value_end = self.sized(self.reader.at, 32, end)?;
            let hash = self.reader.number(4)? as u32;
            let found = (next..steps.len()).chain(0..next).find(|&index| steps[index].hash == hash);
            let Some(index) =
                found.filter(|&index| steps[index].value_type != PropertyType::Opaque)
            else {
                self.raw(hash, value_end, found.is_some())?;
                continue;
            };
            let step = &steps[index];
            self.property(step, CoreHeader::default(), depth)
                .map_err(|error| self.in_property(step, error))?;
            if self.reader.at != value_end {
                let cause = error!(Corrupt, "the value does not end where its size says");
                return Err(self.in_property(
                    step,
                    cause.with_advice("check the serializer flags and the type list's revision"),
                ));
            }
            next = index + 1;
        }
    }

    fn raw(&mut self, hash: u32, end: usize, listed: bool) -> Result<()> {
        if self.wire.strict && !listed {
            return Err(
                error!(UnknownType, "unknown property {hash}").with_advice(self.types.advice())
            );
        }
        self.builder.make_room()?;
        self.builder.slot(Slot::raw(
            hash,
            self.wire.value_flags(),
            self.reader.at / 8,
            (end - self.reader.at) as u32,
        ));
        self.ragged.extend((!end.is_multiple_of(8)).then_some(end));
        self.reader.at = end;
        Ok(())
    }

    #[inline(always)]
    fn property(&mut self, step: &Step, header: CoreHeader, depth: usize) -> Result<()> {
        if step.value_type == PropertyType::Object {
            return self.objects(step, header, depth);
        }
        let slot = self.values(step)?;
        self.builder.slot(slot);
        Ok(())
    }

    /// A list's length. Each element takes at least `least_bits`.
    fn count(&mut self, least_bits: usize) -> Result<usize> {
        let count = self.reader.length(self.wire.has(Wire::COMPACT_LENGTHS), 4)?;
        if count > self.reader.bits_left() / least_bits {
            fail!(
                Corrupt,
                "truncated: a list of {count} elements cannot fit in the {} bytes left",
                self.reader.bits_left() / 8
            );
        }
        Ok(count)
    }

    fn objects(&mut self, step: &Step, owner: CoreHeader, depth: usize) -> Result<()> {
        self.builder.child_slot(step.property);
        if !step.is_list {
            return self.object(depth + 1, Expected::ByHash).map(drop);
        }
        check_depth(depth + 1)?;
        let count = self.count(32)?;
        let by_slot =
            self.cores.filter(|_| count > 0 && step.hash == BEHAVIOR_SLOTS && owner.core_id != 0);
        let classes = by_slot.map(|cores| cores.of_slots(owner.template_id));
        let open = self.builder.open(Kind::List, Identity::default());
        for index in 0..count {
            let expected = classes.as_ref().map_or(Expected::ByHash, |classes| {
                Expected::Slot(
                    classes.as_ref().map(|classes| classes.get(index).copied().flatten()),
                )
            });
            self.object(depth + 2, expected).map_err(|error| error.under(index))?;
        }
        self.builder.close(open);
        Ok(())
    }

    #[inline(always)]
    fn values(&mut self, step: &Step) -> Result<Slot> {
        if step.is_list { self.list(step) } else { self.value(step) }
    }

    fn list(&mut self, step: &Step) -> Result<Slot> {
        let narrow = matches!(step.value_type, PropertyType::Bool | PropertyType::Bits { .. });
        let (count, start) =
            (self.count(if narrow { 1 } else { 8 })?, self.builder.store.elements.len());
        self.builder.store.elements.try_reserve(count)?;
        for index in 0..count {
            let element = self.value(step).map_err(|error| error.under(index))?;
            self.builder.store.elements.push(element);
        }
        Ok(Slot::run(step.property, start, count))
    }

    #[inline(always)]
    fn value(&mut self, step: &Step) -> Result<Slot> {
        let number = match step.value_type {
            PropertyType::Bool => self.reader.bits(1)?,
            PropertyType::Int { bytes, .. } => self.reader.number(bytes.into())?,
            PropertyType::Bits { bits, .. } => self.reader.bits(bits.into())?,
            PropertyType::Float => self.reader.number(4)?,
            PropertyType::Double => self.reader.number(8)?,
            PropertyType::Enum if !self.wire.has(Wire::TEXT_ENUMS) => self.reader.number(4)?,
            PropertyType::Enum | PropertyType::String => return self.string(step, 1),
            PropertyType::Wide => return self.string(step, 2),
            PropertyType::Numbers { element, count } => {
                let len = element.size() * usize::from(count);
                return Ok(Slot::run(step.property, self.reader.skip(len)?, len));
            }
            PropertyType::Object | PropertyType::Opaque => {
                return Err(super::encode::opaque(self.types, step));
            }
        };
        Ok(Slot::number(step.property, number))
    }

    #[inline]
    fn string(&mut self, step: &Step, unit: usize) -> Result<Slot> {
        let len = self.reader.length(self.wire.has(Wire::COMPACT_LENGTHS), 2)?.saturating_mul(unit);
        Ok(Slot::run(step.property, if len == 0 { 0 } else { self.reader.skip(len)? }, len))
    }
}
