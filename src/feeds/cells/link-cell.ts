/** The numbers in a link cell, among the words that people write around them. */
import { visible } from '../../model/text.ts';
import { AmbiguousCell, type RowFault, unknownWord } from './cell.ts';
import { partNumbers } from './part-number.ts';
import { ON_REQUEST, phrasebook } from './phrases.ts';

/** What a comma without a space after it does in a file: it parts numbers, or belongs to one where digits, or anything, follow. */
type CommaStyle = 'parts' | 'digits' | 'any';

export interface LinkStyle {
  /** `undefined` until the file's own numbers have been seen. */
  commaStyle: CommaStyle | undefined;
  /** The file's own numbers hold words, so those of its links may too. */
  hasWordyNumbers: boolean;
}

export type LinkRole = 'successor' | 'predecessor' | 'chain';

const isNoPart = phrasebook([
  true,
  `${ON_REQUEST}, discontinued, obsolete, end of life, EOL, end of sale, no longer available, not available, not applicable,
  N.A., no replacement, no replacements, no direct replacement, no replacement available, no replacement part,
  no replacement product, no recommended replacement, no suggested replacement, without replacement, not replaced,
  no successor, no substitute, no alternative, no equivalent, no migration, none available, unknown, pending,
  to be determined, to be announced, to be confirmed, there is currently no replacement product available for this product,
  kein, keine, keiner, kein Nachfolger, kein Ersatz, ohne Ersatz, ohne Nachfolger, ersatzlos, ersatzlos gestrichen,
  ersatzlos entfallen, entfällt, entfallen, ausgelaufen, abgekündigt, nicht mehr lieferbar, k.A., brak, brak następcy,
  brak zamiennika, wycofany, aucun, aucune, néant, supprimé, sans remplacement, pas de remplacement, non remplacé, ninguno,
  sin sustituto, sin reemplazo, descatalogado, obsoleto, nessuno, nessun sostituto, fuori produzione, geen, geen opvolger,
  geen vervanger, vervallen, нет, нет замены, без замены, снят, снят с производства,
    sem substituto, descontinuado, немає, без заміни, bez náhrady`,
]);

/** Words that name a successor wherever they stand. */
export const REPLACED_BY = `replaced (?:by|with)|super[sc]eded (?:by|to)|successor|ersetzt durch|Nachfolger|Nachfolgeartikel|zastąpion[aye] przez|remplacée? par|(?:sustituido|reemplazado) por|sostituito da|vervangen door|замен[её]н на`;

/** What may stand before a number, by the column in which it makes sense. */
export const LEAD_WORDS: Record<LinkRole, string> = {
  chain: 'see|see also|refer to|siehe|patrz|zobacz|voir|ver|vedi|zie|см',
  successor: `${REPLACED_BY}|use|now|order|replace with|subs? to|moved to|migrate to|upgrade to|replacement|jetzt|utiliser|usar|usare|замена`,
  predecessor:
    'replaces|super[sc]edes|was|formerly|previously|ersetzt(?! durch)|früher|zastępuje|remplace(?! par)|sustituye a|sostituisce|vervangt|взамен',
};
const LEADS = {
  chain: before(LEAD_WORDS.chain),
  successor: before(LEAD_WORDS.successor),
  predecessor: before(LEAD_WORDS.predecessor),
};

/** A comma between digits, with one or two after it, is a decimal comma: `M8x1,25`. */
const COMMA = /(?<!\d),|,(?!\d{1,2}(?!\d))/;
const TIGHT_COMMA = /(?<=[^\s\d]),(?=\S)|(?<=\d),(?!\s|$|\d{1,2}(?!\d))/;
const COMMAS: Record<CommaStyle, RegExp> = {
  parts: COMMA,
  digits: /,(?!\d+(?![\p{L}\d-]))/u,
  any: /,(?!\S)/,
};
/** `BAT54H,115`: a type number and the code of its packing. */
const WITH_PACKING_CODE = /^(?=[^,]*[A-Z])[^\s,]{5,},\d{3}$/;
const OR = /\s(?:or|OR|Or|oder|ODER|bzw\.?|lub|albo|ou|o|oppure|или|and\/or|\/)\s/;
const AND = /\s(?:and|AND|And|und|UND|oraz|et|y|e|en|и|plus|[&+])\s/;
/** A word or a measure, as in `(needs an adapter)` and `(50Hz)`. `(2RS)` or `(LH)` may belong to the number. */
export const REMARK_IN_BRACKETS = '\\([^()]*(?:\\p{L}{3}|\\d ?(?:Hz|V|k?W|mm))[^()]*\\)';
const REMARK = new RegExp(`\\s+${REMARK_IN_BRACKETS}$|\\s+(?:instead|verwenden)\\.?$`, 'iu');
const WORD = /(?:^|\s)\(?\p{L}{3,}\)?(?:\s|$)|\s[&+/]\s/u;
const PROSE = /(?:^|\s)\p{Ll}{3,}[.:!]?(?:\s|$)|^\D*$|^\d+ ?[x×] \p{L}/u;
const NO_NUMBER_AFTER_A_LEAD = /^\D*(?:\p{Ll}{3}|NOTE|BELOW|ABOVE|TEXT|WEB)\D*$/u;
const NOTE =
  /^\s*(?:note|remark|comment|hinweis|anmerkung|uwaga|remarque|nota|obs|opmerking|poznámka|примечание|примітка):/iu;
const SIMPLE = /^[\w./-]*\d[\w./-]*$/;
/** Twice the longest number. Longer text is rejected for its length, without a search for words. */
const LONGEST_PIECE = 200;

function before(words: string): RegExp {
  return new RegExp(`^(?:please |bitte )?(?:${words})(?:[.:]\\s*|\\s+)(?:(?:p/n|part|no\\.|nr\\.|#):?\\s+|#)?`, 'iu');
}

/** `own` is the row's number. */
export function numbersInCell(text: string, role: LinkRole, style: LinkStyle, own: string | null): string[] {
  if (SIMPLE.test(text)) return partNumbers([text]);
  if (isNote(text)) return [];
  const isWordy = style.hasWordyNumbers || (own !== null && isWordyNumber(own));
  const listed = visible(text)
    .split(/[;|\r\n]/)
    .flatMap((piece) => partedAtCommas(piece.trim(), style, own));
  if (isWordy) return partNumbers(listed.filter((piece) => !isNoPart(piece)));
  if (role === 'successor' && OR.test(text) && AND.test(text)) throw unclear(text, role);
  const numbersIn = (member: string): string[] =>
    partedAtWords(member).map((piece) => numberIn(piece.trim(), role, member));
  return partNumbers(listed.filter((member) => !isNoPart(member)).flatMap(numbersIn));
}

/** A note with a digit may name a number, and so has to be understood. */
function isNote(text: string): boolean {
  return NOTE.test(text) && !/\d/.test(text);
}

/** Whether a cell that names several successors means all of them together. */
export function namesKit(text: string, style: LinkStyle): boolean {
  return !style.hasWordyNumbers && AND.test(text);
}

export function isWordyNumber(number: string): boolean {
  return number.includes(' ') && WORD.test(number);
}

/** What one of a file's own numbers shows of its commas. */
export function commaStyleShownBy(number: string): Exclude<CommaStyle, 'parts'> | undefined {
  if (!number.includes(',') || !TIGHT_COMMA.test(number)) return undefined;
  return COMMAS.digits.test(number) ? 'any' : 'digits';
}

function partedAtCommas(text: string, { commaStyle }: LinkStyle, own: string | null): string[] {
  if (!TIGHT_COMMA.test(text)) return text.split(COMMA);
  const style = (own === null ? undefined : commaStyleShownBy(own)) ?? commaStyle;
  if (style === undefined) throw new AmbiguousCell('A comma may part two numbers, or belong to one.');
  if (style !== 'parts') return text.split(COMMAS[style]);
  const hasShortNumbers = own !== null && /^\d+$/.test(own);
  return text
    .split(/,\s/)
    .flatMap((piece) => (!hasShortNumbers && WITH_PACKING_CODE.test(piece) ? piece : piece.split(COMMA)));
}

function partedAtWords(text: string): string[] {
  // After a comma, the word opens its piece: `K5, K6, or K7`.
  const spaced = ` ${text.length > LONGEST_PIECE ? text : text.trim().replace(REMARK, '')}`;
  return spaced.split(OR).flatMap((piece) => piece.split(AND));
}

/** `member` is what stands between the cell's commas, which is what `value` can explain. */
function numberIn(piece: string, role: LinkRole, member: string): string {
  if (piece.length > LONGEST_PIECE) return piece;
  // `Discontinued - use K8`.
  const [, verdict = '', rest = ''] = /^(\D+?)(?:[.:]| [-–])\s+(.+)$/.exec(piece) ?? [];
  const said = (isNoPart(verdict) ? rest : piece).replace(REMARK, '');
  if (isNoPart(said)) return '';
  const lead = LEADS.chain.exec(said) ?? LEADS[role].exec(said);
  const number = lead ? said.slice(lead[0].length).replace(/\.$/, '') : said;
  const isMisplaced = LEADS.successor.test(number) || LEADS.predecessor.test(number);
  const isProse = number.includes(' ') && (isMisplaced || PROSE.test(number));
  if (isProse || (lead && NO_NUMBER_AFTER_A_LEAD.test(number))) throw unclear(member, role);
  return number;
}

function unclear(text: string, role: LinkRole): RowFault {
  const example = 'NUMBER, or with nothing after the = for no link';
  return unknownWord(role, text.trim(), 'is words, not numbers; say what it means', example);
}
