import { join } from 'node:path';
import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Inventory } from '../../src/inventory/inventory.ts';
import { limitHosts } from '../../src/inventory/limit.ts';
import { readInventory } from '../../src/inventory/read.ts';
import { VariableLayers } from '../../src/inventory/variables.ts';
import { needing } from '../lab/needs.ts';
import { folderWith, plainEnvironment } from '../support/cli.ts';

const fixture = (name) => join(import.meta.dirname, 'fixtures', name);

async function ansible(program, words) {
  const env = { ...plainEnvironment(), HOME: folderWith(), ANSIBLE_INVENTORY_UNPARSED_FAILED: 'true' };
  return (await execa(program, words, { env, extendEnv: false, cwd: env.HOME, stdin: 'ignore' })).stdout;
}

function inventoryAt(path) {
  const inventory = new Inventory();
  readInventory(path, inventory);
  return inventory;
}

function plain(datum) {
  if (datum.type === 'list') return datum.items.map(plain);
  if (datum.type === 'map') return Object.fromEntries([...datum.entries].map(([key, item]) => [key, plain(item)]));
  return datum.text ?? null;
}

/** Each host's groups and variables. */
function ourReading(path) {
  const inventory = inventoryAt(path);
  const layers = new VariableLayers(inventory);
  const entries = [...inventory.hosts].map(([name, host]) => {
    const variables = new Map(layers.of(host).flatMap((layer) => [...layer]));
    variables.delete('ansible_group_priority');
    const groups = [...inventory.groupsOf(host)].map((group) => group.name).toSorted();
    return [name, { groups, variables: plain({ type: 'map', entries: variables }) }];
  });
  return Object.fromEntries(entries);
}

/** The same from `--list`. bash has only text, so numbers and booleans are compared as that. */
function theirReading(listing) {
  const asText = (_, value) =>
    /^(number|boolean)$/.test(typeof value) ? String(value) : (value?.__ansible_unsafe ?? value);
  const { _meta, ...groups } = JSON.parse(listing, asText);
  const hosts = {};
  const visit = (name, above) => {
    for (const host of groups[name]?.hosts ?? []) {
      const all = new Set([...(hosts[host]?.groups ?? []), ...above, name]);
      hosts[host] = { groups: [...all].toSorted(), variables: _meta.hostvars[host] ?? {} };
    }
    for (const child of groups[name]?.children ?? []) visit(child, [...above, name]);
  };
  visit('all', []);
  return hosts;
}

for (const name of ['ini/hosts', 'yaml/hosts.yml', 'folder']) {
  needing(test, 'ansible-inventory')(`${name}, and Ansible's list of it, are read as Ansible reads it`, async () => {
    const listing = await ansible('ansible-inventory', ['-i', fixture(name), '--list']);
    const expected = theirReading(listing);
    assert.ok(Object.keys(expected).length >= 3);
    assert.equal(ourReading(fixture(name)), expected);
    assert.equal(ourReading(join(folderWith({ listing }), 'listing')), expected);
  });
}

const PATTERNS = [
  'web:&db',
  'prod:!web0*:!db1',
  '!prod',
  '&web,!zone,db',
  '~(db|edge)',
  'web[1:2]:db[-1]',
  'all[3:5]',
  'prod[10:]',
  '*.example',
  '2001:db8::2',
];

needing(test, 'ansible')('--limit selects what Ansible selects', async () => {
  const path = fixture('ini/hosts');
  const plays = PATTERNS.map((hosts) => ({ hosts, tasks: [] }));
  const playbook = join(folderWith({ 'plays.json': JSON.stringify(plays) }), 'plays.json');
  const [, ...lists] = (await ansible('ansible-playbook', ['-i', path, '--list-hosts', playbook])).split(
    /hosts \(\d+\):/,
  );
  const theirs = lists.map((list) => list.match(/(?<=^ {6})\S+/gm).toSorted());
  const ours = PATTERNS.map((pattern) =>
    limitHosts(inventoryAt(path), pattern)
      .map(({ name }) => name)
      .toSorted(),
  );
  assert.equal(ours, theirs);
});

test.run();
