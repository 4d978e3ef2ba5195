//! Counts the bytes that are taken from a stream that another reader owns.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Default)]
pub struct Gauge {
    length: AtomicU64,
    start_of_line: AtomicU64,
}

impl Gauge {
    pub fn length(&self) -> u64 {
        self.length.load(Relaxed)
    }

    /// The offset just past the last line ending.
    pub fn start_of_line(&self) -> u64 {
        self.start_of_line.load(Relaxed)
    }

    pub fn is_within_line(&self) -> bool {
        self.start_of_line() < self.length()
    }

    fn count(&self, bytes: &[u8]) {
        let before = self.length.fetch_add(bytes.len() as u64, Relaxed);
        if let Some(ending) = bytes.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')) {
            self.start_of_line.store(before + ending as u64 + 1, Relaxed);
        }
    }
}

pub struct Gauged<R> {
    input: R,
    gauge: Arc<Gauge>,
}

impl<R> Gauged<R> {
    pub fn new(input: R) -> (Gauged<R>, Arc<Gauge>) {
        let gauge = Arc::<Gauge>::default();
        (Gauged { input, gauge: Arc::clone(&gauge) }, gauge)
    }
}

impl<R: Read> Read for Gauged<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&length| self.gauge.count(&buffer[..length]))
    }
}

impl<R: BufRead> BufRead for Gauged<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.input.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        // What is consumed is in the buffer still, so this reads nothing.
        if length > 0
            && let Ok(buffer) = self.input.fill_buf()
        {
            self.gauge.count(&buffer[..length]);
        }
        self.input.consume(length);
    }
}
