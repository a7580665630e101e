//! Scratch bytes: in memory while they are few, in an unnamed temporary file beyond that.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use tempfile::{SpooledData, SpooledTempFile};

use super::{Backing, DiskFile, Extent, Source};
use crate::error::Result;

const IN_MEMORY: usize = 8 << 20;

pub(crate) struct Spool {
    output: BufWriter<SpooledTempFile>,
    len: u64,
    /// Empty until the spool is finished.
    source: Arc<Source>,
}

impl Spool {
    pub fn new() -> Self {
        let source = Source::new(Backing::Pieces(Arc::default()), None);
        Self {
            output: BufWriter::with_capacity(64 << 10, SpooledTempFile::new(IN_MEMORY)),
            len: 0,
            source,
        }
    }

    /// A copy of `extent` that depends on no file of the user's.
    pub fn copy_of(extent: &Extent) -> Result<Extent> {
        if extent.len() <= IN_MEMORY as u64 {
            return extent.read_vec().map(Extent::memory);
        }
        let mut spool = Self::new();
        extent.write_to(&mut spool)?;
        spool.finish()
    }

    fn since(&self, start: u64) -> Extent {
        Extent::whole(self.source.clone(), self.len).slice(start..self.len)
    }

    /// Appends a copy of `extent`, which can be read once the spool is finished.
    pub fn add(&mut self, extent: &Extent) -> Result<Extent> {
        let start = self.len;
        extent.write_to(self).map(|()| self.since(start))
    }

    pub fn add_bytes(&mut self, bytes: &[u8]) -> Result<Extent> {
        let start = self.len;
        self.write_all(bytes)?;
        Ok(self.since(start))
    }

    pub fn finish(self) -> Result<Extent> {
        *crate::sync::write(&self.source.backing) =
            match self.output.into_inner().map_err(io::IntoInnerError::into_error)?.into_inner() {
                SpooledData::InMemory(cursor) => Backing::Memory(cursor.into_inner().into()),
                SpooledData::OnDisk(file) => Backing::Disk(DiskFile::private(file)?),
            };
        Ok(Extent::whole(self.source, self.len))
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes).inspect(|written| self.len += *written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
