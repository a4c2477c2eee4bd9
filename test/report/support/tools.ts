import { execa } from 'execa';

/** The value of an XPath expression, by libxml2. Throws if the text is not well-formed. */
export async function xpath(xml, expression) {
  return (await execa('xmllint', ['--xpath', expression, '-'], { input: xml })).stdout;
}

/** Makes a value when it is first wanted, so that several tests can share one run. */
export function shared(make) {
  let value;
  return () => (value ??= make());
}
