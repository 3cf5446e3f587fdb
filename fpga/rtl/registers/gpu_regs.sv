// Generated from fpga/registers/src/blocks/gpu.rs; described in docs/registers.md.

// Some of these numbers matter only to the firmware.
// verilator lint_off UNUSEDPARAM
package gpu_regs;

  localparam logic [15:0] SUBMITTED = 16'h0000;
  localparam logic [15:0] COMPLETED = 16'h0004;
  localparam logic [15:0] WAKE = 16'h0008;
  localparam logic [15:0] QUEUE = 16'h0800;
  localparam QUEUE_WORDS = 512;

  typedef struct packed {
    logic enable;
    logic [7:0] backlog;
  } wake_t;

  typedef struct packed {
    logic [7:0] color;
    logic [11:0] y;
    logic [11:0] x;
  } first_t;

  typedef struct packed {
    logic [2:0] shape;
    logic [11:0] y;
    logic [11:0] x;
  } second_t;
  localparam logic [2:0] SHAPE_POINT = 3'd1;
  localparam logic [2:0] SHAPE_RECTANGLE = 3'd2;
  localparam logic [2:0] SHAPE_LINE = 3'd3;
  localparam logic [2:0] SHAPE_DISC = 3'd4;
  localparam logic [2:0] SHAPE_CLEAR = 3'd5;

  localparam QUEUE_COMMANDS = 256;
  localparam COORDINATE_MIN = -2048;
  localparam COORDINATE_MAX = 2047;

endpackage
// verilator lint_on UNUSEDPARAM
