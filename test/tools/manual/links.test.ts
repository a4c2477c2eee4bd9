import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lexer, walkTokens } from 'marked';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT } from '../../support/cli.ts';

function tokensOf(path, ...types) {
  const found = [];
  void walkTokens(lexer(readFileSync(path, 'utf8')), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}

/** As GitHub makes them. */
function anchorsOf(path) {
  return tokensOf(path, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('each link in the manual leads to a file, and to a heading that it has', () => {
  const pages = ['.', 'docs'].flatMap((folder) =>
    readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith('.md') ? join(ROOT, folder, name) : [])),
  );
  const links = pages.flatMap((page) => tokensOf(page, 'link', 'image').map(({ href }) => ({ page, href })));
  assert.ok(links.length > 50);
  const broken = links.filter(({ page, href }) => {
    const [file, anchor] = href.split('#');
    const path = file ? join(dirname(page), file) : page;
    return !/^\w+:/.test(href) && (!existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)));
  });
  assert.equal(
    broken.map(({ page, href }) => `${page}: ${href}`),
    [],
  );
});

test.run();
