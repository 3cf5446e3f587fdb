// Generated from fpga/registers/src/blocks/ps2.rs; described in docs/registers.md.

// Some of these numbers matter only to the firmware.
// verilator lint_off UNUSEDPARAM
package ps2_regs;

  localparam logic [15:0] REPORT = 16'h0000;
  localparam logic [15:0] SEND = 16'h0004;
  localparam logic [15:0] IRQ_ENABLE = 16'h0008;

  typedef struct packed {
    logic [2:0] kind;
    logic [7:0] data;
  } report_t;
  localparam logic [2:0] KIND_EMPTY = 3'd0;
  localparam logic [2:0] KIND_BYTE = 3'd1;
  localparam logic [2:0] KIND_DAMAGED = 3'd2;
  localparam logic [2:0] KIND_PAUSE = 3'd3;
  localparam logic [2:0] KIND_SENT = 3'd4;
  localparam logic [2:0] KIND_UNANSWERED = 3'd5;

  localparam QUEUE_DEPTH = 32;
  localparam PAUSE_US = 4000;

endpackage
// verilator lint_on UNUSEDPARAM
