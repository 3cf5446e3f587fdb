// The PS/2 port: its registers, and one queue of everything that happens on its wires.
//
// Pauses are timed here rather than in software, so packet boundaries survive a late interrupt. A
// byte to send waits for a pause, because breaking in would cost the device its packet.
module ps2 (
    input  logic              clk_i,
    input  logic              rst_i,
    input  bus_pkg::request_t bus_i,
    output logic [31:0]       rdata_o,
    output logic              irq_o,
    output logic              idle_o,
    input  logic              tick_i,           // every 10 us
    output logic              wants_tick_o,
    input  logic              ps2_clock_i,      // the wires, asynchronous
    input  logic              ps2_data_i,
    output logic              ps2_clock_low_o,  // pull a wire low; otherwise let it float
    output logic              ps2_data_low_o
);

  logic clock_wire, clock_falls, clock_idle, data_wire, data_idle, unused_data_falls;

  ps2_filter u_clock_filter (
      .clk_i,
      .rst_i,
      .pin_i  (ps2_clock_i),
      .level_o(clock_wire),
      .falls_o(clock_falls),
      .idle_o (clock_idle)
  );

  ps2_filter u_data_filter (
      .clk_i,
      .rst_i,
      .pin_i  (ps2_data_i),
      .level_o(data_wire),
      .falls_o(unused_data_falls),
      .idle_o (data_idle)
  );

  logic receiving, sending;
  ps2_regs::report_t received;

  ps2_receiver u_receiver (
      .clk_i,
      .rst_i,
      .tick_i,
      .falls_i (clock_falls && !sending),
      .data_i  (data_wire),
      .report_o(received),
      .busy_o  (receiving)
  );

  logic       waiting_q;  // send_q is yet to go
  logic [7:0] send_q;
  logic [2:0] send_outcome;

  logic starts;
  assign starts = waiting_q && !sending && !receiving && clock_wire && data_wire && !clock_falls;

  ps2_transmitter u_transmitter (
      .clk_i,
      .rst_i,
      .tick_i,
      .start_i    (starts),
      .byte_i     (send_q),
      .falls_i    (clock_falls),
      .data_i     (data_wire),
      .clock_low_o(ps2_clock_low_o),
      .data_low_o (ps2_data_low_o),
      .outcome_o  (send_outcome),
      .busy_o     (sending)
  );

  logic overflowed_q, irq_enable_q, empty, full;
  ps2_regs::report_t newest, oldest;

  // Receiver and transmitter are never busy together, so their reports cannot collide.
  always_comb begin
    newest = received;
    if (send_outcome != ps2_regs::KIND_EMPTY) newest.kind = send_outcome;
    if (overflowed_q && !full) newest.kind = ps2_regs::KIND_DAMAGED;
  end

  logic has_report;
  assign has_report = newest.kind != ps2_regs::KIND_EMPTY;

  event_queue #(
      .WIDTH($bits(newest)),
      .DEPTH(ps2_regs::QUEUE_DEPTH)
  ) u_reports (
      .clk_i,
      .rst_i,
      .push_i (has_report),
      .data_i (newest),
      .pop_i  (bus_i.read && bus_i.offset == ps2_regs::REPORT),
      .data_o (oldest),
      .empty_o(empty),
      .full_o (full)
  );

  assign irq_o        = irq_enable_q && !empty;
  assign wants_tick_o = receiving || sending;
  assign idle_o       = clock_idle && data_idle && !starts && !has_report;

  logic unused_data;
  assign unused_data = ^bus_i.data[31:8];

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      waiting_q    <= 1'b0;
      overflowed_q <= 1'b0;
      irq_enable_q <= 1'b0;
    end else begin
      if (has_report) overflowed_q <= full;
      if (starts) waiting_q <= 1'b0;
      if (bus_i.write && bus_i.offset == ps2_regs::SEND) begin
        waiting_q <= 1'b1;
        send_q    <= bus_i.data[7:0];
      end
      if (bus_i.write && bus_i.offset == ps2_regs::IRQ_ENABLE) irq_enable_q <= bus_i.data[0];
    end
  end

  always_ff @(posedge clk_i) begin
    if (bus_i.read) begin
      case (bus_i.offset)
        ps2_regs::REPORT:     rdata_o <= empty ? '0 : 32'(oldest);
        ps2_regs::IRQ_ENABLE: rdata_o <= 32'(irq_enable_q);
        default:              rdata_o <= '0;
      endcase
    end
  end

endmodule
