import { quote } from '../text.ts';
import type { GestureDefinition } from './definition.ts';
import { clickIntoField, replaceText } from './shared.ts';

export const typeText: GestureDefinition = {
  rank: 10,
  pointer: 'unused',
  hasSampleValue: true,
  words: (widget, value) => (value ? `type ${quote(value)} into ${widget}` : `type into ${widget}`),
  perform: replaceText,
  onWidget: {
    offers(widget) {
      if (widget.kind !== 'text field' && widget.kind !== 'picker') return [];
      const formRole = widget.isUnfilled() ? 'fills' : undefined;
      return [{ value: widget.sampleValue(), formRole, input: widget.typedInput() }];
    },
    spec(context) {
      const { locator, value, facts } = context;
      if (facts?.field === 'picked') return [`${locator}.fill(${value})`];
      // Unlike `fill`, real keys reach the app's key listeners.
      return [
        ...(facts?.attributes.role === 'combobox' ? clickIntoField(context) : []),
        ...(facts?.field === 'empty' ? [] : [`${locator}.press('ControlOrMeta+a')`]),
        `${locator}.pressSequentially(${value})`,
      ];
    },
  },
};
