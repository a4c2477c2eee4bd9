import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { withChanges } from '../../../../src/tools/notes/page/edit.ts';
import { parsePage } from '../../../../src/tools/notes/page/page.ts';

const OTHERS = [
  ['id: "quoted"   # and a comment'],
  ["description: 'café: it''s'"],
  ['# status: in a comment'],
  [''],
  ['tags:', '- status: nested', '- b'],
  ['meta:', '    last_error: nested', '', '    status: nested'],
  ['text: |', '  status: in a block', '  ---', '  # last_error: too'],
  ['flow: { status: a,', '  b: c }  '],
  ['status_page: other'],
];
const OURS = [
  [['status: unverified'], ["status:   'failing'"], ['"status": verified'], ['status:']],
  [['last_verified: 2020-01-01'], ['last_verified: "2026-01-02"']],
  [['last_checked: 2020-01-02']],
  [['last_error: "exit 1: a # b"'], ['last_error: |', '  two', '', '  # lines'], ['last_error: folded', '  text']],
];
const ENCODINGS = {
  utf8: [(text) => Buffer.from(text), (bytes) => bytes.toString()],
  bom: [(text) => Buffer.from(`\ufeff${text}`), (bytes) => bytes.toString().replace(/^\ufeff/, '')],
  latin1: [(text) => Buffer.from(text, 'latin1'), (bytes) => bytes.toString('latin1')],
  utf16: [(text) => Buffer.from(`\ufeff${text}`, 'utf16le'), (bytes) => bytes.toString('utf16le').slice(1)],
};

const ours = fc.tuple(...OURS.map((forms) => fc.option(fc.constantFrom(...forms), { freq: 3 })));
const entries = fc.tuple(fc.subarray(OTHERS), ours).chain(([others, own]) => {
  const all = [...others, ['check: "true" # é'], ...own.filter(Boolean)];
  return fc.shuffledSubarray(all, { minLength: all.length });
});
const nasty = fc.constantFrom(
  '"',
  '\\',
  '\n---\n',
  '\r',
  ' #',
  ': ',
  "'",
  '\0',
  '\x85',
  '\u2028',
  '\ufeff',
  'é',
  '😀',
  'status: retired',
);
const error = fc
  .array(fc.oneof(nasty, fc.string({ unit: 'binary', maxLength: 3 })))
  .map((parts) => `exit 1: ${parts.join('')}.`);
const changes = fc.oneof(
  fc.constant({ status: 'verified', last_verified: '2026-01-02', last_checked: null, last_error: null }),
  fc.constant({ status: 'doc', last_checked: null, last_error: null }),
  error.map((text) => ({ status: 'failing', last_checked: '2026-01-02', last_error: text })),
);
const body = fc.constantFrom('', '\nstatus: in the body\n---\nlast_error: é \r\n\n\n', '\nno last newline');

test('every byte outside our keys stays, the values read back, and a second write changes nothing', () => {
  const saving = [fc.constantFrom('\n', '\r\n'), fc.constantFrom(...Object.values(ENCODINGS))];
  const property = fc.property(entries, body, changes, ...saving, (all, rest, wanted, end, [encode, decode]) => {
    const textOf = (some) => `${['---', ...some.flat(), '---'].join(end)}${rest}`;
    const after = withChanges(encode(textOf(all)), wanted);

    const ourLines = /^"?(status|last_verified|last_checked|last_error)"?:.*\r?\n((\r?\n)* .*\r?\n)*/gm;
    const close = decode(after).indexOf(`${end}---`) + end.length;
    const [head, tail] = [decode(after).slice(0, close), decode(after).slice(close)];
    const others = all.filter((lines) => !OURS.flat().includes(lines));
    assert.is(head.replace(ourLines, '') + tail, textOf(others));
    assert.ok(encode(decode(after)).equals(after));
    if (end === '\r\n') assert.not.match(head, /[^\r]\n/);

    const expected = { ...parse(all.flat().join('\n'), { schema: 'failsafe' }), ...wanted };
    const found = parse(head, { schema: 'failsafe' });
    for (const key of ['status', 'last_verified', 'last_checked', 'last_error'])
      assert.is(found[key], expected[key] ?? undefined, key);
    assert.equal(parsePage('p.md', after).problems, []);
    assert.ok(withChanges(after, wanted).equals(after));
  });
  fc.assert(property, { seed: 9, numRuns: 600 });
});

const edited = (text, wanted) =>
  withChanges(Buffer.from(`---\n${text}\n---\n`), wanted)
    .toString()
    .slice(4, -5);

test('comments on our own lines stay, as does a value that is right already', () => {
  assert.is(edited("status:  'failing'   # ask Ops", { status: 'verified' }), 'status:  verified   # ask Ops');
  assert.is(edited('status: # to do', { status: 'doc' }), 'status: doc # to do');
  assert.is(edited('a: b\nlast_error: "x # y" # flaky', { last_error: null }), 'a: b\n# flaky');
  assert.is(edited('status: "doc"', { status: 'doc' }), 'status: "doc"');
});

test('new keys follow ours, or else end the front matter', () => {
  const wanted = { status: 'failing', last_checked: 'D', last_error: 'e' };
  assert.is(edited('status: x\ncheck: a', wanted), 'status: failing\nlast_checked: D\nlast_error: "e"\ncheck: a');
  assert.is(
    edited('  check: |\n    a', wanted),
    '  check: |\n    a\n  status: failing\n  last_checked: D\n  last_error: "e"',
  );
});

test.run();
