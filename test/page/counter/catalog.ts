/** Feeds with the shapes that are hard to show. */

const lines = (count: number, lineOf: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => `${lineOf(n)}\n`).join('');

export const LONG = ['GEARBOX-2024-LEFT-0001', 'GEARBOX-2024-LEFT-0002'];
export const LONGEST = `${'0123456789'.repeat(9)}-ABCDEFGHI`;

const FAMILIES = [
  'sku,name,status,price,warehouse,quantity,successor,category\n',
  lines(199, (n) => `CH-${n},Clutch ${n},discontinued,,,,CH-${n + 1},Clutches`),
  'CH-199,Newest clutch,active,80,Lyon,7,,Clutches\n',
  lines(200, (n) => `SP-${n},Spoke ${n},discontinued,,,,HUB,Spokes`),
  'HUB,Hub,discontinued,,,,HUB-2,Spokes\nHUB-2,Newer hub,discontinued,,,,HUB-3,Spokes\nHUB-3,Newest hub,active,30,Lyon,2,,Spokes\n',
  `ALT,Lamp,discontinued,1,,,${Array.from({ length: 10 }, (_, n) => `ALT-${n}`).join(';')},Lamps\n`,
  lines(10, (n) => `ALT-${n},Lamp ${n},active,1${n},Lyon,${n === 9 ? 4 : 0},,Lamps`),
  `${LONG[0]},Gearbox,discontinued,,,,${LONG[1]},Gears\n${LONG[1]},Gearbox,discontinued,,,,${LONGEST},Gears\n`,
  `${LONGEST},Newest gearbox,active,900,Lyon,1,,Gears\n`,
  lines(800, (n) => `W${n},Washer ${n},active,1,Lyon,${n + 1},,Washers`),
  'LP-1,Loop,active,,,,LP-2,\nLP-2,Loop,active,,,,LP-1,\nMS-1,Mirror,active,,,,MS-2,\n',
  'FIX,,active,3,Lyon,1,,\nSOLD,,active,,Lyon,9,,\n',
].join('');

export const FEEDS = {
  maker: FAMILIES,
  brakes: [
    'sku,oe,warehouse,quantity,successor,link_kind\nDISC,,,,DISC-100,\n',
    lines(130, (n) => `DISC-${100 + n},8E0615301,Lyon,${n === 129 ? 14 : 0},,`),
    lines(10, (n) => `SET,,,,SET-${n},and\nSET-${n},,${n % 2 ? 'Leipzig' : 'LEIPZIG'},1,,`),
  ].join(''),
  bosch:
    'sku,brand,name,price,successor,link_two_way,quantity\n12345,Bosch,Oil filter,5,,,\n0 986 494,Bosch,Pad,9,,,\nA,,,,B,yes,4\nB,,,,C,,0\n',
  miele: 'sku,brand,name,price\n12345,Miele,Drain pump,40\n0986494,Bosch,Pad,8\n',
};
