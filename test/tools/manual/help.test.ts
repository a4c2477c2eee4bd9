import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { catalog } from '../../../src/catalog/catalog.ts';
import { needing } from '../../lab/needs.ts';
import { check, folderWith, ROOT } from '../../support/cli.ts';
import { withTerminal } from './terminal.ts';

const squeezed = (text) => text.replace(/\s+/g, ' ');
const pages = readdirSync(join(ROOT, 'docs')).flatMap((name) => /(.*)\.md$/.exec(name)?.[1] ?? []);

async function help(...words) {
  const { exit, stdout, stderr } = await check(['help', ...words]);
  assert.equal([exit, stderr], [0, ''], words.join(' '));
  return stdout;
}

test('alone, it lists the commands and every page', async () => {
  const shown = await help();
  assert.match(shown, /^ {2}run \[options\]/m);
  for (const page of pages) assert.match(shown, `check help ${page} `);
});

test('a helper is shown with its usage, its fix and its source', async () => {
  const { usage, description, fix, source } = catalog().get('assert_package');
  const shown = await help('assert_package');
  for (const part of [usage, description, `Fix: ${fix.description}`, source.replace(/^## .*\n/gm, '')])
    assert.match(squeezed(shown), squeezed(part));
  assert.match(shown, /^ +apt: +apt-get -qy install PACKAGES\.\.\.\n +dnf: /m);
  assert.is(await help('dir'), await help('assert_dir'));
});

test('helpers lists each helper, and a family shows its own', async () => {
  assert.equal((await help('helpers')).match(/(?<=^ *)assert_\w+/gm), [...catalog().keys()]);
  const family = [...catalog().values()].filter((helper) => helper.family === 'file');
  assert.equal(
    (await help('file')).match(/^assert_\w+/gm),
    family.map(({ name }) => name),
  );
});

test('a command gives its --help', async () => {
  assert.ok((await help('list')).startsWith((await check(['list', '--help'])).stdout));
});

test('a page keeps its examples line for line, and its prose fits the screen', async () => {
  const shown = await help('language');
  const examples = readFileSync(join(ROOT, 'docs/language.md'), 'utf8').matchAll(/^```\w*\n([^]*?)\n```$/gm);
  const rest = Array.from(examples, ([, code]) => code.replace(/^(?=.)/gm, '    ')).reduce((text, example) => {
    assert.ok(text.includes(example), example);
    return text.replace(example, '');
  }, shown);
  assert.equal(
    rest.split('\n').filter((line) => line.length > 80),
    [],
  );
  assert.not.match(rest, /\]\(|^\||^#+ /m);
  assert.match(squeezed(rest), '(`check help helpers`)');
});

test('a keyword gives its part of the language', async () => {
  for (const [keyword, wanted] of [
    ['@when', /@when COMMAND/],
    ['timeout', /@timeout DURATION/],
    ['setup', /setup \{/],
    ['@group', /@group/],
    ['no-fix', /no-fix/],
  ]) {
    const shown = await help(keyword);
    assert.match(shown, wanted);
    assert.not.match(shown, '@waive');
  }
});

test('the words of a heading give that section', async () => {
  const shown = await help('exit', 'status');
  assert.match(shown, /^Exit status\n[^]*128\+N[^]*check help check/);
  assert.not.match(shown, 'Destructive fixes');
});

test('what it does not know is refused, with the nearest name', async () => {
  for (const [subject, hint] of [
    ['assert_pakage', 'did you mean assert_package?'],
    ['../README', 'check help lists'],
    ['constructor', 'check help lists'],
  ]) {
    const { exit, stdout, stderr } = await check(['help', subject]);
    assert.equal([exit, stdout], [2, '']);
    assert.match(stderr, hint);
  }
});

needing(test, 'tmux')('on a terminal, a long page goes through the pager, or past one that is missing', () =>
  withTerminal('sh', folderWith(), async ({ type, shows, screen }) => {
    await type('PAGER="head -n 1" check help language; echo "exit $?"\n');
    await shows((text) => /The checkbook language\nexit 0/.test(text));
    assert.match(await screen('-e'), '\x1b[1mThe checkbook language');
    await type('PAGER=no-such-pager check help language; echo "and $?"\n');
    await shows((text) => /16 MiB[^]*and 0/.test(text));
  }),
);

test.run();
