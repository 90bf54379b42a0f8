import { draw, pick, TOPIC } from './random.ts';

/** A part is its number, from which all else about it follows. */
export type Part = number;

export interface Description {
  sku: string;
  name: string;
  category: string;
  type: string;
  price: string;
  warehouse: string;
  quantity: number;
}

/** It holds a quarter of all parts. */
export const BIG_CATEGORY = 'Fasteners';

const NOUNS = ['Water pump', 'Brake disc', 'Oil filter', 'Hex bolt', 'Gasket', 'Ball bearing', 'Drive belt', 'Valve'];
const FINISHES = ['steel', 'zinc plated', 'cast iron', 'heavy duty', 'stainless', 'composite', 'brass'];
const CATEGORIES = Array.from({ length: 49 }, (_, at) => `Assembly group ${at + 1}`);
const TYPES = ['spare', 'accessory', 'consumable', 'tool', 'kit'];
const WAREHOUSES = ['Berlin', 'Leipzig', 'Poznań', 'Lyon', 'Turin', 'Leeds', 'Porto', 'Graz'];

/** The factor is coprime to the modulus: serials never repeat, and a chain's members lie far apart in key order. */
function serialOf(part: Part): string {
  return String((part * 6_180_339) % 10_000_000).padStart(7, '0');
}

/** Such as `P316520-48161-2`. Its first and last groups are the serial. */
export function skuOf(part: Part): string {
  const serial = serialOf(part);
  return `P${serial.slice(0, 6)}-${10_000 + draw(TOPIC.group, part, 90_000)}-${serial.slice(6)}`;
}

/** In the range that GS1 leaves to a company's own use. */
export function eanOf(part: Part): string {
  const digits = `20000${serialOf(part)}`;
  const sum = [...digits].reduce((total, digit, at) => total + Number(digit) * (at % 2 === 0 ? 1 : 3), 0);
  return `${digits}${(10 - (sum % 10)) % 10}`;
}

/** Each `revision` has another price and quantity. */
export function describe(part: Part, revision = 0): Description {
  const size = 4 + draw(TOPIC.size, part, 400);
  return {
    sku: skuOf(part),
    name: `${pick(TOPIC.noun, part, NOUNS)} ${size} mm, ${pick(TOPIC.finish, part, FINISHES)}`,
    category: draw(TOPIC.bigCategory, part, 4) === 0 ? BIG_CATEGORY : pick(TOPIC.category, part, CATEGORIES),
    type: pick(TOPIC.type, part, TYPES),
    price: ((50 + draw(TOPIC.price, part, 50_000) + revision) / 100).toFixed(2),
    warehouse: pick(TOPIC.warehouse, part, WAREHOUSES),
    quantity: draw(TOPIC.quantity, part, 100) + revision,
  };
}
