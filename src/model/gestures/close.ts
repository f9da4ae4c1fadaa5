import type { GestureDefinition } from './definition.ts';

export const close: GestureDefinition = {
  rank: 160,
  pointer: 'unused',
  words: () => 'close the window',
  perform: async ({ navigation }) => ((await navigation.closePopup()) ? undefined : 'has no window to close'),
  onWindow: {
    offers: ({ isPopup }) => (isPopup ? [{}] : []),
    spec: ({ page }) => [`${page}.close()`],
  },
};
