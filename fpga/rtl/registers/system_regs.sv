// Generated from fpga/registers/src/blocks/system.rs; described in docs/registers.md.

// Some of these numbers matter only to the firmware.
// verilator lint_off UNUSEDPARAM
package system_regs;

  localparam logic [15:0] IDENTITY = 16'h0000;
  localparam logic [15:0] SCRATCH = 16'h0004;
  localparam logic [15:0] IRQ_LINES = 16'h0008;
  localparam logic [15:0] IRQ_FORCE = 16'h000c;
  localparam logic [15:0] DIGEST = 16'h0010;

  typedef struct packed {
    logic [23:0] signature;
    logic [7:0] version;
  } identity_t;

  localparam SIGNATURE = 4608602;
  localparam VERSION = 1;
  localparam IDENTITY_WORD = 1179802113;
  localparam CLOCK_HZ = 50000000;
  localparam TICK_CLOCKS = 500;
  localparam IRQ_COUNT = 6;

endpackage
// verilator lint_on UNUSEDPARAM
