import { dirname, join } from 'node:path';
import { readSource, STANDARD_INPUT } from '../language/decode.ts';
import type { Source } from '../language/source.ts';
import { refuse } from '../values/datum.ts';
import { readDocument } from '../values/document.ts';
import { isFolder, namesIn } from './folders.ts';
import { readIni } from './ini.ts';
import type { Inventory } from './inventory.ts';
import { isListing, readTree } from './tree.ts';

/** What Ansible passes over in a folder of inventories. */
const NO_INVENTORY = /^(group_vars|host_vars|vars_plugins)$|\.(pyc|pyo|swp|bak|rpm|md|txt|rst|orig|cfg|retry)$/;

/** Adds a file, a folder of files or standard input to `inventory`. Throws a LoadError. */
export function readInventory(path: string, inventory: Inventory): void {
  if (path !== STANDARD_INPUT && isFolder(path)) {
    inventory.folders.add(path);
    return readFolder(path, inventory);
  }
  const isResolved = readFile(readSource(path), inventory);
  if (!isResolved && path !== STANDARD_INPUT) inventory.folders.add(dirname(path));
}

function readFolder(folder: string, inventory: Inventory): void {
  for (const name of namesIn(folder).filter((candidate) => !NO_INVENTORY.test(candidate))) {
    const path = join(folder, name);
    if (isFolder(path)) readFolder(path, inventory);
    else readFile(readSource(path), inventory);
  }
}

/** Returns whether the file already holds what `group_vars/` and `host_vars/` say. */
function readFile(source: Source, inventory: Inventory): boolean {
  if (source.text.startsWith('#!'))
    refuse({ source }, 'this is a program: run it with --list, and pass its output to -i -');
  if (!isDocument(source)) {
    readIni(source, inventory);
    return false;
  }
  const root = readDocument(source);
  readTree(root, inventory);
  return isListing(root);
}

function isDocument({ path, text }: Source): boolean {
  const firstLine = /^[ \t]*[^#;\s].*/m.exec(text)?.[0] ?? '';
  return (
    /\.(ya?ml|json)$/i.test(path) ||
    /^\s*(\{|\[\s*("|$)|---|%YAML|\$ANSIBLE_VAULT;|- |["']?[\w.-]+["']?:(\s|$))/.test(firstLine)
  );
}
