// Registers the pixel of stage 2 onto the pins, with the syncs of 640x480 at 60 Hz (VESA DMT 0x04).
//
// The pins change as the pixel clock falls, half a period from the edge at which the DAC samples.
module vga_output (
    input  logic                clk_i,
    input  timebase_pkg::beam_t beam_i,
    input  vga_pkg::color_t     color_i,
    output vga_pkg::pins_t      vga_o
);

  localparam STAGE = 2;
  localparam H_FRONT_PORCH = 16;
  localparam H_SYNC = 96;
  localparam V_FRONT_PORCH = 10;
  localparam V_SYNC = 2;

  localparam logic [9:0] HSYNC_START = 10'(video_regs::WIDTH + H_FRONT_PORCH);
  localparam logic [9:0] HSYNC_END = HSYNC_START + 10'(H_SYNC);
  // The standard's lines begin with their sync pulse, which comes late in the beam's line before.
  localparam logic [9:0] VSYNC_START = 10'(video_regs::HEIGHT + V_FRONT_PORCH - 1);
  localparam logic [9:0] VSYNC_END = VSYNC_START + 10'(V_SYNC);

  logic [9:0] x;
  logic visible;
  assign x = beam_i.x - 10'(STAGE);
  assign visible = x < 10'(video_regs::WIDTH) && beam_i.line < 10'(video_regs::HEIGHT);

  // The syncs run through a reset, so they start from the FPGA's power-up.
  vga_pkg::pins_t pins_q = '0;
  assign vga_o = pins_q;

  always_ff @(posedge clk_i) begin
    pins_q.clock <= !beam_i.half;
    if (beam_i.half) begin
      pins_q.color <= visible ? color_i : '0;
      pins_q.blank_n <= visible;
      pins_q.hsync_n <= !(x >= HSYNC_START && x < HSYNC_END);
      if (x == HSYNC_START) begin
        pins_q.vsync_n <= !(beam_i.line >= VSYNC_START && beam_i.line < VSYNC_END);
      end
    end
  end

endmodule
