// What the engine and MathJax's own scripts give to typeset.js.
declare function readScript(name: string): void;
declare const MathJax: {
  startup: {
    input: { postFilters: { add(filter: (parsed: never) => void, priority: number): void } }[];
    document: { convert(tex: string, options: { display: boolean; containerWidth: number }): unknown };
    adaptor: { outerHTML(node: unknown): string };
  };
};
