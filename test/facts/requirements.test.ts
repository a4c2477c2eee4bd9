import { chmodSync, existsSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, folderWith, run } from '../support/cli.ts';

const TOOLS = {
  tool: '#!/bin/sh\necho "tool-2 for x86_64, $1" >&2',
  failing: '#!/bin/sh\necho "error while loading shared libraries"; exit 127',
  quiet: '#!/bin/sh',
  hanging: '#!/bin/sh\nsleep 1000',
};
const tools = folderWith(TOOLS);
for (const name of Object.keys(TOOLS)) chmodSync(join(tools, name), 0o755);

const versioned = (wanted, found) => `tool "${wanted}" ${tools}/tool ${found}`;
const isRoot = process.getuid() === 0;

const CASES = [
  ['os darwin Linux', 'ok'],
  ['os darwin freebsd', 'requires os darwin or freebsd, found linux'],
  [`arch ${{ x86_64: 'amd64', aarch64: 'arm64' }[machine()] ?? machine()}`, 'ok'],
  ['distro plan9', /^requires distro plan9, found \w+/],
  ['root', isRoot ? 'ok' : /^requires root, but runs as /],
  ['command sh cat', 'ok'],
  [
    'command sh nope cd-rom\n@requires init none-such',
    /^requires command nope, cd-rom, not on PATH; requires init none-such, found/,
  ],
  [`tool ${tools}/quiet`, 'ok'],
  [`tool ${tools}/absent`, /absent, which is not there$/],
  [`tool ${tools}/failing`, /does not run \(exit 127\): error while loading shared libraries$/],
  [`tool ">=1" ${tools}/quiet`, /prints no version$/],
  [`tool ${tools}/tool '$(touch ran)' ';touch ran'`, 'ok'],
  [versioned('>=20', 'v20.0.1'), 'ok'],
  [versioned('>=20', 'v9.30'), /tool >=20, found 9.30$/],
  [versioned('>= 1.9, <2', '1.10.08'), 'ok'],
  [versioned('>=1.9 <2', '2.0'), /tool >=1.9 <2, found 2.0$/],
  [versioned('20', '20.5'), 'ok'],
  [versioned('>20', '20.5'), /found 20.5$/],
  [versioned('<=1.2.0', '1.2'), 'ok'],
  [versioned('!=1.2', '1.2.3'), /found 1.2.3$/],
];

test('each kind of requirement is met or names what is lacking, and then nothing of its file runs', async () => {
  const name = (index) => `${String(index).padStart(2, '0')}.check`;
  const book = (requirement, index) =>
    `@requires ${requirement}\nsetup { touch setup${index}; }\n@check "x" { test -e fix${index}; } fix { touch fix${index}; }`;
  const cwd = folderWith(
    Object.fromEntries(CASES.map(([requirement], index) => [name(index), book(requirement, index)])),
  );
  const { points } = await check(['run', '.', '--fixed-ok'], { cwd });
  for (const [index, [requirement, expected]] of CASES.entries()) {
    const { outcome, reason } = points[index];
    const isMet = expected === 'ok';
    assert.is(outcome, isMet ? 'FIXED' : 'UNKNOWN', `${requirement}: ${reason}`);
    if (!isMet) assert.match(reason, expected, `${requirement}: ${reason}`);
    for (const step of ['setup', 'fix']) assert.is(existsSync(join(cwd, step + index)), isMet, requirement);
  }
  assert.not(existsSync(join(cwd, 'ran')));
});

test("a used file's requirement holds back only that file; the using file's holds back both", async () => {
  const files = {
    'lib.check': '@requires command nope\n@check "inner" { true; }',
    'free.check': '@check "free" { true; }',
  };
  const rest = '@use "lib.check"\n@use "free.check"\n@check "outer" { true; }';
  assert.equal((await run(rest, [], { files })).outcomes, ['UNKNOWN', 'ok', 'ok']);
  assert.equal((await run(`@requires os none\n${rest}`, [], { files })).outcomes, ['UNKNOWN', 'UNKNOWN', 'UNKNOWN']);
});

test('a tool that hangs is ended', async () => {
  const { points } = await run(`@requires tool ${tools}/hanging\n@check "x" { true; }`, ['--timeout', '300ms']);
  assert.is(points[0].reason, '@requires timed out after 300ms');
});

test('a malformed requirement is a load error at its word', async () => {
  const lines = [
    'comand x',
    'root yes',
    'distro',
    'distro debian,ubuntu',
    'command "$x"',
    'tool node',
    'tool ">=x" /a',
    'tool "^2" /a',
    'tool 20',
  ];
  const { exit, stderr } = await run(`${lines.map((line) => `@requires ${line}\n`).join('')}@check "x" { true; }`);
  assert.is(exit, 2);
  assert.equal(stderr.match(/(?<=^test.check:)\d+:\d+/gm), [
    '1:11',
    '2:16',
    '3:11',
    '4:18',
    '5:19',
    '6:16',
    '7:16',
    '8:16',
    '9:16',
  ]);
  assert.match(stderr, 'did you mean command?');
});

test.run();
