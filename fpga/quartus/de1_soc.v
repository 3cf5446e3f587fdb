// The top level for the DE1-SoC: the design, between the HPS and the board's pins.
//
// This folder is all that the virtual board leaves out, so it holds wires and no logic. Quartus
// reads this file as it is, so it is Verilog-2001, and the packages' structs are plain vectors.
module de1_soc (
    input  wire       CLOCK_50,
    input  wire [3:0] KEY,
    input  wire [9:0] SW,
    output wire [9:0] LEDR,
    output wire [6:0] HEX0,
    output wire [6:0] HEX1,
    output wire [6:0] HEX2,
    output wire [6:0] HEX3,
    output wire [6:0] HEX4,
    output wire [6:0] HEX5,
    output wire [7:0] VGA_R,
    output wire [7:0] VGA_G,
    output wire [7:0] VGA_B,
    output wire       VGA_CLK,
    output wire       VGA_HS,
    output wire       VGA_VS,
    output wire       VGA_BLANK_N,
    output wire       VGA_SYNC_N,
    inout  wire       PS2_CLK,
    inout  wire       PS2_DAT
);

  wire [143:0] lightweight_request, main_request;
  wire [61:0] lightweight_response, main_response;
  wire [31:0] irq, identity;
  wire hps_reset_n;

  hps_border u_border ();

  hps u_hps (
      .clk_i        (CLOCK_50),
      .reset_n_o    (hps_reset_n),
      .lightweight_o(lightweight_request),
      .lightweight_i(lightweight_response),
      .main_o       (main_request),
      .main_i       (main_response),
      .irq_i        ({32'd0, irq}),
      .gpi_i        (identity)
  );

  wire ps2_clock_low, ps2_data_low, unused_idle, unused_wants_tick;

  frazil_fabric u_fabric (
      .clk_i          (CLOCK_50),
      .hps_reset_n_i  (hps_reset_n),
      .lightweight_i  (lightweight_request),
      .lightweight_o  (lightweight_response),
      .main_i         (main_request),
      .main_o         (main_response),
      .irq_o          (irq),
      .identity_o     (identity),
      .vga_o          ({VGA_CLK, VGA_HS, VGA_VS, VGA_BLANK_N, VGA_R, VGA_G, VGA_B}),
      .ps2_clock_i    (PS2_CLK),
      .ps2_data_i     (PS2_DAT),
      .ps2_clock_low_o(ps2_clock_low),
      .ps2_data_low_o (ps2_data_low),
      .switch_i       (SW),
      .key_n_i        (KEY),
      .led_o          (LEDR),
      .hex_n_o        ({HEX5, HEX4, HEX3, HEX2, HEX1, HEX0}),
      .idle_o         (unused_idle),
      .wants_tick_o   (unused_wants_tick),
      .jump_i         (31'd0)
  );

  assign VGA_SYNC_N = 1'b0;  // no sync on green

  // The board pulls both wires up to 5 V, so they are only ever pulled low or let go.
  assign PS2_CLK = ps2_clock_low ? 1'b0 : 1'bz;
  assign PS2_DAT = ps2_data_low ? 1'b0 : 1'bz;

endmodule
