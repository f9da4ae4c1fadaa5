import * as definitions from './all.ts';
import type { GestureDefinition } from './definition.ts';
import type { Offer } from './offer.ts';

export type Gesture = keyof typeof definitions;

export const GESTURES: Readonly<Record<Gesture, GestureDefinition>> = definitions;

export const GESTURE_NAMES = Object.keys(GESTURES) as Gesture[];

export interface GestureOffer extends Omit<Offer, 'rank'> {
  gesture: Gesture;
}

/** Asks each gesture for its offers, and lists them by rank. */
export function collectOffers(offersOf: (definition: GestureDefinition) => Offer[] | undefined): GestureOffer[] {
  const ranked: [number, GestureOffer][] = [];
  for (const gesture of GESTURE_NAMES) {
    const definition = GESTURES[gesture];
    for (const { rank = definition.rank, ...offer } of offersOf(definition) ?? [])
      ranked.push([rank, { gesture, ...offer }]);
  }
  return ranked.sort(([a], [b]) => a - b).map(([, offer]) => offer);
}
