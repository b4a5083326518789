// Lays out a graph without cycles in layers. "Along" is the way that its arrows point.
const SWEEPS = 8;

/**
 * @typedef {object} Slot a block in its layer, or the passage of an arrow through one
 * @property {Block} size
 * @property {number} layer
 * @property {number} across where its anchor is
 * @property {Slot[]} before
 * @property {Slot[]} after
 */

/**
 * @param {Block[]} blocks
 * @param {Link[]} links
 * @param {{gap: number, spacing: number, late: boolean}} options the room between layers and within
 *   them, and whether a block stands just before its first use, or else as early as it can
 * @returns {Layout}
 */
export function layOut(blocks, links, { gap, spacing, late }) {
  const ranks = rank(blocks.length, links, late);
  /** @type {(size: Block, layer: number) => Slot} */
  const slot = (size, layer) => ({ size, layer, across: 0, before: [], after: [] });
  const slots = blocks.map((block, at) => slot(block, ranks[at]));
  const chains = links.map(({ from, to }) => {
    const chain = [slots[from]];
    for (let layer = ranks[from] + 1; layer <= ranks[to]; layer++) {
      const last = chain[chain.length - 1];
      const next =
        layer === ranks[to] ? slots[to] : slot({ breadth: 0, depth: 0, anchor: 0 }, layer);
      last.after.push(next);
      next.before.push(last);
      chain.push(next);
    }
    return chain;
  });
  const layers = order(slots, late);
  position(layers, spacing);

  const depths = layers.map((layer) => Math.max(...layer.map(({ size }) => size.depth)));
  const starts = [0];
  for (const depth of depths) {
    starts.push(starts[starts.length - 1] + depth + gap);
  }
  /** @param {Slot} of */
  const startOf = (of) =>
    starts[of.layer] + (of.before.length > 0 ? 0 : depths[of.layer] - of.size.depth);
  return {
    breadth: Math.max(
      ...layers.flat().map(({ across, size }) => across - size.anchor + size.breadth),
    ),
    depth: starts[layers.length] - gap,
    corners: slots.map((one) => ({ across: one.across - one.size.anchor, along: startOf(one) })),
    routes: chains.map((chain) =>
      chain.flatMap((one, at) => {
        const isLast = at === chain.length - 1;
        const across =
          one.across + (isLast ? port(chain, chains, -1) : at === 0 ? port(chain, chains, 0) : 0);
        const enters = {
          across,
          along: at === 0 ? startOf(one) + one.size.depth : starts[one.layer],
        };
        return [enters, isLast ? enters : { across, along: starts[one.layer] + depths[one.layer] }];
      }),
    ),
  };
}

/**
 * @param {number} count
 * @param {Link[]} links
 * @param {boolean} late
 */
function rank(count, links, late) {
  const ranks = Array.from({ length: count }, () => 0);
  for (let pass = 0, moved = true; moved && pass < count; pass++) {
    moved = false;
    for (const link of links) {
      const [from, to] = late ? [link.to, link.from] : [link.from, link.to];
      moved ||= ranks[to] <= ranks[from];
      ranks[to] = Math.max(ranks[to], ranks[from] + 1);
    }
  }
  const last = Math.max(...ranks);
  return late ? ranks.map((fromEnd) => last - fromEnd) : ranks;
}

/**
 * The order of a walk leaves a tree without crossings. Sorting by neighbours removes most others.
 * @param {Slot[]} slots
 * @param {boolean} fromEnds
 */
function order(slots, fromEnds) {
  const [onward, back] = /** @type {("before" | "after")[]} */ (
    fromEnds ? ["before", "after"] : ["after", "before"]
  );
  /** @type {Slot[][]} */
  const layers = [];
  const seen = new Set();
  /** @param {Slot} slot */
  const visit = (slot) => {
    if (!seen.has(slot)) {
      seen.add(slot);
      layers[slot.layer] ??= [];
      slot.across = layers[slot.layer].push(slot);
      slot[onward].forEach(visit);
    }
  };
  slots.filter((slot) => slot[back].length === 0).forEach(visit);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const layer of sweep % 2 ? layers.toReversed() : layers) {
      const wishes = new Map(layer.map((slot) => [slot, wish(slot, sweep)]));
      layer.sort((a, b) => Number(wishes.get(a)) - Number(wishes.get(b)));
      for (const [at, slot] of layer.entries()) {
        slot.across = at + 1;
      }
    }
  }
  return layers;
}

/**
 * The middle of a slot's neighbours, on the side that this sweep comes from.
 * @param {Slot} slot
 * @param {number} sweep
 */
function wish(slot, sweep) {
  const near = sweep % 2 ? slot.after : slot.before;
  return near.length > 0
    ? near.reduce((sum, other) => sum + other.across, 0) / near.length
    : slot.across;
}

/**
 * Puts each slot as near its wish as the order allows: those that collide move as one.
 * @param {Slot[][]} layers
 * @param {number} spacing
 */
function position(layers, spacing) {
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    for (const layer of sweep % 2 ? layers.toReversed() : layers) {
      /** @type {{members: {slot: Slot, offset: number}[], sum: number}[]} */
      const clumps = [];
      let edge = 0;
      for (const slot of layer) {
        const offset = edge + slot.size.anchor;
        edge += slot.size.breadth + spacing;
        let clump = { members: [{ slot, offset }], sum: wish(slot, sweep) - offset };
        for (
          let last = clumps.at(-1);
          last && last.sum / last.members.length > clump.sum / clump.members.length;
          last = clumps.at(-1)
        ) {
          clump = { members: [...last.members, ...clump.members], sum: last.sum + clump.sum };
          clumps.pop();
        }
        clumps.push(clump);
      }
      for (const { members, sum } of clumps) {
        for (const { slot, offset } of members) {
          slot.across = Math.round(offset + sum / members.length);
        }
      }
    }
  }
  const least = Math.min(...layers.flat().map((slot) => slot.across - slot.size.anchor));
  for (const slot of layers.flat()) {
    slot.across -= least;
  }
}

/**
 * How far from the anchor an arrow meets the block at one of its ends, so that several stay apart.
 * @param {Slot[]} chain
 * @param {Slot[][]} chains
 * @param {0 | -1} end
 */
function port(chain, chains, end) {
  /** @param {Slot[]} one */
  const nextAcross = (one) => one.at(end === 0 ? 1 : -2)?.across ?? 0;
  const sharing = chains
    .filter((other) => other.at(end) === chain.at(end))
    .sort((a, b) => nextAcross(a) - nextAcross(b));
  const room = 1.8 * (chain.at(end)?.size.anchor ?? 0);
  return room * ((sharing.indexOf(chain) + 0.5) / sharing.length - 0.5);
}
