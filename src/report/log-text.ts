/** Lines that a CI runner would take for its own commands (`::error::…`, `##[error]`), spelt so that it does not. */
export function inertInLogs(text: string): string {
  return text.replace(/^([^\S\n]*):(?=:[a-z].*::)/gim, '$1\\x3a').replaceAll('##[', '#\\x23[');
}
