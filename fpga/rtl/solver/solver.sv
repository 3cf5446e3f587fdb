// The particle solver: launches, steps, hit-tests and draws 4,096 particles, one a clock.
//
// A pass takes two clocks a slot and a few more to drain, plus the clocks in which video RAM is
// not ready; those stall the whole pipeline. It matches models/src/launch bit for bit.
module solver (
    input  logic              clk_i,
    input  logic              rst_i,
    input  bus_pkg::request_t bus_i,
    output logic [31:0]       rdata_o,
    output logic              irq_o,
    output logic              idle_o,
    output pixel_pkg::read_t  pixel_read_o,
    output pixel_pkg::write_t pixel_write_o,
    input  logic              pixel_ready_i,
    input  logic [7:0]        pixel_i
);

  localparam logic [15:0] WORD = 16'd4;
  localparam POSITION_BITS = solver_pkg::POSITION_BITS;
  localparam TARGET_ARRAY_BITS = $clog2(4 * solver_regs::TARGET_COUNT);
  localparam BACKDROP_ARRAY_BITS = $clog2(4 * solver_regs::BACKDROP_WORDS);

  // Commands

  logic busy_q, sequencer_busy, pipeline_busy, painter_busy, enable;
  assign enable = busy_q && pixel_ready_i;

  logic write, commanded, start_pass, start_clear, store;
  solver_regs::command_t command;
  assign write = bus_i.write && !busy_q;
  assign command = bus_i.data[$bits(command)-1:0];
  assign commanded = write && bus_i.offset == solver_regs::COMMAND;
  assign start_pass = commanded && command.action == solver_regs::ACTION_PASS;
  assign start_clear = commanded && command.action == solver_regs::ACTION_CLEAR;
  assign store = commanded && command.action == solver_regs::ACTION_STORE;

  solver_regs::style_t style;
  logic [solver_pkg::DRAG_BITS:0] drag;
  logic [solver_pkg::BOUNCE_BITS:0] bounce;
  solver_pkg::axis_t [1:0] axes;
  solver_pkg::slot_t chosen_slot;
  solver_settings u_settings (
      .clk_i,
      .rst_i,
      .write_i (write),
      .offset_i(bus_i.offset),
      .data_i  (bus_i.data),
      .style_o (style),
      .drag_o  (drag),
      .bounce_o(bounce),
      .axes_o  (axes),
      .slot_o  (chosen_slot)
  );

  // The pipeline, from tickets to pixels

  logic step_q, round_q, wants_sample, sample_usable;
  solver_pkg::tint_t tint_q;
  solver_pkg::slot_t head;
  solver_pkg::ticket_t ticket;
  solver_sequencer u_sequencer (
      .clk_i,
      .rst_i,
      .start_pass_i   (start_pass),
      .start_clear_i  (start_clear),
      .count_i        (command.count),
      .load_head_i    (write && bus_i.offset == solver_regs::HEAD),
      .head_i         (bus_i.data[11:0]),
      .head_o         (head),
      .enable_i       (enable),
      .wants_sample_o (wants_sample),
      .sample_usable_i(sample_usable),
      .ticket_o       (ticket),
      .busy_o         (sequencer_busy)
  );

  logic [1:0] load_generator;
  logic [1:0][31:0] generator;
  logic [1:0][16:0] offset;
  logic [15:0] along_line;
  assign load_generator[0] = write && bus_i.offset == solver_regs::GENERATOR;
  assign load_generator[1] = write && bus_i.offset == solver_regs::GENERATOR + WORD;
  solver_generator u_generator (
      .clk_i,
      .rst_i,
      .load_i      (load_generator),
      .word_i      (bus_i.data),
      .state_o     (generator),
      .draw_i      (enable && wants_sample),
      .round_i     (round_q),
      .usable_o    (sample_usable),
      .offset_o    (offset),
      .along_line_o(along_line)
  );

  logic test, hit, survives, shown;
  logic [4:0] column;
  logic [3:0] row;
  solver_pkg::ticket_t settled;
  solver_pkg::particle_t fetched, particle;
  solver_pipeline u_pipeline (
      .clk_i,
      .rst_i,
      .enable_i    (enable),
      .ticket_i    (ticket),
      .step_i      (step_q),
      .tint_i      (tint_q),
      .axes_i      (axes),
      .drag_i      (drag),
      .bounce_i    (bounce),
      .fetched_i   (fetched),
      .offset_i    (offset),
      .along_line_i(along_line),
      .test_o      (test),
      .column_o    (column),
      .row_o       (row),
      .hit_i       (hit),
      .settled_o   (settled),
      .particle_o  (particle),
      .alive_o     (survives),
      .shown_o     (shown),
      .busy_o      (pipeline_busy)
  );

  logic in_targets, in_hits;
  solver_regs::target_t target;
  solver_pkg::count_t hits;
  assign target = bus_i.data[$bits(target)-1:0];
  assign in_targets =
      bus_i.offset >> TARGET_ARRAY_BITS == solver_regs::TARGETS >> TARGET_ARRAY_BITS;
  assign in_hits = bus_i.offset >> TARGET_ARRAY_BITS == solver_regs::HITS >> TARGET_ARRAY_BITS;
  solver_targets u_targets (
      .clk_i,
      .rst_i,
      .index_i  (bus_i.offset[TARGET_ARRAY_BITS-1:2]),
      .write_i  (write && in_targets),
      .target_i (target),
      .hits_o   (hits),
      .restart_i(start_pass || start_clear),
      .enable_i (enable),
      .test_i   (test),
      .column_i (column),
      .row_i    (row),
      .hit_o    (hit)
  );

  logic erasing, write_back, in_backdrop;
  assign in_backdrop =
      bus_i.offset >> BACKDROP_ARRAY_BITS == solver_regs::BACKDROP >> BACKDROP_ARRAY_BITS;
  assign erasing = settled.job == solver_pkg::JOB_ERASE;
  assign write_back = enable && !erasing && settled.job != solver_pkg::JOB_NONE;
  solver_painter u_painter (
      .clk_i,
      .rst_i,
      .enable_i        (enable),
      .style_i         (style),
      .backdrop_write_i(write && in_backdrop),
      .backdrop_row_i  (bus_i.offset[BACKDROP_ARRAY_BITS-1:2]),
      .backdrop_color_i(bus_i.data[4:0]),
      .paint_i         (shown),
      .erase_i         (erasing),
      .x_i             (particle.x[20:POSITION_BITS]),
      .y_i             (particle.y[19:POSITION_BITS]),
      .slot_i          (settled.slot),
      .tint_i          (particle.tint),
      .pixel_read_o,
      .pixel_i,
      .pixel_write_o,
      .busy_o          (painter_busy)
  );

  // The particle RAM, which software has between commands

  solver_pkg::particle_t stored;
  always_comb begin
    if (busy_q) begin
      stored = survives ? particle : solver_pkg::NO_PARTICLE;
    end else begin
      stored.tint = command.tint;
      stored.x    = axes[solver_pkg::X].origin[20:0];
      stored.y    = axes[solver_pkg::Y].origin;
      stored.vx   = axes[solver_pkg::X].velocity;
      stored.vy   = axes[solver_pkg::Y].velocity;
    end
  end

  solver_ram u_ram (
      .clk_i,
      .read_i      (enable || !busy_q),
      .read_slot_i (busy_q ? ticket.slot : chosen_slot),
      .particle_o  (fetched),
      .write_i     (write_back || store),
      .write_slot_i(busy_q ? settled.slot : chosen_slot),
      .particle_i  (stored)
  );

  // Progress

  logic irq_enable_q;
  solver_pkg::count_t alive_q;
  logic [19:0] clocks_q;
  assign irq_o  = irq_enable_q && !busy_q;
  assign idle_o = !busy_q;

  always_ff @(posedge clk_i) begin
    if (busy_q) begin
      busy_q   <= sequencer_busy || pipeline_busy || painter_busy;
      clocks_q <= clocks_q + 20'd1;
      if (write_back && survives) alive_q <= alive_q + 13'd1;
    end
    if (start_pass || start_clear) begin
      busy_q   <= 1'b1;
      step_q   <= command.step;
      round_q  <= command.round;
      tint_q   <= command.tint;
      alive_q  <= '0;
      clocks_q <= '0;
    end
    if (bus_i.write && bus_i.offset == solver_regs::IRQ_ENABLE) irq_enable_q <= bus_i.data[0];

    if (rst_i) begin
      busy_q <= 1'b0;
      irq_enable_q <= 1'b0;
      alive_q <= '0;
      clocks_q <= '0;
    end
  end

  solver_regs::status_t status;
  assign status = '{busy: busy_q, alive: alive_q};

  always_ff @(posedge clk_i) begin
    if (bus_i.read) begin
      case (bus_i.offset)
        solver_regs::STATUS: rdata_o <= 32'(status);
        solver_regs::IRQ_ENABLE: rdata_o <= 32'(irq_enable_q);
        solver_regs::HEAD: rdata_o <= 32'(head);
        solver_regs::GENERATOR: rdata_o <= generator[0];
        solver_regs::GENERATOR + WORD: rdata_o <= generator[1];
        solver_regs::SLOT_POSITION: rdata_o <= 32'(fetched.x);
        solver_regs::SLOT_POSITION + WORD: rdata_o <= 32'(fetched.y);
        solver_regs::SLOT_VELOCITY: rdata_o <= {{10{fetched.vx[21]}}, fetched.vx};
        solver_regs::SLOT_VELOCITY + WORD: rdata_o <= {{10{fetched.vy[21]}}, fetched.vy};
        solver_regs::SLOT_TINT: rdata_o <= 32'(fetched.tint);
        solver_regs::CLOCKS: rdata_o <= 32'(clocks_q);
        default: rdata_o <= in_hits ? 32'(hits) : '0;
      endcase
    end
  end

endmodule
