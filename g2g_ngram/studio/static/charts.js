// Pictures of rules: a heat map, and a bar chart for each standard side.
//
// Both draw a chart { rows, columns }. A row is { name, cells }, with a rule for some of the columns.

import { button, element, table, unseen } from "./dom.js";
import { percent, shareBar, standardText, typedText, visible, withUnits } from "./notation.js";

const LEAST_SHARE = 0.01;
const COMMON_GROUP = 0.004;
const MOST_BARS = 5;
const HOT = 0.6;

/** A rule with a context has a row of its own, so each figure is one that the table has too. */
export function chartOfRules(rules) {
  const rows = new Map();
  for (const rule of rules.filter((found) => !found.replaced_by)) {
    const { typed, standard, before, after } = withUnits(rule);
    const name = visible(standard) + (before || after ? ` / ${before}_${after}` : "");
    if (!rows.has(name)) rows.set(name, { name, cells: new Map() });
    rows.get(name).cells.set(visible(typed), rule);
  }
  return { rows: [...rows.values()], columns: [...new Set([...rows.values()].flatMap(({ cells }) => [...cells.keys()]))] };
}

/** Single letters and the commoner groups, with their commoner spellings. */
export function chartOfMatrix({ standard, typed, probability, times }) {
  const sum = (counts) => counts.reduce((total, count) => total + count, 0);
  const least = COMMON_GROUP * sum(times.flat());
  const rules = standard.flatMap((letters, row) =>
    /^\p{L}$/u.test(letters) || sum(times[row]) >= least
      ? typed.map((spelling, at) => ({ typed: spelling, standard: letters, units: [], probability: probability[row][at], times: times[row][at] }))
      : [],
  );
  const { rows, columns } = chartOfRules(rules.filter((rule) => rule.probability >= LEAST_SHARE));
  return { rows, columns: typed.map(visible).filter((name) => columns.includes(name)) };
}

export function heatMap({ rows, columns }, onChoose) {
  const cell = (name, column, rule) => {
    if (!rule) return "";
    const share = rule.probability;
    const title = `${name} typed as ${column}: ${percent(share)}, seen ${rule.times} times`;
    const figure = share && share < LEAST_SHARE ? "<1" : Math.round(100 * share);
    const look = { class: share > HOT ? "hot" : "warm", "--share": Math.sqrt(share) };
    return element("td", look, button(figure, () => onChoose(rule), { title, "aria-label": title, tabindex: -1 }));
  };
  const drawn = rows.map(({ name, cells }) => [element("th", { scope: "row" }, standardText(name)), ...columns.map((column) => cell(name, column, cells.get(column)))]);
  const map = table([unseen("standard"), ...columns.map((column) => typedText(column))], drawn, { class: "heat", onkeydown: moveInMap });
  map.querySelector("button")?.setAttribute("tabindex", 0);
  return map;
}

/** The map is one stop for Tab, and the arrow keys go through its cells. */
function moveInMap(event) {
  const { target, currentTarget: map } = event;
  const cells = [...map.querySelectorAll("button")];
  const rows = [...map.tBodies[0].rows].map((row) => row.querySelector("button"));
  const [at, row] = [cells.indexOf(target), target.closest("tr").sectionRowIndex];
  const goal = { ArrowRight: cells[at + 1], ArrowLeft: cells[at - 1], ArrowDown: rows[row + 1], ArrowUp: rows[row - 1] }[event.key];
  if (!goal) return;
  event.preventDefault();
  [target.tabIndex, goal.tabIndex] = [-1, 0];
  goal.focus();
}

export function letterCharts({ rows }, onChoose) {
  return rows.map(({ name, cells }) => {
    const likeliest = [...cells].sort(([, a], [, b]) => b.probability - a.probability).slice(0, MOST_BARS);
    const bars = likeliest.map(([column, rule]) => element("div", {}, typedText(column), shareBar(rule.probability)));
    const choose = button(standardText(name), () => onChoose({ ...likeliest[0][1], typed: null }));
    return element("figure", {}, choose, element("div", {}, bars));
  });
}
