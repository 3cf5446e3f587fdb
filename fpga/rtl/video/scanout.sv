// Turns video RAM into the colour of each pixel, in all three modes.
//
// A row of video RAM is read just as the beam reaches it: one clock in 64, and in cells mode up to
// two in 27. When it reads depends on the beam and the mode alone, so other clients meet the same delays
// whether or not a simulator has skipped idle clocks.
module scanout (
    input  logic                clk_i,
    input  timebase_pkg::beam_t beam_i,
    input  logic [1:0]          mode_i,
    input  logic                page_i,  // of direct mode
    input  logic                palette_write_i,
    input  logic [7:0]          palette_index_i,
    input  vga_pkg::color_t     palette_color_i,
    output vram_pkg::request_t  read_o,
    input  vram_pkg::data_t     read_data_i,
    output vga_pkg::color_t     color_o  // of stage 2's pixel
);

  localparam logic [8:0] PAGE_LINES = 9'(video_regs::HEIGHT / 2);

  // A column of cells is no whole number of pixels wide. Places across the grid have 12 fraction
  // bits, and a row of video RAM holds eight columns.
  localparam FRACTION_BITS = 12;
  localparam GROUP_BITS = FRACTION_BITS + 3;
  localparam GROUPS = snow_regs::COLUMNS / 8;

  function automatic int first_pixel_of(input int group);
    return ((group << GROUP_BITS) + video_regs::CELL_ORIGIN + video_regs::CELL_PITCH - 1) /
        video_regs::CELL_PITCH;
  endfunction

  function automatic logic [1023:0] first_pixels(input int groups);
    first_pixels = '0;
    for (int group = 0; group < groups; group++) first_pixels[first_pixel_of(group)] = 1'b1;
  endfunction

  localparam logic [1023:0] STARTS_GROUP = first_pixels(GROUPS);
  localparam LEFT = first_pixel_of(0);
  localparam RIGHT = first_pixel_of(GROUPS);

  // The place of stage 0's pixel, and the lane of stage 1's.
  logic [20:0] place_q = '0;
  logic [2:0] lane_q = '0;
  logic on_grid_q = 1'b0;

  always_ff @(posedge clk_i) begin
    if (beam_i.half) begin
      on_grid_q <= beam_i.x >= 10'(LEFT) && beam_i.x < 10'(RIGHT);
      lane_q <= place_q[FRACTION_BITS+:3];
      if (beam_i.x < 10'(LEFT) || beam_i.x >= 10'(RIGHT - 1)) begin
        place_q <= 21'(LEFT * video_regs::CELL_PITCH - video_regs::CELL_ORIGIN);
      end else begin
        place_q <= place_q + 21'(video_regs::CELL_PITCH);
      end
    end
  end

  // Stage 0. On an even line the odd columns of cells, which sit a pixel lower, still show the row
  // of cells above: a second read fetches them.
  logic cells, starts_row, wants_row_above;
  logic [8:0] line;

  assign cells = mode_i == video_regs::MODE_CELLS;
  assign line = beam_i.line[8:0];
  assign starts_row = (cells ? STARTS_GROUP[beam_i.x] : beam_i.x[4:0] == '0) &&
      beam_i.x < 10'(video_regs::WIDTH) && beam_i.line < 10'(video_regs::HEIGHT);
  assign wants_row_above = starts_row && beam_i.half && cells && !line[0];

  always_comb begin
    read_o = '0;
    if (wants_row_above) begin
      read_o.valid = line != '0;
      read_o.row = vram_pkg::row_of_cells(line[8:1] - 8'd1, place_q[20:GROUP_BITS]);
    end else if (starts_row && !beam_i.half) begin
      read_o.valid = 1'b1;
      case (mode_i)
        video_regs::MODE_CELLS:
        read_o.row = vram_pkg::row_of_cells(line[8:1], place_q[20:GROUP_BITS]);
        video_regs::MODE_DIRECT:
        read_o.row = vram_pkg::row_of((line >> 1) + (page_i ? PAGE_LINES : '0), beam_i.x[9:5]);
        default: read_o.row = vram_pkg::row_of(line, beam_i.x[9:5]);
      endcase
    end
  end

  vram_pkg::data_t row_q;
  logic above_arrives_q;

  always_ff @(posedge clk_i) begin
    above_arrives_q <= wants_row_above;
    if (starts_row && beam_i.half) begin
      row_q <= read_data_i;
    end else if (above_arrives_q) begin
      for (int column = 1; column < 8; column += 2) begin
        row_q[32*column+:32] <= line == '0 ? '0 : read_data_i[32*column+:32];
      end
    end
  end

  // Stage 1.
  logic [4:0] x;
  logic [7:0] index;
  video_regs::cell_t site;
  logic [15:0] rgb565_q;
  vga_pkg::color_t palette_color;

  assign x = beam_i.x[4:0] - 5'd1;
  assign site = row_q[32*lane_q+:$bits(site)];
  assign index = !cells ? row_q[8*x+:8] : on_grid_q && site.ice ? 8'(site.value) : '0;

  simple_ram #(
      .WIDTH($bits(palette_color)),
      .DEPTH(video_regs::PALETTE_COLORS)
  ) u_palette (
      .clk_i,
      .write_i        (palette_write_i),
      .write_address_i(palette_index_i),
      .write_data_i   (palette_color_i),
      .read_i         (beam_i.half),
      .read_address_i (index),
      .read_data_o    (palette_color)
  );

  always_ff @(posedge clk_i) if (beam_i.half) rgb565_q <= row_q[16*x[4:1]+:16];

  // Stage 2. Each channel repeats its top bits below, so that full scale stays full scale.
  logic [4:0] red, blue;
  logic [5:0] green;
  assign {red, green, blue} = rgb565_q;
  assign color_o = mode_i == video_regs::MODE_DIRECT ?
      {red, red[4:2], green, green[5:4], blue, blue[4:2]} : palette_color;

endmodule
