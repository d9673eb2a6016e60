// Undoes the ways in which an export makes its parts small.

import { fromLZMA, LZMA_MARK } from "./lzma.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * Returns the bytes of something that may have been compressed, with gzip or as lzma.js reads.
 * @param {Blob} blob
 */
export async function unpack(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  if (LZMA_MARK.every((byte, at) => bytes[at] === byte)) return fromLZMA(bytes);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return new Uint8Array(await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/**
 * Reads a mark of 8 bytes, a count, and so many records of some numbers each. It returns those numbers, and what follows.
 * @type {(bytes: Bytes, mark: string, width: number) => [number[], Bytes] | undefined}
 */
function marked(bytes, mark, width) {
  if (String.fromCharCode(...bytes.subarray(0, 8)) !== mark) return undefined;
  const number = (/** @type {number} */ at) => new DataView(bytes.buffer, bytes.byteOffset).getUint32(8 + 4 * at, true);
  const numbers = Array.from({ length: width * number(0) }, (_, at) => number(at + 1));
  return [numbers, bytes.subarray(12 + 4 * numbers.length)];
}

/**
 * Returns the files in a part, each with what its path adds to the part's. A part that is no crate (see export/lite) is one file.
 * @type {(bytes: Bytes) => [string, Bytes][]}
 */
export function filesIn(bytes) {
  const [sizes, rest] = marked(bytes, "\0crated\0", 1) ?? [];
  let end = 0;
  return sizes && rest ? sizes.map((size, at) => [`/${at}`, fromPlanes(rest.subarray(end, (end += size)))]) : [["", bytes]];
}

/**
 * Puts the tables of a compiled package back into rows, if the export's planes.go has written them by columns.
 * @param {Bytes} bytes
 */
function fromPlanes(bytes) {
  const [tables, archive] = marked(bytes, "\0planes\0", 3) ?? [[], bytes];
  for (let t = 0; t < tables.length; t += 3) {
    const [start, rows, width] = tables.slice(t, t + 3);
    const planes = archive.slice(start, start + rows * width);
    for (let column = 0, from = 0, last = 0; column < width; column++) {
      for (let row = 0; row < rows; row++) archive[start + row * width + column] = last = (last + planes[from++]) & 255;
    }
  }
  return archive;
}
