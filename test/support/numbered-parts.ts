export const EAN = '4006381333931';

/** Two makers' pumps for one OE number, one of them replaced. */
export const NUMBERED_PARTS = `sku,name,price,warehouse,quantity,successor,EAN,OE
WP-1,Old water pump,5,Lyon,0,WP-2,${EAN},
WP-2,Water pump,7,Lyon,4,,,06A 121 011
XP-9,Pump for water,9,Graz,6,,,06A 121 011
HO-1,Hose,1,Graz,1,HO-2,,
`;
