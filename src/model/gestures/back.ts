import type { GestureDefinition } from './definition.ts';

export const back: GestureDefinition = {
  rank: 140,
  pointer: 'unused',
  words: () => 'go back',
  perform: async ({ navigation }) => ((await navigation.back()) ? undefined : 'has no page to go back to'),
  onWindow: {
    offers: ({ isPopup, canGoBack }) => (canGoBack && !isPopup ? [{}] : []),
    spec: ({ page }) => [`${page}.goBack()`],
  },
};
