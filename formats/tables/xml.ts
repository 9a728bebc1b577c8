import { Parser } from 'saxen';

export type Attribute = (name: string) => string | undefined;

/** Names come without their namespace prefix, which differs from writer to writer. */
export interface XmlVisitor {
  open?: (name: string, attribute: Attribute) => void;
  /** `text` is what stood in the element after its last child. */
  close?: (name: string, text: string) => void;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export function visitXml(xml: string, { open, close }: XmlVisitor): void {
  const parser = new Parser();
  let text = '';
  parser.on('openTag', (name, attributes, decode) => {
    text = '';
    open?.(localName(name), (wanted) => {
      const all = attributes();
      const value = all[wanted] ?? Object.entries(all).find(([key]) => localName(key) === wanted)?.[1];
      return value === undefined ? undefined : decode(value);
    });
  });
  parser.on('text', (value, decode) => (text += decode(value)));
  parser.on('cdata', (value) => (text += value));
  parser.on('closeTag', (name) => {
    close?.(localName(name), text);
    text = '';
  });
  parser.on('error', (error) => {
    throw error;
  });
  parser.parse(xml);
}
