// Clips a box to the screen and fills it, a row of video RAM (up to 32 pixels) each clock.
module gpu_fill (
    input  logic             clk_i,
    input  logic             rst_i,
    input  gpu_pkg::box_t    box_i,
    output logic             box_ready_o,  // box_i is taken at this edge
    input  logic [7:0]       color_i,
    output vram_pkg::write_t write_o,
    input  logic             ready_i,      // write_o is taken at this edge
    output logic             busy_o
);

  localparam gpu_pkg::coordinate_t LAST_X = 13'(video_regs::WIDTH - 1);
  localparam gpu_pkg::coordinate_t LAST_Y = 13'(video_regs::HEIGHT - 1);

  // Whether any of the pixels from low to high lie between 0 and last.
  function automatic logic overlaps(input gpu_pkg::coordinate_t low,
                                    input gpu_pkg::coordinate_t high,
                                    input gpu_pkg::coordinate_t last);
    return low <= high && low <= last && high >= 13'sd0;
  endfunction

  function automatic logic [9:0] clamp(input gpu_pkg::coordinate_t value,
                                       input gpu_pkg::coordinate_t last);
    return value < 13'sd0 ? 10'd0 : value > last ? last[9:0] : value[9:0];
  endfunction

  logic [9:0] left_q, right_q;
  logic [8:0] y_q, bottom_q;
  logic [4:0] group_q;  // of 32 pixels along the line

  logic starts_line, ends_line;
  assign starts_line = group_q == left_q[9:5];
  assign ends_line = group_q == right_q[9:5];
  assign box_ready_o = !busy_o || (ready_i && ends_line && y_q == bottom_q);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      busy_o <= 1'b0;
    end else if (box_ready_o) begin
      busy_o <= 1'b0;
      if (box_i.valid) begin
        busy_o <= overlaps(box_i.left, box_i.right, LAST_X) &&
            overlaps(box_i.top, box_i.bottom, LAST_Y);
        left_q <= clamp(box_i.left, LAST_X);
        group_q <= 5'(clamp(box_i.left, LAST_X) >> 5);
        right_q <= clamp(box_i.right, LAST_X);
        y_q <= 9'(clamp(box_i.top, LAST_Y));
        bottom_q <= 9'(clamp(box_i.bottom, LAST_Y));
      end
    end else if (ready_i) begin
      group_q <= ends_line ? left_q[9:5] : group_q + 5'd1;
      if (ends_line) y_q <= y_q + 9'd1;
    end
  end

  localparam logic [vram_pkg::LANES-1:0] ALL_LANES = '1;

  assign write_o = '{
          valid: busy_o,
          row: vram_pkg::row_of(y_q, group_q),
          lanes:
              (starts_line ? ALL_LANES << left_q[4:0] : ALL_LANES) &
              (ends_line ? ALL_LANES >> ~right_q[4:0] : ALL_LANES),
          word: {4{color_i}}
      };

endmodule
