// A disc as one box a line, from its middle outwards: the pixels with dx^2 + dy^2 <= r^2 + r.
//
// It needs no multiplier, only the differences between successive squares. The centre must hold
// still while it runs. A negative radius draws nothing.
module gpu_disc (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 start_i,
    input  gpu_pkg::coordinate_t x_i,
    input  gpu_pkg::coordinate_t y_i,
    input  gpu_pkg::coordinate_t radius_i,
    output gpu_pkg::box_t        box_o,
    input  logic                 ready_i,  // box_o is taken at this edge
    output logic                 busy_o
);

  logic lower_q;  // the line below the centre comes after its mirror image above
  gpu_pkg::coordinate_t dx_q, dy_q, y;
  logic signed [13:0] slack_q;  // r^2 + r - dx^2 - dy^2: negative while (dx, dy) is outside

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      busy_o <= 1'b0;
    end else if (start_i) begin
      busy_o <= radius_i >= 13'sd0;
      lower_q <= 1'b1;
      dx_q <= radius_i;
      dy_q <= '0;
      slack_q <= {radius_i[12], radius_i};
    end else if (busy_o) begin
      if (slack_q < 14'sd0) begin
        slack_q <= slack_q + {dx_q, 1'b0} - 14'd1;
        dx_q <= dx_q - 13'sd1;
      end else if (ready_i) begin
        lower_q <= !lower_q;
        if (lower_q) begin
          busy_o <= dy_q != radius_i;
          slack_q <= slack_q - {dy_q, 1'b1};
          dy_q <= dy_q + 13'sd1;
        end
      end
    end
  end

  assign y = lower_q ? y_i + dy_q : y_i - dy_q;
  assign box_o = {busy_o && slack_q >= 14'sd0, x_i - dx_q, y, x_i + dx_q, y};

endmodule
