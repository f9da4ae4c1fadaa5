import type { GestureDefinition } from './definition.ts';

export const reload: GestureDefinition = {
  rank: 130,
  pointer: 'unused',
  words: () => 'reload',
  perform: ({ navigation }) => navigation.reload(),
  onWindow: {
    offers: ({ isPopup }) => (isPopup ? [] : [{}]),
    spec: ({ page }) => [`${page}.reload()`],
  },
};
