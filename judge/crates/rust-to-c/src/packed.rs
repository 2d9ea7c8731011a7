//! Writes the packed form, which unpacks itself at start-up and then calls `mprotect` on its code.
//!
//! One block holds the code, then the data from the next page on, and then a list of the fields
//! that depend on where the block and the thread-locals are. The block is compressed with LZMA, and
//! written in base 85. In memory, the zeroed variables follow it.

use std::io::Write;

use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::c_text;
use crate::image::{Fixup, Image, PAGE_SIZE, Region, append};
use crate::piece::RelocationKind;

/// The first entry of the table with which `std` parses floats. The table holds 5^q for q from -342
/// to 308, each cut to its first 128 bits and stored with its high half first.
const FIRST_POWER: [u64; 2] = [0xeef4_53d6_923b_d65a, 0x113f_aa29_06a1_3b3f];
const POWERS_SIZE: usize = 651 * 16;

pub fn emit(image: &Image) -> String {
    let mut block = image.code.bytes.clone();
    let data = append(&mut block, PAGE_SIZE, &image.data.bytes);
    let fixups = append(&mut block, 4, &[]);
    // The list has room for every fixup, and for the zero that ends it.
    let room = 4 * (image.code.fixups.len() + image.data.fixups.len() + 1);
    let zeros = (fixups + room).next_multiple_of(image.alignment);
    let in_data = image.data.fixups.iter().map(|&fixup| Fixup { at: data + fixup.at, ..fixup });
    resolve(&mut block, image.code.fixups.iter().copied().chain(in_data), data, zeros);

    let powers = predict_powers(&mut block[image.instructions_size..data]).map(|table| {
        let table = image.instructions_size + table;
        let values = [("START", &(table + 16) as _), ("END", &(table + POWERS_SIZE) as _)];
        c_text::fill(include_str!("../templates/powers.c"), &values)
    });
    make_calls_absolute(&mut block[..image.instructions_size]);
    c_text::fill(
        include_str!("../templates/packed.c"),
        &[
            ("IMPORTS", &c_text::import_table(&image.imports)),
            ("IMPORTS_SIZE", &(8 * image.imports.len())),
            ("TEXT", &c_text::literals(&base85(&compress(&block)), "", "")),
            ("UNPACKED", &block.len()),
            ("SIZE", &(zeros + image.zeros_size)),
            ("LOCALS", &image.thread_locals_size.max(1)),
            ("ALIGNMENT", &image.alignment),
            ("INSTRUCTIONS", &image.instructions_size),
            ("POWERS", &powers.unwrap_or_default().trim_end()),
            ("DATA", &data),
            ("FIXUPS", &fixups),
        ],
    )
}

/// Fills in each field as if the block were at address zero, and appends a list of the fields that
/// start-up must adjust. An entry is twice the distance from the previous field, plus one if the
/// field refers to a thread-local. `data` and `zeros` are the offsets of those regions.
fn resolve(block: &mut Vec<u8>, fixups: impl Iterator<Item = Fixup>, data: usize, zeros: usize) {
    let mut last = 0;
    for Fixup { at, kind, target } in fixups {
        let start = match target.region {
            Region::Code | Region::ThreadLocals => 0,
            Region::Data => data,
            Region::Zeros => zeros,
        };
        let mut value = start as i64 + target.offset;
        if kind == RelocationKind::Relative {
            value -= at as i64;
        } else {
            block.extend(
                (2 * (at - last) as u32 + u32::from(kind == RelocationKind::ThreadLocal))
                    .to_le_bytes(),
            );
            last = at;
        }
        block[at..][..kind.width()].copy_from_slice(&value.to_le_bytes()[..kind.width()]);
    }
}

/// Makes the targets of calls absolute. All calls of one function then have the same bytes, which
/// compress better.
fn make_calls_absolute(code: &mut [u8]) {
    let mut at = 0;
    while let Some([opcode, field @ ..]) = code[at..].first_chunk_mut::<5>() {
        if *opcode == 0xe8 {
            *field = u32::from_le_bytes(*field).wrapping_add(at as u32).to_le_bytes();
            at += 5;
        } else {
            at += 1;
        }
    }
}

/// Finds the table of powers, whose 10 KB would not compress, and replaces each entry but the first
/// by its small difference from five times the one before. Returns the table's offset.
fn predict_powers(constants: &mut [u8]) -> Option<usize> {
    /// This is added to each difference, to keep it positive.
    const BIAS: u128 = 8;
    let start = memchr::memmem::find(constants, FIRST_POWER.map(u64::to_le_bytes).as_flattened())?;
    let (first, rest) =
        constants[start..].get_mut(..POWERS_SIZE)?.as_chunks_mut().0.split_first_mut()?;
    let power = |entry: &[u8; 16]| u128::from_le_bytes(*entry).rotate_left(64);
    let mut last = power(first);
    for entry in rest {
        let predicted = last.checked_add(last / 4).unwrap_or(last / 2 + last / 8);
        last = power(entry);
        *entry = last.wrapping_sub(predicted).wrapping_add(BIAS).to_le_bytes();
    }
    Some(start)
}

fn compress(block: &[u8]) -> Vec<u8> {
    let mut options = LzmaOptions::with_preset(9);
    (options.lc, options.lp, options.pb) = (0, 0, 0);
    options.dict_size = 1 << 20;
    options.nice_len = LzmaOptions::NICE_LEN_MAX;
    let compressed =
        LzmaWriter::new_no_header(Vec::new(), &options, false).and_then(|mut writer| {
            writer.write_all(block)?;
            writer.finish()
        });
    compressed.expect("the options are valid, and a `Vec` takes any write")
}

/// Encodes `bytes` for a C string. The digits leave out `"`, `\`, and the `?` of trigraphs.
fn base85(bytes: &[u8]) -> Vec<u8> {
    let digits: Vec<u8> = (b'('..=b'~').filter(|digit| !b"?\\".contains(digit)).collect();
    let words = bytes.chunks(4).map(|chunk| {
        u32::from_be_bytes(std::array::from_fn(|index| chunk.get(index).copied().unwrap_or(0)))
    });
    let places =
        words.flat_map(|word| (0..5).rev().map(move |place| word / 85_u32.pow(place) % 85));
    places.map(|digit| digits[digit as usize]).collect()
}
