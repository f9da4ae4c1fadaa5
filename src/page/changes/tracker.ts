import { xor } from 'es-toolkit/array';
import { areSame } from '../../model/collections.ts';
import { isElement } from '../tree.ts';
import type { Watch } from '../widgets/watches.ts';
import type { StateSelector } from './state-selectors.ts';

/** Asking for more takes as long as reading the page. */
const MOST_SELECTORS = 500;

/** The elements that may read otherwise than they did last time. */
export interface Changes {
  /** These, and all that is inside them. */
  restyled: ReadonlySet<Element>;
  /** These themselves. With each element that has changed in any way, it holds all those around it. */
  touched: ReadonlySet<Element>;
}

/** Tells what has changed in the document, for as long as its style rules stay the same. */
export class DocumentTracker {
  private readonly observer = new MutationObserver((records) => this.note(records));
  /** At first nothing is known to be as it was. */
  private restyled = new Set<Element>([document.documentElement]);
  private edited = new Set<Element>();
  private animated: Element[] = [];
  private readonly matches = new Map<StateSelector, Element[]>();
  /** Each class that has been on the page. In quirks mode their case does not count. */
  private readonly classes = new Set<string>();

  constructor(private readonly selectors: readonly StateSelector[]) {
    this.observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    this.noteClassesIn(document.documentElement);
  }

  /** What has changed since it was last asked. Once it has given nothing, it always does. */
  take(watches: readonly Watch[]): Changes | undefined {
    this.note(this.observer.takeRecords());
    const { restyled, edited } = this;
    [this.restyled, this.edited] = [new Set(), new Set()];
    const selectors = this.selectors.filter(({ classes }) => classes.every((name) => this.classes.has(name)));
    if (selectors.length > MOST_SELECTORS) return undefined;
    for (const element of [...this.takeRematched(selectors), ...this.takeAnimated()]) restyled.add(element);
    for (const { element, isDeep, read, value } of watches)
      if (!areSame(read(), value)) (isDeep ? restyled : edited).add(element);
    const touched = new Set<Element>();
    for (const element of [...restyled, ...edited])
      for (let next: Element | null = element; next && !touched.has(next); next = next.parentElement) touched.add(next);
    return { restyled, touched };
  }

  stop(): void {
    this.observer.disconnect();
  }

  private note(records: readonly MutationRecord[]): void {
    for (const { type, target, addedNodes } of records) {
      const element = isElement(target) ? target : target.parentElement;
      if (element) (type === 'attributes' ? this.restyled : this.edited).add(element);
      if (element && type === 'attributes') this.noteClassesOf(element);
      // One that comes back may have been changed while it was away.
      for (const added of [...addedNodes].filter(isElement)) {
        this.restyled.add(added);
        this.noteClassesIn(added);
      }
    }
  }

  private noteClassesIn(element: Element): void {
    for (const one of [element, ...element.querySelectorAll('[class]')]) this.noteClassesOf(one);
  }

  private noteClassesOf({ classList }: Element): void {
    for (const name of classList) this.classes.add(name.toLowerCase());
  }

  /** The browser knows what is hovered, checked or last in its row, so each such selector is simply asked again. */
  private takeRematched(selectors: readonly StateSelector[]): Element[] {
    return selectors.flatMap((selector) => {
      const [before = [], now] = [this.matches.get(selector), document.querySelectorAll(selector.text)];
      if (before.length === now.length && before.every((element, index) => element === now[index])) return [];
      const after = [...now];
      this.matches.set(selector, after);
      return xor(before, after);
    });
  }

  /** An animation that has gone since the last time has given its element back. */
  private takeAnimated(): Element[] {
    const before = this.animated;
    this.animated = document.getAnimations().flatMap(({ effect }) => (effect as KeyframeEffect | null)?.target ?? []);
    return [...before, ...this.animated];
  }
}
