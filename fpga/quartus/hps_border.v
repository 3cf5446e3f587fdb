// Quartus skips timing-driven synthesis of a design with an HPS unless some entity is marked
// `hps_partition`, as settings.qsf marks this one. In a Platform Designer system it holds the HPS's
// own pins, which our preloader sets up.
module hps_border;
endmodule
