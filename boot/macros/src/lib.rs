//! The `entry` attribute, which `frazil-boot` exports.

use proc_macro::{TokenStream, TokenTree};

/// Marks the `fn() -> !` at which the program starts: on core 0, with caches and interrupts on.
#[proc_macro_attribute]
pub fn entry(_arguments: TokenStream, mut function: TokenStream) -> TokenStream {
    let is_keyword = |token: &TokenTree| token.to_string() == "fn";
    let mut from_keyword = (function.clone().into_iter()).skip_while(|token| !is_keyword(token));
    // Going through a pointer has the compiler check the signature.
    let glue = match from_keyword.nth(1) {
        Some(name) => format!(
            "const _: () = {{
                #[unsafe(no_mangle)]
                fn frazil_entry() -> ! {{ let entry: fn() -> ! = {name}; entry() }}
            }};"
        ),
        None => r#"compile_error!("`entry` goes on a function");"#.to_owned(),
    };
    function.extend(glue.parse::<TokenStream>());
    function
}
