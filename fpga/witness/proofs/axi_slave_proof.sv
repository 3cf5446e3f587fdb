// Whatever a master does, the slave makes one access for each beat, with its data, and answers each
// burst once, in full, with its ID. It holds an answer until it is taken, and never stalls by itself.
module axi_slave_proof (
    input logic              clk_i,
    input logic              rst_i,
    input axi_pkg::request_t axi_i,
    input logic              ready_i,
    input logic [31:0]       rdata_i
);

  axi_pkg::response_t axi;
  axi_pkg::access_t access;
  logic idle;

  axi_slave dut (.axi_o(axi), .access_o(access), .idle_o(idle), .*);

  // What the slave owes, as seen from its ports.
  logic [4:0] writes_q, reads_q;
  axi_pkg::id_t write_id_q, read_id_q;
  axi_pkg::write_data_t w_q;
  axi_pkg::read_data_t r_q;
  logic b_q, arriving_q;
  logic [2:0] read_waited_q;

  logic takes_aw, takes_w, takes_ar, wrote;
  assign takes_aw = axi_i.aw.valid && axi.aw_ready;
  assign takes_w = axi_i.w.valid && axi.w_ready;
  assign takes_ar = axi_i.ar.valid && axi.ar_ready;
  assign wrote = access.write && ready_i;

  logic was_reset_q = 1'b0;

  always_ff @(posedge clk_i) begin
    if (takes_aw) {writes_q, write_id_q} <= {5'(axi_i.aw.length) + 5'd1, axi_i.aw.id};
    if (wrote) {writes_q, w_q.valid} <= {writes_q - 5'd1, 1'b0};
    if (takes_w) w_q <= axi_i.w;
    if (axi_i.b_ready) b_q <= 1'b0;
    if (wrote && writes_q == 5'd1) b_q <= 1'b1;

    if (takes_ar) {reads_q, read_id_q} <= {5'(axi_i.ar.length) + 5'd1, axi_i.ar.id};
    arriving_q <= access.read && ready_i;
    if (axi_i.r_ready) r_q.valid <= 1'b0;
    if (arriving_q) {reads_q, r_q} <= {reads_q - 5'd1, 1'b1, reads_q == 5'd1, read_id_q, rdata_i};

    // Clocks in which nothing outside the slave held a read up.
    read_waited_q <= reads_q != '0 && !r_q.valid && !arriving_q && ready_i ? read_waited_q + 3'd1 : '0;

    if (rst_i) {writes_q, reads_q, w_q.valid, r_q.valid, b_q, arriving_q, read_waited_q} <= '0;
    if (rst_i) was_reset_q <= 1'b1;
  end

  always_comb begin
    if (was_reset_q) begin
      // It takes a request just when it has room for it.
      assert (axi.aw_ready == (!rst_i && writes_q == '0 && !b_q));
      assert (axi.w_ready == (!rst_i && !w_q.valid));
      assert (axi.ar_ready == (!rst_i && reads_q == '0));

      assert (access.write == (writes_q != '0 && w_q.valid));
      assert (!access.write || {access.strobes, access.data} == {w_q.strobes, w_q.data});
      assert (axi.b.valid == b_q && (!b_q || axi.b.id == write_id_q));

      assert (!access.read || (reads_q != '0 && !access.write && !arriving_q && !r_q.valid));
      assert (axi.r.valid == r_q.valid && (!r_q.valid || axi.r == r_q));
      // Not even a stream of writes starves a read.
      assert (read_waited_q <= 3'd2);

      assert (idle == !(writes_q != '0 || reads_q != '0 || w_q.valid || r_q.valid || b_q));

`ifdef INDUCTION
      assert (writes_q == (dut.writing ? 5'(dut.u_write_burst.beats_left_q) + 5'd1 : '0));
      assert (reads_q == (dut.reading ? 5'(dut.u_read_burst.beats_left_q) + 5'd1 : '0));
      assert (!dut.writing || (dut.write_id == write_id_q && !b_q));
      assert (!dut.reading || dut.read_id == read_id_q);
      assert (dut.w_q.valid == w_q.valid && (!w_q.valid || dut.w_q == w_q));
      assert (dut.fetching_q == arriving_q && (!arriving_q || (dut.reading && !r_q.valid)));
`endif
    end
  end

endmodule
