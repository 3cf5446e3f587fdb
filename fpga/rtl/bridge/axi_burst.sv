// Holds one AXI burst and steps through the addresses of its beats (Arm IHI 0022, A3.4).
module axi_burst (
    input  logic              clk_i,
    input  logic              rst_i,
    input  logic              start_i,    // take request_i, if it is valid
    input  axi_pkg::address_t request_i,
    input  logic              advance_i,  // the present beat is done
    output logic              active_o,   // beats are left
    output logic              last_o,     // the present beat is the last
    output axi_pkg::id_t      id_o,       // held until the next burst starts
    output logic [27:0]       word_o      // the present beat's address, in words
);

  // No burst crosses a 4 KiB page, so only the offset in the page counts.
  logic [17:0] page_q;
  logic [11:0] offset_q;
  logic [11:0] counting_q;  // the bits of offset_q that this kind of burst changes
  logic [2:0]  size_q;
  logic [3:0]  beats_left_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      active_o <= 1'b0;
      id_o <= '0;
    end else if (start_i && request_i.valid) begin
      active_o <= 1'b1;
      id_o <= request_i.id;
      {page_q, offset_q} <= request_i.address;
      size_q <= request_i.size;
      beats_left_q <= request_i.length;
      case (request_i.burst)
        axi_pkg::BURST_INCR: counting_q <= '1;
        axi_pkg::BURST_WRAP: counting_q <= 12'(request_i.length) << request_i.size;
        default: counting_q <= '0;
      endcase
    end else if (advance_i) begin
      active_o <= !last_o;
      beats_left_q <= beats_left_q - 4'd1;
      // An unaligned start stays unaligned here, but within the word that the aligned beat is in.
      offset_q <= (offset_q & ~counting_q) | ((offset_q + (12'd1 << size_q)) & counting_q);
    end
  end

  assign last_o = beats_left_q == '0;
  assign word_o = {page_q, offset_q[11:2]};

endmodule
