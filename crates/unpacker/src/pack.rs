//! Reads a module, and writes what the unpacker expects inside its LZMA: each stream's length, and then the streams.

mod streams;

use std::io::{self, Read, Write};

use streams::STREAMS;

fn main() -> io::Result<()> {
    let mut module = Vec::new();
    io::stdin().read_to_end(&mut module)?;
    let (mut streams, mut bytes) = ([const { Vec::new() }; STREAMS], module.iter().copied());
    streams::walk(module.len(), |stream| {
        let byte = bytes.next().expect("the walk ends with the module");
        streams[stream as usize].push(byte);
        byte
    });
    let lengths = streams.each_ref().map(|stream| (stream.len() as u32).to_le_bytes());
    io::stdout().write_all(&[lengths.concat(), streams.concat()].concat())
}
