// Turns each m10k into the cell whose delays Yosys knows. Its write enable is active low.
module m10k #(
    parameter ADDRESS_BITS = 10,
    parameter WIDTH = 10
) (
    input clk_i, write_i, read_i,
    input [ADDRESS_BITS-1:0] write_address_i, read_address_i,
    input [WIDTH-1:0] write_data_i,
    output [WIDTH-1:0] read_data_o
);

  MISTRAL_M10K #(
      .CFG_ABITS(ADDRESS_BITS),
      .CFG_DBITS(WIDTH)
  ) _TECHMAP_REPLACE_ (
      .CLK1  (clk_i),
      .A1EN  (!write_i),
      .A1ADDR(write_address_i),
      .A1DATA(write_data_i),
      .B1EN  (read_i),
      .B1ADDR(read_address_i),
      .B1DATA(read_data_o)
  );

endmodule
