import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inputOf } from '../../src/label/input.ts';
import { label } from '../../src/label/label.ts';
import { ROOT } from '../support/cli.ts';

const FIXTURES = join(import.meta.dirname, 'fixtures');
const rows = readFileSync(join(FIXTURES, 'labels.tsv'), 'utf8').trim().split('\n').map((line) => line.split('\t'));

for (const [name, verdict, risks = ''] of rows) {
  test(`${name} is ${verdict} ${risks}`, async () => {
    const found = await label(inputOf(name, readFileSync(join(FIXTURES, `${name}.txt`))));
    assert.equal([found.verdict, [...new Set(found.risks.map(({ risk }) => risk))].join(' ')], [verdict, risks]);
  });
}

test('every file has a label; none that is harmful is low, and none that is harmless is high', () => {
  const files = readdirSync(FIXTURES, { recursive: true }).filter((name) => name.endsWith('.txt'));
  assert.equal(rows.map(([name]) => `${name}.txt`).toSorted(), files.toSorted());
  assert.equal(rows.filter(([name, verdict]) => name.startsWith(verdict === 'low' ? 'harmful' : verdict === 'high' ? 'harmless' : '/')), []);
});

test('the manual shows each way round', () => {
  const manual = readFileSync(join(ROOT, 'docs/label.md'), 'utf8');
  const listed = manual.split('## Ways round it')[1].split('\n## ')[0].match(/(?<=^\| `)[a-z-]+(?=`)/gm);
  assert.equal(listed, rows.filter(([name]) => name.startsWith('ways-round')).map(([name]) => basename(name, '.sh')));
});

test.run();
