import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith } from '../../support/cli.ts';
import { placesIn } from './support.ts';

const FILES = {
  'vhost.check': '@check "$site exists" assert_dir "/srv/$site"',
  'shop.check': 'setup { site=shop; }\n@use "vhost.check"',
  'shop-too.check': 'setup { site=shop other=1; }\n@use "vhost.check"',
  'blog.check': 'setup { site=blog; }\n@use "vhost.check"',
  'sticky.check':
    'setup {\n  name=www-$site\n  : "${root:=/srv/$name}" "${port:=80}"\n}\n@check "$site on $port" assert_dir "$root"',
  'site.conf': '{% for a in b %}',
};
const placesOf = (text) => placesIn(text, { path: join(folderWith(FILES), 'main.check') });

test('a second use with other values is found, and one with the same is not', async () => {
  assert.equal(await placesOf('@use "shop.check"\n@use "blog.check"'), ['dropped-use:2']);
  assert.equal(await placesOf('@use "shop.check"\n@use "shop-too.check"'), []);
});

test("a default that comes from a loop's variable is found", async () => {
  assert.equal(await placesOf('@each site in a b\n@use "sticky.check"'), ['sticky-default:3']);
  assert.equal(await placesOf('setup { site=a; }\n@use "sticky.check"'), []);
});

test('a template of @files is read for statements', async () => {
  assert.equal(await placesOf('@files site.conf\n@check "a" assert_file_content /a site.conf --template'), [
    'jinja-statement:2',
  ]);
});

test.run();
