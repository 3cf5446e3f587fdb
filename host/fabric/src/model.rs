//! The Verilated design, behind a safe interface. `shim/shim.cpp` is the other side of it.

use std::array;
use std::cell::OnceCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::{self, NonNull};

use frazil_registers::video::RAM_BYTES;

use crate::Error;
use crate::axi::RequestBits;
use crate::lanes::{LANES, Lanes};

/// The input ports of `frazil_fabric`.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Inputs {
    pub requests: [RequestBits; 2],
    pub jump: u32,
    pub switches: u16,
    pub keys_n: u8,
    pub hps_reset_n: bool,
    pub ps2_clock: bool,
    pub ps2_data: bool,
}

/// The output ports of `frazil_fabric`.
#[derive(Default)]
#[repr(C)]
pub struct Outputs {
    pub responses: [u64; 2],
    pub hex_n: u64,
    pub identity: u32,
    pub vga: u32,
    pub irq: u32,
    pub leds: u16,
    pub ps2_clock_low: bool,
    pub ps2_data_low: bool,
    pub idle: bool,
    pub wants_tick: bool,
}

unsafe extern "C" {
    safe fn frazil_design_new() -> NonNull<c_void>;
    fn frazil_design_delete(design: NonNull<c_void>);
    fn frazil_design_clock(
        design: NonNull<c_void>,
        clock: u64,
        inputs: &Inputs,
        outputs: &mut Outputs,
    ) -> *const c_char;
    fn frazil_design_variable(
        design: NonNull<c_void>,
        scope: *const c_char,
        name: *const c_char,
        bytes: &mut usize,
    ) -> *mut u8;
    fn frazil_design_waveform(
        design: NonNull<c_void>,
        path: *const c_char,
        runs_every_clock: bool,
    ) -> bool;
}

/// One instance of the design, as it is when the FPGA has just been configured.
pub struct Model {
    design: NonNull<c_void>,
    lanes: OnceCell<Lanes>,
}

// SAFETY: the instance is owned by this value alone, and the shim selects its context on the
// calling thread in every call that depends on one.
unsafe impl Send for Model {}

impl Model {
    pub fn new() -> Self {
        Self {
            design: frazil_design_new(),
            lanes: OnceCell::new(),
        }
    }

    /// Runs one clock, whose number only dates waveforms and assertions.
    #[inline]
    pub fn clock(&mut self, now: u64, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), Error> {
        // SAFETY: the instance is alive, and the shim declares both structs with this layout.
        let failure = unsafe { frazil_design_clock(self.design, now, inputs, outputs) };
        if failure.is_null() {
            return Ok(());
        }
        // SAFETY: the shim returned a C string that lasts until its next call.
        let text = unsafe { CStr::from_ptr(failure) }.to_string_lossy();
        let first_line = text.lines().next().unwrap_or_default();
        let (_time, cause) = first_line
            .split_once("%Error: ")
            .unwrap_or(("", first_line));
        Err(Error::Assertion(cause.to_owned()))
    }

    /// The bytes of a variable in the instance at `path` below the top module.
    ///
    /// # Panics
    ///
    /// If `shim/visible.vlt` does not make that variable visible.
    pub fn variable(&self, path: &str, name: &CStr) -> &[u8] {
        // SAFETY: Verilator keeps the variable in that many initialised bytes for the life of the
        // instance, and nothing can change them while `self` is borrowed.
        unsafe { self.storage(path, name).as_ref() }
    }

    /// Where [`variable`](Self::variable) lies.
    pub fn storage(&self, path: &str, name: &CStr) -> NonNull<[u8]> {
        let scope = CString::new(format!("TOP.frazil_fabric.{path}")).expect("no NUL in a path");
        let mut bytes = 0;
        // SAFETY: the instance is alive, and both names are C strings.
        let start = unsafe {
            frazil_design_variable(self.design, scope.as_ptr(), name.as_ptr(), &mut bytes)
        };
        let start = NonNull::new(start);
        let start = start.unwrap_or_else(|| panic!("the RTL shows no {name:?} in {path}"));
        NonNull::slice_from_raw_parts(start, bytes)
    }

    #[inline]
    fn lanes(&self) -> &Lanes {
        self.lanes
            .get_or_init(|| Lanes::find(|path| self.storage(path, c"bytes")))
    }

    /// A copy of video RAM.
    pub fn video_ram(&self) -> Vec<u8> {
        let lanes = self.lanes();
        let mut ram = vec![0; RAM_BYTES];
        for (row, bytes) in ram.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            // SAFETY: as in `variable`.
            *bytes = array::from_fn(|lane| unsafe { lanes.byte(row * LANES + lane).read() });
        }
        ram
    }

    /// Puts `bytes` into video RAM without a clock.
    #[inline]
    pub fn store(&mut self, start: usize, bytes: &[u8]) {
        let lanes = self.lanes();
        for (offset, &byte) in (start..).zip(bytes) {
            // SAFETY: `self` is borrowed exclusively. The RTL reads the lanes only at a clock edge,
            // so Verilator holds nothing that was worked out from them.
            unsafe { lanes.byte(offset).write(byte) };
        }
    }

    pub fn start_waveform(&mut self, path: &Path, runs_every_clock: bool) -> io::Result<()> {
        let path = CString::new(path.as_os_str().as_bytes())?;
        // SAFETY: the instance is alive, and the path is a C string.
        if unsafe { frazil_design_waveform(self.design, path.as_ptr(), runs_every_clock) } {
            Ok(())
        } else {
            Err(io::Error::last_os_error())
        }
    }

    pub fn stop_waveform(&mut self) {
        // SAFETY: the instance is alive, and the shim accepts a null path.
        unsafe { frazil_design_waveform(self.design, ptr::null(), false) };
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        // SAFETY: the instance is alive until now, and is never used again.
        unsafe { frazil_design_delete(self.design) }
    }
}
