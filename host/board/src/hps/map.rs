//! Every peripheral, and how it is wired (Cyclone V HPS manual, "HPS Peripheral Region Address
//! Map", "GIC Interrupt Map" and the reset manager's `permodrst`).

use super::clock_manager::ClockManager;
use super::fpga_manager::{DATA_PORT, FpgaManager};
use super::gic::Gic;
use super::global_timer::GlobalTimer;
use super::gpio::Gpio;
use super::i2c::I2c;
use super::interconnect::Interconnect;
use super::l2_cache::L2Cache;
use super::peripheral::Peripheral;
use super::private_timer::{PrivateTimers, PrivateWatchdogs};
use super::reset_manager::ResetManager;
use super::scan_manager::ScanManager;
use super::scu::Scu;
use super::sdmmc::Sdmmc;
use super::sdram_controller::SdramController;
use super::system_manager::SystemManager;
use super::timer::Timer;
use super::uart::Uart;
use super::watchdog::Watchdog;
use super::wiring::{Wiring, at};
use crate::config::Config;
use crate::time::{Cycles, L4_TICK, NEVER, OSCILLATOR_TICK};

/// The Cortex-A9's private peripherals start here.
pub(crate) const MPCORE_BASE: u32 = 0xFFFE_C000;
pub(crate) const UART_INTERRUPT: usize = 194;
pub(crate) const FIRST_FPGA_INTERRUPT: usize = 72;

pub(super) type Model = fn(&mut Hps) -> &mut dyn Peripheral;

/// Makes [`Hps`] and [`BLOCKS`] from lines of `field: Type = value, wiring;`.
macro_rules! peripherals {
    ($config:ident => $($field:ident: $type:ty = $value:expr, $wiring:expr;)*) => {
        pub(crate) struct Hps {
            $(pub $field: $type,)*
            /// Each block's next event, and the earliest of them.
            pub(super) events: [Cycles; BLOCKS.len()],
            pub(super) next_event: Cycles,
        }

        impl Hps {
            pub fn new($config: &Config) -> Self {
                Self { $($field: $value,)* events: [NEVER; _], next_event: NEVER }
            }
        }

        pub(super) const BLOCKS: &[(Wiring, Model)] = &[$(($wiring, |hps| &mut hps.$field)),*];
    };
}

fn new<T: Default>() -> T {
    T::default()
}

// The busiest come first, since an access searches the list.
peripherals! { config =>
    global_timer: GlobalTimer = new(), at(0xFFFE_C200, "global timer").windows(&[(0, 0x100)]).interrupt(27);
    gic: Gic = new(), at(0xFFFE_C100, "interrupt controller").windows(&[(0, 0x100), (0xF00, 0x1000)]);
    sdmmc: Sdmmc = new(), at(0xFF70_4000, "SD/MMC controller").interrupt(171).reset_bit(22);
    uart: Uart = new(), at(0xFFC0_2000, "UART0").interrupt(UART_INTERRUPT).reset_bit(16);
    fpga_manager: FpgaManager = FpgaManager::new(config.fpga, config.msel), at(0xFF70_6000, "FPGA manager").windows(&[(0, 0x1000), (DATA_PORT, 0x1000)]).interrupt(207);
    watchdog0: Watchdog = new(), at(0xFFD0_2000, "watchdog 0").interrupt(203).reset_bit(6);
    watchdog1: Watchdog = new(), at(0xFFD0_3000, "watchdog 1").interrupt(204).reset_bit(7);
    osc1_timer0: Timer = Timer::new(OSCILLATOR_TICK), at(0xFFD0_0000, "OSC1 timer 0").interrupt(201).reset_bit(8);
    osc1_timer1: Timer = Timer::new(OSCILLATOR_TICK), at(0xFFD0_1000, "OSC1 timer 1").interrupt(202).reset_bit(9);
    sp_timer0: Timer = Timer::new(L4_TICK), at(0xFFC0_8000, "SP timer 0").interrupt(199).reset_bit(10);
    sp_timer1: Timer = Timer::new(L4_TICK), at(0xFFC0_9000, "SP timer 1").interrupt(200).reset_bit(11);
    i2c0: I2c = new(), at(0xFFC0_4000, "I2C0").interrupt(190).reset_bit(12);
    i2c1: I2c = new(), at(0xFFC0_5000, "I2C1").interrupt(191).reset_bit(13);
    private_timers: PrivateTimers = new(), at(0xFFFE_C600, "private timer").windows(&[(0, 0x20)]).interrupt(29);
    private_watchdogs: PrivateWatchdogs = new(), at(0xFFFE_C620, "private watchdog").windows(&[(0, 0xE0)]).interrupt(30);
    gpio0: Gpio = new(), at(0xFF70_8000, "GPIO0").interrupt(196).reset_bit(25).pins();
    gpio1: Gpio = new(), at(0xFF70_9000, "GPIO1").interrupt(197).reset_bit(26).pins();
    gpio2: Gpio = new(), at(0xFF70_A000, "GPIO2").interrupt(198).reset_bit(27).pins();
    scu: Scu = new(), at(0xFFFE_C000, "snoop control unit").windows(&[(0, 0x100)]);
    l2_cache: L2Cache = new(), at(0xFFFE_F000, "L2 cache controller");
    interconnect: Interconnect = new(), at(0xFF80_0000, "L3 interconnect").windows(&[(0, 0x8_0000)]);
    clock_manager: ClockManager = new(), at(0xFFD0_4000, "clock manager");
    reset_manager: ResetManager = new(), at(0xFFD0_5000, "reset manager").pins();
    system_manager: SystemManager = new(), at(0xFFD0_8000, "system manager").pins();
    scan_manager: ScanManager = new(), at(0xFFF0_2000, "scan manager");
    sdram_controller: SdramController = new(), at(0xFFC2_5000, "SDRAM controller").reset_bit(29);
}
