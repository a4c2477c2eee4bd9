import { figure, several } from './wording.ts';

const SHORTEST_RANGE = 3;

/** `db1, web01..web20`: neighbours that count upwards make a range. After `most` items, the rest is only counted. */
export function hostList(hosts: Iterable<string>, most: number = Infinity): string {
  const items = runsOf(hosts).flatMap((run) =>
    run.length < SHORTEST_RANGE
      ? run.map((host) => ({ text: host, size: 1 }))
      : [{ text: `${run[0]}..${run.at(-1)}`, size: run.length }],
  );
  const room = items.length === most + 1 ? items.length : most;
  const leftOut = items.slice(room).reduce((sum, { size }) => sum + size, 0);
  const shown = items.slice(0, room).map(({ text }) => text);
  return shown.join(', ') + (leftOut > 0 ? ` and ${figure(leftOut)} more` : '');
}

/** `all 200 hosts`, or how many and which. */
export function hostsText(hosts: ReadonlySet<string>, fleetSize: number, most?: number): string {
  if (hosts.size === 1) return hostList(hosts);
  return hosts.size === fleetSize && fleetSize > 2
    ? `all ${several(fleetSize, 'host')}`
    : `${several(hosts.size, 'host')}: ${hostList(hosts, most)}`;
}

/** In a run, the same number in the name goes up by one from host to host. */
function runsOf(hosts: Iterable<string>): string[][] {
  const runs: string[][] = [];
  let counting = -1;
  for (const host of hosts) {
    const run = runs.at(-1) ?? [];
    const risen = risenNumber(run.at(-1) ?? '', host);
    if (risen >= 0 && (run.length === 1 || risen === counting)) run.push(host);
    else runs.push([host]);
    counting = risen;
  }
  return runs;
}

/** Which part of the name has gone up by one, if nothing else differs; otherwise -1. */
function risenNumber(previous: string, host: string): number {
  const parts = previous.split(/(\d+)/);
  return parts.findIndex((part, at) => {
    return at % 2 === 1 && parts.with(at, String(Number(part) + 1).padStart(part.length, '0')).join('') === host;
  });
}
