/**
 * Returns the bytes of something that may have been compressed with gzip.
 * @param {Blob} blob
 */
export async function unpack(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return fromPlanes(await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/**
 * Puts the tables of a compiled package back into rows, if the export's planes.go has written them by columns.
 * @param {ArrayBuffer} buffer
 */
function fromPlanes(buffer) {
  const bytes = new Uint8Array(buffer);
  if (String.fromCharCode(...bytes.subarray(0, 8)) !== "\0planes\0") return bytes;
  const tables = new Uint32Array(buffer, 12, 3 * new DataView(buffer).getUint32(8, true));
  const planes = bytes.subarray(12 + tables.byteLength);
  const archive = planes.slice();
  for (let t = 0; t < tables.length; t += 3) {
    const [start, rows, width] = tables.subarray(t, t + 3);
    for (let column = 0, from = start, last = 0; column < width; column++) {
      for (let row = 0; row < rows; row++) archive[start + row * width + column] = last = (last + planes[from++]) & 255;
    }
  }
  return archive;
}
