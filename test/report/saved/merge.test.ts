import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, folderWith, run } from '../../support/cli.ts';
import { readTap } from '../../support/tap.ts';
import { recordsOf, render, reportOn, resultWith } from '../support/results.ts';

const source = { file: 'site.check', line: 1 };
const saved = (format, ...results) =>
  render(
    format,
    results.map((fields) => resultWith({ source, ...fields })),
  );
const hostsOf = ({ results }) => results.map(({ host }) => host);
const changesOf = ({ results }) => results.map(({ name, change }) => `${name}: ${change}`);

test("merged runs have the exit status of one run, in check run's order", async () => {
  for (const [one, other, exit] of [
    [{}, { outcome: 'waived' }, 0],
    [{}, { outcome: 'fixed', passes: true }, 0],
    [{ outcome: 'fixed' }, { outcome: 'fixed', passes: true }, 4],
    [{ outcome: 'fixed' }, { outcome: 'unknown' }, 3],
    [{ outcome: 'would-fix' }, { outcome: 'unknown' }, 1],
  ])
    assert.is((await reportOn({ a: await saved('tap', one), b: await saved('json', other) })).exit, exit);
});

test('a run keeps the host that it names, and is otherwise called after its file', async () => {
  const local = await saved('tap', {});
  assert.equal(hostsOf(await reportOn({ 'a.tap': await saved('tap', { host: 'db1' }), 'web1.example.tap': local })), [
    'db1',
    'web1.example',
  ]);
  assert.equal(hostsOf(await reportOn({ 'out/web1/stdout': local, 'out/web2/stdout': local })), ['web1', 'web2']);
  assert.equal(
    hostsOf(await reportOn({ 'out/w10.tap': local, 'out/w9.tap': local }, { paths: ['out', 'out/w9.tap'] })),
    ['w9', 'w10'],
  );
  assert.equal(hostsOf(await reportOn({ 'all.tap': local + local })), ['all#1', 'all#2']);
  assert.equal(hostsOf(await reportOn({ 'one.tap': await saved('tap', { name: '[web1] is a name' }) })), ['local']);
});

test('a host whose file is empty, or whose run was refused, fails without hiding the others', async () => {
  const green = await saved('tap', {});
  const silent = await reportOn({ 'a.tap': green, 'b.tap': '' }, { format: 'tap' });
  assert.equal(
    [silent.exit, readTap(silent.text).points.map(({ name, reason }) => [name, reason])],
    [
      1,
      [
        ['[a] it holds', undefined],
        ['[b] the saved run is whole', 'b.tap: it is empty'],
      ],
    ],
  );
  const refused = await reportOn({ 'a.tap': green, 'b.tap': (await run('@check "open" {')).stdout });
  assert.equal(
    [refused.exit, refused.results.map(({ name, passes }) => [name, passes])],
    [
      2,
      [
        ['it holds', true],
        ['the run can start', false],
      ],
    ],
  );
});

test('--since names each change, leaves out the rest, and keeps the exit status', async () => {
  const rows = [
    ['ok', 'no-fix', 'newly-failing'],
    [undefined, 'fix-failed', 'newly-failing'],
    ['no-fix', 'unknown', 'newly-unknown'],
    ['no-fix', 'ok', 'recovered'],
    ['unknown', 'fixed', 'recovered'],
    ['fixed', 'fixed', 'fixed-again'],
    ['ok', 'fixed', 'newly-fixed'],
    ['no-fix', 'waived', 'newly-waived'],
    ['ok', 'skipped', 'newly-skipped'],
    ['would-fix', 'fix-failed'],
    ['fixed', 'ok'],
    [undefined, 'ok'],
    ['ok', undefined],
  ];
  const side = (at) =>
    rows.flatMap((row, index) =>
      row[at] ? { name: `c${index}`, outcome: row[at], source: { ...source, line: index + 1 + at } } : [],
    );
  const files = { old: await saved('tap', ...side(0)), new: await saved('json', ...side(1).toReversed()) };
  const since = (format) => reportOn(files, { paths: ['new'], since: ['old'], format });
  const report = await since('json');
  assert.equal(
    changesOf(report).toReversed(),
    rows.flatMap(([, , change], index) => (change ? `c${index}: ${change}` : [])),
  );
  const [warning, end] = recordsOf(report.text).slice(-2);
  assert.equal(
    [warning.message, end.unchanged.failed, end.unchanged.ok, report.exit],
    ['1 check ran before and not now: c12', 1, 2, 1],
  );
  for (const format of ['pretty', 'junit', 'github', 'html'])
    assert.match((await since(format)).text, /FIXED AGAIN/, format);
  for (const format of ['tap', 'json'])
    assert.match((await reportOn({ changes: (await since(format)).text })).error, 'written with --since');
});

test('--since with nothing changed is not green while something still fails', async () => {
  const run = await saved('json', { outcome: 'no-fix' }, {});
  const since = (format) => reportOn({ old: run, new: run }, { paths: ['new'], since: ['old'], format });
  const { exit, text } = await since('pretty');
  assert.equal([exit, text], [1, '✗ Failed: 0 changed, 2 unchanged (1 failed, 1 ok)\n']);
});

test('--since pairs a host that was down, whose names were not expanded, and tells of a host that is gone', async () => {
  const files = {
    'old/a.tap': await saved('tap', { name: '$pkg is installed', outcome: 'unknown' }),
    'old/b.tap': await saved('tap', {}),
    'new/a.tap': await saved('tap', { name: 'curl is installed' }, { name: 'git is installed' }),
  };
  const report = await reportOn(files, { paths: ['new'], since: ['old'] });
  assert.equal(changesOf(report), ['curl is installed: recovered', 'git is installed: recovered']);
  assert.equal(
    recordsOf(report.text)
      .filter(({ type }) => type === 'warning')
      .map(({ host }) => host),
    ['b'],
  );
  assert.match(
    (await reportOn(files, { paths: ['new'], since: ['old'], format: 'pretty' })).text,
    'WARNING  1 check ran before and not now: all of b',
  );
  const back = await reportOn(files, { paths: ['old/a.tap'], since: ['new/a.tap'] });
  assert.equal([changesOf(back), recordsOf(back.text).length], [['$pkg is installed: newly-unknown'], 3]);
});

test('two real nights, through the command', async () => {
  const cwd = folderWith({ 'test.check': '@check "a" assert_file a no-fix\n@check "b" assert_file b no-fix\n', a: '' });
  await check(['run', 'test.check', '--report', 'json=old.json'], { cwd });
  writeFileSync(join(cwd, 'b'), '');
  const { stdout: input } = await check(['run', 'test.check'], { cwd });
  const { exit, stdout } = await check(['report', '--since', 'old.json', '--format', 'pretty', '-'], { cwd, input });
  assert.equal([exit, stdout], [0, '✓ RECOVERED  b\n  test.check\n\n✓ Passed: 1 changed (1 ok), 1 unchanged (1 ok)']);

  const before = readFileSync(join(cwd, 'old.json'), 'utf8');
  const overwriting = await check(['report', '--since', 'old.json', '--report', 'json=old.json', '-'], { cwd, input });
  const inFolder = await check(['report', '--report', 'json=old.json', '.'], { cwd });
  assert.equal([overwriting.exit, inFolder.exit, readFileSync(join(cwd, 'old.json'), 'utf8')], [2, 2, before]);
});

test.run();
