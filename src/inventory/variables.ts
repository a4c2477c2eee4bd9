import { extname, join } from 'node:path';
import { readSource } from '../language/decode.ts';
import type { Datum } from '../values/datum.ts';
import { readDocument } from '../values/document.ts';
import { isFolder, namesIn } from './folders.ts';
import type { Group, Inventory, InventoryHost } from './inventory.ts';
import { variablesIn } from './tree.ts';

const EXTENSIONS = ['', '.yml', '.yaml', '.json'];
const PRIORITY = 'ansible_group_priority';

export type Layer = ReadonlyMap<string, Datum>;

/** Gives hosts their variables, in Ansible's order. A file is read only if a host that is asked about needs it. */
export class VariableLayers {
  readonly #inventory: Inventory;
  readonly #listings = new Map<string, Set<string>>();
  readonly #groupFiles = new Map<Group, Layer[]>();
  readonly #depths = new Map<Group, number>();

  constructor(inventory: Inventory) {
    this.#inventory = inventory;
    for (const group of inventory.groups.values()) this.#depthOf(group);
  }

  /** The later wins. Throws a LoadError. */
  of(host: InventoryHost): Layer[] {
    const groups = [...this.#inventory.groupsOf(host)].toSorted(
      (one, other) =>
        this.#depthOf(one) - this.#depthOf(other) ||
        priorityOf(one) - priorityOf(other) ||
        (one.name < other.name ? -1 : 1),
    );
    return [
      ...groups.map(({ variables }) => variables),
      ...groups.flatMap((group) => this.#filesOf(group)),
      host.variables,
      ...this.#read('host_vars', host.name),
    ].filter(({ size }) => size > 0);
  }

  #depthOf(group: Group): number {
    const depth =
      this.#depths.get(group) ??
      Math.max(
        group === this.#inventory.all ? 0 : 1,
        ...Array.from(group.parents, (parent) => this.#depthOf(parent) + 1),
      );
    this.#depths.set(group, depth);
    return depth;
  }

  #filesOf(group: Group): Layer[] {
    const layers = this.#groupFiles.get(group) ?? this.#read('group_vars', group.name);
    this.#groupFiles.set(group, layers);
    return layers;
  }

  /** As for Ansible, only the first of `web`, `web.yml`, `web.yaml` and `web.json` counts. */
  #read(kind: string, name: string): Layer[] {
    return [...this.#inventory.folders].flatMap((base) => {
      const folder = join(base, kind);
      const listing = this.#listings.get(folder) ?? new Set(isFolder(folder) ? namesIn(folder) : []);
      this.#listings.set(folder, listing);
      const found = EXTENSIONS.map((extension) => name + extension).find((candidate) => listing.has(candidate));
      return found === undefined ? [] : layersAt(join(folder, found));
    });
  }
}

function layersAt(path: string): Layer[] {
  if (!isFolder(path)) return [variablesIn(readDocument(readSource(path)))];
  return namesIn(path)
    .filter((name) => EXTENSIONS.includes(extname(name)))
    .flatMap((name) => layersAt(join(path, name)));
}

function priorityOf({ variables }: Group): number {
  const datum = variables.get(PRIORITY);
  return datum?.type === 'text' && /^-?\d+$/.test(datum.text) ? Number(datum.text) : 1;
}
