import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, folderWith } from '../../support/cli.ts';
import { built, builtFrom, comparable, copyOfFixtures, finished } from './support.ts';

const SMALL = `@check "reads nothing" { [ -z "$(cat)" ]; }\n@check "made" assert_dir made\n`;
const small = builtFrom(SMALL);

test('the same input gives the same bytes, in any folder and time zone, and on standard output', async () => {
  const words = ['outcomes.check', 'selection.check', '--var', 'a=b'];
  const one = readFileSync(await built(words, { cwd: copyOfFixtures() }), 'utf8');
  const other = await check(['build', ...words], {
    cwd: copyOfFixtures(),
    env: { TZ: 'Asia/Tokyo' },
    stripFinalNewline: false,
  });
  assert.is(other.stdout, one);
  assert.match(one, '#  @check "made" assert_dir made\n');
  assert.not.match(one, /check-test-|node_modules/);
});

test('it runs piped into bash, from -c, by sh, and under options and functions that the caller exported', async () => {
  const script = await small;
  const expected = comparable(await finished([script, '-n']));
  assert.match(expected, /ok 1 - reads nothing\nnot ok 2 - made # WOULD FIX/);
  const hostile = {
    SHELLOPTS: 'errexit:nounset:noglob:allexport',
    'BASH_FUNC_cat%%': '() { echo noise; }',
    POSIXLY_CORRECT: '',
  };
  for (const [words, options] of [
    [['bash', '--norc', '-s', '--', '-n'], { input: readFileSync(script) }],
    [['bash', '--norc', '-c', 'source <(cat "$0")', script, '-n']],
    [['sh', script, '-n']],
    [['bash', script, '-n'], { env: hostile }],
  ]) {
    assert.fixture(comparable(await finished(words, options)), expected, words.join(' '));
  }
});

test('a script that is cut short, anywhere, runs nothing and fails', async () => {
  const whole = readFileSync(await builtFrom(`@files data\n${SMALL}`, [], { data: 'some text\n' }), 'utf8');
  const ends = [
    '\n#### The checks',
    '__run_plan=',
    '\n#### The controller',
    '{ begin',
    '{ begin "$@"; }\n',
    'some te',
    '{ fin',
    '{ finish',
  ];
  for (const end of ends) {
    const cwd = folderWith();
    const input = whole.slice(0, whole.lastIndexOf(end) + end.length);
    const { exit, outcomes } = await finished(['bash', '--norc', '-s'], { cwd, input, env: { TMPDIR: cwd } });
    assert.equal([exit, outcomes, existsSync(join(cwd, 'made'))], [2, ['LOAD ERROR'], false], end);
  }
});

test('@files arrive byte for byte, and are removed', async () => {
  const binary = Buffer.from(Array.from({ length: 600_000 }, (_, at) => (at * 7919) % 257));
  const files = {
    'd/bin': binary,
    "d/it's é": "a 'b' \\\n$(c)\n\n",
    'd/crlf': 'a\r\n',
    'd/empty': '',
    'd/long': 'é'.repeat(200_001),
    'd/x': '#!/bin/sh\n',
  };
  const sums = Object.entries(files).map(
    ([name, content]) => `${createHash('md5').update(content).digest('hex')}  ${name}\n`,
  );
  const checkbook = `@files d sums\n@check "whole" { cd "$CHECK_FILES"; md5sum -c sums >&2; d/x; [ ! -x d/bin ]; }\n`;
  const source = folderWith({ ...files, sums: sums.join(''), 'test.check': checkbook });
  chmodSync(join(source, 'd/x'), 0o755);
  const script = await built(['test.check'], { cwd: source });
  const cwd = folderWith();
  assert.equal((await finished([script], { cwd, env: { TMPDIR: cwd } })).outcomes, ['ok']);

  writeFileSync(script, readFileSync(script, 'utf8').replace('$(c)', ''));
  const edited = await finished([script], { cwd, env: { TMPDIR: cwd } });
  assert.match(edited.stderr, 'has been changed: build it again');
  assert.equal([edited.exit, readdirSync(cwd)], [2, []]);
});

test('variables are data: those of the run win over those of the build, and a secret is never built in', async () => {
  const odd = `it's "$(touch pwned)" \\ \n é`;
  const checkbook = `@check "seen" { printf '%s|' "$a" "$b" "\${list[@]}" "$text" >seen; [ -z "$(printenv text)" ]; }\n`;
  const cwd = folderWith({ 'test.check': checkbook, 'vars.json': '{"list": ["x y", "z"], "a": "file"}' });
  const words = ['test.check', '--vars', 'vars.json', '--var', 'b=built', '--secret', 'text'];
  const script = await built(words, { cwd, env: { text: 'of the builder' } });
  assert.not.match(readFileSync(script, 'utf8'), 'of the builder');
  assert.is((await finished([script, '--var', `b=${odd}`], { cwd, env: { text: 'hush' } })).exit, 0);
  assert.is(readFileSync(join(cwd, 'seen'), 'utf8'), `file|${odd}|x y|z|hush|`);
  assert.match((await finished([script])).stderr, '--secret text: that environment variable is unset or empty');
});

test('a wrong command line runs nothing, and says why', async () => {
  for (const [words, message] of [
    [['--dryrun'], "unknown option '--dryrun'"],
    [['--dry-run=no'], "unknown option '--dry-run'"],
    [['other.check'], 'takes only options'],
    [['--tag'], "option '--tag' needs a value"],
    [['--tag', ' , '], "option '--tag' needs a value"],
    [['--var', 'a'], 'expected NAME=VALUE'],
    [['--var', 'a[$(touch pwned)]=1'], 'is no variable name'],
    [['--var', '__plan=1'], 'is reserved'],
    [['--var', 'BASH_ENV=1'], "one of bash's own"],
    [['--secret', 'a=hunter2'], 'takes a name alone'],
    [['--timeout', 'soon'], 'expected a duration'],
    [['--vars', 'x.env'], 'give --vars to check build'],
    [['--format', 'junit'], 'check report'],
  ]) {
    const cwd = folderWith();
    const result = await finished([await small, ...words], { cwd });
    assert.equal([result.exit, result.outcomes, readdirSync(cwd)], [2, ['LOAD ERROR'], []]);
    assert.match(result.stderr, message);
    assert.not.match(result.stdout, 'hunter2');
  }
});

test('--help names only options that check run has too', async () => {
  const ours = await finished([await small, '--help']);
  const theirs = await check(['run', '--help']);
  assert.is(ours.exit, 0);
  const options = ours.stdout.match(/--[a-z-]+/g);
  assert.ok(options.length > 15);
  for (const option of options) assert.match(theirs.stdout, option);
});

test('a build that fails loses nothing', async () => {
  const cwd = folderWith({
    'good.check': `@files data\n${SMALL}`,
    'bad.check': '@check',
    data: 'mine',
    'old.sh': 'old',
  });
  for (const [words, message] of [
    [['bad.check', '-o', 'old.sh'], 'bad.check:1:'],
    [['good.check', '-o', 'data'], 'the script is made of this file'],
    [['good.check', '-o', 'bad.check'], 'that is the name of a checkbook'],
    [['good.check', '-o', 'no/folder.sh'], 'cannot write no/folder.sh: no such file'],
    [['good.check', '-o', '/dev/full'], 'no space left'],
    [['good.check', '--secret', 'a=hunter2'], /^check: error: --secret: it takes a name alone[^=]*$/],
  ]) {
    const { exit, stderr } = await check(['build', ...words], { cwd });
    assert.is(exit, 2);
    assert.match(stderr, message);
  }
  const contents = readdirSync(cwd)
    .toSorted()
    .map((name) => readFileSync(join(cwd, name), 'utf8').slice(0, 6));
  assert.equal(contents, ['@check', 'mine', '@files', 'old']);
});

test('a script that is built again keeps its link and stays private', async () => {
  const cwd = folderWith({ 'test.check': SMALL, 'real.sh': 'old' });
  chmodSync(join(cwd, 'real.sh'), 0o600);
  symlinkSync('real.sh', join(cwd, 'link.sh'));
  assert.is((await check(['build', 'test.check', '-o', 'link.sh'], { cwd })).exit, 0);
  assert.ok(lstatSync(join(cwd, 'link.sh')).isSymbolicLink());
  assert.is(statSync(join(cwd, 'real.sh')).mode & 0o777, 0o700);
});

test.run();
