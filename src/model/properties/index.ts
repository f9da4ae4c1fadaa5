import * as all from './all.ts';
import type { Assert, AssertByMatchers, PropertyDefinition } from './shared/definition.ts';

export type Property = keyof typeof all;

/** The properties that a spec asserts by matchers. */
export type MatchedProperty = {
  [P in Property]: (typeof all)[P]['assert'] extends AssertByMatchers ? P : never;
}[Property];

export const DEFINITIONS: Record<MatchedProperty, PropertyDefinition> &
  Record<Exclude<Property, MatchedProperty>, PropertyDefinition<Assert>> = { ...all };

/**
 * The defaults of format version 1, in the order that stored files and finding ids depend on. Ids and exploring are
 * built on them, so they are read even where they are not compared. This list never changes.
 */
export const CORE_PROPERTIES: readonly Property[] = [
  'role',
  'name',
  'text',
  'value',
  'enabled',
  'checked',
  'selected',
  'expanded',
  'invalid',
  'url',
  'colour',
  'background',
  'border',
  'font',
  'picture',
];

/** What can be compared about a widget. */
export const PROPERTIES: readonly Property[] = [
  ...new Set([...CORE_PROPERTIES, ...(Object.keys(all) as Property[]).sort()]),
];

export const DEFAULT_PROPERTIES: readonly Property[] = PROPERTIES.filter((name) => DEFINITIONS[name].compare.byDefault);

/** Those that hold the app's own text. */
export const TEXTUAL_PROPERTIES: readonly Property[] = PROPERTIES.filter(isTextual);

export const SCREEN_PROPERTIES: readonly Property[] = PROPERTIES.filter(
  (name) => DEFINITIONS[name].aspect === 'screen',
);

/** Those that a widget has by itself. */
export const OWN_PROPERTIES: readonly Property[] = PROPERTIES.filter((name) => !SCREEN_PROPERTIES.includes(name));

const STYLE_ASPECTS: readonly (PropertyDefinition['aspect'] | undefined)[] = ['text style', 'control style', 'layout'];

/** A difference may also name a crash, a widget's presence or order, or a user's invariant. Those have none. */
export function definitionOf(property: string): PropertyDefinition<Assert> | undefined {
  return Object.hasOwn(DEFINITIONS, property) ? DEFINITIONS[property as Property] : undefined;
}

/** The property that this one's value holds at. */
export function basisOf(property: Property): Property | undefined {
  return DEFINITIONS[property].compare.holdsAt?.property as Property | undefined;
}

export function isTextual(property: string): boolean {
  return definitionOf(property)?.mask === 'words';
}

export function isStyle(property: string): boolean {
  return STYLE_ASPECTS.includes(definitionOf(property)?.aspect);
}

export function isMatched(property: Property): property is MatchedProperty {
  return typeof DEFINITIONS[property].assert === 'function';
}

/** Those of the properties that mean the same on two machines. A file may not tell its fonts. */
export function comparableAmong(properties: readonly Property[], fonts: readonly (string | undefined)[]): Property[] {
  const isSame = new Set(fonts.filter(Boolean)).size <= 1;
  return properties.filter((name) => isSame || !DEFINITIONS[name].compare.dependsOnFonts);
}
