//! Where replies go.

use core::fmt;

/// A place for text, to which `write!` and `writeln!` cannot fail.
pub trait Output {
    /// Takes text in which lines end with `\n`.
    fn put(&mut self, text: &str);

    /// What `write!` calls.
    fn write_fmt(&mut self, text: fmt::Arguments) {
        struct Adapter<'a, T: ?Sized>(&'a mut T);

        impl<T: Output + ?Sized> fmt::Write for Adapter<'_, T> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.put(text);
                Ok(())
            }
        }

        // Only a `Display` implementation could fail, and none of ours does.
        let _ = fmt::write(&mut Adapter(self), text);
    }
}

/// Takes replies that nobody is waiting for.
pub struct Discard;

impl Output for Discard {
    fn put(&mut self, _: &str) {}
}

#[cfg(test)]
impl Output for String {
    fn put(&mut self, text: &str) {
        self.push_str(text);
    }
}
