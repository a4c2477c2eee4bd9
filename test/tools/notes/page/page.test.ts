import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parsePage } from '../../../../src/tools/notes/page/page.ts';

const read = (text) => parsePage('p.md', Buffer.from(text));
const front = (lines) => `---\n${lines}\n---\n`;
const placed = ({ source, span, message }) => `${span ? source.lineAt(span.start) : ''}: ${message}`;
const fence = (code, info = 'bash:verify') => `\`\`\`${info}\n${code}\n\`\`\`\n`;

test('a check is read as its author meant it, strict YAML or not', () => {
  for (const [written, code] of [
    ['check: true', 'true'],
    ['check:true', 'true'],
    ['"check" :\ttrue  ', 'true'],
    ['  id: x\n  check: true', 'true'],
    ['check: [ -f x ]', '[ -f x ]'],
    ['check: [[ -f x ]] && { a; }', '[[ -f x ]] && { a; }'],
    ['check: ! grep -q x y', '! grep -q x y'],
    ['check: curl -H "Accept: a #b" x', 'curl -H "Accept: a #b" x'],
    ["check: 'it''s # here' # a comment", "it's # here"],
    ["check: 'grep -q 'x' y'", "grep -q 'x' y"],
    ['check: "a \\"b\\" \\u00e9\\tc"', 'a "b" é\tc'],
    ['check: "echo \\$HOME "x""', 'echo $HOME "x"'],
    ['check: "$HOME/bin/x" --version', '"$HOME/bin/x" --version'],
    ['check: |\n  a\n\n  # b\n  status: c\n# d\nid: x', 'a\n\n# b\nstatus: c'],
    ['check: >- # folded\n  a\n  b', 'a b'],
    ['check:\n  a\n  b', 'a b'],
    ["check: 'a\n  b'", 'a b'],
    ["description: 'tis: \"odd\"\ntags:\n- a\n- b: c\nlist: [a,\nb]\nnested:\n  check: no\ncheck: 'true'", 'true'],
  ]) {
    const { check, problems } = read(front(written));
    assert.equal([check?.code, problems], [code, []], written);
  }
});

test('none, nothing and a comment are no command', () => {
  for (const written of ['none', 'None # a policy', '"none"', '', '~', 'null', '""', '# to do', '|\n  # to do']) {
    const { check, isCapability, problems } = read(front(`check: ${written}`));
    assert.equal([check, isCapability, problems], [undefined, true, []], written);
  }
});

test('pages as people save them', () => {
  const text = `${front('id: café\ncheck: |\n  a é\n  b')}\n${fence('c\n\td')}`;
  const utf16 = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  for (const saved of [
    `\ufeff${text}`,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    text.replaceAll('---', '--- \t').trimEnd(),
    text.replace('\n---', '\n...'),
    utf16,
    Buffer.from(utf16).swap16(),
  ]) {
    const { fields, check, blocks } = read(saved);
    assert.equal(
      [fields.id, check, blocks],
      ['café', { code: 'a é\nb', line: 3, codeLine: 4 }, [{ code: 'c\n\td', line: 8, codeLine: 9 }]],
    );
  }
  assert.is(read(`\n\n${front('check: a')}`).check.line, 4);
  assert.is(read(Buffer.from(`${front('check: a')}café`, 'latin1')).check.code, 'a');
});

test('what cannot be understood is a problem, at its line', () => {
  for (const [text, problem] of [
    ['---\ncheck: a\n\n# Title\n', '1: this front matter has no closing ---'],
    [front('check: a\ncheck: b'), '3: check is given twice'],
    [front('check: a\n<<<<<<< HEAD'), '3: expected KEY: VALUE'],
    [front('{"id": "x", "check": "a"}'), '2: expected KEY: VALUE'],
    [front('check:\n  - a\n  - b'), '2: the value of check must be'],
    [front('check: *other'), '2: the value of check must be'],
    [front('note: "a\nstatus: b"\ncheck: c'), '2: this value goes on'],
    [front('Check: a'), '2: this key must be spelt check'],
    [front('check: a\ncheck-on: mac'), '3: this key must be spelt check_on'],
    [front('check: ‘a’'), '2: a curly quote'],
    [front('check: "a\\0"'), '2: a command cannot hold a NUL'],
    [Buffer.from(front('check: test -d café'), 'latin1'), '2: this is not valid UTF-8'],
    [Buffer.from(front('check: a'), 'utf16le'), ': a NUL byte'],
    ['# T\n```bash:verify\ntrue\n\nrm this prose\n', '2: this block has no closing fence'],
    ['````bash:verify\ntrue\n```\n', '1: this block has no closing fence'],
    [`${'>'.repeat(20_000)} a\n\n${fence('a')}`, '1: this Markdown is nested too deeply'],
    [fence('# to do'), '1: this block holds no command'],
  ]) {
    assert.match(read(text).problems.map(placed)[0] ?? 'none', problem);
  }
});

test('a check or a block that will not run is pointed out; other pages are left in peace', () => {
  for (const text of [
    `# Title\n${front('id: x\ncheck: a')}`,
    front('id: x\ndescription: y\n  check: a'),
    '+++\ncheck = "a"\n+++\n',
    `<details>\n${fence('a')}</details>\n`,
    'Text\n\n    ```bash:verify\n    a\n    ```\n',
  ]) {
    assert.match(read(text).warnings.map(placed).join(), 'is not run', text);
  }
  for (const text of [
    '# Index\n\nTo check: everything.\n',
    '---\n\nA rule, and prose.\n',
    front('title: [broken\n???'),
    `How to write one:\n${fence(front('check: a'), 'markdown')}`,
    `<!--\n${fence('a')}-->\n`,
    '',
  ]) {
    const { isCapability, blocks, problems, warnings } = read(text);
    assert.equal([isCapability, blocks, problems, warnings], [false, [], [], []], text);
  }
});

test('blocks are found in lists and quotes, and not inside a longer fence', () => {
  const text = [
    front('example: |\n  ```bash:verify\n  in front matter\n  ```'),
    `\`\`\`\`markdown\n${fence('quoted')}\`\`\`\`\n`,
    `~~~\n${fence('quoted')}~~~\n`,
    fence('plain', 'bash'),
    fence('other', 'bash:verifying'),
    '1. Step\n\n   ```bash:verify\n   listed\n     deeper\n   ```\n\n',
    '> ~~~ bash:verify title="x"\n> cited\n> ~~~\n\n',
    `\`\`\`\`bash:verify\ncat <<X\n${fence('inner')}X\n\`\`\`\`\n`,
  ].join('');
  const { blocks, problems, warnings } = read(text);
  assert.equal([problems, warnings], [[], []]);
  assert.equal(
    blocks.map(({ line, code }) => [line, code]),
    [
      [25, 'listed\n  deeper'],
      [30, 'cited'],
      [34, `cat <<X\n${fence('inner')}X`],
    ],
  );
});

test('no page crashes the reader, and none with a check in its front matter passes in silence', () => {
  const pieces = [
    '---',
    'check: a',
    'id: x',
    'check: |',
    '  b',
    '"',
    "x: '",
    'y: [',
    '- z',
    '#',
    '',
    '```bash:verify',
    '```',
    '> ',
    '\t',
    '\r',
    '&a',
    ': ',
  ];
  const lines = fc.array(fc.constantFrom(...pieces), { maxLength: 8 });
  const property = fc.property(lines, lines, (before, after) => {
    const { check, problems, warnings } = read(
      ['---', ...before.filter((line) => line !== '---'), 'check: mine', ...after].join('\n'),
    );
    return check !== undefined || problems.length + warnings.length > 0;
  });
  fc.assert(property, { seed: 9, numRuns: 2000 });
});

test.run();
