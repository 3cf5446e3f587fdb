// Bresenham's line, as a box of one pixel each clock. The ends must hold still while it runs.
module gpu_line (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 start_i,
    input  gpu_pkg::coordinate_t x0_i,
    input  gpu_pkg::coordinate_t y0_i,
    input  gpu_pkg::coordinate_t x1_i,
    input  gpu_pkg::coordinate_t y1_i,
    output gpu_pkg::box_t        box_o,   // valid from start to end
    input  logic                 ready_i  // box_o is taken at this edge
);

  typedef logic signed [15:0] error_t;

  function automatic error_t distance(input gpu_pkg::coordinate_t from,
                                      input gpu_pkg::coordinate_t to);
    return {3'd0, to > from ? to - from : from - to};
  endfunction

  logic active_q;
  gpu_pkg::coordinate_t x_q, y_q;
  error_t width_q, height_q;
  error_t error_q;  // how far the next diagonal neighbour is off the line, times its length

  logic steps_x, steps_y;
  assign steps_x = (error_q <<< 1) >= -height_q;
  assign steps_y = (error_q <<< 1) <= width_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      active_q <= 1'b0;
    end else if (start_i) begin
      active_q <= 1'b1;
      x_q <= x0_i;
      y_q <= y0_i;
      width_q <= distance(x0_i, x1_i);
      height_q <= distance(y0_i, y1_i);
      error_q <= distance(x0_i, x1_i) - distance(y0_i, y1_i);
    end else if (active_q && ready_i) begin
      active_q <= x_q != x1_i || y_q != y1_i;
      if (steps_x) x_q <= x1_i > x0_i ? x_q + 13'sd1 : x_q - 13'sd1;
      if (steps_y) y_q <= y1_i > y0_i ? y_q + 13'sd1 : y_q - 13'sd1;
      error_q <= error_q - (steps_x ? height_q : 16'sd0) + (steps_y ? width_q : 16'sd0);
    end
  end

  assign box_o = {active_q, x_q, y_q, x_q, y_q};

endmodule
