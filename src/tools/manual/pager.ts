import { execa } from 'execa';
import { isTerminal } from '../../report/colour.ts';
import type { Screen } from './terminal.ts';

const NOT_FOUND = 127;

export function screenOf(stream: NodeJS.WriteStream): Screen {
  return {
    width: Math.min(100, Math.max(40, stream.columns || 80)),
    isStyled: isTerminal(stream) && !process.env['NO_COLOR'],
  };
}

/** Writes `text` to standard output; through the user's pager, if it is too long for the terminal. */
export async function show(text: string): Promise<void> {
  const pager = process.env['PAGER'] ?? 'less';
  if (pager && isTerminal(process.stdout) && text.split('\n').length > process.stdout.rows) {
    // Ctrl-C is the pager's; without this, the prompt would come back while that still has the terminal.
    process.on('SIGINT', () => {});
    const { exitCode } = await execa(pager, {
      shell: true,
      input: text,
      stdout: 'inherit',
      stderr: 'ignore',
      env: { LESS: `${process.env['LESS'] ?? ''} -R` },
      reject: false,
    });
    if (exitCode !== NOT_FOUND) return;
  }
  process.stdout.write(text);
}
