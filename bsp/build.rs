//! Names the runtime's linker script, for the examples.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg-examples=-Tlink.x");
}
