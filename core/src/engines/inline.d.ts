/** The build gives such a file as a `data:` URI. */
declare module "*?inline" {
  const uri: string;
  export default uri;
}
