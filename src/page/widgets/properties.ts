import { CORE_PROPERTIES, DEFINITIONS, PROPERTIES, type Property } from '../../model/properties/index.ts';
import type { Aspect, PageHelpers, PropertyDefinition, Source } from '../../model/properties/shared/definition.ts';
import type { PageSettings } from '../protocol.ts';
import { isTag } from '../tree.ts';
import { tidy } from './names.ts';
import { isEditingHost, isField } from './roles.ts';

export type Properties = Partial<Record<Property, string>>;

/** Adds the values of one aspect to `into`, and gives that. */
export type AspectReader = (source: Source, into: Properties) => Properties;

export function readersFor({ home, properties }: PageSettings): Record<Aspect, AspectReader> {
  const page: PageHelpers = { home, isTag, isField, isEditingHost, tidy };
  const wanted = PROPERTIES.filter((name) => CORE_PROPERTIES.includes(name) || properties.includes(name));
  const readerOf = (aspect: Aspect): AspectReader => {
    const own = wanted
      .filter((name) => DEFINITIONS[name].aspect === aspect)
      .map((name): { name: Property; read: PropertyDefinition['read'] } => ({ name, read: DEFINITIONS[name].read }));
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
