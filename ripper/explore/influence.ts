import { getOrCreate, groupBy } from '../../src/model/collections.ts';
import type { Widget } from '../../src/model/state.ts';
import { withoutTypedWords } from '../../src/model/template.ts';
import type { Changer } from '../graph/common-places.ts';
import { commonPlaces } from '../graph/common-places.ts';
import type { StepEffect } from './step-effect.ts';

const MOST_RUNS = 200;

/** An event affects another if that strayed from its usual effect after it so often, and in such a share of cases. */
const EVIDENCE = { cases: 2, share: 0.75 };

/** One performance of an event: what ran before it, and what it brought about. */
interface EventRun {
  earlier: ReadonlySet<string>;
  outcome: Widget[];
}

/** Learns from tests which events change the effect of others, as Copy does that of Paste. */
export class Influences {
  private readonly runs = new Map<string, EventRun[]>();

  note(event: string, earlier: readonly string[], { added, altered, restyled, effects }: StepEffect): void {
    const runs = getOrCreate(this.runs, event, (): EventRun[] => []);
    if (runs.length < MOST_RUNS && !earlier.includes(event))
      runs.push({ earlier: new Set(earlier), outcome: [...added, ...altered, ...restyled, ...effects] });
  }

  /** For each event, those that it affects. */
  among(events: readonly Changer[]): Map<string, string[]> {
    const isCommon = commonPlaces(events);
    const affected = new Map<string, string[]>();
    for (const { id, changes } of events) {
      const own = new Set(changes.filter((place) => !isCommon(place)));
      // After an event that changes the same places, another effect is no news.
      const peers = events.filter((other) => other.changes.some((place) => own.has(place)));
      const telling = this.runs.get(id)?.filter(({ earlier }) => !peers.some((peer) => earlier.has(peer.id)));
      for (const culprit of culpritsOf(telling ?? [], isCommon))
        getOrCreate(affected, culprit, (): string[] => []).push(id);
    }
    return affected;
  }
}

/** Takes, again and again, the earlier event that explains most of the unusual effects. */
function culpritsOf(runs: EventRun[], isCommon: (place: string) => boolean): string[] {
  const effectOf = ({ outcome }: EventRun): string =>
    withoutTypedWords(JSON.stringify(outcome.filter(({ place }) => !isCommon(place))));
  const [usual = [], ...others] = [...groupBy(runs, effectOf).values()].sort((a, b) => b.length - a.length);
  // An effect that is never the same twice is noise.
  if (usual.length < EVIDENCE.cases) return [];
  const culprits: string[] = [];
  for (let unusual = others.flat(); ; ) {
    const suspects = groupBy(
      unusual.flatMap(({ earlier }) => [...earlier]),
      (id) => id,
    );
    const [culprit] = [...suspects]
      .map(([id, { length }]) => ({ id, cases: length, alibis: usual.filter(({ earlier }) => earlier.has(id)).length }))
      .filter(({ cases, alibis }) => cases >= EVIDENCE.cases && cases >= EVIDENCE.share * (cases + alibis))
      .sort((a, b) => b.cases - a.cases);
    if (!culprit) return culprits;
    culprits.push(culprit.id);
    unusual = unusual.filter(({ earlier }) => !earlier.has(culprit.id));
  }
}
