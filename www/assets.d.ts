/** What the build makes of imports that are not TypeScript. */

/** Base64 of the gzipped file. */
declare module "*.wasm?packed" {
  const packed: string;
  export default packed;
}

/** The bundled and minified text of a style sheet or a script. */
declare module "*?text" {
  const text: string;
  export default text;
}

/** Joins the style sheet of its bundle. */
declare module "*.css";

/** The package's version. */
declare const VERSION: string;

/** Eight hexadecimal digits that change whenever any file of the page does. */
declare const BUILD: string;

/** The picture as a `data:` address. */
declare module "*.svg" {
  const address: string;
  export default address;
}
