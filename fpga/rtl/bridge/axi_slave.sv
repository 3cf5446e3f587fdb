// An AXI-3 slave that turns bursts into single accesses.
//
// It takes one read burst and one write burst at a time, of any kind, length and narrow size, and
// write data before or after its address. No output depends combinationally on an AXI input. A
// lone write takes three clocks and a lone read four.
module axi_slave (
    input  logic               clk_i,
    input  logic               rst_i,
    input  axi_pkg::request_t  axi_i,
    output axi_pkg::response_t axi_o,
    output axi_pkg::access_t   access_o,
    input  logic               ready_i,  // access_o is taken at this edge
    input  logic [31:0]        rdata_i,  // the clock after a read is taken
    output logic               idle_o
);

  logic writing, write_last, reading, read_last;
  logic [27:0] write_word, read_word;
  axi_pkg::id_t write_id, read_id;

  axi_pkg::write_data_t w_q;
  axi_pkg::read_data_t  r_q;
  logic b_valid_q;
  logic fetching_q;  // rdata_i belongs in r_q

  logic takes_aw, takes_ar, writes, reads;
  assign takes_aw = !rst_i && !writing && !b_valid_q;
  assign takes_ar = !rst_i && !reading;
  // w_q needs a clock to refill, so a stream of writes cannot starve a read.
  assign writes = writing && w_q.valid;
  assign reads = reading && !writes && !fetching_q && !r_q.valid;

  axi_burst u_write_burst (
      .clk_i,
      .rst_i,
      .start_i  (takes_aw),
      .request_i(axi_i.aw),
      .advance_i(writes && ready_i),
      .active_o (writing),
      .last_o   (write_last),
      .id_o     (write_id),
      .word_o   (write_word)
  );

  axi_burst u_read_burst (
      .clk_i,
      .rst_i,
      .start_i  (takes_ar),
      .request_i(axi_i.ar),
      .advance_i(fetching_q),
      .active_o (reading),
      .last_o   (read_last),
      .id_o     (read_id),
      .word_o   (read_word)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      w_q.valid <= 1'b0;
      r_q <= '0;
      b_valid_q <= 1'b0;
      fetching_q <= 1'b0;
    end else begin
      if (!w_q.valid) w_q <= axi_i.w;
      else if (writes && ready_i) w_q.valid <= 1'b0;

      if (writes && ready_i) b_valid_q <= write_last;
      else if (axi_i.b_ready) b_valid_q <= 1'b0;

      fetching_q <= reads && ready_i;
      if (fetching_q) r_q <= '{valid: 1'b1, last: read_last, id: read_id, data: rdata_i};
      else if (axi_i.r_ready) r_q.valid <= 1'b0;
    end
  end

  assign axi_o = '{
          aw_ready: takes_aw,
          w_ready: !rst_i && !w_q.valid,
          ar_ready: takes_ar,
          b: '{valid: b_valid_q, id: write_id},
          r: r_q
      };
  assign access_o = '{
          write: writes,
          read: reads,
          word: writes ? write_word : read_word,
          strobes: w_q.strobes,
          data: w_q.data
      };
  assign idle_o = !writing && !reading && !w_q.valid && !r_q.valid && !b_valid_q;

`ifdef VERILATOR
  axi_checker u_checker (
      .clk_i,
      .rst_i,
      .request_i (axi_i),
      .response_i(axi_o)
  );

  always_ff @(posedge clk_i) begin
    if (!rst_i && writes) begin
      assert (w_q.last == write_last)
      else $error("WLAST does not match the burst's length");
    end
  end
`endif

endmodule
