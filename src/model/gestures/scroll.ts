import type { GestureDefinition } from './definition.ts';

export const scroll: GestureDefinition = {
  rank: 100,
  pointer: 'unused',
  words: (widget) => `scroll ${widget || 'the page'} to the end`,
  perform: ({ target }) => target.scrollToEnd(),
  onWidget: {
    offers: ({ scrolls, kind }) => (scrolls && kind !== 'select' && kind !== 'label' ? [{ speculative: true }] : []),
    spec: ({ locator }) => [`${locator}.evaluate((pane) => pane.scrollTo(pane.scrollWidth, pane.scrollHeight))`],
  },
  onPage: {
    offers: (page) => (page.canScrollDown() ? [{ speculative: true }] : []),
    spec: ({ page }) => [`${page}.evaluate(() => scrollTo(0, document.documentElement.scrollHeight))`],
  },
};
