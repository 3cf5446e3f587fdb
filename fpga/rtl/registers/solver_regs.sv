// Generated from fpga/registers/src/blocks/solver.rs; described in docs/registers.md.

// Some of these numbers matter only to the firmware.
// verilator lint_off UNUSEDPARAM
package solver_regs;

  localparam logic [15:0] COMMAND = 16'h0000;
  localparam logic [15:0] STATUS = 16'h0004;
  localparam logic [15:0] IRQ_ENABLE = 16'h0008;
  localparam logic [15:0] STYLE = 16'h000c;
  localparam logic [15:0] HEAD = 16'h0010;
  localparam logic [15:0] GENERATOR = 16'h0014;
  localparam GENERATOR_WORDS = 2;
  localparam logic [15:0] DRAG = 16'h001c;
  localparam logic [15:0] ACCELERATION = 16'h0020;
  localparam ACCELERATION_WORDS = 2;
  localparam logic [15:0] ORIGIN = 16'h0028;
  localparam ORIGIN_WORDS = 2;
  localparam logic [15:0] LINE = 16'h0030;
  localparam LINE_WORDS = 2;
  localparam logic [15:0] VELOCITY = 16'h0038;
  localparam VELOCITY_WORDS = 2;
  localparam logic [15:0] FAN = 16'h0040;
  localparam FAN_WORDS = 2;
  localparam logic [15:0] RANDOM = 16'h0048;
  localparam RANDOM_WORDS = 2;
  localparam logic [15:0] SLOT = 16'h0050;
  localparam logic [15:0] SLOT_POSITION = 16'h0054;
  localparam SLOT_POSITION_WORDS = 2;
  localparam logic [15:0] SLOT_VELOCITY = 16'h005c;
  localparam SLOT_VELOCITY_WORDS = 2;
  localparam logic [15:0] CLOCKS = 16'h0064;
  localparam logic [15:0] SLOT_TINT = 16'h0068;
  localparam logic [15:0] BOUNCE = 16'h006c;
  localparam logic [15:0] TARGETS = 16'h0100;
  localparam TARGETS_WORDS = 32;
  localparam logic [15:0] HITS = 16'h0180;
  localparam HITS_WORDS = 32;
  localparam logic [15:0] BACKDROP = 16'h0800;
  localparam BACKDROP_WORDS = 480;

  typedef struct packed {
    logic [2:0] tint;
    logic [1:0] action;
    logic round;
    logic step;
    logic [12:0] count;
  } command_t;
  localparam logic [1:0] ACTION_PASS = 2'd1;
  localparam logic [1:0] ACTION_CLEAR = 2'd2;
  localparam logic [1:0] ACTION_STORE = 2'd3;

  typedef struct packed {
    logic busy;
    logic [12:0] alive;
  } status_t;

  typedef struct packed {
    logic [1:0] tint_bank;
    logic [1:0] brush;
    logic [2:0] hue_shift;
  } style_t;
  localparam logic [1:0] BRUSH_PLAIN = 2'd0;
  localparam logic [1:0] BRUSH_TRACE = 2'd1;
  localparam logic [1:0] BRUSH_OVERLAY = 2'd2;
  localparam logic [1:0] BRUSH_BACKDROP = 2'd3;

  typedef struct packed {
    logic armed;
    logic [3:0] row;
    logic [4:0] column;
  } target_t;

  localparam SLOT_COUNT = 4096;
  localparam TARGET_COUNT = 32;
  localparam CEILING = 65536;
  localparam TINTS = 8;
  localparam HUES = 64;
  localparam SCENERY_COLORS = 32;
  localparam FOREGROUND_COLORS = 48;
  localparam TRAIL_COLORS = 64;
  localparam TINT_COLORS = 128;
  localparam HEAD_COLORS = 192;
  localparam OVERLAY_BIT = 128;

endpackage
// verilator lint_on UNUSEDPARAM
