// The design on an ECP5, which has no HPS and too few pins to stand in for one.
//
// A shift register drives every input, and another gathers every output, so no logic is left out
// and the paths to and from the bridges are timed.
module ecp5_harness (
    input  logic clk_i,
    input  logic serial_i,
    output logic serial_o
);

  struct packed {
    axi_pkg::request_t lightweight, main;
    logic hps_reset_n, ps2_clock, ps2_data;
    logic [9:0] switches;
    logic [3:0] keys_n;
  } inputs_q;

  struct packed {
    axi_pkg::response_t lightweight, main;
    logic [31:0] irq;
    vga_pkg::pins_t vga;
    logic ps2_clock_low, ps2_data_low;
    logic [9:0] leds;
    logic [41:0] hex_n;
  } outputs;

  logic [31:0] unused_identity;
  logic unused_idle, unused_wants_tick;

  frazil_fabric u_fabric (
      .clk_i,
      .hps_reset_n_i  (inputs_q.hps_reset_n),
      .lightweight_i  (inputs_q.lightweight),
      .lightweight_o  (outputs.lightweight),
      .main_i         (inputs_q.main),
      .main_o         (outputs.main),
      .irq_o          (outputs.irq),
      .identity_o     (unused_identity),
      .vga_o          (outputs.vga),
      .ps2_clock_i    (inputs_q.ps2_clock),
      .ps2_data_i     (inputs_q.ps2_data),
      .ps2_clock_low_o(outputs.ps2_clock_low),
      .ps2_data_low_o (outputs.ps2_data_low),
      .switch_i       (inputs_q.switches),
      .key_n_i        (inputs_q.keys_n),
      .led_o          (outputs.leds),
      .hex_n_o        (outputs.hex_n),
      .idle_o         (unused_idle),
      .wants_tick_o   (unused_wants_tick),
      .jump_i         ('0)
  );

  logic [$bits(outputs)-1:0] gathered_q;
  assign serial_o = gathered_q[0];

  always_ff @(posedge clk_i) begin
    inputs_q   <= {inputs_q[$bits(inputs_q)-2:0], serial_i};
    gathered_q <= (gathered_q >> 1) ^ outputs;
  end

endmodule
