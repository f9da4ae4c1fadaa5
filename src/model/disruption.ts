import type { Step } from './action.ts';
import type { Disruption, Fate } from './fate.ts';
import { templateOf } from './template.ts';

/** Why a step was not taken, and no fault: this build gets its data in another way. */
export const DOES_NOT_APPLY = 'makes other requests';

const FATE_WORDS: Record<Fate, (request: string) => string> = {
  held: (request) => `with the reply to ${request} held back`,
  unanswered: (request) => `with ${request} left unanswered`,
  'server error': (request) => `with a server error for ${request}`,
  'lost connection': (request) => `with the connection lost during ${request}`,
};

/** A request's method and path, without what varies from call to call. */
export function endpointOf(request: string): string {
  return templateOf(request.replace(/\?.*/s, ''));
}

export function isFailure(fate: Fate | undefined): boolean {
  return fate === 'server error' || fate === 'lost connection';
}

export function disruptionInWords({ request, fate }: Disruption): string {
  return FATE_WORDS[fate](request);
}

/** Shrinking tries its `base`, so a finding keeps the disruption only if it needs it. */
export function disrupted(step: Step, disruption: Disruption): Step {
  const ofEndpoint = { ...disruption, request: endpointOf(disruption.request) };
  return {
    ...step,
    event: `${step.event} ${disruptionInWords(ofEndpoint)}`,
    label: `${step.label} ${disruptionInWords(disruption)}`,
    disruption,
    base: step,
  };
}

/** The disruptions whose replies the page is still waiting for after these steps. */
export function awaitedAfter(steps: readonly Step[]): Disruption[] {
  const released = steps.findLastIndex(({ gesture }) => gesture === 'release');
  return steps.flatMap(({ disruption }, index) =>
    disruption?.fate === 'unanswered' || (disruption?.fate === 'held' && index > released) ? disruption : [],
  );
}

/** What the network did in these steps, as the start of a sentence. */
export function disruptionsInWords(steps: readonly Step[]): string | undefined {
  const phrases = steps.flatMap(({ disruption }, index) => {
    if (!disruption) return [];
    const meanwhile = steps.slice(index + 1).findIndex(({ gesture }) => gesture === 'release');
    const until = meanwhile > 1 ? ` until after the next ${meanwhile} steps` : ' until after the next step';
    return disruptionInWords(disruption) + (disruption.fate === 'held' && meanwhile > 0 ? until : '');
  });
  return [...new Set(phrases)].join(', and ') || undefined;
}
