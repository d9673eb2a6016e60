// What the engine and MathJax's own scripts give to typeset.js.
declare function readScript(name: string): void;
declare const MathJax: {
  _: { core: { MmlTree: { OperatorDictionary: { RANGES: [first: number, last: number, ...rest: unknown[]][] } } } };
  startup: {
    input: { postFilters: { add(filter: (parsed: never) => void, priority: number): void } }[];
    document: { convert(tex: string, options: { display: boolean; containerWidth: number }): unknown };
    output: { measureText(text: string): object; unknownText(text: string, variant: string): unknown };
    adaptor: { outerHTML(node: unknown): string; setAttributes(node: unknown, attributes: object): void };
  };
};
