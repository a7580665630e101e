//! Packs entries on all cores, in little memory.

use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

use crate::error::Result;
use crate::source::{Checksum, Codec, Compressor, Extent, Packed, Spool, append};
use crate::sync;
use crate::work::Work;

/// A thread packs entries of about this many bytes together, in memory.
const GROUP: u64 = 1 << 20;
/// A larger entry is packed by the calling thread, which can report as it goes.
const HUGE: u64 = 32 << 20;

pub(super) struct Job {
    pub member: usize,
    pub path: String,
    pub source: Packed,
    pub codec: Codec,
    /// Nobody asked for the codec, so contents that it would not shrink are stored.
    pub may_store: bool,
    /// Nobody asked for a level, so deflated bytes may stay as they are.
    pub may_rewrap: bool,
}

impl Job {
    fn weight(&self) -> u64 {
        self.source.size.max(1024)
    }
}

enum Made {
    /// The contents are stored as they are.
    Plain(Extent),
    /// A range of the group's bytes.
    Small(Range<u64>),
    Large(Extent),
}

/// Told how much of an entry has been read.
type Report<'a> = &'a dyn Fn(u64) -> Result<()>;

/// Each job's stored bytes, with a checksum of the kind `checksum`.
pub(super) fn all(jobs: &[Job], checksum: Checksum, level: u8, work: &Work) -> Result<Vec<Packed>> {
    if jobs.is_empty() {
        return Ok(Vec::new());
    }
    let (total, mut done) = (jobs.iter().map(Job::weight).sum(), 0);
    let (spool, mut results) = (Mutex::new(Spool::new()), Vec::with_capacity(jobs.len()));
    let packer = || Packer {
        checksum,
        compressor: Compressor::new(level),
        small: Vec::new(),
        spool: &spool,
    };
    for run in jobs.chunk_by(|a, b| a.weight().max(b.weight()) <= HUGE) {
        let (mut filled, weight) = (0, run.iter().map(Job::weight).sum::<u64>());
        let ends_group = |job: &Job| {
            filled = filled % GROUP + job.weight();
            filled >= GROUP
        };
        let (groups, report) = (run.split_inclusive(ends_group).collect::<Vec<_>>(), |part| {
            work.report(done + part, total)
        });
        if let [only] = groups[..] {
            report(0)?;
            results.extend(packer().group(only, &report)?);
        } else {
            let progress = |groups, of| {
                report(weight / of * groups).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            };
            let work = Work { progress: Some(&progress), ..*work };
            let packed =
                work.map(&groups, packer, |packer, group| packer.group(group, &|_| Ok(())))?;
            results.extend(packed.into_iter().flatten());
        }
        done += weight;
    }
    spool.into_inner().unwrap_or_else(PoisonError::into_inner).finish()?;
    Ok(results)
}

/// One thread's tools.
struct Packer<'a> {
    checksum: Checksum,
    compressor: Compressor,
    /// The stored bytes of the group's small entries.
    small: Vec<u8>,
    spool: &'a Mutex<Spool>,
}

impl Packer<'_> {
    fn group(&mut self, jobs: &[Job], report: Report) -> Result<Vec<Packed>> {
        self.small.clear();
        let made =
            jobs.iter().map(|job| self.one(job, report).map_err(|error| error.under(&job.path)));
        let made = made.collect::<Result<Vec<_>>>()?;
        let small = sync::lock(self.spool).add_bytes(&self.small)?;
        let place = |(job, (made, checksum)): (&Job, _)| {
            let (extent, codec) = match made {
                Made::Plain(extent) => (extent, Codec::Store),
                Made::Small(range) => (small.slice(range), job.codec),
                Made::Large(extent) => (extent, job.codec),
            };
            Packed::new(extent, codec, job.source.size, checksum)
        };
        Ok(jobs.iter().zip(made).map(place).collect())
    }

    fn one(&mut self, job: &Job, report: Report) -> Result<(Made, Checksum)> {
        if job.codec == Codec::Store && job.source.codec == Codec::Store {
            let contents = job.source.unpacked()?;
            Ok((Made::Plain(contents.clone()), self.checksum.of_extent(&contents)?))
        } else if job.source.size > Compressor::WHOLE_LIMIT {
            self.streamed(job, report)
        } else {
            self.whole(job)
        }
    }

    fn streamed(&mut self, job: &Job, report: Report) -> Result<(Made, Checksum)> {
        let (mut own, mut hasher, mut read) = (Spool::new(), self.checksum.hasher(), 0);
        self.compressor.stream(job.codec, &mut own, |encoder| {
            job.source.for_chunks(|chunk| {
                hasher.update(chunk);
                read += chunk.len() as u64;
                encoder.write_all(chunk)?;
                report(read)
            })
        })?;
        let stored = own.finish()?;
        let checksum = match self.checksum {
            Checksum::OfStored(_) => self.checksum.of_extent(&stored)?,
            _ => self.checksum.finish(hasher),
        };
        // A spool for each of many entries would take too much memory, or too many descriptors.
        let stored =
            if job.weight() > HUGE { stored } else { sync::lock(self.spool).add(&stored)? };
        Ok((Made::Large(stored), checksum))
    }

    fn whole(&mut self, job: &Job) -> Result<(Made, Checksum)> {
        let (source, start) = (job.source.fetch()?, self.small.len());
        let (contents, old) = (source.read()?, source.stored()?);
        if job.codec == Codec::Store {
            append(&mut self.small, &contents)?;
        } else if job.may_rewrap
            && let Some(rewrapped) = source.codec.rewrap(job.codec, &old, &contents)
        {
            append(&mut self.small, &rewrapped)?;
        } else {
            self.compressor.whole(job.codec, &contents, &mut self.small)?;
        }
        let stored = &self.small[start..];
        let checksum = self.checksum.of(if matches!(self.checksum, Checksum::OfStored(_)) {
            stored
        } else {
            &contents
        });
        if job.may_store && job.codec != Codec::Store && stored.len() >= contents.len() {
            self.small.truncate(start);
            return Ok((Made::Plain(job.source.unpacked()?), checksum));
        }
        Ok((Made::Small(start as u64..self.small.len() as u64), checksum))
    }
}
