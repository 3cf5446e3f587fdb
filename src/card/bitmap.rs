//! Video RAM as a Windows bitmap: 640x480, 24 bits a pixel, without the text and the cursor.

use frazil_registers::video::{Cell, HEIGHT, PALETTE_COLORS, WIDTH, cell_shown_at};

/// Blue, green and red, in the file's order.
type Pixel = [u8; 3];
type Palette = [u32; PALETTE_COLORS];

const SIGNATURE: [u8; 2] = *b"BM";
const FILE_HEADER_BYTES: usize = 14;
const INFO_HEADER_BYTES: usize = 40;
const HEADER_BYTES: usize = FILE_HEADER_BYTES + INFO_HEADER_BYTES;
/// A row fills whole words, so it needs no padding.
const PIXEL_BYTES: usize = WIDTH * HEIGHT * size_of::<Pixel>();
/// 96 dots an inch.
const PIXELS_PER_METRE: usize = 3780;

/// The length of the file.
pub const FILE_BYTES: usize = HEADER_BYTES + PIXEL_BYTES;

/// What the monitor is being shown.
pub enum Screen<'a> {
    /// A palette index for each pixel.
    Indexed(&'a [u8], &'a Palette),
    /// A word for each snow cell.
    Cells(&'a [u8], &'a Palette),
    /// RGB565 for each square of 2x2 pixels.
    Direct(&'a [u8]),
}

impl Screen<'_> {
    /// Fills `file`, which holds [`FILE_BYTES`].
    pub fn encode(&self, file: &mut [u8]) {
        let (header, pixels) = file.split_at_mut(HEADER_BYTES);
        write_header(header);
        let bottom_up_rows = pixels.as_chunks_mut().0.chunks_exact_mut(WIDTH).rev();
        for (y, row) in bottom_up_rows.enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = self.pixel(x, y);
            }
        }
    }

    fn pixel(&self, x: usize, y: usize) -> Pixel {
        match *self {
            Self::Indexed(ram, palette) => look_up(palette, ram[y * WIDTH + x]),
            Self::Cells(ram, palette) => {
                let ice = cell_shown_at(x, y)
                    .map(|word| u32::from_le_bytes(ram.as_chunks().0[word]))
                    .filter(|&cell| Cell::ICE.is_set(cell));
                look_up(palette, ice.unwrap_or(0) as u8)
            }
            Self::Direct(page) => {
                let square = y / 2 * (WIDTH / 2) + x / 2;
                from_rgb565(u16::from_le_bytes(page.as_chunks().0[square]))
            }
        }
    }
}

fn look_up(palette: &Palette, index: u8) -> Pixel {
    let [blue, green, red, _] = palette[usize::from(index)].to_le_bytes();
    [blue, green, red]
}

/// Each channel's top bits repeat below it, as on the way to the DAC, so that white stays white.
fn from_rgb565(color: u16) -> Pixel {
    [(0, 5), (5, 6), (11, 5)].map(|(offset, bits): (u32, u32)| {
        let channel = ((color >> offset) as u8) << (u8::BITS - bits);
        channel | channel >> bits
    })
}

/// Microsoft's BITMAPFILEHEADER and BITMAPINFOHEADER.
fn write_header(header: &mut [u8]) {
    const RESERVED: usize = 0;
    const ONE_PLANE_OF_24_BITS: usize = 1 | 24 << 16;
    const UNCOMPRESSED: usize = 0;
    const NO_PALETTE: usize = 0;
    let words = [
        FILE_BYTES,
        RESERVED,
        HEADER_BYTES,
        INFO_HEADER_BYTES,
        WIDTH,
        HEIGHT,
        ONE_PLANE_OF_24_BITS,
        UNCOMPRESSED,
        PIXEL_BYTES,
        PIXELS_PER_METRE,
        PIXELS_PER_METRE,
        NO_PALETTE,
        NO_PALETTE,
    ];
    let (signature, fields) = header.split_at_mut(SIGNATURE.len());
    signature.copy_from_slice(&SIGNATURE);
    fields.copy_from_slice(words.map(|word| (word as u32).to_le_bytes()).as_flattened());
}
