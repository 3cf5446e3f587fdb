// Plots the scene's growth: a flake against time, or an aggregate's mass against its size.

import { find, setText } from "./dom.js";
import { drawPlot } from "./plot.js";

/** @typedef {import("./link.js").Growth} Growth */
/** @typedef {import("./plot.js").Plot} Plot */

/** The firmware fits the dimension over this range of the number of particles. */
const FITTED_RANGE = 100;
const FEWEST_FITTED = 20;

/** @type {Record<string, string>} */
const LABELS = { radius: "radius, cells", ice: "cells of ice", mass: "crystal’s mass" };

/** @param {import("./link.js").Link} link */
export function setUpGrowth(link) {
  const svg = find("plot", SVGSVGElement);
  const measures = find("measures", HTMLElement);
  /** @type {Growth} */
  let growth = { rows: [], dimension: null, estimator: null };
  let measure = "radius";

  const show = () => {
    const isAggregate = growth.estimator !== null;
    find("growth", HTMLElement).hidden = growth.rows.length === 0;
    measures.hidden = isAggregate;
    setText(find("dimension", HTMLElement), describeDimension(growth));
    drawPlot(svg, isAggregate ? massAgainstSize(growth) : againstTime(growth, measure));
  };
  link.on("growth", (reported) => {
    growth = reported;
    show();
  });
  for (const button of measures.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      measure = button.value;
      for (const other of measures.children) other.ariaPressed = String(other === button);
      show();
    });
  }
  new ResizeObserver(show).observe(svg);
}

/** @param {Growth} growth */
function describeDimension({ dimension, estimator }) {
  if (dimension === null) return "";
  const figure = dimension.toFixed(2);
  return estimator === "gyration" ? `slope ${figure}` : `dimension ${figure} by ${estimator}`;
}

/**
 * @param {Growth} growth
 * @param {string} measure
 * @returns {Plot}
 */
function againstTime({ rows }, measure) {
  return {
    labels: { x: "step", y: LABELS[measure] },
    isLogarithmic: false,
    line: rows.map((row) => ({ x: row.step, y: row[measure] })),
    dots: [],
  };
}

/**
 * @param {Growth} growth
 * @returns {Plot}
 */
function massAgainstSize({ rows, dimension, estimator }) {
  const dots = rows.filter((row) => row.rg >= 1).map((row) => ({ x: row.rg, y: row.particles }));
  return {
    labels: { x: "radius of gyration", y: "particles" },
    isLogarithmic: true,
    line: estimator === "gyration" && dimension !== null ? fittedLine(dots, dimension) : [],
    dots,
  };
}

/**
 * The line of the firmware's slope, through the middle of the points that it was fitted to.
 * @param {import("./plot.js").Point[]} dots
 * @param {number} slope
 */
function fittedLine(dots, slope) {
  const most = Math.max(...dots.map(({ y }) => y));
  const least = Math.max(most / FITTED_RANGE, FEWEST_FITTED);
  const offsets = dots.filter(({ y }) => y >= least).map(({ x, y }) => Math.log(y / x ** slope));
  const factor = Math.exp(offsets.reduce((sum, offset) => sum + offset, 0) / offsets.length);
  return offsets.length ? [least, most].map((y) => ({ x: (y / factor) ** (1 / slope), y })) : [];
}
