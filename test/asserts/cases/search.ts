// Regexes as people bring them from Perl and Python, single words, and large files.
const onFile = (text, words, rest) => ({ given: `printf -- '${text}' >$T/f`, check: words, ...rest });
const matches = (text, regex) => onFile(text, `assert_file_matches $T/f '${regex}'`, { is: 'ok' });
const misses = (text, regex) =>
  onFile(text, `assert_file_matches $T/f '${regex}'`, {
    is: 'NO FIX',
    expected: `a line that matches ${regex}`,
    found: 'no such line',
  });
const refused = (regex, reason) => ({ check: `assert_file_matches /etc/passwd '${regex}'`, is: 'UNKNOWN', reason });
const fixed = (before, words, after, more) =>
  onFile(before, words, {
    is: 'FIXED',
    expected: /./,
    found: /./,
    confirm: `printf -- '${after}' | cmp - $T/f`,
    ...more,
  });
const word = (before, text, after) => fixed(before, `assert_file_not_contains $T/f ${text} --word`, after);
const large = (head, tail, check, rest = { is: 'ok' }) => ({
  given: `{ printf '${head}'; seq -f 'GET /index%g.html' 200000; printf '${tail}'; } >$T/f`,
  check,
  ...rest,
});
const absent = (found) => ({ is: 'NO FIX', expected: /./, found });

export default {
  minimal: true,
  cases: [
    ...['\\A\\h*a\\h+b\\z', '^\\ta[ \\t]b$', 'a[\\s]\\S', '\\x61\\x09[\\x62]', '^\\W\\w\\D\\H$', 'a.+?b'].map((regex) =>
      matches('\\ta\\tb\\n', regex),
    ),
    matches('a-1\\n', '^[a\\-z\\d]+$'),
    matches('a]\\n', '^[\\]a]+$'),
    matches('a\\\\t\\n', '^a[\\\\][t]$'),
    matches('a\\\\t\\n', '^a\\\\t$'),
    matches('a.*\\n', '\\ba\\.\\x2a'),
    misses('ats\\n', 'a[\\t][\\s]|a\\t|\\Ats'),
    matches('{a\\n', '^[{]a}?$'),
    matches('a\\\\\\n', '^[a\\-]+$'),
    misses('b\\n', 'a+?b'),
    misses('b\\n', 'a{1,2}?b'),
    misses('b\\n', '[\\x5ea]'),
    refused('a\\r$', /without its ending/),
    refused('[^\\n]', /without its ending/),
    refused('[\\S]', /has no \\+S/),
    refused('\\Qa', /has no \\+Q/),
    refused('^[:space:]', /two pairs of brackets/),
    fixed('tls=on\\n\\tls=1\\n', "assert_file_line $T/f ls=2 --replace '^[ \\t]*ls='", 'tls=on\\nls=2\\n'),
    { check: "assert_output --lacks '^\\h*a' --lacks z -- echo ' a'", is: 'NO FIX', expected: /\\h\*a/, found: ' a' },
    { check: 'assert_output --matches z --matches a -- echo a', is: 'NO FIX', expected: /matches z/, found: 'a' },
    { check: 'assert_output --is z --is a -- echo a', is: 'NO FIX', expected: 'z', found: 'a' },

    onFile('old-name my.old old_one old=1\\n', 'assert_file_not_contains $T/f old --word', { is: 'ok' }),
    word('auth  pam_unix.so nullok\\r\\n\\tnullok a nullok  b\\n', 'nullok', 'auth  pam_unix.so\\r\\n\\ta b\\n'),
    word('a,exec,b exec,c d, exec\\nexec\\nX="exec a exec"', 'exec', 'a,b c d\\nX="a"'),
    word('PATH=/a:.:/b\\nP=".:/a:."\\nALL: .', '.', 'PATH=/a:/b\\nP="/a"\\nALL:'),
    fixed('', "assert_file_content $T/f --template <<<'{:a {:b}}'", '{:a {:b}}\\n'),
    word('a \\\\\\n  b\\nc\\n', 'b', 'a \\\\\\n  \\nc\\n'),
    fixed('a\\nb\\n', 'assert_file_not_contains $T/f a --validate "grep a %s"', 'a\\nb\\n', {
      is: 'FIX FAILED',
      says: /--validate refused/,
    }),

    large('', '', 'assert_file_contains $T/f index'),
    large('', 'a.*\\r\\n(b\\r\\n', "assert_file_contains $T/f $'.html\\na.*\\n(b'"),
    large('', '', "assert_file_not_contains $T/f $'.html\\nPUT'"),
    large(
      '\\357\\273\\277#x=1\\n',
      '  # x=1\\n',
      'assert_file_contains $T/f x=1 no-fix',
      absent('it only in a comment'),
    ),
    large('\\357\\273\\277a\\r\\n', '', "assert_file_matches $T/f '^a$'"),
    large('', 'x old y\\n', 'assert_file_not_contains $T/f old --word no-fix', absent('old')),
  ],
};
