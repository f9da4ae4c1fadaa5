import type { GestureDefinition } from './definition.ts';

export const visit: GestureDefinition = {
  rank: 150,
  pointer: 'unused',
  words: (_, value) => `go to ${value}`,
  // A page that does not load shows in the state.
  perform: async ({ navigation, urlOf, value }) => void (await navigation.goTo(urlOf(value))),
  onWindow: {
    offers: ({ isPopup, entries }) => (isPopup ? [] : entries.map((value) => ({ value }))),
    spec: ({ page, address }) => [`${page}.goto(${address})`],
  },
};
