// Every request that the arbiter takes reaches video RAM whole, and nothing else does. Scan-out and
// the snow engine's writes never wait, and any other client waits only for one that goes before it.
module video_ram_arbiter_proof (
    input logic               clk_i,
    input vram_pkg::request_t scan_read_i, bridge_read_i, snow_read_i, solver_read_i, snow_write_i,
    input vram_pkg::write_t   bridge_write_i, solver_write_i, gpu_write_i,
    input vram_pkg::data_t    snow_data_i
);

  logic bridge_ready_o, snow_ready_o, solver_ready_o, gpu_ready_o, idle_o;

  video_ram_arbiter dut (.read_data_o(), .*);

  typedef struct packed {
    vram_pkg::request_t         request;
    logic [vram_pkg::LANES-1:0] lanes;
    vram_pkg::data_t            data;
  } row_write_t;

  function automatic row_write_t spread(input vram_pkg::write_t write);
    return {write.valid, write.row, write.lanes, {(vram_pkg::LANES / 4) {write.word}}};
  endfunction

  logic [3:0] writes;  // that are taken
  assign writes = {
    snow_write_i.valid,
    bridge_write_i.valid && bridge_ready_o,
    solver_write_i.valid && solver_ready_o,
    gpu_write_i.valid && gpu_ready_o
  };

  row_write_t due_q;
  logic has_run_q = 1'b0;

  always_ff @(posedge clk_i) begin
    has_run_q <= 1'b1;
    due_q <= writes[3] ? {snow_write_i, 32'hffffffff, snow_data_i} :
        writes[2] ? spread(bridge_write_i) :
        writes[1] ? spread(solver_write_i) :
        writes[0] ? spread(gpu_write_i) : '0;
  end

  logic bridge_asks;
  assign bridge_asks = bridge_read_i.valid || bridge_write_i.valid;

  always_comb begin
    // axi_slave_proof shows this.
    assume (!(bridge_read_i.valid && bridge_write_i.valid));

    if (scan_read_i.valid) assert (dut.u_ram.read_i == scan_read_i);
    if (bridge_read_i.valid && bridge_ready_o) assert (dut.u_ram.read_i == bridge_read_i);
    if (snow_read_i.valid && snow_ready_o) assert (dut.u_ram.read_i == snow_read_i);
    if (solver_read_i.valid && solver_ready_o) assert (dut.u_ram.read_i == solver_read_i);

    assert ((writes & (writes - 4'd1)) == '0);
    if (has_run_q) begin
      assert (dut.u_ram.write_i.valid == due_q.request.valid && idle_o == !due_q.request.valid);
      if (due_q.request.valid) begin
        assert ({dut.u_ram.write_i, dut.u_ram.write_lanes_i, dut.u_ram.write_data_i} == due_q);
      end
    end

    if (bridge_read_i.valid) assert (bridge_ready_o || scan_read_i.valid);
    if (bridge_write_i.valid) assert (bridge_ready_o || snow_write_i.valid);
    assert (snow_ready_o || scan_read_i.valid || bridge_asks);
    assert (solver_ready_o || !snow_ready_o || snow_read_i.valid || snow_write_i.valid);
    assert (gpu_ready_o || writes[3:1] != '0);
  end

endmodule

// Only the RAM's ports matter here.
module video_ram (
    input  logic                       clk_i,
    input  vram_pkg::request_t         read_i, write_i,
    output vram_pkg::data_t            read_data_o,
    input  logic [vram_pkg::LANES-1:0] write_lanes_i,
    input  vram_pkg::data_t            write_data_i
);
  assign read_data_o = '0;
endmodule
