//! Gives each changed entry its stored bytes: copied where they suit the format, packed otherwise.

use super::compress::{self, Job};
use super::{COMPRESSION, Change, Container, Data, Member, NewArchive, codec_name};
use crate::error::{Printable, Result, fail};
use crate::formats::{Output, Writer};
use crate::model::{Directory, Node, Storage, Stored};
use crate::source::{Checksum, Codec, Compressor, Extent, Packed};

pub(super) fn prepare(
    format: &dyn Container,
    archive: &mut NewArchive,
    writer: &mut dyn Writer,
) -> Result<()> {
    let (mut jobs, level) = (Vec::new(), writer.compression_level());
    for (index, Member { path, record, change, .. }) in archive.members.iter_mut().enumerate() {
        let Some(change) = change else { continue };
        let job = data_or_job(format, change, path, archive.old.zip(*record), writer);
        if let Some((source, codec)) = job.map_err(|error| error.under(Printable(path)))? {
            let may_store =
                format.traits().local_headers && change.fields.get(COMPRESSION).is_none();
            jobs.push(Job {
                member: index,
                path: Printable(path).to_string(),
                source,
                codec,
                may_store,
                may_rewrap: level.is_none(),
            });
        }
    }
    let level = level.unwrap_or(Compressor::DEFAULT_LEVEL);
    let packed = compress::all(&jobs, format.traits().checksum, level, &writer.work())?;
    for (job, packed) in jobs.iter().zip(packed) {
        if let Some(change) = &mut archive.members[job.member].change {
            let mut output = Output::default();
            output.rope.write_extent(packed.extent.clone());
            change.data = Some(data(output, &packed, false));
        }
    }
    Ok(())
}

fn data(output: Output, packed: &Packed, is_old: bool) -> Data {
    Data {
        stored_len: output.rope.len(),
        output,
        size: packed.size,
        codec: packed.codec,
        checksum: packed.checksum,
        is_old,
    }
}

fn wanted_codec(format: &dyn Container, path: &[u8], asked: Option<&[u8]>) -> Codec {
    let deflate = format
        .traits()
        .codecs
        .first()
        .filter(|codec| matches!(codec, Codec::Deflate | Codec::Zlib));
    let compress = asked.map_or_else(|| format.compresses(path), |asked| asked != b"store");
    deflate.copied().filter(|_| compress).unwrap_or(Codec::Store)
}

/// Sets the change's data, unless it needs packing or can stay where it is.
fn data_or_job(
    format: &dyn Container,
    change: &mut Change,
    path: &[u8],
    old: Option<(&Directory, u32)>,
    writer: &mut dyn Writer,
) -> Result<Option<(Packed, Codec)>> {
    let traits = format.traits();
    let Some(node) = &change.node else {
        let empty = Packed {
            checksum: traits.checksum.of(&[]),
            ..Packed::plain(Extent::memory(Vec::new()))
        };
        change.data = Some(data(Output::default(), &empty, false));
        return Ok(None);
    };
    let asked = change.fields.get(COMPRESSION);
    let wanted = wanted_codec(format, path, asked);
    let is_old =
        old.is_some() && node.state(|state| matches!(state.storage, Storage::Born)).unwrap_or(true);
    let (mut output, mut packed) = contents(node, writer)?;
    let name = codec_name(packed.codec);
    let had_it = |(old, record): (&Directory, u32)| {
        old.records.fields(old, record).get(COMPRESSION) == Some(name.as_bytes())
    };
    let holds = packed.codec == Codec::Store
        || traits.codecs.contains(&packed.codec)
        || old.is_some_and(had_it);
    let keeps_codec = packed.codec == wanted || holds && asked == Some(name.as_bytes());
    let same_kind =
        std::mem::discriminant(&packed.checksum) == std::mem::discriminant(&traits.checksum);
    if !keeps_codec
        || !same_kind && (packed.codec != Codec::Store || packed.checksum != Checksum::None)
    {
        if node.is_loaded() && packed.codec == Codec::Store {
            writer.keep(&packed.extent);
        }
        // Nothing can point into packed bytes, so entries inside go on reading their old ones.
        for inner in output.placed.iter().filter(|inner| inner.entry_fields.is_some()) {
            writer.keep_entry(&inner.node)?;
        }
        return Ok(Some((packed, wanted)));
    }
    if !same_kind {
        packed.checksum = traits.checksum.of_extent(&packed.extent)?;
    }
    if is_old && packed.codec == Codec::Encrypted {
        fail!(Unsupported, "an encrypted entry can be copied or removed, but not changed");
    }
    let in_place = |(old, record): (&Directory, u32)| {
        let range = old.records.stated_range(old, record);
        range.start >= traits.header_len
            && (range.end <= old.place.start || old.place.end <= range.start)
    };
    if !(is_old && !traits.local_headers && old.is_some_and(in_place)) {
        change.data = Some(data(std::mem::take(&mut output), &packed, is_old));
    }
    Ok(None)
}

/// An entry's bytes as they stand: as output, and as something that can be read.
fn contents(node: &Node, writer: &mut dyn Writer) -> Result<(Output, Packed)> {
    let mut output = Output::default();
    let packed = match node.stored()? {
        Some(Stored::Fresh(extent)) => {
            output.rope.write_extent(extent.clone());
            Packed::plain(extent)
        }
        Some(Stored::File(packed)) if packed.extent.is_available() || !writer.can_write(node) => {
            output.rope.copy(packed.extent.clone());
            packed
        }
        _ => {
            output = writer.file(node)?;
            Packed::plain(output.rope.extent()?)
        }
    };
    Ok((output, packed))
}
