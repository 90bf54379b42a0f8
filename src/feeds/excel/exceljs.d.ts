/**
 * The two parsers of exceljs that are used. Its streaming reader around them is not: that one breaks characters at
 * chunk borders, keeps only the last run of rich text, and needs a workbook's parts in a certain order.
 */
declare module 'exceljs/lib/xlsx/xform/*' {
  export default class Xform<Model> {
    model: Model;
    parseOpen(tag: { name: string; attributes: Record<string, string | undefined> }): void;
    parseText(text: string): void;
    parseClose(name: string): void;
  }
}
