// Turns each block that memory_libmap chose into an m10k.
module \$__M10K_ #(
    parameter WIDTH = 1
) (
    input CLK_CLOCK, PORT_W_CLK, PORT_R_CLK, PORT_W_WR_EN, PORT_R_RD_EN,
    input [12:0] PORT_W_ADDR, PORT_R_ADDR,
    input [WIDTH-1:0] PORT_W_WR_DATA,
    output [WIDTH-1:0] PORT_R_RD_DATA
);

  // Addresses count the narrowest words, so wider ones leave the low bits at zero.
  localparam LOW = $clog2(WIDTH + 1) - 1;

  m10k #(
      .ADDRESS_BITS(13 - LOW),
      .WIDTH(WIDTH)
  ) _TECHMAP_REPLACE_ (
      .clk_i          (CLK_CLOCK),
      .write_i        (PORT_W_WR_EN),
      .write_address_i(PORT_W_ADDR[12:LOW]),
      .write_data_i   (PORT_W_WR_DATA),
      .read_i         (PORT_R_RD_EN),
      .read_address_i (PORT_R_ADDR[12:LOW]),
      .read_data_o    (PORT_R_RD_DATA)
  );

endmodule
