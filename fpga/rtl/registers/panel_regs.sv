// Generated from fpga/registers/src/blocks/panel.rs; described in docs/registers.md.

// Some of these numbers matter only to the firmware.
// verilator lint_off UNUSEDPARAM
package panel_regs;

  localparam logic [15:0] CONTROLS = 16'h0000;
  localparam logic [15:0] CHANGE = 16'h0004;
  localparam logic [15:0] IRQ_ENABLE = 16'h0008;
  localparam logic [15:0] LEDS = 16'h000c;
  localparam logic [15:0] HEX = 16'h0020;
  localparam HEX_WORDS = 6;

  typedef struct packed {
    logic [3:0] keys;
    logic [9:0] switches;
  } controls_t;

  typedef struct packed {
    logic valid;
    logic on;
    logic [3:0] control;
  } change_t;

  localparam SWITCH_COUNT = 10;
  localparam KEY_COUNT = 4;
  localparam DIGITS = 6;
  localparam QUEUE_DEPTH = 32;
  localparam DEBOUNCE_US = 5000;

endpackage
// verilator lint_on UNUSEDPARAM
