import { mean } from 'es-toolkit/math';
import type { Action } from '../../src/model/action.ts';
import { wordsOf } from '../../src/model/change.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import { identityOf } from '../../src/model/identity.ts';

/** What is left of a hint for a name that only shares its words, for a widget's mark or link, and for its container. */
const KEPT = { words: 0.7, mark: 0.8, container: 0.35 };

/** An event, as far as its words go. */
export interface Named extends Pick<Action, 'widget'> {
  id: string;
  leadsTo?: string;
}

/** Tells how well the words of an event fit the strings near a change, from 0 to 1. */
export class Hints {
  private readonly words = new Map<string, number>();
  private readonly fits = new Map<string, number>();

  constructor(private readonly phrases: ReadonlyMap<string, number>) {
    for (const [phrase, weight] of phrases)
      for (const word of phrase.split(' '))
        this.words.set(word, Math.max(weight * KEPT.words, this.words.get(word) ?? 0));
  }

  fitOf({ id, widget, leadsTo }: Named): number {
    return getOrCreate(this.fits, id, () => {
      const { name, mark, containers } = identityOf(widget);
      return Math.max(
        this.fitOfText(name),
        KEPT.mark * Math.max(this.fitOfText(mark), this.fitOfText(leadsTo)),
        ...containers.map((container) => KEPT.container * this.fitOfText(container.name)),
      );
    });
  }

  private fitOfText(text = ''): number {
    const words = wordsOf(text);
    if (words.length === 0) return 0;
    const weights = words.map((word) => this.words.get(word) ?? 0);
    return Math.max(this.phrases.get(words.join(' ')) ?? 0, mean([mean(weights), Math.max(...weights)]));
  }
}
