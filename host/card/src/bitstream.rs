//! What can be told from the outside of a Cyclone V raw binary file.
//!
//! Intel does not publish the format. These offsets are those that Project Mistral found.

use anyhow::{Result, bail, ensure};
use frazil_registers::DIGEST;

const PADDING: u8 = 0xFF;
const LEAD_BYTES: usize = 0x80;
const SYNC_WORD: [u8; 4] = *b"jjjj";
/// A whole file ends in some hundreds of bytes of padding.
const TAIL_BYTES: usize = 16;

/// The options are strips of 40 bits, side by side: each word holds one bit of every strip.
const OPTIONS: usize = LEAD_BYTES + SYNC_WORD.len();
const UNCOMPRESSED: (usize, usize) = (6, 35);
const USER_CODE: (usize, usize) = (7, 8);

/// A little less than the 5CSEMA5's 56 Mbit of configuration.
const UNCOMPRESSED_BYTES: usize = 7_000_000;
/// Compression leaves at least four bits of every sixteen.
const COMPRESSED_BYTES: usize = UNCOMPRESSED_BYTES / 4;

/// The start of a bitstream.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// Whether MSEL must be set for a compressed bitstream.
    pub is_compressed: bool,
    /// The JTAG user code, which our Quartus project sets to the design's digest.
    pub user_code: u32,
}

impl Header {
    /// How much of a file [`read`](Self::read) needs.
    pub const BYTES: usize = OPTIONS + 4 * 40;

    /// The header of a bitstream made from this checkout by `cargo xtask bitstream`.
    pub const OURS: Self = Self {
        is_compressed: true,
        user_code: DIGEST,
    };

    /// The header at the start of `bytes`, if there is one.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let header = bytes.get(..Self::BYTES)?;
        let after_lead = header.strip_prefix(&[PADDING; LEAD_BYTES])?;
        let option = |strip, bit| {
            let (byte, mask) = place_of(strip, bit);
            header[byte] & mask != 0
        };
        let code_bit = |bit| u32::from(option(USER_CODE.0, USER_CODE.1 + bit)) << bit;
        after_lead.starts_with(&SYNC_WORD).then(|| Self {
            is_compressed: !option(UNCOMPRESSED.0, UNCOMPRESSED.1),
            user_code: (0..32).map(code_bit).sum(),
        })
    }

    /// Whether it names the design that this program was built with.
    pub fn is_ours(self) -> bool {
        // No real file has shown us which end of the code comes first.
        [DIGEST, DIGEST.reverse_bits()].contains(&self.user_code)
    }

    /// No such bitstream for the 5CSEMA5 is shorter.
    pub fn least_bytes(self) -> usize {
        if self.is_compressed {
            COMPRESSED_BYTES
        } else {
            UNCOMPRESSED_BYTES
        }
    }

    /// A file with this header and no design behind it, for tests. Only a virtual FPGA takes it.
    pub fn stand_in(self) -> Vec<u8> {
        // One byte over a whole number of words, as compressed files may be.
        let mut file = vec![PADDING; self.least_bytes() + 1];
        file[LEAD_BYTES..OPTIONS].copy_from_slice(&SYNC_WORD);
        file[OPTIONS..self.least_bytes() - TAIL_BYTES].fill(0);
        let mut set = |strip, bit, value: bool| {
            let (byte, mask) = place_of(strip, bit);
            file[byte] |= mask * u8::from(value);
        };
        set(UNCOMPRESSED.0, UNCOMPRESSED.1, !self.is_compressed);
        for bit in 0..32 {
            set(
                USER_CODE.0,
                USER_CODE.1 + bit,
                self.user_code >> bit & 1 != 0,
            );
        }
        file
    }
}

/// The byte of the file, and the bit in it, that hold one bit of a strip.
fn place_of(strip: usize, bit: usize) -> (usize, u8) {
    (OPTIONS + 4 * bit + strip / 8, 0x80 >> (strip % 8))
}

/// Says why `file` is plainly no bitstream for the board.
pub(crate) fn check(file: &[u8]) -> Result<()> {
    ensure!(!file.is_empty(), "the bitstream is empty");
    ensure!(
        !file.starts_with(b"SOF\0"),
        "that is a .sof file, which only JTAG loads; \
         convert it with `quartus_cpf -c -o bitstream_compression=on IN.sof OUT.rbf`"
    );
    let Some(header) = Header::read(file) else {
        bail!(
            "that is no Cyclone V bitstream: it does not start as an .rbf file from Quartus does"
        );
    };
    ensure!(
        file.len() >= header.least_bytes(),
        "the bitstream is cut short, or is for a smaller chip: it has {} bytes, \
         and the 5CSEMA5 needs over {}",
        file.len(),
        header.least_bytes()
    );
    ensure!(
        file.ends_with(&[PADDING; TAIL_BYTES]),
        "the bitstream is cut short: it does not end as an .rbf file from Quartus does"
    );
    Ok(())
}
