/** The same text as editors save it: pairs of a description and the file's content. */
export function savedAs(text) {
  const windows = text.replaceAll('\n', '\r\n');
  return Object.entries({
    plain: text,
    CRLF: windows,
    'a BOM': `\ufeff${text}`,
    'UTF-16LE': Buffer.from(`\ufeff${windows}`, 'utf16le'),
    'UTF-16BE': Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    'no final newline': text.trimEnd(),
  });
}
