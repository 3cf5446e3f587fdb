// Draws or erases a particle a clock: reads its pixel, then writes it two enabled clocks later.
//
// A brush takes from what it reads only the scenery that it must leave undamaged, which the solver
// then never changes. So it does not matter that a read may miss the writes just before it.
module solver_painter (
    input  logic                clk_i,
    input  logic                rst_i,
    input  logic                enable_i,  // never without the port being ready
    input  solver_regs::style_t style_i,
    input  logic                backdrop_write_i,
    input  logic [8:0]          backdrop_row_i,
    input  logic [4:0]          backdrop_color_i,
    input  logic                paint_i,
    input  logic                erase_i,
    input  logic [9:0]          x_i,
    input  logic [8:0]          y_i,       // from the bottom
    input  solver_pkg::slot_t   slot_i,
    input  solver_pkg::tint_t   tint_i,
    output pixel_pkg::read_t    pixel_read_o,
    input  logic [7:0]          pixel_i,
    output pixel_pkg::write_t   pixel_write_o,
    output logic                busy_o
);

  localparam logic [7:0] OVERLAY_BIT = 8'(solver_regs::OVERLAY_BIT);
  localparam logic [7:0] SCENERY_COLORS = 8'(solver_regs::SCENERY_COLORS);
  localparam logic [7:0] FOREGROUND_COLORS = 8'(solver_regs::FOREGROUND_COLORS);

  typedef struct packed {
    logic       valid;
    logic       erase;
    logic [9:0] x;
    logic [8:0] y;
    logic [5:0] hue;
    logic [2:0] tint;
  } stroke_t;

  stroke_t reading_q, mixing_q;

  logic [4:0] backdrop;
  simple_ram #(
      .WIDTH(5),
      .DEPTH(512)
  ) u_backdrop (
      .clk_i,
      .write_i        (backdrop_write_i),
      .write_address_i(backdrop_row_i),
      .write_data_i   (backdrop_color_i),
      .read_i         (enable_i && reading_q.valid),
      .read_address_i (reading_q.y),
      .read_data_o    (backdrop)
  );

  logic has_backdrop, is_tracing, on_scenery;
  logic [7:0] mixed;
  assign has_backdrop = style_i.brush == solver_regs::BRUSH_BACKDROP;
  assign is_tracing = style_i.brush == solver_regs::BRUSH_TRACE;
  assign on_scenery = (has_backdrop && pixel_i[6:5] == SCENERY_COLORS[6:5]) ||
      (is_tracing && pixel_i[6:4] == FOREGROUND_COLORS[6:4]);
  always_comb begin
    if (style_i.brush == solver_regs::BRUSH_OVERLAY || on_scenery) begin
      mixed = mixing_q.erase ? pixel_i & ~OVERLAY_BIT : pixel_i | OVERLAY_BIT;
    end else if (!mixing_q.erase) begin
      mixed = 8'(solver_regs::HEAD_COLORS) | 8'(mixing_q.hue);
    end else if (!is_tracing) begin
      mixed = has_backdrop ? 8'(backdrop) : 8'd0;
    end else if (style_i.tint_bank == '0) begin
      mixed = 8'(solver_regs::TRAIL_COLORS) | 8'(mixing_q.hue);
    end else begin
      mixed = 8'(solver_regs::TINT_COLORS) | {3'd0, style_i.tint_bank, mixing_q.tint};
    end
  end

  assign pixel_read_o = '{valid: reading_q.valid, x: reading_q.x, y: reading_q.y};
  assign busy_o = reading_q.valid || mixing_q.valid || pixel_write_o.valid;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      reading_q <= '{
          valid: paint_i,
          erase: erase_i,
          x: x_i,
          y: 9'(video_regs::HEIGHT - 1) - y_i,
          hue: 6'(slot_i >> style_i.hue_shift),
          tint: tint_i
      };
      mixing_q <= reading_q;
      pixel_write_o <= '{valid: mixing_q.valid, x: mixing_q.x, y: mixing_q.y, color: mixed};
    end
    if (rst_i) begin
      reading_q.valid <= 1'b0;
      mixing_q.valid <= 1'b0;
      pixel_write_o.valid <= 1'b0;
    end
  end

endmodule
