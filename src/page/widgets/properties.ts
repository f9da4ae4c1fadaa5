import { getOrCreate } from '../../model/collections.ts';
import { CORE_PROPERTIES, DEFINITIONS, PROPERTIES, type Property } from '../../model/properties/index.ts';
import type {
  Aspect,
  PageHelpers,
  ReadOnScreen,
  ReadOnWidget,
  Source,
} from '../../model/properties/shared/definition.ts';
import type { Screen } from '../../model/properties/shared/screen.ts';
import type { PageSettings } from '../protocol.ts';
import { isTag } from '../tree.ts';
import { tidy } from './names.ts';
import { isBlank, isDrawing } from './pictures.ts';
import { isEditingHost, isField } from './roles.ts';

export type Properties = Partial<Record<Property, string>>;

/** Adds the values of one aspect to `into`, and gives that. */
export type AspectReader = (source: Source, into: Properties) => Properties;

export function readersFor(settings: PageSettings): Record<Aspect, AspectReader> {
  const page: PageHelpers = { home: settings.home, isTag, isField, isEditingHost, isDrawing, isBlank, tidy };
  const wanted = wantedBy(settings);
  const readerOf = (aspect: Aspect): AspectReader => {
    const own = wanted.flatMap(([name, one]) => (one.aspect === aspect ? { name, read: one.read } : []));
    return (source, into): Properties => {
      for (const { name, read } of own) into[name] = read(source, page);
      return into;
    };
  };
  return {
    words: readerOf('words'),
    state: readerOf('state'),
    picture: readerOf('picture'),
    'text style': readerOf('text style'),
    'control style': readerOf('control style'),
    layout: readerOf('layout'),
  };
}

/** The screen properties of the elements that have any. */
export function readScreen(screen: Screen, settings: PageSettings): Map<Element, Properties> {
  const all = new Map<Element, Properties>();
  for (const [name, definition] of wantedBy(settings))
    for (const [element, value] of definition.aspect === 'screen' ? definition.read(screen) : [])
      getOrCreate(all, element, (): Properties => ({}))[name] = value;
  return all;
}

function wantedBy({ properties }: PageSettings): [Property, ReadOnWidget | ReadOnScreen][] {
  const wanted = PROPERTIES.filter((name) => CORE_PROPERTIES.includes(name) || properties.includes(name));
  return wanted.map((name) => [name, DEFINITIONS[name]]);
}
