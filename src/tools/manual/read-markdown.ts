import { lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { type Block, code, type Page, plain, type Run, type Text } from './document.ts';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

/** Reads a page of docs/. What only a browser can show, such as a picture, is left out. */
export function readMarkdown(markdown: string): Page {
  const blocks = blocksOf(lexer(markdown));
  const [first] = blocks;
  const hasTitle = first?.type === 'heading' && first.depth === 0;
  return hasTitle ? { title: plain(first.text), blocks: blocks.slice(1) } : { title: '', blocks };
}

function blocksOf(tokens: readonly Token[]): Block[] {
  return (tokens as MarkedToken[]).flatMap((token): Block[] => {
    const cells = (row: Tokens.TableCell[]): Text[] => row.map((cell) => textOf(cell.tokens));
    switch (token.type) {
      case 'heading':
        return [{ type: 'heading', depth: token.depth - 1, text: textOf(token.tokens) }];
      case 'paragraph':
      case 'text': {
        const text = textOf(token.tokens ?? [token]);
        return plain(text).trim() === '' ? [] : [{ type: 'paragraph', text }];
      }
      case 'code':
        return [{ type: 'code', text: token.text }];
      case 'list': {
        const items = token.items.map((item) => blocksOf(item.tokens));
        return [{ type: 'list', firstNumber: token.ordered ? Number(token.start) : undefined, items }];
      }
      case 'table':
        return [{ type: 'table', header: cells(token.header), rows: token.rows.map(cells) }];
      case 'blockquote':
        return blocksOf(token.tokens);
      default:
        return [];
    }
  });
}

function textOf(tokens: readonly Token[], style?: Run['style']): Text {
  return (tokens as MarkedToken[]).flatMap((token): Text => {
    switch (token.type) {
      case 'codespan':
        return code(token.text);
      case 'strong':
        return textOf(token.tokens, 'strong');
      case 'em':
        return textOf(token.tokens, 'emphasis');
      case 'link':
        return linkText(token.href, textOf(token.tokens, style));
      case 'text':
      case 'escape':
        return [{ text: decoded(token.text).replace(/\s+/g, ' '), style }];
      case 'br':
        return [{ text: ' ' }];
      case 'image':
        return [];
      default:
        return [{ text: token.raw.replace(/<br ?\/?>/, ' '), style }];
    }
  });
}

/** Nobody can click here, so a link to another page says how to open that. */
function linkText(href: string, text: Text): Text {
  const topic = /^([\w-]+)\.md(#.*)?$/.exec(href)?.[1];
  const target = topic ? code(`check help ${topic}`) : /^https?:/.test(href) ? [{ text: href }] : undefined;
  if (!target) return text;
  const namesTarget = plain(text) === href || plain(text).endsWith(`${topic}.md`);
  return namesTarget ? target : [...text, { text: ' (' }, ...target, { text: ')' }];
}

function decoded(text: string): string {
  return text.replace(/&(\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}
