import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Observer } from '../../engine/observer.ts';
import { CATEGORIES, type Result } from '../../engine/results.ts';
import { packageRoot } from '../../package-root.ts';
import { Findings, type Variant } from '../findings.ts';
import type { Write } from '../formats.ts';
import { HostStates } from '../host-states.ts';
import { inertJson } from '../json.ts';
import { markupLine, markupText } from '../markup.ts';
import { refusalText } from '../places.ts';
import { atEnd, type WholeRun } from '../whole-run.ts';
import { circumstances, countsText, figure, listText, several, verdictOf } from '../wording.ts';
import { findingHtml } from './findings.ts';
import { gridOf } from './grid.ts';

/** One page that needs nothing else. Its policy lets it load nothing, and run no script but its own. */
export function htmlReporter(write: Write): Observer {
  const asset = (name: string): string => readFileSync(join(packageRoot, 'src/report/html/browser', name), 'utf8');
  const [style, script] = [asset('page.css'), asset('page.js')];
  const hash = createHash('sha256').update(script).digest('base64');
  return atEnd((run) => {
    const { category, text } = verdictOf(run.summary);
    write(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>check: ${text}</title>
<style>${style}</style>
<header class="${category}"><h1>${text}</h1><p>${markupLine(aboutOf(run))}</p></header>\n`);
    if (run.problems.length > 0) {
      for (const problem of run.problems) write(`<pre class="problem">${markupText(refusalText(problem))}</pre>\n`);
    } else {
      writeResults(run, write);
      write(`<script type="module">${script}</script>\n`);
    }
    write('</html>\n');
  });
}

function aboutOf({ start, summary, results }: WholeRun): string {
  const files = listText([...new Set(results.flatMap(({ source }) => source?.file ?? []))], 3);
  const when = start.startedAt?.replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC');
  return [files, ...circumstances(start, summary), when].filter(Boolean).join(' · ');
}

function writeResults(run: WholeRun, write: Write): void {
  const { start, results, warnings, summary } = run;
  const ids = new Map<Variant, number>();
  const idOf = (variant: Variant): number => ids.get(variant) ?? ids.set(variant, ids.size).size - 1;
  const detailIds = new Map<Result, number>();
  const findings = new Findings((result, variant) => detailIds.set(result, idOf(variant)));
  for (const result of results) if (result.outcome !== 'ok' || result.change) findings.add(result);

  write(`<nav>${CATEGORIES.map((category) => filterHtml(category, run)).join('')}
<input type="search" placeholder="Find a check or a host" aria-label="Find a check or a host" hidden></nav>\n`);
  write(`<p id="note">${noteOf(run)}</p>\n`);
  for (const { host, message } of warnings)
    write(`<p class="warning unknown"><span class="badge">WARNING</span> ${markupText(`${host}: ${message}`)}</p>\n`);
  write(`<main><div id="findings">\n`);
  for (const finding of findings.take()) write(`${findingHtml(finding, start.hosts.length, idOf)}\n`);
  write(`</div><p id="extent" role="status"></p><div id="grid" role="grid" tabindex="0" aria-label="Checks by hosts" hidden></div></main>
<aside id="cell" aria-live="polite" hidden></aside>
<script type="application/json" id="data">${inertJson({ ...gridOf(start.hosts, results, detailIds), showsAll: !!summary.unchanged })}</script>\n`);
}

function filterHtml(category: (typeof CATEGORIES)[number], { summary }: WholeRun): string {
  const number = summary.counts[category];
  return `<button class="${category}" value="${category}"${number === 0 ? ' disabled' : ''}><b>${figure(number)}</b> ${category}</button>`;
}

function noteOf({ start, results, summary: { unchanged } }: WholeRun): string {
  if (unchanged)
    return `Only what changed since the earlier run is shown. Unchanged: ${countsText(unchanged) || 'none'}.`;
  if (start.hosts.length < 2) return '';
  const states = new HostStates();
  for (const result of results) states.add(result);
  const parts = CATEGORIES.flatMap((category) => {
    const { size } = states.hostsThatAre(category);
    return size === 0 ? [] : `<span class="${category}"><b>${several(size, 'host')}</b> ${category}</span>`;
  });
  return `Each host by its gravest result: ${parts.join(', ')}`;
}
