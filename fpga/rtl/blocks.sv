// Generated from fpga/registers/src/blocks and the ports of each block's module.
//
// Every block, on the register bus. A port that is no part of that comes out under its block's name.
module blocks (
    input  logic clk_i,
    input  logic rst_i,
    input  axi_pkg::access_t access_i,
    output logic [31:0] rdata_o,
    output logic [system_regs::IRQ_COUNT-1:0] irq_o,
    output logic idle_o,
    input  logic tick_i,
    output logic wants_tick_o,
    input  logic [31:0] system_digest_i,
    input  logic [system_regs::IRQ_COUNT-1:0] system_lines_i,
    output logic [system_regs::IRQ_COUNT-1:0] system_lines_o,
    input  timebase_pkg::beam_t video_beam_i,
    input  logic video_vblank_i,
    output vram_pkg::request_t video_read_o,
    input  vram_pkg::data_t video_read_data_i,
    output vga_pkg::pins_t video_vga_o,
    output vram_pkg::write_t gpu_write_o,
    input  logic gpu_ready_i,
    output pixel_pkg::read_t solver_pixel_read_o,
    output pixel_pkg::write_t solver_pixel_write_o,
    input  logic solver_pixel_ready_i,
    input  logic [7:0] solver_pixel_i,
    output vram_pkg::request_t snow_read_o,
    input  logic snow_ready_i,
    input  vram_pkg::data_t snow_read_data_i,
    output vram_pkg::request_t snow_write_o,
    output vram_pkg::data_t snow_write_data_o,
    input  logic ps2_clock_i,
    input  logic ps2_data_i,
    output logic ps2_clock_low_o,
    output logic ps2_data_low_o,
    input  logic [9:0] panel_switch_i,
    input  logic [3:0] panel_key_n_i,
    output logic [9:0] panel_led_o,
    output logic [41:0] panel_hex_n_o
);

  localparam BLOCKS = 7;

  bus_pkg::request_t bus[BLOCKS];
  logic [31:0] rdata[BLOCKS];
  logic [BLOCKS-1:0] idle, wants_tick;

  assign idle_o = &idle;
  assign wants_tick_o = |wants_tick;

  register_bus #(
      .BLOCKS(BLOCKS)
  ) u_register_bus (
      .clk_i,
      .access_i,
      .rdata_o,
      .bus_o(bus),
      .rdata_i(rdata)
  );

  system u_system (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .bus_i(bus[0]),
      .rdata_o(rdata[0]),
      .idle_o(idle[0]),
      .digest_i(system_digest_i),
      .lines_i(system_lines_i),
      .lines_o(system_lines_o)
  );
  assign wants_tick[0] = 1'b0;

  video u_video (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .bus_i(bus[1]),
      .rdata_o(rdata[1]),
      .irq_o(irq_o[0]),
      .idle_o(idle[1]),
      .beam_i(video_beam_i),
      .vblank_i(video_vblank_i),
      .read_o(video_read_o),
      .read_data_i(video_read_data_i),
      .vga_o(video_vga_o)
  );
  assign wants_tick[1] = 1'b0;

  gpu u_gpu (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .bus_i(bus[2]),
      .rdata_o(rdata[2]),
      .irq_o(irq_o[1]),
      .idle_o(idle[2]),
      .write_o(gpu_write_o),
      .ready_i(gpu_ready_i)
  );
  assign wants_tick[2] = 1'b0;

  solver u_solver (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .bus_i(bus[3]),
      .rdata_o(rdata[3]),
      .irq_o(irq_o[2]),
      .idle_o(idle[3]),
      .pixel_read_o(solver_pixel_read_o),
      .pixel_write_o(solver_pixel_write_o),
      .pixel_ready_i(solver_pixel_ready_i),
      .pixel_i(solver_pixel_i)
  );
  assign wants_tick[3] = 1'b0;

  snow u_snow (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .bus_i(bus[4]),
      .rdata_o(rdata[4]),
      .irq_o(irq_o[3]),
      .idle_o(idle[4]),
      .read_o(snow_read_o),
      .ready_i(snow_ready_i),
      .read_data_i(snow_read_data_i),
      .write_o(snow_write_o),
      .write_data_o(snow_write_data_o)
  );
  assign wants_tick[4] = 1'b0;

  ps2 u_ps2 (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .bus_i(bus[5]),
      .rdata_o(rdata[5]),
      .irq_o(irq_o[4]),
      .idle_o(idle[5]),
      .tick_i(tick_i),
      .wants_tick_o(wants_tick[5]),
      .ps2_clock_i(ps2_clock_i),
      .ps2_data_i(ps2_data_i),
      .ps2_clock_low_o(ps2_clock_low_o),
      .ps2_data_low_o(ps2_data_low_o)
  );

  panel u_panel (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .bus_i(bus[6]),
      .rdata_o(rdata[6]),
      .irq_o(irq_o[5]),
      .idle_o(idle[6]),
      .tick_i(tick_i),
      .wants_tick_o(wants_tick[6]),
      .switch_i(panel_switch_i),
      .key_n_i(panel_key_n_i),
      .led_o(panel_led_o),
      .hex_n_o(panel_hex_n_o)
  );

endmodule
