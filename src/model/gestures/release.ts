import type { GestureDefinition } from './definition.ts';

/** Hands the page the replies that earlier steps have held back. */
export const release: GestureDefinition = {
  rank: 170,
  pointer: 'unused',
  words: () => 'release the reply',
  perform: ({ releaseReplies }) => releaseReplies(),
  onWindow: { offers: () => [], spec: () => ['network.release()'] },
};
