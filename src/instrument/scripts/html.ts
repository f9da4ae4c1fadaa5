import { type DefaultTreeAdapterTypes, html, parse } from 'parse5';
import type { Span } from '../editor.ts';
import type { ScriptKind } from '../parse.ts';
import { relaxPolicy } from './policy.ts';

type Element = DefaultTreeAdapterTypes.Element;

const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script|text\/(javascript1\.[0-5]|jscript|livescript))?$/;
const IMPORT_MAP_INTEGRITY = /("integrity"\s*:\s*\{)([^{}]*)/;

export interface SourceEdit extends Span {
  text: string;
}

export interface InlineScript extends Span {
  kind: ScriptKind;
}

export interface ScannedDocument {
  scripts: InlineScript[];
  /** The texts of its style elements. */
  styles: Span[];
  /** Take away the checks that a changed script would fail. */
  edits: SourceEdit[];
}

function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((attr) => attr.name === name)?.value;
}

function keyword(element: Element, name: string): string {
  return attribute(element, name)?.trim().toLowerCase() ?? '';
}

/** Each HTML element, and whether it is in a template. */
function elementsOf(source: string): [element: Element, isInert: boolean][] {
  const found: [Element, boolean][] = [];
  const parents: [DefaultTreeAdapterTypes.ParentNode, boolean][] = [
    [parse(source, { sourceCodeLocationInfo: true }), false],
  ];
  for (const [parent, isInert] of parents) {
    if ('tagName' in parent && parent.namespaceURI === html.NS.HTML) found.push([parent, isInert]);
    if ('content' in parent) parents.push([parent.content, true]);
    for (const child of parent.childNodes) if ('tagName' in child) parents.push([child, isInert]);
  }
  return found;
}

function contentOf(element: Element, tagName = 'script'): Span | undefined {
  const { startTag, endTag } = element.sourceCodeLocation ?? {};
  const isInline = element.tagName === tagName && attribute(element, 'src') === undefined;
  return isInline && startTag && endTag ? { start: startTag.endOffset, end: endTag.startOffset } : undefined;
}

function kindOf(script: Element): ScriptKind | undefined {
  const type = keyword(script, 'type');
  if (type === 'module') return 'module';
  return CLASSIC_TYPE.test(type) && attribute(script, 'nomodule') === undefined ? 'script' : undefined;
}

function lineBreaksOf(text: string): string {
  return text.replace(/[^\r\n]/g, '');
}

function* editsOf(element: Element, source: string): Iterable<SourceEdit> {
  function* replaceAttribute(name: string, text: string): Iterable<SourceEdit> {
    const location = element.sourceCodeLocation?.attrs?.[name];
    if (!location) return;
    const { startOffset: start, endOffset: end } = location;
    yield { start, end, text: text + lineBreaksOf(source.slice(start, end)) };
  }

  const linksScript = keyword(element, 'rel').includes('modulepreload') || keyword(element, 'as') === 'script';
  if (element.tagName === 'script' || (element.tagName === 'link' && linksScript))
    yield* replaceAttribute('integrity', ' ');

  if (element.tagName === 'meta' && keyword(element, 'http-equiv') === 'content-security-policy') {
    const policy = attribute(element, 'content') ?? '';
    const relaxed = relaxPolicy(policy);
    const escaped = relaxed.replace(/[^ -~]|["&]/gu, (character) => `&#${character.codePointAt(0)};`);
    if (relaxed !== policy) yield* replaceAttribute('content', `content="${escaped}"`);
  }

  const importMap = keyword(element, 'type') === 'importmap' && contentOf(element);
  if (importMap) {
    const map = source.slice(importMap.start, importMap.end);
    yield { ...importMap, text: map.replace(IMPORT_MAP_INTEGRITY, (_, key, hashes) => key + lineBreaksOf(hashes)) };
  }
}

export function scanDocument(source: string): ScannedDocument {
  const elements = elementsOf(source);
  const scripts = elements.flatMap(([element, isInert]) => {
    const content = !isInert && contentOf(element);
    const kind = content && kindOf(element);
    return content && kind && content.end > content.start ? [{ ...content, kind }] : [];
  });
  return {
    scripts: scripts.sort((a, b) => a.start - b.start),
    styles: elements.flatMap(([element]) => contentOf(element, 'style') ?? []),
    edits: elements.flatMap(([element]) => [...editsOf(element, source)]),
  };
}

export function applyEdits(source: string, edits: readonly SourceEdit[]): string {
  let result = '';
  let copied = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    result += source.slice(copied, start) + text;
    copied = end;
  }
  return result + source.slice(copied);
}
