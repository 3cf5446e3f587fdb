//! A value for each block of the chip. Holding one is the right to drive that block.

use core::marker::PhantomData;

use crate::sync::Shared;

macro_rules! peripherals {
    ($($(#[doc = $doc:literal])+ $field:ident: $name:ident,)+) => {
        $(
            $(#[doc = $doc])+
            // The pointer keeps it on core 0, which alone takes interrupts.
            pub struct $name(PhantomData<*const ()>);
        )+

        /// Every block that has a driver.
        pub struct Peripherals {
            $($(#[doc = $doc])+ pub $field: $name,)+
        }

        impl Peripherals {
            /// Gives them all, the first time only.
            pub fn take() -> Option<Self> {
                static TAKEN: Shared<bool> = Shared::new(false);
                let was_taken = TAKEN.with(|taken| core::mem::replace(taken, true));
                (!was_taken).then(|| Self { $($field: $name(PhantomData),)+ })
            }
        }
    };
}

peripherals! {
    /// The second Cortex-A9.
    core1: Core1,
    /// The FPGA manager, and the bridges behind it.
    fpga: Fpga,
    /// The three banks of general-purpose pins.
    gpio: Gpio,
    /// The first I2C controller.
    i2c0: I2c0,
    /// The second I2C controller.
    i2c1: I2c1,
    /// Core 0's performance monitor.
    monitor: Monitor,
    /// Core 0's private timer.
    private_timer: PrivateTimer,
    /// Restarts, and their causes.
    resets: Resets,
    /// The SD/MMC controller.
    sdmmc: Sdmmc,
    /// The first UART.
    uart0: Uart0,
    /// The first watchdog.
    watchdog0: Watchdog0,
}
