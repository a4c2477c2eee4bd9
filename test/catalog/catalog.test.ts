import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ARGUMENT_TYPES } from '../../src/catalog/argument-types.ts';
import { argumentsFlaw } from '../../src/catalog/arguments.ts';
import { catalog, helperFiles } from '../../src/catalog/catalog.ts';
import { DocumentedHelper } from '../../src/catalog/doc-comment.ts';

const CAPABILITIES = ['NETWORK', 'FILESYSTEM', 'EXEC', 'ENV/SECRETS', 'CRYPTO', 'SYSTEM'];

const helperWith = (...lines) =>
  new DocumentedHelper('assert_x', 'x', `${lines.map((line) => `## ${line}\n`).join('')}assert_x() {\n  :\n}`);

test('each function assert_* is in the catalog, under its own comment', () => {
  const defined = helperFiles().flatMap(({ text }) => text.match(/^assert_\w+(?=\(\))/gm) ?? []);
  assert.equal([...catalog().keys()], defined);
  for (const { name, source } of catalog().values())
    assert.match(source, new RegExp(`^(## .*\\n)+(# .*\\n)*${name}\\(\\) \\{\\n(( .*)?\\n)+\\}$`));
});

test('each comment says when the state holds, what the fix does, and what both can touch', () => {
  for (const { name, description, fix, capabilities, positionals, options } of catalog().values()) {
    assert.match(description, /^\S.*\.$/, name);
    assert.match(fix.description, /^\S.*\.$/, name);
    assert.ok(capabilities.measuring.length > 0, name);
    assert.ok(fix.kind === 'none' || capabilities.fixing.length > 0, name);
    for (const word of [...capabilities.measuring, ...capabilities.fixing])
      assert.ok(CAPABILITIES.includes(word), name);
    for (const { type } of [...positionals, ...options.values()]) assert.ok(!type || type in ARGUMENT_TYPES, name);
  }
});

test('a field goes on over several lines, and the usage hides the types', () => {
  const helper = helperWith(
    'assert_x PATH [VALUE:any]',
    'It is',
    'so.',
    'destructive fix: makes it',
    'so.',
    'reads: EXEC SYSTEM',
    'quick',
  );
  assert.is(helper.usage, 'assert_x PATH [VALUE]');
  assert.is(helper.description, 'It is so.');
  assert.equal(helper.fix, { kind: 'destructive', description: 'makes it so.' });
  assert.equal(helper.capabilities, { measuring: ['EXEC', 'SYSTEM'], fixing: [] });
  assert.equal([helper.isQuick, helperWith('assert_x PATH', 'quickly so.').isQuick], [true, false]);
});

test('a usage that cannot be read says where', () => {
  assert.throws(() => helperWith('assert_x PATH (a|b)').options, /from "\(a\|b\)"/);
  assert.throws(() => helperWith('assert_x PATH:nonsense').options, /no argument type "nonsense"/);
});

test('a call is judged by the usage, as far as its words are known', () => {
  const plain = helperWith('assert_x PATH [--mode MODE] [--max]');
  const running = helperWith('assert_x PATH... -- COMMAND...');
  for (const [helper, words, wanted] of [
    [plain, ['a', '--mode', '644', '--max'], undefined],
    [plain, ['--', '--max'], undefined],
    [plain, [undefined, 'b', 'c'], undefined],
    [plain, [], { index: 0, message: 'PATH is missing' }],
    [plain, ['a', 'b'], { index: 1, message: 'one argument too many: b' }],
    [plain, ['a', '--min'], { index: 1, message: 'no such option: --min' }],
    [plain, ['a', '--mode'], { index: 1, message: '--mode needs a value' }],
    [plain, ['a', '--mode', '9'], { index: 2, message: 'MODE must be an octal mode such as 644' }],
    [running, ['a', 'b', '--', 'c', '--', ''], undefined],
    [running, ['a', '--'], { index: 2, message: 'COMMAND is missing' }],
  ])
    assert.equal(argumentsFlaw(helper, words), wanted, words.join(' '));
});

test.run();
