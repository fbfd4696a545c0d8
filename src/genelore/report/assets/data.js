// A study's data, as `packing.py` stores it: gzipped pieces, which studies share where they are equal.

const ARRAYS = { uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array };

async function unpackPiece(number) {
  const [type, text] = document.getElementById(`piece-${number}`).textContent.split(":");
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  const content = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  return type === "json" ? content.json() : new ARRAYS[type](await content.arrayBuffer());
}

// `contents` is a tree with a piece's number at each leaf.
async function unpack(contents) {
  if (typeof contents === "number") return unpackPiece(contents);
  const branches = Object.entries(contents).map(async ([name, branch]) => [name, await unpack(branch)]);
  return Object.fromEntries(await Promise.all(branches));
}

function rowAt(columns, at) {
  const row = {};
  for (const name in columns) row[name] = columns[name][at];
  return row;
}

const rowsOf = (columns) => Array.from(Object.values(columns)[0] ?? [], (_, at) => rowAt(columns, at));

// A long table that is stored gene by gene.
function rowsOfGene({ starts, columns }, index) {
  const rows = [];
  for (let at = starts[index]; at < starts[index + 1]; at++) rows.push(rowAt(columns, at));
  return rows;
}

function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
