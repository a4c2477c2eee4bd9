import { Command } from 'commander';
import { execa } from 'execa';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { commandsPage } from '../../../src/tools/manual/commands.ts';
import { plain, prose } from '../../../src/tools/manual/document.ts';
import { toMarkdown } from '../../../src/tools/manual/markdown.ts';
import { readMarkdown } from '../../../src/tools/manual/read-markdown.ts';
import { toRoff } from '../../../src/tools/manual/roff.ts';
import { needing } from '../../lab/needs.ts';

const PIECES = [...'.\'"\\-*_<>[]()|&~^$#`é…', 'a', ' ', '\\fB', '.SH', '&amp;', '1.', '<b>'];
const word = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));
const texts = fc.sample(word, { seed: 8, numRuns: 300 }).map((text) => `${text}x`.replace(/ +/g, ' ').trim());

test('whatever a comment says stays text in Markdown', () => {
  for (const text of texts.map(prose).filter((runs) => runs.every((run) => !run.style || /^[^ \\]+$/.test(run.text)))) {
    const blocks = [
      { type: 'paragraph', text },
      { type: 'table', header: [prose('h')], rows: [[text]] },
    ];
    const [paragraph, table] = readMarkdown(toMarkdown({ title: 'T', blocks }, 'c')).blocks;
    assert.equal([plain(paragraph.text), plain(table.rows[0][0])], [plain(text), plain(text)]);
  }
});

needing(test, 'mandoc')('whatever a page says stays text in a man page', async () => {
  const blocks = texts.flatMap((text) => [
    { type: 'paragraph', text: [{ text }] },
    { type: 'code', text },
    { type: 'entry', name: '', term: [{ text, style: 'code' }], body: [{ type: 'paragraph', text: prose('b') }] },
  ]);
  const input = toRoff(
    { section: 1, summary: 's', blocks: [{ type: 'heading', depth: 1, text: prose('d') }, ...blocks] },
    'c',
    '1',
    '2020-01-01',
  );
  const { stdout } = await execa({ input, env: { LC_ALL: 'C.UTF-8' } })`mandoc -W warning -T utf8`;
  const shown = stdout.replaceAll(new RegExp(`.${'\b'}`, 'gu'), '').replace(/\s+/g, ' ');
  assert.match(shown, texts.map((text) => `${text} ${text} ${text} b`).join(' '));
});

test('the reference has subcommands, aliases and added help, and describes an option once', () => {
  const program = new Command('check');
  program
    .command('one')
    .description('first')
    .option('-a, --all', 'everything')
    .addHelpText('after', '\nExit:\n  0  fine');
  program.command('hidden', { hidden: true });
  program
    .command('two')
    .description('second')
    .command('inner')
    .alias('in')
    .description('third')
    .option('-a, --all', 'everything');
  const page = toMarkdown(commandsPage(program), 'c');
  assert.equal(page.match(/^## .*/gm), ['## check one', '## check two', '## check two inner']);
  assert.equal(page.match(/everything/g), ['everything']);
  for (const part of ['As for `check one`: `--all`.', 'Third. Also called `in`.', '```\nExit:\n  0  fine\n```'])
    assert.match(page, part);
});

test.run();
