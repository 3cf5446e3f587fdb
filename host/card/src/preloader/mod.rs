//! U-Boot's SPL, which sets up clocks, pins and DDR and then starts the kernel.

mod source;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use frazil_toolchain::cache_dir;
use object::{Object, ObjectSymbol};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

const CONFIG: &str = include_str!("../../../../u-boot/frazil.config");
const DEVICE_TREE: &str = include_str!("../../../../u-boot/frazil.dtsi");
const RESET_CODE: &str = include_str!("../../../../u-boot/frazil.S");
const BOARD_FOLDER: &str = "board/terasic/de1-soc";
const STOCK_CONFIG: &str = "configs/socfpga_de1_soc_defconfig";
/// The release's date, 9 January 2023, which stands in for the time of the build.
const SOURCE_DATE_EPOCH: &str = "1673222400";
const CROSS_COMPILE: &str = "arm-none-eabi-";

const CODE_FILE: &str = "u-boot-spl.sfp";
const ELF_FILE: &str = "u-boot-spl";
const PROPER_FILE: &str = "u-boot.img";
const CALIBRATION_SYMBOL: &str = "sdram_calibration_full";

/// One copy of the SPL.
pub struct Preloader {
    /// The bytes for the boot ROM, with its header and CRC.
    pub code: Vec<u8>,
    /// Where DDR calibration starts. It needs real DDR, so an emulator returns from it at once.
    pub calibration_address: u32,
}

impl Preloader {
    /// The Debian packages that the first [`Preloader::obtain`] needs.
    pub const PACKAGES: &[&str] = &[
        "bc",
        "bison",
        "build-essential",
        "bzip2",
        "curl",
        "flex",
        "gcc-arm-none-eabi",
        "libssl-dev",
        "xz-utils",
    ];

    /// Takes the preloader that was [shipped](Self::ship) with this program, or else the one in the
    /// user's cache, where it is built the first time.
    pub fn obtain() -> Result<Self> {
        let built = match env::current_exe().map(|program| beside(&program)) {
            Ok(shipped) if shipped.is_dir() => shipped,
            _ => built_folder()?,
        };
        Self::read(&built).with_context(|| format!("{} is damaged; delete it", built.display()))
    }

    /// Puts the preloader where `program` finds it, so that it needs no compiler to make a card.
    pub fn ship(program: &Path) -> Result<()> {
        let (built, shipped) = (built_folder()?, beside(program));
        fs::create_dir(&shipped)?;
        fs::copy(built.join(CODE_FILE), shipped.join(CODE_FILE))?;
        // Its debugging information names the folder in which it was built.
        let (shell, strip) = (Shell::new()?, format!("{CROSS_COMPILE}strip"));
        let (from, to) = (built.join(ELF_FILE), shipped.join(ELF_FILE));
        run(cmd!(shell, "{strip} --strip-debug -o {to} {from}"))
    }

    /// U-Boot proper from the same build, as a uImage. Its drivers judge the virtual board.
    pub fn u_boot_proper() -> Result<Vec<u8>> {
        let built = built_folder()?;
        Ok(fs::read(built.join(PROPER_FILE))?)
    }

    /// Changes whenever the release or our configuration of it does.
    pub(crate) fn recipe() -> [u8; 4] {
        let inputs = [
            SOURCE_DATE_EPOCH,
            STOCK_CONFIG,
            CONFIG,
            DEVICE_TREE,
            RESET_CODE,
        ];
        let digest = Sha256::digest(inputs.join("\0"));
        std::array::from_fn(|index| digest[index])
    }

    /// The archive of U-Boot's source from which it is built.
    pub fn source() -> Result<PathBuf> {
        source::fetch(&cache()?)
    }

    fn read(folder: &Path) -> Result<Self> {
        let elf = fs::read(folder.join(ELF_FILE))?;
        let elf = object::read::elf::ElfFile32::<object::LittleEndian>::parse(&*elf)?;
        let routine = elf
            .symbol_by_name(CALIBRATION_SYMBOL)
            .with_context(|| format!("it has no {CALIBRATION_SYMBOL}"))?;
        let thumb_bit = 1;
        Ok(Self {
            code: fs::read(folder.join(CODE_FILE))?,
            calibration_address: u32::try_from(routine.address())? & !thumb_bit,
        })
    }
}

/// It holds the recipe, so that no program takes another version's preloader.
fn folder_name() -> String {
    let recipe = u32::from_be_bytes(Preloader::recipe());
    format!("spl-{}-{recipe:08x}", source::VERSION)
}

fn beside(program: &Path) -> PathBuf {
    program.with_file_name(folder_name())
}

/// The folder in the cache that holds the products of U-Boot's build.
fn built_folder() -> Result<PathBuf> {
    let cache = cache()?;
    // Tests ask from many threads and processes at once; one builds and the rest wait.
    let lock = File::create(cache.join("lock"))?;
    lock.lock()?;

    let built = cache.join(folder_name());
    if !built.is_dir() {
        let needs = Preloader::PACKAGES.join(", ");
        build(&cache, &built)
            .with_context(|| format!("cannot build the preloader, which needs {needs}"))?;
    }
    Ok(built)
}

fn cache() -> Result<PathBuf> {
    let cache = cache_dir()?.join("u-boot");
    fs::create_dir_all(&cache)?;
    Ok(cache)
}

fn build(cache: &Path, destination: &Path) -> Result<()> {
    eprintln!(
        "Building U-Boot {}, once; this takes about a minute.",
        source::VERSION
    );
    let shell = Shell::new()?;
    let archive = source::fetch(cache)?;
    let scratch = tempfile::tempdir_in(cache)?;
    shell.change_dir(scratch.path());
    run(cmd!(shell, "tar -xf {archive} --strip-components=1"))?;

    let config = shell.read_file(STOCK_CONFIG)? + CONFIG;
    shell.write_file("configs/frazil_defconfig", config)?;
    shell.write_file("arch/arm/dts/frazil.dtsi", DEVICE_TREE)?;
    let makefile = format!("{BOARD_FOLDER}/Makefile");
    let objects = shell.read_file(&makefile)? + "obj-$(CONFIG_SPL_BUILD) += frazil.o\n";
    shell.write_file(makefile, objects)?;
    shell.write_file(format!("{BOARD_FOLDER}/frazil.S"), RESET_CODE)?;

    let jobs = thread::available_parallelism()?.to_string();
    let code = format!("spl/{CODE_FILE}");
    for goal in ["frazil_defconfig", &code, PROPER_FILE] {
        run(cmd!(shell, "make -s -j{jobs} {goal}")
            .arg(format!("CROSS_COMPILE={CROSS_COMPILE}"))
            .env("SOURCE_DATE_EPOCH", SOURCE_DATE_EPOCH)
            .env_remove("MAKEFLAGS"))?;
    }

    // The folder appears complete or not at all.
    let results = shell.create_dir("results")?;
    for product in [&code, &format!("spl/{ELF_FILE}"), PROPER_FILE] {
        shell.copy_file(product, &results)?;
    }
    Ok(fs::rename(results, destination)?)
}

/// Runs a command, showing what it printed only if it fails.
fn run(command: xshell::Cmd) -> Result<()> {
    let text = command.to_string();
    let output = command.ignore_status().output()?;
    ensure!(
        output.status.success(),
        "`{text}` failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}
