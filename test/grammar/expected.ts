import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { parse } from '../../src/language/parse.ts';
import * as tokens from '../../src/language/tokens.ts';
import { ROOT } from '../support/cli.ts';

export const HARD = join(ROOT, 'test/grammar/fixtures/hard.check');

export const SAMPLES = ['examples', 'test/fixtures/recipes', 'test/grammar/fixtures'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith('.check'))
    .map((name) => join(ROOT, folder, name)),
);

/**
 * Holds an editor to our own lexer. `kindAt(line, column)`, both from 0, is what the editor takes a character for:
 * keyword, name, helper, bash (inside a block), brace (of a block), group (its braces), comment, or something else.
 */
export function assertAgreesWithLexer(path, kindAt) {
  const text = readFileSync(path, 'utf8');
  parse(text, path);
  const wrong = [];
  for (const [offset, wanted] of landmarks(text)) {
    const lines = text.slice(0, offset).split('\n');
    const found = kindAt(lines.length - 1, lines.at(-1).length);
    if (wanted === 'no keyword' ? found === 'keyword' : found !== wanted)
      wrong.push(`${path}:${lines.length}:${lines.at(-1).length + 1} is ${found}, not ${wanted}`);
  }
  assert.is(wrong.join('\n'), '');
}

function* landmarks(text) {
  let [done, keyword] = [0, ''];
  for (const { tokenType, image, startOffset: start } of tokens.tokenize(text).tokens) {
    const comment = text.slice(done, start).indexOf('#');
    if (comment >= 0) yield [done + comment, 'comment'];
    done = start + image.length;
    if (tokenType.name in tokens.keywords) {
      keyword = image;
      yield* [start, done - 1].map((offset) => [offset, 'keyword']);
    } else if (tokenType === tokens.Quoted && ['@check', '@group', '@needs'].includes(keyword)) {
      yield* [start, done - 1].map((offset) => [offset, 'name']);
    } else if (tokenType === tokens.OpenGroup || tokenType === tokens.CloseGroup) {
      yield [start, 'group'];
    } else if (tokenType === tokens.BashBlock) {
      yield* [start, done - 1].map((offset) => [offset, 'brace']);
      for (const { index } of image.slice(1, -1).matchAll(/\S+/g)) yield [start + 1 + index, 'bash'];
    } else if (tokenType === tokens.ShortForm) {
      if (image.startsWith('assert_')) yield [start, 'helper'];
      for (const { index } of image.matchAll(/^@\w+/gm)) yield [start + index, 'no keyword'];
    }
  }
}
