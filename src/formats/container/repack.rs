//! Gives each changed entry its stored bytes: copied where they suit the format, packed otherwise.

use super::{COMPRESSION, Change, Container, Data, Member, NewArchive, codec_name};
use crate::error::{Printable, Result, fail};
use crate::formats::{Output, Writer};
use crate::model::{Directory, Node, Storage, Stored};
use crate::source::{Checksum, Codec, Compressor, Extent, Packed, Spool};
use crate::work::Work;

/// About this much is packed between two progress reports, and held in memory.
const BATCH: u64 = 32 << 20;

struct Job {
    member: usize,
    path: String,
    source: Packed,
    codec: Codec,
    /// Nobody asked for the codec, so contents that it would not shrink are stored.
    may_store: bool,
    /// Nobody asked for a level, so deflated bytes may stay as they are.
    may_rewrap: bool,
}

enum Made {
    /// The contents are stored as they are.
    Plain(Extent),
    Small(Vec<u8>),
    Large(Extent),
}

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
    let packed = run(&jobs, format.traits().checksum, level, &writer.work())?;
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

fn run(jobs: &[Job], checksum: Checksum, level: u8, work: &Work) -> Result<Vec<Packed>> {
    if jobs.is_empty() {
        return Ok(Vec::new());
    }
    let (total, mut done) = (jobs.iter().map(|job| job.source.size).sum(), 0);
    let (mut spool, mut results, mut rest) = (Spool::new(), Vec::with_capacity(jobs.len()), jobs);
    while !rest.is_empty() {
        work.report(done, total)?;
        let mut weight = 0;
        let light = rest.iter().take_while(|job| {
            weight += job.source.size.max(1024);
            weight <= BATCH
        });
        let batch = rest.split_off(..light.count().max(1)).unwrap_or_default();
        let made = match batch {
            // One large entry is packed on this thread, which may report as it goes.
            [job] => vec![pack(job, checksum, &mut Compressor::new(level), &|read| {
                work.report(done + read, total)
            })?],
            _ => Work { progress: None, ..*work }.map(
                batch,
                || Compressor::new(level),
                |compressor, job| pack(job, checksum, compressor, &|_| Ok(())),
            )?,
        };
        for (job, (made, checksum)) in batch.iter().zip(made) {
            let (extent, codec) = match made {
                Made::Plain(extent) => (extent, Codec::Store),
                Made::Large(extent) if batch.len() == 1 => (extent, job.codec),
                Made::Large(extent) => (spool.add(&extent)?, job.codec),
                Made::Small(bytes) => (spool.add_bytes(&bytes)?, job.codec),
            };
            results.push(Packed::new(extent, codec, job.source.size, checksum));
            done += job.source.size;
        }
    }
    spool.finish()?;
    Ok(results)
}

fn pack(
    job: &Job,
    kind: Checksum,
    compressor: &mut Compressor,
    report: &dyn Fn(u64) -> Result<()>,
) -> Result<(Made, Checksum)> {
    let of_stored = matches!(kind, Checksum::OfStored(_));
    let mut pack = || {
        if job.codec == Codec::Store && job.source.codec == Codec::Store {
            let contents = job.source.unpacked()?;
            return Ok((Made::Plain(contents.clone()), kind.of_extent(&contents)?));
        }
        if job.source.size > Compressor::WHOLE_LIMIT {
            let (mut spool, mut hasher, mut read) = (Spool::new(), kind.hasher(), 0);
            compressor.stream(job.codec, &mut spool, |encoder| {
                job.source.for_chunks(|chunk| {
                    hasher.update(chunk);
                    read += chunk.len() as u64;
                    encoder.write_all(chunk)?;
                    report(read)
                })
            })?;
            let stored = spool.finish()?;
            let checksum = if of_stored { kind.of_extent(&stored)? } else { kind.finish(hasher) };
            return Ok((Made::Large(stored), checksum));
        }
        let source = job.source.fetch()?;
        let (contents, mut stored) = (source.read()?, Vec::new());
        if job.codec == Codec::Store {
            let checksum = kind.of(&contents);
            return Ok((Made::Small(contents.into()), checksum));
        }
        let rewrap = |old: bytes::Bytes| source.codec.rewrap(job.codec, &old, &contents);
        match job.may_rewrap.then(|| source.stored()).transpose()?.and_then(rewrap) {
            Some(rewrapped) => stored = rewrapped,
            None => compressor.whole(job.codec, &contents, &mut stored)?,
        }
        let checksum = kind.of(if of_stored { &stored } else { &contents });
        let grew = job.may_store && stored.len() >= contents.len();
        Ok((if grew { Made::Plain(job.source.unpacked()?) } else { Made::Small(stored) }, checksum))
    };
    pack().map_err(|error: crate::Error| error.under(&job.path))
}
