// One M10K block, with a write port and a read port, in one of its six shapes from 8192x1 to 256x40.
//
// The word read is there from the next clock until the next read. Reading a word at the edge that
// writes it gives the old value. The block powers up as zeros.
module m10k #(
    parameter integer ADDRESS_BITS = 10,
    parameter integer WIDTH = 10
) (
    input  wire                    clk_i,
    input  wire                    write_i,
    input  wire [ADDRESS_BITS-1:0] write_address_i,
    input  wire [WIDTH-1:0]        write_data_i,
    input  wire                    read_i,
    input  wire [ADDRESS_BITS-1:0] read_address_i,
    output wire [WIDTH-1:0]        read_data_o
);

  altsyncram #(
      .intended_device_family("Cyclone V"),
      .ram_block_type("M10K"),
      .operation_mode("DUAL_PORT"),
      .numwords_a(1 << ADDRESS_BITS),
      .numwords_b(1 << ADDRESS_BITS),
      .widthad_a(ADDRESS_BITS),
      .widthad_b(ADDRESS_BITS),
      .width_a(WIDTH),
      .width_b(WIDTH),
      .clock_enable_input_a("BYPASS"),
      .clock_enable_input_b("BYPASS"),
      .address_reg_b("CLOCK0"),
      .rdcontrol_reg_b("CLOCK0"),
      .outdata_reg_b("UNREGISTERED"),
      .read_during_write_mode_mixed_ports("OLD_DATA"),
      .power_up_uninitialized("FALSE")
  ) u_block (
      .clock0   (clk_i),
      .wren_a   (write_i),
      .address_a(write_address_i),
      .data_a   (write_data_i),
      .rden_b   (read_i),
      .address_b(read_address_i),
      .q_b      (read_data_o)
  );

endmodule
