/**
 * Whether a barcode can show that two products are the same. Lists fill the column with placeholders such as
 * 9999999999999, which unrelated parts then share. Those nearly always repeat one digit or have a wrong check digit.
 */
export function isRealBarcode(barcode: string): boolean {
  const digits = barcode.replace(/\D/g, '');
  if (/^0*(\d)\1*$/.test(digits) || digits === '') return false;
  // The weights are counted from the check digit, so leading zeros make no difference.
  const sum = [...digits].reverse().reduce((total, digit, at) => total + Number(digit) * (at % 2 === 0 ? 1 : 3), 0);
  return sum % 10 === 0;
}
