/** Paying for an ability or a move: from the pool of each name, or else from that number in the entity's `data`. */
import { finite } from '../parsers';
import { cmd, type Amount, type Command, type Snapshot } from '../world';
import { numberIn } from './values';

export type Cost = Readonly<Record<string, Amount>>;

/** A pool that has refilled to just short of a price, through rounding, can pay it. */
const ROUNDING = 1e-9;

/** By a round's snapshot, what has been paid in that round. It shows only in the next round's. */
const owed = /* @__PURE__ */ new WeakMap<Snapshot, Map<string, number>>();

const keyOf = (id: string, resource: string): string => JSON.stringify([id, resource]);

function pricesOf(snapshot: Snapshot, id: string, cost: Cost): [resource: string, price: number][] {
  return Object.entries(cost).map(([resource, amount]) => [resource, snapshot.amount(id, amount)]);
}

/**
 * Whether an entity has enough.
 * @param where - Begins the message if its `data` is bad.
 * @param isRule - With true, `snapshot` is that of the round in progress, and the round's payments count.
 */
export function canPay(where: string, snapshot: Snapshot, id: string, cost: Cost = {}, isRule = true): boolean {
  return pricesOf(snapshot, id, cost).every(([resource, price]) => {
    const paid = (isRule && owed.get(snapshot)?.get(keyOf(id, resource))) || 0;
    const pool = snapshot.pool(id, resource);
    if (pool) return pool.current - paid >= price - price * ROUNDING;
    return (numberIn(where, snapshot.get(id)?.data, resource, finite) ?? 0) - paid >= price;
  });
}

/** The commands that pay. `snapshot` is that of the round in progress. */
export function pay(snapshot: Snapshot, id: string, cost: Cost = {}): Command[] {
  const prices = pricesOf(snapshot, id, cost).filter(([, price]) => price > 0);
  if (prices.length === 0) return [];
  const paid = owed.get(snapshot) ?? owed.set(snapshot, new Map()).get(snapshot)!;
  for (const [resource, price] of prices) paid.set(keyOf(id, resource), (paid.get(keyOf(id, resource)) ?? 0) + price);
  const pooled = prices.filter(([resource]) => snapshot.pool(id, resource));
  const others = prices.filter((price) => !pooled.includes(price));
  const fromData = (data: unknown): void => {
    for (const [resource, price] of others) (data as Record<string, number>)[resource]! -= price;
  };
  return [
    ...pooled.map(([pool, price]) => cmd.changePool(id, pool, -price)),
    ...(others.length > 0 ? [cmd.edit(id, fromData)] : []),
  ];
}
