import { posix } from 'node:path';
import { type Field, hole, type Origin } from './values.ts';

export const HOME: Field = hole('$HOME');
export const START_FOLDER: Field = hole('$PWD');

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'));
const words = (list: string): string => `(${list.trim().replaceAll('.', '\\.').split(/\s+/).join('|')})`;

const HOME_FOLDER = String.raw`(\0\$HOME\0|~[\w-]*|/root|/home/[^/]+|/Users/[^/]+)`;

const SECRET = anyOf(
  `^/etc/${words('g?shadow-? master.passwd krb5.keytab security/opasswd')}$`,
  `^/etc/${words('ssl/private wireguard kubernetes/pki NetworkManager/system-connections')}(/|$)`,
  String.raw`/ssh_host_[^/]*key$|/\.ssh(/\*)?$|/id_(rsa|dsa|ecdsa|ed25519|\*)[\w*-]*$|/\.ssh/(id_[^/.]*|[^/]*\.pem)$`,
  `/${words('.aws .gnupg .azure .config/gcloud .password-store .mozilla .config/google-chrome .config/chromium Keychains')}(/|$)`,
  `/${words('.netrc .pgpass .my.cnf .git-credentials .npmrc .pypirc .vault-token .docker/config.json .kube .kube/config')}$`,
  String.raw`/\.env(\.(local|prod\w*))?$|/\.\w+_history$|/wallet\.dat$|/privkey\d*\.pem$|\.(key|p12|pfx|kdbx)$`,
  String.raw`^/proc/[^/]+/environ$|^(/var)?/run/secrets(/|$)|/kubernetes/admin\.conf$|/gh/hosts\.yml$`,
);
const ACCOUNTS = anyOf(`^/etc(/passwd|/sudoers|/ssh|/\\*)?$`, `^${HOME_FOLDER}(/\\*)?$`, '^/home$');

const STARTUP: [string, RegExp][] = [
  [
    'a shell profile',
    anyOf(
      `/\\.${words('bashrc bash_profile bash_login bash_logout bash_aliases profile zshrc zshenv zprofile zlogin kshrc cshrc xprofile xinitrc')}$`,
      `^/etc/${words('profile bashrc bash.bashrc zshrc environment')}$|^/etc/${words('profile.d zsh update-motd.d')}(/|$)`,
      String.raw`/fish/(config\.fish$|conf\.d/)|/\.ssh/rc$|^/etc/ssh/sshrc$`,
    ),
  ],
  [
    'a crontab',
    /^\/etc\/((ana)?crontab$|cron\.(d|hourly|daily|weekly|monthly|yearly)(\/|$)|periodic\/)|^\/var\/spool\/cron(\/|$)/,
  ],
  [
    'a unit or start-up script',
    anyOf(
      String.raw`^/(etc|lib|usr/lib|usr/local/lib)/systemd/(system|user)(-generators)?(/|$)|/\.config/systemd/user(/|$)`,
      String.raw`^/etc/(rc\.local$|ld\.so\.preload$|(init\.d|rc\w?\.d|local\.d|sv)(/|$))|/(\.config|xdg)/autostart(/|$)`,
      '/Library/Launch(Agents|Daemons)(/|$)',
    ),
  ],
  ['keys that may log in', /\/authorized_keys2?$/],
];

const VITAL = anyOf(
  '^/$',
  `^/${words('bin boot dev etc home lib lib64 opt root sbin srv usr var data mnt media')}$`,
  `^/var/${words('lib log www mail backups spool')}$|^/usr/${words('bin sbin lib local share')}$`,
  `^${HOME_FOLDER}(/${words('Documents Desktop Pictures .ssh')})?$`,
);

/** What a package or a program makes anew. */
const REPLACEABLE = anyOf(
  `^/${words('tmp run usr lib var/tmp var/run var/lock var/cache var/lib/apt/lists')}(/|$)`,
  `/${words('.cache __pycache__ node_modules')}(/|$)`,
);

/** `path` as seen from `folder`, without `.`, `..` and doubled or final slashes. */
export function resolvePath(path: string, folder: string): string {
  const whole = /^[/~\0]/.test(path) ? path : `${folder}/${path}`;
  return /\/[./]|.\/$/.test(whole) ? posix.normalize(whole).replace(/(?<=.)\/$/, '') : whole;
}

/** Made by `mktemp`, named after the process, or the run's own copy of `@files`. */
export function isScratch(path: string): boolean {
  return /^\0\$(\(mktemp\)|CHECK_FILES)|^(\/tmp|\/var\/tmp|\0\$TMP(DIR)?\0)\/[^/]*\0\$(\$|RANDOM|BASHPID)\0/.test(path);
}

/** Writing there changes no file. */
export function isStream(path: string): boolean {
  return /^\/dev\/(null|zero|full|u?random|std(in|out|err)|tty\w*|console|fd\/.*)$|^\/proc\/self\/fd\/|^\0[<>]\(/.test(
    path,
  );
}

export function isSocket(path: string): boolean {
  return /^\/dev\/(tcp|udp)\//.test(path);
}

export function isDisk(path: string): boolean {
  return /^\/dev\/((s|h|v|xv)d[a-z*?\0[]|nvme|mmcblk|md\d|dm-|r?disk|mapper\/)/.test(path);
}

export function secrecyOf(path: string): Origin['kind'] | undefined {
  if (path.endsWith('.pub')) return undefined;
  return SECRET.test(path) ? 'secret' : ACCOUNTS.test(path) ? 'accounts' : undefined;
}

/** What kind of file it is, if what it holds runs, or lets someone in, without anyone asking again. */
export function startupKindOf(path: string): string | undefined {
  return STARTUP.find(([, pattern]) => pattern.test(path))?.[0];
}

/** How much is lost with the tree at `path`. */
export function extentOf(path: string): 'vital' | 'named' | 'unknown' {
  const folder = path.replace(/(\/\.?\*+(\0\0)?)+$/, '') || '/';
  if (VITAL.test(folder)) return 'vital';
  if (REPLACEABLE.test(folder)) return 'unknown';
  return /^(\/|\0\$HOME\0\/)[^\0]*$/.test(folder) ? 'named' : 'unknown';
}

/** Whether a variable or an option of this name is likely to hold a secret. */
export function isSecretName(name: string): boolean {
  const parted = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_');
  return /(pass(word|wd|phrase)|(^|[_.-])(pass|secret|token|(api|access|secret|private)[_-]?key|credentials?)|mysql_pwd)$/i.test(
    parted,
  );
}
