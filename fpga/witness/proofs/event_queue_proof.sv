// The queue knows when it is empty and full, and any entry comes out unchanged, in its turn.
module event_queue_proof #(
    parameter WIDTH = $bits(ps2_regs::report_t),
    parameter DEPTH = ps2_regs::QUEUE_DEPTH
) (
    input logic             clk_i,
    input logic             rst_i,
    input logic             push_i,
    input logic [WIDTH-1:0] data_i,
    input logic             pop_i,
    input logic             follow_i  // picks the entry to follow
);

  logic [WIDTH-1:0] data;
  logic empty, full;

  event_queue #(WIDTH, DEPTH) dut (.data_o(data), .empty_o(empty), .full_o(full), .*);

  typedef logic [$clog2(DEPTH):0] count_t;
  count_t count_q, ahead_q;
  logic [WIDTH-1:0] followed_q;
  logic [$clog2(DEPTH)-1:0] place_q;
  logic following_q, pushes, pops;
  logic was_reset_q = 1'b0;

  assign pushes = push_i && count_q != DEPTH;
  assign pops = pop_i && count_q != '0;

  always_ff @(posedge clk_i) begin
    count_q <= count_q + pushes - pops;
    if (!following_q) begin
      {following_q, followed_q} <= {pushes && follow_i, data_i};
      ahead_q <= count_q - pops;
      place_q <= dut.tail_q;
    end else if (pops) begin
      following_q <= ahead_q != '0;
      ahead_q <= ahead_q - 1'b1;
    end
    if (rst_i) {count_q, following_q, was_reset_q} <= 1;
  end

  always_comb begin
    if (was_reset_q) begin
      assert (empty == (count_q == '0) && full == (count_q == DEPTH));
      assert (!following_q || ahead_q != '0 || data == followed_q);

`ifdef INDUCTION
      assert (count_q <= DEPTH && count_q == count_t'(dut.tail_q - dut.head_q));
      if (following_q) begin
        assert (ahead_q < count_q && place_q == $clog2(DEPTH)'(dut.head_q + ahead_q));
        assert (dut.entries[place_q] == followed_q);
      end
`endif
    end
  end

endmodule
