import { isIPv6 } from 'node:net';
import { readSource } from '../language/decode.ts';
import { LoadError } from '../language/problem.ts';
import { didYouMean } from '../text/nearest.ts';
import type { Inventory, InventoryHost } from './inventory.ts';

/** The hosts that an Ansible pattern such as `web:&prod:!web3` selects, in inventory order. Throws a LoadError. */
export function limitHosts(inventory: Inventory, pattern: string): InventoryHost[] {
  const terms = termsOf(pattern, inventory).flatMap((term) => (term.startsWith('@') ? termsIn(term.slice(1)) : term));
  if (terms.length === 0) throw new LoadError(`--limit ${pattern} names no host`);
  const withSign = (sign: string): Set<InventoryHost>[] =>
    terms
      .filter((term) => /^[&!]?/.exec(term)?.[0] === sign)
      .map((term) => hostsOf(term.slice(sign.length), inventory));
  const [anyOf, allOf, noneOf] = [withSign(''), withSign('&'), withSign('!')];
  const [wanted, unwanted] = [union(anyOf), union(noneOf)];
  const hosts = [...inventory.hosts.values()].filter(
    (host) => (anyOf.length === 0 || wanted.has(host)) && allOf.every((set) => set.has(host)) && !unwanted.has(host),
  );
  if (hosts.length === 0) throw new LoadError(`--limit ${pattern} leaves no host`);
  return hosts;
}

function union(sets: readonly Set<InventoryHost>[]): Set<InventoryHost> {
  return new Set(sets.flatMap((set) => [...set]));
}

/** Commas divide, if there are any; otherwise colons do, but for those of a subscript or an address. */
function termsOf(pattern: string, { hosts }: Inventory): string[] {
  const name = pattern.replace(/^[&!]/, '');
  const isDividedByCommas = pattern.includes(',') || hosts.has(name) || isIPv6(name);
  const terms = isDividedByCommas ? pattern.split(',') : (pattern.match(/(?:[^\s:[\]]|\[[^\]]*\])+/g) ?? []);
  return terms.map((term) => term.trim()).filter(Boolean);
}

function termsIn(path: string): string[] {
  return readSource(path).text.replace(/#.*/g, '').match(/\S+/g) ?? [];
}

/** `web[0]` is the first host of `web`, and `web[1:2]` the next two. */
function hostsOf(term: string, inventory: Inventory): Set<InventoryHost> {
  const [, name, from, colon, to] = (term.startsWith('~') ? null : /^(.+)\[(-?\d+)(:(\d*))?\]$/.exec(term)) ?? [];
  if (name === undefined) return new Set(named(term, inventory));
  const rest = named(name, inventory).slice(Number(from));
  return new Set(colon && !to ? rest : rest.slice(0, colon ? Math.max(0, Number(to) - Number(from) + 1) : 1));
}

/** A name that matches nothing is an error: `!wbe3` must not leave web3 in. */
function named(term: string, inventory: Inventory): InventoryHost[] {
  const { groups, hosts } = inventory;
  const [group, host] = [groups.get(term), hosts.get(term)];
  if (group) return inventory.membersOf(group);
  if (host) return [host];
  const expression = expressionOf(term);
  const matches = ({ name }: { name: string }): boolean => expression.test(name);
  const inGroups = [...groups.values()].filter(matches).map((matching) => inventory.membersOf(matching));
  const byName = [...hosts.values()].filter(matches);
  if (inGroups.length + byName.length > 0) return [...new Set([...inGroups.flat(), ...byName])];
  const hint = didYouMean(term, [...hosts.keys(), ...groups.keys()]);
  throw new LoadError(`--limit: no host or group matches ${JSON.stringify(term)}${hint}`);
}

function expressionOf(term: string): RegExp {
  const wildcards: Record<string, string> = { '*': '.*', '?': '.', '[!': '[^', '[': '[', ']': ']' };
  const fromGlob = (): string =>
    `${term.replace(/\*+/g, '*').replace(/\[!|[^\w-]/g, (sign) => wildcards[sign] ?? `\\${sign}`)}$`;
  try {
    return new RegExp(`^(?:${term.startsWith('~') ? term.slice(1) : fromGlob()})`);
  } catch {
    throw new LoadError(`--limit: ${JSON.stringify(term)} is no valid pattern`);
  }
}
