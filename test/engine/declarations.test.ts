import { randomBytes } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, folderWith, run } from '../support/cli.ts';
import { onBothBashes } from '../support/table.ts';

const namesOf = ({ points }) => points.map(({ name }) => name).join();

onBothBashes(test, '@use runs a file here: relative, sorted, once, and once a word', async (env) => {
  const files = {
    'lib/helpers.check': 'setup { assert_word() { test "$1" = "$word"; }; word=w; }',
    'lib/2.check': '@use "helpers.check"\n@check "two" assert_word w',
    'lib/1.check': '@use "helpers.check"\n@check "one" assert_word w\nteardown { echo one >>log }',
    'site.check': 'setup { root=/srv/$site }\n@check "$root" true\nteardown { echo "$root" >>log }',
  };
  const checkbook = `@use "lib/[0-9].check"
    @use "lib/1.check"
    @each site in a b
    @use "site.check"
    @check "own" { assert_word w; echo own >>log; }`;
  const result = await run(checkbook, [], { env, files });
  assert.equal([result.exit, namesOf(result)], [0, 'one,two,/srv/a,/srv/b,own']);
  assert.is(readFileSync(`${result.cwd}/log`, 'utf8'), 'one\n/srv/a\n/srv/b\nown\n');
});

test("a use's attributes reach its checks and its setup, and a skipped use does not count", async () => {
  const files = { 'used.check': 'setup { echo "$word" >>log }\n@check "used" true' };
  const checkbook = `@each word in a b never
    @group "g" {
      @when [ $word = a ]
      @use "used.check"
      @when [ $word != never ]
      @use "used.check"
    }`;
  const { outcomes, cwd } = await run(checkbook, [], { files });
  assert.equal(outcomes, ['ok', 'SKIP', 'SKIP', 'ok', 'SKIP', 'SKIP']);
  assert.is(readFileSync(`${cwd}/log`, 'utf8'), 'a\nb\n');
});

test("a used file's failed setup is not taken for a good one", async () => {
  const files = { 'used.check': 'setup { false }\n@check "used" true' };
  const { outcomes, exit } = await run('@use "used.check"\n@check "own" true', [], { files });
  assert.equal([exit, outcomes], [3, ['UNKNOWN', 'ok']]);
});

test('a failed setup is reported even if its file has no check', async () => {
  const files = { 'used.check': 'setup { echo broken >&2; false; limit=3; }', 'next.check': '@check "next" true' };
  const { exit, stdout, outcomes } = await run(
    '@when true\n@use "used.check"\n@check "own" { test -z "$limit" }',
    ['next.check'],
    { files },
  );
  assert.equal([exit, outcomes], [3, ['UNKNOWN', 'ok']]);
  assert.match(stdout, 'broken');
});

onBothBashes(test, '@files arrive byte for byte, alone and private, and are removed', async (env) => {
  const temporary = folderWith();
  const cwd = folderWith({
    'book/test.check': `@files tree "odd $name"
      @check "same" { diff -r book/tree "$CHECK_FILES/tree"; cmp book/odd* "$CHECK_FILES"/odd*; }
      @check "executable" "$CHECK_FILES/tree/tool"
      @check "alone" test ! -e "$CHECK_FILES/other"
      @check "private" { test "$(stat -c %a "$TMPDIR"/*)" = 700 }
      @use "lib/used.check"
      @check "own again" test -d "$CHECK_FILES/tree"`,
    'book/lib/used.check': '@files tree\n@check "its own" test -f "$CHECK_FILES/tree"',
    'book/lib/tree': '',
    'book/tree/deep/-a\nb': randomBytes(3_000_001),
    'book/tree/empty': '',
    'book/tree/tool': '#!/bin/sh\n',
    'book/odd $name': 'a\0b\r\n',
    'book/other': '',
  });
  chmodSync(`${cwd}/book/tree/tool`, 0o755);
  const { exit, stdout } = await check(['run', 'book/test.check'], { cwd, env: { ...env, TMPDIR: temporary } });
  assert.is(exit, 0, stdout);
  assert.equal(readdirSync(temporary), []);
});

test('a 50 MB file arrives intact, and neither side holds it in memory', async () => {
  const peaks = "for pid in $PPID $$; do awk '/VmHWM/ { print $2 }' /proc/$pid/status; done >peaks";
  const checkbook = `@files big\n@check "copied" assert_file_content copy "$CHECK_FILES/big"\n@check "same" { cmp big copy; ${peaks}; }`;
  const peaksWith = async (bytes) => {
    const { outcomes, cwd } = await run(checkbook, [], { files: { big: randomBytes(bytes) } });
    assert.equal(outcomes, ['FIXED', 'ok']);
    return readFileSync(`${cwd}/peaks`, 'utf8').trim().split('\n').map(Number);
  };
  const [small, big] = [await peaksWith(1), await peaksWith(50_000_000)];
  for (const side of [0, 1]) assert.ok(big[side] - small[side] < 40_000, `${small} kB, then ${big} kB`);
});

test.run();
