import type { CompareConfig } from '../../src/config/schema.ts';
import type { Property } from '../../src/model/properties/index.ts';
import type { Widget } from '../../src/model/state.ts';
import { canonicalJson } from '../text/json.ts';

export function shownValue(widget: Widget, property: Property): string | undefined {
  const value = widget[property];
  return value && property === 'text' && widget.role === 'request' ? canonicalJson(value) : value;
}

/** Reads values as they are compared: without what the user's patterns match. */
export class ValueReader {
  private readonly patterns: RegExp[];

  constructor({ ignorePatterns }: CompareConfig) {
    this.patterns = ignorePatterns.map((pattern) => new RegExp(pattern, 'g'));
  }

  read(widget: Widget, property: Property): string {
    // Patterns go first, since users write them for the body that the app sends.
    return shownValue({ ...widget, [property]: this.blanked(widget[property] ?? '') }, property) ?? '';
  }

  /** Whether the patterns match all of the widget's words. */
  isIgnored(widget: Widget): boolean {
    const words = widget.name || widget.text || '';
    return words.trim() !== '' && this.blanked(words).trim() === '';
  }

  private blanked(text: string): string {
    return this.patterns.reduce((rest, pattern) => rest.replace(pattern, ''), text);
  }
}
