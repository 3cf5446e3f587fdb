// Generated from fpga/registers/src/blocks/video.rs; described in docs/registers.md.

// Some of these numbers matter only to the firmware.
// verilator lint_off UNUSEDPARAM
package video_regs;

  localparam logic [15:0] DISPLAY = 16'h0000;
  localparam logic [15:0] OVERLAYS = 16'h0004;
  localparam logic [15:0] CURSOR = 16'h0008;
  localparam logic [15:0] PAGE = 16'h000c;
  localparam logic [15:0] STATUS = 16'h0010;
  localparam logic [15:0] FRAMES = 16'h0014;
  localparam logic [15:0] IRQ_ENABLE = 16'h0018;
  localparam logic [15:0] IRQ_PENDING = 16'h001c;
  localparam logic [15:0] PALETTE = 16'h0400;
  localparam PALETTE_WORDS = 256;
  localparam logic [15:0] TEXT = 16'h4000;
  localparam TEXT_WORDS = 2400;

  typedef struct packed {
    logic [1:0] mode;
  } display_t;
  localparam logic [1:0] MODE_INDEXED = 2'd0;
  localparam logic [1:0] MODE_CELLS = 2'd1;
  localparam logic [1:0] MODE_DIRECT = 2'd2;

  typedef struct packed {
    logic cursor;
    logic text;
  } overlays_t;

  typedef struct packed {
    logic [8:0] y;
    logic [9:0] x;
  } position_t;

  typedef struct packed {
    logic page;
    logic blanking;
    logic [9:0] line;
  } status_t;

  typedef struct packed {
    logic [7:0] red;
    logic [7:0] green;
    logic [7:0] blue;
  } color_t;

  typedef struct packed {
    logic [2:0] ink;
    logic [6:0] code;
  } character_t;
  localparam logic [2:0] INK_WHITE = 3'd0;
  localparam logic [2:0] INK_GREY = 3'd1;
  localparam logic [2:0] INK_ICE = 3'd2;
  localparam logic [2:0] INK_BLUE = 3'd3;
  localparam logic [2:0] INK_GREEN = 3'd4;
  localparam logic [2:0] INK_YELLOW = 3'd5;
  localparam logic [2:0] INK_ORANGE = 3'd6;
  localparam logic [2:0] INK_RED = 3'd7;

  typedef struct packed {
    logic ice;
    logic [23:0] value;
  } cell_t;

  localparam WIDTH = 640;
  localparam HEIGHT = 480;
  localparam LINE_CLOCKS = 1600;
  localparam FRAME_LINES = 525;
  localparam RAM_BYTES = 307200;
  localparam PAGE_BYTES = 153600;
  localparam CELL_PITCH = 2365;
  localparam CELL_ORIGIN = 100575;
  localparam PALETTE_COLORS = 256;
  localparam TEXT_COLUMNS = 80;
  localparam TEXT_ROWS = 30;
  localparam GLYPH_ALPHA = 1;
  localparam GLYPH_BETA = 2;
  localparam GLYPH_GAMMA = 3;
  localparam GLYPH_DEGREE = 4;
  localparam GLYPH_DOT = 5;
  localparam GLYPH_LEFT = 6;
  localparam GLYPH_RIGHT = 7;
  localparam GLYPH_FULL = 8;
  localparam GLYPH_EMPTY = 9;
  localparam GLYPH_MICRO = 10;
  localparam GLYPH_UP = 11;
  localparam GLYPH_DOWN = 12;
  localparam GLYPH_ACROSS = 13;
  localparam GLYPH_UPRIGHT = 14;
  localparam GLYPH_TOP_LEFT = 15;
  localparam GLYPH_TOP_RIGHT = 16;
  localparam GLYPH_BOTTOM_LEFT = 17;
  localparam GLYPH_BOTTOM_RIGHT = 18;

endpackage
// verilator lint_on UNUSEDPARAM
