//! Sorts the bytes of a WebAssembly module into streams of one kind each, which LZMA packs better than their mixture.
//!
//! Packing and unpacking take the same [`walk`], which decides from the earlier bytes alone where the next belongs. So
//! an instruction that it misreads costs a little size, and can never change the module.

#[derive(Clone, Copy)]
pub enum Stream {
    /// Everything outside the functions' bodies.
    Sections,
    Instructions,
    Locals,
    Offsets,
    Constants,
    Labels,
}

pub const STREAMS: usize = Stream::Labels as usize + 1;

const PREAMBLE_BYTES: usize = 8;
const CODE_SECTION: u8 = 10;

/// Calls `transfer` once for each of a module's `size` bytes, in order. It is told the stream, and returns the byte.
pub fn walk(size: usize, transfer: impl FnMut(Stream) -> u8) {
    let mut module = Module { at: 0, size, transfer };
    module.skip_to(PREAMBLE_BYTES);
    while module.at < size {
        let (section, end) = (module.byte(Stream::Sections), module.end_of_part());
        if section == CODE_SECTION {
            for _ in 0..module.number(Stream::Sections) {
                module.function();
            }
        }
        module.skip_to(end);
    }
}

/// The streams of the numbers that follow an instruction.
fn operands(instruction: u8) -> &'static [Stream] {
    use Stream::*;
    match instruction {
        0x0c | 0x0d => &[Labels],
        0x20..=0x22 => &[Locals],
        // Loads and stores have an alignment first.
        0x28..=0x3e => &[Instructions, Offsets],
        0x41 | 0x42 => &[Constants],
        // Blocks, calls, globals and prefixes have a number that is best left with them.
        0x02..=0x04 | 0x10 | 0x23 | 0x24 | 0xfc | 0xfd => &[Instructions],
        _ => &[],
    }
}

struct Module<T> {
    at: usize,
    size: usize,
    transfer: T,
}

impl<T: FnMut(Stream) -> u8> Module<T> {
    fn byte(&mut self, stream: Stream) -> u8 {
        if self.at == self.size {
            return 0;
        }
        self.at += 1;
        (self.transfer)(stream)
    }

    /// In LEB128, where a byte's top bit says that another follows.
    fn number(&mut self, stream: Stream) -> usize {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte(stream);
            number |= usize::from(byte & 0x7f).unbounded_shl(shift);
            shift += 7;
            if byte < 0x80 {
                return number;
            }
        }
    }

    /// Sections and functions start with their length.
    fn end_of_part(&mut self) -> usize {
        self.number(Stream::Sections).saturating_add(self.at).min(self.size)
    }

    fn skip_to(&mut self, end: usize) {
        while self.at < end.min(self.size) {
            self.byte(Stream::Sections);
        }
    }

    fn function(&mut self) {
        let end = self.end_of_part();
        // Each run of locals has a count and a type.
        for _ in 0..2 * self.number(Stream::Sections) {
            self.number(Stream::Sections);
        }
        while self.at < end {
            for &stream in operands(self.byte(Stream::Instructions)) {
                self.number(stream);
            }
        }
    }
}
