// @ts-nocheck
// The HTML report's own script: the filters, the grid, and the details of a cell.

/**
 * What grid.ts writes. A cell's letter is `a` for the first outcome, and a space where the host has no such check.
 * @typedef {{ name: string, place?: string, cells: string, details: Record<number, number>, names: Record<number, string> }} Row
 * @typedef {{ label: string, category: string }} Outcome
 * @type {{ hosts: string[], outcomes: Outcome[], rows: Row[], showsAll: boolean }}
 */
const { hosts, outcomes, rows, showsAll } = JSON.parse(find('#data').textContent ?? '');

/** Beyond these a page gets slow, and nobody scrolls that far. */
const MOST_CELLS = 100_000;
const MOST_HOSTS = 500;

const [grid, panel] = [find('#grid'), find('#cell')];
const search = /** @type {HTMLInputElement} */ (find('input'));
const filters = [...document.querySelectorAll('button')].filter((button) => !button.disabled);
const gravity = filters.map(({ value }) => value);
const trouble = gravity.filter((category) => ['failed', 'unknown', 'fixed', 'waived'].includes(category));
const chosen = new Set(trouble.length > 0 && !showsAll ? trouble : gravity);
/** @type {{ rows: Row[], columns: number[] }} */
let shown = { rows: [], columns: [] };
/** @type {{ y: number, x: number } | undefined} */
let selected;

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @type {(tag: string, className?: string, text?: string) => HTMLElement} */
const make = (tag, className = '', textContent = '') =>
  Object.assign(document.createElement(tag), { className, textContent });

/** @type {(row: Row, column: number) => Outcome | undefined} */
const outcomeAt = (row, column) => outcomes[row.cells.charCodeAt(column) - 97];

/** @type {(number: number, noun: string) => string} */
const several = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

/** The rows and hosts that have a cell which passes the filters, the gravest first, and those cells' details. */
function matching() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const hostNames = hosts.map((host) => host.toLowerCase());
  /** @type {Map<Row, number>} */
  const rowRanks = new Map();
  const hostRanks = hosts.map(() => Infinity);
  const details = new Set();
  for (const row of rows) {
    const text = `${row.name} ${row.place ?? ''}`.toLowerCase();
    const lacking = words.filter((word) => !text.includes(word));
    hostNames.forEach((host, column) => {
      const category = outcomeAt(row, column)?.category ?? '';
      if (!chosen.has(category)) return;
      if (!lacking.every((word) => host.includes(word) || row.names[column]?.toLowerCase().includes(word))) return;
      const rank = gravity.indexOf(category);
      // One host that cannot be reached makes every row unknown, which says nothing of the row.
      rowRanks.set(row, Math.min(rowRanks.get(row) ?? Infinity, category === 'unknown' ? trouble.length - 0.5 : rank));
      hostRanks[column] = Math.min(hostRanks[column] ?? Infinity, rank);
      details.add(`d${row.details[column]}`);
    });
  }
  const columns = [...hosts.keys()].filter((column) => hostRanks[column] !== Infinity);
  return {
    rows: [...rowRanks].sort(([, one], [, other]) => one - other).map(([row]) => row),
    columns: columns.sort((one, other) => Number(hostRanks[one]) - Number(hostRanks[other])),
    details,
  };
}

function refresh() {
  const found = matching();
  for (const button of filters) button.ariaPressed = String(chosen.has(button.value));
  for (const finding of document.querySelectorAll('details')) {
    const sections = [...finding.querySelectorAll('section')];
    for (const section of sections) section.hidden = !found.details.has(section.id);
    finding.hidden = sections.every((section) => section.hidden);
  }
  const columns = found.columns.slice(0, MOST_HOSTS);
  shown = { columns, rows: found.rows.slice(0, Math.min(2000, MOST_CELLS / columns.length)) };
  const isCut = shown.rows.length < found.rows.length || columns.length < found.columns.length;
  const extent = `${shown.rows.length.toLocaleString('en')} of ${several(rows.length, 'check')} on ${columns.length} of ${several(hosts.length, 'host')}`;
  find('#extent').textContent =
    columns.length === 0
      ? 'Nothing matches.'
      : `${extent}, the gravest first.${isCut ? ' More match than fit: search for the rest.' : ''}`;
  close();
  drawGrid();
}

function drawGrid() {
  const head = make('div', 'head');
  head.append(make('span'), ...shown.columns.map((column) => make('b', '', hosts[column])));
  const body = shown.rows.map((row) => {
    const line = Object.assign(make('div', 'row'), { role: 'row' });
    line.append(
      Object.assign(make('span', '', row.name), { title: `${row.name}\n${row.place ?? ''}`, role: 'rowheader' }),
    );
    for (const column of shown.columns) line.append(make('i', outcomeAt(row, column)?.category));
    return line;
  });
  grid.style.setProperty('--hosts', String(shown.columns.length));
  grid.classList.toggle('single', hosts.length === 1);
  grid.replaceChildren(head, ...body);
  grid.hidden = body.length === 0;
}

/** @param {EventTarget | null} target */
function positionOf(target) {
  if (!(target instanceof HTMLElement) || !target.parentElement?.matches('.row')) return undefined;
  const x = [...target.parentElement.children].indexOf(target) - 1;
  return x < 0 && hosts.length > 1
    ? undefined
    : { y: [...grid.children].indexOf(target.parentElement) - 1, x: Math.max(x, 0) };
}

/** @param {{ y: number, x: number }} position */
function cellAt({ y, x }) {
  const [row, column, element] = [shown.rows[y], shown.columns[x], grid.children[y + 1]?.children[x + 1]];
  if (!row || column === undefined || !(element instanceof HTMLElement)) return undefined;
  const [host = '', name] = [hosts[column], row.names[column] ?? row.name];
  const { label = 'NOT RUN', category = 'skipped' } = outcomeAt(row, column) ?? {};
  return {
    element,
    host,
    name,
    label,
    category,
    place: row.place,
    details: document.getElementById(`d${row.details[column]}`),
  };
}

/** @param {{ y: number, x: number } | undefined} position */
function open(position) {
  const cell = position && cellAt(position);
  if (!cell) return;
  close();
  selected = position;
  cell.element.id = 'selected';
  cell.element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  const closer = Object.assign(make('button', 'close', '×'), { ariaLabel: 'Close', onclick: close });
  const where = [cell.host, cell.place].filter(Boolean).join(' · ');
  panel.replaceChildren(closer, make('span', 'badge', cell.label), make('h2', '', cell.name), make('p', '', where));
  const facts = /** @type {HTMLElement | undefined} */ (cell.details?.querySelector('dl')?.cloneNode(true));
  for (const backup of facts?.querySelectorAll('[data-host]') ?? [])
    if (backup.getAttribute('data-host') !== cell.host) backup.remove();
  panel.append(facts ?? '');
  Object.assign(panel, { className: cell.category, hidden: false });
}

function close() {
  document.getElementById('selected')?.removeAttribute('id');
  selected = undefined;
  panel.hidden = true;
}

for (const button of filters) {
  button.addEventListener('click', () => {
    if (!chosen.delete(button.value)) chosen.add(button.value);
    refresh();
  });
}
search.addEventListener('input', refresh);
grid.addEventListener('click', ({ target }) => open(positionOf(target)));
grid.addEventListener('mouseover', ({ target }) => {
  const position = positionOf(target);
  const cell = position && cellAt(position);
  if (cell) cell.element.title = `${cell.host}: ${cell.name}\n${cell.label}`;
});
grid.addEventListener('keydown', (event) => {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  if (!step) return;
  event.preventDefault();
  open(selected ? { y: selected.y + Number(step[0]), x: selected.x + Number(step[1]) } : { y: 0, x: 0 });
});
document.addEventListener('keydown', ({ key }) => key === 'Escape' && close());
search.hidden = false;
refresh();
