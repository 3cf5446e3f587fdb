// Draws or erases a particle a clock: reads its pixel, then writes it two enabled clocks later.
//
// Only the overlay brush uses what it reads, and only the low seven bits, which the solver never
// changes. So it does not matter that a read may miss the writes just before it.
module solver_painter (
    input  logic                clk_i,
    input  logic                rst_i,
    input  logic                enable_i,  // never without the port being ready
    input  solver_regs::style_t style_i,
    input  logic                paint_i,
    input  logic                erase_i,
    input  logic [9:0]          x_i,
    input  logic [8:0]          y_i,       // from the bottom
    input  solver_pkg::slot_t   slot_i,
    output pixel_pkg::read_t    pixel_read_o,
    input  logic [7:0]          pixel_i,
    output pixel_pkg::write_t   pixel_write_o,
    output logic                busy_o
);

  localparam logic [7:0] OVERLAY_BIT = 8'(solver_regs::OVERLAY_BIT);

  typedef struct packed {
    logic       valid;
    logic       erase;
    logic [9:0] x;
    logic [8:0] y;
    logic [5:0] hue;
  } stroke_t;

  stroke_t reading_q, mixing_q;

  logic [7:0] mixed;
  always_comb begin
    if (style_i.brush == solver_regs::BRUSH_OVERLAY) begin
      mixed = mixing_q.erase ? pixel_i & ~OVERLAY_BIT : pixel_i | OVERLAY_BIT;
    end else if (!mixing_q.erase) begin
      mixed = 8'(solver_regs::HEAD_COLORS) | 8'(mixing_q.hue);
    end else if (style_i.brush == solver_regs::BRUSH_TRACE) begin
      mixed = 8'(solver_regs::TRAIL_COLORS) | 8'(mixing_q.hue);
    end else begin
      mixed = 8'd0;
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
          hue: 6'(slot_i >> style_i.hue_shift)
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
