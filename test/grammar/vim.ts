import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { folderWith, plainEnvironment, ROOT } from '../support/cli.ts';

const KINDS = [
  [/checkBrace$/, 'brace'],
  [/checkBlock/, 'bash'],
  [/check(Keyword|Attribute|Declaration|In)$/, 'keyword'],
  [/check(Other)?Name$/, 'name'],
  [/checkHelper$/, 'helper'],
  [/checkGroupBrace$/, 'group'],
  [/check(Comment|Remark)$/, 'comment'],
];

const SCRIPT = `
function Groups(line, column)
  let ids = [synID(a:line, a:column, 0)]
  return join(map(synstack(a:line, a:column) + ids, 'synIDattr(v:val, "name")'))
endfunction
" Asking is slow, so the inside of a word and all spaces are left out.
function Line(line)
  let chars = split(getline(a:line), '\\zs') + [' ']
  let IsDull = {at -> chars[at] == ' ' || chars[at - 1] . chars[at] . chars[at + 1] =~ '^\\w\\w\\w$'}
  return map(range(len(chars) - 1), {at -> IsDull(at) ? '' : Groups(a:line, byteidx(getline(a:line), at) + 1)})
endfunction
let files = []
for path in argv()
  execute 'edit' fnameescape(path)
  call add(files, {'type': &filetype, 'groups': map(range(line('$')), {at -> Line(at + 1)})})
endfor
call writefile([json_encode(files)], 'seen.json')
quit
`;

/** Opens the files in a Vim that has the plugin as the manual installs it; gives the groups of each character. */
export async function seenByVim(paths, files = {}) {
  const cwd = folderWith({
    '.vimrc': 'set encoding=utf-8 noswapfile\nfiletype plugin on\nsyntax on\n',
    'look.vim': SCRIPT,
    ...files,
  });
  const inHome = execa({ cwd, env: { ...plainEnvironment(), HOME: cwd }, extendEnv: false, stdin: 'ignore' });
  await inHome`mkdir -p .vim/pack/check/start`;
  await inHome`ln -s ${join(ROOT, 'grammar/vim')} .vim/pack/check/start/check`;
  await inHome`vim -N -u .vimrc -i NONE -es -S look.vim ${paths}`;
  return JSON.parse(readFileSync(join(cwd, 'seen.json'), 'utf8')).map(({ type, groups }) => ({
    type,
    groups,
    kindAt: (line, column) => KINDS.find(([group]) => group.test(groups[line][column]))?.[1] ?? groups[line][column],
  }));
}
