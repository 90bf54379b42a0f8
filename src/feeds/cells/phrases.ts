/** Words that stand in a cell in place of a value. Case, spaces, punctuation and accents do not count in them. */
import { headerKey } from '../columns/header-names.ts';

const LONGEST = 80;

export const ON_REQUEST = `on request, upon request, request, call, call us, please call, ask, enquire, inquire, contact,
  contact us, contact sales, contact factory, consult factory, TBA, TBC, TBD, auf Anfrage, Anfrage, a.A., anfragen,
  na zapytanie, zapytaj, sur demande, nous consulter, a consultar, consultar, bajo consulta, su richiesta, a richiesta,
  op aanvraag, по запросу, запрос, уточняйте, звоните,
  sob consulta, consulte, за запитом, на запит, уточнюйте, na dotaz, na poptávku, na vyžádání`;

/** Looks a text up in lists of phrases that commas part. */
export function phrasebook<Meaning>(
  ...lists: [meaning: Meaning, phrases: string][]
): (text: string) => Meaning | undefined {
  const meanings = new Map<string, Meaning>();
  for (const [meaning, phrases] of lists) {
    for (const phrase of phrases.split(',')) {
      // The usual spelling is found without making a key.
      meanings.set(phrase.trim().toLowerCase(), meaning).set(headerKey(phrase), meaning);
    }
  }
  // A sign before a digit is no punctuation: -1 is not 1.
  return (text) =>
    meanings.get(text.toLowerCase()) ??
    (text.length > LONGEST || /^[-<>]\d/.test(text) ? undefined : meanings.get(headerKey(text)));
}
