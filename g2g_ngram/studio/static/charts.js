// Pictures of the letter matrix: a heat map, and a bar chart for each standard letter.

import { button, element, table } from "./dom.js";
import { percent, shareBar, standardText, typedText, visible } from "./notation.js";

const LEAST_SHARE = 0.01;
const COMMON_GROUP = 0.004;
const MOST_BARS = 5;

export function heatMap({ standard, typed, probability, times }, onChoose) {
  const columns = [...typed.keys()].filter((column) => probability.some((row) => row[column] >= LEAST_SHARE));
  const cell = (row, column) => {
    const share = probability[row][column];
    if (!share) return "";
    const title = `${visible(standard[row])} typed as ${visible(typed[column])}: ${percent(share)}, seen ${times[row][column]} times`;
    const onclick = () => onChoose({ typed: visible(typed[column]), standard: visible(standard[row]) });
    const look = { class: share > 0.4 ? "hot" : "warm", "--share": Math.sqrt(share), title, onclick };
    return element("td", look, share >= 0.1 ? Math.round(100 * share) : "");
  };
  const rows = standard.map((letters, row) => [
    element("th", { scope: "row" }, standardText(visible(letters))),
    ...columns.map((column) => cell(row, column)),
  ]);
  return table(["", ...columns.map((column) => typedText(visible(typed[column])))], rows, { class: "heat" });
}

export function letterCharts({ standard, typed, probability }, onChoose) {
  return standard.map((letters, row) => {
    const bars = typed
      .map((spelling, column) => [spelling, probability[row][column]])
      .filter(([, share]) => share >= LEAST_SHARE)
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_BARS)
      .map(([spelling, share]) => element("div", {}, typedText(visible(spelling)), shareBar(share)));
    const choose = button(standardText(visible(letters)), () => onChoose({ typed: "", standard: visible(letters) }));
    return element("figure", {}, choose, element("div", {}, bars));
  });
}

function keepRows(matrix, isWanted) {
  const kept = (rows) => rows.filter((_, row) => isWanted(matrix.standard[row], row));
  return { ...matrix, standard: kept(matrix.standard), probability: kept(matrix.probability), times: kept(matrix.times) };
}

export const rowsOfRules = (matrix, rules) => keepRows(matrix, (letters) => rules.some((rule) => rule.standard === letters || rule.units.some((unit) => unit[1] === letters)));

/** Single letters and the commoner groups, which fit on one screen. */
export function commonRows(matrix) {
  const sum = (counts) => counts.reduce((total, count) => total + count, 0);
  const least = COMMON_GROUP * sum(matrix.times.flat());
  return keepRows(matrix, (letters, row) => /^\p{L}$/u.test(letters) || sum(matrix.times[row]) >= least);
}
