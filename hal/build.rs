//! Links the example for QEMU's Versatile Express, whose RAM is not at 0.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg-examples=--defsym=_sdram_base=0x60000000");
    println!("cargo::rustc-link-arg-examples=--entry=machine_reset");
    println!("cargo::rustc-link-arg-examples=-Tlink.x");
}
