// Our model of Quartus's RAM primitive, written from the Cyclone V handbook's chapter on embedded
// memory. It has the one configuration that m10k.v asks for, and stops at any other, or at a shape
// that is not exactly one block.
module altsyncram #(
    parameter intended_device_family = "",
    parameter ram_block_type = "",
    parameter operation_mode = "",
    parameter integer numwords_a = 2,
    parameter integer numwords_b = 2,
    parameter integer widthad_a = 1,
    parameter integer widthad_b = 1,
    parameter integer width_a = 1,
    parameter integer width_b = 1,
    parameter clock_enable_input_a = "",
    parameter clock_enable_input_b = "",
    parameter address_reg_b = "",
    parameter rdcontrol_reg_b = "",
    parameter outdata_reg_b = "",
    parameter read_during_write_mode_mixed_ports = "",
    parameter power_up_uninitialized = ""
) (
    input  wire                 clock0,
    input  wire                 wren_a,
    input  wire [widthad_a-1:0] address_a,
    input  wire [width_a-1:0]   data_a,
    input  wire                 rden_b,
    input  wire [widthad_b-1:0] address_b,
    output reg  [width_b-1:0]   q_b
);

  localparam IS_ONE_BLOCK = numwords_a >= 256 && numwords_a * width_a == (width_a <= 2 ? 8192 : 10240);
  localparam IS_MODELLED = intended_device_family == "Cyclone V" && ram_block_type == "M10K" &&
      operation_mode == "DUAL_PORT" && numwords_b == numwords_a && width_b == width_a &&
      clock_enable_input_a == "BYPASS" && clock_enable_input_b == "BYPASS" &&
      address_reg_b == "CLOCK0" && rdcontrol_reg_b == "CLOCK0" && outdata_reg_b == "UNREGISTERED" &&
      read_during_write_mode_mixed_ports == "OLD_DATA" && power_up_uninitialized == "FALSE";

  reg [width_a-1:0] words[0:numwords_a-1];
  integer address;

  initial begin
    if (!IS_ONE_BLOCK || !IS_MODELLED) begin
      $display("%m is not one M10K block as modelled");
      $finish;
    end
    q_b = 0;
    for (address = 0; address < numwords_a; address = address + 1) words[address] = 0;
  end

  // Unlike `if`, `?:` lets an unknown enable spoil the word.
  always @(posedge clock0) begin
    if (wren_a !== 1'b0) words[address_a] <= wren_a ? data_a : words[address_a];
    if (rden_b !== 1'b0) q_b <= rden_b ? words[address_b] : q_b;
  end

endmodule
