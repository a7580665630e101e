//! Compares two streams in little memory.

use std::io::Write;

/// Compares what is written with a reader, which it drops at the first difference.
pub(super) struct Same<R>(pub Option<R>);

impl<R: std::io::Read> Same<R> {
    pub fn matched_all(self) -> bool {
        self.0.is_some_and(|mut rest| matches!(rest.read(&mut [0]), Ok(0)))
    }
}

impl<R: std::io::Read> Write for Same<R> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let mut theirs = vec![0; bytes.len()];
        self.0 = self.0.take().and_then(|mut reader| {
            (reader.read_exact(&mut theirs).is_ok() && theirs == bytes).then_some(reader)
        });
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
