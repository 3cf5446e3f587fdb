// Frazil's whole FPGA design, less the HPS primitives and tristate pins of fpga/quartus.
//
// There is one clock, of 50 MHz. The last three ports let a simulator skip idle clocks.
module frazil_fabric #(
    parameter logic [31:0] DIGEST = '0  // of these files; whatever compiles them passes it in
) (
    input  logic                clk_i,
    input  logic                hps_reset_n_i,  // asynchronous
    input  axi_pkg::request_t   lightweight_i,  // registers
    output axi_pkg::response_t  lightweight_o,
    input  axi_pkg::request_t   main_i,         // video RAM
    output axi_pkg::response_t  main_o,
    output logic [31:0]         irq_o,
    output logic [31:0]         identity_o,     // to the FPGA manager's GPI
    output vga_pkg::pins_t      vga_o,
    input  logic                ps2_clock_i,
    input  logic                ps2_data_i,
    output logic                ps2_clock_low_o,
    output logic                ps2_data_low_o,
    input  logic [9:0]          switch_i,
    input  logic [3:0]          key_n_i,
    output logic [9:0]          led_o,
    output logic [41:0]         hex_n_o,
    output logic                idle_o,         // only the timebase will change
    output logic                wants_tick_o,   // the next tick ends idleness
    input  timebase_pkg::jump_t jump_i          // tied to zero in hardware
);

  assign identity_o = system_regs::IDENTITY_WORD;

  // The design powers up in reset, and follows the HPS out of it and back in.
  logic [2:0] running_q = '0;
  logic rst;
  always_ff @(posedge clk_i) running_q <= {running_q[1:0], hps_reset_n_i};
  assign rst = !running_q[2];

  timebase_pkg::beam_t beam;
  logic vblank, tick;

  timebase u_timebase (
      .clk_i,
      .jump_i,
      .beam_o  (beam),
      .vblank_o(vblank),
      .tick_o  (tick)
  );

  // The lightweight bridge, to the blocks' registers.
  axi_pkg::access_t register_access;
  logic [31:0] register_rdata;
  logic lightweight_idle;

  axi_slave u_lightweight (
      .clk_i,
      .rst_i   (rst),
      .axi_i   (lightweight_i),
      .axi_o   (lightweight_o),
      .access_o(register_access),
      .ready_i (1'b1),
      .rdata_i (register_rdata),
      .idle_o  (lightweight_idle)
  );

  // The main bridge, and the other clients of video RAM.
  axi_pkg::access_t ram_access;
  logic [31:0] ram_rdata;
  vram_pkg::request_t scan_read, snow_read, snow_write;
  vram_pkg::data_t row_read, snow_data;
  vram_pkg::write_t gpu_write;
  pixel_pkg::read_t pixel_read;
  pixel_pkg::write_t pixel_write;
  logic [7:0] pixel;
  logic ram_ready, snow_ready, pixel_ready, gpu_ready, main_idle, ram_idle;

  axi_slave u_main (
      .clk_i,
      .rst_i   (rst),
      .axi_i   (main_i),
      .axi_o   (main_o),
      .access_o(ram_access),
      .ready_i (ram_ready),
      .rdata_i (ram_rdata),
      .idle_o  (main_idle)
  );

  video_memory u_memory (
      .clk_i,
      .read_data_o   (row_read),
      .scan_read_i   (scan_read),
      .bridge_i      (ram_access),
      .bridge_ready_o(ram_ready),
      .bridge_rdata_o(ram_rdata),
      .snow_read_i   (snow_read),
      .snow_ready_o  (snow_ready),
      .snow_write_i  (snow_write),
      .snow_data_i   (snow_data),
      .pixel_read_i  (pixel_read),
      .pixel_write_i (pixel_write),
      .pixel_ready_o (pixel_ready),
      .pixel_o       (pixel),
      .gpu_write_i   (gpu_write),
      .gpu_ready_o   (gpu_ready),
      .idle_o        (ram_idle)
  );

  // The blocks, and what joins them to video RAM and the pins.
  logic [system_regs::IRQ_COUNT-1:0] irq, irq_lines;
  logic blocks_idle, blocks_want_tick;

  blocks u_blocks (
      .clk_i,
      .rst_i               (rst),
      .access_i            (register_access),
      .rdata_o             (register_rdata),
      .irq_o               (irq),
      .idle_o              (blocks_idle),
      .tick_i              (tick),
      .wants_tick_o        (blocks_want_tick),
      .system_digest_i     (DIGEST),
      .system_lines_i      (irq),
      .system_lines_o      (irq_lines),
      .video_beam_i        (beam),
      .video_vblank_i      (vblank),
      .video_read_o        (scan_read),
      .video_read_data_i   (row_read),
      .video_vga_o         (vga_o),
      .gpu_write_o         (gpu_write),
      .gpu_ready_i         (gpu_ready),
      .solver_pixel_read_o (pixel_read),
      .solver_pixel_write_o(pixel_write),
      .solver_pixel_ready_i(pixel_ready),
      .solver_pixel_i      (pixel),
      .snow_read_o         (snow_read),
      .snow_ready_i        (snow_ready),
      .snow_read_data_i    (row_read),
      .snow_write_o        (snow_write),
      .snow_write_data_o   (snow_data),
      .ps2_clock_i,
      .ps2_data_i,
      .ps2_clock_low_o,
      .ps2_data_low_o,
      .panel_switch_i      (switch_i),
      .panel_key_n_i       (key_n_i),
      .panel_led_o         (led_o),
      .panel_hex_n_o       (hex_n_o)
  );

  assign irq_o = 32'(irq_lines);

  // Once a reset has reached every register, whatever the pins do changes nothing that matters.
  logic reset_done_q, at_rest;
  always_ff @(posedge clk_i) reset_done_q <= rst;

  assign wants_tick_o = !rst && blocks_want_tick;
  assign at_rest = lightweight_idle && main_idle && blocks_idle && !(tick && wants_tick_o);
  assign idle_o = running_q == {3{hps_reset_n_i}} && ram_idle &&
      (rst ? reset_done_q && irq_lines == '0 : at_rest);

endmodule
