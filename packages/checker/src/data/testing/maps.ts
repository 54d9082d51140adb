import { gzipSync, zlibSync } from 'fflate';

// Each of these writes a drawn map as an editor would: `.` is tile 1, `#` tile 2 and `~` tile 3, and any other glyph is
// an object of that name, standing on floor.
const TILES = '.#~';
const SIZE = 16;

export type Encoding = 'csv' | 'xml' | 'base64' | 'zlib' | 'gzip' | 'zstd';

function partsOf(drawing: string): {
  width: number;
  height: number;
  tiles: number[];
  objects: { name: string; x: number; y: number }[];
} {
  const rows = drawing.split('\n');
  const glyphs = rows.flatMap((row, y) => [...row].map((name, x) => ({ name, x, y })));
  return {
    width: rows[0]?.length ?? 0,
    height: rows.length,
    tiles: glyphs.map(({ name }) => Math.max(0, TILES.indexOf(name)) + 1),
    objects: glyphs
      .filter(({ name }) => !TILES.includes(name))
      .map(({ name, x, y }) => ({ name: `spawn ${name}`, x, y })),
  };
}

export function packed(tiles: number[], encoding: Encoding): string {
  const bytes = new Uint8Array(Uint32Array.from(tiles).buffer);
  const block = (bytes.length << 3) | 1;
  // A Zstandard frame of one block that is stored as it is.
  const zstd = [0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, block & 255, (block >> 8) & 255, block >> 16, ...bytes];
  const data =
    encoding === 'zlib'
      ? zlibSync(bytes)
      : encoding === 'gzip'
        ? gzipSync(bytes)
        : encoding === 'zstd'
          ? zstd
          : bytes;
  return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
}

/** `flips` are added to the number of every tile. */
export function tmxOf(drawing: string, encoding: Encoding = 'csv', flips = 0): string {
  const { width, height, tiles: plain, objects } = partsOf(drawing);
  const tiles = plain.map((tile) => tile + flips);
  const data =
    encoding === 'xml'
      ? `<data>${tiles.map((tile) => `<tile gid="${tile}"/>`).join('')}`
      : encoding === 'csv'
        ? `<data encoding="csv">\n${tiles.join(',')}\n`
        : `<data encoding="base64"${encoding === 'base64' ? '' : ` compression="${encoding}"`}>\n${packed(tiles, encoding)}\n`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="${width}" height="${height}" tilewidth="${SIZE}" tileheight="${SIZE}">
<tileset firstgid="1" name="ground"/>
<layer name="Ground" width="${width}" height="${height}">
${data}</data>
</layer>
<objectgroup name="Things">
${objects.map(({ name, x, y }) => `<object type="${name}" x="${x * SIZE}" y="${y * SIZE}" width="${SIZE}" height="${SIZE}"/>`).join('\n')}
</objectgroup>
</map>`;
}

/** `more` adds to the map's own fields, or replaces them. */
export function tmjOf(drawing: string, more: object = {}): string {
  const { width, height, tiles, objects } = partsOf(drawing);
  const points = objects.map(({ name, x, y }) => ({
    type: name,
    point: true,
    x: (x + 0.5) * SIZE,
    y: (y + 0.5) * SIZE,
  }));
  const layers = [
    { type: 'tilelayer', name: 'Ground', width, height, data: tiles },
    { type: 'objectgroup', name: 'Things', objects: points },
  ];
  const tilesets = [{ firstgid: 1 }];
  return JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    width,
    height,
    tilewidth: SIZE,
    tileheight: SIZE,
    tilesets,
    layers,
    ...more,
  });
}

/** By the names of its levels. */
export function ldtkOf(drawings: Record<string, string>): string {
  const levels = Object.entries(drawings).map(([identifier, drawing]) => {
    const { width, height, tiles, objects } = partsOf(drawing);
    const grid = { __cWid: width, __cHei: height, __gridSize: SIZE };
    const entityInstances = objects.map(({ name, x, y }) => ({
      __identifier: name.replace(' ', '_'),
      __grid: [x, y],
      px: [x * SIZE, y * SIZE],
    }));
    const layerInstances = [
      { __identifier: 'Things', __type: 'Entities', ...grid, entityInstances },
      { __identifier: 'Ground', __type: 'IntGrid', ...grid, layerDefUid: 1, intGridCsv: tiles },
    ];
    return { identifier, layerInstances };
  });
  return JSON.stringify({
    defs: { layers: [{ uid: 1, intGridValues: [{ value: 3, identifier: 'marsh' }] }] },
    levels,
  });
}
