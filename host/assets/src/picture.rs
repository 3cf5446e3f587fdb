//! Reads pictures, and samples them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use frazil_models::ocean::Rgb;
use glam::Vec2;
use image::codecs::hdr::HdrDecoder;
use image::error::{LimitError, LimitErrorKind};
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, Limits,
    RgbImage, imageops,
};

/// Room for a panorama of 8192 by 4096 in floating point.
const MAX_DECODED_MIB: u64 = 1024;
const DAMAGED: &str = "the picture is damaged";
const DDS_KINDS: &str =
    "DDS is read only as one picture in DXT1, DXT3 or DXT5, with sides that divide by 4";
const TIFF_KINDS: &str = "TIFF is read only in grey, RGB or CMYK, with no palette, and plain or with LZW, Deflate, PackBits or JPEG compression";
const DISPLAY_GAMMA: f32 = 2.2;

/// Decodes a picture of any format, whatever its name says, upright and in a monitor's colours.
pub fn open(path: &Path) -> Result<RgbImage> {
    let mut file = BufReader::new(File::open(path)?);
    let start = file.fill_buf()?;
    let format = match start {
        // Radiance lets any program's name follow, and the decoder knows only one.
        [b'#', b'?', ..] => Ok(ImageFormat::Hdr),
        _ => image::guess_format(start).or_else(|_| ImageFormat::from_path(path)),
    };
    let format = format
        .ok()
        .context("it is in no picture format that is read; save it as PNG or JPEG")?;
    let is_jpeg = format == ImageFormat::Jpeg;
    ensure!(
        format != ImageFormat::Dds || !is_cube_map(start),
        "it is a cube map, and {DDS_KINDS}; save its faces as six PNG files in a folder"
    );
    let mut picture = match decode(file, format) {
        Err(ImageError::Limits(_)) => {
            bail!("decoded, it would pass the limit of {MAX_DECODED_MIB} MiB; scale it down")
        }
        Err(ImageError::Unsupported(_) | ImageError::Parameter(_))
            if format == ImageFormat::Dds =>
        {
            bail!("{DDS_KINDS}; save it as PNG or JPEG")
        }
        Err(ImageError::Unsupported(cause)) => match format {
            ImageFormat::Tiff => bail!("{TIFF_KINDS}; save it as PNG or JPEG"),
            _ => bail!("{cause}; save it as PNG or JPEG"),
        },
        // The error's own text repeats its sources.
        decoded => (decoded.map_err(|cause| anyhow!("{cause}"))).context(DAMAGED)?,
    };
    ensure!(
        picture.width().min(picture.height()) > 0,
        "the picture is empty"
    );
    if is_jpeg && is_cut_short(&fs::read(path)?) {
        return Err(anyhow!("it is cut short").context(DAMAGED));
    }

    // Floating-point formats hold linear light.
    let light: &mut [f32] = match &mut picture {
        DynamicImage::ImageRgb32F(pixels) => pixels,
        DynamicImage::ImageRgba32F(pixels) => pixels,
        _ => &mut [],
    };
    for channel in light {
        *channel = channel.max(0.0).powf(1.0 / DISPLAY_GAMMA);
    }
    Ok(picture.into_rgb8())
}

fn decode(file: BufReader<File>, format: ImageFormat) -> ImageResult<DynamicImage> {
    const RGB_BYTES: u64 = 3;
    let most = MAX_DECODED_MIB << 20;
    let mut decoder: Box<dyn ImageDecoder> = if format == ImageFormat::Hdr {
        Box::new(HdrDecoder::new_nonstrict(file)?)
    } else {
        let mut reader = ImageReader::with_format(file, format);
        let mut limits = Limits::default();
        limits.max_alloc = Some(most);
        reader.limits(limits);
        Box::new(reader.into_decoder()?)
    };
    // A grey picture ends up in RGB too.
    let (width, height) = decoder.dimensions();
    let in_rgb = (u64::from(width) * RGB_BYTES).saturating_mul(height.into());
    if decoder.total_bytes().max(in_rgb) > most {
        let kind = LimitErrorKind::InsufficientMemory;
        return Err(ImageError::Limits(LimitError::from_kind(kind)));
    }
    // Viewers show a picture whose EXIF data is damaged as it is stored.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// The decoder would take the first face of such a DDS file for all of it.
fn is_cube_map(dds: &[u8]) -> bool {
    // DDSCAPS2_CUBEMAP is bit 9 of the word at offset 112.
    dds.get(113).is_some_and(|flags| flags & 2 != 0)
}

/// The decoder would fill the rest of such a JPEG file with grey.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    // The application segments at the start may hold a thumbnail, with an end of its own.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xFF, 0xE0..=0xEF, high, low, ..] = *rest {
        let length = usize::from(u16::from_be_bytes([high, low]));
        rest = rest.get(2 + length..).unwrap_or_default();
    }
    !rest.windows(2).any(|marker| marker == END_OF_IMAGE)
}

/// Averages `picture` down to at most this size, so that sampling it skips no pixel.
pub fn shrink(picture: &RgbImage, width: u32, height: u32) -> RgbImage {
    let (width, height) = (
        width.clamp(1, picture.width()),
        height.clamp(1, picture.height()),
    );
    imageops::thumbnail(picture, width, height)
}

/// The blended colour at a point, from (0, 0) at the top left to (1, 1) at the bottom right.
pub fn blend(picture: &RgbImage, point: Vec2) -> Rgb {
    let point = point.clamp(Vec2::ZERO, Vec2::ONE);
    imageops::sample_bilinear(picture, point.x, point.y).map_or(0, |pixel| pack(pixel.0))
}

/// The colour with these amounts of red, green and blue, and no glare.
pub fn pack([red, green, blue]: [u8; 3]) -> Rgb {
    u32::from_be_bytes([0, red, green, blue])
}

/// How much two colours differ, over all their channels.
pub fn distance(first: [u8; 3], second: [u8; 3]) -> u32 {
    (first.into_iter().zip(second))
        .map(|(a, b)| u32::from(a.abs_diff(b)))
        .sum()
}
