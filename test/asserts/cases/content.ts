const printf = (text) => `printf -- '${text}'`;
/** `before` and `after` are formats for printf. The file is $T/f. */
const holds = (before, check, why) => ({ given: `${printf(before)} >$T/f`, check, is: 'ok', why });
const edit = (before, check, after, more) => ({
  given: before === undefined ? undefined : `${printf(before)} >$T/f`,
  check,
  is: 'FIXED',
  expected: /./,
  found: /./,
  confirm: `${printf(after)} | cmp - $T/f; [ "$(ls -A $T)" = f ]`,
  ...more,
});
const unknown = (given, check, reason, more) => ({ given, check, is: 'UNKNOWN', reason, ...more });
const unreadable = (check) =>
  unknown('install -m 600 /etc/passwd $T/f', check, /no permission to read/, { as: 'nobody' });
const large = (tail) => `{ seq 30000; ${printf(tail)}; } >$T/f`;

const contains = [
  holds('a\\n  x = 1 # why', 'assert_file_contains $T/f "x = 1"'),
  holds('x # note\\n', 'assert_file_contains $T/f "# note"'),
  holds('# x\\ny x\\n', 'assert_file_contains $T/f x', 'once in a comment and once not'),
  holds('a\\r\\nb\\r\\n', "assert_file_contains $T/f $'a\\nb'"),
  holds('\\0\\351 x\\n', 'assert_file_contains $T/f x'),
  { given: large('a\\nb\\n'), check: "assert_file_contains $T/f $'a\\nb'", is: 'ok' },
  { check: 'assert_file_contains /proc/sys/net/ipv4/ip_default_ttl 64', is: 'ok' },
  edit(undefined, 'assert_file_contains $T/f x', 'x\\n', { expected: 'x', found: 'no file' }),
  edit('a', 'assert_file_contains $T/f x', 'a\\nx\\n', { found: 'no such text' }),
  edit(' \\t# x\\n', 'assert_file_contains $T/f x', ' \\t# x\\nx\\n', { found: 'it only in a comment' }),
  edit('\\357\\273\\277#x\\n', 'assert_file_contains $T/f x', '\\357\\273\\277#x\\nx\\n'),
  edit('abc\\n', "assert_file_contains $T/f 'a*'", 'abc\\na*\\n'),
  edit('a\\r\\n', "assert_file_contains $T/f $'x\\ny\\n'", 'a\\r\\nx\\r\\ny\\r\\n'),
  edit('a\\nc\\nb\\n', "assert_file_contains $T/f $'a\\nb'", 'a\\nc\\nb\\na\\nb\\n'),
  edit('a\\0b\\\\n\\351\\0', 'assert_file_contains $T/f ab', 'a\\0b\\\\n\\351\\0\\nab\\n'),
  edit('', 'assert_file_contains $T/f "$ODD_LINES"', '', { confirm: 'printf "%s\\n" "$ODD_LINES" | cmp - $T/f' }),
  edit('', 'assert_file_contains $T/f x', '', {
    given: large('#x\\n'),
    confirm: '[ "$(tail -n 3 $T/f | xargs)" = "30000 #x x" ]',
  }),
  unknown('mkfifo $T/f', 'assert_file_contains $T/f x', /is a special file/),
  unreadable('assert_file_contains $T/f root'),

  { check: 'assert_file_not_contains $T/f x', is: 'ok' },
  { given: large(''), check: 'assert_file_not_contains $T/f x', is: 'ok' },
  edit('a\\n# x\\n\\nb x c\\nd', 'assert_file_not_contains $T/f x', 'a\\n\\nd', {
    expected: 'no such text',
    found: 'x',
  }),
  edit('x', 'assert_file_not_contains $T/f x', ''),
  edit('\\0\\351\\r\\nx\\r\\n\\0', 'assert_file_not_contains $T/f x', '\\0\\351\\r\\n\\0'),
  edit('a\\na\\nb\\nb\\nb\\n', "assert_file_not_contains $T/f $'a\\nb'", 'b\\n', {
    why: 'also where removing makes it anew',
  }),
  edit('', 'assert_file_not_contains $T/f "$ODD"', 'a\\n', { given: 'printf "%s\\n" a "$ODD" >$T/f' }),
  edit('a\\r\\n', "assert_file_not_contains $T/f $'\\r'", 'a\\r\\n', {
    is: 'NO FIX',
    found: '\r',
    says: /could empty the file/,
  }),
  unknown('', 'assert_file_not_contains $T x', /is a directory/),
  unknown('', 'assert_file_not_contains /proc/self/mem x', /cannot be read/, {
    why: 'an I/O error is not an empty file',
  }),
  unknown(`${printf('\\377\\376x\\0y\\0')} >$T/f`, 'assert_file_not_contains $T/f xy', /UTF-16/),
  unreadable('assert_file_not_contains $T/f x'),
];

const kernelFiles = ['contains /proc/version x=1', 'not_contains /proc/version Linux', 'line /proc/version x'].map(
  (words) => ({ check: `assert_file_${words}`, is: 'NO FIX', expected: /./, found: /./, says: /is the kernel's/ }),
);

const port = 'assert_file_line $T/f "Port 22" --replace "^#?Port "';
const lines = [
  holds('a\\r\\nPort 22\\r\\n', port),
  holds('\\357\\273\\277Port 22', port),
  holds('Port 22\\nPort 22\\n', port),
  edit('Port 2222\\n', 'assert_file_line $T/f "Port 22"', 'Port 2222\\nPort 22\\n', {
    expected: 'Port 22',
    found: 'no such line',
  }),
  edit(undefined, port, 'Port 22\\n', { found: 'no file' }),
  edit('a\\n#Port 1\\n\\nPort 2\\nb', port, 'a\\nPort 22\\n\\nb', { found: '#Port 1 (line 2)' }),
  edit('Port 1\\na\\nPort 22\\n', port, 'Port 22\\na\\n', { found: 'Port 1 (line 1)' }),
  edit('Port 22\\nPort 1', port, 'Port 22\\n', { found: 'Port 1 (line 2)' }),
  edit('a\\0\\r\\nPort 1\\r\\n', port, 'a\\0\\r\\nPort 22\\r\\n'),
  edit('a\\nMatch x\\nMatch y\\n', `${port} --before ^Match`, 'a\\nPort 22\\nMatch x\\nMatch y\\n'),
  edit('Match x\\nPort 22\\n', `${port} --before ^Match`, 'Port 22\\nMatch x\\n', { found: /line 2, after line 1/ }),
  edit('a', `${port} --before ^Match`, 'a\\nPort 22\\n'),
  edit('', 'assert_file_line $T/f "$ODD&" --replace ^x', '', {
    given: 'echo x >$T/f',
    confirm: 'echo "$ODD&" | cmp - $T/f',
  }),
  edit('a\\n', `${port} --validate "grep -q Port %s"`, 'a\\nPort 22\\n'),
  edit('a\\n', `${port} --validate "grep -q Other %s"`, 'a\\n', { is: 'FIX FAILED', says: /--validate refused/ }),
  edit('a\\n', `${port} --validate "no-such-validator %s"`, 'a\\n', { is: 'FIX FAILED', says: /exit 127/ }),
  unknown('', "assert_file_line $T/f a --replace '('", /not a POSIX extended regex/),
  unknown('', 'assert_file_line $T/f "$ODD_LINES"', /one line/),
  unknown(`${printf('Port 1\\ra\\r')} >$T/f`, port, /CR alone/),
  unknown('truncate -s 17M $T/f', port, /too large/),
  unreadable(port),

  holds('a\\r\\nx=12\\r\\n', "assert_file_matches $T/f '^x=[0-9]+$'"),
  holds('a\\n\\nb\\n', "assert_file_matches $T/f '^$'"),
  { given: large('\\0\\n-x=12\\r\\n'), check: "assert_file_matches $T/f '-x=[0-9]+$'", is: 'ok' },
  { given: 'echo a >$T/"$ODD"', check: 'assert_file_matches $T/"$ODD" a', is: 'ok' },
  ...[`${printf('a\\nb\\n')} >$T/f`, large('a\\nb\\n')].map((given) => ({
    given,
    check: "assert_file_matches $T/f 'a.b|^$'",
    is: 'NO FIX',
    expected: 'a line that matches a.b|^$',
    found: 'no such line',
  })),
  unreadable('assert_file_matches $T/f root'),
];

const template = (text) => `assert_file_content $T/f --template <<<'${text}'`;
const contents = [
  holds('one\\0two', 'assert_file_content $T/f /srv/binary'),
  holds('', 'assert_file_content $T/f /dev/null'),
  edit('old', 'assert_file_content $T/f /srv/binary', 'one\\0two', {
    expected: 'the given content',
    found: 'other content',
  }),
  edit('one\\0twa', 'assert_file_content $T/f /srv/binary', 'one\\0two', { without: ['cmp', 'diff'] }),
  edit(undefined, 'assert_file_content $T/f </srv/binary', 'one\\0two', { found: 'nothing' }),
  edit('a', "assert_file_content $T/f <<'END'\na\nEND", 'a\\n', { why: 'a final newline counts' }),
  edit('a\\n\\0', 'assert_file_content $T/f <<<a', 'a\\n'),
  edit(
    '',
    "{ printf 'a\\0\\0' | assert_file_content $T/f; } fix { printf 'a\\0\\0' | assert_file_content --fix $T/f; }",
    'a\\0\\0',
  ),
  edit('', 'assert_file_content $T/"$ODD" --from-var ODD_LINES', '', {
    confirm: 'printf %s "$ODD_LINES" | cmp - $T/"$ODD"',
  }),
  edit('80', 'assert_file_content $T/f --from-var port --mode 400 --owner daemon', '', {
    expected: '400 daemon',
    found: '644 root:root',
    confirm: '[ "$(stat -c "%a %U" $T/f)" = "400 daemon" ]',
  }),
  edit(
    '',
    template('{{port}} {{ port }} $host {{{ port }}} [{{ blank }}{{ none }}] {{ .Go }} {{ "{{" }} port }}'),
    '80 80 $host {80} [] {{ .Go }} {{ port }}\\n',
  ),
  edit('', template('{{ list }} {{ list.1 }} {{ map.a-key }} {{ nested }}'), 'a b b v {{ port }} & \\\\1\\n'),
  edit('old', 'assert_file_content $T/absent/../f /srv/binary', 'old', { is: 'FIX FAILED', says: /goes up from/ }),
  unknown('', template('{{ prot }}'), /\$prot is not set/),
  unknown('', template('{{ map }}'), /is a map/),
  unknown('', template('{{ list.port }}'), /has no item port/),
  unknown('', template('{{ port | default(1) }}'), /names only/),
  unknown('', 'assert_file_content $T/f /srv/binary --template', /must be text/),
  unknown('', 'assert_file_content $T/f', /no content was given/),
  unknown('', '{ false | assert_file_content $T/f; }', /no content was given/),
  unknown('', 'assert_file_content $T/f --from-var blank', /is empty/),
  unknown('', 'assert_file_content $T/f /srv/binary --from-var port', /not both/),
  unknown('', 'assert_file_content $T/f nginx.conf', /is it in @files/),
  unreadable('assert_file_content $T/f /srv/binary'),
  { check: 'assert_file_content $T /srv/binary', is: 'NO FIX', expected: 'the given content', found: 'a directory' },
];

export default {
  minimal: true,
  given: `${printf('one\\0two')} >/srv/binary`,
  setup: "port=80 blank='' none=() list=(a b) nested='{{ port }} & \\1'; declare -A map=([a-key]=v)",
  cases: [...contains, ...kernelFiles, ...lines, ...contents],
};
