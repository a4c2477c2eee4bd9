import { isIPv6 } from 'node:net';
import { readSource } from '../language/decode.ts';
import { LoadError } from '../language/problem.ts';
import { didYouMean } from '../text/nearest.ts';
import type { Group, Inventory, InventoryHost } from './inventory.ts';

/** The hosts that an Ansible pattern such as `web:&prod:!web3` selects, in inventory order. Throws a LoadError. */
export function limitHosts(inventory: Inventory, pattern: string): InventoryHost[] {
  const matcher = new Matcher(inventory);
  const terms = termsOf(pattern, inventory).flatMap((term) => (term.startsWith('@') ? termsIn(term.slice(1)) : term));
  if (terms.length === 0) throw new LoadError(`--limit ${pattern} names no host`);
  const withSign = (sign: string): Set<InventoryHost>[] =>
    terms.filter((term) => /^[&!]?/.exec(term)?.[0] === sign).map((term) => matcher.hostsOf(term.slice(sign.length)));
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

class Matcher {
  readonly #inventory: Inventory;
  readonly #members = new Map<Group, InventoryHost[]>();

  constructor(inventory: Inventory) {
    this.#inventory = inventory;
    for (const group of inventory.groups.values()) this.#members.set(group, []);
    for (const host of inventory.hosts.values())
      for (const group of inventory.groupsOf(host)) this.#members.get(group)?.push(host);
  }

  /** `web[0]` is the first host of `web`, and `web[1:2]` the next two. */
  hostsOf(term: string): Set<InventoryHost> {
    const [, name, from, colon, to] = (term.startsWith('~') ? null : /^(.+)\[(-?\d+)(:(\d*))?\]$/.exec(term)) ?? [];
    if (name === undefined) return new Set(this.#named(term));
    const rest = this.#named(name).slice(Number(from));
    return new Set(colon && !to ? rest : rest.slice(0, colon ? Math.max(0, Number(to) - Number(from) + 1) : 1));
  }

  /** A name that matches nothing is an error: `!wbe3` must not leave web3 in. */
  #named(term: string): InventoryHost[] {
    const { groups, hosts } = this.#inventory;
    const [group, host] = [groups.get(term), hosts.get(term)];
    if (group) return this.#members.get(group) ?? [];
    if (host) return [host];
    const expression = expressionOf(term);
    const inGroups = [...this.#members].filter(([{ name }]) => expression.test(name)).map(([, members]) => members);
    const named = [...hosts.values()].filter(({ name }) => expression.test(name));
    if (inGroups.length + named.length > 0) return [...new Set([...inGroups.flat(), ...named])];
    const hint = didYouMean(term, [...groups.keys(), ...hosts.keys()]);
    throw new LoadError(`--limit: no host or group matches ${JSON.stringify(term)}${hint}`);
  }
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
