import { XMLParser, XMLValidator } from "fast-xml-parser";
import { refuse } from "../../src/course/source/draft.ts";

/** As parsed: children in arrays under their tag, attributes under "@_name", text under "#text". */
export type Element = Readonly<Record<string | symbol, unknown>>;

const parser = new XMLParser({
  ignoreAttributes: false,
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  alwaysCreateTextNode: true,
  captureMetaData: true,
  isArray: (_name: string, _path: unknown, _isLeaf: boolean, isAttribute: boolean): boolean => !isAttribute,
});

export function all(parent: Element | undefined, tag: string): Element[] {
  return (parent?.[tag] as Element[] | undefined) ?? [];
}

export function one(parent: Element | undefined, tag: string): Element | undefined {
  return all(parent, tag)[0];
}

/** Where an element opens in the text. */
export function offsetOf(element: Element): number {
  return (element[XMLParser.getMetaDataSymbol() as symbol] as { startIndex: number } | undefined)?.startIndex ?? 0;
}

/** The root element, which is to be a `tag`. `advice` ends each refusal. */
export function parseXml(text: string, tag: string, advice: string): Element {
  if (text.includes("<!ENTITY")) refuse(1, `This XML defines entities of its own, which are not read. ${advice}`);
  // Blank lines before the declaration are against the rules, and harmless.
  const validity = XMLValidator.validate(text.replace(/^(\s+)(<\?xml[^>]*>)/, "$2$1"));
  if (validity !== true)
    refuse(validity.err.line || 1, `This XML is broken: ${validity.err.msg.slice(0, 200)} ${advice}`);
  let document: Element;
  try {
    document = parser.parse(text);
  } catch (error) {
    refuse(1, `This XML cannot be read: ${(error as Error).message.slice(0, 200)}. ${advice}`);
  }
  return one(document, tag) ?? refuse(1, `This XML has no <${tag}>. ${advice}`);
}
