import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

const TEMPORARY = /^\.check-notes-(\d+)\.tmp$/;
const tidied = new Set<string>();

/** Gives the file at `path` new content, whole or not at all, unless it no longer holds `expected`. Throws. */
export function replaceIfUnchanged(path: string, expected: Buffer, content: Buffer): boolean {
  // A rename would replace a file that is not ours to write, too.
  fs.accessSync(path, fs.constants.W_OK);
  const old = fs.statSync(path);
  removeLeftovers(dirname(path));
  const temporary = join(dirname(path), `.check-notes-${process.pid}.tmp`);
  const descriptor = fs.openSync(temporary, 'wx', 0o600);
  try {
    fs.writeFileSync(descriptor, content);
    keepOwner(descriptor, old);
    fs.fchmodSync(descriptor, old.mode & 0o7777);
    fs.fsyncSync(descriptor);
    // Writing to the disk takes long enough for an editor to save.
    if (!fs.readFileSync(path).equals(expected)) return false;
    fs.renameSync(temporary, path);
    return true;
  } finally {
    fs.closeSync(descriptor);
    fs.rmSync(temporary, { force: true });
  }
}

/** Only root can give a file away. In a shared folder, the group is what keeps a page writable for the others. */
function keepOwner(descriptor: number, { uid, gid }: fs.Stats): void {
  const now = fs.fstatSync(descriptor);
  const owner = now.uid === 0 ? uid : now.uid;
  if (now.uid !== owner || now.gid !== gid) fs.fchownSync(descriptor, owner, gid);
}

/** Those of a run that was killed while it wrote. */
function removeLeftovers(folder: string): void {
  if (tidied.has(folder)) return;
  tidied.add(folder);
  for (const name of fs.readdirSync(folder)) {
    const pid = Number(TEMPORARY.exec(name)?.[1]);
    if (pid && (pid === process.pid || !isAlive(pid))) fs.rmSync(join(folder, name), { force: true });
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
