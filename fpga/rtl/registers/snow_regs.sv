// Generated from fpga/registers/src/blocks/snow.rs; described in docs/registers.md.

// Some of these numbers matter only to the firmware.
// verilator lint_off UNUSEDPARAM
package snow_regs;

  localparam logic [15:0] COMMAND = 16'h0000;
  localparam logic [15:0] STATUS = 16'h0004;
  localparam logic [15:0] IRQ_ENABLE = 16'h0008;
  localparam logic [15:0] IRQ_PENDING = 16'h000c;
  localparam logic [15:0] K = 16'h0010;
  localparam logic [15:0] BETA = 16'h0014;
  localparam logic [15:0] GAMMA = 16'h0018;
  localparam logic [15:0] RADIUS_SQUARED = 16'h001c;
  localparam logic [15:0] DIFFERENCE = 16'h0020;
  localparam logic [15:0] CLOCKS = 16'h0024;

  typedef struct packed {
    logic [15:0] height;
    logic [1:0] pass;
    logic [7:0] ink;
  } command_t;
  localparam logic [1:0] PASS_STEP = 2'd0;
  localparam logic [1:0] PASS_SHIFT = 2'd1;
  localparam logic [1:0] PASS_FILL = 2'd2;

  typedef struct packed {
    logic busy;
    logic border;
    logic [16:0] frozen;
  } status_t;

  localparam COLUMNS = 320;
  localparam ROWS = 240;

endpackage
// verilator lint_on UNUSEDPARAM
