import { posix } from 'node:path';
import { extentOf, isDisk, startupKindOf } from '../paths.ts';
import { type Field, hole, joined, known, shown } from '../values.ts';
import { type Conduct, destruction, orInput, type Programs, STANDARD_INPUT } from './conduct.ts';
import { after, hasWord, readOptions } from './options.ts';

const LOOKS: Conduct = { capabilities: ['FILESYSTEM'] };

/** The programs that look at files, and that make, move and delete them. */
export const FILE_PROGRAMS: Programs = {
  'ls stat file du df readlink realpath getfacl lsattr getcap namei mountpoint findmnt lsblk blkid lsof': () => LOOKS,
  'mktemp tempfile': scratchFile,
  'mkdir touch mkfifo mknod': (args) => ({ alters: readOptions(args, 'm mode r d t').operands, isSilent: true }),
  'chmod chown chgrp chattr chcon setcap': (args, _, name) => {
    const { operands, has } = readOptions(args.map((arg) => (/^-[rwxsi]+$/.test(arg.text) ? known('mode') : arg)));
    const paths = operands.slice(Number(!has('reference')));
    const all = has('R', 'recursive') && paths.find(({ text }) => /^\/(etc|usr|var|bin|lib)?\/?\*?$/.test(text));
    return {
      alters: paths,
      isSilent: true,
      deeds: all ? destruction(`${name} -R changes all of ${all.text}`, 'vital') : [],
    };
  },
  'setfacl restorecon': (args) => ({ alters: readOptions(args, 'm x M X').operands }),
  'rm unlink rmdir': (args) => {
    const { operands, has } = readOptions(args);
    return { [has('r', 'R', 'recursive') ? 'removesTrees' : 'removes']: operands, isSilent: true };
  },
  shred: (args) => ({ removesTrees: readOptions(args, 'n s').operands }),
  'truncate fallocate': (args) => ({
    writes: readOptions(args, 's r l o size').operands,
    output: known(''),
    isSilent: true,
  }),
  'cp mv install ln': copy,
  dd: (args) => {
    const value = (key: string): Field[] =>
      args.flatMap((arg) => (arg.text.startsWith(key) ? { ...arg, text: arg.text.slice(key.length) } : []));
    const writes = value('of=');
    return { reads: orInput(value('if=')), writes, overwrites: true, copies: true, isSilent: writes.length > 0 };
  },
  patch: (args) => ({
    ...LOOKS,
    changes: !hasWord(args, '--dry-run'),
    writes: readOptions(args, 'p i d o').operands.slice(0, 1),
  }),
  'gzip gunzip zcat bzip2 bunzip2 bzcat xz unxz xzcat zstd unzstd zstdcat lz4 lzma': (args, _, name) => {
    const { operands, has } = readOptions(args, 'S T');
    const unpacks = /un|cat/.test(name) || has('d', 'decompress');
    const conduct: Conduct = { reads: orInput(operands), yields: unpacks ? 'decoded' : undefined };
    if (name.endsWith('cat') || has('c', 'stdout', 't', 'test', 'l', 'list')) return conduct;
    const suffix = { gzip: '.gz', bzip2: '.bz2', zstd: '.zst' }[name] ?? `.${name}`;
    return {
      ...conduct,
      writes: operands.map(({ text }) => known(unpacks ? text.replace(/\.\w+$/, '') : text + suffix)),
    };
  },
  'tar bsdtar': tar,
  zip: (args) => {
    const [archive, ...reads] = readOptions(args, 'P x').operands;
    return { reads, writes: archive && archive.text !== '-' ? [archive] : [] };
  },
  unzip: (args) => {
    const { operands, has, values } = readOptions(args, 'd P');
    return { reads: operands.slice(0, 1), writes: has('l', 't', 'p', 'Z') ? [] : [values('d')[0] ?? known('.')] };
  },
  find,
};

let scratchFiles = 0;

function scratchFile(args: readonly Field[]): Conduct {
  const name = hole(`$(mktemp)#${++scratchFiles}`);
  // Among the start-up files, no file is a scratch file.
  const place = args.map(({ text }) => text.replace(/^(-p|--tmpdir=)|\/[^/]*XXX[^/]*$/g, '')).find(startupKindOf);
  return { ...LOOKS, output: place ? joined([known(place), name], '/') : name };
}

function copy(args: readonly Field[], _: Field, name: string): Conduct {
  const { operands, has, values } = readOptions(args, 't target-directory m mode o owner g group S suffix');
  if (name === 'install' && has('d', 'directory')) return { alters: operands };
  const [folder] = values('t', 'target-directory');
  const sources = folder || operands.length === 1 ? operands : operands.slice(0, -1);
  const target = folder ?? (operands.length > 1 ? operands.at(-1) : undefined) ?? known('.');
  // A link to /dev/null masks a unit.
  if (name === 'ln' && hasWord(sources, '/dev/null')) return { alters: [target] };
  const writes = destinations(sources, target, folder !== undefined);
  return {
    reads: sources,
    isInert: name !== 'cp' && name !== 'install',
    copies: true,
    writes,
    removes: name === 'mv' ? sources : [],
    isSilent: true,
  };
}

/** Where copies end up. Only the run can tell a folder from a file, but for the well-known ones. */
export function destinations(sources: readonly Field[], target: Field, isFolder: boolean = false): Field[] {
  const { text } = target;
  const isStartupFolder =
    /(\.d|system|user|crontabs|cron\.\w+|autostart)$/.test(text) && startupKindOf(text) !== undefined;
  if (
    !isFolder &&
    !isStartupFolder &&
    sources.length < 2 &&
    !/(\/|^\.\.?|^\/tmp|\/s?bin)$/.test(text) &&
    extentOf(text) !== 'vital'
  )
    return [target];
  return sources.map((source) => joined([target, known(posix.basename(source.text))], '/'));
}

function tar([first = known(''), ...rest]: readonly Field[]): Conduct {
  const valued = 'f C T X I file directory exclude files-from transform strip-components to-command checkpoint-action';
  // In `tar cfz FILE`, the values follow all of the letters.
  const letters = /^[A-Za-z]+$/.test(first.text) ? first.text.split('') : undefined;
  const args = letters
    ? [
        ...letters.flatMap((letter) => [known(`-${letter}`), ...rest.splice(0, Number('fCTXI'.includes(letter)))]),
        ...rest,
      ]
    : [first, ...rest];
  const { operands, has, values } = readOptions(args, valued);
  const [archive = STANDARD_INPUT] = values('f', 'file');
  const [folder] = values('C', 'directory');
  const [code] = values('to-command', 'checkpoint-action').map((value) => ({
    ...value,
    text: value.text.replace(/^exec=/, ''),
  }));
  if (!has('c', 'create', 'r', 'append', 'u'))
    return {
      code,
      reads: [archive],
      writes: has('x', 'extract') && !has('O', 'to-stdout') ? [folder ?? known('.')] : [],
    };
  const reads = operands.map((path) => (folder && !path.text.startsWith('/') ? joined([folder, path], '/') : path));
  return { code, reads: [...reads, ...values('T', 'files-from')], writes: archive.text === '-' ? [] : [archive] };
}

function find(args: readonly Field[]): Conduct {
  const words = args.filter(({ text }) => !/^-[HLP]$/.test(text));
  const end = words.findIndex(({ text }) => /^[-(!]/.test(text));
  const roots = end === 0 || words.length === 0 ? [known('.')] : words.slice(0, end < 0 ? undefined : end);
  const isFiltered = words.some(({ text }) =>
    /^-(i?name|i?path|i?regex|[amc](time|min)|newer|size|empty|user|perm|l?name|xtype)$/.test(text),
  );
  const names = after(words, '-name', '-iname');
  const found = roots.flatMap((root) =>
    isFiltered
      ? (names.length > 0 ? names : [known('*')]).map((name) => joined([root, hole('…'), name], '/'))
      : joined([root, known('*')], '/'),
  );
  const runs = words.flatMap(({ text }, at) => {
    if (!/^-(exec|ok)(dir)?$/.test(text)) return [];
    const stop = words.findIndex((word, later) => later > at && (word.text === ';' || word.text === '+'));
    const argv = words.slice(at + 1, stop < 0 ? undefined : stop);
    return found.slice(0, 8).map((path) => argv.map((word) => filledIn(word, '{}', path)));
  });
  return {
    ...LOOKS,
    summary: `find searches ${shown(joined(roots, ' '))}`,
    runs,
    removesTrees: hasWord(words, '-delete') ? found : [],
    output: joined(
      found.map((path) => (isFiltered ? path : joined([path, hole('')]))),
      '\n',
    ),
  };
}

/** `word` with `value` in the place of `mark`. */
export function filledIn(word: Field, mark: string, value: Field): Field {
  return word.text.includes(mark)
    ? { text: word.text.split(mark).join(value.text), origins: joined([word, value]).origins }
    : word;
}

export function wipesDisk(name: string, args: readonly Field[]): Conduct {
  const target = args.findLast(({ text }) => !text.startsWith('-'));
  const detail = `${name} erases ${target ? shown(target) : 'a device'}`;
  return {
    capabilities: ['SYSTEM'],
    changes: true,
    deeds: destruction(detail, args.some(({ text }) => isDisk(text)) ? 'vital' : 'unknown'),
  };
}
