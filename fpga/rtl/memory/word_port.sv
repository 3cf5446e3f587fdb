// Video RAM as the main bridge sees it: bytes from the start of its window.
//
// Beyond video RAM, writes are dropped and reads give zero.
module word_port (
    input  logic               clk_i,
    input  axi_pkg::access_t   access_i,
    output logic [31:0]        rdata_o,  // the clock after a read is taken
    output vram_pkg::request_t read_o,
    output vram_pkg::write_t   write_o,
    input  vram_pkg::data_t    read_data_i
);

  logic in_range, in_range_q;
  logic [2:0] column, column_q;  // the word within its row
  vram_pkg::row_t word_row;

  assign in_range = access_i.word < 28'(video_regs::RAM_BYTES / 4);
  assign {word_row, column} = access_i.word[16:0];

  assign read_o = '{valid: access_i.read && in_range, row: word_row};
  assign write_o = '{
          valid: access_i.write && in_range,
          row: word_row,
          lanes: 32'(access_i.strobes) << {column, 2'b00},
          word: access_i.data
      };

  always_ff @(posedge clk_i) begin
    in_range_q <= in_range;
    column_q <= column;
  end

  assign rdata_o = in_range_q ? read_data_i[32*column_q+:32] : '0;

endmodule
