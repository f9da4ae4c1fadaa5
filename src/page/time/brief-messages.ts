import { realNow } from '../builtins.ts';
import type { BriefMessage } from '../protocol.ts';
import { isElement } from '../tree.ts';
import { tidy } from '../widgets/names.ts';

const MOST = { messages: 10, characters: 200, elements: 30, changedNodes: 200 };
/** Frameworks keep a placeholder up to this long after what it stood for has come, so that it does not flicker. */
const PLACEHOLDER_MS = 500;
const CODE = ['script', 'link'];

interface Message {
  element: Element;
  content: string | null;
  /** When it was last seen, by the real clock. */
  shownAt: number;
  /** How long it has stayed since the last load that it was shown during. */
  sinceLoadMs?: number;
}

const changed = new Set<Node>();
/** What each changed node held when a load ended. */
const whileLoading = new Map<Node, string | null>();
const seen = new Map<string, Message>();

export function noteChanged(node: Node): void {
  if (changed.size < MOST.changedNodes) changed.add(node);
}

export function forgetMessages(): void {
  changed.clear();
  whileLoading.clear();
  seen.clear();
}

function isStillShown({ element, content }: Message): boolean {
  return element.checkVisibility({ visibilityProperty: true }) && element.textContent === content;
}

function holderOf(node: Node): Element | undefined {
  const element = isElement(node) ? node : node.parentElement;
  return element && element.childElementCount <= 5 ? element : undefined;
}

/** Call it when a reply has come, before the app hears of that if possible. */
export function noteLoaded(): void {
  for (const element of new Set([...changed].flatMap((node) => holderOf(node) ?? [])))
    whileLoading.set(element, element.textContent);
  for (const message of seen.values()) if (isStillShown(message)) message.sinceLoadMs ??= 0;
}

/** The page cannot see an `import()`, but it is told afterwards from when to when the code was loading. */
const loads = new PerformanceObserver((list) => noteCode(list.getEntries()));
loads.observe({ type: 'resource' });

function noteCode(entries: PerformanceEntryList): void {
  const code = (entries as PerformanceResourceTiming[]).filter(({ initiatorType }) => CODE.includes(initiatorType));
  if (code.length > 0) noteLoaded();
  for (const message of seen.values())
    if (code.some(({ startTime }) => startTime <= message.shownAt)) message.sinceLoadMs ??= 0;
}

/** Reads what has changed, at a moment that lasts long enough for a user to read it too. */
export function glance(lastsMs: number): void {
  noteCode(loads.takeRecords());
  for (const element of new Set([...changed].flatMap((node) => holderOf(node) ?? []))) {
    // A form, or a whole page on the way to another, is no message.
    const isLarge =
      element.querySelector('input, select, textarea') || element.getElementsByTagName('*').length > MOST.elements;
    if (isLarge || !element.checkVisibility({ visibilityProperty: true })) continue;
    const text = tidy((element as HTMLElement).innerText ?? '');
    if (!text || text.length > MOST.characters || seen.size >= MOST.messages || seen.has(text)) continue;
    const content = element.textContent;
    seen.set(text, {
      element,
      content,
      shownAt: 0,
      sinceLoadMs: whileLoading.get(element) === content ? 0 : undefined,
    });
  }
  changed.clear();
  for (const message of [...seen.values()].filter(isStillShown)) {
    message.shownAt = realNow();
    if (message.sinceLoadMs !== undefined) message.sinceLoadMs += lastsMs;
  }
}

/** What was glanced at in this step, and is on the page neither before it nor after it. */
export function briefMessages(lastingText: () => string): BriefMessage[] {
  noteCode(loads.takeRecords());
  if (seen.size === 0) return [];
  const shown = lastingText();
  // Neighbours may be drawn with no space between them, so words are cut at any sign.
  return [...seen]
    .filter(([text]) => !(text.match(/[\p{L}\p{N}]+/gu) ?? [text]).every((word) => shown.includes(word)))
    .map(([text, { sinceLoadMs = Number.POSITIVE_INFINITY }]) => ({
      text,
      isPlaceholder: sinceLoadMs <= PLACEHOLDER_MS,
    }));
}
