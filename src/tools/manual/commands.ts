import type { Command, Option } from 'commander';
import { type Block, code, heading, type Page, paragraph, prose, table, type Text } from './document.ts';

/** The reference, from the same definitions as `--help`. */
export function commandsPage(program: Command): Page {
  const described = new Map<string, string>();
  const introduction = paragraph(
    '`check FILE.check` is short for `check run FILE.check`. `check --version` prints the version, and each command takes `--help`.',
  );
  const sections = commandsOf(program).flatMap((command) => commandSection(command, described));
  return { title: 'Commands', blocks: [introduction, ...sections] };
}

/** The commands that users see, each before its own subcommands. */
export function commandsOf(parent: Command): Command[] {
  return subcommandsOf(parent).flatMap((command) => [command, ...commandsOf(command)]);
}

export function subcommandsOf(parent: Command): Command[] {
  return parent
    .createHelp()
    .visibleCommands(parent)
    .filter((command) => parent.commands.includes(command));
}

export function subcommandNamed(parent: Command, name: string): Command | undefined {
  return subcommandsOf(parent).find((command) => [command.name(), ...command.aliases()].includes(name));
}

/** All that `--help` prints. */
export function helpOf(command: Command): string {
  const original = { ...command.configureOutput() };
  let whole = '';
  command.configureOutput({ writeOut: (text) => (whole += text) }).outputHelp();
  command.configureOutput(original);
  return whole;
}

export function usageOf(command: Command): string {
  return `${nameOf(command)} ${command.usage()}`.trim();
}

function nameOf(command: Command): string {
  return command.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name();
}

/** `described` has the options so far, each with the command under which it stands; none is described twice. */
function commandSection(command: Command, described: Map<string, string>): Block[] {
  const help = command.createHelp();
  const name = nameOf(command);
  const options: Text[][] = [];
  const shared = new Map<string, Option[]>();
  for (const option of command.options.filter(({ hidden }) => !hidden)) {
    const description = help.optionDescription(option);
    const key = `${option.flags} ${description}`;
    const earlier = described.get(key);
    if (earlier) shared.set(earlier, [...(shared.get(earlier) ?? []), option]);
    else options.push([code(option.flags), prose(description)]);
    described.set(key, earlier ?? name);
  }
  const aliases = command.aliases().map((alias) => ` Also called \`${alias}\`.`);
  const operands = help
    .visibleArguments(command)
    .map((argument) => [code(argument.name()), prose(help.argumentDescription(argument))]);
  return [
    heading(1, name),
    { type: 'code', text: usageOf(command) },
    paragraph(sentence(command.description()) + aliases.join('')),
    ...table(['argument or option', 'meaning'], [...operands, ...options]),
    ...Array.from(shared, ([other, same]) =>
      paragraph(`As for \`${other}\`: ${same.map(({ long, short }) => `\`${long ?? short}\``).join(', ')}.`),
    ),
    ...addedText(command),
  ];
}

function sentence(text: string): string {
  return text.replace(/^\w/, (first) => first.toUpperCase()).replace(/\.?$/, '.');
}

/** What `addHelpText` put after the command's help. A part with an indented line is laid out by hand, and stays so. */
function addedText(command: Command): Block[] {
  const parts = helpOf(command)
    .replace(command.helpInformation(), '')
    .split(/\n{2,}/);
  return parts
    .map((part) => part.replace(/^\n+|\s+$/g, ''))
    .filter(Boolean)
    .map((text) => (/^ /m.test(text) ? { type: 'code', text } : paragraph(text)));
}
