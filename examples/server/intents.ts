/** Clients say what they want, and nothing else. These are the checks between a socket and the game. */
import type { Intent } from '../raid/party';

export const MAX_MESSAGE_BYTES = 256;
const MESSAGES_A_SECOND = 60;
/** A link that has stalled delivers several seconds of messages at once. */
const BURST = 4 * MESSAGES_A_SECOND;

const isAxis = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) <= 1e6;
const isName = (value: unknown): value is string | undefined =>
  value === undefined || (typeof value === 'string' && value.length <= 32);

/** A fresh intent with the message's fields, or `undefined` if the message is anything else. */
export function readIntent(message: unknown): Intent | undefined {
  if (typeof message !== 'object' || message?.constructor !== Object) return undefined;
  const { move, ability, target, ...others }: Record<string, unknown> = { ...message };
  if (!isName(ability) || !isName(target) || Object.keys(others).length > 0) return undefined;
  const use = ability === undefined ? {} : { ability, target };
  if (move === undefined) return use;
  if (!Array.isArray(move) || move.length !== 2) return undefined;
  const [x, y]: unknown[] = move;
  return isAxis(x) && isAxis(y) ? { ...use, move: [x, y] } : undefined;
}

/** A token bucket. Each call stands for a message, and says whether that is within the limit. */
export function createRateLimit(): () => boolean {
  let [tokens, filledAt] = [BURST, performance.now()];
  return () => {
    const now = performance.now();
    tokens = Math.min(BURST, tokens + ((now - filledAt) / 1000) * MESSAGES_A_SECOND) - 1;
    filledAt = now;
    return tokens >= 0;
  };
}
