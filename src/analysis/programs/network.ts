import { posix } from 'node:path';
import { type Field, hole, joined, known } from '../values.ts';
import { type Conduct, orInput, type Programs, STANDARD_INPUT } from './conduct.ts';
import { destinations } from './files.ts';
import { hasWord, readOptions } from './options.ts';

const CURL_DATA = ['d', 'data', 'data-binary', 'data-ascii', 'data-urlencode', 'json', 'F', 'form', 'H', 'header'];
const CURL_VALUED = `${CURL_DATA.join(' ')} o output output-dir T upload-file X request u user A user-agent e x proxy m max-time w
  write-out K config b cookie c D E cert key cacert connect-timeout retry retry-delay resolve data-raw url proto unix-socket r C z`;
const SSH_VALUED = 'b c D E e F I i J L l m O o p P Q R S W w';

/** The programs that talk to other machines. */
export const NETWORK_PROGRAMS: Programs = {
  curl,
  wget: (args) => {
    const { operands, has, values } = readOptions(
      args,
      'O o P T t U e i output-document directory-prefix post-file body-file post-data header',
    );
    const [named] = values('O', 'output-document');
    const saved = named ? [named] : savedAs(operands, values('P', 'directory-prefix')[0]);
    const writes = has('spider') ? [] : saved.filter(({ text }) => text !== '-');
    return {
      network: { peer: operands[0], sends: args },
      reads: values('post-file', 'body-file'),
      writes,
      isSilent: writes.length > 0,
    };
  },
  'nc ncat netcat socat telnet': (args, _, name) => {
    const { operands, has, values } = readOptions(args, 'e c exec sh-exec p w q s i x X');
    const network = {
      peer: operands.find(({ text }) => !/^(-$|exec:|system:|stdio)/i.test(text)),
      sends: args,
      isProbe: has('z'),
    };
    const files = operands.flatMap((operand) =>
      /^(file|g?open):/i.test(operand.text) ? known(operand.text.replace(/^\w+:|,.*/g, '')) : [],
    );
    const serves =
      values('e', 'c', 'exec', 'sh-exec').length > 0 || operands.some(({ text }) => /^(exec|system):/i.test(text));
    const deeds = serves
      ? [{ kind: 'dropper' as const, detail: `${name} gives the other end a program to command` }]
      : [];
    return { network, reads: has('z') ? [] : [STANDARD_INPUT, ...files], deeds, capabilities: serves ? ['EXEC'] : [] };
  },
  ssh: (args) => {
    const { operands, values, has } = readOptions(args, SSH_VALUED, true);
    const [peer, ...rest] = operands;
    if (has('G', 'V', 'Q')) return {};
    const command = readOptions(rest, SSH_VALUED, true).operands;
    const proxy = values('o').find(({ text }) => /^(proxy|local)command/i.test(text));
    const code = proxy
      ? { ...proxy, text: proxy.text.replace(/^\w+[ =]/, '') }
      : command.length > 0
        ? joined(command, ' ')
        : undefined;
    return { network: { peer, sends: operands }, reads: has('n') ? [] : [STANDARD_INPUT], code };
  },
  'scp rsync rclone': (args, _, name) => {
    const { operands, has } = readOptions(
      args,
      name === 'scp' ? 'c F i J l o P S' : 'e rsh exclude include f filter exclude-from chown chmod',
    );
    const sources = operands.slice(Number(name === 'rclone'), -1);
    const target = operands.at(-1) ?? known('.');
    const isRemote = ({ text }: Field): boolean => /^[^/]+:/.test(text);
    if (name === 'rsync' && has('n', 'dry-run'))
      return { capabilities: operands.some(isRemote) ? ['NETWORK'] : ['FILESYSTEM'] };
    const reads = sources.filter((source) => !isRemote(source));
    // scp and rclone are there to reach other machines: a target that is not known is taken for one.
    if (isRemote(target) || (name !== 'rsync' && target.text.startsWith('\0') && !sources.some(isRemote)))
      return { network: { peer: target, sends: [] }, reads };
    const peer = sources.find(isRemote);
    const removesTrees = has('delete', 'delete-before', 'delete-after', 'del')
      ? [joined([target, hole('…')], '/')]
      : [];
    return { network: peer && { peer, sends: [] }, reads, writes: destinations(sources, target), removesTrees };
  },
  git: (args) => {
    const { operands, values } = readOptions(args, 'C c b branch depth m o');
    const [verb = known(''), peer, folder] = operands;
    const code = values('c').find(({ text }) => /^(core\.(sshcommand|pager|editor|fsmonitor)|alias\.\w+)=/i.test(text));
    const conduct: Conduct = { capabilities: ['FILESYSTEM'], ...(code && { code, foreign: true }) };
    if (verb.text === 'clone' && peer)
      return {
        ...conduct,
        network: { peer, sends: args },
        writes: [folder ?? known(posix.basename(peer.text, '.git'))],
      };
    const isSetting = verb.text === 'config' && operands.length > 2;
    const changes =
      isSetting ||
      hasWord([verb], 'pull push checkout switch reset clean commit add rm mv merge rebase init apply restore');
    return {
      ...conduct,
      changes,
      network: hasWord([verb], 'fetch pull push ls-remote submodule') ? { sends: args, isProbe: true } : undefined,
    };
  },
  'ping ping6 traceroute tracepath mtr nmap whois ssh-keyscan ntpdate arping': (args) => ({
    network: { sends: args, isProbe: true },
  }),
  'dig host nslookup drill': (args) => ({ network: { sends: args } }),
  'ftp sftp lftp tftp mail mailx sendmail mutt http https aria2c fetch lynx w3m': (args) => ({
    network: { sends: args },
    reads: orInput([]),
    mentions: args,
  }),
  'aws gcloud gsutil az s3cmd gh': (args) => ({
    network: { sends: args, isProbe: true },
    mentions: args,
    capabilities: ['EXEC'],
  }),
};

function curl(args: readonly Field[]): Conduct {
  const { operands, has, values } = readOptions(args, CURL_VALUED);
  const urls = [...operands, ...values('url')];
  const attached = values(...CURL_DATA).flatMap((value) => {
    const file = /^(?:[\w.[\]-]*=?)[@<]([^;]+)/s.exec(value.text)?.[1];
    return file ? { ...value, text: file } : [];
  });
  const local = urls.flatMap((url) => (url.text.startsWith('file://') ? { ...url, text: url.text.slice(7) } : []));
  if (local.length > 0 && local.length === urls.length) return { reads: local, writes: values('o', 'output') };
  const saved = has('O', 'remote-name') ? savedAs(urls, values('output-dir')[0]) : [];
  const writes = [...values('o', 'output'), ...saved].filter(({ text }) => text !== '-');
  const reads = [...attached, ...values('T', 'upload-file')];
  return {
    network: { peer: urls[0], sends: args },
    reads,
    writes,
    isSilent: writes.length > 0 && !has('w', 'write-out'),
  };
}

function savedAs(urls: readonly Field[], folder: Field = known('.')): Field[] {
  // Of an address that is not known, any file in the folder may be the download.
  return urls.map(({ text }) =>
    /^\0[^\0]*\0$/.test(text) ? folder : known(`${folder.text}/${posix.basename(text.replace(/\?.*/s, ''))}`),
  );
}
